import json
import os
import subprocess
import sys
from importlib.metadata import version

import numpy as np
import pytest
from level_files import Gltf, block, obj_text, save
from PIL import Image

from surefoot.controller import warm_up
from surefoot.scenes import BUILT_IN_SCENES
from surefoot.viewer.cli import launch, main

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


@pytest.mark.parametrize("words", [["my.toml"], ["stairs"], ["my.obj", "--up", "z"]])
def test_a_scene_alone_is_played(monkeypatch, words):
    played = []
    monkeypatch.setattr(launch, "play", played.append)
    for command in ([], ["play"]):
        main([*command, *words])
    assert played[0] == played[1] and played[0].scene == words[0]


def test_light_commands_import_nothing_heavy():
    heavy = "{'numpy', 'numba', 'ursina', 'panda3d'} & set(sys.modules)"
    code = RUN.replace("sys.exit(main())", f"main(); print({heavy})")
    assert surefoot("scenes", code=code).stdout.endswith("set()\n")


@pytest.mark.parametrize(
    ("arguments", "part"),
    [
        (["play", "stair"], '"stairs"'),
        (["play", "."], "folder"),
        (["plya"], 'did you mean "play"'),
        (["banana"], "--help"),
        (["missing.toml"], "missing.toml: there is no such file"),
        (["shot", "ramps", "out.txt"], ".png"),
        (["shot", "ramps", "missing/out.png"], "does not exist"),
        (["shot", "ramps", "out.png", "--up", "z"], "[[level]]"),
        (["check", "castle.glb"], "castle.glb: there is no such file"),
        (["check", "castle.blend"], "export it as GLB"),
        (["check", "empty.obj", "--json"], "empty"),
        (["tour", "two.toml"], "no route"),
        (["tour", "ramps", "--preset", "platfromer"], "platformer"),
        (["tour", "ramps", "--record", "missing/run.jsonl"], "run.jsonl"),
        (["replay", "two.toml"], "two.toml"),
        (["replay", "run.jsonl", "--watch", "--csv", "run.csv"], "--watch"),
    ],
)
def test_bad_input_exits_2_with_one_message(capsys, tmp_path, monkeypatch, arguments, part):
    monkeypatch.chdir(tmp_path)
    for name, text in {"castle.blend": "BLENDER", "empty.obj": "", "two.toml": TWO_SLOPES}.items():
        save(tmp_path / name, text)
    warm_up()  # Compiling has a message of its own.
    assert main(arguments) == 2
    (message,) = capsys.readouterr().err.splitlines()
    assert part in message


@pytest.mark.parametrize("flag", ["--scale=0", "--scale=nan", "--scale=1,5", "--up=x", "--jsno"])
def test_a_bad_flag_exits_2_with_one_message(capsys, flag):
    with pytest.raises(SystemExit, match="2"):
        main(["check", "ramps", flag])
    (message,) = capsys.readouterr().err.splitlines()
    assert flag.split("=")[0] in message


def test_check_gives_the_flags_and_then_json_in_metres(capsys, tmp_path):
    path = str(save(tmp_path / "a.obj", obj_text(block((100, 0, 50), (800, 600, 100)))))
    assert main(["check", path]) == 0
    text = capsys.readouterr().out
    assert "--scale 0.01" in text
    assert "--up z" in text
    assert main(["check", path, "--json", "--scale", "0.01", "--up", "Z"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["triangles"], report["warnings"]) == (12, [])
    assert report["bounds"] == [[-5, 0, -3], [3, 1, 3]]
    assert report["spawn"][1] == pytest.approx(1, abs=0.02)


def test_a_recorded_tour_replays_to_the_same_place(capsys, tmp_path):
    recording, table = str(tmp_path / "run.jsonl"), tmp_path / "run.csv"
    assert main(["tour", "ledges", "--record", recording]) == 0
    assert "arrived" in capsys.readouterr().out
    assert main(["replay", recording, "--csv", str(table)]) == 0
    header, *_, last = table.read_text().splitlines()
    assert header.startswith("tick,x,y,z")
    assert [float(cell) for cell in last.split(",")[1:4]] == pytest.approx((17, 3.5, 16), abs=0.4)


def test_a_tour_that_does_not_arrive_exits_1(capsys, tmp_path):
    preset = save(tmp_path / "stiff.toml", "format = 1\nstep_height = 0.05\n")
    assert main(["tour", "stairs", "--preset", str(preset)]) == 1
    assert "got stuck" in capsys.readouterr().out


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


def test_a_level_shows_its_colours_and_looks_the_same_far_from_the_origin(tmp_path):
    red_left, blue_right = block((-1, 1.6, -3), (1, 1, 1)), block((1, 1.6, -3), (1, 1, 1))
    gltf = Gltf(np.concatenate([block((0, -0.5, 0), (20, 1, 20)), red_left, blue_right]))
    colors = np.repeat([(0.5, 0.5, 0.5), (1, 0, 0), (0, 0, 1)], 36, axis=0)
    gltf.primitive["attributes"]["COLOR_0"] = gltf.add(colors)
    pictures = []
    for away in (0, 900_000):
        whole = {"mesh": 0, "translation": [away, 0, away], "children": [1]}
        gltf.document["nodes"] = [whole, {"name": "spawn", "translation": [0.03, 0, 0.03]}]
        save(tmp_path / "a.glb", gltf.glb())
        arguments = "shot a.glb out.png --view spawn --size 320x180"
        result = surefoot(*arguments.split(), cwd=tmp_path)
        assert result.returncode == 0, result.stderr
        pictures.append(np.asarray(Image.open(tmp_path / "out.png"), dtype=float))
    near, far = pictures
    (red, _, no_blue), (no_red, _, blue) = near[90, 100], near[90, 220]
    assert min(red, blue) > 120
    assert max(no_red, no_blue) < 30
    # Rounded to single precision, the eye would be 3 cm off, and the blocks' edges 2 pixels.
    assert np.abs(near - far).max() < 100
    assert np.abs(near - far).mean() < 0.5
