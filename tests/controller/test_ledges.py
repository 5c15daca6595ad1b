import math

import numpy as np
import pytest
from course import (
    HEIGHT,
    RADIUS,
    SKIN,
    Conditions,
    Course,
    at_any_speed,
    everywhere,
    toward,
    turned,
)
from oracle import nearest, world_triangles

WALL = 3.0  # Where the ledge's face stands.


def ledge(conditions, height, depth=9):
    course = Course(conditions)
    course.block((-50, 0, WALL), (50, height, WALL + depth))
    return course


def leap(course, move=(0, 1), seconds=2.5, stop="mantle_finished", **options):
    course.run(1, move, until=lambda now: now.position.z > WALL - 1.2)
    return course.run(
        seconds, move, jump=True, until=lambda now: stop in [e.kind for e in now.events], **options
    )


def view_speed(course, run):
    return np.linalg.norm(np.diff([each.visual for each in run], axis=0), axis=1).max() / course.dt


@everywhere
@pytest.mark.parametrize("height", [1.5, 2.2, 3.05])
@pytest.mark.parametrize("angle", [0, 50])
def test_mantles_a_top_that_the_jump_misses(conditions, height, angle):
    course = ledge(conditions, height).start()
    run = leap(course, toward(angle))
    started, finished = run.tick_of("mantle_started"), run.tick_of("mantle_finished")
    assert (finished - started) * course.dt == pytest.approx(0.6, abs=course.dt)
    assert {each.mode for each in run[started:finished]} == {"mantling"}
    assert len({each.position for each in run[started:finished]}) == 1
    assert view_speed(course, run) < 12
    assert run[-1].visual == pytest.approx(run[-1].position, abs=1e-9)
    assert run[-1].position[1:] == pytest.approx((height + SKIN, WALL + RADIUS), abs=1e-5)
    assert run[-1].grounded
    assert run[-1].velocity.length() == pytest.approx(0.3 * 5, rel=0.01)
    assert run.count_of("landed") == 0


@pytest.mark.parametrize("height", [1.4, 2.2, 3.05])
def test_the_drawn_capsule_stays_outside_the_lip(height):
    course = ledge(Conditions(144), height).start()
    box = world_triangles(course.plan.bodies[1])
    for sample in leap(course):
        a, b = sample.visual + (0, RADIUS, 0), sample.visual + (0, HEIGHT - RADIUS, 0)
        assert nearest(box, a, b, within=1) > RADIUS - 1e-3


@everywhere
@at_any_speed
def test_a_late_jump_over_a_gap_is_saved(conditions, speed):
    course = Course(conditions, floor=False)
    course.block((-9, -9, 0.35), (9, 1, 90))
    course.start(walk_speed=speed).hero.velocity = course.vector((0, 0, speed))
    run = course.run(1.5, (0, 1))
    assert run.count_of("mantle_finished") == 1
    assert run[-1].position.y == pytest.approx(1 + SKIN)


@everywhere
@pytest.mark.parametrize("height", [0.6, 1.15])
def test_a_jump_that_clears_keeps_all_its_speed(conditions, height):
    course = ledge(conditions, height).start((0, 0, WALL - 1.75), acceleration=1e6)
    course.tick((0, 1))
    run = course.run(1, (0, 1), jump=True)
    assert run.count_of("mantle_started") == 0
    assert np.diff(run.positions[:, 2]) == pytest.approx(5 * course.dt, rel=1e-3)
    assert run[-1].position.y == pytest.approx(height + SKIN)


@everywhere
def test_a_tiny_miss_lands_by_itself(conditions):
    run = leap(ledge(conditions, 1.24).start(), seconds=1)
    assert run.count_of("mantle_started") == 0
    assert run[-1].position.y == pytest.approx(1.24 + SKIN)


def sloped(course, degrees):
    course.block((-50, 0, WALL), (50, 2, 9))
    course.slope(degrees, z=WALL, y=2, run=4)


