"""Sketches each stage of a tick. Points are measured from the character's position."""

import numpy as np
from numpy.typing import NDArray

from ...controller import Mode, Push
from ...controller.data.trace import TraceTag
from ...controller.inspection import TracedCast
from ...world import Vec3
from ...world.math.vec3 import ZERO
from . import palette
from .observer import FEET, JOINED, MODE, MODES, TIME, Moment
from .palette import Rgba
from .sketch import ALPHA, THIN, Sketch, path, segments
from .traversal import sketch_traversal

LINGER = 1.5  # seconds for which a step's or a grab's rays stay
TRAIL_SECONDS = 5.0
_PLANE_LINGER = 0.4
_WISH_SECONDS = 0.25  # The wish's arrows show this much travel.
_RAY_COLORS = {
    TraceTag.STEP_LOW: palette.LOW,
    TraceTag.STEP_HIGH: palette.HIGH,
    TraceTag.STEP_MEASURE: palette.MEASURING,
    TraceTag.STEP_DEPTH: palette.MEASURING,
    TraceTag.LEDGE_TOP: palette.LEDGE_RAY,
}
_TRAIL = {
    Mode.GROUNDED: palette.GROUNDED,
    Mode.SLIDING: palette.SLIDING,
    Mode.HANGING: palette.HOLD,
    Mode.CLIMBING: palette.HOLD,
    Mode.SWIMMING: palette.WATER,
}
_TRAIL_COLORS = np.array([_TRAIL.get(mode, palette.AIRBORNE) for mode in MODES])


def capsule(sketch: Sketch, now: Moment, *, from_inside: bool = False) -> None:
    color, width = (palette.LOCKED, 2.2) if now.mode == Mode.MANTLING else (palette.BODY, THIN)
    if from_inside:  # The rest would cross the player's eyes.
        sketch.ring(sketch.up * now.radius, now.radius, color, width)
    else:
        sketch.capsule(ZERO, now.radius, now.height, color, width)


def feet_probe(sketch: Sketch, now: Moment) -> None:
    for point in now.false_ground:
        sketch.dot(point - now.position, palette.BUGGY, 16.0)
    if now.probe is None:
        return
    _, cast, hit = now.probe
    color = palette.BUGGY if now.false_ground else palette.MISS
    # The probe also hits walls' feet and steep faces, which do not count.
    if hit is not None and now.mode == Mode.GROUNDED:
        color = palette.HIT
    start, end = cast.shape.a - now.position, end_of(now.probe) - now.position
    radius = cast.shape.radius
    if radius > 0:
        sketch.bowl(end, radius, color, 1.8)
    else:
        sketch.line(start, end, color)
    if hit is not None:
        sketch.dot(hit.point - now.position, color)


def ground_normal(sketch: Sketch, now: Moment) -> None:
    if now.ground is not None:
        way = now.ground.normal * (0.5 * now.height)
        sketch.arrow(now.ground.point - now.position, way, palette.NORMAL)


def wish(sketch: Sketch, now: Moment) -> None:
    asked, projected = now.wish
    if asked == ZERO or now.mode == Mode.MANTLING:
        return
    start = sketch.up * (0.1 * now.radius)
    if now.ground is not None:
        sketch.arrow(start, projected * _WISH_SECONDS, palette.PROJECTED)
    # A little higher, so that both show where the ground is level.
    sketch.arrow(start + sketch.up * (0.2 * now.radius), asked * _WISH_SECONDS, palette.WISH)


def slide_planes(sketch: Sketch, now: Moment) -> None:
    if now.slide is None or (age := now.time - now.slide.time) >= _PLANE_LINGER:
        return
    color = _faded(palette.PLANE, age / _PLANE_LINGER)
    planes = {tuple(round(part, 2) for part in hit.normal): hit for hit in now.slide.hits}
    for hit in planes.values():
        sketch.plane(hit.point - now.position, hit.normal, 0.8 * now.radius, color)


def step_rays(sketch: Sketch, now: Moment) -> None:
    if now.step is not None and (age := now.time - now.step.time) < LINGER:
        for traced in now.step.casts:
            _ray(sketch, traced, now.position, age / LINGER)


def ledge(sketch: Sketch, now: Moment) -> None:
    if now.grab is None or (age := now.time - now.grab.time) >= LINGER:
        return
    origin = now.position - now.grab.drift
    for traced in now.grab.casts:
        if traced.tag == TraceTag.LEDGE_TOP:
            _ray(sketch, traced, origin, age / LINGER)
    for traced in now.grab.casts[-1:]:
        if traced.tag == TraceTag.LEDGE_SWEEP:  # Where it ended: the landing, or a block.
            color = _faded(palette.LANDING if now.grab.taken else palette.MISS, age / LINGER)
            feet = end_of(traced) - sketch.up * now.radius - origin
            sketch.capsule(feet, now.radius, now.height, color, 1.8)


def traversal(sketch: Sketch, now: Moment) -> None:
    sketch_traversal(sketch, now.traversal, now.position, now.radius)


def pushes(sketch: Sketch, now: Moment, given: tuple[Push, ...]) -> None:
    for push in given:
        way = push.impulse.normalized() * (0.4 * now.height)
        sketch.arrow(push.point - now.position - way, way, palette.PUSH)


def trail(sketch: Sketch, now: Moment, recent: NDArray[np.float64]) -> None:
    later = recent[1:]
    rows = path(recent[:, FEET] - now.position, _TRAIL_COLORS[later[:, MODE].astype(int)], 2.2)
    rows[:, ALPHA] = np.minimum(2 - 2 * (now.time - later[:, TIME]) / TRAIL_SECONDS, 1.0)
    has_moved = (later[:, FEET] != recent[:-1, FEET]).any(axis=1)
    sketch.add(rows[has_moved & (later[:, JOINED] > 0)])


def jump_arc(sketch: Sketch, now: Moment, points: NDArray[np.float64], lands: bool) -> None:
    if len(points) < 2:
        return
    points = points - now.position
    sketch.add(segments(points[1:], points[1:], palette.ARC, 4.5))  # a dot for each
    if lands:
        sketch.ring(Vec3(*points[-1].tolist()), now.radius, palette.ARC, 2.0)


def end_of(traced: TracedCast) -> Vec3:
    """Where a ray ended, or the centre of a sphere or of a capsule's lower end."""
    _, cast, hit = traced
    return cast.shape.a + cast.direction * (cast.distance if hit is None else hit.distance)


def _ray(sketch: Sketch, traced: TracedCast, origin: Vec3, age: float) -> None:
    """One that hit ends in a dot, and one that missed in an arrowhead."""
    color, start = _faded(_RAY_COLORS[traced.tag], age), traced.cast.shape.a - origin
    if traced.hit is None:
        sketch.arrow(start, traced.cast.direction * traced.cast.distance, color)
    else:
        sketch.line(start, traced.hit.point - origin, color)
        sketch.dot(traced.hit.point - origin, color)


def _faded(color: Rgba, age: float) -> Rgba:
    """`age` is a share of the whole life."""
    return *color[:3], round(min(3 - 3 * age, 1.0), 1)
