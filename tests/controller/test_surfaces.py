"""One-way floors, friction, and the face that is stood on."""

import math
from itertools import pairwise

import numpy as np
import pytest
from course import HEIGHT, RADIUS, SKIN, Course, at_any_speed, everywhere, turned

from surefoot.controller import Character, Intent, Settings
from surefoot.world import World

DT = 1 / 60


def one_way(course, top, thickness=0.2, z=(-6, 6), rotation=None):
    """A slab. Where the course is merged, it is a fine mesh with no known outside."""
    center, size = (0, top - thickness / 2, sum(z) / 2), (12, thickness, z[1] - z[0])
    body = course.mover(center, size, rotation)
    if course.conditions.merged:
        faces = body.triangles[:, ::-1]
        for _ in range(3):
            (a, b, c), (d, e, f) = (
                faces.swapaxes(0, 1),
                (faces + faces[:, (1, 2, 0)]).swapaxes(0, 1) / 2,
            )
            faces = np.vstack(
                [np.stack(t, 1) for t in ((a, d, f), (d, b, e), (f, e, c), (d, e, f))]
            )
        course.world.remove(body)
        indices = np.arange(3 * len(faces)).reshape(-1, 3)
        pose = {"position": body.position, "rotation": body.rotation, "moving": True}
        body = course.world.add_mesh(faces.reshape(-1, 3), indices, **pose)
    body.one_way = True
    return body


def seen(run):
    return [(each.position, each.mode, [event.kind for event in each.events]) for each in run]


@everywhere
@pytest.mark.parametrize("thickness", [0.01, 0.5])
def test_a_jump_goes_up_through_and_lands_on_top(conditions, thickness):
    course, free = Course(conditions), Course(conditions)
    slab = one_way(course, 2.0, thickness)
    run, arc = (each.start(jump_height=2.3).run(1.2, jump=True) for each in (course, free))
    landing = run.tick_of("landed")
    assert seen(run[:landing]) == seen(arc[:landing])
    assert run.heights[landing:] == pytest.approx(2 + SKIN, abs=1e-6)
    assert course.hero.ground.body is slab


@everywhere
@pytest.mark.parametrize("short_by", [0.02, 0.05, 0.15, 0.7])
@pytest.mark.parametrize("at_a_wall", [False, True])
def test_a_jump_that_falls_short_is_as_if_nothing_were_there(conditions, short_by, at_a_wall):
    def play(top):
        course = Course(conditions)
        if at_a_wall:
            course.block((-9, 0, 0.4), (9, 9, 2))
        one_way(course, top + short_by, 0.3)
        return seen(course.start(jump_height=2).run(1.1, (0.3, 0.6), jump=True))

    assert play(2 + SKIN) == play(50)


@everywhere
@pytest.mark.parametrize("top", [0.1, 0.3, 1.0, 1.7])
@pytest.mark.parametrize("jump", [False, True])
def test_it_is_passed_from_the_side(conditions, top, jump):
    def play(top):
        course = Course(conditions)
        one_way(course, top + jump * 1.0, z=(1, 3))
        return seen(course.start(jump_height=1).run(1, (0, 1), jump=jump))

    assert play(top) == play(50)


@everywhere
def test_it_holds_a_fall_at_600_metres_a_second(conditions):
    course = Course(conditions, floor=False)
    one_way(course, 0, 0.01)
    course.start((0, 25, 0)).hero.velocity = course.vector((0, -600, 0))
    assert course.run(0.2).heights[-1] == pytest.approx(SKIN, abs=1e-6)


@everywhere
@at_any_speed
def test_it_is_walked_onto_along_and_off_like_any_floor(conditions, speed):
    course = Course(conditions, floor=False)
    course.block((-5, -1, -5), (5, 0, 0.1))
    one_way(course, 0, z=(0.1, 0.5))
    one_way(course, 0, z=(0.5, 1))
    course.block((-5, -1, 1), (5, 0, 9))
    run = course.start(walk_speed=speed).run(9, (0, 1), until=lambda each: each.position.z > 1.2)
    assert run.always_grounded
    assert run.heights == pytest.approx(SKIN, abs=1e-3)


@everywhere
@at_any_speed
@pytest.mark.parametrize("slope", [20, 45])
def test_a_one_way_ramp_leads_up_to_a_one_way_landing(conditions, speed, slope):
    course, rise = Course(conditions), 0.6 * math.tan(math.radians(slope))
    ramp = course.mover((0, 0, 0.4), (1, 1, 1))
    course.world.remove(ramp)
    course.world.add_ramp(ramp.position, (4, rise, 0.6), rotation=ramp.rotation, one_way=True)
    one_way(course, rise, z=(1, 9))
    run = course.start(walk_speed=speed).run(9, (0, 1), until=lambda each: each.position.z > 1.3)
    assert run.always_grounded
    assert run.heights[-1] == pytest.approx(rise + SKIN, abs=1e-6)


