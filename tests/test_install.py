"""Installs the project outside the checkout, as a user would, and runs it there."""

import email
import os
import re
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PACKAGES = ["world", "controller", "scenes", "viewer", "shipping"]

GAME = """
import world as mine
import surefoot.world
from surefoot.controller import Intent
from surefoot.scenes import RunningScene, load_scene

running = RunningScene(load_scene("stairs"))
for _ in range(10):
    running.tick(Intent(move=(0, 1)), 1 / 60)
print(mine.NAME, running.hero.grounded, surefoot.world.__file__)
"""


def run(*command, **options):
    return subprocess.check_output([str(part) for part in command], text=True, **options)


def pip(*arguments):
    run(sys.executable, "-m", "pip", *arguments, "-q", "--no-deps", "--no-build-isolation")


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy, so that building leaves nothing in the checkout."""
    folder = tmp_path_factory.mktemp("source")
    for name in (*PACKAGES, "core"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def assert_runs(requirement, tmp_path):
    site, game = tmp_path / "site", tmp_path / "game"
    pip("install", "--target", site, requirement)
    game.mkdir()
    (game / "world.py").write_text("NAME = 'mine'")
    (game / "game.py").write_text(GAME)
    # Compiling again would only repeat what every other test shows.
    environment = os.environ | {"PYTHONPATH": str(site), "NUMBA_DISABLE_JIT": "1"}
    assert run(sys.executable, "game.py", cwd=game, env=environment).startswith(f"mine True {site}")
    command = shutil.which("surefoot", path=site / "bin")
    assert run(command, "scenes", cwd=game, env=environment).startswith("playground")


def test_the_wheel_holds_every_file_and_runs(source, tmp_path):
    files = [path for name in PACKAGES for path in (source / name).rglob("*") if path.is_file()]
    pip("wheel", "--wheel-dir", tmp_path, source)
    (wheel,) = tmp_path.glob("*.whl")
    packed = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert packed == {f"surefoot/{path.relative_to(source).as_posix()}" for path in files}
    assert_runs(wheel, tmp_path)


def test_the_core_has_no_viewer_and_asks_for_just_what_it_imports(source, tmp_path):
    pip("wheel", "--wheel-dir", tmp_path, source / "core")
    (wheel,) = map(zipfile.ZipFile, tmp_path.glob("*.whl"))
    packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    files = [path for name in set(PACKAGES) - {"viewer"} for path in (source / name).rglob("*.*")]
    assert packed == {f"surefoot/{path.relative_to(source).as_posix()}" for path in files}

    (metadata,) = (wheel.read(name) for name in wheel.namelist() if name.endswith("/METADATA"))
    required = email.message_from_bytes(metadata).get_all("Requires-Dist")
    code = "".join(wheel.read(name).decode() for name in packed if "/shipping/" not in name)
    roots = set(re.findall(r"^ *(?:from|import) (\w+)", code, re.M)) - {"surefoot"}
    owners = packages_distributions()
    imported = {owner for root in roots for owner in owners.get(root, ())}
    names = {canonicalize_name(Requirement(each).name) for each in required}
    assert names == set(map(canonicalize_name, imported))


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_it_runs_from_a_git_url(source, tmp_path):
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (("init", "-q"), ("add", "."), (*author, "commit", "-qm", "Test")):
        run("git", *command, cwd=source)
    assert_runs(f"git+{source.as_uri()}", tmp_path)
