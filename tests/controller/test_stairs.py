import math

import numpy as np
import pytest
from course import HEIGHT, REACH, SKIN, Conditions, Course, at_any_speed, everywhere, toward, turned

STEPS = 5
FOOT = 0.5  # Where the first riser stands.


def solid(course, rise, run):
    for step in range(STEPS):
        course.block((-100, 0, FOOT + step * run), (100, (step + 1) * rise, 9))


def open_risers(course, rise, run):
    size = {"steps": STEPS, "rise": rise, "run": run, "width": 200}
    course.plan.add_stairs((0, 0, FOOT), **size, tread_thickness=0.04)
    course.block((-100, STEPS * rise - 0.04, FOOT + STEPS * run), (100, STEPS * rise, 9))


def chamfered(course, rise, run, up=0.03, back=0.03):
    for step in range(STEPS):
        top, front = (step + 1) * rise, FOOT + step * run
        outline = ((0, front), (top - up, front), (top, front + back), (top, 9), (0, 9))
        course.plan.add_hull([(x, y, z) for x in (-100, 100) for y, z in outline])


def steeply_chamfered(course, rise, run):
    chamfered(course, rise, run, up=0.05, back=0.02)


def overhanging(course, rise, run):
    for step in range(STEPS):
        top, front = (step + 1) * rise, FOOT + step * run
        course.block((-100, 0, front + 0.03), (100, top - 0.03, 9))
        course.block((-100, top - 0.03, front), (100, top, 9))


def assert_level_pace(course, run, speed):
    assert run.always_grounded
    assert run.count_of("landed") == 0
    pace = np.linalg.norm(np.diff(run.positions[:, ::2], axis=0), axis=1) / course.dt
    assert 0.9 * speed <= pace.mean()
    assert pace.max() <= 1.01 * speed


def up_and_down(course, speed, angle, rise, run):
    x, z = toward(angle)
    top = FOOT + STEPS * run
    course.start((0, 0, FOOT - 0.33), walk_speed=speed, acceleration=1e6)
    seconds = 1.2 * (top + 0.3) / (speed * z) + 0.1
    up = course.run(seconds, (x, z), until=lambda now: now.position.z > top)
    assert up[-1].position.y == pytest.approx(STEPS * rise + SKIN, abs=1e-5)
    assert_level_pace(course, up, speed)
    down = course.run(2 * seconds, (-x, -z), until=lambda now: now.position.z < FOOT - 0.33)
    assert down[-1].position.y == pytest.approx(SKIN, abs=1e-5)
    assert_level_pace(course, down, speed)


@everywhere
@pytest.mark.parametrize(("speed", "angle"), [(0.3, 0), (2, 80), (5, 45), (12, 0), (12, 80)])
@pytest.mark.parametrize(
    ("rise", "run"), [(0.05, 0.25), (0.11, 0.25), (0.18, 0.28), (0.3, 0.5), (0.39, 0.25)]
)
@pytest.mark.parametrize("build", [solid, open_risers, chamfered])
def test_climbs_and_descends_at_the_level_pace(conditions, speed, angle, rise, run, build):
    course = Course(conditions)
    build(course, rise, run)
    up_and_down(course, speed, angle, rise, run)


@everywhere
@pytest.mark.parametrize(("speed", "angle"), [(1, 0), (12, 60)])
@pytest.mark.parametrize("rise", [0.18, 0.39])
@pytest.mark.parametrize("build", [steeply_chamfered, overhanging])
def test_other_nosings(conditions, speed, angle, rise, build):
    course = Course(conditions)
    build(course, rise, 0.25)
    up_and_down(course, speed, angle, rise, 0.25)


@everywhere
@pytest.mark.parametrize("acceleration", [0.5, 5, 50])
@pytest.mark.parametrize("rise", [0.2, 0.39])
@pytest.mark.parametrize("angle", [0, 80])
def test_from_a_standstill_it_accelerates_as_on_the_level(conditions, acceleration, rise, angle):
    course = Course(conditions)
    solid(course, rise, 0.25)
    touching = FOOT - math.sqrt(REACH**2 - max(REACH - rise, 0) ** 2)
    course.start((0, 0, touching), acceleration=acceleration)
    run = course.run(10, toward(angle), until=lambda now: now.position.z > 2)
    speeds = np.minimum(acceleration * course.dt * np.arange(1, len(run) + 1), 5)
    assert (run[-1].position.z - touching) / toward(angle)[1] == pytest.approx(
        speeds.sum() * course.dt, rel=0.01
    )
    assert run.always_grounded


