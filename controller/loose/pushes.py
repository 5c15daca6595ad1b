"""The impulses that a character's last step gave to the loose bodies that it touched."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ...world import Body, Contact, Vec3
from ...world.math.vec3 import ZERO
from ..data.results import Ground, Push
from ..data.settings import Settings

# Seconds in which a push would close the gap in speed. The other engine answers a frame late, so
# a quicker one would overshoot, and the body would run ahead of its pusher in fits and starts.
RESPONSE_TIME = 0.1
FLAT_FACE = 0.5  # A normal with a smaller part along up is that of a side, which the hands push.
# Up to this angle from square on, the hands grip a side and the body goes where the character does.
GRIP = math.cos(math.radians(30))


class Pusher(NamedTuple):
    """A character in the step that is over. Its vectors are in the world."""

    settings: Settings
    feet: Vec3
    up: Vec3
    radius: float
    height: float
    velocity: Vec3  # At which it tried to move.
    ground: Ground | None
    carrier: Body | None  # What it stands or hangs on. In the air, what it last stood on.
    dt: float


def pushes_of(pusher: Pusher, contacts: Iterable[Contact]) -> tuple[Push, ...]:
    """One for each body. It cannot push what carries it, or it could drive a cart from on board."""
    strongest: dict[Body, Push] = {}
    for contact in contacts:
        if contact.body.mass and contact.body is not pusher.carrier:
            push, rival = _push(pusher, contact, contact.body.mass), strongest.get(contact.body)
            if push.impulse.length() > (rival.impulse.length() if rival else 0.0):
                strongest[contact.body] = push

    # Its strength is shared between all that it pushes at once.
    settings, ground = pusher.settings, pusher.ground
    total = sum(push.impulse.length() for push in strongest.values())
    share = min(settings.push_force * pusher.dt / total, 1.0) if total else 0.0
    pushes = [Push(p.body, p.point, p.impulse * share) for p in strongest.values() if share]
    if ground and ground.body.mass:
        gravity = settings.gravity * min(settings.fall_gravity_scale, 1.0)
        weight = pusher.up * (-settings.mass * gravity * pusher.dt)
        recoil = -sum((push.impulse for push in pushes), ZERO)
        pushes.append(Push(ground.body, ground.point, weight + recoil))
    return tuple(pushes)


def _push(pusher: Pusher, contact: Contact, mass: float) -> Push:
    body, point, way, up = contact.body, contact.point, -contact.normal, pusher.up
    if abs(way.dot(up)) < FLAT_FACE:
        square, heading = _level(way, up), _level(pusher.velocity, up)
        way = heading if heading.dot(square) > GRIP else square
        point = _between_the_hands(pusher, point, way, square, body.position)
    closing = max((pusher.velocity - body.velocity_at(point)).dot(way), 0.0)
    return Push(body, point, way * (mass * closing * min(pusher.dt / RESPONSE_TIME, 1.0)))


def _level(vector: Vec3, up: Vec3) -> Vec3:
    return (vector - up * vector.dot(up)).normalized()


def _between_the_hands(pusher: Pusher, touch: Vec3, way: Vec3, square: Vec3, center: Vec3) -> Vec3:
    """The point within reach that is most in line with a body's centre.

    A capsule touches a crate at one point. A push there would tip it over, or spin it aside.
    If the face is askew, the hand that is nearer takes more of the load, which squares it up.
    """
    up, side, reach = pusher.up, pusher.up.cross(way), pusher.radius
    rise = min(max((center - pusher.feet).dot(up), 0.0), pusher.height)
    aside = min(max((center - touch + square * reach).dot(side), -reach), reach)
    return touch + up * (rise - (touch - pusher.feet).dot(up)) + side * aside
