"""Few walls in a real level are quite upright. Touching one must stop no step, up or down."""

import math

import numpy as np
import pytest
from course import HEIGHT, RADIUS, REACH, SKIN, Course, everywhere, toward, turned

from surefoot.controller import Settings

RISE, RUN, STEPS = 0.18, 0.3, 4
# Degrees. A wall with a positive lean hangs over the character, and another leans away.
leaning = pytest.mark.parametrize("lean", [-10, -2, -0.1, 0.1, 2, 10])
pushing = pytest.mark.parametrize(("push", "speed"), [(5, 5), (20, 1), (45, 3)])


def walk_along_wall(course, lean, push, speed, floor=0.0):
    """The character starts on a floor of that height, with the wall touching its right side."""
    angle, nearest = math.radians(lean), floor + SKIN + (HEIGHT - RADIUS if lean > 0 else RADIUS)
    x = (REACH + 0.5) / math.cos(angle) + nearest * math.tan(angle)
    course.plan.add_box((x, 0, 0), (1, 20, 60), rotation=turned(z=lean))
    course.start((0, floor + SKIN, -0.5), walk_speed=speed, ledge_grab=False)
    run = course.run(8 / speed, toward(push), until=lambda each: each.position.z > 2)
    assert run[-1].position.z > 2
    assert run.always_grounded
    assert np.diff(run.positions[:, 2]).min() > -1e-6
    return run


@everywhere
@leaning
@pushing
def test_up_stairs(conditions, lean, push, speed):
    course = Course(conditions)
    for step in range(STEPS):
        course.block((-9, 0, step * RUN), (9, (step + 1) * RISE, 9))
    run = walk_along_wall(course, lean, push, speed)
    assert run[-1].position.y == pytest.approx(STEPS * RISE + SKIN, abs=1e-4)


@everywhere
@leaning
@pushing
def test_down_stairs(conditions, lean, push, speed):
    course = Course(conditions)
    for step in range(STEPS):
        course.block((-9, 0, -9), (9, (STEPS - step) * RISE, step * RUN))
    run = walk_along_wall(course, lean, push, speed, floor=STEPS * RISE)
    assert run[-1].position.y == pytest.approx(SKIN, abs=1e-4)


@everywhere
@leaning
@pushing
def test_over_a_sharp_ridge(conditions, lean, push, speed):
    course = Course(conditions)
    outline = ((0.4, 0), (0.5, RISE), (0.6, 0))
    course.plan.add_hull([(x, y, z) for z, y in outline for x in (-9, 9)])
    run = walk_along_wall(course, lean, push, speed)
    assert run.heights.max() < RISE + SKIN + 1e-4


@everywhere
@leaning
def test_not_up_a_step_that_is_too_high(conditions, lean):
    course = Course(conditions)
    course.block((-9, 0, 0), (9, 0.41, 9))
    course.plan.add_box((1.2, 0, 0), (1, 20, 60), rotation=turned(z=lean))
    course.start((0, SKIN, -0.5), ledge_grab=False).run(1, toward(30))
    run = course.run(0.5, toward(30))
    assert np.ptp(run.positions, axis=0).max() < 1e-6
    assert run[-1].position[1:] == pytest.approx((SKIN, -REACH), abs=1e-4)


@everywhere
def test_a_ball_gets_over_a_kerb_whose_side_overhangs(conditions):
    course = Course(conditions)
    course.plan.add_box((0, -0.2, 1.5), (9, 1, 1), rotation=turned(x=-1))
    course.start((0, SKIN, 0), radius=0.25, height=0.5)
    assert course.run(1, (0, 1))[-1].position.z > 3


@everywhere
@pytest.mark.parametrize(("lean", "stands"), [(0.1, True), (3, True), (20, False)])
def test_standing_up_steps_aside_from_a_wall_that_is_nearly_upright(conditions, lean, stands):
    course, angle = Course(conditions), math.radians(lean)
    course.plan.add_box((1.5 / math.cos(angle), 0, 0), (1, 20, 60), rotation=turned(z=lean))
    course.start((0, SKIN, 0), ledge_grab=False).run(1, toward(90), crouch=True)
    x, y, _ = course.run(0.1)[-1].position
    height = HEIGHT if stands else Settings().crouch_height
    assert course.hero.height == height
    gap = 1 - x * math.cos(angle) - (y + height - RADIUS) * math.sin(angle)
    assert (gap, y) == pytest.approx((REACH, SKIN), abs=1e-5)


@everywhere
@pytest.mark.parametrize("lean", [-10, -0.1, 0, 0.1, 2])
@pytest.mark.parametrize("ledge", [1.5, 2.2])
def test_a_ledge_in_the_corner_is_mantled(conditions, lean, ledge):
    course = Course(conditions)
    course.block((-9, 0, 0.5), (9, ledge, 9))
    course.plan.add_box((0.85, 0, 0), (1, 20, 60), rotation=turned(z=lean))
    course.start((-0.1, SKIN, -0.5)).run(0.5, toward(20))
    run = course.run(2, toward(20), jump=True, until=lambda each: each.grounded)
    assert run.count_of("mantle_started") == 1
    assert run[-1].position.y == pytest.approx(ledge + SKIN, abs=1e-4)


@everywhere
@pytest.mark.parametrize("rise", [RISE, 0.3, 0.38])
@pytest.mark.parametrize(
    ("lean", "push", "seconds"), [(15, 45, 6), (15, 70, 10), (30, 20, 6), (30, 45, 6)]
)
def test_down_stairs_that_are_cut_into_a_bank(conditions, rise, lean, push, seconds):
    """Each tread down takes the character further out, against its push."""
    course = Course(conditions)
    for step in range(3):
        course.block((-9, 0, -9), (9, (3 - step) * rise, step * 0.35))
    course.plan.add_box((0.45, 0, 0), (1, 20, 60), rotation=turned(z=-lean))
    course.start((-0.2, 3 * rise + SKIN, -0.5), walk_speed=1, ledge_grab=False)
    run = course.run(
        seconds, toward(push), until=lambda each: each.position.z > 2 and each.grounded
    )
    assert run[-1].position.z > 2
    assert run[-1].position.y == pytest.approx(SKIN, abs=1e-4)
