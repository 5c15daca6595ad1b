"""A scene in motion: its world, its character and its rules. It needs no window."""

from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ..controller import Character, EventKind, Intent, Settings
from ..world import Body, Vec3, World, checks
from .errors import SceneError
from .pose import rotated
from .scene import Scene, Solid
from .stopwatch import Stopwatch

_FALL_ALLOWED = 15.0  # metres under the lowest solid, where the file gives no `respawn_below`


class Mishap(StrEnum):
    FELL = "fell"
    CRUSHED = "crushed"


class Part(NamedTuple):
    solid: Solid
    body: Body


class RunningScene:
    """Each body's `user_data` is its Solid."""

    def __init__(self, scene: Scene, settings: Settings | None = None) -> None:
        self.scene = scene
        self.time = 0.0
        self.world = World()
        self.parts = tuple(Part(solid, self._add(solid)) for solid in scene.solids)
        self._movers = [part for part in self.parts if part.solid.motion is not None]
        self.bounds = _bounds(self.parts)
        lowest = min(self.bounds[0].y, scene.spawn.y)
        given = scene.respawn_below
        self.respawn_below = lowest - _FALL_ALLOWED if given is None else given
        self.hero = Character(self.world, settings or Settings(), position=scene.spawn)
        self.stopwatch = None if scene.course is None else Stopwatch(scene.course)

    def tick(self, intent: Intent, dt: float) -> Mishap | None:
        """Move the scene and the character on. Returns why the character respawned, if it did."""
        dt = checks.seconds(dt)
        if dt == 0.0:
            return None
        self.time += dt
        for solid, body in self._movers:
            pose = solid.pose_at(self.time)
            body.move_to(position=pose.position, rotation=pose.rotation)
        self.world.step(dt)
        self.hero.step(intent, dt)

        self._launch_from_pad()
        if self.stopwatch is not None:
            self.stopwatch.tick(self.hero, dt)
        mishap = self._mishap()
        if mishap is not None:
            self.respawn()
        return mishap

    def respawn(self) -> None:
        self.hero.teleport(self.scene.spawn)
        if self.stopwatch is not None:
            self.stopwatch.abandon()

    def _add(self, solid: Solid) -> Body:
        pose = solid.pose_at(self.time)
        moving = solid.motion is not None
        options = {"rotation": pose.rotation, "layer": solid.layer, "moving": moving}
        try:
            body = solid.shape.add(self.world, pose.position, options)
        except ValueError as error:
            raise SceneError(f"{self.scene.source.describe(solid.address)}: {error}") from None
        body.user_data = solid
        if solid.conveyor is not None:
            body.surface_velocity = solid.conveyor
        return body

    def _launch_from_pad(self) -> None:
        ground = self.hero.ground
        solid = None if ground is None else ground.body.user_data
        if isinstance(solid, Solid) and solid.launch is not None:
            self.hero.add_impulse(rotated(solid.pose_at(self.time).rotation, solid.launch))

    def _mishap(self) -> Mishap | None:
        if any(event.kind == EventKind.CRUSHED for event in self.hero.events):
            return Mishap.CRUSHED
        return Mishap.FELL if self.hero.position.y < self.respawn_below else None


def _bounds(parts: tuple[Part, ...]) -> tuple[Vec3, Vec3]:
    """The low and high corners of the scene as it starts."""
    low, high = np.full(3, np.inf), np.full(3, -np.inf)
    for solid, body in parts:
        pose = solid.pose_at(0.0)
        corners = pose.apply(body.triangles).reshape(-1, 3)
        if len(corners) == 0:
            corners = np.array([pose.position])
        low, high = np.minimum(low, corners.min(axis=0)), np.maximum(high, corners.max(axis=0))
    return Vec3(*low.tolist()), Vec3(*high.tolist())
