"""Depenetration: get out of whatever the capsule overlaps."""

import math

from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.tolerances import SLOP
from ...world.math.vec3 import UP, ZERO, Vec3, length, normalize
from ..data.mover import CRUSHED, Mover
from ..data.trace import TraceTag
from ..query.gate import body_info, free_distance, is_inside_solid, obstacles, overlap, ray
from .displace import displace

MAX_PUSHES = 8
# A push may be this many times the overlap, enough for a 15° corner. More would shoot us out.
MAX_LEVERAGE = 10.0
# The whole skin nearly always fits. If not, work up to it from none, for as long as there is room.
SKIN_SHARES = (1.0, 0.0, 0.25, 0.5, 1.0)
SEARCH_STEPS = 40  # Each is longer than the last. They reach about 90 radii.


@compiled
def depenetrate(mover: Mover, world_edited: bool) -> None:
    state = mover.state
    squeezed, state.crushed = state.crushed or mover.result.events & CRUSHED != 0, False
    buried = (squeezed or state.just_placed or world_edited) and _is_buried(mover, state.position)
    if not buried and _fit_in(mover):
        return
    if squeezed or (not (buried or state.just_placed) and _touches_moved_body(mover)):
        state.crushed, state.current_skin = True, 0.0
        mover.result.events |= CRUSHED
    else:
        _unstick(mover)


@compiled
def push_clear(mover: Mover, feet: Vec3, margin: float) -> tuple[Vec3, bool]:
    """The nearest place where nothing is within `margin` of the capsule, if one is near."""
    radius = mover.state.radius
    for _ in range(MAX_PUSHES):
        # Sweeps may sink in by GRAZE. That much is left alone, so that resting is exact.
        reach = radius + margin - 2 * SLOP
        if overlap(mover, feet, reach) == 0:
            return feet, True
        # What is only near counts too, or pushes would go to and fro between the sides of a wedge.
        near = radius / 4
        count, deepest = overlap(mover, feet, reach + near), 0.0
        for index in range(count):
            contact = mover.found[index].contact
            set_plane(mover.planes[index], contact.normal, contact.depth - near + 2 * SLOP)
            deepest = max(deepest, contact.depth - near)
        push, possible = nearest_allowed(ZERO, mover.planes, count)
        if (
            not possible
            or deepest > reach - SLOP
            or length(push) > MAX_LEVERAGE * (deepest + 2 * SLOP)
        ):
            break
        # Under a radius at a time, the axis cannot cross a face that was not among the contacts.
        feet += push * (0.9 * radius / max(length(push), 0.9 * radius))
    return feet, False


@compiled
def _fit_in(mover: Mover) -> bool:
    """Push clear with the whole skin, or in a tight place with as much of it as fits."""
    state = mover.state
    fits, start, had = False, state.position, state.current_skin
    for share in SKIN_SHARES:
        margin = mover.params.skin * share
        feet, clear = push_clear(mover, state.position, margin)
        # Getting skin back is not worth being squeezed a long way out of a gap. It can wait.
        if clear and (margin <= had or length(feet - start) <= 2 * (margin - had)):
            state.position, state.current_skin, fits = feet, margin, True
            if share == 1:
                break
        elif share < 1:
            break
    return fits


@compiled
def _is_buried(mover: Mover, feet: Vec3) -> bool:
    center = feet + UP * (mover.state.height / 2)
    return is_inside_solid(mover, center)


@compiled
def _touches_moved_body(mover: Mover) -> bool:
    count = overlap(mover, mover.state.position, mover.state.radius + mover.params.skin)
    moved = False
    for index in range(count):
        moved = moved or body_info(mover, mover.found[index].contact.body).moved
    return moved


@compiled
def _unstick(mover: Mover) -> None:
    """Pushing failed: a face runs through the axis, or there is no room. Search for a way out.

    The shortest way that keeps the centre on its side of every face is best. Then comes crouching,
    and only then a way through a face, which a character buried in a solid has to take.
    """
    state, height = mover.state, mover.state.height
    for attempt in range(3):
        state.height = min(mover.params.crouch_height, height) if attempt == 1 else height
        state.height = max(state.height, 2 * state.radius)
        farthest = (
            math.inf if attempt == 2 else height if attempt == 1 else height / 2 + state.radius
        )
        feet, found = _nearest_way_out(mover, farthest, attempt == 2)
        if found:
            start, state.position, state.current_skin = state.position, feet, mover.params.skin
            displace(
                mover, start - feet, obstacles(mover), TraceTag.RECOVER
            )  # The search is coarse: slide back what it overshot.
            return


@compiled
def _nearest_way_out(mover: Mover, farthest: float, through_faces: bool) -> tuple[Vec3, bool]:
    state = mover.state
    center = state.position + UP * (state.height / 2)
    best, shortest = state.position, farthest
    for code in range(27):  # The sides, edges and corners of a cube. Up comes first, and wins ties.
        direction = normalize(
            Vec3((code + 1) % 3 - 1.0, 1.0 - code // 9, (code // 3 + 1) % 3 - 1.0)
        )
        limit = min(shortest, 100 * state.radius)
        if not through_faces:
            limit = free_distance(ray(mover, center, direction, limit, TraceTag.RECOVER), limit)
        distance = 0.0
        for _ in range(SEARCH_STEPS):
            if distance > limit:
                break
            feet, clear = push_clear(
                mover, state.position + direction * distance, mover.params.skin
            )
            if clear and not _is_buried(mover, feet):
                if length(feet - state.position) < shortest - 1e-6:
                    best, shortest = feet, length(feet - state.position)
                break
            distance += max(state.radius / 4, distance / 8)
    return best, shortest < farthest
