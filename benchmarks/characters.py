"""Times many CharacterEntities beside Entities whose positions and headings are only set.

    python benchmarks/characters.py

What is timed is the CPU time that either adds to a frame of the engine, with no window. The
characters are solid, and walk in circles among crates. A figure is the median frame of the best of
several rounds.
"""

import math
import platform
import statistics
from importlib.metadata import version
from time import process_time

from ursina import Entity, Ursina, application, destroy, time

from surefoot.controller import Intent, warm_up
from surefoot.viewer.prefab import CharacterEntity

ROUNDS, FRAMES = 5, 15
WAYS = [Intent(move=(math.sin(turn / 10), math.cos(turn / 10))) for turn in range(63)]

app = Ursina(window_type="none", development_mode=False)
application.calculate_dt = False
time.dt = time.dt_unscaled = 1 / 60


class Thinker(CharacterEntity):
    ticks = 0

    def before_tick(self, intent, dt):
        self.ticks += 1
        return WAYS[self.ticks % len(WAYS)]


def median_frame(work):
    seconds = []
    for frame in range(FRAMES):
        start = process_time()
        work(frame)
        app.step()
        seconds.append(process_time() - start)
    return statistics.median(seconds)


def best_frame(entities, work=lambda frame: None):
    seconds = min(median_frame(work) for _ in range(ROUNDS))
    for entity in entities:
        destroy(entity)
    app.step()
    return seconds


def compare(count):
    side = math.ceil(math.sqrt(count))
    places = [(2 * (index % side), 0, 2 * (index // side)) for index in range(count)]

    def only_set(frame):
        for entity, (x, y, z) in zip(plain, places, strict=True):
            entity.position = x + frame / 60, y, z
            entity.rotation_y = frame

    def steer(frame):
        for index, npc in enumerate(npcs):
            npc.intent = WAYS[(index + frame) % len(WAYS)]

    idle = best_frame([Entity(model="cube", position=place) for place in places])
    plain = [Entity(model="cube", position=place) for place in places]
    setting = best_frame(plain, only_set) - idle
    npcs = [CharacterEntity(model="cube", position=place) for place in places]
    steered = best_frame(npcs, steer) - idle
    thinking = best_frame([Thinker(model="cube", position=place) for place in places]) - idle
    cells = [f"{each * 1e3:.2f} ({each / setting:.1f}x)" for each in (steered, thinking)]
    print(f"| {count} | {idle * 1e3:.2f} | {setting * 1e3:.2f} | {' | '.join(cells)} |")


def main():
    warm_up()
    Entity(model="cube", collider="box", scale=(400, 1, 400), y=-0.5)
    for index in range(49):
        Entity(model="cube", collider="box", position=(index % 7 * 6 + 1, 0.5, index // 7 * 6 + 1))
    print(f"\nUrsina {version('ursina')}, Python {platform.python_version()}, {platform.machine()}")
    print("| number | idle frame, ms | only set, ms | by `intent`, ms | by `before_tick`, ms |")
    print("|--:|--:|--:|--:|--:|")
    for count in (50, 500):
        compare(count)


if __name__ == "__main__":
    main()
