"""Where each member of a group wants to go.

It depends only on the group, the time and the members' places, so there is no state to rewind.
Only arithmetic and square roots are used, which every machine rounds alike.
"""

import numpy as np
from numpy.typing import NDArray

from ...controller import Crowd
from ...world import Vec3
from ..format.crowd import CrowdTable

Floats = NDArray[np.float64]
LEVEL = slice(0, 3, 2)  # The x and z of a position.

_FOLLOWING_DISTANCE, _SIGHT = 2.5, 12.0  # metres, where the file gives none
_SLOWS_WITHIN = 0.6  # metres
_REST = 3.0  # seconds that a wanderer stands after a walk of the usual length
_CORNER = 2.0  # metres before a stream's point at which a member starts to turn
_ARRIVED = 1.0  # metres from a stream's last point
_SLOWEST = 0.75  # of the group's speed
# Steps of these sizes fill a square evenly, however many are taken (Roberts's R2 sequence).
_EVEN_STEPS = np.array([0.7548776662466927, 0.5698402909980532])
_SHIFT, _PACE, _PHASE, _GOAL = range(4)  # What a random number is for.


class Behavior:
    """Steers the first `count` members of a group. A member is the same whatever the count."""

    def __init__(self, group: CrowdTable, index: int, count: int) -> None:
        """`index` is the group's place in its file, so that two with one seed still differ."""
        self._group, self._seed = group, index << 32 | group.seed
        self._size = np.array(group.size)
        self._numbers = numbers = np.arange(count)
        shares = (self._random(_SHIFT, np.arange(2)) + numbers[:, None] * _EVEN_STEPS) % 1.0
        self.starts = self._in_area(shares)
        self._paces = _SLOWEST + (1 - _SLOWEST) * self._random(_PACE, numbers)
        self._phases = self._random(_PHASE, numbers)
        self._period = _REST + 0.4 * self._size.max() / max(group.speed, 0.1)
        self._corners = np.array(group.corners).reshape(-1, 3)

    def steer(self, time: float, crowd: Crowd, player: Vec3) -> tuple[Floats, Floats]:
        """For each member, the (x, z) from it to its goal, and its move. Both are in its frame."""
        group, feet, stops_at = self._group, crowd.positions, 0.0
        goals = self._stream(feet) if group.behavior == "stream" else self._wander(time)
        if group.behavior == "follow":
            sees = _lengths(feet - player) < (group.sight or _SIGHT)
            goals[sees] = player
            stops_at = sees * (group.distance or _FOLLOWING_DISTANCE)
        ways = _turned_back(crowd.rotations, goals - feet)[:, LEVEL]
        distances = np.maximum(_lengths(ways), 1e-9)
        efforts = self._paces * np.clip((distances - stops_at) / _SLOWS_WITHIN, 0.0, 1.0)
        return ways, ways * (efforts / distances)[:, None]

    def finished(self, feet: Floats) -> NDArray[np.bool_]:
        """Which members have come to the end of a stream."""
        if self._group.behavior != "stream" or self._group.loop:
            return np.zeros(len(feet), bool)
        return _lengths(feet - self._corners[-1]) < _ARRIVED

    def _wander(self, time: float) -> Floats:
        """Each picks a new place in the area once a period, out of step with the others."""
        walks = (time / self._period + self._phases).astype(np.int64)
        return self._in_area(
            self._random(_GOAL, (walks << 24 | self._numbers << 1)[:, None] + (0, 1))
        )

    def _stream(self, feet: Floats) -> Floats:
        """Each heads for the end of the leg that it is nearest to, and rounds the corner there."""
        starts, ends = self._corners[:-1], self._corners[1:]
        legs, offsets = ends - starts, feet[:, None] - starts
        along = np.clip(_dot(offsets, legs) / _dot(legs, legs), 0.0, 1.0)
        # Outside a corner, two legs are equally near. The one that has been walked must lose.
        distances = _lengths(offsets - along[..., None] * legs) + 1e-6 * along
        nearest = distances.argmin(axis=1)
        onward = np.roll(legs / _lengths(legs)[:, None], -1, axis=0)
        if not self._group.loop:
            onward[-1] = 0.0
        turned = np.maximum(_CORNER - _lengths(ends[nearest] - feet), 0.0)
        return ends[nearest] + onward[nearest] * turned[:, None]

    def _in_area(self, shares: Floats) -> Floats:
        places = np.full((len(shares), 3), self._group.position)
        places[:, LEVEL] += (shares - 0.5) * self._size
        return places

    def _random(self, purpose: int, keys: NDArray[np.int64]) -> Floats:
        """A number from 0 to 1 for each key, which is always the same for that key."""
        salt = _mixed(np.array([self._seed << 2 | purpose], np.uint64))
        return (_mixed(keys.astype(np.uint64) + salt) >> np.uint64(11)) / 2.0**53


def _mixed(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's finalizer: every bit of the result depends on every bit given."""
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return bits ^ bits >> np.uint64(31)


def _turned_back(rotations: Floats, vectors: Floats) -> Floats:
    """Each vector of the world, as the frame of its rotation sees it."""
    axes, w = rotations[:, :3], rotations[:, 3:]
    if not axes.any():
        return vectors
    return vectors + 2.0 * np.cross(axes, np.cross(axes, vectors) - w * vectors)


def _dot(a: Floats, b: Floats) -> Floats:
    return (a * b).sum(axis=-1)


def _lengths(vectors: Floats) -> Floats:
    return np.sqrt(_dot(vectors, vectors))
