"""Finds the vector nearest to a wanted one that some planes allow. It knows nothing else.

Sliding asks it for a velocity that enters no wall, and recovery for a push that leaves them all.
"""

from ..jit.compiling import compiled
from ..jit.records import Record, Table
from .vec3 import Vec3, cross, dot

SLACK = 1e-11  # A plane that is missed by less than this is met.
ALIKE = 1e-14  # The squared sine of the angle under which two directions are one.


class Plane(Record):
    """Allows the vectors that reach at least `least` along `normal`."""

    normal: Vec3
    least: float


@compiled
def set_plane(plane: Plane, normal: Vec3, least: float) -> None:
    plane.normal, plane.least = normal, least


@compiled
def nearest_allowed(wanted: Vec3, planes: Table[Plane], count: int) -> tuple[Vec3, bool]:
    """The answer, and whether there is one.

    Planes are taken one at a time. If the answer so far breaks a plane, the new answer lies on
    that plane; if that breaks an earlier one, on their crease; and then at a corner of three.
    """
    best = wanted
    for first in range(count):
        if _shortfall(planes[first], best) > SLACK:
            on_plane = wanted + planes[first].normal * _shortfall(planes[first], wanted)
            best = on_plane
            for second in range(first):
                if _shortfall(planes[second], best) > SLACK:
                    best, possible = _on_crease(on_plane, planes, first, second)
                    if not possible:
                        return wanted, False
    return best, True


@compiled
def _on_crease(start: Vec3, planes: Table[Plane], first: int, second: int) -> tuple[Vec3, bool]:
    """From a point on plane `first`, the nearest on its crease with `second` that is allowed."""
    crease = cross(planes[first].normal, planes[second].normal)
    spread = dot(crease, crease)
    if spread < ALIKE:
        return start, False
    toward_crease = cross(crease, planes[first].normal)
    point = start + toward_crease * (_shortfall(planes[second], start) / spread)
    for third in range(second):
        shortfall, rate = _shortfall(planes[third], point), dot(planes[third].normal, crease)
        if shortfall > SLACK and rate * rate > ALIKE * spread:
            point += crease * (shortfall / rate)
    for third in range(second):  # Planes that pull both ways along the crease leave no room.
        if _shortfall(planes[third], point) > 100 * SLACK:
            return start, False
    return point, True


@compiled
def _shortfall(plane: Plane, vector: Vec3) -> float:
    return plane.least - dot(plane.normal, vector)
