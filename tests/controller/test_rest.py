"""Corners hold the character still, crests do not hurry it, and a slide stays a slide."""

import math

import numpy as np
import pytest
from course import GRAVITY, REACH, SKIN, Conditions, Course, at_any_speed, everywhere, toward

from surefoot.controller.moves.progress import FREE_REVERSALS


def strides(run):
    return np.linalg.norm(np.diff(run.positions, axis=0), axis=1)


def corner(conditions, opening):
    """Two walls that meet at the origin, and open toward -Z."""
    course, (x, z) = Course(conditions), toward(opening / 2)
    for side in (20, -20):
        ends = [(0, 0), (side * x, -20 * z)]
        vertices = [(a, y, b) for a, b in ends for y in (0, 3)]
        course.plan.add_mesh(vertices, [(0, 1, 2), (1, 3, 2)])
    return course


def assert_rests_in_the_corner(course, opening, reach, seconds, aim):
    move = toward(aim * (90 - opening / 2))  # Any aim between -1 and 1 slides into the corner.
    course.run(seconds, move)
    run = course.run(12 * course.dt, move)
    assert strides(run).max() < 1e-4
    apex = (0, SKIN, -reach / math.sin(math.radians(opening / 2)))
    assert run[-1].position == pytest.approx(apex, abs=1e-3)
    assert run.always_grounded


@pytest.mark.parametrize("opening", [100, 130, 160, 170])
@pytest.mark.parametrize("aim", [0, 0.4])
@pytest.mark.parametrize("acceleration", [50, 1e4])
@pytest.mark.parametrize(
    ("conditions", "speed"),
    [
        (Conditions(5, 11), 8),
        (Conditions(30, 0), 12),
        (Conditions(30, 217, merged=True, far=True), 40),
        (Conditions(60, 37), 12),
        (Conditions(360, 301, merged=True), 12),
    ],
    ids=lambda each: f"{each.rate}Hz" if isinstance(each, Conditions) else f"{each}mps",
)
def test_rests_in_a_blunt_corner_at_any_stride(conditions, speed, acceleration, aim, opening):
    course = corner(conditions, opening)
    course.start((0.1, SKIN, -0.7), walk_speed=speed, acceleration=acceleration)
    assert_rests_in_the_corner(course, opening, REACH, 2 + 20 * course.dt, aim)


@everywhere
@pytest.mark.parametrize("speed", [2, 12])
@pytest.mark.parametrize("opening", [30, 90, 130, 160])
def test_a_radius_of_two_centimetres_rests_in_a_corner(conditions, speed, opening):
    course = corner(conditions, opening)
    course.start((0.02, SKIN, -0.3), radius=0.02, walk_speed=speed, acceleration=1e4)
    assert_rests_in_the_corner(course, opening, 0.02 + SKIN, 0.7, 0.2)


def swayed_to_rest():
    """Momentum takes it past so blunt a corner several times. See moves/progress.py."""
    course = corner(Conditions(360, 301), 170).start((0.1, SKIN, -0.7), walk_speed=12)
    course.run(2, toward(0))
    assert course.hero._state.progress.reversals >= FREE_REVERSALS
    return course


@pytest.mark.parametrize("speed", [0.5, 4])
def test_a_knock_takes_it_out_of_a_corner_that_it_has_swayed_in(speed):
    swayed, placed = swayed_to_rest(), corner(Conditions(360, 301), 170)
    placed.start(swayed.position, walk_speed=12).run(0.1, toward(0))
    for course in (swayed, placed):
        course.hero.add_impulse(course.vector((speed, 0, 0)))
    paths = [course.run(0.1, toward(0)).positions for course in (swayed, placed)]
    assert paths[0] == pytest.approx(paths[1], abs=1e-4)
    assert paths[0][:, 0].max() > speed * 0.02


@pytest.mark.parametrize("aim", [-6, 6])
def test_a_slight_turn_slides_out_of_a_corner_that_it_has_swayed_in(aim):
    assert swayed_to_rest().run(2, toward(aim))[-1].position.x * np.sign(aim) > 0.2


def extrude(course, outline):
    course.plan.add_hull([(x, y, z) for z, y in outline for x in (-60, 60)])


def arc(radius, degrees, facets):
    """The top of a circle, in (z, y), with its highest point at the origin."""
    angles = np.radians(np.linspace(-degrees, degrees, facets + 1))
    return [(radius * math.sin(a), radius * (math.cos(a) - 1)) for a in angles]


def roof(degrees):
    drop = 9 * math.tan(math.radians(degrees))
    return [(-9, -drop), (0, 0), (9, -drop)]


CRESTS = {
    "gentle roof": roof(15),
    "steep roof": roof(45),
    "top of a ramp": [(-9, -7), (0, 0), (9, 0), (9, -7)],
    "top of a way down": [(-9, 0), (0, 0), (9, -7), (-9, -7)],
    "rounded": [(-9, -7), *arc(0.5, 35, 10), (9, -7)],
}


@everywhere
@at_any_speed
@pytest.mark.parametrize("name", CRESTS)
def test_no_tick_is_faster_than_asked_on_a_crest(name, conditions, speed):
    course, move = Course(conditions, floor=False), toward(30 * conditions.merged)
    extrude(course, CRESTS[name])
    course.start((0, 0.02, -0.35), walk_speed=speed, acceleration=1e4)
    course.run(1, until=lambda sample: sample.grounded)
    run = course.run(0.9 / speed + 3 * course.dt, move)
    assert run[-1].position.z > 0.25
    assert run.always_grounded
    # A tick's chord is never longer than the way along the surface.
    assert strides(run).max() <= speed * course.dt * 1.01


@everywhere
@pytest.mark.parametrize("snap_distance", [0, 0.5])
def test_without_snapping_a_fast_run_leaves_a_rounded_crest(conditions, snap_distance):
    radius, speed = 2, 12
    assert speed**2 / (radius + REACH) > 3 * GRAVITY  # Gravity cannot hold it to this curve.
    course = Course(conditions, floor=False)
    extrude(course, [(-9, -5), *arc(radius, 30, 60), (9, -5)])
    course.start((0, -0.7, -2), walk_speed=speed, acceleration=1e4, snap_distance=snap_distance)
    course.run(1, until=lambda sample: sample.grounded)
    run = course.run(1, (0, 1), until=lambda sample: sample.position.z > 1.5)
    assert run.always_grounded == (snap_distance > 0)
    assert run[-1].grounded == (snap_distance > 0)


@everywhere
@pytest.mark.parametrize("degrees", [55, 60, 80])
@pytest.mark.parametrize("move", [(0, 0), (1, 0)])
def test_the_mode_stays_sliding_at_top_falling_speed(conditions, degrees, move):
    course, angle = Course(conditions, floor=False), math.radians(degrees)
    course.slope(degrees, run=30)
    feet = 29 * math.tan(angle) + REACH / math.cos(angle) - REACH + SKIN
    course.start((0, feet, 29), max_fall_speed=5).run(0.1)
    run = course.run(1.2, move)
    assert run[-1].velocity.y == pytest.approx(-5, abs=GRAVITY * course.dt)
    assert {sample.mode for sample in run} == {"sliding"}
