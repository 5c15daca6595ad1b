"""Casts against the level as a frame shows it, which for a moving body is between two ticks."""

import math
from collections.abc import Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ...controller import Character
from ...controller.inspection import ignored_by
from ...world import Body, Vec3, World
from ...world.collision.casts import Capsule
from ...world.collision.filter import SKIP_MOVED, SKIP_ONE_WAY
from ...world.math.pose import Pose, rotated
from ...world.math.vec3 import UP, ZERO
from ...world.unchecked import moved_bodies, sweep

_bounding_radii: WeakKeyDictionary[Body, float] = WeakKeyDictionary()


class Blocker(NamedTuple):
    distance: float
    point: Vec3
    normal: Vec3


class DrawnWorld:
    """What blocks one character within `reach` of `center`. It holds no characters or triggers.

    `poses` says where moving bodies are drawn.
    """

    def __init__(
        self, hero: Character, poses: Mapping[Body, Pose], center: Vec3, reach: float
    ) -> None:
        self._world, self._mask = hero.world, hero.settings.collision_mask
        self._ignored = ignored_by(hero)
        moving = {body: _pose_of(body) for body in moved_bodies(hero.world)} | dict(poses)
        self._poses = {
            body: pose
            for body, pose in moving.items()
            if not body.trigger and _may_reach(body, pose, center, reach)
        }

    def sweep(self, start: Vec3, end: Vec3, radius: float = 0.0) -> Blocker | None:
        """The first thing that stops a sphere. One-way bodies do not."""
        nearest = self._sweep(start, end, radius, SKIP_MOVED | SKIP_ONE_WAY, None)
        middle, reach = (start + end) / 2, math.dist(start, end) / 2 + radius
        for body, pose in self._poses.items():
            if body.one_way or not _may_reach(body, pose, middle, reach):
                continue
            hit = self.sweep_at(body, start, end, radius)
            if hit and (nearest is None or hit.distance < nearest.distance):
                nearest = hit
        return nearest

    def sweep_at(self, body: Body, start: Vec3, end: Vec3, radius: float) -> Blocker | None:
        """Where a sphere meets one body. The sphere is moved to the body, and the hit back."""
        real = _pose_of(body)
        drawn = self._poses.get(body, real)
        start, end = (real.to_world(drawn.to_local(point)) for point in (start, end))
        hit = self._sweep(start, end, radius, 0, body)
        if hit is None:
            return None
        normal = rotated(drawn.rotation, real.to_local(real.position + hit.normal))
        return Blocker(hit.distance, drawn.to_world(real.to_local(hit.point)), normal)

    def one_way_bodies(self, a: Vec3, b: Vec3, radius: float) -> list[Body]:
        """Those that may touch a capsule."""
        contacts = self._world.overlap_capsule(a, b, radius, mask=self._mask)
        near = dict.fromkeys([*(contact.body for contact in contacts), *self._poses])
        return [body for body in near if body.one_way]

    def _sweep(
        self, start: Vec3, end: Vec3, radius: float, flags: int, only: Body | None
    ) -> Blocker | None:
        shape, direction = Capsule(start, start, radius), (end - start).normalized()
        hit = sweep(
            self._world, shape, UP if direction == ZERO else direction, math.dist(start, end),
            self._mask, only=only, flags=flags, ignored=self._ignored, may_leave=False,
        )  # fmt: skip
        return hit and Blocker(hit.distance, hit.point, hit.normal)


def poses_between_ticks(world: World, blend: float) -> dict[Body, Pose]:
    """For a drawing that blends the last two ticks: 0 is the earlier one, and 1 the later."""
    return {body: old.toward(_pose_of(body), blend) for body, old in moved_bodies(world).items()}


def _pose_of(body: Body) -> Pose:
    return Pose(body.position, body.rotation)


def _may_reach(body: Body, pose: Pose, center: Vec3, radius: float) -> bool:
    if body not in _bounding_radii:
        _bounding_radii[body] = float(np.linalg.norm(body.triangles, axis=2).max(initial=0.0))
    return math.dist(pose.position, center) < radius + _bounding_radii[body]
