"""Check the trees and proofs in records/, and list the digests of those that pass in
`records/checked.sha256`: `python -m tools.check_records [--new] [FILE...]`.
"""

import argparse
import hashlib
import sys
import time
from pathlib import Path

import pegwise
from pegwise._files.files import write_text

RECORDS = Path(__file__).resolve().parents[1] / "records"
LIST = "checked.sha256"


def files() -> list[Path]:
    return sorted(RECORDS.rglob("*.json.gz"))


def line_for(path: Path) -> str:
    """As `sha256sum` writes it."""
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    return f"{digest}  {path.relative_to(RECORDS).as_posix()}\n"


def listed() -> set[str]:
    path = RECORDS / LIST
    return set(path.read_text("utf-8").splitlines(keepends=True)) if path.exists() else set()


def unchecked() -> list[Path]:
    lines = listed()
    return [path for path in files() if line_for(path) not in lines]


def fault_in(path: Path, threads: int | None) -> str | None:
    """A check that is stopped leaves its checkpoint beside the file, and goes on from there."""
    checkpoint = path.with_name(f"{path.name}.check")
    try:
        verdict = pegwise.verify(path, checkpoint=checkpoint, threads=threads)
    except pegwise.InputError as error:
        return str(error)
    checkpoint.unlink(missing_ok=True)
    if verdict.goal == "value" and verdict.value is None:
        return "Its two sides do not meet."
    return verdict.reason


def check(paths: list[Path], threads: int | None = None) -> bool:
    """Whether all pass. The list is written after each, so a run that is stopped can go on."""
    all_pass = True
    for path in paths:
        line, began = line_for(path), time.process_time()
        fault = fault_in(path, threads)
        name = path.relative_to(RECORDS).as_posix()
        print(f"{name}: {fault or 'valid'} ({time.process_time() - began:.1f} s)", flush=True)
        all_pass &= fault is None
        write_list(listed() - {line} if fault else listed() | {line})
    write_list(listed() & set(map(line_for, files())))  # Files may have gone, or changed.
    return all_pass


def write_list(lines: set[str]) -> None:
    write_text(RECORDS / LIST, "".join(sorted(lines, key=lambda line: line.split()[::-1])))


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("python -m tools.check_records", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="files or folders; default: all")
    parser.add_argument("--new", action="store_true", help="skip those that are listed already")
    parser.add_argument("--threads", type=int, help="default: every core")
    options = parser.parse_args(arguments)
    for path in options.files:
        if not any(each.is_relative_to(path.resolve()) for each in files()):
            parser.error(f"{path} is no tree or proof in records/, nor a folder of them.")
    places = [path.resolve() for path in options.files] or [RECORDS]
    paths = unchecked() if options.new else files()
    paths = [path for path in paths if any(map(path.is_relative_to, places))]
    return 0 if check(paths, options.threads) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
