"""The ground that the tick is timed on, and the walk over it. Every engine gets the same."""

import math
from typing import NamedTuple

import numpy as np

from surefoot.world import World

RATE = 60
SPEED = 5.0


class Course(NamedTuple):
    name: str
    triangles: np.ndarray
    start: tuple
    moves: list  # One lap, with a move for each tick.


def circle(seconds):
    ticks = round(seconds * RATE)
    return [(math.cos(math.tau * n / ticks), math.sin(math.tau * n / ticks)) for n in range(ticks)]


def flat():
    return Course("flat floor", _floor(), (0, 0.05, 0), circle(10))


def stairs():
    """Up twenty steps, over a landing and down twenty, there and back."""
    up = World().add_stairs((0, 0, 0), steps=20, rise=0.18, run=0.3, width=8).triangles
    down = up * (-1, 1, -1) + (0, 0, 12)
    there = [(0.0, 1.0)] * round(13 / SPEED * RATE)
    moves = there + [(0.0, -1.0)] * len(there)
    return Course("stairs", np.vstack((_floor(), up, down)), (0, 0.05, -0.5), moves)


def terrain(triangles):
    cells = round(math.sqrt(triangles / 2))
    x, z = np.meshgrid(*[(np.arange(cells + 1) - cells / 2) * 0.5] * 2)
    heights = 0.8 * np.sin(x * 0.4) * np.cos(z * 0.3) + 0.1 * np.sin(x * 1.7) * np.sin(z * 1.3)
    mesh = World().add_height_field(heights, spacing=0.5).triangles
    return Course(f"terrain, {triangles:,}", mesh, (0, 0.2, 0), circle(10))


def level(path):
    from surefoot.scenes import load_level

    world = World()
    loaded = load_level(world, path)
    return Course(path.name, loaded.body.triangles, tuple(loaded.spawn + (0, 0.05, 0)), circle(6))


def _floor():
    return World().add_box((0, 0, 0), (100, 1, 100)).triangles - (0, 0.5, 0)
