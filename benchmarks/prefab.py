"""Times Surefoot's FirstPersonController beside Ursina's own, in the same scenes.

    python benchmarks/prefab.py

Both hold W. What is timed is the CPU time of each `update()` inside whole frames of the engine,
with no window. A figure is the median frame of the best of several rounds.
"""

import math
import platform
import statistics
from importlib.metadata import version
from time import thread_time

from ursina import Entity, Mesh, Ursina, application, destroy, held_keys, mouse, scene, time
from ursina.prefabs.first_person_controller import FirstPersonController as Stock

from surefoot.controller import warm_up
from surefoot.viewer.prefab import FirstPersonController as Surefoot

FEWEST_ROUNDS, FRAMES = 3, 15
SECONDS = 4  # Of rounds for each scene, to outlast a burst of other work on the machine.

app = Ursina(window_type="none", development_mode=False)
application.calculate_dt = False
time.dt = time.dt_unscaled = 1 / 60
type(mouse).locked = False  # With no window, the stock controller cannot lock the mouse.


def box(**options):
    return Entity(model="cube", collider="box", **options)


def boxes(count, moving=0):
    """A floor, and crates on both sides of the way."""
    box(scale=(400, 1, 400), y=-0.5)
    side = math.ceil(math.sqrt(count))
    for index in range(count - 1):
        row, column = divmod(index, side)
        crate = box(position=((2 + column) * (-1) ** column, 0.5, 2 * row - side))
        if index < moving:
            crate.update = lambda crate=crate: setattr(crate, "z", crate.z + time.dt)


def terrain(cells=100):
    def corner(x, z):
        return (x - cells / 2, 0.3 * math.sin(x / 3) * math.cos(z / 4), z - cells / 2)

    square = ((0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1))
    corners = [corner(x + i, z + k) for x in range(cells) for z in range(cells) for i, k in square]
    Entity(model=Mesh(vertices=corners), collider="mesh")


def timed(controller):
    class Timed(controller):
        def update(self):
            start = thread_time()
            super().update()
            self.seconds = thread_time() - start

    return Timed(x=0.2, y=1)


def frame(player):
    app.step()
    return player.seconds


def walking_frame(player):
    player.enabled, player.position = True, (0.2, player.y + 0.6, 0.3)
    for _ in range(15):
        frame(player)
    seconds = statistics.median(frame(player) for _ in range(FRAMES))
    assert player.grounded and player.z > 1, "it is not walking"
    player.enabled = False
    return seconds


def compare(name):
    players = timed(Stock), timed(Surefoot)
    for player in players:
        player.enabled = False
    rounds, end = [], thread_time() + SECONDS
    while len(rounds) < FEWEST_ROUNDS or thread_time() < end:
        rounds.append([walking_frame(player) for player in players])
    stock, surefoot = map(min, zip(*rounds, strict=True))
    print(f"| {name} | {stock * 1e6:,.0f} | {surefoot * 1e6:,.0f} | {stock / surefoot:.1f} |")
    return players[1]


def edit_costs(player):
    """What a new box and its removal add to the controller's frame, in seconds."""
    player.enabled = True

    def update():
        player.update()
        return player.seconds

    quiet, added, removed = [], [], []
    for _ in range(FRAMES):
        update()
        quiet.append(update())
        crate = box(position=(-1, 5, 0))
        added.append(update())
        destroy(crate)
        removed.append(update())
    return (statistics.median(each) - statistics.median(quiet) for each in (added, removed))


def clear():
    for entity in reversed(scene.entities.copy()):
        if entity and not entity.eternal:
            destroy(entity)
    app.step()


def main():
    warm_up()
    held_keys["w"] = 1
    print(f"\nUrsina {version('ursina')}, Python {platform.python_version()}, {platform.machine()}")
    print("| scene | stock, µs | Surefoot, µs | ratio |\n|---|--:|--:|--:|")
    for name, build in {
        "10 boxes": lambda: boxes(10),
        "400 boxes": lambda: boxes(400),
        "400 boxes, 10 of them moving": lambda: boxes(400, moving=10),
        "a mesh of 20,000 triangles": terrain,
        "5,000 boxes": lambda: boxes(5000),
    }.items():
        clear()
        build()
        player = compare(name)
    added, removed = edit_costs(player)
    print(
        f"Among 5,000, adding a box costs {added * 1e3:.2f} ms, removing it {removed * 1e3:.2f} ms."
    )


if __name__ == "__main__":
    main()
