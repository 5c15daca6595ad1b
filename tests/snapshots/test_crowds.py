"""Crowds and solid characters go back in time, and are copied, with everyone in their place."""

import copy
import pickle
import random

import numpy as np
import pytest
from funfair import DT, funfair, move_bodies

from surefoot.controller import Character, Crowd, Intent, Settings

FORMS = pytest.mark.parametrize(
    "form", [lambda value: value, lambda value: value.to_bytes()], ids=["value", "bytes"]
)
PLACES = [(x, 0.3, z) for x in (-1.5, -0.5, 0.5, 1.5) for z in (-1, 0, 1)]


def report_of(crowd):
    """With a touched character by its place in the crowd."""
    members = list(crowd)

    def called(body):
        character = getattr(body, "character", None)
        return members.index(character) if character in members else body.name

    seen = [
        (each.position, each.velocity, each.events, [called(c.body) for c in each.contacts])
        for each in members
    ]
    return repr(seen)


def mill(crowd, ticks):
    """Everyone makes for the middle, give or take."""
    reports = []
    for tick in ticks:
        chance = np.random.default_rng(tick // 20)
        moves = chance.normal(0, 2, (len(crowd), 2)) - crowd.positions[:, ::2]
        move_bodies(crowd.world, tick)
        crowd.step(moves, DT, jump=chance.random(len(crowd)) < 0.15)
        reports.append(report_of(crowd))
    return reports


def save(crowd, form):
    return form(crowd.world.snapshot()), form(crowd.snapshot())


def load(crowd, saved):
    crowd.world.restore(saved[0])
    crowd.restore(saved[1])


@FORMS
@pytest.mark.parametrize("solid", [True, False])
@pytest.mark.parametrize("seed", [None, 8])
def test_every_moment_of_a_crowd_comes_back(form, solid, seed):
    crowd, saved, reports = Crowd(funfair(), PLACES, solid=solid), [], []
    for tick in range(200):
        reports += mill(crowd, [tick])
        saved.append(save(crowd, form))
    other = crowd if seed is None else Crowd(funfair(seed), np.zeros((12, 3)), solid=solid)
    for tick in random.Random(0).sample(range(185), 15):
        load(other, saved[tick])
        assert report_of(other) == reports[tick]
        assert mill(other, range(tick + 1, tick + 15)) == reports[tick + 1 : tick + 15]


@FORMS
def test_members_that_came_and_went_are_put_right(form):
    crowd, chance, saved = Crowd(funfair(), PLACES), random.Random(0), []
    for _ in range(12):
        if saved and chance.random() < 0.3:
            load(crowd, chance.choice(saved)[0])
        crowd.remove(chance.choice(list(crowd)))
        for x in range(chance.randrange(3)):
            crowd.add((x, 3, 0))
        mill(crowd, range(10))
        moment = save(crowd, form), list(crowd), len(crowd.world.bodies), report_of(crowd)
        saved.append((*moment, mill(crowd, range(10, 20))))
    for snapshots, members, bodies, then, reports in chance.sample(saved, 12):
        load(crowd, snapshots)
        assert (len(crowd), len(crowd.world.bodies)) == (len(members), bodies)
        assert isinstance(snapshots[1], bytes) or list(crowd) == members
        assert report_of(crowd) == then
        assert mill(crowd, range(10, 20)) == reports


@FORMS
def test_a_crowd_of_another_size_is_refused(form):
    crowd = Crowd(funfair(), PLACES)
    before = crowd.snapshot()
    for count in (0, 5):
        with pytest.raises(ValueError, match=f"has {count} members, and this crowd has 12"):
            crowd.restore(form(Crowd(funfair(), PLACES[:count]).snapshot()))
    assert crowd.snapshot() == before
    empty = Crowd(funfair(), [])
    nobody = form(empty.snapshot())
    empty.add((0, 0, 0))
    empty.restore(nobody)
    assert len(empty) == 0


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_of_a_crowd_goes_on_alike_and_apart(clone):
    crowd = Crowd(funfair(), PLACES, Settings(walk_speed=3))
    crowd.add((3, 0, 0), Settings(radius=0.5, mass=300))
    mill(crowd, range(40))
    twin, saved = clone((crowd, save(crowd, lambda value: value)))
    assert report_of(twin) == report_of(crowd)
    reports = mill(twin, range(40, 90))
    assert mill(crowd, range(40, 90)) == reports
    load(twin, saved)
    assert mill(twin, range(40, 90)) == reports


@FORMS
@pytest.mark.parametrize("seed", [None, 4])
def test_what_a_character_ignores_and_touches_comes_back(form, seed):
    def trio(seed):
        world = funfair(seed)
        return world, *(Character(world, position=(x, 0, 4), solid=True) for x in (-2, -1, 2.5))

    def walk(world, hero, *others):
        seen = []
        for _ in range(70):
            for each in (hero, *others):
                each.step(Intent(move=(1, 0) if each is hero else (0, 0)), DT)
            touched = [each.body.character for each in hero.contacts]
            seen.append((hero.position, [other in touched for other in others]))
        return seen

    world, hero, ghost, blocker = cast = trio(None)
    hero.ignore(ghost.body)
    hero.ignore(world.body("ledge"))
    assert walk(*cast)[-1][1] == [False, True]
    saved, seen = [form(each.snapshot()) for each in cast], walk(*cast)
    hero.ignore(world.body("ledge"), False)
    hero.ignore(blocker.body)
    cast = cast if seed is None else trio(seed)
    for each, snapshot in zip(cast, saved, strict=True):
        each.restore(snapshot)
    assert cast[3] in [each.body.character for each in cast[1].contacts]
    assert walk(*cast) == seen


def test_a_world_takes_out_new_characters_and_brings_back_removed_ones():
    world = funfair()
    old = Character(world, position=(2, 0, -1), solid=True)
    saved, bodies, body = world.snapshot(), world.bodies, old.body
    world.remove(body)
    new = Character(world, position=(2, 0, -1), solid=True)
    world.restore(saved)
    assert (world.bodies, old.body, new.body) == (bodies, body, None)
    assert world.raycast((2, 5, -1), (0, -1, 0), 9).body is body
