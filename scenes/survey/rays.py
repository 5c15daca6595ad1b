"""Looks round from places in a world, with rays. It never asks which way a face is wound."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...controller import Settings
from ...world import Hit, Vec3, World
from ...world.math.pose import direction_of_yaw
from ...world.math.vec3 import DOWN, UP
from ...world.unchecked import water_over
from .clearance import fits
from .surface import LIFT, flattest_wall

COMPASS = [direction_of_yaw(360 * index / 32) for index in range(32)]
SKYWARD = [(way + UP * rise).normalized() for way in COMPASS[::4] for rise in (0.4, 1.0, 2.5)]
MAX_STOREYS = 200
WALL_NORMAL_Y = 0.5  # A face that is more upright is a wall, and not a hillside.
THICKEST_WALL = 1.5  # Of the character's height.
FLUSH = 0.01  # Metres. A point this near a plane is on it.


class Surroundings(NamedTuple):
    """What is round a place."""

    walls: float  # The share of the level directions that end at one.
    ceiling: float | None  # Its height above the feet.
    width: float  # The mean distance from wall to wall.
    is_hollow: bool  # A sealed, bare, convex shell: maybe a room, maybe the inside of a block.
    is_buried: bool  # A hollow under rugged ground.
    is_wet: bool  # In water that is over the knee.


class Survey:
    def __init__(self, world: World, settings: Settings, sight: float) -> None:
        self._world, self._settings, self._sight = world, settings, sight
        self._flattest_wall = flattest_wall(settings)
        self._knee = UP * (0.3 * settings.height)
        self._stride = 0.5 * settings.height

    def floors(self, x: float, z: float, top: float, bottom: float) -> Iterator[Vec3]:
        """Where the feet can stand on one vertical line, from the top down."""
        for _ in range(MAX_STOREYS):
            hit = self._ray(Vec3(x, top, z), DOWN, max(top - bottom, 0.0))
            if hit is None:
                return
            top = hit.point.y - LIFT
            if self._is_ground(hit):
                radius, skin = self._settings.radius, self._settings.skin
                feet = hit.point + UP * ((radius + skin) / abs(hit.surface_normal.y) - radius)
                if fits(self._world, feet + UP * LIFT, self._settings):
                    yield feet

    def strides(self, feet: Vec3, way: Vec3, most: int) -> int:
        """How many it can take before a wall, a drop or a low ceiling."""
        for taken in range(most):
            knee = feet + self._knee
            if self._ray(knee, way, self._stride):
                return taken
            ground = self._ray(knee + way * self._stride, DOWN, 2 * self._knee.y)
            if ground is None or not self._is_ground(ground):
                return taken
            feet = ground.point
            if self._ray(feet + UP * LIFT, UP, self._settings.height):
                return taken
        return most

    def surroundings(self, feet: Vec3) -> Surroundings:
        knee = feet + self._knee
        around = [hit for way in COMPASS if (hit := self._ray(knee, way, self._sight))]
        walls = sum(abs(hit.surface_normal.y) < WALL_NORMAL_Y for hit in around) / len(COMPASS)
        above = self._ray(feet + UP * LIFT, UP, self._sight)
        is_hollow = (
            above is not None
            and len(around) == len(COMPASS)
            and _is_convex(around)
            and not self._are_thick(around)
        )
        return Surroundings(
            walls=walls,
            ceiling=above.distance if above else None,
            width=2 * sum(hit.distance for hit in around) / len(COMPASS),
            is_hollow=is_hollow,
            is_buried=is_hollow and self._is_under_terrain(knee),
            is_wet=water_over(self._world, knee, UP, LIFT) is not None,
        )

    def _are_thick(self, walls: list[Hit]) -> bool:
        """A room built of slabs has a second face just behind each wall. A block has not."""
        depth = THICKEST_WALL * self._settings.height
        behind = [
            self._ray(hit.point - hit.normal * LIFT, -hit.normal, depth) for hit in walls[::2]
        ]
        return sum(hit is not None for hit in behind) > 0.8 * len(behind)

    def _is_under_terrain(self, eye: Vec3) -> bool:
        hits = [hit for way in SKYWARD if (hit := self._ray(eye, way, self._sight))]
        slants = {tuple(round(part, 3) for part in hit.normal) for hit in hits}
        return len(slants) > len(SKYWARD) / 2 and not _is_convex(hits)

    def _is_ground(self, hit: Hit) -> bool:
        on_mask = self._settings.ground_mask >> hit.body.layer & 1
        return bool(on_mask) and abs(hit.surface_normal.y) >= self._flattest_wall

    def _ray(self, origin: Vec3, way: Vec3, distance: float) -> Hit | None:
        return self._world.raycast(origin, way, distance, mask=self._settings.collision_mask)


def _is_convex(hits: list[Hit]) -> bool:
    """Whether nothing that was seen lies behind the plane of anything else."""
    points = np.array([tuple(hit.point) for hit in hits])
    normals = np.array([tuple(hit.normal) for hit in hits])
    return bool((((points[:, None] - points) * normals).sum(axis=2) > -FLUSH).all())
