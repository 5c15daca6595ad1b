"""Times a snapshot and a restore of a world with 100 moving bodies, beside a tick of it."""

import math
import statistics
import time
from collections import defaultdict

import numpy as np

from surefoot.controller import Character, Crowd, Intent, warm_up
from surefoot.world import World

DT = 1 / 60
MOVERS = 100
ROUNDS = 150
TICKS_BACK = 8


def build(triangles, still_bodies):
    world, chance = World(), np.random.default_rng(0)
    side = round(math.sqrt(triangles / 2)) + 1
    world.add_height_field(chance.uniform(0, 0.01, (side, side)), spacing=200 / side)
    for x, z in chance.uniform(-90, 90, (still_bodies, 2)):
        world.add_box((x, 30, z), (1, 1, 1))
    places = [
        (0.0, 1.0, 0.0),
        *((x, 1.0, z) for x, z in chance.uniform(-90, 90, (MOVERS - 1, 2)).tolist()),
    ]
    movers = {world.add_box(at, (4, 0.3, 4), moving=True): at for at in places}
    return world, movers, Character(world, position=(0, 1.2, 0))


def timed(times, name, call, *arguments):
    start = time.thread_time()
    result = call(*arguments)
    times[name].append(time.thread_time() - start)
    return result


def measure(triangles, still_bodies):
    """Median microseconds of each part of a rollback, and the sizes of the bytes."""
    world, movers, hero = build(triangles, still_bodies)
    times, intent = defaultdict(list), Intent()

    def tick(number):
        sway = 3 * math.sin(number * DT)
        for body, (x, y, z) in movers.items():
            body.move_to((x + sway, y, z))
        world.step(DT)
        hero.step(intent, DT)

    for number in range(ROUNDS):
        timed(times, "tick", tick, number)
        saved = (
            timed(times, "snapshot", world.snapshot),
            timed(times, "hero snapshot", hero.snapshot),
        )
        data = (
            timed(times, "to bytes", saved[0].to_bytes),
            timed(times, "hero to bytes", saved[1].to_bytes),
        )
        for name, (of_world, of_hero) in (("from bytes", data), ("restore", saved)):
            for later in range(TICKS_BACK):
                tick(number + 1 + later)
            timed(times, name, world.restore, of_world)
            timed(times, f"hero {name}", hero.restore, of_hero)
    return {name: statistics.median(each) * 1e6 for name, each in times.items()}, data


def measure_crowd(side=32):
    """The same four steps for a solid crowd, as ratios to its step."""
    world, times = World(), defaultdict(list)
    world.add_box((0, -0.5, 0), (400, 1, 400))
    crowd = Crowd(world, [(x, 0, z) for x in range(side) for z in range(side)], threads=1)
    moves = np.random.default_rng(0).uniform(-1, 1, (len(crowd), 2))
    for _ in range(ROUNDS // 5):
        saved = timed(times, "snapshot", crowd.snapshot)
        data = timed(times, "to bytes", saved.to_bytes)
        timed(times, "from bytes", crowd.restore, data)
        timed(times, "restore", crowd.restore, saved)
        timed(times, "step", crowd.step, moves, DT)
    step = statistics.median(times.pop("step"))
    ratios = ", ".join(
        f"{name} {statistics.median(each) / step:.2f}" for name, each in times.items()
    )
    print(f"A crowd of {len(crowd):,}, in steps of it: {ratios}.", end=" ")
    print(f"Its size is {len(data) / len(crowd):.0f} bytes a member.")


def main():
    warm_up()
    steps = ["snapshot", "restore", "to bytes", "from bytes"]
    print("| triangles | still bodies | a tick, µs |", " | ".join(steps), "| size, KB |")
    print("|--:" * 8 + "|")
    for triangles, still_bodies in ((200, 0), (1_000_000, 0), (200, 2_000)):
        taken, (world_bytes, hero_bytes) = measure(triangles, still_bodies)
        ratios = " | ".join(f"{taken[step] / taken['tick']:.2f}" for step in steps)
        start = f"| {triangles:,} | {still_bodies:,} | {taken['tick']:.0f}"
        print(f"{start} | {ratios} | {len(world_bytes) / 1000:.0f} |")
    print("\nThe four middle columns are in ticks. A character, in µs:")
    print(", ".join(f"{step} {taken[f'hero {step}']:.0f}" for step in steps), end=". ")
    print(f"Its size is {len(hero_bytes)} bytes.")
    measure_crowd()


if __name__ == "__main__":
    main()
