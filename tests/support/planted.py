"""Small levels with faults planted in them, written as scene files."""

import json
import math
from itertools import product

from surefoot.scenes import load_scene


def table(kind, **keys):
    return f"[[{kind}]]\n" + "".join(
        f"{key} = {json.dumps(value)}\n" for key, value in keys.items()
    )


def box(x, y, z, **keys):
    """Each of x, y and z is a range."""
    ranges = (x, y, z)
    position, size = [(a + b) / 2 for a, b in ranges], [b - a for a, b in ranges]
    return table("box", position=position, size=size, **keys)


def walls(x, y, z, thickness=0.2):
    """Round the outside of those ranges."""
    wide = (x[0] - thickness, x[1] + thickness)
    return "".join(
        box((near, near + thickness), y, z) + box(wide, y, (front, front + thickness))
        for near, front in ((x[0] - thickness, z[0] - thickness), (x[1], z[1]))
    )


def floor_round(x, z, half=6, depth=6):
    """A square floor at y = 0 that leaves out those ranges."""
    whole, y = (-half, half), (-depth, 0)
    sides = box((-half, x[0]), y, whole) + box((x[1], half), y, whole)
    return sides + box(x, y, (-half, z[0])) + box(x, y, (z[1], half))


def yard(half=6, height=9):
    """Walls that cannot be climbed."""
    return walls((-half, half), (-1, height), (-half, half))


def ground(half=6):
    return box((-half, half), (-1, 0), (-half, half))


def pit(depth, x=(0, 3), z=(0, 3)):
    return yard() + floor_round(x, z, depth=depth) + box(x, (-depth - 1, -depth), z)


def lift(x, y, z, to, pause=1.5):
    path = f"points = [[0, 0, 0], {list(to)}], speed = 2, pause = {pause}"
    return box(x, y, z) + f"motion.path = {{ {path} }}\n"


def blocks_in_one_mesh(*blocks, inward=False):
    """Each block is three ranges. They may overlap."""
    quads = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
    vertices = [corner for block in blocks for corner in product(*block)]
    faces = [
        [8 * index + corner for corner in triangle[:: -1 if inward else 1]]
        for index in range(len(blocks))
        for a, b, c, d in quads
        for triangle in ((a, b, c), (a, c, d))
    ]
    return table("mesh", vertices=vertices, faces=faces)


def write_level(folder, solids, spawn=(-4, 0, -4)):
    path = folder / "level.toml"
    path.write_text(f"format = 1\n[spawn]\nposition = {list(spawn)}\n{solids}")
    return path


def level(folder, solids, spawn=(-4, 0, -4)):
    return load_scene(write_level(folder, solids, spawn))


def widest_gap(settings, speed):
    """It falls for the coyote time, jumps, and falls until the far edge is at the hands' reach."""
    gravity, coyote = settings.gravity, settings.coyote_time
    peak = settings.jump_height - gravity * coyote**2 / 2
    rise = math.sqrt(2 * settings.jump_height / gravity)
    fall = math.sqrt(2 * (peak + settings.ledge_reach) / gravity)
    # Its round foot stays on the near edge until the contact there is too steep.
    overhang = settings.radius * math.sin(math.radians(settings.max_slope))
    return overhang + speed * (coyote + rise + fall) + settings.radius
