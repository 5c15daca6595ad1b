"""Whatever its shape, what is under `step_height` is walked over, and nothing higher is."""

import itertools
import math

import pytest
from course import CONDITIONS, REACH, SKIN, SPEEDS, Conditions, Course, everywhere, toward

from surefoot.controller import Settings

STEP = Settings().step_height
LOW, HIGH = STEP - 0.01, STEP + 0.01
HALF_WIDTH = 60


def run_of(rise, degrees):
    return rise / math.tan(math.radians(degrees))


def kerb(height, front, back, top=0.0):
    """An outline in (z, y), with its sides at these angles. Over 90° overhangs."""
    start = run_of(height, front)
    return [(0, 0), (start, height), (start + top, height), (start + top + run_of(height, back), 0)]


def pipe(top, radius, sides=12):
    angles = (math.tau * side / sides for side in range(sides))
    return [(radius * (1 + math.sin(a)), top - radius * (1 - math.cos(a))) for a in angles]


def bars(*outlines):
    """The points of a hull for each outline, right across the way."""
    return [[(x, y, z) for z, y in each for x in (-HALF_WIDTH, HALF_WIDTH)] for each in outlines]


def spikes(height):
    """A row, too close together to pass between."""
    foot = ((-0.1, 0), (0.1, 0), (0.1, 0.2), (-0.1, 0.2))
    middles = (0.2 * index + 0.03 for index in range(-4, 12))
    return [[(m, height, 0.1), *((m + x, 0, z) for x, z in foot)] for m in middles]


def root(height):
    """Its sides twist along its length, and its top edge is askew."""
    feet = [(x, 0, z) for x, z in ((-9, 0), (-9, 0.2), (9, 0.1), (9, 0.5))]
    return [[*feet, (-9, height, 0.15), (9, height, 0.2)]]


LOW_OBSTACLES = {
    "small ridge": bars(kerb(0.12, 60, 60)),
    "ridge just too steep to stand on": bars(kerb(0.25, 52, 52)),
    "tall ridge": bars(kerb(LOW, 60, 60)),
    "blade": bars(kerb(LOW, 87, 87)),
    "upright face with a steep back": bars(kerb(0.15, 90, 55)),
    "steep face with an upright back": bars(kerb(0.35, 55, 90)),
    "overhanging face": bars(kerb(0.33, 110, 55)),
    "kerb with a narrow top": bars(kerb(0.3, 60, 60, top=0.1)),
    "kerb with a wide top": bars(kerb(LOW, 53, 70, top=0.7)),
    "two ridges": bars(kerb(0.2, 65, 65), [(z + 0.22, y) for z, y in kerb(0.3, 70, 70)]),
    "pipe": bars(pipe(0.3, 0.15)),
    "half-buried pipe": bars(pipe(LOW, LOW)),
    "raised pipe of five sides": bars(pipe(0.36, 0.04, sides=5)),
    "root": root(0.28),
    "spikes": spikes(0.3),
}
HIGH_OBSTACLES = {
    "ridge": bars(kerb(HIGH, 60, 60)),
    "ridge just too steep to stand on": bars(kerb(HIGH, 52, 52)),
    "blade": bars(kerb(HIGH, 87, 87)),
    "kerb": bars(kerb(HIGH, 60, 60, top=0.7)),
    "overhanging face": bars(kerb(HIGH, 110, 55)),
    # Its lowest walkable facet, which is a tread, starts three quarters of the way up.
    "pipe": bars(pipe(HIGH / 0.75, HIGH / 1.5)),
}
STEEP_SLOPES = {
    "52°": bars(kerb(3, 52, 90)),
    "75°": bars(kerb(3, 75, 90)),
    "in facets lower than a step": bars(
        [(0, 0), (0.05, 0.25), (0.15, 0.5), (0.3, 0.75), (0.49, 1), (2, 1), (2, 0)]
    ),
}

