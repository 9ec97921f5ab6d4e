"""The architecture of docs/developing/architecture.md, held in place.

Every kind of import counts: in a function, for types alone, by a name in a string, and as an
attribute of `pegwise`.
"""

import ast
import re
import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import pegwise

SOURCE = Path(pegwise.__file__).parent
LAYERS = [
    *("_checker", "_plain_checker"),
    *("_model", "_files", "_reading", "_positions", "_native", "_games", "_search"),
    *("_strategies", "_proofs", "_coach", "_play", "_bots", "_service", "_ui", "__main__"),
]
FILES = {
    ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in SOURCE.rglob("*.py")
    if path != SOURCE / "__init__.py"
}
PUBLIC = {
    alias.name: node.module
    for node in ast.parse((SOURCE / "__init__.pyi").read_text("utf-8")).body
    if isinstance(node, ast.ImportFrom)
    for alias in node.names
}


def named(source, package=None):
    """Every dotted name that the code may load. Only with a package may imports be relative."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "pegwise":
            yield f"pegwise.{node.attr}"
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            found = re.findall(r"\A(?:pegwise\.)?(_\w+(?:\.\w+)+)\.?(?::\w*)?\Z", node.value)
            yield from (f"pegwise.{name}" for name in found)


def file_of(name):
    """The file of ours that a dotted name is in, if any."""
    package, *parts = name.split(".")
    if package == "pegwise" and parts:
        prefixes = (".".join(parts[:end]) for end in range(len(parts), 0, -1))
        return PUBLIC.get(parts[0]) or next((each for each in prefixes if each in FILES), None)
    return None


CHECKER = {  # Its imports are relative, so that it can be copied anywhere.
    file: ".".join(path.relative_to(SOURCE.parent).parts[:-1])
    for file, path in FILES.items()
    if file.startswith("_checker")
}
NAMED = {
    file: set(named(path.read_text("utf-8"), CHECKER.get(file))) for file, path in FILES.items()
}
IMPORTS = {file: set(map(file_of, names)) - {None, file} for file, names in NAMED.items()}


def layer(file):
    return file.partition(".")[0]


def circle(imports):
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return error.args[1]
    return None


@pytest.mark.parametrize(
    "source",
    [
        "def later():\n    from pegwise._play import game",
        "if TYPE_CHECKING:\n    from pegwise._play.game import Game",
        "resolve_name('pegwise._play.game:Game')",
        "_later('_play.game:Game')",
        "pegwise.Game()",
    ],
)
def test_a_hidden_import_is_seen(source):
    assert "_play.game" in map(file_of, named(source))


def test_imports_point_down():
    height = {file: LAYERS.index(layer(file)) for file in FILES}
    assert [(a, b) for a in FILES for b in IMPORTS[a] if height[b] > height[a]] == []


def test_no_files_import_each_other():
    assert circle(IMPORTS) is None
    assert circle({**IMPORTS, "_model.errors": {"_play.game"}})


def test_front_ends_call_only_the_public_library():
    private = {
        name
        for file, names in NAMED.items()
        for name in names
        if layer(file) == "_ui"
        and re.match(r"pegwise\._(?!ui|service|_version|model|files|reading)", name)
    }
    assert private == set()


def trespasses(source):
    """The private members that some code uses, though it does not define them."""
    nodes = list(ast.walk(ast.parse(source)))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    on_itself = [node for node in attributes if ast.unparse(node.value) in ("self", "super()")]
    own = {node.attr for node in on_itself}
    own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}
    used = {node.attr for node in attributes}
    used |= {node.arg for node in nodes if isinstance(node, ast.keyword) and node.arg}
    used |= {each.name for node in nodes if isinstance(node, ast.ImportFrom) for each in node.names}
    private = {name for name in used if re.fullmatch(r"_[^_].*", name)}
    return private - own - PUBLIC_IN_PYTHON - set(LAYERS)


PUBLIC_IN_PYTHON = {"_replace", "_asdict", "_fields", "_make", "_exit"}
NUMBA_USERS = ("_checker.kernels", "_native.front_end", "_native.entry", "_native.checker_cache")
"""The compiler must reach into Numba. It reaches into nothing of ours."""


def test_no_file_touches_the_private_members_of_another():
    found = {file: trespasses(path.read_text("utf-8")) for file, path in FILES.items()}
    ours = {
        name
        for path in FILES.values()
        for name in re.findall(r"(?:def |self\.)(_\w+)", path.read_text("utf-8"))
    }
    for file in NUMBA_USERS:
        found[file] &= ours - {"_cache"}
    assert {file: names for file, names in found.items() if names} == {}


@pytest.mark.parametrize("source", ["game._turns", "Count(1, _bits=2)", "from a import _hidden"])
def test_a_trespass_is_seen(source):
    assert trespasses(source)
    assert not trespasses("def copy(self, other):\n    self._turns = other._turns")


@pytest.mark.parametrize(
    ("libraries", "home"),
    [({"numba", "llvmlite"}, "_native"), ({"fastapi", "starlette", "pydantic"}, "_ui.web")],
)
def test_a_library_stays_in_its_folder(libraries, home):
    users = {file for file, names in NAMED.items() if libraries & set(map(layer, names))}
    assert users
    assert {file for file in users if not file.startswith(home)} <= set(CHECKER)


def test_the_checker_stands_alone():
    assert {layer(each) for file in CHECKER for each in IMPORTS[file]} == {"_checker"}
    assert not IMPORTS["_plain_checker"]


@pytest.mark.parametrize("arguments", [["--help"], ["score", "abcd", "aabb"], ["play"]])
def test_starting_loads_no_numerical_library(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "pegwise", *arguments]
    started = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    modules = {line.rpartition("|")[2].strip() for line in started.stderr.splitlines()}
    assert "typer" in modules
    assert not modules & {"numpy", "numba", "fastapi", "matplotlib"}
