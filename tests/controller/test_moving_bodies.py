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
    everywhere,
    toward,
    turned,
)
from oracle import overlap_of, world_triangles
from scipy.spatial.transform import Rotation


def to_and_fro(time, speed):
    """Reverses at once, every second."""
    return speed * (1 - abs(time % 2 - 1))


def on_deck(conditions, position=(0, 0, 0), size=8, **settings):
    course = Course(conditions, floor=False)
    deck = course.mover((0, -0.1, 0), (size, 0.2, size))
    course.start(position, **settings).tick()
    course.time = 0.0
    return course, deck


@everywhere
@pytest.mark.parametrize("velocity", [(10, 0, 0), (0, 10, 0), (0, -10, 0), (3, 4, -5)])
def test_rides_with_no_lag(conditions, velocity):
    course, deck = on_deck(conditions, (1, 0, 2))

    def place(time):
        return np.array([to_and_fro(time, part) for part in velocity])

    run = course.run(6, each_tick=lambda time: course.move(deck, place(time) - (0, 0.1, 0)))
    expected = [place(course.dt * (tick + 1)) + np.array((1, SKIN, 2)) for tick in range(len(run))]
    assert run.positions == pytest.approx(np.array(expected), abs=1e-6)
    assert run.always_grounded
    assert not any(sample.events for sample in run)


@everywhere
@pytest.mark.parametrize("rate", [45, -360])
def test_turns_with_a_turntable(conditions, rate):
    course, deck = on_deck(conditions, (0, 0, 3))
    turns = []

    def spin(time):
        turns.append(course.hero.turn)
        course.move(deck, (0, -0.1, 0), turned(y=rate * time))

    run = course.run(60 if conditions.rate == 30 else 3, each_tick=spin)
    x, z = toward(rate * course.time)
    assert run[-1].position == pytest.approx((3 * x, SKIN, 3 * z), abs=1e-5)
    assert turns[1:] == pytest.approx([rate * course.dt] * (len(run) - 1))
    assert run.always_grounded


@everywhere
def test_stays_put_on_a_tilting_deck(conditions):
    course, deck = on_deck(conditions, (2, 0, 1))

    def tilt(time):
        course.move(
            deck,
            (0, -0.1, 0),
            turned(x=25 * math.sin(time * math.pi), z=15 * math.sin(time * 2 * math.pi)),
        )

    run = course.run(4, each_tick=tilt)
    assert run.always_grounded
    assert run[-1].position == pytest.approx((2, SKIN, 1), abs=1e-5)


@everywhere
def test_a_jump_off_a_tilting_deck_keeps_the_velocity_that_it_was_carried_at(conditions):
    course = Course(conditions, floor=False)
    deck, rate = course.mover((0, -0.1, 0), (9, 0.2, 9)), 0.5  # Radians a second.

    def tilt(time):
        course.move(deck, (0, -0.1, 0), turned(x=math.degrees(rate * (time - course.dt))))

    course.start((0, SKIN, 0), platform_velocity="all").run(0.1, each_tick=tilt)
    velocity = course.tick(each_tick=tilt, jump=True).velocity
    assert velocity.z == pytest.approx(rate * (0.1 + REACH), rel=0.01)


@everywhere
@pytest.mark.parametrize("speed", [1.5, 4, 8])
def test_one_that_is_pushed_along_a_steep_face_stays_on_the_ground(conditions, speed):
    course = Course(conditions)
    course.slope(75, z=1, run=1, heading=40)
    wall = course.mover((0, 2, -1), (40, 4, 0.2))

    def advance(time):
        course.move(wall, (0, 2, speed * time - 1))

    run = course.start((0, SKIN, 0)).run(4 / speed, (1, 0), each_tick=advance)
    assert run.always_grounded and run.heights == pytest.approx(SKIN, abs=1e-6)
    assert run[-1].position.z == pytest.approx(speed * course.time - 0.9 + REACH, abs=1e-5)


@everywhere
@pytest.mark.parametrize("slope", [55, 75])
@pytest.mark.parametrize("sinking", [0, 0.3])
def test_a_deck_does_not_carry_it_up_a_steep_face(conditions, slope, sinking):
    course = Course(conditions, floor=False)
    course.slope(slope, y=-1, z=1, run=2)
    deck = course.mover((0, -0.1, 0), (40, 0.2, 40))
    course.start((0, SKIN, 0)).tick()
    run = course.run(1, each_tick=lambda t: course.move(deck, (0, -0.1 - sinking * t, 6 * t)))
    deck_heights = -sinking * course.dt * np.arange(2, len(run) + 2)
    assert run.always_grounded and run.heights == pytest.approx(deck_heights + SKIN, abs=1e-6)


@everywhere
def test_a_push_straight_at_a_steep_face_goes_up_it_and_is_no_crush(conditions):
    course = Course(conditions)
    course.slope(55, z=1, run=5)
    wall = course.mover((0, 5, -1), (40, 10, 0.2))
    course.start((0, SKIN, 0))
    run = course.run(3, each_tick=lambda time: course.move(wall, (0, 5, time - 1)))
    assert run.count_of("crushed") == 0
    assert run[-1].position.z == pytest.approx(2.1 + REACH, abs=0.01)