# Every rate meets every speed, and the headings take turns.
APPROACHES = [
    pytest.param(conditions, speed, angle, id=f"{conditions.rate}Hz-{speed}mps-{angle}deg")
    for (conditions, speed), angle in zip(
        itertools.product(CONDITIONS, SPEEDS), itertools.cycle((0, 25, 60))
    )
]
any_approach = pytest.mark.parametrize(("conditions", "speed", "angle"), APPROACHES)


def before_obstacle(hulls, conditions, speed):
    """The course, and the z at which the capsule is clear of the far side."""
    course = Course(conditions)
    for points in hulls:
        course.plan.add_hull(points)
    depths = [z for points in hulls for _, _, z in points]
    start = (0, SKIN, min(depths) - REACH - 0.013)
    return course.start(start, walk_speed=speed, acceleration=1e4), max(depths) + REACH


@any_approach
@pytest.mark.parametrize("name", LOW_OBSTACLES)
def test_walks_over_what_is_lower_than_a_step(name, conditions, speed, angle):
    course, clear = before_obstacle(LOW_OBSTACLES[name], conditions, speed)
    move = toward(angle)
    # The way over is longer than the level one by the rise and the fall at most.
    seconds = ((clear - course.position.z) / move[1] + 2 * STEP) / speed + 3 * course.dt
    run = course.run(seconds, move, until=lambda sample: sample.position.z > clear)
    assert run[-1].position.z > clear
    assert run.heights.max() <= STEP + SKIN
    assert run.count_of("mantle_started") == 0
    rest = course.run(1, until=lambda sample: sample.grounded)[-1]
    assert rest.position.y == pytest.approx(SKIN, abs=1e-3)


@any_approach
@pytest.mark.parametrize("name", [*HIGH_OBSTACLES, *STEEP_SLOPES])
def test_gains_no_height_on_what_is_higher_or_steep(name, conditions, speed, angle):
    course, _ = before_obstacle((HIGH_OBSTACLES | STEEP_SLOPES)[name], conditions, speed)
    run = course.run(0.2 + 0.2 / speed, toward(angle))
    assert run.heights.max() == pytest.approx(SKIN, abs=1e-3)
    assert run.always_grounded


@pytest.mark.parametrize("conditions", CONDITIONS[1:4], ids=lambda each: f"{each.rate}Hz")
@pytest.mark.parametrize("step_height", [0.2, 0.7])
@pytest.mark.parametrize("extra", [-0.01, 0.01])
def test_the_limit_follows_step_height(conditions, step_height, extra):
    course = Course(conditions)
    outline = kerb(step_height + extra, 65, 65)
    course.plan.add_hull(*bars(outline))
    run = course.start((0, SKIN, -0.5), step_height=step_height).run(0.8, (0, 1))
    assert (run[-1].position.z > outline[-1][0] + REACH) == (extra < 0)


@pytest.mark.parametrize(("run", "is_crossed"), [(1, True), (30, False)])
def test_a_gentle_slope_over_max_slope_is_crossed_only_if_it_stays_low(run, is_crossed):
    course = Course(Conditions())
    course.slope(8, z=1, run=run)
    end = course.start(max_slope=3).run(1.5, (0, 1))[-1].position
    assert (end.z > 3) == is_crossed and end.y == pytest.approx(0.01, abs=1e-6)


@everywhere
@pytest.mark.parametrize("bank", [0.2, 0.3, 0.35, LOW, HIGH])
def test_a_low_bank_may_lead_straight_onto_a_ramp(conditions, bank):
    course, top = Course(conditions), 1 + bank / math.tan(math.radians(56))
    course.plan.add_hull(*bars([(1, 0), (top, bank), (top + 9, bank + 9), (top + 9, 0)]))
    end = course.start((0, SKIN, 0)).run(1, (0, 1))[-1].position
    assert end.z > 2 if bank < STEP else end.y == pytest.approx(SKIN, abs=1e-3)
