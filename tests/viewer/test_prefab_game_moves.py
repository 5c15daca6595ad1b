"""Games that were made for the stock controller move the player themselves, on every frame."""

import itertools
import math

import pytest
from ursina import Entity, Vec3, curve, destroy, held_keys, time
from ursina_game import SKIN, box, floor, game, near, standing, stock_kind  # noqa: F401

from surefoot.controller import Settings
from surefoot.viewer.prefab import FirstPersonController

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811

at_each_rate = pytest.mark.parametrize("fps", [30, 60, 144])


def on_each_frame(player, velocity):
    def move():
        player.position += Vec3(*velocity) * time.dt

    return Entity(update=move)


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


def ride(how, velocity, fps, game, **options):
    """A platform with its top at 0, and a player whom the game carries along."""
    holder = Entity()
    deck = box(parent=holder, scale=(6, 1, 6), y=-0.5)
    player = FirstPersonController(**options)
    game.play(0.1, fps)
    seen = [holder.position]

    def move():
        holder.position += velocity * time.dt

    def add_the_change():
        player.position += holder.position - seen[0]
        seen[0] = holder.position

    def add_the_velocity():
        player.position += velocity * time.dt

    def pull_down():
        player.y -= 5 * time.dt

    def set_the_height():
        if player.grounded:
            player.y = holder.y + 0.05

    if "animated" in how:
        holder.animate_position(velocity * 9, duration=9, curve=curve.linear)
    if "parent" in how:
        player.world_parent = deck if "scaled" in how else holder
    steps = {
        "velocity": [move, add_the_velocity],
        "change": [move, add_the_change],
        "change and gravity": [move, add_the_change, pull_down],
        "change, a frame late": [add_the_change, move],
        "height": [move, set_the_height],
        "animated, change": [add_the_change],
        "animated, velocity": [add_the_velocity],
        "parent": [move],
        "scaled parent": [move],
    }
    for step in steps[how]:
        Entity(update=step)
    return holder, player


WAYS = ["velocity", "change", "change, a frame late", "height", "parent", "scaled parent"]
WAYS += ["change and gravity"]


@pytest.mark.parametrize("how", [*WAYS, "animated, change", "animated, velocity"])
@pytest.mark.parametrize("rates", [[30], [144], [30, 144, 45, 90, 61]], ids=str)
@pytest.mark.parametrize("velocity", [(3, 0, -1), (0, 4, 0), (18, -3, 0)], ids=str)
def test_a_game_that_carries_it_does_not_carry_it_twice(game, how, rates, velocity):
    holder, player = ride(how, Vec3(*velocity), rates[0], game)
    frames = itertools.cycle(rates)
    offsets = []
    for _ in range(50):
        game.frame(1 / next(frames))
        offsets.append(player.world_position - holder.position)
        assert player.grounded
    # An animation trails its nominal path by up to two steps of 1/60 s. The game's sum does not.
    slack = Vec3(*velocity).length() * 2 / 60 + 0.01 if how == "animated, velocity" else 0.01
    assert max(math.dist(offset, (0, SKIN, 0)) for offset in offsets[5:]) < slack


@at_each_rate
@pytest.mark.parametrize("how", WAYS)
@pytest.mark.parametrize("velocity", [(3, 0, -1), (0, 3, 0), (0, -3, 0)], ids=str)
def test_carried_by_the_game_it_jumps_and_lands_on_the_same_spot(game, how, fps, velocity):
    holder, player = ride(how, Vec3(*velocity), fps, game)
    game.play(0.2, fps)
    game.keys("space")
    peak = max(game.play(1.2, fps, lambda: player.world_y - holder.y))
    # A game that does not lift it in the air lets a lift gain on it, as with the stock one.
    assert peak > (1.2 if how in ("height", "change and gravity") else 1.8)
    # The ride is handed over between a tick and a frame, so it may lose one of each.
    slack = 3 * (1 / 60 + (1 / fps if "late" in how else 0)) + 0.01
    assert tuple(player.world_position - holder.position) == near((0, SKIN, 0), slack)
    assert player.grounded


@at_each_rate
def test_carried_by_the_game_it_walks_at_its_own_speed(game, fps):
    holder, player = ride("change", Vec3(3, 1, 0), fps, game, settings=Settings(), x=-2)
    held_keys["d"] = 1
    game.play(0.3, fps)
    start = player.x - holder.x
    game.play(0.5, fps)
    assert player.x - holder.x - start == near(2.5, 0.01)


@at_each_rate
def test_parented_to_a_turntable_it_turns_once(game, fps):
    table = Entity()
    box(parent=table, scale=(8, 1, 8), y=-0.5)
    player = FirstPersonController(parent=table, z=2)
    game.play(0.1, fps)
    table.update = lambda: setattr(table, "rotation_y", table.rotation_y + 90 * time.dt)
    game.play(1, fps)
    assert tuple(player.position) == near((0, SKIN, 2), 0.01)
    assert player.rotation_y == near(0, 90 / 60 + 0.01)


@at_each_rate
def test_a_push_across_a_moving_platform_adds_to_the_ride(game, fps):
    deck = box(scale=(6, 1, 6), y=-0.5)
    player = FirstPersonController()
    on_each_frame(deck, (3, 0, 0))
    on_each_frame(player, (-1, 0, 2))
    game.play(1, fps)
    assert (player.x - deck.x, player.z) == near((-1, 2), 0.1)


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
