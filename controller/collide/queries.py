"""The few questions that the stages ask of the world, about this character's capsule."""

from ...world.collision.casts import Capsule, Cast, RawHit, cast_world
from ...world.collision.overlaps import RawContact, overlap_world
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import UP, Vec3, dot
from ..data.state import Mover, State
from ..data.trace import TraceTag

SAME_FACING = 1 - 1e-9  # The dot product above which two normals are one.


@compiled
def padded_radius(state: State) -> float:
    """How far the capsule keeps everything from its axis."""
    return state.radius + state.current_skin


@compiled
def lower_center(state: State) -> Vec3:
    return state.position + UP * state.radius


@compiled
def capsule_at(state: State, feet: Vec3, radius: float) -> Capsule:
    return Capsule(feet + UP * state.radius, feet + UP * (state.height - state.radius), radius)


@compiled
def sweep(mover: Mover, feet: Vec3, direction: Vec3, distance: float, tag: TraceTag) -> RawHit:
    """Move the capsule, with its skin, until it touches something."""
    shape = capsule_at(mover.state, feet, padded_radius(mover.state))
    return cast_shape(mover, Cast(shape, direction, distance, True), tag)


@compiled
def ray(mover: Mover, origin: Vec3, direction: Vec3, distance: float, tag: TraceTag) -> RawHit:
    return cast_shape(mover, Cast(Capsule(origin, origin, 0.0), direction, distance, True), tag)


@compiled
def cast_shape(mover: Mover, cast: Cast, tag: TraceTag) -> RawHit:
    # While riding, bodies that moved are dealt with by their own motion.
    hit = cast_world(mover.world, cast, mover.params.collision_mask, tag == TraceTag.RIDE)
    result = mover.result
    if result.tracing and result.trace_count < len(mover.trace):
        row = mover.trace[result.trace_count]
        row.tag, row.cast, row.hit = tag.value, cast, hit
        result.trace_count += 1
    return hit


@compiled
def trace_decision(mover: Mover, tag: TraceTag, value: float) -> None:
    result = mover.result
    if result.tracing and result.trace_count < len(mover.trace):
        row = mover.trace[result.trace_count]
        row.tag, row.value = tag.value, value
        result.trace_count += 1


@compiled
def overlap(mover: Mover, feet: Vec3, radius: float) -> int:
    """Put what is within `radius` of the capsule's axis in `mover.found`, and count it."""
    shape = capsule_at(mover.state, feet, radius)
    return overlap_world(mover.world, shape, mover.params.collision_mask, mover.found, False)


@compiled
def free_distance(hit: RawHit, distance: float) -> float:
    """How far a cast of `distance` got."""
    return distance if hit.body == NONE else hit.distance


@compiled
def is_walkable(mover: Mover, body: int, normal: Vec3) -> bool:
    """Can a surface with this normal be stood on? False for a miss."""
    return (
        body != NONE
        and normal.y >= mover.params.min_ground_y
        and mover.world.bodies[body].layer_bit & mover.params.ground_mask != 0
    )


@compiled
def is_on_face(hit: RawHit) -> bool:
    """As opposed to an edge or a corner."""
    return dot(hit.normal, hit.face_normal) > SAME_FACING


@compiled
def record_contact(mover: Mover, hit: RawHit) -> None:
    """Note a contact for `Character.contacts`, once."""
    count = mover.result.touch_count
    for index in range(count):
        known = mover.touched[index].contact
        if known.body == hit.body and dot(known.normal, hit.normal) > SAME_FACING:
            return
    if count < len(mover.touched):
        mover.touched[count].contact = RawContact(hit.point, hit.normal, 0.0, hit.body)
        mover.result.touch_count += 1
