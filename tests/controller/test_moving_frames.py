"""A room that moves steadily plays as a still one, and being pushed is a walk like any other."""

import functools
import math

import numpy as np
import pytest
from course import CONDITIONS, GRAVITY, HEIGHT, REACH, SKIN, Course, everywhere, toward, turned

from surefoot.controller import Settings

VELOCITIES = [(0, 0, 3), (-10, 0, 0), (0, 10, 0), (0, -10, 0), (3, 4, -5), (-0.4, -0.3, 0.6)]
JUMP_SPEED = math.sqrt(2 * GRAVITY * Settings().jump_height)
at_any_velocity = pytest.mark.parametrize("velocity", VELOCITIES, ids=str)

# A box is its centre, its size and its rotation. The character starts at the origin.
FLOOR = ((0, -0.5, 0), (60, 1, 60), None)
WALL = ((0, 4, 1.73), (60, 8, 1), None)


def slope(degrees, z):
    """A slab whose top climbs toward +Z from the floor at `z`."""
    sine, cosine = toward(degrees)
    return (0, -0.5 * cosine, z + 0.5 * sine), (60, 1, 30), turned(x=-degrees)


def ceiling(gap):
    return (0, SKIN + HEIGHT + SKIN + gap + 0.5, 0), (60, 1, 60), None


def step(top, z):
    return (0, top / 2, z + 10), (60, top, 20), None


# The boxes, the stretches of (seconds, move, jump), and what the still room must show.
PLAYS = {
    "running jump, steered": (
        [FLOOR], [(0.2, toward(80), False), (0.3, toward(80), True), (0.5, toward(200), True)],
        "landed",
    ),
    "short hop": ([FLOOR], [(0.1, (0, 0), True), (0.6, toward(30), False)], "landed"),
    "head bump": ([FLOOR, ceiling(0.47)], [(0.6, toward(45), True)], "bumped_head"),
    "jump along a wall": (
        [FLOOR, WALL], [(0.2, toward(20), False), (0.8, toward(20), True)], "landed",
    ),
    "up a slope, and a jump down it": (
        [FLOOR, slope(31, 0.53)], [(0.5, toward(15), False), (1.1, toward(160), True)], "landed",
    ),
    "landing on a slope": ([FLOOR, slope(43, 0.83)], [(0.9, toward(-25), True)], "landed"),
    "slide down a steep slope": (
        [FLOOR, slope(63, 0.61)], [(0.4, toward(10), True), (0.7, (0, 0), True)], "sliding",
    ),
    "step up": ([FLOOR, step(0.33, 0.87)], [(0.5, toward(35), False)], "stepped"),
    "walk off an edge": (
        [((0, -0.5, 0), (60, 1, 1.13), None), ((0, -1.87, 0), (60, 1, 60), None)],
        [(0.8, toward(10), False)], "landed",
    ),
    "mantle": ([FLOOR, step(2.17, 0.57)], [(1.4, toward(5), True)], "mantle_finished"),
}  # fmt: skip


class Ride:
    """A room of boxes that sets off at a steady velocity once the character stands in it."""

    def __init__(self, conditions, boxes, velocity, **settings):
        self.course, self.velocity = Course(conditions, floor=False), np.array(velocity, float)
        bodies = [self.course.mover(*box) for box in boxes]
        self._starts = {body: np.array(body.position) for body in bodies}
        self.course.start((0, SKIN, 0), **settings).tick()
        self.course.time = 0.0

    def run(self, seconds, move=(0, 0), **options):
        """With positions as the room sees them, and velocities too, where they are the world's."""
        start = self.course.time
        run = self.course.run(seconds, move, each_tick=self._move, **options)
        for tick, sample in enumerate(run):
            shift = self.velocity * (start + (tick + 1) * self.course.dt)
            frame = self.velocity * (sample.mode in ("airborne", "sliding"))
            run[tick] = sample._replace(
                position=sample.position - shift, velocity=sample.velocity - frame
            )
        return run

    def _move(self, time):
        shift = self.course.vector(self.velocity * time)
        for body, start in self._starts.items():
            body.move_to(start + shift)


def play(name, conditions, velocity):
    boxes, stretches, _ = PLAYS[name]
    ride = Ride(conditions, boxes, velocity)
    first, *others = (ride.run(seconds, move, jump=jump) for seconds, move, jump in stretches)
    first.extend(sample for run in others for sample in run)
    return first


