"""Is what the capsule touches the edge of a tread? Rays answer, for stepping up and for resting."""

from ...world.collision.casts import MISS, RawHit
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import DOWN, UP, Vec3, length, level, unit, with_y
from ..collide.queries import free_distance, is_walkable, ray, reach_of
from ..data.state import Hero
from ..data.trace import Why

HAIR = 1e-3  # Metres by which a ray passes above or beyond an edge that it must not hit.
# How far past the contact the tread is looked for, in radii. The first finds a square edge or a
# thin rail. The others get over a rounded or steeply bevelled one.
INSETS = (0.003, 0.0125, 0.05, 0.2, 0.8)


@compiled
def find_tread(
    hero: Hero, point: Vec3, normal: Vec3, riser: float, top: float, slope: float
) -> tuple[RawHit, Why]:
    """The walkable face just past a contact, no higher than `top`, or a miss. And the verdict.

    `riser` is how far from the capsule's axis the obstacle starts. The high ray climbs by `slope`.
    """
    reach, depth = reach_of(hero.state), hero.settings.step_min_depth
    toward, offset = -unit(level(normal)), reach * length(level(normal))

    # The high ray reaches further than the low one did. If it hits too, this is a wall.
    origin = with_y(point - toward * offset, top + HAIR - slope * offset)
    aim, stretch = unit(with_y(toward, slope)), length(with_y(toward, slope))
    span = (offset + max(depth, reach * INSETS[-1])) * stretch
    free = free_distance(ray(hero, origin, aim, span, Why.STEP_HIGH), span) / stretch
    if free < riser + depth - HAIR or point.y > top + HAIR:
        return MISS, Why.STEP_TOO_HIGH

    # The measuring ray gives the tread's height, and its normal tells a step from a steep slope.
    tread = MISS
    for inset in INSETS:
        if offset + reach * inset > free:
            break
        above = origin + aim * ((offset + reach * inset) * stretch)
        tread = ray(hero, above, DOWN, above.y - point.y + 5 * HAIR, Why.STEP_MEASURE)
        if tread.body == NONE or is_walkable(hero, tread.body, tread.normal):
            break
    if not is_walkable(hero, tread.body, tread.normal):
        return MISS, Why.STEP_TOO_STEEP

    # Depth is free space just above the tread, so that a thin rail has plenty.
    used = length(level(tread.point - point))
    span = max(depth - used - HAIR, 0.0)
    next_riser = ray(hero, tread.point + UP * HAIR, toward, span, Why.STEP_DEPTH)
    if next_riser.body != NONE and next_riser.normal.y < hero.settings.min_ground_y:
        return MISS, Why.STEP_TOO_SHALLOW
    return tread, Why.STEP_TAKEN
