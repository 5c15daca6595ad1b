"""The few questions that the stages ask of the world, about this character's capsule."""

from ...world.collision.casts import Capsule, Cast, RawHit, cast_world
from ...world.collision.overlaps import RawContact, overlap_world
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import UP, Vec3, dot
from ..data.state import Hero, State
from ..data.trace import Why

SAME_FACING = 1 - 1e-9  # The dot product above which two normals are one.


@compiled
def reach_of(state: State) -> float:
    """How far the capsule keeps everything from its axis."""
    return state.radius + state.margin


@compiled
def lower_center(state: State) -> Vec3:
    return state.position + UP * state.radius


@compiled
def capsule_at(state: State, feet: Vec3, radius: float) -> Capsule:
    return Capsule(feet + UP * state.radius, feet + UP * (state.height - state.radius), radius)


@compiled
def sweep(hero: Hero, feet: Vec3, direction: Vec3, distance: float, why: Why) -> RawHit:
    """Move the capsule, with its skin, until it touches something."""
    shape = capsule_at(hero.state, feet, reach_of(hero.state))
    return look(hero, Cast(shape, direction, distance, True), why)


@compiled
def ray(hero: Hero, origin: Vec3, direction: Vec3, distance: float, why: Why) -> RawHit:
    return look(hero, Cast(Capsule(origin, origin, 0.0), direction, distance, True), why)


@compiled
def look(hero: Hero, cast: Cast, why: Why) -> RawHit:
    # While riding, bodies that moved are dealt with by their own motion.
    hit = cast_world(hero.world, cast, hero.settings.collision_mask, why == Why.RIDE)
    report = hero.report
    if report.tracing and report.trace_count < len(hero.trace):
        row = hero.trace[report.trace_count]
        row.why, row.cast, row.hit = why.value, cast, hit
        report.trace_count += 1
    return hit


@compiled
def decide(hero: Hero, why: Why, value: float) -> None:
    report = hero.report
    if report.tracing and report.trace_count < len(hero.trace):
        row = hero.trace[report.trace_count]
        row.why, row.value = why.value, value
        report.trace_count += 1


@compiled
def overlap(hero: Hero, feet: Vec3, radius: float) -> int:
    """Put what is within `radius` of the capsule's axis in `hero.found`, and count it."""
    shape = capsule_at(hero.state, feet, radius)
    return overlap_world(hero.world, shape, hero.settings.collision_mask, hero.found, False)


@compiled
def free_distance(hit: RawHit, distance: float) -> float:
    """How far a cast of `distance` got."""
    return distance if hit.body == NONE else hit.distance


@compiled
def is_walkable(hero: Hero, body: int, normal: Vec3) -> bool:
    """Can a surface with this normal be stood on? False for a miss."""
    return (
        body != NONE
        and normal.y >= hero.settings.min_ground_y
        and hero.world.bodies[body].layer_bit & hero.settings.ground_mask != 0
    )


@compiled
def is_on_face(hit: RawHit) -> bool:
    """As opposed to an edge or a corner."""
    return dot(hit.normal, hit.face_normal) > SAME_FACING


@compiled
def touch(hero: Hero, hit: RawHit) -> None:
    """Note a contact for `Character.contacts`, once."""
    count = hero.report.touch_count
    for index in range(count):
        known = hero.touched[index].contact
        if known.body == hit.body and dot(known.normal, hit.normal) > SAME_FACING:
            return
    if count < len(hero.touched):
        hero.touched[count].contact = RawContact(hit.point, hit.normal, 0.0, hit.body)
        hero.report.touch_count += 1
