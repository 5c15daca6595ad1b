"""Renaming and deleting presets."""

import pytest

from surefoot.controller import Settings
from surefoot.scenes.tuning import presets
from surefoot.scenes.tuning.presets import PresetError, delete_preset, rename_preset, save_preset


@pytest.fixture
def floaty(tmp_path, monkeypatch):
    monkeypatch.setenv("SUREFOOT_CONFIG_DIR", str(tmp_path))
    save_preset("heavy", Settings(gravity=40))
    return save_preset("floaty", Settings(gravity=6))


def own():
    return {each.name: each.load().gravity for each in presets.list_presets() if each.is_own}


@pytest.mark.parametrize("name", ["moon", "Floaty", "floaty"])
def test_a_renamed_preset_keeps_its_settings(floaty, name):
    assert rename_preset(floaty, name) == presets.find_preset(name)
    assert own() == {"heavy": 40, name: 6}


@pytest.mark.parametrize("name", ["Heavy", "platformer", "../moon", ""])
def test_a_name_that_is_taken_or_impossible_changes_nothing(floaty, name):
    with pytest.raises(PresetError):
        rename_preset(floaty, name)
    assert own() == {"heavy": 40, "floaty": 6}


def test_only_a_preset_in_the_users_folder_is_deleted(floaty, tmp_path):
    delete_preset(floaty)
    assert own() == {"heavy": 40}
    Settings().save(elsewhere := tmp_path / "game.toml")
    with pytest.raises(PresetError, match="not one of the presets that you have saved"):
        delete_preset(presets.find_preset(elsewhere))
    assert elsewhere.exists() and not presets.find_preset("default").is_own
