"""How the gate takes a query out of the character's frame into the world, and an answer back."""

from ...world.collision.casts import Capsule, Cast, RawHit
from ...world.collision.overlaps import RawContact
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, inlined
from ..data.frame import FrameState, frame_point, frame_vector, world_point, world_vector


@compiled
def world_capsule(frame: FrameState, shape: Capsule) -> Capsule:
    return Capsule(world_point(frame, shape.a), world_point(frame, shape.b), shape.radius)


@compiled
def world_cast(frame: FrameState, cast: Cast) -> Cast:
    shape, direction = world_capsule(frame, cast.shape), world_vector(frame, cast.direction)
    return Cast(shape, direction, cast.distance, cast.may_leave)


@inlined
def frame_hit(frame: FrameState, hit: RawHit) -> RawHit:
    if not frame.is_turned or hit.body == NONE:
        return hit
    point, normal = frame_point(frame, hit.point), frame_vector(frame, hit.normal)
    return RawHit(hit.distance, point, normal, frame_vector(frame, hit.face_normal), *hit[4:])


@compiled
def world_hit(frame: FrameState, hit: RawHit) -> RawHit:
    point, normal = world_point(frame, hit.point), world_vector(frame, hit.normal)
    return RawHit(hit.distance, point, normal, world_vector(frame, hit.face_normal), *hit[4:])


@compiled
def frame_contact(frame: FrameState, contact: RawContact) -> RawContact:
    point, normal = frame_point(frame, contact.point), frame_vector(frame, contact.normal)
    return RawContact(point, normal, *contact[2:])
