"""Picks the step and the grab out of a tick's trace, and puts what was decided into words."""

import math
from itertools import takewhile
from typing import NamedTuple

from ...controller import Character, Mode
from ...controller.data.trace import TraceTag
from ...controller.inspection import Decision, TracedCast
from ...world import Vec3
from ...world.math.tolerances import RAY_OFFSET
from ...world.math.vec3 import ZERO
from ..player.frames import across
from ..player.probe import probe

Trace = list[TracedCast | Decision]

_STEP_RAYS = (TraceTag.STEP_HIGH, TraceTag.STEP_MEASURE, TraceTag.STEP_DEPTH)
_TREAD_REFUSALS = (TraceTag.STEP_TOO_HIGH, TraceTag.STEP_TOO_STEEP, TraceTag.STEP_TOO_SHALLOW)
_LEDGE = (TraceTag.LEDGE_TOP, TraceTag.LEDGE_SWEEP)
_LEDGE_REFUSALS = range(TraceTag.LEDGE_TOO_HIGH, TraceTag.LEDGE_TOO_FAST + 1)
_INSET = 0.005  # metres past a face at which to look for its top
_NO_ROOM = "ledge has no room for the capsule"
_SHELF_SEARCH = 12  # level rays
_LEANING = 0.02  # the upward part of a normal from which a wall is called a slope


class Attempt(NamedTuple):
    """One try at a step or a grab."""

    time: float
    casts: tuple[TracedCast, ...]
    taken: bool
    verdict: str  # A word or two, to stand beside the rays.
    refusal: str = ""  # The reason. A plain wall has none: nobody meant to climb it.
    drift: Vec3 = ZERO  # How far a moving ledge has gone since the casts.


def beyond(value: float, limit: float, relation: str, unit: str = " m", decimals: int = 2) -> str:
    """Such as "0.46 m is over step_height 0.40", with the decimals that it takes to differ."""
    most = decimals + 2
    while decimals < most and round(value, decimals) == round(limit, decimals):
        decimals += 1
    return f"{value:.{decimals}f}{unit} is {relation} {limit:.{decimals}f}"


def too_steep(normal_y: float, setting: str, limit: float) -> str:
    degrees = math.degrees(math.acos(min(max(normal_y, -1.0), 1.0)))
    return beyond(degrees, limit, f"over {setting}", "°", 0)


def step_attempt(hero: Character, trace: Trace, time: float) -> Attempt | None:
    """Of the tick's tries, the one that found a tread, or else the first."""
    # Only a blocked walk casts the low ray. The others also check an edge that is being stood on.
    tries = [
        _rays_from(trace, at) for at, entry in enumerate(trace) if entry.tag == TraceTag.STEP_LOW
    ]
    if not tries:
        return None
    casts, refused = next((each for each in tries if each[1] is None), tries[0])
    outcomes = {entry.tag: entry.value for entry in trace if isinstance(entry, Decision)}
    settings = hero.settings
    if settings.step_check == "equal_rays":
        if TraceTag.STEP_TAKEN in outcomes:
            return Attempt(time, casts, True, "step: the high ray missed")
        return Attempt(time, casts, False, "wall: both rays hit" if casts[0].hit else "no step")
    if TraceTag.STEP_TAKEN in outcomes:
        return Attempt(time, casts, True, f"step {outcomes[TraceTag.STEP_TAKEN]:.2f} m")
    if refused is None:
        if TraceTag.STEP_NO_ROOM not in outcomes:
            return None  # The same edge again, being rolled over.
        return Attempt(time, casts, False, "no room", "step has no room for the capsule on top")
    if refused.tag == TraceTag.STEP_TOO_STEEP:
        face = next((each.hit for each in reversed(casts) if each.hit), None)
        return Attempt(time, casts, False, *_slope(hero, face.normal.dot(hero.up) if face else 0.0))
    if refused.tag == TraceTag.STEP_TOO_SHALLOW:
        # This ray would have ended at the least depth.
        _, cast, riser = next(each for each in casts if each.tag == TraceTag.STEP_DEPTH)
        missing = cast.distance - (riser.distance if riser else 0.0)
        depth = settings.step_min_depth - RAY_OFFSET - missing
        return Attempt(time, casts, False, *_shallow(hero, depth))
    return Attempt(time, casts, False, *_blocked_high(hero, casts[0], casts[1], refused.value))


