"""A small world of moving, overlapping and flush bodies, which can be built in any order."""

import math
import random
from functools import cache

from surefoot.controller import Intent
from surefoot.world import World, rotation_from_degrees

DT = 1 / 60

# Flush tiles tie in casts. The pushers overlap each other, and meet a character together.
BOXES = {
    **{f"tile {x} {z}": ((x, -0.5, z), (4, 1, 4)) for x in (-4, 0, 4) for z in (-4, 0, 4)},
    "rug": ((1, -0.05, 1), (5, 0.1, 5)),
    "ledge": ((4.5, 1, 4.5), (3, 2, 3)),
    "belt": ((-4, 0.05, 3), (2, 0.1, 4)),
    "deck": ((0, 0.1, 0), (4, 0.2, 4)),
    "pusher 0": ((0, 0.8, -3), (3, 1.6, 0.5)),
    "pusher 1": ((0.5, 0.8, -3), (3, 1.6, 0.5)),
    "pusher 2": ((-3, 0.8, 0), (0.5, 1.6, 3)),
    **{f"wall x {x}": ((x, 4, 0), (1, 8, 14)) for x in (-6.5, 6.5)},
    **{f"wall z {z}": ((0, 4, z), (14, 8, 1)) for z in (-6.5, 6.5)},
}
MOVING = ("deck", "pusher 0", "pusher 1", "pusher 2")
_turned = cache(rotation_from_degrees)  # It takes longer than the rest of a tick.


def funfair(seed=None):
    """With a seed, the named bodies come in another order, and get other slots."""
    world, names = World(), list(BOXES)
    if seed is not None:
        random.Random(seed).shuffle(names)
        for spare in [world.add_box((x, 0, 0), (1, 1, 1)) for x in range(seed % 5)]:
            world.remove(spare)
    for count, name in enumerate(names):
        if count == (seed or 0) % len(names):
            world.add_ramp((3, 0, -5), (2, 0.6, 2))
            world.add_stairs((-4, 0, -5), steps=3, rise=0.2, run=0.4, width=2)
        world.add_box(*BOXES[name], name=name, moving=name in MOVING)
    world.body("belt").surface_velocity = (0, 0, -2)
    return world


def move_bodies(world, tick):
    time = tick * DT
    turn = _turned(y=40 * time)
    world.body("deck").move_to((math.sin(time), 0.1, 0), turn)
    for index, name in enumerate(MOVING[1:]):
        (x, y, z), sway = BOXES[name][0], 1.5 * math.sin(2 * min(time % 4, math.pi))
        tilt = _turned(y=20 * index)
        world.body(name).move_to((x + sway, y, z) if index == 2 else (x, y, z + sway), tilt)
    world.step(DT)


@cache
def intent_at(tick, seed=0):
    chance = random.Random(1000 * seed + tick // 25)
    move = chance.uniform(-1, 1), chance.uniform(-1, 1)
    return Intent(move=move, jump=chance.random() < 0.35, crouch=chance.random() < 0.1)


def report_of(hero):
    """All that a game can see, with the bodies by name, as text that keeps every bit."""
    ground, mantle = hero.ground, hero.mantle
    return repr((
        hero.position, hero.velocity, hero.visual_position, hero.visual_height, hero.mode,
        hero.events, hero.turn, ground and (ground.normal, ground.point, ground.body.name),
        mantle and (mantle.progress, mantle.edge, mantle.body.name),
        [(each.point, each.normal, each.body.name) for each in hero.contacts],
    ))  # fmt: skip


def play(hero, ticks, seed=0):
    reports = []
    for tick in ticks:
        move_bodies(hero.world, tick)
        hero.step(intent_at(tick, seed), DT)
        reports.append(report_of(hero))
    return reports
