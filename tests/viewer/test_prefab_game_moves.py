"""Games that were made for the stock controller move the player themselves, on every frame."""

import math

import pytest
from ursina import Entity, destroy, held_keys, time
from ursina_game import (  # noqa: F401
    SKIN,
    at_each_rate,
    box,
    floor,
    game,
    near,
    on_each_frame,
    standing,
    stock_kind,
)

from surefoot.viewer.prefab import FirstPersonController

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811


@at_each_rate
@pytest.mark.parametrize("speed", [0.5, 9.8, 40])
@pytest.mark.parametrize("thickness", [0.002, 1])
def test_under_its_own_gravity_it_stands_walks_and_jumps(game, fps, speed, thickness):
    box(scale=(50, thickness, 50), y=-thickness / 2)
    landings = []
    player = FirstPersonController(on_land=landings.append)
    on_each_frame(player, (0, -speed, 0))
    game.play(0.1, fps)
    held_keys["w"] = 1
    for height, grounded in game.play(0.5, fps, lambda: (player.y, player.grounded)):
        assert height == near(SKIN) and grounded
    assert player.character.position.z == near(2.5, 0.1) and not landings
    game.keys("space")
    heights = game.play(0.8, fps, lambda: player.y)
    assert max(heights) == near(2 + SKIN, 0.02) and min(heights) == near(SKIN)
    assert len(landings) == 1 and player.grounded


@at_each_rate
def test_its_own_gravity_does_not_take_it_through_the_floor_in_a_stall(game, fps):
    player = standing(game)
    on_each_frame(player, (0, -9.8, 0))
    game.play(0.1, fps)
    game.frame(2)
    assert player.y == near(SKIN) and player.grounded
    player.y = -9  # This is meant.
    game.frame(1 / fps)
    assert player.y < -9


@pytest.mark.parametrize("gravity", [0, 1])
@pytest.mark.parametrize("player_first", [True, False])
def test_its_own_gravity_does_not_take_it_through_the_floor_in_a_slow_first_frame(
    game, gravity, player_first
):
    floor()
    player = FirstPersonController(gravity=gravity, y=0.1) if player_first else None
    Entity(update=lambda: setattr(player, "y", player.y - 9.8 * time.dt))
    player = player or FirstPersonController(gravity=gravity, y=0.1)
    game.frame(3)
    game.play(0.1)
    assert player.y == near(SKIN)


def test_a_new_player_can_be_put_in_a_cellar_before_a_slow_first_frame(game):
    floor(), floor(top=-4)
    player = FirstPersonController()
    player.y = -4
    game.frame(3)
    assert player.y == near(SKIN - 4)


@at_each_rate
def test_its_own_gravity_adds_to_the_fall_as_with_the_stock_one(game, stock_kind, fps):
    drops = []
    for kind in (stock_kind, FirstPersonController):
        player = kind()
        mover = on_each_frame(player, (0, -5, 0))
        game.play(1, fps)
        drops.append(player.y)
        destroy(mover)
        destroy(player)
    assert drops[1] == near(drops[0], 0.6) and drops[1] == near(-5 - 25 / 2, 0.6)


@at_each_rate
@pytest.mark.parametrize("gravity", [0, 1])
def test_pressed_onto_a_ramp_it_does_not_creep_and_can_walk_up(game, fps, gravity):
    box(scale=(9, 0.002, 40), rotation_x=-30)
    player = FirstPersonController(gravity=gravity, y=1)
    on_each_frame(player, (0, -9, 0))
    game.play(0.5, fps)
    start = player.character.position
    game.play(0.5, fps)
    assert player.character.position == near(start) and abs(player.z) < 0.03
    held_keys["w"] = 1
    game.play(1, fps)
    assert player.y - start.y == near(5 * math.sin(math.radians(30)), 0.1)


@at_each_rate
def test_a_drone_stops_at_the_floor_and_the_ceiling(game, fps):
    box(y=5, scale=(9, 0.002, 9))
    player = standing(game, gravity=0, y=1)
    for speed, end in ((-8, SKIN), (1, 1 + SKIN), (8, 5 - 0.001 - 1.97 - SKIN), (-8, SKIN)):
        mover = on_each_frame(player, (0, speed, 0))
        game.play(1, fps)
        destroy(mover)
        game.play(0.1, fps)
        assert player.y == near(end, 0.002)


@at_each_rate
def test_on_a_ladder_it_climbs_and_jumps_as_the_stock_one(game, stock_kind, fps):
    floor()
    for kind in (stock_kind, FirstPersonController):
        player = kind()
        game.play(0.1, fps)
        player.gravity = 0
        mover = on_each_frame(player, (0, 2, 0))
        game.play(1, fps)
        destroy(mover)
        game.play(0.1, fps)
        assert player.y == near(2, 0.02) and player.grounded
        game.keys("space", "space up")
        game.play(0.6, fps)
        assert player.y == near(4, 0.2) and not player.grounded
        player.gravity = 1
        game.play(1, fps)
        assert player.y == near(0, 0.02) and player.grounded
        destroy(player)


@at_each_rate
def test_it_jumps_from_ground_that_only_the_game_knows_of(game, fps):
    player = FirstPersonController()

    def hold_up():
        if player.y <= 0:
            player.y, player.grounded, player.air_time = 0, True, 0

    Entity(update=hold_up)
    assert min(game.play(1, fps, lambda: player.y)) == 0 and player.y == near(0)
    game.keys("space")
    assert max(game.play(1, fps, lambda: player.y)) == near(2, 0.03) and player.y == near(0)


@at_each_rate
def test_a_dash_keeps_the_jump_and_stops_at_a_wall(game, fps):
    box(z=30, scale=(9, 20, 1))
    player = standing(game)
    on_each_frame(player, (0, 0, 14))
    game.play(0.1, fps)
    game.keys("space")
    assert max(game.play(2.5, fps, lambda: player.y)) == near(2 + SKIN, 0.02)
    assert player.z == near(29.5 - 0.3 - SKIN)


@at_each_rate
def test_pushed_sideways_it_slides_along_walls_and_does_not_climb_steep_ones(game, fps):
    box(z=2, scale=(40, 9, 0.002), rotation_x=20)
    box(x=5, scale=(0.002, 9, 40))
    player = standing(game)
    on_each_frame(player, (4, 0, 4))
    assert all(game.play(1, fps, lambda: player.grounded and player.y == near(SKIN)))
    assert player.x == near(4, 4 / fps + 0.01) and player.z < 2
    corner = game.play(1, fps, lambda: player.position)[fps // 2 :]
    assert corner[0].x == near(5 - 0.001 - 0.3 - SKIN)
    assert max(math.dist(corner[0], each) for each in corner) < 1e-4


@at_each_rate
def test_pushed_sideways_it_follows_a_ramp_and_crosses_a_kerb(game, fps):
    box(z=1, scale=(9, 0.3, 0.5))
    box(z=3, scale=(9, 0.002, 20), rotation_x=-20)
    player = standing(game)
    on_each_frame(player, (0, 0, 4))
    game.play(2, fps)
    assert player.z > 6.5 and player.grounded
    assert player.y == near((player.z - 3) * math.tan(math.radians(20)), 0.1)
