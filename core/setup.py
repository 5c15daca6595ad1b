"""Builds surefoot-core: Surefoot without the viewer, and without the libraries that draw.

An extra can only add dependencies, so this is a distribution of its own. All that it says is
taken from the project's pyproject.toml.
"""

import re
import tomllib
from pathlib import Path

from setuptools import setup

FOR_THE_VIEWER = {
    "imgui-bundle", "panda3d", "panda3d-imgui", "pillow", "pyperclip", "screeninfo", "ursina",
}  # fmt: skip

whole = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
project, layout = whole["project"], whole["tool"]["setuptools"]

setup(
    name="surefoot-core",
    version=project["version"],
    description="A capsule kinematic character controller, with no engine",
    license_expression=project["license"],
    python_requires=project["requires-python"],
    install_requires=[
        each
        for each in project["dependencies"]
        if re.split(r"[^\w-]", each)[0] not in FOR_THE_VIEWER
    ],
    packages=[each for each in layout["packages"] if not each.startswith("surefoot.viewer")],
    package_dir={name: f"../{folder}" for name, folder in layout["package-dir"].items()},
    package_data={name.strip("*"): files for name, files in layout["package-data"].items()},
    entry_points={
        group: [f"{name} = {target}" for name, target in points.items()]
        for group, points in project["entry-points"].items()
    },
)
