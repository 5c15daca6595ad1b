"""Is what the capsule touches the edge of a tread? Rays answer, for stepping up and for resting."""

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.tolerances import RAY_OFFSET
from ...world.math.vec3 import DOWN, UP, Vec3, horizontal, length, normalize, with_y
from ..data.mover import Mover
from ..data.trace import TraceTag
from .gate import free_distance, is_walkable, padded_radius, ray

# How far past the contact the tread is looked for, in radii. The first finds a square edge or a
# thin rail. The others get over a rounded or steeply bevelled one.
INSETS = (0.003, 0.0125, 0.05, 0.2, 0.8)


@compiled
def find_tread(
    mover: Mover, point: Vec3, normal: Vec3, riser: float, top: float, slope: float
) -> tuple[RawHit, TraceTag]:
    """The walkable face just past a contact, no higher than `top`, or a miss. And the verdict.

    `riser` is how far from the capsule's axis the obstacle starts. The high ray climbs by `slope`.
    """
    reach, depth = padded_radius(mover.state), mover.params.step_min_depth
    toward, offset = -normalize(horizontal(normal)), reach * length(horizontal(normal))

    # The high ray reaches further than the low one did. If it hits too, this is a wall.
    origin = with_y(point - toward * offset, top + RAY_OFFSET - slope * offset)
    aim, stretch = normalize(with_y(toward, slope)), length(with_y(toward, slope))
    span = (offset + max(depth, reach * INSETS[-1])) * stretch
    free = free_distance(ray(mover, origin, aim, span, TraceTag.STEP_HIGH), span) / stretch
    if free < riser + depth - RAY_OFFSET or point.y > top + RAY_OFFSET:
        return MISS, TraceTag.STEP_TOO_HIGH

    # The measuring ray gives the tread's height, and its normal tells a step from a steep slope.
    tread = MISS
    for inset in INSETS:
        if offset + reach * inset > free:
            break
        above = origin + aim * ((offset + reach * inset) * stretch)
        tread = ray(mover, above, DOWN, above.y - point.y + 5 * RAY_OFFSET, TraceTag.STEP_MEASURE)
        if tread.body == NONE or is_walkable(mover, tread.body, tread.normal):
            break
    if not is_walkable(mover, tread.body, tread.normal):
        return MISS, TraceTag.STEP_TOO_STEEP

    # Depth is free space just above the tread, so that a thin rail has plenty.
    used = length(horizontal(tread.point - point))
    span = max(depth - used - RAY_OFFSET, 0.0)
    next_riser = ray(mover, tread.point + UP * RAY_OFFSET, toward, span, TraceTag.STEP_DEPTH)
    if next_riser.body != NONE and next_riser.normal.y < mover.params.min_ground_y:
        return MISS, TraceTag.STEP_TOO_SHALLOW
    return tread, TraceTag.STEP_TAKEN
