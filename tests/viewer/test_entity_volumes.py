"""The controllers among Entities that are triggers, ladders, water and gravity zones."""

import pytest
from ursina import camera, destroy, held_keys, mouse, scene
from ursina_game import SKIN, box, floor, game, near  # noqa: F401

from surefoot.controller import Intent, Settings
from surefoot.viewer.prefab import CharacterEntity, FirstPersonController

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811

AHEAD = Intent(move=(0, 1))
both_kinds = pytest.mark.parametrize("kind", [FirstPersonController, CharacterEntity])
both_rules = pytest.mark.parametrize("settings", [None, Settings()], ids=["stock", "own"])


def walker(kind, **options):
    held_keys["w"] = 1
    return kind(**options, **({"intent": AHEAD} if kind is CharacterEntity else {}))


def axis(node, *direction):
    return tuple(scene.getRelativeVector(node, direction).normalized())


@both_kinds
def test_a_spinning_pulsing_coin_is_entered_and_left_once(game, kind):
    floor()
    coin, seen = box(position=(0, 1, 2), scale=0.4, body_options={"trigger": True}), []
    coin.update = lambda: (coin.setH(coin.getH() + 3), coin.setScale(coin.getScale() * 1.002))
    hero = walker(
        kind,
        on_enter=lambda event: seen.append(event.body.user_data is coin),
        on_exit=lambda: seen.append("left"),
    )
    game.play(1)
    assert seen == [True, "left"] and hero.z > 4


def test_a_coin_that_two_reach_at_once_is_taken_once(game):
    floor()
    box(position=(0, 1, 2), scale=(3, 1, 0.2), body_options={"trigger": True})
    taken = []
    for x in (-1, 1):
        walker(CharacterEntity, x=x, on_enter=lambda e: taken.append(destroy(e.body.user_data)))
    game.play(1)
    assert len(taken) == 1


def test_a_trigger_that_a_guard_carries_sees_others_and_not_the_guard(game):
    floor()
    seen = []
    guard = CharacterEntity(z=4, on_enter=lambda: seen.append("guard"))
    box(parent=guard, scale=4, body_options={"trigger": True})
    walker(FirstPersonController, on_enter=lambda: seen.append("player"))
    game.play(0.6)
    assert seen == ["player"]


@both_rules
def test_the_player_climbs_a_ladder_and_jumps_off_it(game, settings):
    floor()
    box(position=(0, 2, 3), scale=(1, 4, 4), body_options={"ladder": True})
    player = walker(FirstPersonController, settings=settings)
    game.play(0.6)
    held_keys["w"] = 0
    game.play(0.1)
    height = player.y
    game.play(0.3)
    assert player.character.mode == "climbing" and player.y == near(height) and height > 0.8
    assert player.air_time == 0
    game.keys("space")
    game.play(1.2)
    assert player.grounded and player.z < -0.5
    game.keys("space up", "w")
    game.play(2.7)
    assert player.y == near(4 + SKIN) and player.grounded


@both_rules
def test_the_player_floats_and_swims_where_it_looks(game, settings):
    floor(top=-9)
    box(y=-5, scale=(40, 10, 40), body_options={"water": True})
    player = FirstPersonController(settings=settings)
    player.position = (0, 0, 0)
    game.play(3, fps=30)
    rest = -0.72 * player.character.settings.height
    assert player.character.mode == "swimming" and player.y == near(rest, 0.02)
    player.camera_pivot.rotation_x, held_keys["w"] = 80, 1
    game.play(1, fps=30)
    assert player.y < rest - 2 and 0.3 < player.z < 0.6
    player.camera_pivot.rotation_x = 0
    game.keys("space")
    game.play(0.8, fps=30)
    assert player.character.velocity.y > 1.6


@both_kinds
@pytest.mark.parametrize("up", [(1, 0, 0), (0, -1, 0)], ids=str)
def test_a_gravity_zone_stands_it_on_a_wall_or_a_ceiling(game, kind, up):
    down = tuple(-part for part in up)
    box(position=[2 * part for part in down], scale=[2 if part else 60 for part in up])
    zone = box(scale=50, body_options={"gravity": down})
    hero = kind(position=up)
    game.play(1.5, fps=30)
    feet = tuple(part * (1 - SKIN) for part in down)
    assert tuple(hero.position) == near(feet) and axis(hero, 0, 1, 0) == near(up)
    if kind is FirstPersonController:
        assert tuple(camera.getPos(scene)) == near(tuple(part * (1 + SKIN) for part in up))
        mouse.velocity = (90 / 40, 0, 0)
        hero.update()
        mouse.velocity, held_keys["w"] = (0, 0, 0), 1
    else:
        hero.intent = Intent(move=(1, 0))
    game.play(0.5, fps=30)
    right = (up[1], -up[0], 0)  # Where a roll about Z takes +X.
    assert hero.character.velocity.normalized() == near(right) == axis(hero, 0, 0, 1)
    assert axis(hero, 0, 1, 0) == near(up)
    destroy(zone)
    game.play(1.5, fps=30)
    assert axis(hero, 0, 1, 0) == near((0, 1, 0))


def test_the_stock_jump_is_the_same_on_a_wall(game):
    box(x=-1, scale=(2, 60, 60))
    box(scale=50, body_options={"gravity": (-1, 0, 0)})
    player = FirstPersonController(x=0.5)
    game.play(1, fps=30)
    player.jump()
    heights = game.play(1, watch=lambda: player.x)
    assert max(heights) == near(2 + SKIN, 0.01) and player.grounded
    assert sum(height > 0.02 for height in heights) / 60 == near((0.35**2 + 4 / 25) ** 0.5, 0.04)
