"""Velocity on a slope. A planar velocity is horizontal, and as long as the speed on the slope."""

from ...world.jit.compiling import compiled
from ...world.math.vec3 import Vec3, horizontal, length, normalize, with_y


@compiled
def planar_velocity(velocity: Vec3) -> Vec3:
    return velocity if velocity.y == 0 else normalize(horizontal(velocity)) * length(velocity)


@compiled
def rise_along(normal: Vec3, motion: Vec3) -> float:
    """How much a plane rises under the level part of a motion."""
    return -(normal.x * motion.x + normal.z * motion.z) / normal.y


@compiled
def project_keep_horizontal(normal: Vec3, planar: Vec3) -> Vec3:
    """Follow a plane and keep the level speed, as on stairs."""
    return with_y(planar, rise_along(normal, planar))


@compiled
def project_keep_speed(normal: Vec3, planar: Vec3) -> Vec3:
    """Follow a plane and keep the heading and the speed along it, as on a slope."""
    lifted = project_keep_horizontal(normal, planar)
    return planar if lifted.y == 0 else normalize(lifted) * length(planar)
