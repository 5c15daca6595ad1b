"""Times a whole tick from Python, beside Jolt and Rapier.

Needs Python 3.12 and `pip install -e ".[bench]"`. Level files on the command line are timed too.
"""

import argparse
import statistics
import time
import tracemalloc
from pathlib import Path

import courses
import engines
import numpy as np
from timing import microseconds

from surefoot.controller import Character, Intent, Settings, warm_up
from surefoot.world import World

ROUNDS = 60
DT = engines.DT


def slowest_ticks(course):
    """The 99.9th percentile in microseconds, with jumps and sprints."""
    hero, times = engines.surefoot_hero(course), []
    for lap in range(ROUNDS):
        hero.teleport(course.start)
        for tick, move in enumerate(course.moves):
            start = time.perf_counter()
            hero.world.step(DT)
            hero.step(Intent(move=move, jump=tick % 120 > 90, sprint=lap % 2 == 1), DT)
            _ = hero.position, hero.grounded
            times.append(time.perf_counter() - start)
    return np.percentile(times, 99.9) * 1e6


def beside_peers(all_courses):
    print("| course | Surefoot µs | Jolt µs | Rapier µs | to Jolt | to Rapier | 99.9% µs |")
    print("|---|---|---|---|---|---|---|")
    ratios, walks = [], []
    for course in all_courses:
        laps = [build(course) for build in (engines.surefoot, engines.jolt, engines.rapier)]
        ours, jolt, rapier = microseconds(laps, len(course.moves), ROUNDS, time.perf_counter)
        ratios.append(ours / jolt)
        cells = f"{ours:.1f} | {jolt:.1f} | {rapier:.1f} | {ours / jolt:.2f} | {ours / rapier:.2f}"
        print(f"| {course.name} | {cells} | {slowest_ticks(course):.0f} |")
        walks.append(
            f"{course.name}: " + ", ".join("{:.2f} m {:.0%}".format(*lap()) for lap in laps)
        )
    print(f"\nGeometric mean, to Jolt: {statistics.geometric_mean(ratios):.2f}")
    print("\nThat they walk alike (highest point, ticks grounded):", *walks, sep="\n")


def with_moving_bodies():
    """A hundred boxes move on all sides of the walk. Only the character's step is timed."""
    course, rng = courses.flat(), np.random.default_rng(0)
    heroes = [engines.surefoot_hero(course) for _ in range(2)]
    places = [(x, 1.0, z + 8) for x, z in rng.uniform(-45, 45, (200, 2)) if x * x + z * z > 144]
    movers = {heroes[1].world.add_box(at, (2, 0.3, 2), moving=True): at for at in places[:100]}
    times = [[], []]
    for tick, move in enumerate(course.moves * 5):
        for body, (x, y, z) in movers.items():
            body.move_to((x + np.sin(tick * DT), y, z))
        heroes[1].world.step(DT)
        for index in (tick % 2, 1 - tick % 2):  # Whichever goes first finds cold caches.
            start = time.perf_counter()
            heroes[index].step(Intent(move=move), DT)
            _ = heroes[index].position, heroes[index].grounded
            times[index].append(time.perf_counter() - start)
    none, hundred = (
        statistics.median(each[0::2]) + statistics.median(each[1::2]) for each in times
    )
    print(
        f"\nWith {len(movers)} moving bodies elsewhere: {hundred / none:.2f} times a tick with none"
    )


def memory_over_an_hour():
    course = courses.stairs()
    lap = engines.surefoot(course)
    tracemalloc.start()
    lap()
    before, _ = tracemalloc.get_traced_memory()
    for _ in range(3600 * courses.RATE // len(course.moves)):
        lap()
    after, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    print(f"Memory gained over an hour of ticks: {after - before} bytes")


def slowest_in_a_dense_ball(radius, is_hollow, settings):
    """Milliseconds of processor time. Of three like runs the quickest counts, to shed noise."""
    world, runs = World(), []
    ball = world.add_sphere((0, 0, 0), radius, segments=256)
    if is_hollow:
        corners = ball.triangles.reshape(-1, 3)
        world.add_mesh(corners, np.arange(len(corners)).reshape(-1, 3))
        world.remove(ball)
    for _ in range(3):
        hero, times = Character(world, settings, position=(0.02, -settings.height / 2, 0)), []
        for tick in range(30):
            start = time.process_time()
            hero.step(Intent(move=(0.6, 0.8), jump=tick == 20), DT)
            times.append(time.process_time() - start)
        runs.append(max(times))
    return min(runs) * 1e3


def in_dense_balls():
    buried = [slowest_in_a_dense_ball(radius, False, Settings()) for radius in (0.25, 0.5, 1, 3)]
    print(f"Slowest tick, buried in a ball of 65,000 triangles: {max(buried):.0f} ms")
    radii = (0.3005, 0.302, 0.3102, 0.313, 0.32)  # Too tight for the skin, or only just not.
    shut_in = [slowest_in_a_dense_ball(radius, True, Settings(height=0.6)) for radius in radii]
    print(f"Slowest tick, in a hollow one that it touches all over: {max(shut_in):.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", type=Path)
    levels = parser.parse_args().levels
    warm_up()
    built = [courses.flat(), courses.stairs(), courses.terrain(20_000), courses.terrain(200_000)]
    beside_peers(built + [courses.level(path) for path in levels])
    with_moving_bodies()
    memory_over_an_hour()
    in_dense_balls()


if __name__ == "__main__":
    main()
