"""The examples in docs/reference/scenes.md work, and it lists every key."""

import re
from dataclasses import fields
from pathlib import Path

import pytest
from level_files import Gltf, block, save
from scene_player import Player

from surefoot.scenes.format.schema import Schema

MANUAL = (Path(__file__).parents[2] / "docs/reference/scenes.md").read_text("utf-8")


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("text", examples("toml"), ids=lambda text: text.split()[3])
def test_each_scene_can_be_stood_in(tmp_path, text):
    path = tmp_path / "example.toml"
    path.write_text(text)
    save(tmp_path / "meshes" / "castle.glb", Gltf(block((0, 0, -50), (2000, 2000, 100))).glb())
    player = Player(path)
    player.hold(2)
    assert player.hero.grounded
    assert not player.mishaps


def test_the_python_example_runs():
    (code,) = examples("python")
    names = {}
    exec(code, names)
    assert names["running"].time == pytest.approx(1)


def keys_of(schema):
    for subclass in schema.__subclasses__():
        if subclass.__module__.startswith("surefoot.scenes.format"):
            yield from (field.name for field in fields(subclass))
            yield from keys_of(subclass)


def test_every_key_is_documented():
    keys = set(keys_of(Schema))
    assert len(keys) > 50
    assert [key for key in keys if not re.search(rf"[`\[. ]{key}[`\]. ]", MANUAL)] == []
