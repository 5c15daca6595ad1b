"""The one gate between the tick and the world. Every query that a stage makes goes through here.

Stages ask, and are answered, in the character's frame. Only the trace is kept in the world's.
"""

from typing import NamedTuple

from ...world.collision.casts import Capsule, Cast, RawHit, back_out, cast_body, cast_world
from ...world.collision.filter import SKIP_CHARACTERS, Filter, skip_loose_but
from ...world.collision.overlaps import (
    ContactRow,
    RawContact,
    is_enclosed,
    next_by_rank,
    overlap_world,
)
from ...world.collision.store import NO_BODY
from ...world.collision.tables import FIRST_CHARACTER, NONE, velocity_at
from ...world.collision.volumes import has_triggers, water_at, water_depth
from ...world.jit.compiling import compiled, inlined
from ...world.jit.records import Table
from ...world.math.aabb import make_swept_aabb
from ...world.math.tolerances import SAME_PLACE
from ...world.math.transform import Transform
from ...world.math.vec3 import DOWN, UP, ZERO, Vec3, dot
from ..data.frame import frame_transform, frame_vector, world_point, world_vector
from ..data.mover import Mover
from ..data.state import PASSES_BUT_GROUND, PASSES_NONE, State
from ..data.trace import TraceTag
from .framing import frame_contact, frame_hit, world_capsule, world_cast, world_hit
from .gravity import find_up
from .neighbors import Neighbor, describe, neighbor_index, sweep_neighbors
from .one_way_rules import cast_core, overlap_rule, without_one_ways

SAME_FACING = 1 - 1e-9  # The dot product above which two normals are one.
# Triangles that queries may test before a job is put off. That takes about 10 ms.
WORK_BUDGET = 100_000


class BodyInfo(NamedTuple):
    """What the tick may know about a body. The fields are those of `BodyRow`."""

    transform: Transform
    previous_transform: Transform
    surface_velocity: Vec3
    generation: int
    layer_bit: int
    moved: bool
    solid: bool
    ladder: bool
    one_way: bool
    friction: float
    mass: float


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
def upright_capsule(feet: Vec3, radius: float, height: float, skin: float) -> Capsule:
    """For trying another size than the present one."""
    return Capsule(feet + UP * radius, feet + UP * (height - radius), radius + skin)


@compiled
def set_filter(mover: Mover, ignore: int, flags: int) -> None:
    state = mover.state
    if state.passing != PASSES_NONE:
        is_spared = state.passing == PASSES_BUT_GROUND
        flags |= skip_loose_but(state.walk.foothold.body if is_spared else NONE)
    mover.result.filter = Filter(mover.params.collision_mask, ignore, flags, mover.presence.ignored)


@compiled
def sweep(mover: Mover, feet: Vec3, direction: Vec3, distance: float, tag: TraceTag) -> RawHit:
    """Move the capsule, with its skin, until it touches something."""
    shape = capsule_at(mover.state, feet, padded_radius(mover.state))
    result, traced = mover.result, mover.result.trace_count
    hit = _cast_shape(mover, Cast(shape, direction, distance, True), tag)
    # Its own count of triangles would depend on the order of the bodies, and a replay must not.
    result.work += result.sweep_work
    # Only this query sees other characters. So they block, but are never floor, step or ledge.
    if result.neighbor_count > 0 and result.filter.flags & SKIP_CHARACTERS == 0:
        bare = Capsule(shape.a, shape.b, mover.state.radius)
        cast = Cast(bare, direction, free_distance(hit, distance), True)
        nearer = sweep_neighbors(mover.world, mover, cast)
        hit = hit if nearer.body == NONE else nearer
        if traced < result.trace_count:
            mover.trace[traced].hit = world_hit(mover.state.frame, hit)
    return hit


@compiled
def neighbor_at(mover: Mover, index: int, shape: Capsule) -> Neighbor:
    """One of the `neighbor_count` solid characters nearby, as seen from the shape."""
    return describe(mover.world, mover, index, shape)


