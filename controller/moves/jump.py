"""Jumping: the button's timers, take-off and the early release."""

import math

from ...world.jit.compiling import compiled
from ...world.math.vec3 import with_y
from ..collide.queries import trace_decision
from ..data.state import JUMPED, LONG_AGO, NO_SUPPORT, Mover, Params, State
from ..data.trace import TraceTag

INSTANT = 1e-9  # Seconds. Sums of ticks round, and a window must not gain or lose a tick by it.
# Running uphill may rise faster than a jump. It then gets this share of the jump on top.
MIN_JUMP_SHARE = 0.3


@compiled
def read_jump_button(mover: Mover, dt: float) -> None:
    state, held = mover.state, mover.intent.jump
    state.since_jump_press += dt
    if state.jump_pending:  # The game has answered this press with a jump of its own.
        state.jump_pending = False
        mover.result.events |= JUMPED
    elif held and (not state.jump_held or (mover.params.auto_jump and state.supported)):
        state.since_jump_press = 0.0
    if state.jump_held and not held:
        _cut_jump(mover)
    state.jump_held = held


@compiled
def try_jump(mover: Mover) -> None:
    state, params = mover.state, mover.params
    if state.since_jump_press > params.jump_buffer + INSTANT:
        return
    if state.grounded or state.air_time < params.coyote_time - INSTANT:
        take_off(state, params, params.jump_height)
        mover.result.events |= JUMPED
        if not state.jump_held:  # A buffered tap is a short hop, like any other tap.
            _cut_jump(mover)
    elif state.since_jump_press == 0:
        trace_decision(mover, TraceTag.JUMP_NO_GROUND, state.air_time)


@compiled
def take_off(state: State, params: Params, height: float) -> None:
    speed = math.sqrt(2 * params.gravity * height)
    if state.supported:
        speed = max(speed, state.velocity.y + MIN_JUMP_SHARE * speed)
    state.velocity = with_y(state.velocity, speed)
    launch(state)
    state.since_jump_press, state.can_cut, state.cut_floor = LONG_AGO, True, 0.0


@compiled
def launch(state: State) -> None:
    """Leave the ground now, with no coyote time to jump a second time in."""
    state.supported, state.grounded, state.ground = False, False, NO_SUPPORT
    state.air_time, state.since_takeoff, state.can_cut = LONG_AGO, 0.0, False


@compiled
def _cut_jump(mover: Mover) -> None:
    state = mover.state
    rise = state.velocity.y - state.cut_floor
    if state.can_cut and rise > 0:
        state.velocity = with_y(state.velocity, state.cut_floor + rise * mover.params.jump_cut)
    state.can_cut = False
