import math

import numpy as np
import pytest
from course import (
    GRAVITY,
    HEIGHT,
    RADIUS,
    REACH,
    SKIN,
    Conditions,
    Course,
    at_any_speed,
    everywhere,
    toward,
    turned,
)

from surefoot.controller import Character, Intent, Settings
from surefoot.world import World


def assert_stops_and_gets_free(course, move):
    course.run(30, move, until=lambda now: course.time > 0.2 and now.velocity.length() < 1e-9)
    course.run(0.5, move)
    run = course.run(1, move)
    assert run.always_grounded
    assert np.linalg.norm(np.diff(run.positions, axis=0), axis=1).max() < 1e-4
    assert run.heights == pytest.approx(SKIN, abs=1e-5)
    assert course.tick((0, -1)).position.z < run[-1].position.z


@everywhere
@at_any_speed
@pytest.mark.parametrize("angle", [30, 60, 88])
@pytest.mark.parametrize("jump", [False, True])
def test_runs_along_a_seamed_wall(conditions, speed, angle, jump):
    course = Course(conditions)
    for x in np.arange(-2, 14) * speed / 4:
        for y in range(5):
            course.block((x, y, REACH), (x + speed / 4, y + 1, 2))
    course.start(walk_speed=speed, acceleration=1e6).run(0.2, toward(angle))
    run = course.run(2, toward(angle), jump=jump)
    along = np.diff(run.positions[:, 0]) / course.dt
    assert along == pytest.approx(speed * toward(angle)[0], rel=1e-3)


@everywhere
@pytest.mark.parametrize("air_acceleration", [15, 1e6])
def test_pushing_into_a_wall_does_not_slow_a_fall(conditions, air_acceleration):
    course = Course(conditions, floor=False)
    for y in range(-12, 6):
        course.block((-9, y, REACH), (9, y + 1, 2))
    run = course.start(air_acceleration=air_acceleration).run(1, toward(20))
    assert run[-1].position.y == pytest.approx(-GRAVITY / 2, abs=1e-4)


@everywhere
@at_any_speed
@pytest.mark.parametrize("opening", [15, 45, 90, 135, 170])
def test_stops_in_a_corner(conditions, speed, opening):
    course = Course(conditions)
    half = math.radians(opening / 2)
    for side in (-1, 1):
        x, z = 20 * side * math.sin(half), -20 * math.cos(half)
        course.plan.add_hull(
            [(a, y, b) for a, b in ((0, 0), (x, z), (x, 1), (0, 1)) for y in (0, 4)]
        )
    nook = -REACH / math.sin(half)
    course.start((0.02, 0, nook - 0.5), walk_speed=speed)
    assert_stops_and_gets_free(course, toward(2))
    assert course.run(3, toward(2))[-1].position == pytest.approx((0, SKIN, nook), abs=1e-3)


@everywhere
@at_any_speed
@pytest.mark.parametrize("gap", [0.5, 2 * RADIUS - 0.002])
def test_stops_at_a_gap_that_is_too_narrow(conditions, speed, gap):
    course = Course(conditions)
    course.block((-3, 0, 0), (-gap / 2, 4, 2))
    course.block((gap / 2, 0, 0), (3, 4, 2))
    assert_stops_and_gets_free(course.start((0.05, 0, -0.6), walk_speed=speed), (0, 1))
    assert course.position.z < 0


@everywhere
@at_any_speed
def test_passes_a_gap_that_is_wide_enough(conditions, speed):
    course = Course(conditions)
    course.block((-3, 0, 0), (-REACH - 0.002, 4, 1))
    course.block((REACH + 0.002, 0, 0), (3, 4, 1))
    course.start((0.1, 0, -0.6), walk_speed=speed)
    assert course.run(10, (0, 1), until=lambda now: now.position.z > 1.5)[-1].position.z > 1.5


@everywhere
@at_any_speed
@pytest.mark.parametrize("tilt", [5, 30, 60])
def test_stops_under_a_ceiling_that_slopes_down(conditions, speed, tilt):
    course = Course(conditions)
    drop = math.tan(math.radians(tilt))
    corners = [(x, HEIGHT + 0.6 - z * drop, z) for x in (-9, 9) for z in (-9, 9)]
    course.plan.add_mesh(corners, [(0, 1, 2), (1, 2, 3)])
    stop = (0.6 + RADIUS - SKIN - REACH / math.cos(math.radians(tilt))) / drop
    course.start((0, 0, stop - 0.5), walk_speed=speed)
    assert_stops_and_gets_free(course, (0, 1))
    assert course.run(1, (0, 1))[-1].position.z == pytest.approx(stop, abs=1e-4)


@everywhere
@pytest.mark.parametrize("height", [0, 5])
def test_a_thin_wall_stops_600_metres_a_second(conditions, height):
    course = Course(conditions)
    course.block((-9, 0, 30), (9, 20, 30.01))
    course.start((0, height, 0)).tick()
    course.hero.velocity = course.vector((0, 0, 600))
    run = course.run(0.2, steer=False)
    assert run[-1].position.z == pytest.approx(30 - REACH)


@everywhere
def test_a_thin_floor_stops_600_metres_a_second(conditions):
    course = Course(conditions, floor=False)
    course.block((-9, -0.01, -9), (9, 0, 9))
    course.start((0, 33, 0)).hero.velocity = (0, -600, 0)
    assert course.run(0.2)[-1].position.y == pytest.approx(SKIN)
    assert course.hero.grounded


