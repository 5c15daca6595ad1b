"""Loading a level, finding its spawn, and walking from there."""

import math

import numpy as np
import pytest
from level_files import Gltf, block, save

from surefoot.controller import Character, Intent
from surefoot.scenes.levels import load_level
from surefoot.scenes.survey.surface import walkable_share
from surefoot.world import World, shapes


def plane(width, y=0):
    return block((0, y, 0), (width, 0, width))


def slab_room(y=0):
    slabs = [block((0, y + level, 0), (17, 0.4, 17)) for level in (-0.2, 3.2)]
    for side in (-8, 8):
        slabs += [block((side, y + 1.5, 0), (0.4, 3, 17)), block((0, y + 1.5, side), (17, 3, 0.4))]
    return slabs


def hills():
    x, z = np.meshgrid(*[np.arange(-20, 21)] * 2)
    mesh = shapes.height_field(4 + np.sin(x / 3) * np.cos(z / 4), 1)
    return mesh.vertices[mesh.faces]


SHELL, CRATE = block((0, 2, 0), (16, 4, 16)), block((5, 0.5, 5), (2, 1, 2))
SKY, TOWER = block(0, (900,) * 3), block((0, 4, 0), (10, 8, 10))
# The parts, and the feet's right height and distance from the middle.
LEVELS = {
    "shell": ([SHELL], (0, 0.1), (0, 8)),
    "thick slab": ([block((0, -1, 0), (16, 2, 16))], (0, 0.1), (0, 8)),
    "slab room": (slab_room(), (0, 0.1), (0, 8)),
    "cluttered roof": ([*slab_room(), CRATE + np.array((0, 3.4, 0))], (0, 0.1), (0, 8)),
    "storeys": ([*slab_room(), *slab_room(3.8), *slab_room(7.6)], (0, 7.7), (0, 8)),
    "room in a skybox": ([SHELL, CRATE, SKY], (0, 0.1), (0, 8)),
    "room on a plane": ([SHELL, CRATE, plane(4000)], (0, 0.1), (0, 8)),
    "hills": ([hills()], (3, 5.1), (0, 18)),
    "hills over a plane": ([hills(), plane(4000), SKY], (3, 5.1), (0, 18)),
    "hills on a base": ([hills(), *slab_room(-9)[:1]], (3, 5.1), (0, 18)),
    "thick floor": ([block((0, -2, 0), (30, 4, 30)), CRATE], (0, 0.1), (0, 14)),
    "solid tower": ([plane(40), TOWER], (0, 0.1), (5, 19)),
    "deck over a plane": ([plane(30), CRATE, plane(4000, -20)], (0, 0.1), (0, 14)),
}


@pytest.mark.parametrize("name", LEVELS)
@pytest.mark.parametrize("flipped", [0, 0.5])
def test_the_spawn_is_inside_and_roomy(tmp_path, name, flipped):
    parts, (lowest, highest), (nearest, furthest) = LEVELS[name]
    triangles = np.concatenate(parts)
    turned = np.random.default_rng(1).random(len(triangles)) < flipped
    triangles[turned] = triangles[turned, ::-1]
    world = World()
    level = load_level(world, save(tmp_path / "a.glb", Gltf(triangles).glb()))
    x, y, z = level.spawn
    assert lowest <= y <= highest and nearest <= max(abs(x), abs(z)) <= furthest
    for turn in range(0, 360, 90):
        hero, yaw = Character(world, position=level.spawn), math.radians(level.spawn_yaw + turn)
        hero.step(Intent(), 1 / 60)
        assert math.dist(hero.position, level.spawn) < 0.02
        for _ in range(24):
            hero.step(Intent(move=(math.sin(yaw), math.cos(yaw))), 1 / 60)
            assert hero.grounded
        assert math.dist(hero.position, level.spawn) > 1.5


def test_a_level_with_no_floor_loads_with_a_warning(tmp_path):
    level = load_level(World(), save(tmp_path / "a.glb", Gltf(block(0, (9, 4, 0))).glb()))
    assert "no place to stand" in level.warnings[-1] and level.spawn.y > 2


def test_progress_rises_and_a_failure_changes_nothing(tmp_path):
    world, shares, data = World(), [], Gltf(SHELL).glb()
    level = load_level(world, save(tmp_path / "a.glb", data), layer=3, progress=shares.append)
    assert shares == sorted(shares) and (shares[0], shares[-1], level.body.layer) == (0, 1, 3)
    with pytest.raises(ZeroDivisionError):
        load_level(world, tmp_path / "a.glb", progress=lambda share: 1 / (1 - share))
    with pytest.raises(ValueError, match="cut off"):
        load_level(world, save(tmp_path / "a.glb", data[:-9]))
    assert world.bodies == (level.body,)


def test_the_walkable_share_leaves_out_walls_and_undersides():
    world = World()
    world.add_box((5, 7, 0), (10, 1, 10))
    assert walkable_share(world) == pytest.approx(100 / 240, abs=0.001)
    assert walkable_share(World()) == 0