@everywhere
def test_a_conveyor_carries_and_a_wall_on_it_stops(conditions):
    course = Course(conditions, floor=False)
    course.block((-9, 0, 4), (9, 3, 5))
    course.mover((0, -0.1, 0), (4, 0.2, 20)).surface_velocity = (0, 0, 3)
    course.start().tick()
    assert course.run(1)[-1].position.z == pytest.approx(3)
    assert course.run(1)[-1].position.z == pytest.approx(4 - REACH)


@everywhere
def test_climbs_stairs_that_move_with_their_deck(conditions):
    course = Course(conditions, floor=False)
    parts = {course.mover(center, size): np.array(center) for center, size in (
        ((0, -0.1, 0), (4, 0.2, 20)), ((0, 0.15, 5), (4, 0.3, 8)), ((0, 0.45, 5.2), (4, 0.3, 7.6)),
    )}  # fmt: skip
    course.start(acceleration=1e6).tick()
    course.time = 0.0

    def carry(time):
        for body, center in parts.items():
            course.move(body, center + np.array((2, 3, -6)) * time)

    run = course.run(1, (0, 1), each_tick=carry)
    assert run.always_grounded
    assert run[-1].position == pytest.approx((2, 3.6 + SKIN, -1), abs=1e-3)


@everywhere
@pytest.mark.parametrize("speed", [1, 10])
def test_a_fixed_wall_scrapes_it_off(conditions, speed):
    course = Course(conditions, floor=False)
    course.block((-9, 0.05, 1), (9, 5, 1.01))
    deck = course.mover((0, -0.1, 0), (2, 0.2, 2))
    course.start().tick()
    run = course.run(
        4,
        each_tick=lambda time: course.move(deck, (0, -0.1, speed * time)),
        until=lambda now: now.position.y < -0.5,
    )
    assert run.positions[:, 2].max() < 1 - RADIUS
    assert run[-1].position.y < -0.5
    assert run.count_of("crushed") == 0


@everywhere
@pytest.mark.parametrize("velocity", [(6, 0, 0), (0, 10, 0), (0, -10, 0), (2, 3, 1)])
def test_a_jump_on_a_moving_deck_is_the_same_jump(conditions, velocity):
    course, deck = on_deck(conditions)

    def carry(time):
        course.move(deck, np.multiply(velocity, time) - (0, 0.1, 0))

    before = len(course.run(0.3, each_tick=carry))
    run = course.run(1, jump=True, each_tick=carry)
    relative = run.positions - np.outer((before + 1 + np.arange(len(run))) * course.dt, velocity)
    assert relative[:, 1].max() - SKIN == pytest.approx(1.2, abs=0.01)
    assert relative[-1] == pytest.approx((0, SKIN, 0), abs=1e-4)
    assert run.count_of("landed") == 1


@everywhere
@pytest.mark.parametrize("lift", [-10, -2, 0, 3])
def test_releasing_jump_cuts_the_rise_from_the_lift(conditions, lift):
    course, deck = on_deck(conditions)

    def carry(time):
        course.move(deck, (0, lift * time - 0.1, 0))

    course.run(0.3, each_tick=carry)
    rise = course.run(0.1, jump=True, each_tick=carry)[-1].velocity.y - lift
    after = course.tick(each_tick=carry)
    assert after.velocity.y - lift == pytest.approx(rise / 2 - GRAVITY * course.dt, abs=1e-6)


@everywhere
@pytest.mark.parametrize(("keep", "kept"), [("all", (4, 2)), ("upward", (0, 2)), ("none", (0, 0))])
def test_platform_velocity_says_what_is_kept(conditions, keep, kept):
    course, deck = on_deck(conditions, platform_velocity=keep)
    after = course.tick(
        jump=True, each_tick=lambda time: course.move(deck, (4 * time, 2 * time - 0.1, 0))
    )
    rise = math.sqrt(2 * GRAVITY * 1.2) - GRAVITY * course.dt
    assert after.velocity == pytest.approx((kept[0], rise + kept[1], 0), abs=1e-6)


@everywhere
def test_leaving_a_turntable_keeps_the_velocity_of_that_point(conditions):
    course, deck = on_deck(conditions, (0, 0, 3))

    def spin(time):
        course.move(deck, (0, -0.1, 0), turned(y=180 * time))

    course.run(0.5, each_tick=spin)
    after = course.tick(jump=True, each_tick=spin)
    expected = np.cross((0, math.pi, 0), after.position)
    assert after.velocity[::2] == pytest.approx(expected[::2], abs=1e-4)


@everywhere
def test_walking_off_keeps_the_decks_velocity(conditions):
    course, deck = on_deck(conditions, size=2)
    run = course.run(
        2,
        (0, 1),
        each_tick=lambda time: course.move(deck, (4 * time, -0.1, 0)),
        until=lambda now: not now.grounded,
    )
    assert run[-1].velocity[::2] == pytest.approx((4, 5), abs=1e-6)


