import dataclasses
import math
import os
import random
import tomllib
from itertools import combinations

import pytest
from random_run import floor

from surefoot.controller import Intent, Settings
from surefoot.scenes.tuning.config_folder import VARIABLE, config_folder
from surefoot.scenes.tuning.jump_figures import jump_figures
from surefoot.scenes.tuning.presets import (
    BUILT_IN_PRESETS,
    PresetError,
    PresetExistsError,
    as_python,
    find_preset,
    list_presets,
    load_preset,
    save_preset,
)

DT = 1 / 240
FIELDS = {field.name for field in dataclasses.fields(Settings)}
MINE = Settings(walk_speed=0.1 + 0.2, ground_check="contact", ledge_grab=False, ground_mask=5)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "cönfig"))
    return tmp_path / "cönfig" / "presets"


def test_the_folder_is_the_users_own_unless_told(monkeypatch):
    monkeypatch.delenv(VARIABLE)
    assert config_folder().name == "surefoot" and config_folder().is_absolute()


@pytest.mark.parametrize("name", BUILT_IN_PRESETS)
def test_a_built_in_preset_lists_every_field(name):
    assert tomllib.loads(find_preset(name).path.read_text("utf-8")).keys() == {"format", *FIELDS}


def test_default_is_the_defaults():
    assert load_preset("default") == Settings()


def measured_jump(settings):
    running = floor(settings)
    hero, run = running.hero, Intent(move=(0, 1))
    for _ in range(120):
        running.tick(run, DT)
    start, path = hero.position, []
    while not path or not hero.grounded:
        running.tick(run.replace(jump=True), DT)
        path.append(hero.position - start)
    peak = max(path, key=lambda point: point.y)
    return (path.index(peak) + 1) * DT, len(path) * DT, path[-1].z


@pytest.mark.parametrize("name", [*BUILT_IN_PRESETS, "parachute"])
def test_the_jump_figures_are_what_the_character_does(name):
    settings = Settings(max_fall_speed=2) if name == "parachute" else load_preset(name)
    (to_peak, in_air, length), figures = measured_jump(settings), jump_figures(settings)
    assert (to_peak, in_air) == pytest.approx(figures[:2], abs=2 * DT)
    assert length == pytest.approx(figures.length, abs=2 * DT * settings.walk_speed)


def test_jump_figures_at_the_ends_of_the_ranges():
    assert jump_figures(Settings(gravity=0)) == (0, 0, 0, 0)
    assert jump_figures(Settings(fall_gravity_scale=0, walk_speed=0))[1:] == (math.inf, 0, math.inf)


def test_any_two_presets_differ_by_half_in_speed_or_jump():
    for one, other in combinations(map(load_preset, BUILT_IN_PRESETS), 2):
        ratios = one.walk_speed / other.walk_speed, one.jump_height / other.jump_height
        assert max(max(ratio, 1 / ratio) for ratio in ratios) >= 1.5


@pytest.mark.parametrize("name", BUILT_IN_PRESETS)
def test_only_the_arena_shooter_gains_speed_by_strafe_hopping(name):
    running = floor(load_preset(name))
    hero = running.hero
    for _ in range(60):
        running.tick(Intent(move=(0, 1)), 1 / 60)
    for _ in range(240):
        heading = math.atan2(hero.velocity.x, hero.velocity.z) + math.radians(75)
        running.tick(Intent(move=(math.sin(heading), math.cos(heading)), jump=True), 1 / 60)
    gain = math.hypot(hero.velocity.x, hero.velocity.z) / hero.settings.walk_speed
    assert gain > 1.5 if name == "arena shooter" else gain < 1.01


def test_a_saved_preset_holds_every_field_and_is_found_by_name_or_path(folder):
    path = save_preset(" Rêve 2 ", MINE).path
    assert path == folder / "Rêve 2.toml"
    assert tomllib.loads(path.read_text("utf-8")).keys() == {"format", *FIELDS}
    assert [preset.name for preset in list_presets()] == [*BUILT_IN_PRESETS, "Rêve 2"]
    for way in ("Rêve 2", "RE\u0302VE_2", path, str(path)):
        assert load_preset(way) == MINE
    assert load_preset("Arena-Shooter").auto_jump


def test_saving_asks_before_it_replaces(folder):
    save_preset("mine", MINE)
    with pytest.raises(PresetExistsError):
        save_preset("MINE.toml", Settings())
    assert load_preset("mine") == MINE
    save_preset("MINE", Settings(), replace=True)
    assert (load_preset("mine"), os.listdir(folder)) == (Settings(), ["mine.toml"])


def test_a_failed_save_leaves_the_old_file(folder, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left")

    save_preset("mine", MINE)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(PresetError, match=r"mine\.toml.*No space left"):
        save_preset("mine", Settings(), replace=True)
    assert (load_preset("mine"), os.listdir(folder)) == (MINE, ["mine.toml"])


@pytest.mark.parametrize(
    "name", ["", " ", "../up", "a/b", "a\\b", ".hidden", "what?", "NUL", "x" * 99, "Arena_Shooter"]
)
def test_a_name_that_cannot_be_used_is_refused(name, folder):
    with pytest.raises(PresetError, match="name"):
        save_preset(name, MINE, replace=True)
    assert not folder.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("format = 2", "newer"),
        ("format = 1\ngravity = ", "not valid TOML"),
        ("format = 1\ngravty = 3", 'did you mean "gravity"'),
        ("format = 1\ngravity = -3", "gravity must be"),
    ],
)
def test_a_damaged_file_is_reported_and_left(text, cause, folder):
    folder.mkdir(parents=True)
    (folder / "Bad.TOML").write_text(text)
    with pytest.raises(PresetError, match=rf"Bad\.TOML.*{cause}"):
        load_preset("bad")
    with pytest.raises(PresetExistsError):
        save_preset("bad", MINE)
    assert (folder / "Bad.TOML").read_text() == text


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(PresetError, match='did you mean "platformer"'):
        load_preset("platfromer")
    with pytest.raises(PresetError, match="the presets are default, arena shooter"):
        load_preset("zzz")


def test_a_spoiled_preset_loads_or_gives_a_clear_error(tmp_path):
    chance, path, outcomes = random.Random(1), tmp_path / "spoiled.toml", set()
    pieces = [
        b"nan",
        b"-",
        b"e999",
        b"[",
        b"[x]",
        b'"',
        b"true",
        b"\n",
        b"\0",
        b"\xff",
        b"9" * 5000,
    ]
    clean = find_preset("platformer").path.read_bytes()
    for _ in range(500):
        data, at = bytearray(clean), chance.randrange(len(clean))
        data[at : at + chance.choice((0, 1, 4, 999))] = chance.choice(pieces)
        path.write_bytes(data)
        try:
            outcomes.add(type(load_preset(path)))
        except PresetError as error:
            assert str(error).startswith(str(path))
            outcomes.add(PresetError)
    assert outcomes == {Settings, PresetError}


def test_copy_as_python_gives_the_same_settings():
    assert as_python(Settings()) == "Settings()"
    assert as_python(Settings(gravity=9, step_check="equal_rays")) == (
        'Settings(gravity=9, step_check="equal_rays")'
    )
    for settings in (MINE, *map(load_preset, BUILT_IN_PRESETS)):
        assert eval(as_python(settings)) == settings
