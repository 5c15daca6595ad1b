"""Follows a capsule's path through the triggers, so that no speed can skip one.

In one tick the capsule may go its own way, be carried by a body, and meet a trigger that moves. All
three are taken to happen evenly and at once, and the capsule is swept as the trigger sees it move.
"""

import math
from typing import NamedTuple

from ..jit.compiling import compiled, outlined
from ..jit.records import Record, Table
from ..math.aabb import SweptAabb, around, make_swept_aabb, union
from ..math.vec3 import UP, ZERO, Vec3, cross, dot, length, normalize
from .casts import Capsule, Cast, cast_body
from .filter import Filter, accepts
from .one_way import ANY_SIDE
from .tables import NONE, TRIGGER_TREE, BodyRow, Geometry, next_leaf
from .volumes import holds

# Metres. A capsule is in a trigger once it is this deep in it, and passes through one only if it
# gets twice as deep. So rounding cannot make it brush a trigger that it has just left.
GRAZE = 1e-5
# A leg on which the capsule turns or changes size, or the trigger turns, is swept in pieces.
PIECE_CHANGE = 2e-3  # Metres by which the capsule's ends move against each other in one.
PIECE_TURN = 0.02  # Radians by which the trigger turns in one.
MAX_PIECES = 64
NO_TOUCH = -1.0


class Waypoint(Record):
    shape: Capsule
    gone: float  # Metres along the path.


class Passage(Record):
    """How a capsule went in one tick. Its waypoints are its own way, after it had been carried."""

    is_followed: bool  # False in a world with no triggers.
    count: int  # Of the waypoints.
    start: Vec3  # The centre of its lower end, before it was carried.
    carrier: int  # The body that carried it, or NONE.
    bodies_moved: bool  # In a `World.step` since its last tick.


class Path(NamedTuple):
    passage: Passage
    waypoints: Table[Waypoint]


class Visit(NamedTuple):
    """A trigger that was touched. The places count legs, so 1.5 is half way along the second."""

    body: int
    first_place: float
    last_place: float
    is_inside: bool  # At the end.


class VisitRow(Record):
    visit: Visit


@compiled
def add_waypoint(path: Path, shape: Capsule) -> None:
    """If there is no room for more, the last one moves on."""
    index, gone = min(path.passage.count, len(path.waypoints) - 1), 0.0
    if index > 0:
        before = path.waypoints[index - 1]
        gone = before.gone + length(shape.a - before.shape.a) + GRAZE  # So that it always grows.
    path.waypoints[index].shape, path.waypoints[index].gone = shape, gone
    path.passage.count = index + 1


@outlined
def has_crossed(geometry: Geometry, path: Path, filter: Filter, tokens: int) -> bool:
    """Has it entered or left any trigger? `tokens` is the XOR of those that it was in."""
    nodes, swept = geometry.nodes, _bounds(path)
    leaf = next_leaf(nodes, nodes[TRIGGER_TREE].left, swept, 0.0)
    while leaf != NONE:
        slot = nodes[leaf].first
        if accepts(geometry, filter, slot):
            if _ends_inside(geometry, path, slot):
                tokens ^= geometry.bodies[slot].token
            elif _first_touch(geometry, path, slot, 1) != NO_TOUCH:
                return True
        leaf = next_leaf(nodes, nodes[leaf].skip, swept, 0.0)
    return tokens != 0


@compiled
def list_visits(geometry: Geometry, path: Path, filter: Filter, found: Table[VisitRow]) -> int:
    """Fill `found` with the triggers that were touched. Returns how many, even if they overflow."""
    nodes, swept, count = geometry.nodes, _bounds(path), 0
    leaf = next_leaf(nodes, nodes[TRIGGER_TREE].left, swept, 0.0)
    while leaf != NONE:
        slot = nodes[leaf].first
        if accepts(geometry, filter, slot):
            first = _first_touch(geometry, path, slot, 1)
            is_inside = _ends_inside(geometry, path, slot)
            if count < len(found):
                last = NO_TOUCH if is_inside else _first_touch(geometry, path, slot, -1)
                found[count].visit = Visit(slot, first, max(first, last), is_inside)
            count += is_inside or first != NO_TOUCH
        leaf = next_leaf(nodes, nodes[leaf].skip, swept, 0.0)
    return count


@compiled
def _bounds(path: Path) -> SweptAabb:
    a, b, radius = path.waypoints[0].shape
    box, carried = around(a, b, radius), length(a - path.passage.start)
    for index in range(1, path.passage.count):
        a, b, radius = path.waypoints[index].shape
        box = union(box, around(a, b, radius))
    return make_swept_aabb(box.low, box.high, carried, ZERO)