@everywhere
@pytest.mark.parametrize("speed", [1, 10, 100])
@pytest.mark.parametrize("move", [(0, 0), (0, -1)])
def test_a_thin_fast_wall_pushes(conditions, speed, move):
    course = Course(conditions)
    wall = course.mover((0, 2, -0.5), (9, 4, 0.01))
    course.start()
    run = course.run(1, move, each_tick=lambda time: course.move(wall, (0, 2, speed * time - 0.5)))
    assert run[-1].position == pytest.approx((0, SKIN, speed - 0.495 + REACH), abs=1e-4)
    assert run.always_grounded
    assert run.count_of("crushed") == 0


@everywhere
def test_a_moving_wall_does_not_slow_a_fall(conditions):
    course = Course(conditions, floor=False)
    wall = course.mover((0, 0, -0.5), (9, 50, 0.01))
    run = course.start().run(1, each_tick=lambda time: course.move(wall, (0, 0, 5 * time - 0.5)))
    assert run[-1].position == pytest.approx((0, -GRAVITY / 2, 4.505 + REACH), abs=1e-4)


@everywhere
def test_following_a_wall_that_moves_away_is_smooth(conditions):
    course = Course(conditions)
    wall = course.mover((0, 2, 1), (9, 4, 0.2))
    course.start()
    run = course.run(2, (0, 1), each_tick=lambda time: course.move(wall, (0, 2, 1 + 3 * time)))
    assert np.diff(run.positions[len(run) // 2 :, 2]) == pytest.approx(3 * course.dt, rel=1e-3)


@everywhere
@pytest.mark.parametrize("rate", [60, 360])
def test_a_revolving_door_pushes(conditions, rate):
    course = Course(conditions)
    door = course.mover((0, 1.5, 0), (0.02, 3, 40))
    course.start((0.6, 0, 2))
    for _ in range(round(60 / rate / course.dt)):
        now = course.tick(
            each_tick=lambda time: course.move(door, (0, 1.5, 0), turned(y=rate * time))
        )
        seen_by_door = Rotation.from_quat(turned(y=-rate * course.time)).apply(now.position)
        assert seen_by_door[0] > RADIUS + 0.01 - 1e-3
        assert not now.events


@everywhere
@pytest.mark.parametrize("speed", [0.5, 20])
@pytest.mark.parametrize("thickness", [0.01, 2])
def test_squeezed_against_a_wall_it_is_crushed_and_not_pushed_through(conditions, speed, thickness):
    course = Course(conditions)
    course.block((-9, 0, 0.5), (9, 5, 0.51))
    press = course.mover((0, 2, -0.5 - thickness / 2), (9, 4, thickness))
    course.start()

    def close(time):
        course.move(press, (0, 2, min(speed * time, 0.95) - 0.5 - thickness / 2))

    run = course.run(2.5, each_tick=close)
    assert speed * (run.tick_of("crushed") + 1) * course.dt > 1 - 2 * REACH
    assert run.positions[:, 2].max() <= 0.5 - RADIUS + 1e-6
    assert run.heights == pytest.approx(SKIN / 2, abs=SKIN)


@everywhere
@pytest.mark.parametrize("what", ["ceiling", "lift"])
def test_crushed_between_floor_and_ceiling(conditions, what):
    course = Course(conditions, floor=what == "ceiling")
    start, speed = (2.5, -2) if what == "ceiling" else (-0.5, 2)
    if what == "lift":
        course.block((-9, 2, -9), (9, 2.01, 9))
    body = course.mover((0, start, 0), (6, 1, 6))
    course.start()
    for _ in range(round(0.5 / course.dt)):
        now = course.tick(each_tick=lambda time: course.move(body, (0, start + speed * time, 0)))
        crushed = "crushed" in [event.kind for event in now.events]
        assert crushed or overlap_of(course.hero, world_triangles(body)) < 1e-3
        assert -1e-6 <= now.position.y <= 2 - HEIGHT + 1e-6
    assert crushed


@everywhere
def test_falls_when_its_ground_is_removed(conditions):
    course = Course(conditions)
    deck = course.mover((0, 0.2, 0), (2, 0.2, 2))
    course.start((0, 0.3, 0)).tick()
    assert course.hero.ground.body is deck
    course.world.remove(deck)
    course.mover((50, 0, 0), (1, 1, 1))  # Takes over the deck's row.
    assert (course.hero.ground, course.hero.contacts) == (None, ())
    now = course.tick()
    assert not now.grounded
    assert now.position == pytest.approx((0, 0.3 + SKIN - GRAVITY * course.dt**2 / 2, 0), abs=1e-6)


def test_a_teleported_body_drags_nobody():
    course, deck = on_deck(Conditions())
    deck.teleport((100, 0, 0))
    now = course.tick()
    assert not now.grounded
    assert now.position.x == now.velocity.x == 0
