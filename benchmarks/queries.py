"""Times the world's queries from Python on a terrain, beside Jolt's.

Needs Python 3.12 and `pip install -e ".[bench]"`.
"""

import time

import courses
import culverin
import engines
import numpy as np
from timing import microseconds

from surefoot.world import World

COUNT, ROUNDS = 2000, 15
REACH, RADIUS = 100.0, 0.3
UPRIGHT = (0, 0, 0, 1)


def each(query, *columns):
    """A lap that asks once for each row of some arrays."""
    rows = list(zip(*(map(tuple, column.tolist()) for column in columns), strict=True))

    def lap():
        for row in rows:
            query(*row)

    return lap


def pairs(triangles):
    """Each query's name, our lap and Jolt's."""
    course, rng = courses.terrain(triangles), np.random.default_rng(0)
    world, jolt = World(), culverin.PhysicsWorld()
    world.add_mesh(*engines.indexed(course, np.float64))
    jolt.create_mesh_body((0, 0, 0), UPRIGHT, *(a.tobytes() for a in engines.indexed(course, "f")))
    jolt.step(engines.DT)
    starts = rng.uniform(-0.7, 0.7, (COUNT, 3)) * course.triangles.max() * (1, 0, 1) + (0, 2, 0)
    turns = rng.uniform(0, 2 * np.pi, COUNT)
    ways = {
        "down": np.tile((0.0, -1.0, 0.0), (COUNT, 1)),
        "at 10°": np.stack((np.sin(turns), np.full(COUNT, -0.176), np.cos(turns)), 1) / 1.0154,
    }
    for name, way in ways.items():
        ray = each(lambda start, way: world.raycast(start, way, REACH), starts, way)
        their_ray = each(lambda start, way: jolt.raycast(start, way, REACH), starts, way)
        packed = starts.astype("f").tobytes(), way.astype("f").tobytes()

        def many(way=way):
            world.raycast_many(starts, way, REACH)

        yield f"raycast, {name}", ray, their_ray
        yield f"raycast_many, {name}", many, their_ray
        yield "the same, to Jolt's batch", many, lambda p=packed: jolt.raycast_batch(*p, REACH)
        yield (
            f"sphere_cast, {name}",
            each(lambda start, way: world.sphere_cast(start, RADIUS, way, REACH), starts, way),
            each(
                lambda start, way: jolt.shapecast(
                    culverin.SHAPE_SPHERE, start, UPRIGHT, way, RADIUS
                ),
                starts,
                way * REACH,
            ),
        )
    ground = world.raycast_many(starts, (0, -1, 0), REACH).point + np.array((0, RADIUS / 2, 0))
    yield (
        "overlap_sphere",
        each(lambda center: world.overlap_sphere(center, RADIUS), ground),
        each(lambda center: jolt.overlap_sphere(center, RADIUS), ground),
    )


def main():
    print("| triangles | query | Surefoot µs | Jolt µs | to Jolt |")
    print("|---|---|---|---|---|")
    for triangles in (20_000, 200_000):
        for name, *laps in pairs(triangles):
            ours, jolt = microseconds(laps, COUNT, ROUNDS, time.process_time)
            print(f"| {triangles:,} | {name} | {ours:.2f} | {jolt:.2f} | {ours / jolt:.2f} |")


if __name__ == "__main__":
    main()
