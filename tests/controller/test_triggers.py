"""Entering and leaving triggers."""

import copy
import pickle

import numpy as np
import pytest
from course import HEIGHT, RADIUS, Course, at_any_speed, everywhere, turned

from surefoot.controller import Character, Crowd, Intent, Settings
from surefoot.world import World

DT, STILL, AHEAD = 1 / 60, Intent(), Intent(move=(0, 1))


def trigger(course, center, size, rotation=None, name=None):
    body = course.mover(center, size, rotation)
    body.trigger, body.user_data = True, name
    return body


def crossings(*samples):
    return [(str(e.kind), e.body.user_data) for each in samples for e in each.events if e.body]


def names(hero):
    return [(str(event.kind), event.body.name) for event in hero.events if event.body]


def yard(**zone):
    world = World()
    world.add_box((0, -1, 0), (200, 2, 200))
    return world, world.add_box((0, 0, 0), (20, 20, 20), trigger=True, **{"name": "zone"} | zone)


@everywhere
@at_any_speed
def test_it_is_inside_for_as_long_as_the_capsule_touches(conditions, speed):
    course = Course(conditions)
    gate = trigger(course, (0, 1, 0.5), (4, 2, 0.1), name="gate")
    course.start(walk_speed=speed)
    run = []
    while course.position.z < 1:
        run.append(course.tick((0, 1)))
        gap = abs(course.position.z - 0.5) - 0.05 - RADIUS
        assert abs(gap) < 1e-4 or course.hero.inside == ((gate,) if gap < 0 else ())
    assert crossings(*run) == [("entered", "gate"), ("exited", "gate")]


@everywhere
@pytest.mark.parametrize("height", [0, 50])
def test_thin_triggers_at_600_metres_a_second_come_once_each_and_in_order(conditions, height):
    course = Course(conditions)
    for z in (9, 3, 6):
        trigger(course, (0, height, z), (4, 8, 0.01), name=z)
    course.start((0, height, 0), braking=0).tick()
    course.hero.velocity = course.vector((0, 0, 600))
    expected = [(kind, z) for z in (3, 6, 9) for kind in ("entered", "exited")]
    assert crossings(*course.run(0.1)) == expected


@everywhere
def test_a_flight_that_a_wall_turns_meets_what_is_on_its_real_path(conditions):
    course = Course(conditions, floor=False)
    course.block((1, -50, -50), (2, 50, 50))
    trigger(course, (0.9, 0, 0.7), (0.01, 8, 0.01), name="in the bend")
    trigger(course, (0.1, 0, 1.1), (0.01, 8, 0.01), name="inside the bend")
    course.start()
    course.hero.velocity = course.vector((600, 0, 600))
    assert crossings(*course.run(0.05)) == [("entered", "in the bend"), ("exited", "in the bend")]


@everywhere
@pytest.mark.parametrize("motion", ["slides", "spins"])
def test_a_fast_trigger_cannot_skip_a_character(conditions, motion):
    course = Course(conditions)
    if motion == "slides":
        beam = trigger(course, (0, 1, -9), (4, 2, 0.01), name="beam")
        run = course.start().run(0.1, each_tick=lambda t: course.move(beam, (0, 1, 600 * t - 9)))
    else:
        beam = trigger(course, (0, 1, 0), (21, 2, 0.01), name="beam")
        course.start((0, 0, 10))
        run = course.run(0.1, each_tick=lambda t: course.move(beam, (0, 1, 0), turned(y=1500 * t)))
    assert crossings(*run) == [("entered", "beam"), ("exited", "beam")]


def test_the_tip_of_a_beam_that_swings_past_in_one_tick_is_met():
    world = World()
    beam = world.add_box(
        (0, 1, 0), (0.01, 2, 20), rotation=turned(y=-40), moving=True, trigger=True, name="beam"
    )
    hero = Character(world, position=(0, 0, 10))
    beam.move_to(rotation=turned(y=40))
    hero.step(STILL, DT)
    world.step(DT)
    hero.step(STILL, DT)
    assert names(hero) == [("entered", "beam"), ("exited", "beam")]


