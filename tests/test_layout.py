"""What the import contracts cannot say."""

import ast
import re
import sys
import tomllib
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions

from support.outside import ROOT
from trickbook.engine.games.registry import GAMES

TREES = {
    ".".join(("trickbook", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(
        ".__init__"
    ): ast.parse(path.read_text("utf-8"))
    for layer in ("engine", "pipelines", "dashboard")
    for path in (ROOT / layer).rglob("*.py")
}


def imported_by(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            for each in node.names:
                yield f"{node.module}.{each.name}" if f"{node.module}.{each.name}" in TREES else node.module


def test_no_module_imports_itself_by_way_of_others():
    graph = {name: set(imported_by(tree)) & TREES.keys() for name, tree in TREES.items()}
    order = list(TopologicalSorter(graph).static_order())  # raises, naming the circle
    assert order.index("trickbook.engine.games.rules") < order.index("trickbook.dashboard.app")


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    commands = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "api").rglob("*.py")]
    modules = {
        (getattr(node, "module", None) or each.name).partition(".")[0]
        for tree in (*TREES.values(), *commands)
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for each in node.names
    }
    installed = packages_distributions()
    libraries = {
        installed.get(module, [module])[0].lower().replace("_", "-").removesuffix("-stubs")
        for module in modules - sys.stdlib_module_names - {"trickbook"}
    }
    # The first comes with the extra `cluster`, and numba chooses the version of the second.
    assert libraries - declared == {"distributed", "llvmlite"}


def test_hardly_any_code_outside_the_engine_names_a_game():
    naming = {
        name.removeprefix("trickbook.")
        for name, tree in TREES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and node.value in GAMES and not name.startswith("trickbook.engine")
    }
    # These find the reader that a game names, read an app's own word for its game, tell two presets apart,
    # and name the preset that a saying is about.
    assert naming == {
        "pipelines.readers.sheets.reader",
        "pipelines.readers.apps",
        "pipelines.importing.inference",
        "pipelines.experiments.claims",
    }
