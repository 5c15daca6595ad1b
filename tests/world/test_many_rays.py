"""`raycast_many` gives what `raycast` gives, for arrays."""

import dataclasses
import math
import pickle

import numpy as np
import pytest

from surefoot.controller import Character
from surefoot.world import Hit, World

ABOVE, DOWN = (0, 5, 0), (0, -1, 0)


def floor():
    world = World()
    world.add_box((0, -1, 0), (9, 2, 9))
    return world


@pytest.mark.parametrize("options", [{}, {"triggers": True}, {"mask": 2}])
def test_each_ray_hits_what_it_would_alone(options):
    rng, world = np.random.default_rng(0), World()
    world.add_height_field(rng.uniform(-2, -1, (9, 9)))
    world.add_capsule((2, 0, 0), (2, 2, 1), 1, layer=1)
    world.add_sphere((-2, 0, 0), 1.5, trigger=True)
    Character(world, position=(0, 0, 1), solid=True)
    origins, directions = rng.uniform(-3, 3, (2, 400, 3))
    distances = rng.uniform(0, 6, 400)
    hits = world.raycast_many(origins, directions, distances, **options)
    assert 10 < hits.hit.sum() < 390
    for n, ray in enumerate(zip(origins, directions, distances, strict=True)):
        found = hits.distance[n], *hits.point[n], *hits.normal[n], hits.face[n]
        if hit := world.raycast(*ray, **options):
            expected = hit.distance, *hit.point, *hit.normal, -1 if hit.face is None else hit.face
        else:
            expected = math.inf, *[math.nan] * 6, -1
        assert found == pytest.approx(expected, abs=1e-7, nan_ok=True)
        assert (hits.hit[n], hits.body[n]) == (hit is not None, hit and hit.body)


@pytest.mark.parametrize(
    ("origins", "directions", "distance", "shape"),
    [
        (ABOVE, DOWN, 9, ()),
        (ABOVE, [(0, -1e300, 0), (0, -1e-310, 0)], 9, (2,)),
        (np.tile(np.float32(ABOVE), (4, 1, 1)), [DOWN] * 5, 9, (4, 5)),
        (ABOVE, DOWN, [6, 7, 8], (3,)),
        (np.empty((0, 3)), DOWN, 9, (0,)),
        ([], [], 9, (0,)),
    ],
)
def test_the_arguments_broadcast(origins, directions, distance, shape):
    hits = floor().raycast_many(origins, directions, distance)
    assert hits.hit.shape == hits.distance.shape == hits.body.shape == hits.face.shape == shape
    assert hits.point.shape == hits.normal.shape == (*shape, 3)
    assert (hits.distance == 5).all()


@pytest.mark.parametrize(
    ("origins", "directions", "distance", "message"),
    [
        ([ABOVE, (0, math.nan, 0)], DOWN, 9, r"origins\[1, 1\] must be finite"),
        ([(0, 5)], DOWN, 9, "origins must be numbers with a last axis of 3"),
        ([ABOVE, (1, 2)], DOWN, 9, "origins must be"),
        (ABOVE, [DOWN, (0, 0, 0)], 9, r"directions\[1\] must be 3 numbers that are not all 0"),
        (ABOVE, (0, 0, 0), 9, "directions must be 3 numbers"),
        (ABOVE, DOWN, -1, "distance must be finite and 0 or more"),
        (ABOVE, DOWN, "9", "distance must be"),
        ([ABOVE] * 2, [DOWN] * 3, 9, r"must broadcast .* not \(2, 3\), \(3, 3\) and \(\)"),
    ],
)
def test_a_bad_argument_is_named(origins, directions, distance, message):
    with pytest.raises(ValueError, match=message):
        floor().raycast_many(origins, directions, distance)


def test_a_hit_is_an_ordinary_frozen_value_whose_face_is_optional():
    world = floor()
    hit = world.raycast(ABOVE, DOWN, 9)
    assert hit == Hit(5.0, (0, 0, 0), (0, 1, 0), (0, 1, 0), world.bodies[0])
    assert (hit.body.triangles[hit.face][:, 1] == 1).all()
    assert pickle.loads(pickle.dumps(hit)).face == hit.face
    with pytest.raises(dataclasses.FrozenInstanceError):
        hit.distance = 0
