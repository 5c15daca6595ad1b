"""Times a tick from Python with triggers in the world, as a multiple of one with none."""

import statistics
import time

import courses
import engines
import numpy as np

from surefoot.controller import Intent

ROUNDS = 100
COUNT = 1000


def add_far(world, rng):
    for x, z in rng.uniform((60, -100), (260, 100), (COUNT, 2)):
        world.add_box((x, 1, z), (2, 2, 2), trigger=True)


def add_all_round(world, rng):
    """The walk is a circle with a radius of 8 m about (0, 8), and touches none of them."""
    places = rng.uniform(-60, 60, (2 * COUNT, 2))
    for x, z in places[np.abs(np.hypot(*places.T) - 8) > 2.5][:COUNT]:
        world.add_box((x, 1, z + 8), (1, 2, 1), trigger=True)


CASES = {
    "none": lambda world, rng: None,
    "none again, to show the noise": lambda world, rng: None,
    f"{COUNT:,} in another part of the level": add_far,
    f"{COUNT:,} on all sides of the walk": add_all_round,
    "one that the whole walk is in": lambda world, rng: world.add_box(
        (0, 0, 0), (99, 9, 99), trigger=True
    ),
}


def main():
    course = courses.flat()
    heroes, times = [engines.surefoot_hero(course) for _ in CASES], [[] for _ in CASES]
    for hero, add in zip(heroes, CASES.values(), strict=True):
        add(hero.world, np.random.default_rng(0))
    for _ in range(ROUNDS):  # They take turns, so that all meet the same noise.
        for hero, taken in zip(heroes, times, strict=True):
            hero.teleport(course.start)
            start = time.process_time()
            for move in course.moves:
                hero.world.step(engines.DT)
                hero.step(Intent(move=move), engines.DT)
                _ = hero.position, hero.grounded
            taken.append((time.process_time() - start) / len(course.moves) * 1e6)
    print("| triggers | µs | to none |\n|---|---|---|")
    for name, taken in zip(CASES, times, strict=True):
        ratio = statistics.median(np.divide(taken, times[0]))
        print(f"| {name} | {statistics.median(taken):.2f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
