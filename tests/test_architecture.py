"""Who may import whom. These rules are what lets a user swap a component by editing XML."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COMMON_TO_ANNOTATORS = {"shared", "maxent"}


def imports(folder):
    for path in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((path.relative_to(ROOT), alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path.relative_to(ROOT), f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("typesystems", ("casflow.pipeline", "casflow.annotators", "tools", "tests")),
        ("pipeline", ("casflow.annotators", "tools", "tests")),
        ("annotators", ("cassis", "tools", "tests")),
    ],
)
def test_layers_import_only_downwards(folder, forbidden):
    found = list(imports(folder))
    assert found
    assert [(path, name) for path, name in found if name.startswith(forbidden)] == []


def test_annotators_do_not_import_each_other():
    crossings = [
        (path, name)
        for path, name in imports("annotators")
        if name.startswith("casflow.annotators.")
        and name.split(".")[2] not in {*COMMON_TO_ANNOTATORS, path.parts[1].removesuffix(".py")}
    ]
    assert crossings == []


def test_only_the_cas_layer_reaches_into_cassis():
    inner = [path for path, name in imports("pipeline") if name.startswith("cassis.") and name.count(".") > 1]
    assert {path.parts[:2] for path in inner} == {("pipeline", "cas")}
