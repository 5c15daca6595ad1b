"""The walk over a body's faces finds what a test of every face's box would."""

import itertools

import numpy as np
import pytest

from surefoot.world import Vec3, World
from surefoot.world.collision.face_walk import LONGEST_TRAIL, first_faces, next_faces
from surefoot.world.collision.tables import NONE
from surefoot.world.math.aabb import Aabb, intersects, make_swept_aabb

CORNERS = np.array([(0, 0, 0), (1, 0, 0.5), (0, 1, 1)])
OCTANTS = [Vec3(*signs).normalized() for signs in itertools.product((1.0, -1.0), repeat=3)]


def world_of(triangles):
    world = World()
    world.add_mesh(triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))
    return world


def leaves(world, swept, distance):
    branches, root = world._store.geometry.branches, world.bodies[0]._row().root
    leaf = first_faces(branches, root, swept, distance)
    while leaf.branch != NONE:
        yield leaf
        leaf = next_faces(branches, leaf, swept, distance)


def faces_met(world, swept, distance):
    return [each for leaf in leaves(world, swept, distance) for each in range(leaf.first, leaf.end)]


@pytest.mark.parametrize("count", [1, 2, 3, 5, 9, 150])
@pytest.mark.parametrize("radius", [0.0, 0.4])
def test_every_face_in_the_way_is_met_once(count, radius):
    rng = np.random.default_rng(count)
    world = world_of(rng.uniform(-2, 2, (count, 1, 3)) + rng.normal(0, 0.5, (count, 3, 3)))
    corners = [np.array(world._store.geometry.faces[each].triangle[:3]) for each in range(count)]
    boxes = [Aabb(Vec3(*each.min(0)), Vec3(*each.max(0))) for each in corners]
    for way, distance in itertools.product(OCTANTS, (0.0, 0.5, 9.0)):
        start = Vec3(*rng.uniform(-1, 1, 3).tolist()) - way * (distance / 2)
        swept = make_swept_aabb(start, start, radius, way)
        met = faces_met(world, swept, distance)
        assert len(set(met)) == len(met)
        assert set(met) >= {at for at, box in enumerate(boxes) if intersects(swept, distance, box)}
        assert radius == 0 or met == sorted(met)


@pytest.mark.parametrize("sign", [1.0, -1.0])
def test_a_ray_meets_the_nearer_faces_first(sign):
    world = world_of(np.array([CORNERS + np.array((2 * x, 0, 0)) for x in range(64)]))
    start = Vec3(-200 * sign, 0.3, 0.5)
    met = leaves(world, make_swept_aabb(start, start, 0.0, Vec3(sign, 0.0, 0.0)), 400.0)
    assert [leaf.first for leaf in met] == list(range(0, 64, 2))[:: int(sign)]


def test_a_tree_that_is_deeper_than_the_trail_is_long_is_walked_whole():
    sizes = 0.4 ** np.arange(180)  # Each face is set apart from all the smaller ones.
    world = world_of((CORNERS + 1) * sizes[:, None, None])
    everything = make_swept_aabb(Vec3(0.0, 0.0, 0.0), Vec3(0.0, 0.0, 0.0), 9.0, OCTANTS[0])
    trails = [leaf.trail for leaf in leaves(world, everything, 0.0)]
    assert min(trails) < 0 and max(map(abs, trails)) <= 2 * LONGEST_TRAIL
    assert faces_met(world, everything, 0.0) == list(range(len(sizes)))
    hit = world.sphere_cast((0, 0, 0), 0.01, (1, 1, 1), 0)
    assert hit is not None and hit.distance == 0


def test_of_faces_in_one_place_a_ray_hits_the_same_from_every_side():
    world = World()
    world.add_height_field(np.zeros((9, 9)))
    for x, z in itertools.product(range(-3, 4), repeat=2):
        hits = (world.raycast(Vec3(x, 0, z) - way, way, 9) for way in OCTANTS)
        assert len({hit.face for hit in hits}) == 1
