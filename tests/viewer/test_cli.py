import os
import subprocess
import sys
from importlib.metadata import version

import numpy as np
import pytest
from PIL import Image

from surefoot.scenes import BUILT_IN_SCENES
from surefoot.viewer.cli import main

RUN = "import sys; from surefoot.viewer.cli import main; sys.exit(main())"
TWO_SLOPES = """format = 1
overview = { position = [0, 12, -0.01], look_at = [0, 0, 0] }
box = [
    { position = [0, -0.5, 0], size = [40, 1, 40] },
    { position = [0, 2, 3], size = [1, 0.1, 1] },
]
ramp = [
    { position = [-4, 0, -0.9], width = 2, rise = 1, angle = 30 },
    { position = [4, 0, -0.6], width = 2, rise = 2, angle = 60 },
]
"""


def surefoot(*arguments, cwd=None, code=RUN):
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True)


def test_scenes_are_listed_name_first(capsys):
    assert main(["scenes"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert tuple(line.split()[0] for line in lines) == BUILT_IN_SCENES


@pytest.mark.parametrize(
    ("flag", "expected"), [("--version", f"surefoot {version('surefoot')}"), ("--help", "shot")]
)
def test_help_and_version(capsys, flag, expected):
    with pytest.raises(SystemExit, match="0"):
        main([flag])
    assert expected in capsys.readouterr().out


def test_light_commands_import_nothing_heavy():
    heavy = "{'numpy', 'numba', 'ursina', 'panda3d'} & set(sys.modules)"
    code = RUN.replace("sys.exit(main())", f"main(); print({heavy})")
    assert surefoot("scenes", code=code).stdout.endswith("set()\n")


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        (["play", "stair"], "'stairs'"),
        (["play", "."], "folder"),
        (["shot", "ramps", "out.txt"], ".png"),
        (["shot", "ramps", "missing/out.png"], "does not exist"),
    ],
)
def test_bad_input_exits_2_with_one_message(capsys, arguments, part):
    assert main(arguments) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert part in message


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_with_no_display_one_message_points_to_shot():
    result = surefoot()
    (message,) = result.stderr.splitlines()
    assert "surefoot shot" in message
    assert (result.returncode, result.stdout) == (1, "")


def test_a_shot_is_tinted_shadowed_and_not_mirrored(tmp_path):
    (tmp_path / "two.toml").write_text(TWO_SLOPES)
    result = surefoot("shot", "two.toml", "out.png", "--size", "320x180", cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"two.toml", "out.png"}
    picture = np.asarray(Image.open(tmp_path / "out.png"), dtype=float)
    assert picture.shape == (180, 320, 3)

    def seen(x, y, z):
        pixels = 160 / np.tan(np.radians(35)) / (12 - y)
        column, row = round(160 + x * pixels), round(90 - z * pixels)
        return picture[row - 2 : row + 3, column - 2 : column + 3].mean(axis=(0, 1))

    assert seen(-4, 0.5, 0).argmax() == 1
    assert seen(4, 1, 0)[0] > 1.5 * seen(4, 1, 0)[1]
    # The sun is 45° up in the east, a little south, so the slab's shadow is 2 m to its west.
    assert seen(-2, 0, 4.1).sum() < 0.75 * seen(2, 0, 4.1).sum()
