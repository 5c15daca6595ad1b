"""Places where two rules meet, and each alone would give the wrong answer."""

import math

import numpy as np
import pytest
from course import REACH, SKIN, Conditions, Course, everywhere, toward, turned
from scipy.spatial.transform import Rotation

from surefoot.controller import Settings

STEP = Settings().step_height


@everywhere
@pytest.mark.parametrize("speed", [5, 12])
def test_a_kerb_is_no_leg_up_to_a_wall_beside_it_before_it_is_reached(conditions, speed):
    course = Course(conditions)
    course.block((-9, 0, 0), (9, 0.2, 0.01))
    course.block((REACH, 0, -9), (9, STEP + 0.05, 9))
    run = course.start((0, SKIN, -1), walk_speed=speed).run(0.5, toward(15))
    _, y, z = next(each.position for each in run if each.position.y > SKIN + 1e-3)
    if z < -0.2:  # A long tick may take it onto the kerb and on from there.
        assert y == pytest.approx(0.2 + math.sqrt(REACH**2 - z**2) - REACH + SKIN, abs=1e-4)
    assert run[-1].position.z > 0.5


@everywhere
@pytest.mark.parametrize(("ramp", "face"), [(49, 51), (45, 52), (40, 55)])
def test_a_high_steep_face_is_not_climbed_from_a_ramp_that_is_nearly_as_steep(
    conditions, ramp, face
):
    course, foot, rise = Course(conditions), 2 * math.tan(math.radians(ramp)), 0.8
    top = 2 + rise / math.tan(math.radians(face))
    course.slope(ramp, run=2)
    outline = ((2, 0), (2, foot), (top, foot + rise), (9, foot + rise), (9, 0))
    course.plan.add_hull([(x, y, z) for z, y in outline for x in (-9, 9)])
    run = course.start((0, SKIN, -1)).run(2, (0, 1))
    assert foot - REACH < run.heights.max() < foot + REACH
    assert run.always_grounded


@everywhere
@pytest.mark.parametrize("height", [0, 0.05, 0.3])
@pytest.mark.parametrize("aim", [0, 30])
def test_treads_in_place_at_the_end_of_a_belt_that_is_too_fast(conditions, height, aim):
    course = Course(conditions, floor=False)

    course.block((-99, -1, -99), (99, 0, 0))
    course.mover((0, height - 0.5, 5), (99, 1, 10)).surface_velocity = (0, 0, -3)
    course.start((0, SKIN, -0.5), walk_speed=1).run(2, toward(aim))
    run = course.run(0.5, toward(aim))
    steps = np.diff(run.positions[:, 2])
    assert not (steps[1:] * steps[:-1] < -1e-8).any()
    assert np.ptp(run.positions[:, 2]) < 0.02
    assert abs(run[-1].position.z) < REACH + 0.2


@everywhere
@pytest.mark.parametrize("height", [0.03, 0.2, 0.38])
@pytest.mark.parametrize(("aim", "radius"), [(0, 0.3), (40, 0.3), (40, 0.15)])
def test_a_run_of_several_strides_a_tick_treads_in_place_too(conditions, height, aim, radius):
    course = Course(conditions, floor=False)
    course.block((-99, -1, -99), (99, 0, 0))
    course.mover((0, height - 0.5, 5), (99, 1, 10)).surface_velocity = (0, 0, -12)
    course.start((0, SKIN, -0.8), walk_speed=8, radius=radius).run(2, toward(aim))
    steps = np.diff(course.run(0.5, toward(aim)).positions[:, 1:], axis=0)
    assert not ((steps[1:] * steps[:-1]).sum(axis=1) < -1e-8).any()


@everywhere
def test_a_walker_that_turns_aside_at_the_end_of_a_fast_belt_leaves_it_smoothly(conditions):
    course = Course(conditions, floor=False)
    course.block((-99, -1, -99), (99, 0, 0))
    course.mover((0, -0.3, 5), (99, 1, 10)).surface_velocity = (0, 0, -6)
    course.start((0, SKIN, -0.5), walk_speed=2, acceleration=4).run(3, (0, 1))
    steps = np.diff(course.run(0.5, toward(89)).heights)
    assert (steps[1:] * steps[:-1] < -1e-8).sum() <= 1


@everywhere
@pytest.mark.parametrize("gap", [0.0005, 0.02])
def test_being_put_down_against_a_bank_is_no_leg_up(conditions, gap):
    course, top, angle = Course(conditions), STEP + 0.07, math.radians(70)
    outline = ((0, 0), (top / math.tan(angle), top), (9, top), (9, 0))
    course.plan.add_hull([(x, y, z) for z, y in outline for x in (-9, 9)])
    touching = gap / math.tan(angle) - REACH * math.tan(angle / 2)
    run = course.start((0, SKIN + gap, touching)).run(0.5, (0, 1))
    assert run.heights.max() < SKIN + gap + 1e-4


