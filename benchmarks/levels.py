"""How loading a level, and a tick on it, grow with its size: python benchmarks/levels.py

Each load is a new process, timed from its start to the first tick on the ground, best of several.
`surefoot play` is measured if there is a display; `xvfb-run` gives one. It needs Linux or macOS.
"""

import json
import math
import os
import resource
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

SIZES = (100_000, 300_000, 1_000_000)
LOADS = [
    *(("load_level", ".glb", triangles) for triangles in SIZES),
    ("load_level", ".obj", SIZES[-1]),
    ("check", ".glb", SIZES[-1]),
    *(("play", ".glb", triangles) for triangles in SIZES),
]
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


def run_command(name, path):
    """The real command. Its window closes once it has drawn the character standing."""
    from surefoot.viewer.cli import arguments as cli

    def until_standing(app, playground):
        app.step()
        while not playground.running.hero.grounded:
            app.step()
        return 0

    if name == "play":
        from surefoot.viewer.cli import launch

        launch._run = until_standing
    assert cli.main([name, path, *(["--size", "1280x720"] if name == "play" else [])]) == 0


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # On Linux, getrusage would count the parent's peak too.
        return int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def measure_load(way, path):
    """Seconds on the clock, seconds of CPU time, and megabytes."""
    runs = []
    for _ in range(RUNS):
        command = [sys.executable, __file__, way, str(path), str(time.time())]
        output = subprocess.run(command, capture_output=True, check=True).stdout
        runs.append(json.loads(output.splitlines()[-1]))
    return min(runs)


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
        for way, suffix, triangles in LOADS:
            if way == "play" and sys.platform == "linux" and not os.environ.get("DISPLAY"):
                continue
            path = write(folder / f"{triangles}{suffix}", triangles)
            seconds, cpu, megabytes = measure_load(way, path)
            cost = f"{seconds:5.2f} s ({cpu:5.2f} s of CPU), {megabytes:4.0f} MB"
            print(f"{way:<10} {suffix} {triangles:>9,} triangles: {cost}", flush=True)
        few, many = measure_ticks([small, stand_in(folder / "1000000.glb")])
    print(f"a tick: {few * 1e6:.1f} us on 10,000 triangles, {many * 1e6:.1f} us on 1,000,000")
    print(f"ratio: {many / few:.2f}")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        way, path, started = sys.argv[1:]
        if way == "load_level":
            stand_in(path)
        else:
            run_command(way, path)
        print(json.dumps([time.time() - float(started), time.process_time(), peak_megabytes()]))
    else:
        main()
