"""Jumping: the button's timers, take-off and the early release."""

import math

from ...world.jit.compiling import compiled
from ...world.math.vec3 import with_y
from ..collide.queries import decide
from ..data.state import JUMPED, LONG_AGO, NO_SUPPORT, Hero, State, Tuning
from ..data.trace import Why

INSTANT = 1e-9  # Seconds. Sums of ticks round, and a window must not gain or lose a tick by it.
# Running uphill may rise faster than a jump. It then gets this share of the jump on top.
LEAST_JUMP_SHARE = 0.3


@compiled
def read_jump_button(hero: Hero, dt: float) -> None:
    state, held = hero.state, hero.intent.jump
    state.press_age += dt
    if state.jump_pending:  # The game has answered this press with a jump of its own.
        state.jump_pending = False
        hero.report.events |= JUMPED
    elif held and (not state.jump_held or (hero.settings.auto_jump and state.supported)):
        state.press_age = 0.0
    if state.jump_held and not held:
        _cut_jump(hero)
    state.jump_held = held


@compiled
def try_jump(hero: Hero) -> None:
    state, settings = hero.state, hero.settings
    if state.press_age > settings.jump_buffer + INSTANT:
        return
    if state.grounded or state.air_time < settings.coyote_time - INSTANT:
        take_off(state, settings, settings.jump_height)
        hero.report.events |= JUMPED
        if not state.jump_held:  # A buffered tap is a short hop, like any other tap.
            _cut_jump(hero)
    elif state.press_age == 0:
        decide(hero, Why.JUMP_NO_GROUND, state.air_time)


@compiled
def take_off(state: State, settings: Tuning, height: float) -> None:
    speed = math.sqrt(2 * settings.gravity * height)
    if state.supported:
        speed = max(speed, state.velocity.y + LEAST_JUMP_SHARE * speed)
    state.velocity = with_y(state.velocity, speed)
    launch(state)
    state.press_age, state.can_cut, state.cut_floor = LONG_AGO, True, 0.0


@compiled
def launch(state: State) -> None:
    """Leave the ground now, with no coyote time to jump a second time in."""
    state.supported, state.grounded, state.ground = False, False, NO_SUPPORT
    state.air_time, state.launch_age, state.can_cut = LONG_AGO, 0.0, False


@compiled
def _cut_jump(hero: Hero) -> None:
    state = hero.state
    rise = state.velocity.y - state.cut_floor
    if state.can_cut and rise > 0:
        state.velocity = with_y(state.velocity, state.cut_floor + rise * hero.settings.jump_cut)
    state.can_cut = False