@everywhere
@at_any_speed
@pytest.mark.parametrize("height", [0.15, 0.39])
@pytest.mark.parametrize("shape", ["square", "floating", "round"])
def test_crosses_a_thin_rail(conditions, speed, height, shape):
    course = Course(conditions)
    if shape == "round":
        course.plan.add_cylinder((0, height - 0.03, 1), 0.03, 50, rotation=turned(z=90))
    else:
        course.block((-25, height - 0.02 if shape == "floating" else 0, 1), (25, height, 1.02))
    course.start(walk_speed=speed, acceleration=1e6)
    run = course.run(10, toward(20), until=lambda now: now.position.z > 1.6)
    assert run[-1].position.z > 1.6
    assert_level_pace(course, run, speed)


@everywhere
@at_any_speed
@pytest.mark.parametrize("degrees", [-20, 20, 35])
@pytest.mark.parametrize("top", ["level", "sloped"])
@pytest.mark.parametrize(("rise", "passes"), [(0.39, True), (0.41, False)])
def test_a_step_on_a_slope(conditions, speed, degrees, top, rise, passes):
    course, grade = Course(conditions, floor=False), math.tan(math.radians(degrees))
    course.plan.add_hull([(x, z * grade - d, z) for x in (-9, 9) for z in (-9, 9) for d in (0, 1)])
    far = rise + (grade / 2 if top == "sloped" else 0)
    outline = ((-1, 0), (rise, 0), (far, 0.5), (-1, 0.5))
    course.plan.add_hull([(x, y, z) for x in (-9, 9) for y, z in outline])
    course.start((0, 0.1 - 0.6 * grade, -0.6), walk_speed=speed).run(0.3)
    run = course.run(1.5 / speed + 0.5, (0, 1), until=lambda now: now.position.z > 0.05)
    assert (run[-1].position.z > 0.05) == passes
    assert run.always_grounded


@everywhere
@at_any_speed
@pytest.mark.parametrize("rise", [0.18, 0.39])
def test_stairs_along_a_wall(conditions, speed, rise):
    course = Course(conditions)
    solid(course, rise, 0.25)
    course.block((REACH, 0, -5), (2, 9, 9))
    course.start(walk_speed=speed, acceleration=1e6)
    run = course.run(20, toward(40), until=lambda now: now.position.z > 2)
    assert run[-1].position.y == pytest.approx(STEPS * rise + SKIN)
    assert_level_pace(course, run, speed * toward(40)[1])


@everywhere
@at_any_speed
@pytest.mark.parametrize("angle", [0, 45, 80])
@pytest.mark.parametrize(
    ("build", "rise", "run"),
    [
        (solid, 0.41, 0.5),
        (open_risers, 0.41, 0.5),
        (chamfered, 0.41, 0.5),
        (solid, 0.125, 0.09),
        (solid, 0.3, 0.09),
    ],
)
def test_refuses_what_is_too_high_or_too_shallow(conditions, speed, angle, build, rise, run):
    course = Course(conditions)
    build(course, rise, run)
    walked = course.start((0, 0, FOOT - 0.33), walk_speed=speed).run(2, toward(angle))
    assert walked.heights == pytest.approx(SKIN, abs=1e-5)
    assert walked.always_grounded


@everywhere
@at_any_speed
@pytest.mark.parametrize("rise", [0.1, 0.2, 0.39])
@pytest.mark.parametrize("lintel_starts", [-5, 1])
def test_passes_under_a_lintel_with_5_cm_to_spare(conditions, speed, rise, lintel_starts):
    course = Course(conditions)
    course.block((-9, 0, 1), (9, rise, 9))
    course.block((-9, rise + HEIGHT + 0.05, lintel_starts), (9, 5, 9))
    course.start(walk_speed=speed, acceleration=1e6)
    run = course.run(10, (0, 1), until=lambda now: now.position.z > 2)
    assert run[-1].position.y == pytest.approx(rise + SKIN)
    assert_level_pace(course, run, speed)


@everywhere
@pytest.mark.parametrize("speed", [0.3, 2, 5])
@pytest.mark.parametrize(("rise", "run"), [(0.18, 0.28), (0.39, 0.5)])
def test_the_view_is_smooth_and_catches_up(conditions, speed, rise, run):
    course = Course(conditions)
    solid(course, rise, run)
    course.start(walk_speed=speed)
    for move, done in (((0, 1), lambda z: z > 3), ((0, -1), lambda z: z < 0)):
        walked = course.run(20, move, until=lambda now, done=done: done(now.position.z))
        view = np.array([sample.visual.y for sample in walked])
        steady_climb = speed * course.dt * rise / run
        assert np.abs(np.diff(view)).max() < steady_climb + rise / 4
        assert course.run(2)[-1].visual == pytest.approx(course.position, abs=1e-5)


