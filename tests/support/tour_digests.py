"""Walks the routes of the built-in scenes, and prints a digest of the whole state at each tick.

python tour_digests.py              starts without waiting, and walks until the switch is over
python tour_digests.py LINES EVERY  waits for the compiled code, and prints every so many ticks
"""

import hashlib
import itertools
import sys

from surefoot.controller import Crowd, warm_up
from surefoot.scenes import BUILT_IN_SCENES, RunningScene, load_scene
from surefoot.scenes.checking.tour import DT, walk_route

LINES_AFTER_THE_SWITCH = 600


def walk(scene):
    running = RunningScene(scene)
    places = [running.hero.position + (0.5 * index, 0, -1) for index in range(3)]
    crowd = Crowd(running.world, places)

    def tick(intent, yaw):
        global lines_left
        mishap = running.tick(intent, DT)
        if running.time < 5:  # They push each other.
            crowd.step([(1, 0.1), (0, 0), (-1, 0)], DT, jump=running.time > 2)
        if round(running.time / DT) % every:
            return mishap
        hit = running.world.raycast(running.hero.position + (0, 1, 0), (0.3, -1, 0.2), 50)
        state = running.hero.snapshot().to_bytes() + crowd.snapshot().to_bytes()
        is_compiled = warm_up(wait=False)
        digest = hashlib.sha256(state + repr(hit and hit.point).encode()).hexdigest()[:16]
        print(scene.name, digest, is_compiled)
        lines_left -= is_compiled
        if not lines_left:
            sys.exit()
        return mishap

    walk_route(running, tick)


lines_left, every = map(int, sys.argv[1:] or (LINES_AFTER_THE_SWITCH, 1))
warm_up(wait=bool(sys.argv[1:]))
scenes = (load_scene(name) for name in BUILT_IN_SCENES)
for scene in itertools.cycle(each for each in scenes if each.route and not each.groups):
    walk(scene)
