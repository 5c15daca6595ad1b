"""The work of a tick is bounded. It is counted in triangles tested, so no test is timed."""

import numpy as np
import pytest

from surefoot.controller import Character, Intent, Settings
from surefoot.controller.collide.slide import MAX_SLIDES
from surefoot.controller.inspection import TracedCast, set_tracing, trace_of
from surefoot.controller.query.gate import WORK_BUDGET
from surefoot.world import World

DT = 1 / 60


def work_of(hero):
    return hero._result.work


def sweeps_of(hero):
    casts = [each for each in trace_of(hero) if isinstance(each, TracedCast)]
    return sum(each.cast.shape.radius >= hero.radius for each in casts)


def overlap_work_of(hero):
    return work_of(hero) - sweeps_of(hero) * hero._result.sweep_work


@pytest.mark.parametrize("radius", [0.25, 0.5, 1, 3])
@pytest.mark.parametrize("as_mesh", [False, True])
def test_the_way_out_of_a_dense_ball_is_searched_for_a_little_at_a_time(radius, as_mesh):
    world = World()
    ball = world.add_sphere((0, 0, 0), radius, segments=256)
    count = len(ball.triangles)
    if as_mesh:  # This has no inside, so where the capsule fits in it, it may stay there.
        world.add_mesh(ball.triangles.reshape(-1, 3), np.arange(3 * count).reshape(-1, 3))
        world.remove(ball)
    hero = Character(world, position=(0, -0.9, 0))
    set_tracing(hero, True)
    for _ in range(60):
        hero.step(Intent(gravity_scale=0), DT)
        # The budget can be all but spent when one more push starts, which stops soon after its own.
        assert overlap_work_of(hero) <= 2 * WORK_BUDGET + 2 * count
        x, y, z = hero.position
        from_center = np.hypot(np.hypot(x, z), np.clip(0, y + 0.3, y + 1.5))
        if from_center > radius + 0.299:
            break
    assert from_center == pytest.approx(0 if as_mesh and radius > 0.9 else radius + 0.31, abs=0.01)


def dense_hollow(radius):
    world = World()
    triangles = World().add_sphere((0, 0, 0), radius, segments=256).triangles
    world.add_mesh(triangles.reshape(-1, 3), np.arange(3 * len(triangles)).reshape(-1, 3))
    return world, len(triangles)


def test_a_dense_hollow_that_is_too_tight_for_the_skin_is_not_measured_over_and_over():
    world, count = dense_hollow(0.302)
    hero = Character(world, Settings(height=0.6), position=(0, -0.3, 0))
    set_tracing(hero, True)
    for _ in range(3):
        hero.step(Intent(), DT)
        assert overlap_work_of(hero) <= 2 * WORK_BUDGET + 2 * count
    assert hero.position == pytest.approx((0, -0.3, 0), abs=0.003)


@pytest.mark.parametrize("radius", [0.3005, 0.302, 0.3102, 0.313])
def test_a_walk_in_a_dense_hollow_makes_few_attempts(radius):
    hero = Character(dense_hollow(radius)[0], Settings(height=0.6), position=(0.02, -0.3, 0))
    set_tracing(hero, True)
    for _ in range(5):
        hero.step(Intent(move=(0.6, 0.8)), DT)
        assert sweeps_of(hero) < 3 * MAX_SLIDES  # One walk with three treads could take four times.
        assert (hero.position + (0, 0.3, 0)).length() < radius - 0.3 + 1e-6


def test_a_search_that_is_under_way_is_in_the_snapshot():
    world = World()
    world.add_sphere((0, 0, 0), 0.5, segments=256)
    hero = Character(world, position=(0.05, -0.9, 0))
    hero.step(Intent(), DT)
    assert hero.position == (0.05, -0.9, 0)
    saved, paths = hero.snapshot(), []
    for _ in range(2):
        hero.restore(saved)
        paths.append([hero.step(Intent(), DT) or hero.position for _ in range(60)])
    assert paths[0] == paths[1] and paths[0][-1].x > 0.5


@pytest.mark.parametrize("slope", [0, 0.5])
def test_a_fine_floor_is_tested_only_where_the_capsule_touches_it(slope):
    world = World()
    world.add_height_field(
        np.outer(np.arange(-100, 101) * 0.01 * slope, np.ones(201)), spacing=0.01
    )
    hero = Character(world, position=(0, 0.05, 0))
    set_tracing(hero, True)
    for _ in range(20):
        hero.step(Intent(move=(0, 0.3)), DT)
    under_the_capsule = 2 * 62**2
    assert hero.grounded and overlap_work_of(hero) < under_the_capsule / 10
