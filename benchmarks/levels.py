"""How loading a level, and a tick on it, grow with its size: python benchmarks/levels.py

Each load is a new process, timed from its start to the first tick. Times are CPU time, and the
best of several. It needs Linux or macOS.
"""

import json
import math
import resource
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

LOADS = [(".glb", 100_000), (".glb", 300_000), (".glb", 1_000_000), (".obj", 1_000_000)]
RUNS = 3


def terrain(triangles):
    """Hills with half-metre cells. A larger one is the same hills, continued."""
    half = round(math.sqrt(triangles / 8))
    x, z = np.meshgrid(*[np.arange(-half, half + 1) / 2] * 2)
    vertices = np.stack((x, np.sin(x / 3) * np.cos(z / 4), z), axis=-1).reshape(-1, 3)
    grid = np.arange(x.size).reshape(x.shape)
    a, b, c, d = grid[:-1, :-1], grid[1:, :-1], grid[1:, 1:], grid[:-1, 1:]
    return vertices.astype("<f4"), np.stack((a, b, c, a, c, d), -1).reshape(-1, 3).astype("<u4")


def write(path, triangles):
    vertices, faces = terrain(triangles)
    if path.suffix == ".obj":
        with path.open("w") as file:
            np.savetxt(file, vertices, "v %.6f %.6f %.6f")
            np.savetxt(file, faces + 1, "f %d %d %d")
        return path
    size = vertices.nbytes + faces.nbytes
    document = {
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(vertices)},
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": faces.size},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": vertices.nbytes},
            {"buffer": 0, "byteLength": faces.nbytes, "byteOffset": vertices.nbytes},
        ],
        "buffers": [{"byteLength": size}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    header = struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + size, len(text), b"JSON")
    binary = struct.pack("<I4s", size, b"BIN\0") + vertices.tobytes() + faces.tobytes()
    path.write_bytes(header + text + binary)
    return path


def stand_in(path):
    from surefoot.controller import Character, Intent
    from surefoot.scenes.levels import load_level
    from surefoot.world import World

    world = World()
    hero = Character(world, position=load_level(world, path).spawn)
    hero.step(Intent(), 1 / 60)
    assert hero.grounded
    return hero


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # On Linux, getrusage would count the parent's peak too.
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure_load(path):
    command = [sys.executable, __file__, str(path)]
    return min(json.loads(subprocess.check_output(command)) for _ in range(RUNS))


def measure_ticks(heroes):
    """The same circle on each level, in turns, so that a busy machine slows all alike."""
    from surefoot.controller import Intent

    circle = [Intent(move=(math.sin(tick / 100), math.cos(tick / 100))) for tick in range(3000)]
    best = [math.inf] * len(heroes)
    for _ in range(15):
        for index, hero in enumerate(heroes):
            hero.teleport((-8, 1.2, 0))
            start = time.process_time()
            for intent in circle:
                hero.step(intent, 1 / 60)
            best[index] = min(best[index], (time.process_time() - start) / len(circle))
            assert hero.grounded
    return best


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = stand_in(write(folder / "small.glb", 10_000))  # It also fills Numba's cache.
        for suffix, triangles in LOADS:
            seconds, megabytes = measure_load(write(folder / f"{triangles}{suffix}", triangles))
            print(f"{suffix} {triangles:>9,} triangles: {seconds:5.2f} s, {megabytes:4.0f} MB")
        few, many = measure_ticks([small, stand_in(folder / "1000000.glb")])
    print(f"a tick: {few * 1e6:.1f} us on 10,000 triangles, {many * 1e6:.1f} us on 1,000,000")
    print(f"ratio: {many / few:.2f}")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        stand_in(sys.argv[1])
        print(json.dumps([time.process_time(), peak_megabytes()]))
    else:
        main()
