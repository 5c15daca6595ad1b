"""A crowd's cost for each member, beside Jolt's characters on the same terrain, in one run.

A tick takes the moves, steps, and reads every position and whether each is on the ground. The
contestants take turns, so that they meet the same noise, and each figure is the median tick.
"""

import argparse
import importlib.util
import itertools
import math
import statistics
import time
import tracemalloc

import numpy as np
from courses import SPEED, terrain
from engines import DT, GRAVITY, HEIGHT, RADIUS, SLOPE, STEP, indexed

from surefoot.controller import Crowd, Settings, warm_up
from surefoot.world import World

SPACING = 2.0  # Metres between members, whatever their number.
TURN = math.tau / 240  # Radians a tick. Each walks a circle, and keeps running into the others.
SETTLING, TICKS_A_TURN = 30, 6
INSTANT = Settings(acceleration=1e6)  # Jolt's characters have no acceleration.


def starts(world, count):
    side = math.ceil(math.sqrt(count))
    places = (np.array(list(np.ndindex(side, side)))[:count] - side / 2) * SPACING
    return [world.raycast((x, 9, z), (0, -1, 0), 20).point + (0, 0.1, 0) for x, z in places]


def wandering(count):
    phases = np.random.default_rng(0).uniform(0, math.tau, count)
    for tick in itertools.count():
        yield np.column_stack((np.cos(phases + tick * TURN), np.sin(phases + tick * TURN)))


def timed(tick, moves, count):
    """A function that runs one tick, and returns its microseconds for each member."""

    def run():
        now, start = next(moves), time.perf_counter()
        tick(now)
        return (time.perf_counter() - start) * 1e6 / count

    return run


def crowd_tick(crowd):
    def tick(moves):
        crowd.world.step(DT)
        crowd.step(moves, DT)
        return crowd.positions, crowd.grounded

    return tick


def world_of(mesh):
    world = World()
    world.add_mesh(*mesh)
    return world


def on_terrain(mesh, count, threads, solid=True):
    world = world_of(mesh)
    crowd = Crowd(world, starts(world, count), INSTANT, solid, threads=threads)
    return timed(crowd_tick(crowd), wandering(count), count)


def at_a_door(count, threads):
    """Whoever is well through goes to the back again, so the jam lasts."""
    world, side = World(), math.ceil(math.sqrt(count))
    world.add_box((0, -0.5, 0), (200, 1, 200))
    for sign in (-1, 1):
        world.add_box((sign * (3 * RADIUS + 50), 1.5, 0), (100, 3, 0.4))
    places = [((x - side / 2) * 0.7, 0, -1 - z * 0.7) for x, z in np.ndindex(side, side)]
    crowd = Crowd(world, places[:count], threads=threads)

    def moves():
        while True:
            for index in np.flatnonzero(crowd.positions[:, 2] > 2):
                crowd[index].teleport((index % 7 - 3, 0, -3 - side * 0.7))
            way = (0, 3) - crowd.positions[:, ::2]
            yield way / np.linalg.norm(way, axis=1, keepdims=True)

    return timed(crowd_tick(crowd), moves(), count)


def jolt(mesh, count):
    import culverin

    world, (vertices, faces) = culverin.PhysicsWorld(), mesh
    world.create_mesh_body(
        (0, 0, 0), (0, 0, 0, 1), vertices.astype("f4").tobytes(), faces.tobytes()
    )
    world.step(DT)
    heroes = [
        world.create_character(tuple(feet + (0, HEIGHT / 2, 0)), HEIGHT, RADIUS, STEP, SLOPE)
        for feet in starts(world_of(mesh), count)
    ]
    rises = [0.0] * count

    def tick(moves, keep_alive=world):
        for index, (hero, (x, z)) in enumerate(zip(heroes, moves, strict=True)):
            rise = rises[index] - GRAVITY * DT
            hero.move((x, rise, z), DT)
            hero.get_position()
            rises[index] = 0.0 if hero.is_grounded() else rise

    return timed(tick, ((moves * SPEED).tolist() for moves in wandering(count)), count)


def bytes_a_member(mesh, count):
    world = world_of(mesh)
    places, moves = starts(world, count), next(wandering(count))
    tracemalloc.start()
    crowd = Crowd(world, places)
    crowd.step(moves, DT)
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return used / len(crowd)


def medians(runs, turns):
    samples = {name: [] for name in runs}
    for run in runs.values():
        for _ in range(SETTLING):
            run()
    for _ in range(turns):
        for name, run in runs.items():
            run()  # The others have had the caches.
            samples[name] += [run() for _ in range(TICKS_A_TURN)]
    return {name: statistics.median(times) for name, times in samples.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=25, help="how often each contestant is timed")
    turns = parser.parse_args().turns
    warm_up()
    mesh = indexed(terrain(500_000), np.float64)
    runs = {}
    for threads in (1, 2):
        for count in (100, 1_000, 10_000):
            runs[f"terrain, {count:,} solid", threads] = on_terrain(mesh, count, threads)
        runs["terrain, 1,000 not solid", threads] = on_terrain(mesh, 1_000, threads, solid=False)
        for count in (100, 1_000):
            runs[f"jam at a door, {count:,}", threads] = at_a_door(count, threads)
    if importlib.util.find_spec("culverin"):
        runs["Jolt"] = jolt(mesh, 100)
    found = medians(runs, turns)
    peer, first = found.pop("Jolt", math.nan), found["terrain, 100 solid", 1]

    print("| crowd | one thread, µs a member | two threads | one thread, to Jolt | to 100 solid |")
    print("|---|--:|--:|--:|--:|")
    for name in dict.fromkeys(name for name, _ in found):
        one, two = found[name, 1], found[name, 2]
        print(f"| {name} | {one:.2f} | {two:.2f} | {one / peer:.2f} | {one / first:.2f} |")
    print(f"| Jolt on terrain, 100 | {peer:.2f} | | 1.00 | {peer / first:.2f} |")
    print(
        f"\nA solid member takes {bytes_a_member(mesh, 10_000):,.0f} bytes, in a crowd of 10,000."
    )


if __name__ == "__main__":
    main()
