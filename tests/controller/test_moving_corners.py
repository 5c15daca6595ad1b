"""Where a moving body meets the level, the character must give way exactly, and not shake."""

import math

import numpy as np
import pytest
from course import CONDITIONS, HEIGHT, REACH, SKIN, Course, everywhere, toward, turned
from oracle import overlap_of, world_triangles


def wall(course, z, heading):
    """Its face goes through (0, z), and is square to a heading."""
    x, forward = toward(heading)
    course.plan.add_box((x / 2, 2, z + forward / 2), (60, 4, 1), rotation=turned(y=heading))


@everywhere
@pytest.mark.parametrize("drift", [0.2, 0.4])
def test_it_rests_in_a_corner_that_its_deck_would_drag_it_out_of(conditions, drift):
    course = Course(conditions, floor=False)
    wall(course, 1, 0)
    wall(course, 1, 35)
    deck = course.mover((0, -0.1, 0), (60, 0.2, 60))

    def carry(time):
        course.move(deck, (-drift * time, -0.1, 4 * time))

    course.start((-0.3, SKIN, 0.5)).run(1, toward(14), each_tick=carry)
    run = course.run(0.5, toward(14), each_tick=carry)
    corner = (-REACH * math.tan(math.radians(35 / 2)), SKIN, 1 - REACH)
    assert np.ptp(run.positions, axis=0).max() < 1e-6
    assert run[-1].position == pytest.approx(corner, abs=1e-3)


@everywhere
@pytest.mark.parametrize("angle", [15, 30, 60])
def test_a_closing_wedge_moves_it_on_at_the_full_distance_from_both_sides(conditions, angle):
    course = Course(conditions)
    wall(course, 0, angle)
    press = course.mover((0, 2, -1.5), (60, 4, 1))

    def close(time):
        course.move(press, (0, 2, time - 1.5))

    course.start((0, SKIN, -0.65)).run(0.5, each_tick=close)
    for _ in range(5):
        x, _, z = course.tick(each_tick=close).position
        assert z - (course.time - 1) == pytest.approx(REACH, abs=1e-5)
        assert -np.dot((x, z), toward(angle)) == pytest.approx(REACH, abs=1e-5)


@everywhere
@pytest.mark.parametrize("keep", ["none", "upward"])
def test_a_deck_does_not_scoop_up_one_that_has_walked_off_its_front(conditions, keep):
    course = Course(conditions, floor=False)
    deck = course.mover((0, -0.1, -1), (2, 0.2, 2))

    def advance(time):
        course.move(deck, (0, -0.1, time - 1))

    course.start((0, SKIN, -0.1), platform_velocity=keep, walk_speed=0.4)
    run = course.run(2, (0, 1), each_tick=advance)
    assert run.count_of("landed") == 0 and run[-1].position.y < -1


@pytest.mark.parametrize("conditions", CONDITIONS[:3], ids=lambda each: f"{each.rate}Hz")
def test_one_that_is_put_into_a_wall_as_a_body_hits_it_gets_out_of_the_wall(conditions):
    course = Course(conditions)
    course.block((-9, 0, 0.1), (9, 5, 0.11))
    plate = course.mover((0, 2, -0.35), (9, 4, 0.01))
    course.start((0, SKIN, 0), check_overlap=False)
    course.run(0.1, each_tick=lambda _: course.move(plate, (0, 2, -0.05)))
    level = [world_triangles(body) for body in course.world.bodies if not body.moving]
    assert overlap_of(course.hero, np.vstack(level)) < 1e-3


@everywhere
def test_on_a_fixed_steep_face_it_steers_as_if_it_had_never_been_on_a_deck(conditions):
    course = Course(conditions, floor=False)
    course.slope(70, y=-50, z=-17, run=20)
    deck = course.mover((0, -0.1, -1), (20, 0.2, 2))

    def carry(time):
        course.move(deck, (4 * time, -0.1, -1))

    course.start((0, SKIN, -0.5), ledge_grab=False, walk_speed=3, air_acceleration=30)
    course.run(0.2, each_tick=carry)
    course.run(2, (0, 1), each_tick=carry, until=lambda now: now.mode == "sliding")
    run = course.run(0.8, (-1, 0), each_tick=carry)
    assert run[-1].velocity[0] == pytest.approx(-3, abs=1e-3)


def deck_under_a_kerb(conditions, speed):
    """The kerb is 5 cm high and ends at z = 0. The deck slides in under it."""
    course = Course(conditions, floor=False)
    course.block((-9, -1, -30), (9, 0.05, 0))
    deck = course.mover((0, -0.1, 0), (8, 0.2, 100))
    return course, lambda time: course.move(deck, (0, -0.1, -speed * time))


@everywhere
@pytest.mark.parametrize("speed", [4, 9])
def test_being_carried_onto_a_kerb_is_no_faster_than_the_deck(conditions, speed):
    course, slide = deck_under_a_kerb(conditions, speed)
    run = course.start((0, SKIN, 2)).run(1, each_tick=slide)
    assert -np.diff(run.positions[:, 2]).min() == pytest.approx(speed * course.dt, abs=1e-6)
    assert not course.hero.ground.body.moving


@everywhere
@pytest.mark.parametrize("speed", [9, 14])
def test_a_walk_from_a_kerb_skids_onto_a_deck_that_comes_at_it(conditions, speed):
    course, slide = deck_under_a_kerb(conditions, speed)
    course.start((0, 0.05 + SKIN, -3), walk_speed=4, acceleration=8, braking=8)
    run = course.run(2, (0, 1), each_tick=slide, until=lambda each: each.position.z > 0.9)
    assert np.diff(run.positions[:, 2]).min() > 0
    assert run[-1].position.z > 0.9  # It takes 4 m/s a metre to stop at 8 m/s².


@everywhere
def test_one_who_walks_away_from_a_kerb_is_not_carried_up_it(conditions):
    course = Course(conditions, floor=False)
    course.block((-9, 0.02, 1), (9, 0.25, 9))
    deck = course.mover((0, -0.1, -10), (4, 0.2, 40))
    course.start((0, SKIN, 0), walk_speed=1)
    run = course.run(2, (0, -1), each_tick=lambda time: course.move(deck, (0, -0.1, 3 * time - 10)))
    assert run.heights == pytest.approx(SKIN, abs=1e-6)
    assert np.ptp(run.positions[-10:], axis=0).max() < 1e-6


@everywhere
def test_a_ceiling_that_sinks_into_the_skin_lowers_the_feet_smoothly(conditions):
    """The room that is left is shared between head and feet, so they sink at half its speed."""
    course, skin, speed = Course(conditions), 0.05, 0.1
    top = HEIGHT + 2 * skin + 0.5
    ceiling = course.mover((0, top, 0), (9, 1, 9))
    course.start((0, skin, 0), skin=skin, crouch_height=HEIGHT)
    run = course.run(0.9, each_tick=lambda time: course.move(ceiling, (0, top - speed * time, 0)))
    times = np.arange(1, len(run) + 1) * course.dt
    assert run.heights == pytest.approx(skin - speed * times / 2, abs=2 * skin / 64)
    assert run.count_of("crushed") == 0
