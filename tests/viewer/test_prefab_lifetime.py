"""The prefab is made, paused, disabled and destroyed like any Entity."""

import gc
import weakref

import pytest
from panda3d.core import ClockObject
from ursina import Entity, application, camera, destroy, held_keys, scene
from ursina_game import (
    SKIN,
    floor,
    game,  # noqa: F401
    near,
    standing,
)

from surefoot.viewer.prefab import FirstPersonController, startup

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"keys": {"sprnt": "q"}}, "sprint"),
        ({"keys": {"jump": 3}}, "jump"),
        ({"keys": "wasd"}, "keys"),
        ({"settings": {"gravity": 3}}, "settings"),
        ({"speed": "fast"}, "speed"),
        ({"gravity": -1}, "gravity"),
    ],
)
def test_bad_arguments_are_named_and_add_nothing(options, words):
    count = len(scene.entities)
    with pytest.raises(ValueError, match=words):
        FirstPersonController(**options)
    assert len(scene.entities) == count


@pytest.mark.parametrize(
    ("collider", "thickness"),
    [*(("box", each) for each in (0.002, 1, 2, 3, 10)), ("mesh", 1), ("mesh", 3)],
)
@pytest.mark.parametrize("ground_first", [True, False])
def test_made_inside_the_ground_it_stands_on_it(game, thickness, collider, ground_first):
    player = None if ground_first else FirstPersonController()
    Entity(model="cube", collider=collider, scale=(50, thickness, 50))
    player = player or FirstPersonController()
    game.play(0.1)
    assert tuple(player.position) == near((0, thickness / 2 + SKIN, 0)) and player.grounded


def test_made_in_the_air_it_starts_on_the_ground_like_the_stock_one():
    floor()
    assert FirstPersonController(y=30).y == near(SKIN)


def test_a_pause_freezes_it_and_loses_no_release(game):
    player = standing(game)
    game.keys("w")
    game.play(0.2)
    application.paused, start = True, player.z
    game.keys("w up")
    game.play(0.2)
    assert player.z == start
    application.paused = False
    game.play(0.5)
    assert player.z == near(1)


def test_disabled_it_gives_up_the_camera_and_takes_it_back(game):
    player = standing(game, x=3, enabled=False)
    assert camera.parent is scene and not player.cursor.enabled
    held_keys["w"] = 1
    game.play(0.1)
    assert player.z == 0
    player.enabled = True
    assert tuple(camera.world_position) == near((3, 2 + SKIN, 0)) and player.cursor.enabled


@pytest.mark.parametrize("how", ["plainly", "with its own on_destroy", "in a callback"])
def test_destroyed_it_leaves_nothing_behind(game, how):
    ground = floor()
    game.frame()

    def census():
        nodes = (scene.findAllMatches("**;+s"), camera.ui.findAllMatches("**;+s"))
        tasks = game.app.taskMgr.getTasks()
        return [len(each) for each in (scene.entities, *nodes, tasks, vars(Entity), vars(ground))]

    before = census()
    player = FirstPersonController(x=2)
    world = weakref.ref(player.character.world)
    game.frame()
    if how == "in a callback":
        player.on_land = lambda player=player: destroy(player)
        player.jump()
        game.play(1, fps=10)
    else:
        if how == "with its own on_destroy":
            player.on_destroy = lambda: None
        destroy(player)
    game.frame()
    assert census() == before and ground.collider.node_path.node().getNumParents() == 1
    assert ground.node().getNumParents() == 1
    assert camera.parent is scene and camera.world_x == near(2)
    del player
    Entity()  # Ursina 8's default shader holds on to the last Entity that was made.
    gc.collect()
    assert world() is None


def test_destroying_the_old_player_leaves_the_new_one_its_camera(game):
    old, new = FirstPersonController(), FirstPersonController()
    destroy(old)
    assert camera.parent is new.camera_pivot


def test_compiling_does_not_count_toward_the_games_first_frame(monkeypatch):
    clock = ClockObject.getGlobalClock()
    monkeypatch.setattr(
        startup, "warm_up", lambda wait: clock.setRealTime(clock.getRealTime() + 900)
    )
    start = clock.getRealTime()
    FirstPersonController()
    assert clock.getRealTime() - start < 450
