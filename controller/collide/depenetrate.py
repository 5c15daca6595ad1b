"""Depenetration: push the capsule out of whatever it overlaps."""

from ...world.collision.casts import Capsule
from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.tolerances import SLOP
from ...world.math.vec3 import ZERO, Vec3, length
from ..data.mover import Mover
from ..query.gate import WORK_BUDGET, capsule_at, overlap, overlaps_anything

MAX_PUSHES = 8
# A push may be this many times the overlap, enough for a 15° corner. More would shoot us out.
MAX_LEVERAGE = 10.0
# The whole skin nearly always fits. If not, a bisection finds how much does. With a coarser one, a
# slow squeeze would free room in jumps, and a walk would go into it and be pushed out again.
SKIN_BISECTIONS = 6


@compiled
def push_clear(mover: Mover, shape: Capsule) -> tuple[Vec3, bool]:
    """The shortest push after which the shape overlaps nothing, and whether a near one exists."""
    total, limit = ZERO, mover.result.work + WORK_BUDGET
    # Sweeps may sink in by SLOP. That much is left alone, so that resting is exact.
    radius = shape.radius - 2 * SLOP
    # What is only near counts too, or pushes would go to and fro between the sides of a wedge.
    near = radius / 4
    for _ in range(MAX_PUSHES):
        a, b = shape.a + total, shape.b + total
        if not overlaps_anything(mover, Capsule(a, b, radius)):
            return total, True
        if mover.result.work > limit:
            break
        count, deepest = overlap(mover, Capsule(a, b, radius + near)), 0.0
        for index in range(count):
            contact = mover.overlaps[index].contact
            set_plane(mover.constraints[index], contact.normal, contact.depth - near + 2 * SLOP)
            deepest = max(deepest, contact.depth - near)
        push, possible = nearest_allowed(ZERO, mover.constraints, count)
        is_too_far = length(push) > MAX_LEVERAGE * (deepest + 2 * SLOP)
        if not possible or is_too_far or deepest > radius - SLOP:
            break
        # Under a radius at a time, the axis cannot cross a face that was not among the contacts.
        total += push * (0.9 * radius / max(length(push), 0.9 * radius))
    return total, False


@compiled
def fit_in(mover: Mover) -> bool:
    """Push clear with the whole skin, or in a tight place with as much of it as fits."""
    start, had = mover.state.position, mover.state.current_skin
    low, high = 0.0, mover.params.skin
    if _fit_with(mover, high, start, had):
        return True
    if not _fit_with(mover, low, start, had):
        return False
    for _ in range(SKIN_BISECTIONS):
        if mover.result.work > WORK_BUDGET:
            break
        skin = (low + high) / 2
        low, high = (skin, high) if _fit_with(mover, skin, start, had) else (low, skin)
    return True


@compiled
def _fit_with(mover: Mover, skin: float, start: Vec3, had: float) -> bool:
    state = mover.state
    push, clear = push_clear(mover, capsule_at(state, state.position, state.radius + skin))
    feet = state.position + push
    # Getting skin back is not worth being squeezed a long way out of a gap. It can wait.
    fits = clear and (skin <= had or length(feet - start) <= 2 * (skin - had))
    if fits:
        state.position, state.current_skin = feet, skin
    return fits