@compiled
def touched_neighbor(mover: Mover, slot: int, shape: Capsule) -> Neighbor:
    return neighbor_at(mover, neighbor_index(mover.world, mover, slot), shape)


@compiled
def overlaps_neighbor(mover: Mover, shape: Capsule) -> bool:
    for index in range(mover.result.neighbor_count):
        if neighbor_at(mover, index, shape).gap < -SAME_PLACE:
            return True
    return False


@compiled
def is_character(slot: int) -> bool:
    """It can only be bumped into: `body_info` has it on no layer, so it is never ground."""
    return slot >= FIRST_CHARACTER


@compiled
def sphere_cast(
    mover: Mover, center: Vec3, radius: float, direction: Vec3, distance: float, tag: TraceTag
) -> RawHit:
    cast = Cast(Capsule(center, center, radius), direction, distance, True)
    return _cast_shape(mover, cast, tag)


@compiled
def drop_ball(mover: Mover, center: Vec3, radius: float, distance: float, tag: TraceTag) -> RawHit:
    """Unlike the other casts, this hits at once if it starts in something."""
    return _cast_shape(mover, Cast(Capsule(center, center, radius), DOWN, distance, False), tag)


@compiled
def ray(mover: Mover, origin: Vec3, direction: Vec3, distance: float, tag: TraceTag) -> RawHit:
    return sphere_cast(mover, origin, 0.0, direction, distance, tag)


@compiled
def _cast_shape(mover: Mover, cast: Cast, tag: TraceTag) -> RawHit:
    """The tag only labels the cast in the trace. It never changes what is hit."""
    frame, result = mover.state.frame, mover.result
    if frame.is_turned:
        cast = world_cast(frame, cast)
    hit = cast_world(mover.world, cast, result.filter, cast_core(mover.world, mover.state))
    if result.trace_count < len(mover.trace):
        row = mover.trace[result.trace_count]
        row.tag, row.cast, row.hit = tag.value, cast, hit
        result.trace_count += 1
    return frame_hit(frame, hit)


@compiled
def cast_at_body(mover: Mover, cast: Cast, slot: int) -> RawHit:
    frame = mover.state.frame
    hit = cast_body(mover.world, world_cast(frame, cast), slot, cast_core(mover.world, mover.state))
    return back_out(frame_hit(frame, hit), cast)


@compiled
def next_moved_body(mover: Mover, shape: Capsule, last: int) -> int:
    """The next obstacle near the shape that moved in the last step. Start with `last` as NONE."""
    a, b, radius = world_capsule(mover.state.frame, shape)
    swept = make_swept_aabb(a, b, radius, ZERO)
    return next_by_rank(mover.world, swept, mover.result.filter, last, True)


@compiled
def is_inside_solid(mover: Mover, point: Vec3) -> bool:
    return is_enclosed(
        mover.world, world_point(mover.state.frame, point), without_one_ways(mover.result.filter)
    )


@inlined  # So that only the fields that the caller reads are converted.
def body_info(mover: Mover, slot: int) -> BodyInfo:
    frame, body = mover.state.frame, mover.world.bodies[NO_BODY if is_character(slot) else slot]
    return BodyInfo(
        frame_transform(frame, body.transform), frame_transform(frame, body.previous_transform),
        body.surface_velocity, body.generation, body.layer_bit, body.moved, body.solid,
        body.ladder, body.one_way, body.friction, body.mass,
    )  # fmt: skip


@compiled
def is_attached(mover: Mover) -> bool:
    """False too if the anchor's body has been removed or teleported."""
    anchor, bodies = mover.state.anchor, mover.world.bodies
    return 0 <= anchor.body < len(bodies) and bodies[anchor.body].generation == anchor.generation


@compiled
def surface_velocity(mover: Mover, slot: int, point: Vec3) -> Vec3:
    frame = mover.state.frame
    if is_character(slot):
        row = mover.neighbors[neighbor_index(mover.world, mover, slot)]
        return frame_vector(frame, mover.world.capsules[row.capsule].velocity)
    return frame_vector(frame, velocity_at(mover.world.bodies[slot], world_point(frame, point)))