def grab_attempt(
    hero: Character, trace: Trace, time: float, ongoing: Attempt | None
) -> Attempt | None:
    """`ongoing` is the last tick's. Its refusal stands: falling on, any ledge becomes too high."""
    settings = hero.settings
    casts = tuple(each for each in trace if isinstance(each, TracedCast) and each.tag in _LEDGE)
    if not casts:
        is_off = not (settings.ledge_grab or settings.ledge_hang)
        return _grab_switched_off(hero, trace, time) if is_off else None
    is_refused = any(each.tag in _LEDGE_REFUSALS for each in trace)
    if hero.mode == Mode.MANTLING or (hero.mode == Mode.HANGING and not is_refused):
        return Attempt(time, casts, True, "grab")
    if ongoing is not None:
        return ongoing._replace(time=time)
    decision = next((each for each in trace if each.tag in _LEDGE_REFUSALS), None)
    if not isinstance(decision, Decision):
        return None
    if decision.tag == TraceTag.LEDGE_TOO_STEEP:
        return Attempt(time, casts, False, *_steep_top(hero, decision.value))
    if decision.tag == TraceTag.LEDGE_TOO_FAST:
        reason = beyond(decision.value, settings.ledge_max_speed, "over ledge_max_speed", " m/s", 1)
        return Attempt(time, casts, False, "too fast", f"ledge passing at {reason}")
    if decision.tag == TraceTag.LEDGE_NO_ROOM:
        return Attempt(time, casts, False, "no room", _NO_ROOM)
    if decision.tag == TraceTag.LEDGE_TOO_SHALLOW:
        reason = f"ledge is too shallow for radius {settings.radius:.2f}"
        return Attempt(time, casts, False, "too shallow", reason)
    up = _lowest_shelf(hero, casts[-1])
    if up is None:
        return Attempt(time, casts, False, "no top in reach")
    up += settings.ledge_reach - decision.value  # From where the feet were before a tuck.
    if up <= settings.ledge_reach:  # The ray began in the roof over it.
        return Attempt(time, casts, False, "no room", _NO_ROOM)
    reason = beyond(up, settings.ledge_reach, "over ledge_reach", " m up")
    return Attempt(time, casts, False, "too high", f"ledge {reason}")


def _rays_from(trace: Trace, low: int) -> tuple[tuple[TracedCast, ...], Decision | None]:
    """The rays from a low one on, and the refusal that ended them."""
    rest = list(takewhile(lambda entry: entry.tag in _STEP_RAYS, trace[low + 1 :]))
    casts = tuple(each for each in (trace[low], *rest) if isinstance(each, TracedCast))
    for after in trace[low + len(casts) :][:1]:
        if isinstance(after, Decision) and after.tag in _TREAD_REFUSALS:
            return casts, after
    return casts, None


def _slope(hero: Character, normal_y: float) -> tuple[str, str]:
    limit = hero.settings.max_slope
    if normal_y < _LEANING:
        return "no tread", ""
    if normal_y >= math.cos(math.radians(limit)):
        return "not ground", "step's tread cannot be stood on"
    return "too steep", f"slope {too_steep(normal_y, 'max_slope', limit)}"


def _steep_top(hero: Character, normal_y: float) -> tuple[str, str]:
    limit = hero.settings.ledge_max_slope
    if normal_y >= math.cos(math.radians(limit)):
        return "not ground", "ledge's top cannot be stood on"
    if hero.mode == Mode.SLIDING and normal_y < math.cos(math.radians(hero.settings.max_slope)):
        return "no ledge", ""  # The ray found only more of the slope that is being slid down.
    return "too steep", f"ledge's top {too_steep(normal_y, 'ledge_max_slope', limit)}"


def _shallow(hero: Character, depth: float) -> tuple[str, str]:
    reason = beyond(depth, hero.settings.step_min_depth, "under step_min_depth")
    return "too shallow", f"tread {reason}"


def _blocked_high(
    hero: Character, low: TracedCast, high: TracedCast, foot: float
) -> tuple[str, str]:
    """The tick knows only that the high ray hit. One more ray finds the height to name."""
    if high.hit is None:
        return "too high", ""
    if high.hit.normal.dot(hero.up) > _LEANING:
        return _slope(hero, high.hit.normal.dot(hero.up))
    if low.hit is not None and high.hit.distance > low.hit.distance + _INSET:
        return _shallow(hero, high.hit.distance - low.hit.distance)
    inside = high.hit.point + low.cast.direction * _INSET
    top = _top_over(hero, inside, foot + hero.height - inside.dot(hero.up))
    if top is None:
        return "wall: both rays hit", ""
    return "too high", f"step {beyond(top - foot, hero.settings.step_height, 'over step_height')}"


def _grab_switched_off(hero: Character, trace: Trace, time: float) -> Attempt | None:
    if hero.mode != Mode.AIRBORNE or hero.velocity.dot(hero.up) > 0:
        return None
    for entry in trace:
        if entry.tag == TraceTag.SLIDE and isinstance(entry, TracedCast) and entry.hit:
            way = entry.hit.point - entry.hit.normal * _INSET - hero.position
            inside = hero.position + across(way, hero.up)
            if _top_over(hero, inside, hero.settings.ledge_reach) is not None:
                return Attempt(time, (), False, "", "ledge is in reach, but ledge_grab is off")
    return None


def _lowest_shelf(hero: Character, ray: TracedCast) -> float | None:
    """How far above the feet the wall first opens, over the low end of a ledge ray that failed."""
    inside = ray.cast.shape.a - hero.up * ray.cast.distance
    way, mask = across(inside - hero.position, hero.up), hero.settings.collision_mask
    spacing = (ray.cast.distance + hero.height) / _SHELF_SEARCH
    for count in range(1, _SHELF_SEARCH + 1):
        outside = inside - way + hero.up * (count * spacing)
        if probe(hero.world, outside, 0.0, way, mask) is None:
            top = _top_over(hero, inside, count * spacing)
            return None if top is None else top - hero.position.dot(hero.up)
    return None


def _top_over(hero: Character, point: Vec3, most: float) -> float | None:
    """The height of a top that is at most this far above a point inside a wall."""
    if most <= 0:
        return None
    rise = hero.up * most
    hit = probe(hero.world, point + rise, 0.0, -rise, hero.settings.collision_mask)
    return hit.point.dot(hero.up) if hit is not None and hit.distance > 0 else None
