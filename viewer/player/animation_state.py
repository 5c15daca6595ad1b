"""What a character should be shown doing. Unlike its mode and its speed, this never flickers."""

import math
from collections import defaultdict
from enum import StrEnum

from ...controller import Character, EventKind, Intent, Mode


class AnimationState(StrEnum):
    """What to show a character doing. Each member is also a string. Later versions may add some."""

    IDLE = "idle"
    """It stands, glides with no input, or pushes at a wall."""
    WALK = "walk"
    """It moves at up to about `walk_speed`."""
    RUN = "run"
    """It sprints."""
    CROUCH = "crouch"
    """It crouches on the ground, still or moving."""
    JUMP = "jump"
    """It has jumped or been thrown, and is on its way up."""
    FALL = "fall"
    """It is on its way down, and has been in the air for more than a moment."""
    LAND = "land"
    """It has just come down from a fall."""
    SLIDE = "slide"
    """It slides down a steep face, or down a wall that it can jump from."""
    MANTLE = "mantle"
    """It climbs onto a ledge."""
    HANG = "hang"
    """It hangs from a ledge, still or moving along it."""
    CLIMB = "climb"
    """It is on a ladder."""
    SWIM = "swim"
    """It is in deep water."""


_S = AnimationState
_IN_THE_AIR = (_S.JUMP, _S.FALL, _S.SLIDE)
_HOLDING = {Mode.MANTLING: _S.MANTLE, Mode.HANGING: _S.HANG, Mode.CLIMBING: _S.CLIMB}

_SHORTEST = 0.15  # Seconds that a state lasts, unless a jump or a hold ends it.
# Seconds for which a state must be called for before it is shown. A gap in the floor is no fall,
# a turn is no stop, and a landing that bounces straight into a jump is no landing.
_DELAYS = {_S.IDLE: 0.08, _S.FALL: 0.12, _S.SLIDE: 0.1, _S.LAND: 0.03}
_USUAL_DELAY = 0.04
LANDING_TIME = 0.3  # Seconds, for a character that stays where it landed.
# Each pair is the threshold for starting, and the lower one for going on.
_MOVING = (0.04, 0.02)  # Shares of `walk_speed`.
_RUNNING = (0.5, 0.25)  # Shares of the way from `walk_speed` to `sprint_speed`.
_RISING = (0.35, 0.0)  # Shares of the speed of a jump as high as the character.
_HARD_LANDING = 0.45  # The same.
_INSTANT = 1e-9  # Seconds. Sums of ticks round.


class StateChooser:
    """Follows one character, a tick at a time."""

    def __init__(self, state: AnimationState = AnimationState.IDLE) -> None:
        self.state = state
        self.is_moving = state in (_S.WALK, _S.RUN)  # By its own effort, whatever the state.
        self._age = _SHORTEST
        self._since_landing = math.inf
        self._waited: dict[AnimationState, float] = defaultdict(float)

    def follow(self, hero: Character, intent: Intent, dt: float) -> AnimationState:
        """The state after a tick."""
        events = {event.kind: event for event in hero.events}
        self._age += dt
        self._since_landing += dt
        landing = events.get(EventKind.LANDED)
        if landing and self.state in _IN_THE_AIR and landing.speed > _HARD_LANDING * _leap(hero):
            self._since_landing = 0.0

        has_jumped = EventKind.JUMPED in events and hero.mode in (Mode.AIRBORNE, Mode.SLIDING)
        wanted = _S.JUMP if has_jumped else self._called_for(hero, intent)
        self._waited[wanted] += dt
        # These are timed to the body's own moves, so they cannot wait.
        is_urgent = has_jumped or wanted in _HOLDING.values() or self.state == _S.MANTLE
        is_peak = self.state == _S.JUMP and wanted == _S.FALL
        delay = 0.0 if is_peak else _DELAYS.get(wanted, _USUAL_DELAY)
        is_due = min(self._waited[wanted] - delay, self._age - _SHORTEST) > -_INSTANT
        if wanted != self.state and (is_urgent or is_due):
            self.state, self._age = wanted, 0.0
        if wanted == self.state:
            self._waited.clear()
        return self.state

    def _called_for(self, hero: Character, intent: Intent) -> AnimationState:
        mode, settings = hero.mode, hero.settings
        effort = min(math.hypot(*intent.move), 1.0)
        # A mantle ends at a standstill, which is not the same as being blocked.
        speed = math.inf if self.state == _S.MANTLE else hero.velocity.length()
        slowest = _MOVING[self.is_moving] * settings.walk_speed
        self.is_moving = effort > 0 and speed > slowest
        if mode in _HOLDING:
            return _HOLDING[mode]
        if mode == Mode.SWIMMING:
            return _S.SWIM
        if mode != Mode.GROUNDED:
            return self._in_the_air(hero)
        if hero.crouched:
            return _S.CROUCH
        if self._since_landing < (_SHORTEST if self.is_moving else LANDING_TIME):
            return _S.LAND
        if not self.is_moving:
            return _S.IDLE
        # By the speed asked for, so that a sprint does not start or end with a moment of walking.
        walk, sprint = settings.walk_speed, settings.sprint_speed
        asked = effort * (sprint if intent.sprint else walk)
        is_running = asked > walk + _RUNNING[self.state == _S.RUN] * max(sprint - walk, 0.0)
        return _S.RUN if is_running else _S.WALK

    def _in_the_air(self, hero: Character) -> AnimationState:
        rise = hero.velocity.dot(hero.up)
        if rise > _RISING[self.state == _S.JUMP] * _leap(hero):
            return _S.JUMP
        return _S.SLIDE if hero.mode == Mode.SLIDING else _S.FALL


def _leap(hero: Character) -> float:
    """A speed that suits the character's size and gravity, in metres a second."""
    return math.sqrt(2 * hero.settings.gravity * hero.settings.height)
