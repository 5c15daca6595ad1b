"""Follows docs/how-to/ship.md: makes real builds, and installs the core in a new environment."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest
from level_files import Gltf
from PIL import Image
from real_window import x_server

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/how-to/ship.md").read_text("utf-8")
BUILD, STRIP = re.findall(r"^(?:\.venv/bin/pyinstaller|find) .*", PAGE.replace("\\\n", ""), re.M)
_, EXAMPLE, *OPTIONS = shlex.split(BUILD)
TOURS = (ROOT / "tests/support/tour_digests.py").read_text("utf-8")
LENGTH = ("1000", "20")  # Lines, and ticks for each.
NO_COMPILING = """
from numba.core.dispatcher import Dispatcher
Dispatcher.compile = lambda *_: print("It compiled.") or __import__("os")._exit(1)
"""
# In place of the example's `app.run()`.
WALK = """
import os
from ursina import held_keys
held_keys["w"] = 1
while player.z < 3:
    app.step()
app.win.saveScreenshot(os.environ["PICTURE"])
print("walked", player.grounded)

# These import parts of SciPy only when they are first used.
from surefoot.world import World, rotation_from_degrees
corners = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]
World().add_hull(corners, rotation=rotation_from_degrees(y=30), trigger=True)

from ursina import load_model, load_texture
print("assets", all(map(load_model, ("crate", "sign.egg"))), load_texture("paint").width)
"""
EGG = """<VertexPool> p { <Vertex> 0 { 0 0 0 } <Vertex> 1 { 1 0 0 } <Vertex> 2 { 0 1 0 } }
<Polygon> { <VertexRef> { 0 1 2 <Ref> { p } } }
"""
RECORD = "from surefoot.scenes.history.recorder import Recorder; Recorder('run.jsonl').close()"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the recipe is tried on Linux")


def build(folder, code):
    (folder / "game.py").write_text(NO_COMPILING + code)
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "game.py", *OPTIONS], cwd=folder, check=True
    )
    subprocess.run(shlex.split(STRIP), cwd=folder, check=True)
    moved = (folder / "dist/game").rename(folder / "Spiel für dich")
    files = [path for path in moved.rglob("*") if path.is_file() and not path.is_symlink()]
    print(f"The build takes {sum(path.stat().st_size for path in files) / 1e6:.0f} MB.")
    return moved


def run_read_only(folder, *command, environment=os.environ):
    """From another directory, with no home and no cache."""
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    try:
        # Permissions stop root only once it has given up the right to override them.
        prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
        assert subprocess.run([*prefix, "touch", folder / "new"], capture_output=True).returncode
        kept = {name: environment[name] for name in ("PATH", "DISPLAY") if name in environment}
        places = {"HOME": str(folder), "PICTURE": str(folder.parent / "picture.png")}
        return subprocess.check_output([*prefix, *command], cwd="/", env=kept | places, text=True)
    finally:
        subprocess.run(["chmod", "-R", "u+w", folder], check=True)


def test_a_game_starts_with_no_compile_and_has_only_what_it_needs(tmp_path):
    folder = build(tmp_path, (ROOT / EXAMPLE).read_text("utf-8").replace("app.run()", WALK))
    (folder / "crate.glb").write_bytes(Gltf().glb())
    (folder / "sign.egg").write_text(EGG)
    Image.new("RGB", (8, 8)).save(folder / "paint.png")
    with x_server() as display:
        printed = run_read_only(folder, folder / "game", environment=display)
    assert "walked True" in printed and "assets True 8" in printed
    assert not [path for path in folder.rglob("*") if re.search("imgui|ffmpeg|assimp", path.name)]


def test_a_build_gives_the_same_bits_on_an_old_processor(tmp_path):
    if platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"):
        pytest.skip("needs qemu-user on x86-64")
    folder = build(tmp_path, TOURS)
    native = run_read_only(folder, folder / "game", *LENGTH)
    (tmp_path / "native").write_text(native)
    # Nehalem is from 2008. It has no AVX and no fused multiply-add.
    emulated = run_read_only(folder, "qemu-x86_64", "-cpu", "Nehalem", folder / "game", *LENGTH)
    (tmp_path / "emulated").write_text(emulated)
    from_source = subprocess.check_output([sys.executable, "-c", TOURS, *LENGTH], text=True)
    assert emulated.splitlines() == native.splitlines() == from_source.splitlines()


def test_the_core_installs_and_runs_without_ursina(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "build", "dist")
    )
    venv.create(tmp_path / "venv", with_pip=True)
    python = tmp_path / "venv/bin/python"
    subprocess.run([python, "-m", "pip", "install", "-q", "./core"], cwd=source, check=True)
    installed = subprocess.check_output([python, "-m", "pip", "freeze"], text=True).lower()
    assert "surefoot-core" in installed and not re.search("ursina|panda3d|imgui", installed)
    environment = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    printed = subprocess.check_output([python, "-c", TOURS, "60", "1"], cwd="/", env=environment)
    assert len(printed.splitlines()) == 60
    subprocess.run([python, "-c", RECORD], cwd=tmp_path, check=True)  # An audit does this.
