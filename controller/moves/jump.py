"""Jumping: the button's timers, take-off and the early release."""

import math

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled, outlined
from ...world.math.vec3 import with_y
from ..data.mover import JUMPED, Mover
from ..data.params import Params
from ..data.state import AIR, CLIMB, INSTANT, LONG_AGO, NO_SUPPORT, SWIM, WALK, State
from ..data.trace import TraceTag
from ..query.gate import trace_decision
from .drop_through import drop_through
from .wall import can_kick, kick

# Running uphill may rise faster than a jump. It then gets this share of the jump on top.
MIN_JUMP_SHARE = 0.3


@compiled
def update_jump(mover: Mover, dt: float) -> None:
    state, held = mover.state, mover.intent.jump
    state.jump.since_press += dt
    if state.jump.pending:  # The game has answered this press with a jump of its own.
        state.jump.pending = False
        mover.result.events |= JUMPED
    elif held and (not state.jump.held or (mover.params.auto_jump and state.mode == WALK)):
        state.jump.since_press = 0.0
    if state.jump.held and not held:
        _cut_jump(mover)
    state.jump.held = held
    # The other modes have their own answers to a press.
    if (state.mode == WALK or state.mode == AIR) and is_pressed(state, mover.params):
        _try_jump(mover)


@compiled
def is_pressed(state: State, params: Params) -> bool:
    """Is a press waiting in the jump buffer?"""
    return state.jump.since_press <= params.jump_buffer + INSTANT


@compiled
def can_jump(state: State, params: Params) -> bool:
    if state.mode != WALK and state.mode != AIR:
        return state.mode == CLIMB
    has_air_jump = state.jump.air_jumps_used < params.air_jumps
    return _has_ground(state, params) or can_kick(state, params) or has_air_jump


@compiled
def _has_ground(state: State, params: Params) -> bool:
    return state.grounded or state.jump.since_grounded < params.coyote_time - INSTANT


@outlined
def _try_jump(mover: Mover) -> None:
    """The ground comes first, then a wall, and only then is a jump in the air used up."""
    state, params, rise = mover.state, mover.params, mover.state.velocity.y
    if drop_through(mover):
        launch(state)
        state.jump.since_press = LONG_AGO
    elif _has_ground(state, params):
        jump_now(mover)
    elif can_jump(state, params):
        if can_kick(state, params):
            kick(state, params)
            trace_decision(mover, TraceTag.JUMP_OFF_WALL, 0.0)
        else:
            state.jump.air_jumps_used += 1
            trace_decision(mover, TraceTag.JUMP_IN_AIR, float(state.jump.air_jumps_used))
        jump_now(mover)
        if state.velocity.y < rise:  # A jump does not slow a rise that is faster already.
            state.velocity, state.jump.can_cut = with_y(state.velocity, rise), False
    elif state.jump.since_press == 0:
        if params.wall_jump and state.wall.touch.body != NONE:
            trace_decision(mover, TraceTag.JUMP_SAME_WALL, 0.0)
        else:
            trace_decision(mover, TraceTag.JUMP_NO_GROUND, state.jump.since_grounded)


@compiled
def jump_now(mover: Mover) -> None:
    """Answer the press that is waiting."""
    take_off(mover.state, mover.params, mover.params.jump_height)
    mover.result.events |= JUMPED
    if not mover.state.jump.held:  # A buffered tap is a short hop, like any other tap.
        _cut_jump(mover)


@compiled
def take_off(state: State, params: Params, height: float) -> None:
    speed = math.sqrt(2 * params.gravity * height)
    if state.mode == WALK:
        speed = max(speed, state.velocity.y + MIN_JUMP_SHARE * speed)
    state.velocity = with_y(state.velocity, speed)
    launch(state)
    state.jump.since_press, state.jump.can_cut = LONG_AGO, True


@compiled
def launch(state: State) -> None:
    """Leave the ground now, with no coyote time to jump a second time in."""
    state.mode = SWIM if state.mode == SWIM else AIR
    state.grounded, state.ground, state.wall.sliding = False, NO_SUPPORT, False
    state.jump.since_grounded, state.jump.since_takeoff, state.jump.can_cut = LONG_AGO, 0.0, False


@compiled
def _cut_jump(mover: Mover) -> None:
    state = mover.state
    if state.jump.can_cut and state.velocity.y > 0:
        state.velocity = with_y(state.velocity, state.velocity.y * mover.params.jump_cut)
    state.jump.can_cut = False
