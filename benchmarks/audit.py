"""Audits a generated level of 200 by 200 m, and one with a tenth of its area.

python benchmarks/audit.py [SIDE...]
"""

import math
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from surefoot.controller import warm_up
from surefoot.scenes import audit_scene, load_scene
from surefoot.scenes.reach import runners

SIDES = (200 / math.sqrt(10), 200)
BLOCK = 21.0  # Metres. Each block of the level has one house.


def height_at(x, z):
    return 1.5 * np.sin(x / 13) * np.cos(z / 17) + 0.2 * np.sin(x / 2.3 + z / 3.1)


def write_terrain(path, side):
    count = round(side) + 1
    x, z = np.meshgrid(*[np.linspace(-side / 2, side / 2, count)] * 2)
    points = np.stack((x, height_at(x, z), z), axis=-1).reshape(-1, 3)
    corners = (np.arange(count * count).reshape(count, count)[:-1, :-1].ravel() + 1).tolist()
    # An OBJ file is right-handed, so its x is mirrored as it is read.
    lines = [f"v {-x:.3f} {y:.3f} {z:.3f}" for x, y, z in points.tolist()]
    lines += [f"f {a} {a + count} {a + count + 1} {a + 1}" for a in corners]
    path.write_text("\n".join(lines))


def house(x, z, has_stairs):
    """A room with a door. Its roof is too high for a jump, and every other house has stairs."""
    floor = float(height_at(x, z))
    boxes = [
        ((0, -1, 0), (8, 2, 8)),
        ((0, 4.35, 0), (8, 0.3, 8)),
        *(((side * 3.85, 2.1, 0), (0.3, 4.2, 8)) for side in (-1, 1)),
        ((0, 2.1, 3.85), (8, 4.2, 0.3)),
        *(((side * 2.3, 2.1, -3.85), (3.4, 4.2, 0.3)) for side in (-1, 1)),
    ]
    text = "".join(
        f"[[box]]\nposition = {[x + a, floor + b, z + c]}\nsize = {list(size)}\n"
        for (a, b, c), size in boxes
    )
    stairs = (
        f"position = {[x + 5, floor - 1, z - 4]}\nsteps = 25\nrise = 0.22\nrun = 0.3\nwidth = 2"
    )
    return text + (f"[[stairs]]\n{stairs}\n" if has_stairs else "")


def write_level(folder, side):
    write_terrain(folder / "terrain.obj", side)
    count = int(side // BLOCK)
    middles = [(index - (count - 1) / 2) * BLOCK for index in range(count)]
    houses = (
        house(x, z, (row + column) % 2 == 0)
        for row, x in enumerate(middles)
        for column, z in enumerate(middles)
    )
    start = (
        f'format = 1\n[spawn]\nposition = [{BLOCK / 2}, 3, 0]\n[[level]]\nfile = "terrain.obj"\n'
    )
    (folder / "town.toml").write_text(start + "".join(houses))
    return folder / "town.toml"


def measure(side):
    """In a process of its own, so that the peak of memory is this level's."""
    warm_up()
    step, stepping = runners.step_members, [0.0]

    def timed_step(*arguments):
        stepping[0] -= time.perf_counter()
        step(*arguments)
        stepping[0] += time.perf_counter()

    runners.step_members = timed_step
    with tempfile.TemporaryDirectory() as folder:
        scene = load_scene(write_level(Path(folder), side))
        start, cpu = time.perf_counter(), time.process_time()
        audit = audit_scene(scene, seconds=600, out=folder)
        seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    findings = f"{len(audit.traps)}, {len(audit.falls)}, {len(audit.unreached)}"
    return (
        f"| {side:.0f} by {side:.0f} m | {audit.reached_area:,.0f} m² | {findings} "
        f"| {audit.ticks / 1e6:.1f} million | {seconds:.1f} s | {cpu:.1f} s "
        f"| {stepping[0] / seconds:.0%} | {peak:.0f} MB |"
    )


if __name__ == "__main__":
    print(
        "| level | reached | traps, falls, not reached | ticks | time | CPU | stepping | memory |"
    )
    print("|---|---|---|---|---|---|---|---|")
    for side in map(float, sys.argv[1:] or SIDES):
        with ProcessPoolExecutor(1) as pool:
            print(pool.submit(measure, side).result(), flush=True)
