"""Colliders smaller than the capsule never shove it, but they block it and can be ridden."""

import pytest
from ursina import Entity, Vec3, curve, held_keys, time
from ursina_game import SKIN, box, game, near, standing  # noqa: F401

from surefoot.viewer.prefab import FirstPersonController

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811

at_each_rate = pytest.mark.parametrize("fps", [30, 60, 144])


def moving(velocity, **options):
    entity = box(**options)
    entity.update = lambda: setattr(entity, "position", entity.position + Vec3(*velocity) * time.dt)
    return entity


@at_each_rate
@pytest.mark.parametrize(
    ("start", "velocity", "size"),
    [
        ((0, 1.5, 0), (0, 0, 20), 0.2),  # Its own shots, from the chest and from the feet.
        ((0, 0, 0), (0, 0, 3), 0.2),
        ((0.1, 1.3, -2), (0, 0, 4), 0.5),
        ((0, 1, -9), (0, 0, 90), (0.05, 0.05, 1)),
        ((0, 4, 0.1), (0, -6, 0), 0.3),
        ((0, -2, 0), (0, 4, 0), 0.4),
        ((0.1, 1, 0), (0, 0, 0), 0.3),  # Something that it has dropped.
    ],
    ids=str,
)
def test_a_small_collider_passes_through_it(game, fps, start, velocity, size):
    player = standing(game)
    moving(velocity, position=start, scale=size)
    for position in game.play(0.8, fps, lambda: player.position):
        assert tuple(position) == near((0, SKIN, 0))


@at_each_rate
def test_it_runs_and_jumps_through_animated_bullets(game, fps):
    player = standing(game)
    game.keys("w", "space")
    heights = []
    for height in (0.2, 1, 1.8, 2.5, 0.2):
        bullet = box(position=(0, height, player.z + 3), scale=0.2)
        bullet.animate_z(bullet.z - 15, duration=1, curve=curve.linear)
        heights += game.play(1 / 6, fps, lambda: player.y)
    assert tuple(player.character.position) == near((0, SKIN, 5 * 5 / 6))
    assert max(heights) == near(2 + SKIN, 0.02)


def test_one_that_has_come_to_rest_blocks_once_the_player_is_clear(game):
    player = standing(game)
    post = box(z=-1, y=0.75, scale=(0.4, 1.5, 0.4))
    post.animate_z(0, duration=0.2)
    game.play(0.5)
    assert player.z == 0
    held_keys["w"] = 1
    game.play(0.3)
    held_keys["w"] = -1
    game.play(0.6)
    assert player.z == near(0.2 + 0.3 + SKIN)


@at_each_rate
@pytest.mark.parametrize("velocity", [(1, 0, 0), (0, 3, 0), (0, -2, 0)], ids=str)
def test_it_lands_on_a_small_platform_and_rides_it(game, fps, velocity):
    player = FirstPersonController(x=velocity[0] * 0.28, y=1)
    game.frame()
    stone = moving(velocity, y=-0.1, scale=(0.55, 0.2, 0.55))
    game.play(0.8, fps)
    offset = player.position - stone.position
    game.play(0.5, fps)
    assert tuple(player.position - stone.position) == near(tuple(offset))
    assert offset.y == near(0.1 + SKIN) and player.grounded


@at_each_rate
@pytest.mark.parametrize("velocity", [(2, 0, 0), (0, 3, 0), (0, -3, 0)], ids=str)
def test_a_platform_that_is_built_of_small_parts_holds_and_blocks(game, fps, velocity):
    lift = Entity()
    for index in range(6):
        box(parent=lift, position=(0, -0.25, index / 2), scale=0.5)
    box(parent=lift, position=(0, 0.75, 2.5), scale=(0.5, 1.5, 0.5))
    player = FirstPersonController()
    game.play(0.1, fps)
    lift.animate_position(Vec3(*velocity) * 2, duration=2, curve=curve.linear)
    game.play(0.2, fps)
    held_keys["w"] = 1
    game.play(1, fps)
    assert tuple(player.position - lift.position) == near((0, SKIN, 2.25 - 0.3 - SKIN), 0.01)


@pytest.mark.parametrize("size", [(1, 1, 1), (4, 2, 0.02), (6, 0.2, 0.2)], ids=str)
def test_a_larger_one_shoves_it(game, size):
    player = standing(game)
    wall = moving((0, 0, 3), z=-2, y=1, scale=size)
    game.play(1.5)
    assert player.z - wall.z == near(size[2] / 2 + 0.3 + SKIN, 0.06)


def test_made_inside_a_floor_of_small_blocks_it_stands_on_them(game):
    player = FirstPersonController()
    for index in range(25):
        box(scale=0.4, x=index % 5 * 0.4 - 0.8, z=index // 5 * 0.4 - 0.8)
    game.play(0.3)
    assert tuple(player.position) == near((0, 0.2 + SKIN, 0))
