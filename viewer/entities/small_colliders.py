"""Games give colliders to bullets and pickups for `intersects`. Those must not shove the player."""

import itertools
import math

import numpy as np

from ...controller import Character
from ...world import Body, Quaternion
from ...world.math.pose import Pose
from ...world.math.vec3 import ZERO
from ...world.shapes import Mesh

_REST_TIME = 0.1  # Seconds without a move. An animation does not move it on every frame.
_MAX_PLATFORM_SPEED = 10.0  # Metres a second. Anything small and faster is a projectile.


class MovingBounds:
    """One collider's bounding box and motion, which decide whether it passes through a character.

    A small collider blocks like any other while it is at rest, and can be ridden while it moves.
    """

    def __init__(self) -> None:
        self._pose: Pose | None = None
        self._moved_at = -math.inf
        self._velocity = ZERO

    def resize(self, mesh: Mesh) -> None:
        self._low, self._high = mesh.vertices.min(axis=0), mesh.vertices.max(axis=0)
        _, self._width, self._length = sorted((self._high - self._low).tolist())

    def is_small(self, character: Character) -> bool:
        """Whether it fits in the box round the capsule, turned as need be."""
        settings = character.settings
        return self._width <= 2 * settings.radius and self._length <= settings.height

    def move(self, pose: Pose, now: float, frame_time: float) -> None:
        if self._pose and pose != self._pose:
            since = now - self._moved_at
            span = since if since < _REST_TIME else frame_time
            self._velocity = (pose.position - self._pose.position) / max(span, 1e-9)
            self._moved_at = now
        self._pose = pose

    def passes_through(self, character: Character, body: Body | None, now: float) -> bool:
        """For a small collider. `body` is None unless it has been blocking until now."""
        if now - self._moved_at >= _REST_TIME:
            return body is None and self._overlaps(character)
        if self._velocity.length() > _MAX_PLATFORM_SPEED:
            return True
        support = character.ground or character.mantle or character.hold
        if support and (support.body is body or self._moves_with(support.body)):
            return False
        if support and self._velocity.dot(character.up) > 0:  # It would come up through the ground.
            return True
        # One that rises to meet a falling character may get a little past its feet in a frame.
        slack = character.radius if body and not support else 0.0
        return self._corners(character)[:, 1].max() > slack

    def _moves_with(self, platform: Body) -> bool:
        """Then it is a part of the platform. The test is loose, as animations move unevenly."""
        assert self._pose
        velocity = platform.velocity_at(self._pose.position)
        return math.dist(self._velocity, velocity) < velocity.length() / 2

    def _overlaps(self, character: Character) -> bool:
        """The box round the collider stands in for it, and a cylinder for the capsule."""
        corners = self._corners(character)
        low, high = corners.min(axis=0), corners.max(axis=0)
        x, _, z = np.clip(0.0, low, high)
        return high[1] > 0 and low[1] < character.height and math.hypot(x, z) < character.radius

    def _corners(self, character: Character) -> np.ndarray:
        """From the character's feet, and in its frame."""
        assert self._pose
        corners = itertools.product(*zip(self._low, self._high, strict=True))
        offsets = self._pose.apply(np.array(list(corners))) - character.position
        x, y, z, w = character.rotation
        return offsets if w == 1 else Pose(ZERO, Quaternion(-x, -y, -z, w)).apply(offsets)