@everywhere
def test_each_riser_is_one_stepped_event(conditions):
    course = Course(conditions)
    solid(course, 0.3, 0.5)
    run = course.start().run(1, (0, 1))
    rises = [event.height for sample in run for event in sample.events if event.kind == "stepped"]
    assert rises == pytest.approx([0.3] * STEPS)


@pytest.mark.parametrize("radius", [0.1, 0.5])
@at_any_speed
def test_thin_and_wide_capsules_climb_too(radius, speed):
    course = Course(Conditions(30))
    solid(course, 0.3, 0.25)
    course.start((0, 0, -0.2), radius=radius, walk_speed=speed, acceleration=1e6)
    run = course.run(20, (0, 1), until=lambda now: now.position.z > 2.5)
    assert run[-1].position.y == pytest.approx(STEPS * 0.3 + SKIN)
    assert_level_pace(course, run, speed)


@everywhere
def test_jumping_onto_stairs_keeps_the_pace(conditions):
    course = Course(conditions)
    course.plan.add_stairs((0, 0, 2), steps=30, rise=0.2, run=0.3, width=4)
    course.start(acceleration=1e6).tick((0, 1))
    run = course.run(1.5, (0, 1), jump=True)
    assert run.count_of("mantle_started") == 0
    assert run[-1].position.z > 0.9 * 5 * 1.5


@everywhere
@pytest.mark.parametrize(("step_check", "climbs"), [("measured", False), ("equal_rays", True)])
def test_equal_rays_take_a_steep_slope_for_a_step(conditions, step_check, climbs):
    course = Course(conditions)
    course.slope(60, z=1)
    assert (course.start(step_check=step_check).run(1, (0, 1))[-1].position.y > 2) == climbs


@everywhere
@pytest.mark.parametrize("speed", [0.3, 2])
def test_a_step_that_has_begun_is_finished_under_an_overhang(conditions, speed):
    """The high ray passes under the overhang from the floor, and not from the step's edge."""
    course = Course(conditions)
    course.block((-9, 0, 1), (9, 0.3, 5))
    course.block((-9, 0.5, 1.25), (9, 4, 5))
    course.start((0, SKIN, 0.7), radius=0.1, step_min_depth=0.3, walk_speed=speed)
    run = course.run(1 / speed, (0, 1))
    assert run[-1].position == pytest.approx((0, 0.3 + SKIN, 1.25 - 0.1 - SKIN), abs=1e-4)


@everywhere
@pytest.mark.parametrize(("speed", "angle"), [(2, 0), (12, 0), (5, 40), (5, 70), (12, 25)])
@pytest.mark.parametrize("depth", [0.04, 0.25], ids=["rails", "shelves"])
@pytest.mark.parametrize(
    ("rise", "run"), [(0.13, 0.01), (0.13, 0.03), (0.2, 0.03), (0.3, 0.05), (0.39, 0.09)]
)
def test_open_treads_that_are_too_shallow_are_no_stairs(conditions, speed, angle, depth, rise, run):
    """As on a fence that leans away, there is nothing behind each rail for a ray to find."""
    course = Course(conditions)
    for step in range(1, 11):
        front = FOOT + step * run
        course.block((-50, step * rise - 0.03, front), (50, step * rise, front + depth))
    course.start(walk_speed=speed, ledge_grab=False)
    assert course.run(1, toward(angle)).heights.max() < 0.4 + SKIN + 1e-5


@everywhere
def test_a_hover_over_the_ground_adds_nothing_to_a_step(conditions):
    """With no snapping, a run flies off the top of a ramp, and sinks back toward the floor."""
    course = Course(conditions)
    course.slope(15, z=-2, run=2)
    floor = 2 * math.tan(math.radians(15))
    course.block((-9, 0, 0), (9, floor, 5))
    course.block((-9, 0, 0.6), (9, floor + 0.42, 5))
    course.start((0, SKIN, -5), walk_speed=8, snap_distance=0, probe_distance=0.2, ledge_grab=False)
    assert course.run(1.5, (0, 1))[-1].position == pytest.approx(
        (0, floor + SKIN, 0.6 - REACH), abs=1e-4
    )
