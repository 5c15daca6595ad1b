"""What a tick did on a ladder, under a ledge, beside a wall or in water: its sketch and words."""

from typing import NamedTuple

from ...controller import Character, Hold, Mode
from ...controller.data.trace import TraceTag
from ...controller.inspection import Decision, TracedCast
from ...controller.traversal.swim import CHEST, FLOAT
from ...world import Contact, Vec3
from . import palette
from .sketch import Sketch
from .verdicts import Trace

_REFUSALS = {
    TraceTag.HANG_AT_END: "shimmy finds no flat edge for the leading hand",
    TraceTag.LADDER_AT_END: "ladder ends here, with nothing to step onto",
}
_WALL_SIZE = 0.6  # radii


class Traversal(NamedTuple):
    hold: Hold | None
    casts: tuple[TracedCast, ...]  # Those that felt for a ladder, or for the edge of a hang.
    wall: Contact | None
    surface: float | None  # The water's height over the feet of a swimmer.
    chest: float  # The depth from which it would swim.
    verdict: str  # A few words, to stand beside the character.
    refusal: str


def traversal_of(hero: Character, trace: Trace) -> Traversal:
    decisions = {each.tag: each.value for each in trace if isinstance(each, Decision)}
    hold, surface = hero.hold, decisions.get(TraceTag.WATER_DEPTH)
    casts = tuple(
        each
        for each in (trace if hold else ())
        if isinstance(each, TracedCast) and each.tag in (TraceTag.HANG, TraceTag.LADDER)
    )
    refusal = next((text for tag, text in _REFUSALS.items() if tag in decisions), "")
    chest = CHEST * hero.settings.height
    return Traversal(hold, casts, hero.wall, surface, chest, _verdict(hero, decisions), refusal)


def _verdict(hero: Character, decisions: dict[TraceTag, float]) -> str:
    if TraceTag.JUMP_OFF_WALL in decisions:
        return "wall jump"
    if TraceTag.JUMP_IN_AIR in decisions:
        return f"air jump {decisions[TraceTag.JUMP_IN_AIR]:.0f} of {hero.settings.air_jumps}"
    if hero.mode == Mode.SWIMMING and TraceTag.WATER_DEPTH in decisions:
        depth, rest = decisions[TraceTag.WATER_DEPTH], FLOAT * hero.settings.height
        return "afloat" if abs(depth - rest) < 0.05 else f"feet {depth:.1f} m down"
    if hero.mode == Mode.SLIDING and hero.wall and hero.settings.wall_jump:
        return "wall slide"
    if hero.hold is None:
        return ""
    if decisions.keys() & _REFUSALS:
        return "at the end"
    return "on a ladder" if hero.mode == Mode.CLIMBING else "hanging"


def sketch_traversal(sketch: Sketch, notes: Traversal, feet: Vec3, radius: float) -> None:
    """Points are measured from `feet`."""
    if notes.hold is not None:
        point = notes.hold.point - feet
        sketch.dot(point, palette.HOLD, 13.0)
        sketch.arrow(point - notes.hold.facing * radius, notes.hold.facing * radius, palette.HOLD)
    for _, cast, hit in notes.casts:
        if cast.shape.a == cast.shape.b:  # A ray or the fingers' ball. The rest are the capsule.
            end = cast.shape.a + cast.direction * (hit.distance if hit else cast.distance)
            sketch.line(cast.shape.a - feet, end - feet, palette.MEASURING, 2.0)
        if hit is not None:
            sketch.dot(hit.point - feet, palette.MEASURING)
    if notes.wall is not None:
        sketch.plane(notes.wall.point - feet, notes.wall.normal, _WALL_SIZE * radius, palette.WALL)
    if notes.surface is not None:
        sketch.ring(sketch.up * notes.surface, 2 * radius, palette.WATER, 2.2)
        sketch.ring(sketch.up * notes.chest, 1.2 * radius, palette.WATER)
        sketch.line(sketch.up * notes.chest, sketch.up * notes.surface, palette.WATER)
