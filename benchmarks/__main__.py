"""Run the suites, and print a Markdown table for each."""

import argparse
import importlib
import pkgutil
from pathlib import Path

from benchmarks import page, suites
from benchmarks.harness import Settings

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__)]
VERDICTS = {True: "yes", False: "**no**", None: ""}


def named_path(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    if not path or not Path(path).exists():
        raise argparse.ArgumentTypeError(f"write NAME=PATH, with a path that exists, not {text}")
    return name, Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", help=f"any of {', '.join(SUITES)}; by default, all")
    parser.add_argument("--long", action="store_true", help="run the slow rows too")
    parser.add_argument(
        "--page", action="store_true", help="in place of the suites, remake the table of speed.md"
    )
    parser.add_argument(
        "--with",
        dest="paths",
        type=named_path,
        action="append",
        default=[],
        metavar="NAME=PATH",
        help="a built peer, or data; the top of a suite's file has the names that it takes",
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.suites) - set(SUITES):
        parser.error(f"there is no suite {unknown.pop()}")
    if arguments.page:
        if arguments.suites or arguments.long or arguments.paths:
            parser.error("--page has its own selection, and takes no other arguments")
        page.write()
        return
    settings = Settings(dict(arguments.paths), arguments.long)
    for name in arguments.suites or SUITES:
        print(f"\n## {name}\n\n| Work | Measured | Target | Met |\n|---|---|---|---|", flush=True)
        for row in importlib.import_module(f"benchmarks.suites.{name}").rows(settings):
            print(
                f"| {row.work} | {row.measured} | {row.target} | {VERDICTS[row.met]} |", flush=True
            )


if __name__ == "__main__":
    main()
