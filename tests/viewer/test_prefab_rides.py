"""The stock controller rides nothing, so games carry the player along with their platforms."""

import itertools
import math

import pytest
from ursina import Entity, Vec3, curve, held_keys, time
from ursina_game import SKIN, at_each_rate, box, game, near, on_each_frame  # noqa: F401

from surefoot.controller import Settings
from surefoot.viewer.prefab import FirstPersonController

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811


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
