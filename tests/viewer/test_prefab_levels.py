"""A level with marked parts in an Ursina game, loaded as the manual shows."""

import re
from pathlib import Path

import pytest
from level_files import parts_glb, save
from ursina import Entity, application
from ursina_game import game  # noqa: F401

MANUAL = Path(__file__).parents[2] / "docs/how-to/levels.md"


def test_the_manuals_game(game, tmp_path, monkeypatch):  # noqa: F811
    nodes = (
        {"name": "Floor", "scale": [20, 1, 20], "translation": [0, -0.5, 0]},
        {"name": "spawn", "mesh": None},
        {"name": "Goal", "translation": [0, 1, -2], "extras": {"trigger": 1}},
        {"name": "Fence-colonly.001", "scale": [9, 9, 1], "translation": [0, 0, -4.5]},
    )
    save(tmp_path / "castle.glb", parts_glb(*nodes))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(application, "asset_folder", tmp_path)
    names = {"Entity": Entity}
    exec(re.search(r"```py\n(.*?)```", MANUAL.read_text("utf-8"), re.S)[1], names)
    player, entered = names["player"], []
    player.on_enter = lambda event: entered.append(event.body.name)
    game.keys("w")
    game.play(1.5)
    assert entered == ["Goal"]
    assert player.z == pytest.approx(4 - player.character.radius, abs=0.02)
    meshes = names["castle"].model.find_all_matches("**/+GeomNode")
    assert sorted(mesh.is_hidden() for mesh in meshes) == [False, True, True]