@compiled
def carry_velocity(mover: Mover, slot: int, feet: Vec3) -> Vec3:
    """A body carries the capsule by its lower centre. If it tilts, the feet's velocity differs."""
    return surface_velocity(mover, slot, feet + UP * mover.state.radius)


@compiled
def may_turn(mover: Mover) -> bool:
    """A quick test that spares most ticks `wanted_up`."""
    up = mover.state.up
    return (
        has_triggers(mover.world)
        or up.body != NONE
        or up.assigned != mover.state.frame.transform.up
    )


@compiled
def wanted_up(mover: Mover) -> tuple[Vec3, int]:
    """The up that it should have, in the world, and the gravity zone that says so or NONE."""
    return find_up(mover.world, mover.state, mover.result.filter, ZERO)


@compiled
def up_at(mover: Mover, feet: Vec3) -> Vec3:
    """The up that it would turn to at another place."""
    state = mover.state
    shift = world_vector(state.frame, feet - state.position)
    return frame_vector(state.frame, find_up(mover.world, state, mover.result.filter, shift)[0])


@compiled
def trace_decision(mover: Mover, tag: TraceTag, value: float) -> None:
    result = mover.result
    if result.trace_count < len(mover.trace):
        row = mover.trace[result.trace_count]
        row.tag, row.value = tag.value, value
        result.trace_count += 1


@compiled
def overlap(mover: Mover, shape: Capsule) -> int:
    """Put the surfaces inside the shape in `mover.overlaps`, and count them."""
    return _overlap_into(mover, shape, mover.overlaps)


@compiled
def overlaps_anything(mover: Mover, shape: Capsule) -> bool:
    return _overlap_into(mover, shape, mover.overlaps[0:0]) > 0


@compiled
def _overlap_into(mover: Mover, shape: Capsule, found: Table[ContactRow]) -> int:
    frame, result = mover.state.frame, mover.result
    filter, core = overlap_rule(mover.world, mover, shape.radius)
    count, tested = overlap_world(
        mover.world, world_capsule(frame, shape), filter, core, found, False
    )
    result.work, result.sweep_work = result.work + tested, tested
    for index in range(min(count, len(found)) if frame.is_turned else 0):
        found[index].contact = frame_contact(frame, found[index].contact)
    return count


@compiled
def is_overworked(mover: Mover) -> bool:
    """From here on the tick makes fewer attempts. What it does still has to pass every sweep."""
    return mover.result.work > 2 * WORK_BUDGET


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
        and not is_character(body)
        and mover.world.bodies[body].layer_bit & mover.params.ground_mask != 0
    )


@compiled
def is_on_face(hit: RawHit) -> bool:
    """As opposed to an edge or a corner."""
    return dot(hit.normal, hit.face_normal) > SAME_FACING


@compiled
def record_contact(mover: Mover, hit: RawHit) -> None:
    """Note a contact for `Character.contacts`, once."""
    count = mover.result.contact_count
    for index in range(count):
        known = mover.contacts[index].contact
        if known.body == hit.body and dot(known.normal, hit.normal) > SAME_FACING:
            return
    if count < len(mover.contacts):
        mover.contacts[count].contact = RawContact(hit.point, hit.normal, 0.0, hit.body)
        mover.result.contact_count += 1


@compiled
def may_have_water(mover: Mover) -> bool:
    return has_triggers(mover.world)


@compiled
def water_holding(mover: Mover, point: Vec3) -> int:
    return water_at(mover.world, world_point(mover.state.frame, point), mover.result.filter)


@compiled
def water_above(mover: Mover, point: Vec3, limit: float) -> tuple[int, float]:
    """The water that holds a point, or NONE, and how far up its surface is, at most `limit`."""
    frame, slot = mover.state.frame, water_holding(mover, point)
    if slot == NONE:
        return NONE, 0.0
    point, up = world_point(frame, point), frame.transform.up
    return slot, water_depth(mover.world, point, up, limit, mover.result.filter)
