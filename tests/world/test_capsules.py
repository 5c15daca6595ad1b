"""True capsules, as bodies and as characters, against the independent distance of the oracle."""

import numpy as np
import pytest
from course import turned
from oracle import hull_distance, world_triangles

from surefoot.controller import Character, Crowd, Intent
from surefoot.world import World


def gap(ends, radius, a, b, motion=(0, 0, 0)):
    """From a capsule's surface to a segment that moves."""
    swept = np.array((a, b, a + motion, b + motion))
    return hull_distance((swept[:, None] - np.asarray(ends)).reshape(-1, 3)) - radius


@pytest.mark.parametrize("seed", range(4))
def test_casts_and_overlaps_agree_with_the_oracle(seed):
    rng, world, hits = np.random.default_rng(seed), World(), 0
    ends = rng.normal(size=(2, 3)) * (seed > 0)  # The first is a sphere.
    body = world.add_capsule(*ends, 0.7)
    corners = world_triangles(body).reshape(-1, 3)[::37]
    assert [gap(ends, 0.7, each, each) for each in corners] == pytest.approx(
        [0] * len(corners), abs=1e-7
    )
    for _ in range(100):
        a, direction, radius = rng.normal(size=3) * 2, rng.normal(size=3), rng.uniform(0.1, 0.6)
        b, direction = a + rng.normal(size=3), direction / np.linalg.norm(direction)
        depth = radius - gap(ends, 0.7, a, b)
        found = [contact.depth for contact in world.overlap_capsule(a, b, radius)]
        assert found == pytest.approx([depth] if depth > 0 else [])
        hit = world.capsule_cast(a, b, radius, direction, 5)
        assert (hit is not None) == (gap(ends, 0.7, a, b, direction * 5) < radius)
        if hit and depth < 0:
            hits += 1
            assert gap(ends, 0.7, a, b, direction * hit.distance) == pytest.approx(radius, abs=1e-6)
    assert hits > 3


def test_a_ray_meets_a_turned_capsule_from_outside_and_from_inside():
    world = World()
    world.add_capsule((0, -1, 0), (0, 1, 0), 0.5, rotation=turned(z=90))
    assert world.raycast((-5, 0.3, 0), (1, 0, 0), 9).distance == pytest.approx(3.6)
    assert world.raycast((0, 0.3, 0), (1, 0, 0), 9).distance == pytest.approx(1.4)
    assert world.raycast((-5, 0.501, 0), (1, 0, 0), 9) is None


def test_a_character_gets_out_of_a_capsule_and_stands_on_it():
    world = World()
    log = world.add_capsule((-9, 0, 0), (9, 0, 0), 2)
    hero = Character(world, position=(0, 0.5, 0))
    for _ in range(60):
        hero.step(Intent(move=(1, 0)), 1 / 60)
    assert hero.ground.body is log
    assert hero.position == pytest.approx((4.8, 2.01, 0), abs=0.01)


def test_rays_of_any_length_find_the_first_of_many_characters():
    rng, world = np.random.default_rng(0), World()
    crowd = Crowd(world, rng.uniform((-30, 0, -30), (30, 0, 30), (500, 3)))
    for _ in range(200):
        start, angle, reach = rng.uniform(-40, 40, 2), rng.uniform(0, 7), 10 ** rng.uniform(0, 4)
        x, z = np.sin(angle), np.cos(angle)
        along, across = ((crowd.positions[:, ::2] - start) @ np.array(((x, z), (z, -x)))).T
        entries = (along - np.sqrt(np.maximum(0.09 - across**2, 0)))[np.abs(across) < 0.3]
        first = entries[entries > 0].min(initial=np.inf)
        hit = world.raycast((start[0], 1, start[1]), (x, 0, z), reach)
        assert (hit and hit.distance) == (pytest.approx(first) if first < reach else None)
