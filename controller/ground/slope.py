"""Velocity on a slope. A pace is a level vector that is as long as the speed along the surface."""

from ...world.jit.compiling import compiled
from ...world.math.vec3 import Vec3, length, level, unit, with_y


@compiled
def pace_of(velocity: Vec3) -> Vec3:
    return velocity if velocity.y == 0 else unit(level(velocity)) * length(velocity)


@compiled
def rise_along(normal: Vec3, motion: Vec3) -> float:
    """How much a plane rises under the level part of a motion."""
    return -(normal.x * motion.x + normal.z * motion.z) / normal.y


@compiled
def lift_onto(normal: Vec3, pace: Vec3) -> Vec3:
    """Follow a plane and keep the level speed, as on stairs."""
    return with_y(pace, rise_along(normal, pace))


@compiled
def lay_along(normal: Vec3, pace: Vec3) -> Vec3:
    """Follow a plane and keep the heading and the speed along it, as on a slope."""
    lifted = lift_onto(normal, pace)
    return pace if lifted.y == 0 else unit(lifted) * length(pace)
