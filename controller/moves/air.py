"""The air mode: every contact is a plane to slide on, until one can be landed on."""

from ...world.jit.compiling import compiled, outlined
from ...world.math.tolerances import RAY_OFFSET
from ...world.math.vec3 import ZERO, Vec3, length, with_y
from ..collide.commit import commit
from ..collide.ground import find_ground, is_leaving, slack_left
from ..collide.planes import CEILING, NO_SPEED, clip_in_air
from ..collide.slide import NO_GROUND, GroundHit, Move, Style, amend, slide
from ..data.mover import BUMPED_HEAD, LANDED, Mover, gravity_of
from ..data.state import AIR, NO_SUPPORT
from ..query.gate import carry_velocity
from ..query.support import SupportKind
from .platforms import change_base
from .steer import steer_in_air

LEANING = 1e-3  # A normal with a smaller upward part is a wall's that a level file has rounded.


@outlined
def air_move(mover: Mover, dt: float, left: float, steers: bool) -> float:
    """Fly for the time that is `left` of the tick, or until a landing. Returns the time used."""
    state = mover.state
    if steers:
        steer_in_air(mover, dt)
    # Half of gravity before the move and half after gives the exact arc at any tick rate.
    wanted = _fall(mover, state.velocity, left / 2)
    # What other bodies have moved it by in this tick is part of the flight, and not added to it.
    move = slide(
        mover, Style.FLY, state.position, wanted - mover.result.deflection, left, NO_SUPPORT
    )
    has_landed = move.ground.kind != SupportKind.NONE
    used = left - move.time_left if has_landed else left
    velocity = clip_in_air(mover, wanted, move.plane_count, True) if move.plane_count else wanted
    velocity = _fall(mover, velocity, used - left / 2)

    on_steep_face = on_still_face = False
    for index in range(move.plane_count):
        plane = mover.planes[index]
        if plane.normal.y > LEANING:
            on_steep_face, on_still_face = True, plane.velocity == -state.base_velocity
        if plane.normal.y < CEILING and wanted.y > plane.velocity.y:
            mover.result.events |= BUMPED_HEAD

    ground = move.ground if has_landed else _ground_after(mover, move, -wanted.y * left)
    # At top falling speed a slide no longer presses into its face, but it is still on it.
    is_touching = ground.hit.normal.y > LEANING and ground.hit.distance < RAY_OFFSET
    state.air.sliding = on_steep_face or (state.air.sliding and is_touching)
    if ground.kind != SupportKind.NONE:
        frame = carry_velocity(mover, ground.hit.body, move.position) - state.base_velocity
        if has_landed or not is_leaving(mover, ground, velocity - frame):
            # Steep faces that hold it between them have stopped the fall already.
            rise = velocity.y if has_landed else min(velocity.y, wanted.y)
            mover.result.events |= LANDED
            mover.result.landing_speed = max(frame.y - rise, 0.0)
            state.visual.step_lag -= ground.shift.y
        else:
            ground = NO_GROUND
    commit(mover, amend(move, velocity, ground))
    if on_still_face and state.mode == AIR:  # A deck that it has left has no say in this slide.
        change_base(state, ZERO)
    return used


@compiled
def _ground_after(mover: Mover, move: Move, fall: float) -> GroundHit:
    """A fall that faces have stopped dead may be spent on slipping to the bottom between them."""
    slack = slack_left(mover)
    slip = max(slack, fall) if length(move.velocity) < NO_SPEED else slack
    return find_ground(mover, move.position, mover.params.probe_distance, slip, NO_SUPPORT)


@compiled
def _fall(mover: Mover, velocity: Vec3, dt: float) -> Vec3:
    params, rise, pull = mover.params, velocity.y, gravity_of(mover) * dt
    on_the_way_up = min(rise, pull) if rise > 0 else 0.0
    pull = on_the_way_up + (pull - on_the_way_up) * params.fall_gravity_scale
    fastest = params.max_fall_speed
    if mover.state.wall.sliding:
        fastest = min(fastest, params.wall_slide_speed)
    return with_y(velocity, max(rise - pull, min(rise, -fastest)))