REFUSED = {
    "too high": lambda course: course.block((-50, 0, WALL), (50, 3.15, 9)),
    "stacked too high": lambda course: [
        course.block((-50, y, WALL), (50, y + 1, 9)) for y in range(5)
    ],
    "sloped": lambda course: sloped(course, 7),
    "thin": lambda course: course.block((-50, 0, WALL), (50, 2, WALL + 0.1)),
    "shallow": lambda course: [
        course.block((-50, 0, WALL), (50, 2, 9)),
        course.block((-50, 0, WALL + 0.3), (50, 9, 9)),
    ],
    "no headroom": lambda course: [
        course.block((-50, 0, WALL), (50, 2, 9)),
        course.block((-50, 3.7, WALL), (50, 9, 9)),
    ],
    "roof over the way": lambda course: [
        course.block((-50, 0, WALL), (50, 2, 9)),
        course.block((-50, 3.3, 0), (50, 3.4, WALL)),
    ],
}


@everywhere
@pytest.mark.parametrize("why", REFUSED)
def test_refuses(conditions, why):
    course = Course(conditions)
    REFUSED[why](course)
    run = leap(course.start(), seconds=1.5)
    assert run.count_of("mantle_started") == 0
    assert run[-1].position.y == pytest.approx(SKIN)


@everywhere
@pytest.mark.parametrize(("degrees", "limit"), [(4, 5), (25, 30)])
def test_takes_a_top_under_ledge_max_slope(conditions, degrees, limit):
    course = Course(conditions)
    sloped(course, degrees)
    end = leap(course.start(ledge_max_slope=limit))[-1]
    assert end.grounded
    assert end.position.y > 2


@everywhere
def test_no_grab_when_grounded_idle_leaving_or_switched_off(conditions):
    course = ledge(conditions, 1.8).start()
    runs = [course.run(1.5, (0, 1)), course.run(1, jump=True), course.run(0.1)]
    runs += [course.run(1, (0, -0.01), jump=True), course.run(0.1)]
    course.hero.settings = course.hero.settings.replace(ledge_grab=False)
    runs.append(course.run(1, (0, 1), jump=True))
    assert [run.count_of("mantle_started") for run in runs] == [0] * 6


@everywhere
@pytest.mark.parametrize("yaw", [10, 30, 45])
@pytest.mark.parametrize("aim", [0, 0.2, 0.9, 1.5])
def test_a_turned_box_is_refused_or_stood_on(conditions, yaw, aim):
    course = Course(conditions)
    course.plan.add_box((0, 1, WALL + 1.2), (2, 2, 2), rotation=turned(y=yaw))
    run = leap(course.start((aim, 0, 0)), seconds=1.5)
    assert run.count_of("mantle_started") == run.count_of("mantle_finished")
    rest = course.run(1)[-1]
    assert rest.grounded
    assert rest.position.y == pytest.approx(2 * run.count_of("mantle_started") + SKIN)


def hanging(conditions, pose=lambda time: ((0, 1, WALL + 2), None)):
    course = Course(conditions)
    body = course.mover((0, 1, WALL + 2), (12, 2, 4))
    course.start()

    def carry(time):
        course.move(body, *pose(time))

    course.run(1, (0, 1), each_tick=carry, until=lambda now: now.position.z > WALL - 1.2)
    run = course.run(
        1, (0, 1), jump=True, each_tick=carry, until=lambda now: now.mode == "mantling"
    )
    assert run[-1].mode == "mantling"
    return course, body, carry


@everywhere
@pytest.mark.parametrize(
    ("velocity", "spin"), [((2, 0, 0), 0), ((0, 0.6, 1), 0), ((0, -0.3, -2), 0), ((0, 0, 0), 20)]
)
def test_follows_a_moving_ledge(conditions, velocity, spin):
    def pose(time):
        return np.multiply(velocity, time) + np.array((0, 1, WALL + 2)), turned(y=spin * time)

    course, body, carry = hanging(conditions, pose)
    run = course.run(1, each_tick=carry, until=lambda now: now.mode != "mantling")
    assert run.count_of("mantle_finished") == 1
    assert view_speed(course, run) < 12
    assert course.hero.ground.body is body
    assert run[-1].position.y == pytest.approx(2 + SKIN + velocity[1] * course.time, abs=1e-5)


