"""The files that a release wrote or shipped still open, and nothing in them is lost."""

import lzma
import tomllib
from pathlib import Path

import pytest

from surefoot.controller import Settings
from surefoot.scenes import BUILT_IN_SCENES, RunningScene, load_scene
from surefoot.scenes.history.recording_reader import read_recording
from surefoot.scenes.history.replay import replay
from surefoot.viewer.config.files import RememberedOptions, read_bindings
from surefoot.viewer.config.lab_options import LabOptions
from surefoot.viewer.config.view_options import ViewOptions

FOLDER = Path(__file__).parent / "0.1.0"


def stored(name):
    table = tomllib.loads((FOLDER / name).read_text("utf-8"))
    assert table.pop("format") == 1
    return table


def test_a_preset_keeps_every_value():
    assert stored("preset.toml").items() <= vars(Settings.load(FOLDER / "preset.toml")).items()


def test_a_config_file_keeps_every_binding():
    bindings = read_bindings(FOLDER / "config.toml")
    for device, table in stored("config.toml").items():
        assert {action: list(getattr(bindings, device)[action]) for action in table} == table


def test_a_view_file_keeps_every_option():
    options = {"view": ViewOptions(), "lab": LabOptions()}
    RememberedOptions(FOLDER / "view.toml", **options).load()
    for name, table in stored("view.toml").items():
        assert table.items() <= vars(options[name]).items()


def test_a_scene_keeps_its_solids_signs_and_route():
    table, scene = stored("scene.toml"), load_scene(FOLDER / "scene.toml")
    solids = [*table["box"], *table["cylinder"], *table["stairs"]]
    assert len(RunningScene(scene).world.bodies) >= len(scene.solids) >= len(solids)
    assert {each["name"] for each in solids if "name" in each} <= {s.name for s in scene.solids}
    assert [(sign.title, sign.text) for sign in scene.signs] == [
        (sign["title"], sign.get("text", "")) for sign in table["sign"]
    ]
    assert [list(leg.to) for leg in scene.route] == [leg["to"] for leg in table["route"]["legs"]]
    assert scene.warnings == ()


@pytest.mark.parametrize("name", BUILT_IN_SCENES[:6])
def test_a_recorded_tour_plays_to_its_end(name, tmp_path):
    path, text = tmp_path / "tour", lzma.decompress((FOLDER / f"tour-{name}.jsonl.xz").read_bytes())
    path.write_bytes(text)
    result = replay(path)
    assert result.ticks == read_recording(path).ticks == text.count(b"\n[")
    assert not result.cut_off
