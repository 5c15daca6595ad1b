"""The rules that keep the source easy to find one's way in."""

import ast
import graphlib
import re
import sys
import tomllib
from collections import Counter, defaultdict
from functools import cache
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["world", "controller", "scenes", "viewer"]
GRAPHICS = {"ursina", "panda3d", "direct", "p3dimgui", "imgui_bundle"}
NAMED_TUPLE_MEMBERS = {"_fields", "_replace", "_asdict", "_make"}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
# Each source file's syntax tree, by the parts of its path without the suffix.
TREES = {
    path.relative_to(ROOT).with_suffix("").parts: ast.parse(path.read_text("utf-8"))
    for layer in LAYERS
    for path in (ROOT / layer).rglob("*.py")
}
FOLDERS = Counter(module[:-1] for module in TREES)


@cache
def nodes_of(module, kind):
    return [node for node in ast.walk(TREES[module]) if isinstance(node, kind)]


def imports_of(module):
    """Each as a full dotted name, split up."""
    package = ("surefoot", *module[:-1])
    for node in nodes_of(module, ast.Import):
        yield from (tuple(alias.name.split(".")) for alias in node.names)
    for node in nodes_of(module, ast.ImportFrom):
        start = package[: len(package) - node.level + 1] if node.level else ()
        middle = node.module.split(".") if node.module else ()
        yield from ((*start, *middle, alias.name) for alias in node.names)


def modules_imported_by(module):
    for root, *name in imports_of(module):
        if root == "surefoot":
            guesses = (tuple(name), tuple(name[:-1]), (*name[:-1], "__init__"))
            yield next(each for each in guesses if each in TREES)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way_and_only_the_viewer_draws(layer):
    names = [name for module in TREES if module[0] == layer for name in imports_of(module)]
    ours = {name[1] for name in names if name[0] == "surefoot"}
    assert layer in ours
    assert ours <= set(LAYERS[: LAYERS.index(layer) + 1])
    assert bool(GRAPHICS & {name[0] for name in names}) == (layer == "viewer")


def test_no_modules_or_folders_import_each_other():
    """Within a folder, each sub-folder counts as one node."""
    graph = defaultdict(set)
    for module in TREES:
        for other in set(modules_imported_by(module)) - {module}:
            depth = next(i for i, (a, b) in enumerate(zip(module, other, strict=False)) if a != b)
            graph[module[: depth + 1]].add(other[: depth + 1])
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) > len(FOLDERS)


@pytest.mark.parametrize("folder", FOLDERS, ids="/".join)
def test_a_folder_is_small_and_says_what_it_is_for(folder):
    assert FOLDERS[folder] <= 16
    assert ast.get_docstring(TREES[(*folder, "__init__")])
    assert ".".join(("surefoot", *folder)) in PROJECT["tool"]["setuptools"]["packages"]


@pytest.mark.parametrize("layer", LAYERS)
def test_no_package_uses_the_private_names_of_another(layer):
    def attributes(layer, context):
        modules = (module for module in TREES if module[0] == layer)
        nodes = (node for module in modules for node in nodes_of(module, ast.Attribute))
        return [node for node in nodes if isinstance(node.ctx, context)]

    def private_names(layer):
        methods = (each for m in TREES if m[0] == layer for each in nodes_of(m, ast.FunctionDef))
        names = {each.attr for each in attributes(layer, ast.Store)} | {m.name for m in methods}
        return {name for name in names if re.match("_[a-z]", name)} - NAMED_TUPLE_MEMBERS

    foreign = set().union(*map(private_names, LAYERS[: LAYERS.index(layer)]))
    used = {each.attr for each in attributes(layer, ast.Load)}
    assert used & foreign <= private_names(layer)
    names = (name for module in TREES if module[0] == layer for name in imports_of(module))
    assert [name for name in names if name[0] == "surefoot" and name[-1][0] == "_"] == []


def test_no_two_classes_have_one_name():
    names = Counter(
        node.name for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef)
    )
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_only_the_gate_lets_the_tick_see_the_world():
    def reads_world(module):
        return any(ast.unparse(node) == "mover.world" for node in nodes_of(module, ast.Attribute))

    assert [module for module in TREES if reads_world(module)] == [("controller", "query", "gate")]


def test_every_imported_library_is_declared():
    def normalized(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    declared = {normalized(each) for each in PROJECT["project"]["dependencies"]}
    roots = {name[0] for module in TREES for name in imports_of(module)}
    libraries, owners = roots - sys.stdlib_module_names - {"surefoot"}, packages_distributions()
    assert "numba" in libraries
    # A library that this platform does not get has no owner here.
    owned = {each: {normalized(name) for name in owners[each]} for each in libraries & set(owners)}
    assert [each for each, names in owned.items() if not names & declared] == []
