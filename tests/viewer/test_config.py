"""Rebound keys and remembered options."""

import re
from pathlib import Path

import pytest

from surefoot.controller import Settings
from surefoot.viewer.config.bindings import ACTIONS, Bindings
from surefoot.viewer.config.files import RememberedOptions, offer_bindings, read_bindings
from surefoot.viewer.config.lab_options import LabOptions
from surefoot.viewer.config.unsaved_tuning import UnsavedTuning
from surefoot.viewer.config.view_options import ViewOptions
from surefoot.viewer.player.keys import Keys

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "réglages de Zoë" / "some.toml"


def written(path, text, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def test_a_config_of_format_1_rebinds_the_walk():
    bindings = read_bindings(SAMPLES / "config-format-1.toml")
    keys = Keys(bindings.for_walking())
    for event in ("i", "s", "s up", "right mouse down", "right alt", "c"):
        keys.handle(event)
    keys.drop_taps()
    intent = keys.take_intent(0)
    assert (intent.move, intent.jump, intent.sprint, intent.crouch) == ((0, 1), True, True, False)
    assert bindings.action_of("w") is None


def test_a_key_that_is_given_away_leaves_its_old_action():
    bindings = read_bindings(SAMPLES / "config-format-1.toml")
    assert (bindings.action_of("p"), bindings.keys["pause"]) == ("respawn", ())
    assert bindings.keys["look_up"] == ()
    assert bindings.gamepad["sprint"] == ("left stick",)
    assert bindings.action_of("gamepad start") == "pause"


def test_no_default_key_has_two_actions():
    for table in (Bindings().keys, Bindings().gamepad):
        names = [name for names in table.values() for name in names]
        assert len(names) == len(set(names))


def test_the_offered_file_gives_the_defaults_with_or_without_its_hash_signs(path):
    offer_bindings(path)
    assert vars(read_bindings(path)) == vars(Bindings())
    text, count = re.subn(r"(?m)^# (\w+ = )", r"\1", path.read_text())
    assert count > len(ACTIONS)
    assert vars(read_bindings(written(path, text))) == vars(Bindings())
    offer_bindings(path)
    assert path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_as_people_type_and_save_it(path, encoding):
    text = 'format = 1\r\n[Keys]\r\nJump = "Left  Ctrl"\r\nfly = 9\r\n'
    bindings = read_bindings(written(path, text, encoding))
    assert (bindings.keys["jump"], bindings.keys["fly"]) == (("left control",), ("9",))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("format = 2", "newer"),
        ("format = 1\n[keys]\njump = space", "line 3"),
        ('format = 1\njump = "j"', r"jump must be in the table \[keys\]"),
        ("format = 1\n[key]", r'no table \[key\]; did you mean "keys"'),
        ('format = 1\n[keys]\njmup = "j"', r'\[keys\] jmup: .*did you mean "jump"'),
        ('format = 1\n[keys]\njump = "spcae"', r'\[keys\] jump: .*did you mean "space"'),
        ('format = 1\n[gamepad]\njump = "strat"', r'\[gamepad\] jump: .*did you mean "start"'),
        ("format = 1\n[keys]\njump = true", "must be a name in quotes"),
        ('format = 1\n[keys]\njump = "j"\nfly = "j"', '"j" is also given to jump'),
        ('format = 1\n[keys]\njump = "scroll up"', "cannot be held"),
    ],
)
def test_a_bad_config_names_the_file_the_place_and_the_mend(path, text, message):
    with pytest.raises(ValueError, match=f"{re.escape(str(path))}: .*{message}"):
        read_bindings(written(path, text))


def test_options_come_back_at_the_next_start(path):
    view, lab = ViewOptions(), LabOptions()
    remembered = RememberedOptions(path, view=view, lab=lab)
    remembered.load()
    remembered.save_changes()
    assert not path.exists()
    view.invert, view.field_of_view, lab.third_person = True, 70.5, True
    remembered.save_changes()

    again = {"view": ViewOptions(), "lab": LabOptions()}
    RememberedOptions(path, **again).load()
    assert again == {"view": view, "lab": lab}


def test_options_of_format_1_still_load():
    view, lab = ViewOptions(), LabOptions()
    RememberedOptions(SAMPLES / "view-format-1.toml", view=view, lab=lab).load()
    assert (view.sensitivity, view.field_of_view, lab.third_person) == (0.2, 80, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("field_of_view = 500", r"\[view\] field_of_view must be .* from 20 to 120"),
        ("sensitivty = 1", r'\[view\] sensitivty: .*did you mean "sensitivity"'),
        ("sensitivity = ", "not valid TOML"),
    ],
)
def test_damaged_options_change_nothing_and_are_left_as_they_are(path, line, message):
    text = f"format = 1\n[view]\ninvert = true\n{line}\n"
    view = ViewOptions()
    remembered = RememberedOptions(written(path, text), view=view)
    with pytest.raises(ValueError, match=message):
        remembered.load()
    assert view == ViewOptions()
    view.sensitivity = 0.3
    remembered.save_changes()
    assert path.read_text() == text


def test_a_folder_that_cannot_be_made_is_reported_once(tmp_path):
    (tmp_path / "file").touch()
    path, view = tmp_path / "file" / "view.toml", ViewOptions()
    offer_bindings(path)
    remembered = RememberedOptions(path, view=view)
    remembered.load()
    view.invert = True
    with pytest.raises(ValueError, match="cannot be saved"):
        remembered.save_changes()
    remembered.save_changes()


def test_an_older_config_keeps_the_keys_that_newer_actions_have_by_default(path):
    text = 'format = 1\n[keys]\nforward = "i"\nrespawn = "f10"\nfly = "f11"'
    bindings = read_bindings(written(path, text))
    assert [*map(bindings.action_of, ("i", "f10", "f11"))] == ["forward", "respawn", "fly"]
    assert bindings.label("readout", "quit", "fullscreen") == ""


def next_start(path):
    unsaved = UnsavedTuning(path)
    unsaved.load()
    return unsaved


def test_unsaved_tuning_of_format_1_is_offered():
    offer = next_start(SAMPLES / "unsaved-format-1.toml").offer
    assert (offer.gravity, offer.ledge_grab) == (12, False)


def test_unsaved_tuning_is_offered_until_it_is_answered(path):
    next_start(path).store(Settings(gravity=12))
    unsaved = next_start(path)
    for tuning in (None, Settings(gravity=3), None):  # Untouched, changed, and changed back.
        unsaved.store(tuning)
        assert next_start(path).offer == (tuning or Settings(gravity=12))
    unsaved.offer = None
    unsaved.store(None)
    assert not path.exists()


def test_damaged_tuning_is_reported_and_left_as_it_is(path):
    unsaved = UnsavedTuning(written(path, "format = 2"))
    with pytest.raises(ValueError, match="newer"):
        unsaved.load()
    unsaved.store(Settings(gravity=3))
    assert path.read_text() == "format = 2"
