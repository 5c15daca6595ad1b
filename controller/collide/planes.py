"""The contact planes of a slide, and the velocity that they leave of a wanted one.

Each function turns the planes into constraints for the one plane solver.
"""

import math

from ...world.collision.casts import RawHit
from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.tolerances import UPRIGHT
from ...world.math.vec3 import DOWN, UP, ZERO, Vec3, dot, horizontal, length, normalize
from ..data.mover import ContactPlane, Mover
from ..query.gate import surface_velocity
from ..query.slope import project_keep_horizontal, project_keep_speed, rise_along
from ..query.support import SupportKind

CEILING = -0.5  # A normal with a lower upward part ends a jump. Others only deflect it.
NO_SPEED = 1e-7  # Metres a second. Between walls at a sharp angle, rounding can leave almost this.


@compiled
def add_plane(mover: Mover, index: int, hit: RawHit, kind: SupportKind) -> None:
    plane, state = mover.planes[index], mover.state
    plane.point, plane.normal, plane.body, plane.kind = hit.point, hit.normal, hit.body, kind.value
    plane.face = hit.face
    plane.velocity = surface_velocity(mover, hit.body, hit.point) - state.base_velocity
    # An edge lifts the feet onto itself and no further, or they would bump a lintel that they fit.
    is_edge = kind == SupportKind.STAIR or kind == SupportKind.EDGE
    plane.max_height = hit.point.y + state.current_skin if is_edge else math.inf


@compiled
def set_floor(plane: ContactPlane, normal: Vec3, kind: SupportKind) -> None:
    plane.normal, plane.kind, plane.max_height = normal, kind.value, math.inf


@compiled
def level_floors(mover: Mover, count: int) -> None:
    """Stop following the floors met so far, and go on horizontally."""
    for index in range(count):
        plane = mover.planes[index]
        if plane.kind != SupportKind.NONE:
            plane.normal, plane.max_height = UP, math.inf


@compiled
def clip(mover: Mover, wanted: Vec3, first: int, count: int) -> Vec3:
    """The nearest velocity that enters none of the planes from `first` up to `count`."""
    for index in range(first, count):
        set_plane(mover.constraints[index - first], mover.planes[index].normal, 0.0)
    return _solve(mover, wanted, count - first)


@compiled
def clip_in_air(mover: Mover, wanted: Vec3, count: int, planes_move: bool) -> Vec3:
    """As the last body that was touched sees it, no face adds upward speed or breaks a fall."""
    frame = mover.planes[count - 1].velocity if planes_move else ZERO
    wanted -= frame
    for index in range(count):
        plane = mover.planes[index]
        _constrain(mover, index, plane.normal, plane.velocity - frame, planes_move)
        if plane.normal.y < CEILING and wanted.y > 0:
            wanted = horizontal(wanted)
    # A run into the faces must not hold it up, so it sinks as fast as the fall alone would.
    fall = _solve(mover, UP * min(wanted.y, 0.0), count)
    set_plane(mover.constraints[count], DOWN, -max(wanted.y, fall.y))
    velocity, possible = nearest_allowed(wanted, mover.constraints, count + 1)
    return frame + (velocity if possible else fall)


@compiled
def clip_level(mover: Mover, wanted: Vec3, count: int) -> Vec3:
    """A steep face is an upright wall too, so pushing against it lifts nobody."""
    limits = 0
    for index in range(count):
        normal = mover.planes[index].normal
        set_plane(mover.constraints[limits], normal, 0.0)
        limits += 1
        if UPRIGHT < normal.y < mover.params.min_ground_y:
            set_plane(mover.constraints[limits], normalize(horizontal(normal)), 0.0)
            limits += 1
    return _solve(mover, wanted, limits)


@compiled
def clip_on_ground(mover: Mover, wanted: Vec3, count: int, planes_move: bool) -> Vec3:
    """Clip a planar velocity. A wall is the line where it meets a floor, so it cannot be climbed.

    Against two floors a wall gives two lines, and the solver then follows the valley between them.
    """
    lines = 0
    for index in range(count * count):
        wall, floor = mover.planes[index // count], mover.planes[index % count]
        if wall.kind == SupportKind.NONE and floor.kind != SupportKind.NONE:
            across = wall.normal - floor.normal * (wall.normal.y / floor.normal.y)
            velocity = wall.velocity - mover.result.deflection  # It has not kept up with its base.
            _constrain(mover, lines, normalize(horizontal(across)), velocity, planes_move)
            lines += 1
    return _solve(mover, wanted, lines)


@compiled
def follow_floors(mover: Mover, wanted: Vec3, count: int) -> tuple[Vec3, float]:
    """A walk's velocity on the floor that rises most, and the height at which that floor ends."""
    planar = clip_on_ground(mover, wanted, count, False)
    if length(planar) < NO_SPEED and rise_along(mover.planes[0].normal, wanted) < 0:
        level_floors(mover, count)  # Walls pinch the way down shut, but it may be open higher up.
        planar = clip_on_ground(mover, wanted, count, False)
    normal, max_height, on_stairs = mover.planes[0].normal, math.inf, False
    for index in range(count):
        floor = mover.planes[index]
        if floor.kind != SupportKind.NONE:
            on_stairs = on_stairs or floor.kind != SupportKind.SLOPE
            if rise_along(floor.normal, planar) > rise_along(normal, planar):
                normal, max_height = floor.normal, floor.max_height
    if on_stairs:
        return project_keep_horizontal(normal, planar), max_height
    return project_keep_speed(normal, planar), max_height


@compiled
def _constrain(mover: Mover, index: int, normal: Vec3, velocity: Vec3, planes_move: bool) -> None:
    """A face that moves away is followed at its speed, and not in stutters.

    One that comes nearer adds no speed, or two that close at a sharp angle would shoot us out.
    A slide's own sweeps see every body where it stands, so for them the planes do not move.
    """
    speed = min(dot(velocity, normal), 0.0) if planes_move else 0.0
    set_plane(mover.constraints[index], normal, speed)


@compiled
def _solve(mover: Mover, wanted: Vec3, count: int) -> Vec3:
    velocity, possible = nearest_allowed(wanted, mover.constraints, count)
    return velocity if possible else ZERO
