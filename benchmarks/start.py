"""Times the playground and the prefab from the command to walking, with and without compiled code.

It also plays on through a whole compile, and times the frames round the switch.
Needs a display: on a server, run it under `xvfb-run`.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPEATS = 3

# The real command, but `run` takes the place of the main loop.
PLAYGROUND = """
from surefoot.viewer.cli import launch, main
def play(app, playground):
    # In every frame, because a window that is not given the focus forgets its keys.
    app.taskMgr.add(lambda task: playground.player.keys.handle("w") or task.cont, "hold W")
    run(app, playground.running.hero)
launch._run = play
main(["play", "--size", "1280x720"])
"""
PREFAB = """
from ursina import Entity, Ursina, held_keys
from surefoot.viewer.prefab import FirstPersonController
app = Ursina(size=(1280, 720))
Entity(model="cube", collider="box", scale=(200, 1, 200), y=-0.5)
for index in range(30):
    Entity(model="cube", collider="box", position=(3, 0.5, 2 * index))
held_keys["w"] = 1
run(app, FirstPersonController().character)
"""
UNTIL_WALKING = """
import os
def run(app, hero):
    start = hero.position
    while abs(hero.position.z - start.z) < 0.1:
        app.step()
    os._exit(0)
"""
# Each frame is one tick and all the work but the rendering, which would hide a hitch.
THROUGH_THE_SWITCH = """
import statistics, time
def run(app, hero):
    from surefoot.controller import warm_up
    app.taskMgr.remove("igLoop")
    app.clock.setMode(app.clock.M_non_real_time)
    app.clock.setDt(1 / 60)
    app.clock.tick()
    frames, after = [], 0
    while after < 15:
        began = time.perf_counter()
        app.step()
        frames.append(time.perf_counter() - began)
        time.sleep(max(1 / 60 - frames[-1], 0))
        after += warm_up(wait=False)
    print(len(frames) / 60, statistics.median(frames), max(frames[-60:]))
"""


def start(program, folder):
    """The seconds that it takes, and what it prints."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder), "SUREFOOT_CONFIG_DIR": str(folder)}
    began = time.perf_counter()
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return time.perf_counter() - began, done.stdout


def seconds_to_walk(program, cache, missing):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(cache, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(missing))
        return start(UNTIL_WALKING + program, folder)[0]


def main(cache):
    _, printed = start(THROUGH_THE_SWITCH + PLAYGROUND, cache)
    compiling, usual, longest = map(float, printed.split()[-3:])
    print("| program | a later start | the first start | after an edit to the controller |")
    print("|---|--:|--:|--:|")
    for name, program in {"the playground": PLAYGROUND, "the prefab": PREFAB}.items():
        cases = ("nothing", "*", "*.controller.*")
        rounds = [[seconds_to_walk(program, cache, each) for each in cases] for _ in range(REPEATS)]
        later, first, edited = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"| {name} | {later:.1f} s | {first / later:.2f} times | {edited / later:.2f} times |"
        )
    print(
        f"\nThe playground switches over after {compiling:.0f} s. Until then a frame takes "
        f"{usual * 1e3:.1f} ms. The longest near the switch is {longest / usual:.1f} times that."
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        main(Path(cache))
