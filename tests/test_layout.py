import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["world", "controller", "scenes", "viewer"]
GRAPHICS = {"ursina", "panda3d", "direct", "p3dimgui", "imgui_bundle"}


def imports_of(path):
    """Each as a full dotted name, split up."""
    package = ["surefoot", *path.relative_to(ROOT).parts[:-1]]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            start = package[: len(package) - node.level + 1] if node.level else []
            module = node.module.split(".") if node.module else []
            yield from ([*start, *module, alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way_and_only_the_viewer_draws(layer):
    names = [name for path in (ROOT / layer).rglob("*.py") for name in imports_of(path)]
    ours = {name[1] for name in names if name[0] == "surefoot"}
    assert layer in ours
    assert ours <= set(LAYERS[: LAYERS.index(layer) + 1])
    assert bool(GRAPHICS & {name[0] for name in names}) == (layer == "viewer")
