"""What recording and rewinding cost: python benchmarks/recording.py

Times are CPU time, and the best of several. Each stands beside a peer from the same run.
"""

import json
import math
import tempfile
import time
import tracemalloc
from pathlib import Path

from surefoot.controller import Intent, Settings, warm_up
from surefoot.scenes import RunningScene, load_scene
from surefoot.scenes.history.recorder import Recorder
from surefoot.scenes.history.recording_reader import read_recording
from surefoot.scenes.history.replay import replay
from surefoot.scenes.history.timeline import Timeline

DT = 1 / 60
HALF_A_MINUTE, HOUR = 30 * 60, 3600 * 60  # Ticks.


def best(work, runs=3):
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def wander(tick, ticks):
    """Circles and hops, with a new heading on every tick, as a mouse gives."""
    for number in range(ticks):
        heading = number / 50
        tick(Intent(move=(math.sin(heading), math.cos(heading)), jump=number % 90 < 20), heading)


def drive(timeline, ticks):
    wander(lambda intent, turn: timeline.tick(intent, DT, yaw=math.degrees(turn)), ticks)
    return timeline


def an_hour(path):
    with Recorder(path) as recorder:
        drive(Timeline(RunningScene(load_scene("stairs")), recorder), HOUR)

    def parse_only():
        with path.open() as lines:
            for line in lines:
                json.loads(line)

    load, peer = best(lambda: read_recording(path)), best(parse_only)
    print(f"An hour of stairs: {path.stat().st_size / 1e6:.0f} MB")
    print(f"  load {load:.1f} s, {load / peer:.1f} times parsing its JSON alone")
    print(f"  load and replay {best(lambda: print(f'  {replay(path)}'), runs=1):.0f} s")


def rewinding(name, path):
    scene = load_scene(name)

    def bare():
        running = RunningScene(scene)
        wander(lambda intent, _: running.tick(intent, DT), HALF_A_MINUTE)

    def recorded():
        with Recorder(path) as recorder:
            drive(Timeline(RunningScene(scene), recorder), HALF_A_MINUTE)

    def kept():
        return drive(Timeline(RunningScene(scene)), HALF_A_MINUTE)

    plain, *others = (best(work, 5) / HALF_A_MINUTE for work in (bare, kept, recorded))
    print(f"{name}: a bare tick {plain * 1e6:.0f} µs")
    for label, cost in zip(("with the timeline", "and recorded"), others, strict=True):
        print(f"  {label} {cost * 1e6:.0f} µs, {cost / plain:.1f} times")

    timeline = Timeline(RunningScene(scene))
    tracemalloc.start()
    drive(timeline, 2 * HALF_A_MINUTE)
    print(f"  a full timeline {tracemalloc.get_traced_memory()[0] / 1e6:.1f} MB")
    tracemalloc.stop()

    targets = range(timeline.last - 10, timeline.first, -10)  # The furthest from a snapshot.
    seek = best(lambda: [timeline.seek(number) for number in targets]) / len(targets)
    timeline.running.hero.settings = Settings(jump_height=2)
    print(f"  the slowest seek {seek * 1e3:.1f} ms; a whole ghost {best(timeline.ghost, 1):.2f} s")


if __name__ == "__main__":
    warm_up()
    with tempfile.TemporaryDirectory() as folder:
        for name in ("stairs", "platforms"):
            rewinding(name, Path(folder) / "short.jsonl")
        an_hour(Path(folder) / "hour.jsonl")
