import dataclasses
import math
import tomllib
from pathlib import Path

import numpy as np
import pytest

from surefoot.controller import Settings
from surefoot.controller.data.fields import describe
from surefoot.controller.data.settings import adjusted

FIELDS = describe(Settings)
NUMBERS = [field for field in FIELDS if field.kind == "number"]
SAMPLE = Path(__file__).parent / "samples" / "settings-format-1.toml"


def test_is_frozen_and_keyword_only():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Settings().radius = 1
    with pytest.raises(TypeError):
        Settings(0.3)
    assert Settings().replace(walk_speed=1000, acceleration=1e6).walk_speed == 1000


@pytest.mark.parametrize("field", NUMBERS, ids=lambda field: field.name)
def test_each_number_has_its_ranges(field):
    (low, high), (least, most) = field.valid, field.slider
    assert low <= least <= field.default <= most <= high
    assert field.unit and field.help
    for bad in (low - 1e-3, high * 2, math.nan, math.inf, "1", None, True):
        with pytest.raises(ValueError, match=f"^{field.name} must be .* from"):
            Settings(**{field.name: bad})


@pytest.mark.parametrize(
    "bad",
    [{"height": 0.5}, {"crouch_height": 2}, {"crouch_height": 0.5}, {"ground_check": "ray"},
     {"ledge_grab": "no"}, {"ground_mask": 1.5}],
)  # fmt: skip
def test_impossible_settings_are_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} must be"):
        Settings(**bad)


def test_a_slider_always_gets_its_value():
    rng, settings = np.random.default_rng(1), Settings()
    for field in [*NUMBERS, *NUMBERS[:3] * 100]:
        for value in (*field.valid, rng.uniform(*field.slider)):
            settings = adjusted(settings, field.name, value)
            assert getattr(settings, field.name) == value
    assert adjusted(settings, "gravity", -5).gravity == 0


def test_saves_every_field_and_loads_it_back(tmp_path):
    settings, path = Settings(gravity=1 / 3, ledge_grab=False), tmp_path / "é feel.toml"
    settings.save(path)
    assert Settings.load(path) == settings
    assert set(tomllib.loads(path.read_text())) == {"format", *(field.name for field in FIELDS)}
    assert list(tmp_path.iterdir()) == [path]


def test_format_1_opens_whole():
    stored = tomllib.loads(SAMPLE.read_text())
    del stored["format"]
    assert stored.items() <= vars(Settings.load(SAMPLE)).items()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_loads_files_as_people_save_them(tmp_path, encoding, line_end):
    path = tmp_path / "feel.toml"
    path.write_bytes(line_end.join(("format = 1", "# café", "walk_speed = 7")).encode(encoding))
    assert Settings.load(path) == Settings(walk_speed=7)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("walk_speed = 1", "format = 1"),
        ("format = 2", "newer"),
        ("format = 1\nwalk_sped = 1", 'did you mean "walk_speed"'),
        ("format = 1\nwalk_speed = nan", "walk_speed must be"),
        ("format = 1\nwalk_speed =", "line 2|end of document"),
    ],
)
def test_a_bad_file_is_named_with_the_cause(tmp_path, text, message):
    (tmp_path / "feel.toml").write_text(text)
    with pytest.raises(ValueError, match=rf"feel\.toml: .*({message})"):
        Settings.load(tmp_path / "feel.toml")


@pytest.mark.parametrize(
    ("sizes", "crouch_height"),
    [
        ({"height": 1.5}, 1.1),
        ({"height": 1.0}, 1.1 / 1.8),
        ({"height": 0.7}, 0.6),
        ({"radius": 0.6}, 1.2),
        ({"radius": 0.02, "height": 0.18}, 0.11),
    ],
)
def test_a_crouch_height_that_was_not_given_follows_the_size(sizes, crouch_height, tmp_path):
    path = tmp_path / "small.toml"
    path.write_text("format = 1\n" + "".join(f"{key} = {value}\n" for key, value in sizes.items()))
    for settings in (Settings(**sizes), Settings().replace(**sizes), Settings.load(path)):
        assert settings.crouch_height == pytest.approx(crouch_height)
        assert type(settings.crouch_height) is float
        assert settings.replace(radius=0.3, height=1.8) == Settings()


def test_a_crouch_height_that_was_given_is_never_changed():
    assert Settings(crouch_height=0.9).replace(height=1.0).crouch_height == 0.9
    with pytest.raises(ValueError, match="crouch_height must be"):
        Settings(height=1.0, crouch_height=1.1)