@everywhere
def test_its_edge_holds_half_a_radius_out(conditions):
    course = Course(conditions, floor=False)
    one_way(course, 0, z=(-4, 0))
    course.start((0, 0.3, RADIUS / 2)).run(0.4)
    assert course.run(0.3).always_grounded
    assert course.run(1, jump=True)[-1].grounded
    assert course.run(0.3, (0, -1)).heights[-1] == pytest.approx(SKIN, abs=1e-6)


@everywhere
def test_it_never_stops_standing_up(conditions):
    course = Course(conditions)
    one_way(course, 1.5)
    course.start().run(0.1, crouch=True)
    assert course.run(0.1).heights == pytest.approx(SKIN, abs=1e-6)
    assert course.hero.height == HEIGHT


@everywhere
@pytest.mark.parametrize("tilt", [0, 30])
@pytest.mark.parametrize("lift", [0, 3, -3])
def test_crouch_and_jump_drop_through_one_floor(conditions, tilt, lift):
    course = Course(conditions, floor=False)
    # The character stands beside the seam between two bodies.
    seams = [(-6, 6)] if tilt else [(-6, 0.05), (0.05, 6)]
    floors = [(0, z) for z in seams] + [(-2.5, (-6, 6))]
    bodies = [one_way(course, top, 0.02, z, turned(x=tilt)) for top, z in floors]

    def ride(time):
        for body, (top, z) in zip(bodies, floors, strict=True):
            course.move(body, (0, top - 0.01 + lift * time, sum(z) / 2), turned(x=tilt))

    course.start((0, 0.2, 0)).run(0.6, each_tick=ride)
    assert course.run(0.1, each_tick=ride, crouch=True).always_grounded
    run = course.run(1, each_tick=ride, crouch=True, jump=True)
    assert (run.count_of("jumped"), run.count_of("landed")) == (0, 1)
    assert course.hero.ground.body is bodies[-1]


@everywhere
def test_crouch_and_jump_is_a_jump_where_a_solid_floor_is_in_the_way(conditions):
    course = Course(conditions)
    one_way(course, 0.02, 0.01)
    course.start((0, 0.02, 0)).run(0.1)
    assert course.run(0.1, crouch=True, jump=True).count_of("jumped") == 1


@everywhere
@pytest.mark.parametrize("speed", [0.93, 10])
def test_a_moving_one_passes_going_down_and_lifts_going_up(conditions, speed):
    course = Course(conditions)
    slab = one_way(course, 2.5)
    course.start()

    def travel(time):
        course.move(slab, (0, abs(3 - speed * time) - 0.6, 0))

    assert course.run(3 / speed, each_tick=travel).heights == pytest.approx(SKIN, abs=1e-6)
    run = course.run(2 / speed, each_tick=travel)
    assert run.heights[-1] == pytest.approx(speed * course.time - 3.5 + SKIN, abs=1e-6)
    assert run[-1].grounded


@everywhere
@pytest.mark.parametrize("tilt", [10, 30, 45])
@pytest.mark.parametrize("speed", [0.5, 4])
@pytest.mark.parametrize("gap", [0, 0.002])
def test_a_tilted_one_lifts_a_character_that_it_presses_against_a_wall(
    conditions, tilt, speed, gap
):
    course = Course(conditions)
    course.block((-9, 0, RADIUS + SKIN + gap), (9, 9, 1))
    slab = one_way(course, -0.5, rotation=turned(x=tilt))  # It leads down toward the wall.

    def rise(time):
        course.move(slab, (0, speed * time - 0.6, 0), turned(x=tilt))

    feet = course.start().run(2 / speed, each_tick=rise)[-1].position
    normal = np.array((0, math.cos(math.radians(tilt)), math.sin(math.radians(tilt))))
    from_middle = np.add(feet, (0, RADIUS - (speed * course.time - 0.6), 0))
    assert from_middle @ normal == pytest.approx(0.1 + RADIUS + SKIN, abs=1e-4)


@everywhere
@pytest.mark.parametrize("speed", [0.2, 10])
def test_one_that_lifts_a_character_into_a_ceiling_passes_through_it(conditions, speed):
    course = Course(conditions, floor=False)
    course.block((-9, HEIGHT + 0.1, -9), (9, 3, 9))
    slab = one_way(course, 0)
    run = course.start().run(1, each_tick=lambda t: course.move(slab, (0, speed * t - 0.1, 0)))
    assert run.count_of("crushed") == 0
    assert run.heights[-1] < 0


