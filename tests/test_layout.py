"""Rules for the code that import-linter does not hold."""

import ast
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]


@cache
def modules(*packages):
    paths = (path for package in packages for path in (ROOT / package).rglob("*.py"))
    names = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}
    return {name.removesuffix(".__init__"): ast.parse(p.read_text()) for name, p in names.items()}


def imported(tree, known):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{each.name}" for each in node.names)
            yield from (name if name in known else node.module for name in names)


def test_no_file_is_on_an_import_circle_even_through_a_packages_own_file():
    source = modules("engine", "hw", "kiosk")
    TopologicalSorter({name: [*imported(tree, source)] for name, tree in source.items()}).prepare()


def test_every_module_says_what_it_is():
    source = modules("engine", "hw", "kiosk")
    assert [name for name, tree in source.items() if not ast.get_docstring(tree)] == []


def test_tests_import_helpers_and_never_one_another():
    tests = modules("tests")
    used = {each for tree in tests.values() for each in imported(tree, tests)}
    assert [name for name in used if name.rpartition(".")[2].startswith("test_")] == []