@functools.cache
def still_play(name, conditions):
    return play(name, conditions, (0, 0, 0))


def story_of(run):
    return [(each.mode, *(event.kind for event in each.events)) for each in run]


@at_any_velocity
@pytest.mark.parametrize("name", PLAYS)
@pytest.mark.parametrize("conditions", CONDITIONS[1:], ids=lambda each: f"{each.rate}Hz")
def test_a_moving_room_plays_as_a_still_one(name, conditions, velocity):
    still, moving = still_play(name, conditions), play(name, conditions, velocity)
    assert any(PLAYS[name][2] in tick for tick in story_of(still))
    assert abs(moving.positions - still.positions).max() < 1e-4
    assert story_of(moving) == story_of(still)
    for one, other in zip(moving, still, strict=True):
        assert one.mode == "mantling" or (one.velocity - other.velocity).length() < 1e-3
        assert abs(sum(e.speed for e in one.events) - sum(e.speed for e in other.events)) < 1e-3


@everywhere
@at_any_velocity
def test_a_running_jump_on_a_deck_is_the_arc_that_gravity_gives(conditions, velocity):
    ride, move = Ride(conditions, [FLOOR], velocity), toward(70)
    x, y, z = ride.run(0.2, move)[-1].position
    run = ride.run(0.6, move, jump=True)
    times = (np.arange(len(run)) + 1) * ride.course.dt
    gone = Settings().walk_speed * times
    rise = JUMP_SPEED * times - GRAVITY * times**2 / 2
    arc = np.column_stack((x + move[0] * gone, y + rise, z + move[1] * gone))
    assert abs(run.positions - arc).max() < 1e-4


@everywhere
@at_any_velocity
def test_a_jump_in_a_cabin_falls_from_its_ceiling(conditions, velocity):
    gap = 0.47
    ride = Ride(conditions, [FLOOR, ceiling(gap)], velocity)
    run = ride.run(0.5, jump=True)
    assert (run.count_of("bumped_head"), run.count_of("landed")) == (1, 1)
    assert run.heights.max() <= SKIN + gap + 1e-4
    (landing,) = run[run.tick_of("landed")].events
    # It lands once the floor is within `probe_distance`.
    least, most = (math.sqrt(2 * GRAVITY * fall) for fall in (gap - Settings().probe_distance, gap))
    one_tick = GRAVITY * ride.course.dt
    assert least - one_tick <= landing.speed <= most + one_tick


@pytest.mark.parametrize("rise", [10, -10])
def test_top_falling_speed_is_relative_to_the_body_that_was_left(rise):
    ledge = ((0, -0.5, 0), (1, 1, 1), None)
    run = Ride(CONDITIONS[2], [ledge], (0, rise, 0), max_fall_speed=6).run(1, (0, 1))
    assert run[-1].velocity.y == pytest.approx(-6)


def pushed_at_a_step(conditions, riser, speed):
    """A wall goes 1.3 m along +Z, from just behind the character. Its face ends at z = 0.95."""
    course = Course(conditions)
    course.block((-20, 0, 0.4), (20, riser, 40))
    wall = course.mover((0, 3, -0.6), (30, 8, 0.5))
    course.start((0, SKIN, 0))
    run = course.run(1.3 / speed, each_tick=lambda t: course.move(wall, (0, 3, speed * t - 0.6)))
    return run, speed * course.time - 0.35


@everywhere
@pytest.mark.parametrize("speed", [1, 8])
@pytest.mark.parametrize("riser", [0.15, 0.3, 0.39])
def test_being_pushed_goes_up_a_step(conditions, riser, speed):
    run, face = pushed_at_a_step(conditions, riser, speed)
    assert run.count_of("crushed") == 0
    assert run[-1].position == pytest.approx((0, riser + SKIN, face + REACH), abs=1e-3)
    assert run[-1].grounded


@everywhere
def test_being_pushed_at_a_riser_that_is_too_high_is_a_crush(conditions):
    run, _ = pushed_at_a_step(conditions, Settings().step_height + 0.01, 1)
    assert run.count_of("crushed") > 0
    assert run.heights[: run.tick_of("crushed")].max() == pytest.approx(SKIN, abs=1e-3)