@everywhere
def test_a_trigger_that_keeps_just_behind_a_runner_never_catches_it(conditions):
    course = Course(conditions, floor=False)
    wall = trigger(course, (0, 0, -0.4), (4, 80, 0.1))
    course.start().hero.velocity = course.vector((0, 0, 100))
    run = course.run(0.2, each_tick=lambda time: course.move(wall, (0, 0, 100 * time - 0.4)))
    assert crossings(*run) == []


@everywhere
def test_a_rider_does_not_brush_triggers_that_turn_with_the_deck(conditions):
    course = Course(conditions, floor=False)
    deck = course.mover((0, -0.5, 0), (20, 1, 20))
    inner = trigger(course, (0, 1, 0), (20, 2, 2 * (5 - RADIUS - 0.003)))
    course.start((0, 0, 5)).tick()

    def spin(time):
        course.move(deck, (0, -0.5, 0), turned(y=360 * time))
        course.move(inner, (0, 1, 0), turned(y=360 * time))

    assert crossings(*course.run(0.5, each_tick=spin)) == []


@everywhere
def test_a_rider_that_scrapes_along_a_wall_does_not_brush_a_trigger_behind_it(conditions):
    course = Course(conditions, floor=False)
    deck = course.mover((0, -0.5, 0), (20, 1, 20))
    behind = trigger(course, (0, 1, -RADIUS - 0.51), (20, 2, 1))
    course.block((RADIUS + 0.1, 0.1, -20), (2, 3, 20))
    course.start().tick()
    course.time = 0

    def drive(time):
        course.move(deck, (2 * time, -0.5, 12 * time))
        course.move(behind, (2 * time, 1, 12 * time - RADIUS - 0.51))

    assert crossings(*course.run(0.5, each_tick=drive)) == []
    assert course.position.z == pytest.approx(12 * course.time, abs=1e-4)


@everywhere
def test_a_fast_lift_takes_its_rider_through_a_trigger(conditions):
    course = Course(conditions, floor=False)
    lift = course.mover((0, -0.5, 0), (4, 1, 4))
    trigger(course, (0, 5, 0), (4, 0.01, 4), name="sheet")
    course.start().tick()
    course.time = 0
    run = course.run(0.1, each_tick=lambda time: course.move(lift, (0, 300 * time - 0.5, 0)))
    assert crossings(*run) == [("entered", "sheet"), ("exited", "sheet")]


@everywhere
def test_a_trigger_is_never_ground_wall_step_ledge_or_roof(conditions):
    def play(with_triggers):
        course = Course(conditions)
        for center, size in [
            ((0, 0.1, 1), (4, 0.2, 1)), ((0, 0.8, 3), (4, 1.6, 1)), ((0, 1.5, 0), (4, 0.2, 1)),
        ] * with_triggers:  # fmt: skip
            trigger(course, center, size)
        course.start().run(0.1, crouch=True)
        run = course.run(0.3, (0, 1)) + course.run(0.9, (0, 1), jump=True)
        return [(each.position, each.mode) for each in run], course.hero.height

    assert play(True) == play(False)


def test_crouching_ducks_out_of_a_trigger_overhead():
    world = World()
    world.add_box((0, -1, 0), (9, 2, 9))
    world.add_box((0, HEIGHT - 0.1, 0), (9, 0.01, 9), trigger=True, name="beam")
    hero, seen = Character(world), []
    for crouch in [False] * 3 + [True] * 3 + [False] * 3:
        hero.step(Intent(crouch=crouch), DT)
        seen += [kind for kind, _ in names(hero)]
    assert seen == ["entered", "exited", "entered"]


def test_a_teleport_crosses_nothing_on_the_way():
    world, zone = yard()
    hero = Character(world, position=(0, 0, -50))
    for z, events in [(50, []), (0, [("entered", "zone")]), (3, []), (-50, [("exited", "zone")])]:
        hero.teleport((0, 0, z))
        for expected in (events, []):
            hero.step(STILL, DT)
            assert names(hero) == expected
            assert hero.inside == ((zone,) if abs(z) < 10 else ())