@everywhere
def test_turned_on_its_side_it_is_a_gate_that_opens_one_way(conditions):
    course = Course(conditions)
    one_way(course, 0.1, z=(-5, 7), rotation=turned(x=90))  # Its top faces +Z, at z = 1.1.
    assert course.start().run(0.8, (0, 1)).positions[-1, 2] > 3
    back = course.run(1.5, (0, -1))
    assert back.positions[-1, 2] == pytest.approx(1.1 + RADIUS + SKIN, abs=1e-6)


@pytest.mark.parametrize("slope", [0, 30])
def test_feet_that_are_put_on_it_stand(slope):
    world = World()
    world.add_box((0, 0, 0), (9, 0.01, 9), rotation=turned(x=slope), one_way=True)
    hero = Character(world, position=world.raycast((0, 5, 0), (0, -1, 0), 9).point)
    for _ in range(10):
        hero.step(Intent(), DT)
        assert hero.grounded


def test_the_storeys_of_one_mesh_hold_apart():
    world = World()
    sheet = np.array([(-9, 0, -9), (9, 0, -9), (0, 0, 9)])
    storeys = np.vstack([sheet + np.array((0, y, 0)) for y in (0, 1, 2)])
    world.add_mesh(storeys, np.arange(9).reshape(3, 3), one_way=True)
    hero, heights = Character(world, Settings(jump_height=1.2)), []
    for crouch in (False, False, True, True):
        for tick in range(60):
            hero.step(Intent(jump=5 < tick < 50, crouch=crouch), DT)
        heights.append(hero.position.y - SKIN)
    assert heights == pytest.approx([1, 2, 1, 0], abs=1e-6)


@everywhere
@pytest.mark.parametrize(("near", "far"), [(1, 0.1), (0.1, 1), (2, 0)])
@pytest.mark.parametrize("move", [0, 1])
def test_each_friction_applies_on_its_own_side_of_a_seam(conditions, near, far, move):
    course = Course(conditions, floor=False)
    course.mover((0, -1, -19), (9, 2, 40)).friction = near
    course.mover((0, -1, 21), (9, 2, 40)).friction = far
    course.start(walk_speed=50, acceleration=6, braking=4).tick()
    course.hero.velocity = course.vector((0, 0, 8))
    run = course.run(0.4, (0, move))
    assert run.positions[0, 2] < 1 < run.positions[-2, 2]
    for before, after in pairwise(run):
        rate = (6 if move else -4) * (near if before.position.z < 1 else far)
        assert after.velocity.z - before.velocity.z == pytest.approx(rate * course.dt, abs=1e-9)


def test_the_ground_and_a_ray_name_the_face_as_the_caller_numbered_it():
    rng, world = np.random.default_rng(0), World()
    vertices = [(x, 0.02 * x * z, z) for x in range(6) for z in range(6)]
    cells = [6 * x + z for x in range(5) for z in range(5)]
    faces = [(n, n + 1, n + 7) for n in cells] + [(n, n + 7, n + 6) for n in cells]
    faces = rng.permutation(faces + [(n, n, n + 1) for n in cells])  # A third have no area.
    world.add_mesh(vertices, faces)
    hero = Character(world)
    for index, face in enumerate(faces):
        if len(set(face)) == 3:
            middle = np.mean([vertices[corner] for corner in face], axis=0)
            hero.teleport(middle)
            hero.step(Intent(), DT)
            assert hero.ground.face == index
            assert world.raycast(middle + np.array((0, 1, 0)), (0, -1, 0), 2).face == index


def test_a_climber_on_the_way_down_steps_off_onto_a_one_way_floor():
    world = World()
    world.add_box((0, 3, 1), (1, 6, 0.1), ladder=True)
    deck = world.add_box((0, 2.95, 0), (9, 0.1, 9), one_way=True)
    hero = Character(world, position=(0, 3.01, 0))
    for _ in range(40):
        hero.step(Intent(move=(0, 1)), DT)
    assert hero.mode == "climbing"
    for _ in range(60):
        hero.step(Intent(move=(0, -1)), DT)
    assert hero.ground.body is deck


def test_a_ladder_leads_up_through_a_one_way_floor():
    world = World()
    world.add_box((0, -1, 0), (9, 2, 9))
    world.add_box((0, 1.5, 1), (1, 3, 0.1), ladder=True)
    deck = world.add_box((0, 2.95, 0), (9, 0.1, 9), one_way=True)
    hero = Character(world)
    for _ in range(100):
        hero.step(Intent(move=(0, 1)), DT)
    assert hero.ground.body is deck