@everywhere
@pytest.mark.parametrize("cause", ["crouch", "removed", "blocked"])
@pytest.mark.parametrize("after", [0.1, 0.5])
def test_lets_go_cleanly(conditions, cause, after):
    course, body, _ = hanging(conditions)
    run = course.run(after)
    if cause == "removed":
        course.world.remove(body)
    elif cause == "blocked":
        course.mover((0, 2.5, WALL + 0.6), (3, 1, 0.6))
    run += course.run(2, crouch=cause == "crouch")
    assert run.count_of("mantle_finished") == 0
    assert view_speed(course, run) < 12
    assert run[-1].position.y == pytest.approx(SKIN)
    assert run[-1].visual == pytest.approx(run[-1].position, abs=1e-5)


def test_waits_before_the_next_grab():
    course, _, _ = hanging(Conditions())
    course.tick((0, 1), crouch=True, gravity_scale=0)
    run = course.run(1, (0, 1), gravity_scale=0)
    assert run.tick_of("mantle_started") * course.dt == pytest.approx(0.4, abs=0.04)


@pytest.mark.parametrize("seconds", [0.3, 1.5])
def test_mantle_time_sets_the_length_and_the_edge_is_reported(seconds):
    course = ledge(Conditions(), 2).start(mantle_time=seconds)
    leap(course, stop="mantle_started")
    mantle = course.hero.mantle
    assert (*mantle.edge, *mantle.facing) == pytest.approx((0, 2, WALL, 0, 0, 1), abs=1e-6)
    run = course.run(2, until=lambda now: now.grounded)
    assert len(run) == math.ceil(seconds * 60)
    assert course.hero.mantle is None


def vent(conditions, floor, clearance=1.3):
    course = ledge(conditions, floor)
    course.block((-50, floor + clearance, WALL), (50, floor + 5, WALL + 9))
    return course.start()


@everywhere
def test_a_crouched_character_mantles_into_a_vent_and_stays_crouched_in_it(conditions):
    course = vent(conditions, 2)
    course.run(2, (0, 1), crouch=True)
    run = leap(course, crouch=True)
    assert run[-1].position[1:] == pytest.approx((2 + SKIN, WALL + RADIUS), abs=1e-5)
    assert course.run(0.5).always_grounded and course.hero.crouched


@pytest.mark.parametrize(("clearance", "crouch"), [(1.3, False), (1.05, True)])
def test_a_vent_that_the_capsule_does_not_fit_is_not_mantled(clearance, crouch):
    course = vent(Conditions(), 2, clearance)
    course.run(2, (0, 1), crouch=crouch)
    assert leap(course, crouch=crouch).count_of("mantle_started") == 0


@pytest.mark.parametrize(("height", "mantles"), [(3.05, 1), (3.2, 0)])
def test_crouching_in_the_air_reaches_no_higher(height, mantles):
    course = ledge(Conditions(), height).start()
    course.run(1, (0, 1))
    course.tick((0, 1), jump=True)
    assert course.run(1, (0, 1), jump=True, crouch=True).count_of("mantle_started") == mantles


@pytest.mark.parametrize("whose", ["ledge", "character"])
@pytest.mark.parametrize(("speed", "limit", "mantles"), [(9, 10, 1), (11, 10, 0), (11, 12, 1)])
def test_a_ledge_that_passes_too_fast_is_not_grabbed(whose, speed, limit, mantles):
    course = Course(Conditions())
    train = course.mover((0, 1, WALL + 1), (200, 2, 2))
    course.start((0, 1, WALL - RADIUS - SKIN), ledge_max_speed=limit, air_acceleration=0)
    train_speed = speed * (whose == "ledge")
    course.hero.add_impulse((speed - train_speed, 0, 0))
    run = course.run(
        0.2, (0, 1), each_tick=lambda time: course.move(train, (train_speed * time, 1, WALL + 1))
    )
    assert run.count_of("mantle_started") == mantles
