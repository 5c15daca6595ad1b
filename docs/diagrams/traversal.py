"""The picture of the chapter on ladders, water and hanging."""

import numpy as np
from panel import BLUE, GREEN, GREY, ORANGE, PURPLE, Panel
from playing import DT, FORWARD, block, casts_for, play, traced, world_of

from surefoot.controller import Intent
from surefoot.controller.data.trace import TraceTag
from surefoot.world import World

WATER = "#d5ebfb"


def climb() -> Panel:
    panel = Panel("Over the top of a ladder", (-1.7, 1.3), (1.7, 5.1), columns=3)
    world = world_of(block(-3, 3, 0), block(0, 3, 3, 0))
    world.add_box((0, 1.5, -0.05), (0.6, 3, 0.1), ladder=True)
    hero = traced(world, (0, 0, -0.6))
    play(hero, FORWARD, lambda: hero.position.y > 1.6)
    panel.bodies(world)
    panel.character(hero, BLUE)
    for feet in play(hero, FORWARD, lambda: hero.grounded):
        panel.dot(panel.flat(feet), ORANGE)
    panel.character(hero, GREEN)
    panel.label("the feet,\ntick by tick", (-1.2, 2.3), ORANGE)
    panel.label("it stands", (0.9, 4), GREEN)
    return panel


def shimmy() -> Panel:
    panel = Panel("A shimmy, from above", (-0.7, -0.4), (1.7, 2.28), columns=3, from_above=True)
    world = World()
    world.add_box((-1, 0, 2), (4, 5, 2))
    hero = traced(world, (0, 1.1, 0.68), ledge_hang=True)
    play(hero, FORWARD, lambda: hero.hold)
    panel.bodies(world)
    panel.character(hero, GREY)
    play(hero, Intent(move=(1, 0)), lambda: hero.velocity.length() == 0)
    panel.character(hero, BLUE)
    for each in casts_for(hero, TraceTag.HANG):
        if each.cast.direction.y < 0:
            panel.cast(each, GREEN if each.hit else PURPLE)
    panel.label("a top in front", (0.25, 1.25), GREEN)
    panel.label("none under\nthe leading\nhand", (1.36, 1.55), PURPLE)
    panel.label("so it stops", (0.75, 0.15), BLUE)
    return panel


def dive() -> Panel:
    panel = Panel("A dive, over three seconds", (-0.5, -3.6), (4.9, 2.44), columns=3)
    world = World()
    world.add_box((0, -5, 0), (20, 10, 20), water=True)
    hero = traced(world, (0, 2, 0))
    panel.solid(np.array(block(-1, 6, 0, -5)), WATER)
    for tick in range(round(3 / DT)):
        hero.step(Intent(), DT)
        panel.dot((1.4 * tick * DT, hero.position.y), ORANGE)
    panel.character(hero, BLUE, hero.position + (0, 0, 4.2))
    panel.label("the feet rise\nto their depth,\nand never past it", (3.5, -2.6), ORANGE)
    return panel
