"""Bullet knows nothing of characters, so a body that flies at one has to be turned away here."""

from panda3d.core import LVector3f

from ....controller import Character
from ....world import Body, Vec3
from ....world.collision.casts import Capsule
from ....world.math.pose import Pose, rotated
from ....world.math.vec3 import RIGHT
from ....world.unchecked import sweep
from .rigid_bodies import RigidNode

_SLOWEST = 0.01  # Metres a second.
_BULLETS_STEP = 1 / 60  # Seconds. Bullet is up to one of its steps ahead of what it has drawn.
_GAP = 0.04  # Metres that a body is kept off. Gravity closes a part of that in each frame.
_OVERHEAD = 0.5  # A normal that points further down than this is of a body that lands on the head.
_SLIDE_OFF = 2.5  # Metres a second.


def deflect(rigid: RigidNode, body: Body, drawn: Pose, hero: Character, frame_time: float) -> None:
    """A body stops at a character who is heavier, and slides off anybody's head.

    A heavier one that comes from the side goes on, and shoves the character.
    """
    node, up = rigid.node, hero.up
    velocity = Vec3(*node.getLinearVelocity())
    ground, speed = hero.ground, velocity.length()
    if speed < _SLOWEST or (ground and ground.body is body):
        return
    # The body trails what is drawn, so the capsule is moved back by as much.
    feet = hero.position + (body.position - drawn.position)
    capsule = Capsule(feet + up * hero.radius, feet + up * (hero.height - hero.radius), hero.radius)
    frame_time = max(frame_time, _BULLETS_STEP)
    way, mask = velocity / -speed, hero.settings.collision_mask
    reach = speed * (frame_time + _BULLETS_STEP) + _GAP
    hit = sweep(hero.world, capsule, way, reach, mask, only=body)
    if hit is None:
        return
    normal, is_overhead = hit.normal, hit.normal.dot(up) < -_OVERHEAD
    if not (is_overhead or node.getMass() < hero.settings.mass):
        return
    gap = (hit.distance - speed * _BULLETS_STEP) * -way.dot(normal)
    allowed = max(gap - _GAP, 0.0) / frame_time + max(hero.velocity.dot(normal), 0.0)
    if velocity.dot(normal) > allowed:
        velocity -= normal * (velocity.dot(normal) - allowed)
    if is_overhead:
        aside = _aside(drawn.position - hero.position, hero)
        velocity += aside * max(_SLIDE_OFF - velocity.dot(aside), 0.0)
    node.setLinearVelocity(LVector3f(*velocity))


def _aside(offset: Vec3, hero: Character) -> Vec3:
    """The level direction of an offset from the character, or to its right if there is none."""
    level = offset - hero.up * offset.dot(hero.up)
    return level.normalized() if level.length() > 1e-3 else rotated(hero.rotation, RIGHT)