WAYS_OUT = {
    "removed": lambda world, zone, hero: world.remove(zone),
    "replaced": lambda world, zone, hero: (world.remove(zone), world.add_box((50, 0, 0), (1,) * 3)),
    "teleported": lambda world, zone, hero: zone.teleport((0, 50, 0)),
    "made solid": lambda world, zone, hero: setattr(zone, "trigger", False),
    "ignored": lambda world, zone, hero: hero.ignore(zone),
    "masked": lambda world, zone, hero: setattr(hero, "settings", Settings(collision_mask=1)),
}


@pytest.mark.parametrize("way", WAYS_OUT)
@pytest.mark.parametrize("name", ["zone", None])
def test_every_way_out_gives_one_exit_also_after_a_restore(way, name):
    world, zone = yard(layer=3, name=name)
    hero = Character(world)
    hero.step(STILL, DT)
    WAYS_OUT[way](world, zone, hero)
    saved = hero.snapshot()
    for snapshot in (saved, saved.to_bytes(), pickle.loads(pickle.dumps(saved)), saved):
        hero.restore(snapshot)
        assert hero.inside == (zone,)
        for expected in ([("exited", zone)], []):
            hero.step(STILL, DT)
            assert [(event.kind, event.body) for event in hero.events if event.body] == expected
        assert hero.inside == ()


def test_snapshots_copies_and_pickles_keep_the_triggers_and_their_events():
    (world, _), (other, _) = yard(), yard()
    hero, twin = Character(world), Character(other, position=(50, 0, 0))
    outside = hero.snapshot()
    hero.step(STILL, DT)
    twin.restore(hero.snapshot().to_bytes())
    assert pickle.loads(pickle.dumps(hero.snapshot())) == hero.snapshot()
    for each in (twin, copy.copy(hero), copy.deepcopy(hero), pickle.loads(pickle.dumps(hero))):
        assert names(each) == [("entered", "zone")]
        each.step(STILL, DT)
        assert (names(each), each.inside) == ([], (each.world.body("zone"),))
    hero.restore(outside)
    assert hero.inside == ()
    hero.step(STILL, DT)
    assert names(hero) == [("entered", "zone")]


def test_bytes_name_a_trigger_that_is_missing():
    hero = Character(yard()[0], position=(0, 5, 0))
    hero.step(STILL, DT)
    with pytest.raises(ValueError, match='the body "zone"'):
        Character(World()).restore(hero.snapshot().to_bytes())


def test_it_can_be_in_any_number_of_triggers():
    world = World()
    zones = [world.add_box((0, 0, 0), (5 + n, 9, 9), trigger=True) for n in range(300)]
    hero = Character(world)
    hero.step(STILL, DT)
    assert [event.body for event in hero.events] == list(hero.inside) == zones
    world.remove(zones.pop(123))
    hero.step(STILL, DT)
    assert (len(hero.events), list(hero.inside)) == (1, zones)


@pytest.mark.parametrize("solid", [False, True])
def test_crowd_members_cross_as_lone_characters_do_on_any_number_of_threads(solid):
    world, _ = yard()
    starts = [(x, 0, z) for x in np.arange(-15, 15, 1.5) for z in np.arange(-17, 13, 2.0)]
    settings, moves = Settings(walk_speed=12, acceleration=1e6), np.tile((0, 1), (len(starts), 1))
    heroes, expected = [Character(world, settings, position=each) for each in starts], []
    for _ in range(8):
        for hero in heroes:
            hero.step(AHEAD, 1 / 30)
        expected.append([(names(hero), hero.inside) for hero in heroes])
    assert {"entered", "exited"} == {k for tick in expected[1:] for e, _ in tick for k, _ in e}
    for threads in (1, 3):
        crowd = Crowd(world, starts, settings, solid, threads=threads)
        for tick, wanted in enumerate(expected):
            before = crowd.snapshot()
            crowd.step(moves, 1 / 30)
            crowd.restore(before.to_bytes() if tick % 2 else before)
            crowd.step(moves, 1 / 30)
            assert [(names(member), member.inside) for member in crowd] == wanted
        for member in crowd:
            crowd.remove(member)
