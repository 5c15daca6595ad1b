"""Jumping: the button's timers, take-off and the early release."""

import math

from ...world.jit.compiling import compiled
from ...world.math.vec3 import with_y
from ..data.mover import JUMPED, Mover
from ..data.params import Params
from ..data.state import AIR, LONG_AGO, MANTLE, NO_SUPPORT, WALK, State
from ..data.trace import TraceTag
from ..query.gate import trace_decision

INSTANT = 1e-9  # Seconds. Sums of ticks round, and a window must not gain or lose a tick by it.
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
    if state.mode != MANTLE:
        _try_jump(mover)


@compiled
def _try_jump(mover: Mover) -> None:
    state, params = mover.state, mover.params
    if state.jump.since_press > params.jump_buffer + INSTANT:
        return
    if state.grounded or state.jump.since_grounded < params.coyote_time - INSTANT:
        take_off(state, params, params.jump_height)
        mover.result.events |= JUMPED
        if not state.jump.held:  # A buffered tap is a short hop, like any other tap.
            _cut_jump(mover)
    elif state.jump.since_press == 0:
        trace_decision(mover, TraceTag.JUMP_NO_GROUND, state.jump.since_grounded)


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
    state.mode, state.grounded, state.ground = AIR, False, NO_SUPPORT
    state.jump.since_grounded, state.jump.since_takeoff, state.jump.can_cut = LONG_AGO, 0.0, False


@compiled
def _cut_jump(mover: Mover) -> None:
    state = mover.state
    if state.jump.can_cut and state.velocity.y > 0:
        state.velocity = with_y(state.velocity, state.velocity.y * mover.params.jump_cut)
    state.jump.can_cut = False
