"""Plays a timeline at random, with everything that can be done to one."""

import math

from surefoot.controller import Intent
from surefoot.scenes import RunningScene
from surefoot.scenes.format.loader import scene_from_text
from surefoot.scenes.tuning.presets import BUILT_IN_PRESETS, load_preset

DT = 1 / 60
FLOOR = "format = 1\n[spawn]\nposition = [0, 0.01, 0]\n"
FLOOR += "[[box]]\nposition = [0, -0.5, 0]\nsize = [2000, 1, 2000]\n"


def floor(settings=None, more=""):
    return RunningScene(scene_from_text(FLOOR + more), settings)


def all_of(running):
    """What can be seen of a running scene, to compare exactly."""
    hero, watch = running.hero, running.stopwatch
    return (
        running.time,
        (hero.position, hero.velocity, hero.visual_position, hero.height, hero.mode, hero.events),
        [(each.point, each.normal, each.body.user_data.address) for each in hero.contacts],
        [
            (body.position, body.rotation, body.velocity_at((0, 0, 0)))
            for _, body in running.parts
            if body.moving
        ],
        watch and (watch.current, watch.last, watch.best),
    )


def play(timeline, chance, ticks, rates=(60,)):
    """Yields after each tick."""
    presets = [load_preset(name) for name in BUILT_IN_PRESETS]
    for number in range(ticks):
        if number % 20 == 0:
            running, heading, roll = timeline.running, chance.uniform(0, math.tau), chance.random()
            buttons = {name: chance.random() < 0.3 for name in ("jump", "sprint", "crouch")}
            intent = Intent(
                move=(1.5 * math.sin(heading), 1.5 * math.cos(heading)),
                steer=chance.random() < 0.9,
                gravity_scale=chance.choice((1, 1, 0.7)),
                **buttons,
            )
            dt = 1 / chance.choice(rates)
            if roll < 0.3:
                bodies = running.world.bodies
                target = chance.choice([body for body in bodies if body.moving] or bodies)
                timeline.teleport(target.position + (0.1, 0.6, 0))
            elif roll < 0.4:
                timeline.add_impulse([chance.gauss(0, 4) for _ in range(3)])
            elif roll < 0.55:
                running.hero.settings = chance.choice(presets)
            elif roll < 0.6:
                timeline.respawn()
        timeline.tick(intent, dt, yaw=math.degrees(heading), pitch=number % 7)
        yield