@everywhere
@pytest.mark.parametrize("tilt", [0, 20])
def test_a_ceiling_ends_a_jump_on_that_tick(conditions, tilt):
    course = Course(conditions)
    course.plan.add_box((0, 2.8, 0), (4, 1, 4), rotation=turned(x=tilt))
    run = course.start().run(1, jump=True)
    bump = run.tick_of("bumped_head")
    assert run[bump - 1].velocity.y > 0 >= run[bump].velocity.y
    assert run.count_of("bumped_head") == 1


@everywhere
@pytest.mark.parametrize(
    ("low", "high", "start", "end"),
    [
        ((-9, -1, -9), (9, 0, 9), (0, -0.2, 0), (0, SKIN, 0)),
        ((-9, -1, -9), (9, 0, 9), (0, -0.85, 0), (0, SKIN, 0)),
        ((-9, -0.01, -9), (9, 0, 9), (0, -0.7, 0), (0, SKIN, 0)),
        ((-9, -0.01, -9), (9, 0, 9), (0, -1.1, 0), (0, -0.01 - SKIN - HEIGHT, 0)),
        ((-9, -9, 0), (9, 9, 0.01), (0, 0, -0.05), (0, 0, -REACH)),
        ((-9, -9, 0), (9, 9, 0.01), (0, 0, 0.06), (0, 0, 0.01 + REACH)),
        ((-9, 0.6, 0), (9, 0.7, 9), (0, 0, 0.05), (0, 0, -REACH)),
    ],
)
def test_leaves_an_overlap_by_the_shortest_way(conditions, low, high, start, end):
    course = Course(conditions, floor=False)
    course.block(low, high)
    after = course.start(start).tick(gravity_scale=0)
    assert after.position == pytest.approx(end, abs=1e-3)
    assert after.velocity == (0, 0, 0)


@everywhere
def test_leaves_a_tiled_floor_and_a_wall_together(conditions):
    course = Course(conditions, floor=False)
    for x in (-1, 0):
        course.block((x, -1, -2), (x + 1, 0, 2))
    course.block((-5, 0, 0), (5, 5, 1))
    after = course.start((0.1, -0.6, -0.1)).tick()
    assert after.position == pytest.approx((0.1, SKIN, -REACH), abs=1e-3)


def test_leaves_a_solid_that_holds_its_centre():
    world = World()
    world.add_box((0, 0, 0), (10, 10, 10))
    hero = Character(world, position=(4, 0, 0))
    hero.step(Intent(gravity_scale=0), 1 / 60)
    assert hero.position == pytest.approx((5 + REACH, 0, 0), abs=1e-3)


def test_placed_under_a_low_roof_it_crouches():
    course = Course(Conditions())
    course.block((-9, 1.3, -9), (9, 1.5, 9))
    assert course.start().run(0.2)[-1].position == pytest.approx((0, SKIN, 0))
    assert course.hero.crouched


def test_placed_in_a_passage_tighter_than_its_skin_it_still_walks():
    course = Course(Conditions())
    for z in range(-1, 12):
        course.block((-2, 0, z), (-RADIUS - 0.003, 3, z + 1))
        course.block((RADIUS + 0.003, 0, z), (2, 3, z + 1))
    run = course.start(acceleration=1e6).run(2, (0, 1))
    assert run[-1].position.z == pytest.approx(10, abs=1e-3)


@pytest.mark.parametrize("bigger", [Settings(radius=0.55), Settings(height=3)])
def test_grows_only_where_there_is_room(bigger):
    course = Course(Conditions())
    course.block((-2, 0, -3), (-0.4, 3, 3))
    course.block((0.4, 0, -3), (2, 3, 3))
    course.block((-2, 2, -3), (2, 3, 3))
    hero = course.start().hero
    hero.settings = bigger
    course.run(0.5)
    assert (hero.radius, hero.height) == (RADIUS, HEIGHT)
    course.run(2, (0, 1))
    assert (hero.radius, hero.height) == (bigger.radius, bigger.height)


@everywhere
def test_placed_in_a_sharp_corner_it_has_its_whole_skin_at_once(conditions):
    course, half = Course(conditions), math.radians(10)
    for side in (-1, 1):
        x, z = 20 * side * math.sin(half), -20 * math.cos(half)
        course.plan.add_mesh([(0, -9, 0), (0, 9, 0), (x, 0, z)], [(0, 1, 2)])
    nook = -REACH / math.sin(half)
    after = course.start((0.01, 0, nook + 0.2)).tick()
    assert after.position == pytest.approx((0, SKIN, nook), abs=1e-5)


def test_growing_wider_never_shoots_it_out_of_a_wedge():
    course = Course(Conditions())
    for side in (-1, 1):
        course.plan.add_mesh([(0, -9, 2), (0, 9, 2), (4 * side, 0, -18)], [(0, 1, 2)])
    course.start().tick()
    course.hero.settings = Settings(radius=0.55)
    assert course.run(0.2)[-1].position == pytest.approx((0, SKIN, 0))


def test_it_is_not_squeezed_out_of_a_tight_passage_to_get_its_skin_back():
    course = Course(Conditions(360))
    for side in (-1, 1):
        course.plan.add_box((side * (RADIUS + 0.5), 1, 0), (1, 2, 2))
    run = course.start(walk_speed=1, acceleration=1e6).run(1.5, (0, 1))
    assert np.diff(run.positions[:, 2]).max() <= course.dt + 2 * SKIN
    assert run[-1].position.z > 1.4
