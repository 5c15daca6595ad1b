"""The keys steer the prefab at once, in the air too, as they do the stock controller."""

import pytest
from ursina import held_keys
from ursina_game import SKIN, box, floor, game, near, on_each_frame, standing, stock_kind  # noqa: F401

from surefoot.viewer.prefab import FirstPersonController

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811


@pytest.mark.parametrize("speed", [5, 20, 80])
@pytest.mark.parametrize("frames_later", [0, 1, 3])
def test_released_as_it_jumps_it_does_not_fly_on(game, speed, frames_later):
    player = standing(game, speed=speed)
    game.keys("w")
    game.play(0.2)
    game.keys("w up")
    start = player.character.position.z
    game.play(frames_later / 60)
    game.keys("space")
    game.play(0.3)
    assert player.character.velocity.z == near(0)
    assert player.z - start <= (speed**2 / 2000 if frames_later else 0) + 1e-3


def test_in_the_air_it_slows_when_its_speed_is_lowered_or_it_turns_round(game):
    player = standing(game, speed=60, jump_height=9)
    game.keys("w", "space")
    game.play(0.1)
    player.speed = 40
    game.frame()
    assert player.character.velocity.z == near(40)
    game.keys("w up", "s")
    game.frame()
    game.keys("s up")
    game.frame()
    assert player.character.velocity.z == near(0)


@pytest.mark.parametrize(("deck_speed", "held_for"), [(3, 0.1), (-3, 0.1), (3, 0), (-3, 0)])
def test_released_in_the_air_it_keeps_only_the_platforms_velocity(game, deck_speed, held_for):
    on_each_frame(box(scale=(60, 1, 60), y=-0.5), (0, 0, deck_speed))
    player = FirstPersonController()
    game.keys("w")
    game.play(0.2)
    game.keys("space")
    game.play(held_for)
    game.keys("w up")
    game.play(0.1)
    assert player.character.velocity.z == near(deck_speed, 0.01)


@pytest.mark.parametrize(
    "amounts", [{"w": -1}, {"d": -0.3}, {"w": 0.9, "d": 0.1}, {"w": 1, "s": 0.5, "a": 0.5}], ids=str
)
def test_held_keys_are_numbers_as_for_the_stock_one(game, stock_kind, amounts):
    floor()
    players = stock_kind(rotation_y=30), FirstPersonController(rotation_y=30)
    held_keys.update(amounts)
    game.play(0.5)
    stock, ours = players
    assert tuple(ours.direction) == near(tuple(stock.direction))
    assert tuple(ours.character.position) == near((stock.x, SKIN, stock.z))
