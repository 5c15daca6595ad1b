"""The dependencies' markers ask only for versions that have a wheel for the platform."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

PROJECT = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("system", "machine", "release", "has_panel", "has_new_numba"),
    [
        ("linux", "x86_64", "6.8.0-22.generic", True, True),
        ("linux", "aarch64", "5.15.0-1021.aws", True, True),
        ("win32", "AMD64", "2022Server", True, True),
        ("darwin", "x86_64", "24.1.0", False, False),
        ("darwin", "arm64", "21.6.0", False, True),
        ("darwin", "arm64", "22.6.0", False, True),
        ("darwin", "arm64", "23.0.0", True, True),
        ("darwin", "arm64", "25.2.0", True, True),
    ],
)
def test_each_platform_gets_what_it_can_install(system, machine, release, has_panel, has_new_numba):
    platform = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    needed = [
        each
        for each in map(Requirement, PROJECT["project"]["dependencies"])
        if each.marker is None or each.marker.evaluate(platform)
    ]

    def allows(name, version):
        return all(version in each.specifier for each in needed if each.name == name)

    names = {each.name for each in needed}
    assert ("imgui-bundle" in names) == ("panda3d-imgui" in names) == has_panel
    assert allows("numba", "0.63.0") == allows("llvmlite", "0.46.0") == has_new_numba
    assert allows("numba", "0.62.1") and allows("llvmlite", "0.45.1")
