"""What happens when a capsule overlaps something: it is pushed clear, crushed, or searched free.

The search tries places ever further away in 26 directions. The shortest way that keeps the centre
on its side of every face is best. Then comes crouching, and only then a way through a face, which
a character buried in a solid has to take. In a dense mesh the search is spread over several ticks.
"""

from ...world.collision.filter import SKIP_MOVED
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.tolerances import RAY_OFFSET
from ...world.math.vec3 import UP, Vec3, length, normalize
from ..data.mover import CRUSHED, Mover
from ..data.state import State
from ..data.trace import TraceTag
from ..query.gate import (
    WORK_BUDGET,
    capsule_at,
    is_inside_solid,
    overlap,
    overlaps_anything,
    ray,
    set_filter,
    surface_velocity,
    upright_capsule,
)
from .commit import displace
from .depenetrate import fit_in, push_clear
from .passing import pass_through_overlaps
from .slide import Style

NOT_SEARCHING, STANDING, CROUCHING, THROUGH_FACES = range(4)  # The values of `search.attempt`.
DIRECTIONS, CENTER = 27, 13  # The sides, edges and corners of a cube, and its centre.
MAX_RADII = 100  # How far the search goes.
TIE = 1e-6  # Metres. Of ways that differ by less, the first wins, and that is the upward one.
SAME_SPEED = 1e-6  # Metres a second.


@compiled
def depenetrate(mover: Mover, world_edited: bool) -> bool:
    """False while the search goes on. The character waits for it."""
    state = mover.state
    if state.search.attempt == NOT_SEARCHING:
        squeezed, state.crushed = state.crushed or mover.result.events & CRUSHED != 0, False
        center = state.position + UP * (state.height / 2)
        may_be_buried = squeezed or state.just_placed or world_edited
        while True:
            buried = may_be_buried and is_inside_solid(mover, center)
            if not buried and fit_in(mover):
                return True
            if state.just_placed or not pass_through_overlaps(mover):
                break
        if state.just_placed and _is_in_the_level(mover):
            squeezed = False  # It could not give way, but must not be left there.
        if squeezed or (not (buried or state.just_placed) and _touches_moving_body(mover)):
            state.crushed, state.current_skin = True, 0.0
            mover.result.events |= CRUSHED
            return True
        _begin_attempt(state, STANDING)
    while state.search.attempt != NOT_SEARCHING and mover.result.work < WORK_BUDGET:
        _search_on(mover)
    return state.search.attempt == NOT_SEARCHING


@compiled
def _is_in_the_level(mover: Mover) -> bool:
    state = mover.state
    set_filter(mover, NONE, SKIP_MOVED)
    is_in = overlaps_anything(mover, capsule_at(state, state.position, state.radius - RAY_OFFSET))
    set_filter(mover, NONE, 0)
    return is_in


@compiled
def _touches_moving_body(mover: Mover) -> bool:
    state = mover.state
    shape = capsule_at(state, state.position, state.radius + mover.params.skin + RAY_OFFSET)
    for index in range(overlap(mover, shape)):
        contact = mover.overlaps[index].contact
        speed = length(surface_velocity(mover, contact.body, contact.point) - state.base_velocity)
        if speed > SAME_SPEED:
            return True
    return False


@compiled
def _begin_attempt(state: State, attempt: int) -> None:
    search = state.search
    search.attempt, search.direction, search.distance = attempt, CENTER, 0.0
    search.closed, search.found = 0, False
    search.shortest = state.height if attempt == CROUCHING else state.height / 2 + state.radius
    if attempt == THROUGH_FACES:
        search.shortest = MAX_RADII * state.radius


@outlined
def _search_on(mover: Mover) -> None:
    """Try the next place, or end the attempt if no shorter way out can be left."""
    state, search = mover.state, mover.state.search
    height = state.height
    if search.attempt == CROUCHING:
        height = max(min(mover.params.crouch_height, height), 2 * state.radius)
    if search.distance <= search.shortest:
        if not search.closed >> search.direction & 1 and _try_place(mover, height):
            search.closed |= 1 << search.direction
        search.direction += 1
        if search.distance == 0 or search.direction == DIRECTIONS:
            search.direction, search.closed = 0, search.closed | 1 << CENTER
            search.distance += max(state.radius / 4, search.distance / 8)
    elif search.found:
        search.attempt, state.height, state.current_skin = NOT_SEARCHING, height, mover.params.skin
        state.position += search.way
        displace(mover, Style.PUSH, -search.way)  # The search is coarse, and has overshot.
    else:
        _begin_attempt(
            state, NOT_SEARCHING if search.attempt == THROUGH_FACES else search.attempt + 1
        )


@compiled
def _try_place(mover: Mover, height: float) -> bool:
    """Returns whether there is no need to look further in this direction."""
    state, search = mover.state, mover.state.search
    code, center = search.direction, state.position + UP * (height / 2)
    direction = normalize(Vec3((code + 1) % 3 - 1.0, 1.0 - code // 9, (code // 3 + 1) % 3 - 1.0))
    keeps_its_side = search.attempt != THROUGH_FACES and search.distance > 0
    if (
        keeps_its_side
        and ray(mover, center, direction, search.distance, TraceTag.UNSTICK).body != NONE
    ):
        return True
    way = direction * search.distance
    shape = upright_capsule(state.position + way, state.radius, height, mover.params.skin)
    # No push frees a capsule with a face through its axis, and a ray tells that cheaply.
    is_pierced = ray(mover, shape.a, UP, height - 2 * state.radius, TraceTag.UNSTICK).body != NONE
    if is_pierced or is_inside_solid(mover, center + way):
        return False
    push, clear = push_clear(mover, shape)
    if not clear or is_inside_solid(mover, center + way + push):
        return False
    if length(way + push) < search.shortest - TIE:
        search.way, search.shortest, search.found = way + push, length(way + push), True
    return True
