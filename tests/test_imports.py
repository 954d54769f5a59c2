"""Data flows one way, and so do the imports."""

import ast
import re
from pathlib import Path

import networkx as nx

ROOT = Path(__file__).parents[1]
_DEFERRED = re.compile(r"(argrecon\w*(?:\.\w+)+):\w+")  # a function named by a string, to be imported later


def imports_in(folder):
    """Yield each module with each name of ours that it imports, at the top or inside a function."""
    for file in sorted(folder.rglob("*.py")):
        module = file.relative_to(folder.parent).with_suffix("").parts
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Import(names):
                    found = [alias.name for alias in names]
                case ast.ImportFrom(origin, names, level):
                    start = [*(module[:-level] if level else ()), *filter(None, [origin])]
                    found = [".".join([*start, alias.name]) for alias in names]
                case ast.Constant(str(text)) if named := _DEFERRED.fullmatch(text):
                    found = [named[1]]
                case _:
                    continue
            yield from ((".".join(module), name) for name in found if name.startswith("argrecon"))


ENGINE = list(imports_in(ROOT / "argrecon"))
ADAPTERS = list(imports_in(ROOT / "adapters/argrecon_adapters"))


def package(name):
    """Return the package or module one level down, or the top one for a name that its ``__init__`` holds."""
    top, _, rest = name.partition(".")
    part = rest.partition(".")[0]
    folder = ROOT / top if top == "argrecon" else ROOT / "adapters" / top
    return f"{top}.{part}" if part != "__init__" and part in {path.stem for path in folder.iterdir()} else top


def test_nothing_in_argrecon_imports_an_adapter():
    assert len(ENGINE) > 100
    assert [(module, name) for module, name in ENGINE if name.startswith("argrecon_adapters")] == []


def test_adapters_import_only_the_model_and_the_errors():
    used = {package(name) for _, name in ADAPTERS if not name.startswith("argrecon_adapters")}
    assert used == {"argrecon.model", "argrecon.errors"}


def test_no_packages_import_each_other():
    uses = nx.DiGraph()
    for module, name in ENGINE + ADAPTERS:
        if package(module) != package(name):
            uses.add_edge(package(module), package(name), example=f"{module} imports {name}")
    cycles = [
        [uses.edges[edge]["example"] for edge in nx.utils.pairwise(cycle, cyclic=True)]
        for cycle in nx.simple_cycles(uses)
    ]
    assert sorted(cycles, key=len)[:5] == []