@compiled
def _ends_inside(geometry: Geometry, path: Path, slot: int) -> bool:
    a, b, radius = path.waypoints[path.passage.count - 1].shape
    if holds(geometry, slot, (a + b) * 0.5):
        return True
    at_rest = Cast(Capsule(a, b, radius - GRAZE), UP, 0.0, False)
    return cast_body(geometry, at_rest, slot, ANY_SIDE).body != NONE


@compiled
def _first_touch(geometry: Geometry, path: Path, slot: int, way: int) -> float:
    """Where the path first meets a trigger's surface, or NO_TOUCH. A `way` of -1 goes backward."""
    body, legs = geometry.bodies[slot], path.passage.count - 1
    for done in range(legs):
        leg, share = (done, 0.0) if way > 0 else (legs - 1 - done, 1.0)
        start = _as_seen_by(geometry, body, path, leg, share)
        end = _as_seen_by(geometry, body, path, leg, 1 - share)
        change = length(end.b - end.a - (start.b - start.a))
        turn = _seconds(body, path) * length(body.angular_velocity)
        turn *= _tick_share(path, leg, 1.0) - _tick_share(path, leg, 0.0)
        pieces = min(int(max(change / PIECE_CHANGE, turn / PIECE_TURN)) + 1, MAX_PIECES)
        for _ in range(pieces):
            end = _as_seen_by(geometry, body, path, leg, share + way / pieces)
            reached = _sweep(geometry, slot, start, end)
            if reached != NO_TOUCH:
                return leg + share + reached * way / pieces
            start, share = end, share + way / pieces
    return NO_TOUCH


@compiled
def _sweep(geometry: Geometry, slot: int, start: Capsule, end: Capsule) -> float:
    """The share of the way at which the capsule meets the surface, or NO_TOUCH.

    A sweep cannot change shape, so it takes one that fits inside the capsule all the way.
    """
    motion = (end.a - start.a + (end.b - start.b)) * 0.5
    radius = min(start.radius, end.radius) - length(end.a - start.a - motion) - 2 * GRAZE
    distance = max(length(motion), 1e-300)
    cast = Cast(Capsule(start.a, start.b, max(radius, GRAZE)), normalize(motion), distance, False)
    hit = cast_body(geometry, cast, slot, ANY_SIDE)
    return NO_TOUCH if hit.body == NONE else hit.distance / distance


@compiled
def _as_seen_by(geometry: Geometry, body: BodyRow, path: Path, leg: int, share: float) -> Capsule:
    """The capsule along a leg, taken on by what was then left of the trigger's move."""
    start, end = path.waypoints[leg].shape, path.waypoints[leg + 1].shape
    a, b = start.a + (end.a - start.a) * share, start.b + (end.b - start.b) * share
    left = 1 - _tick_share(path, leg, share)
    # A carrier that turns takes it round an arc. The rest of how it was carried is straight.
    first = path.waypoints[0].shape.a
    straight = path.passage.start - _before_carried(geometry, path, first, 1.0)
    back = _before_carried(geometry, path, a, left) - a + straight * left
    a, b, ago = a + back, b + back, _seconds(body, path) * left
    if ago > 0:
        a, b = _taken_along(body, a, ago, 0.0), _taken_along(body, b, ago, 0.0)
    return Capsule(a, b, start.radius + (end.radius - start.radius) * share)


@compiled
def _before_carried(geometry: Geometry, path: Path, point: Vec3, left: float) -> Vec3:
    if path.passage.carrier == NONE:
        return point
    carrier = geometry.bodies[path.passage.carrier]
    return _taken_along(carrier, point, 0.0, _seconds(carrier, path) * left)


@compiled
def _taken_along(body: BodyRow, point: Vec3, start: float, end: float) -> Vec3:
    """A point that is fixed to a body, from so many seconds ago to so many. Rodrigues' formula."""
    arm = point - (body.transform.position - body.velocity * start)
    axis, angle = normalize(body.angular_velocity), length(body.angular_velocity) * (start - end)
    along = axis * dot(arm, axis)
    turned = along + (arm - along) * math.cos(angle) + cross(axis, arm) * math.sin(angle)
    return body.transform.position - body.velocity * end + turned


@compiled
def _tick_share(path: Path, leg: int, share: float) -> float:
    """The share of the tick that has gone by."""
    start, end = path.waypoints[leg].gone, path.waypoints[leg + 1].gone
    return (start + (end - start) * share) / path.waypoints[path.passage.count - 1].gone


@compiled
def _seconds(body: BodyRow, path: Path) -> float:
    """For how long a body has moved during this passage."""
    return body.move_seconds if path.passage.bodies_moved else 0.0