@pytest.mark.parametrize("rise", [0.05, 0.1, 0.14])
def test_a_lift_that_stops_just_too_near_the_roof_crushes_and_does_not_let_it_through(rise):
    course = Course(Conditions(), floor=False)
    course.block((-9, 1.1 + 2 * SKIN, -9), (9, 3, 9))
    lift = course.mover((0, -0.01, 0), (9, 0.02, 9))
    course.start((0, SKIN, 0), height=1.1, crouch_height=1.1).run(0.1)
    course.move(lift, (0, rise - 0.01, 0))
    assert "crushed" in [event.kind for event in course.tick().events]
    assert course.position.y == pytest.approx(SKIN, abs=2 * SKIN)


@everywhere
def test_a_wall_that_leans_by_rounding_does_not_count_as_a_slope(conditions):
    course = Course(conditions, floor=False)
    course.plan.add_hull([(x, y, z + y * 1e-5) for x in (-9, 9) for y in (-9, 9) for z in (0, 1)])
    run = course.start((0, 0, -REACH - 0.01)).run(0.5, (0, 1))
    assert {each.mode for each in run} == {"airborne"}


@everywhere
def test_a_step_at_the_foot_of_a_slope_counts_from_the_floor_there(conditions):
    """The capsule is wedged between the two, and does not reach the floor."""
    course = Course(conditions)
    course.slope(49, run=2, heading=180)
    course.block((-9, 0, REACH + 0.1), (9, STEP - 0.01, 9))
    run = course.start((0, 1.3, -1)).run(1, (0, 1))
    assert run[-1].position.y == pytest.approx(STEP - 0.01 + SKIN, abs=1e-3)


@everywhere
@pytest.mark.parametrize("run_of_side", [0.05, 0.2, 1])
@pytest.mark.parametrize("start", [-1.5, -1.55, -1.6])
def test_a_sharp_crest_is_crossed_with_no_slope_and_no_probe(conditions, run_of_side, start):
    course = Course(conditions)
    outline = ((0, 0), (0, 0.25), (-run_of_side, 0))
    course.plan.add_hull([(x, y, z) for z, y in outline for x in (-9, 9)])
    run = course.start((0, SKIN, start), max_slope=0, probe_distance=0).run(1.5, (0, 1))
    assert run[-1].position.z > 2 and run[-1].position.y == pytest.approx(SKIN, abs=1e-3)


@everywhere
@pytest.mark.parametrize("along", [0, 9])
@pytest.mark.parametrize(
    ("move", "height"),
    [((0, -1), 0), ((0, 0), 0.3), ((0, 1), 0.3), ((-1, 0), 0.3), ((-0.9, 0.3), 0.3)],
)
def test_no_step_is_taken_that_the_player_steers_away_from(conditions, along, move, height):
    course = Course(conditions)
    course.block((-9, 0, 0), (9, 0.3, 99))
    course.start((0, SKIN, -REACH - 0.1), acceleration=10, braking=10).run(0.1)
    course.hero.velocity = course.vector((along, 0, 4))
    assert course.run(0.3, move).heights.max() == pytest.approx(height + SKIN, abs=1e-3)


@everywhere
@pytest.mark.parametrize("probe", [0.05, 0.3])
def test_a_crest_that_is_left_with_no_snap_takes_no_speed(conditions, probe):
    course = Course(conditions)
    outline = ((0, 0), (3, 2), (20, 2), (20, 0))
    course.plan.add_hull([(x, y, z) for z, y in outline for x in (-9, 9)])
    course.start((0, SKIN, -2), snap_distance=0, probe_distance=probe, walk_speed=10)
    course.run(1, (0, 1), until=lambda sample: sample.position.z > 2)
    run = course.run(0.3, (0, 1))
    level_speed = 10 * 3 / math.hypot(3, 2)
    assert not run.always_grounded
    assert np.diff(run.positions[:, 2]).min() / course.dt > level_speed - 1e-3


@everywhere
@pytest.mark.parametrize("side", [1, -1])
def test_a_thin_fast_plate_that_tips_into_the_skin_does_not_pass_through(conditions, side):
    course, pace = Course(conditions), 0.4  # Metres a tick.
    plate = course.mover((0, 0, -1), (9, 9, 0.01), turned(y=90 - 90 * side))
    course.start(skin=0.05).tick()
    course.time = 0

    def sweep(time):
        ticks = round(time / course.dt)
        lean = Rotation.from_euler("x", 1.5 * ticks, degrees=True)
        rotation = lean * Rotation.from_quat(turned(y=90 - 90 * side))
        course.move(plate, (0, 0, pace * ticks - 1), rotation.as_quat())

    course.run(8 * course.dt, each_tick=sweep)
    assert course.position.z > 8 * pace - 1
