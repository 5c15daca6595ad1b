"""Chooses the one line that says why a step, a jump, a grab or a climb was refused."""

import math
from typing import NamedTuple

from ...controller import Character, EventKind, Mode
from ...controller.data.trace import TraceTag
from ...controller.inspection import Decision, windows_of
from .verdicts import Attempt, Trace, beyond, too_steep

SHOWN_FOR = 2.5  # seconds
_NEAR_MISS = 0.4  # seconds outside a window within which a press was meant for it


class Refusal(NamedTuple):
    time: float
    action: str  # step, jump, grab or hold
    reason: str

    def text_at(self, time: float) -> str:
        return self.reason if time - self.time < SHOWN_FOR else ""


NO_REFUSAL = Refusal(-math.inf, "", "")


class Refusals:
    def __init__(self, latest: Refusal = NO_REFUSAL) -> None:
        self.latest = latest
        self._waiting = ""  # The reason for a press that the buffer may yet honour.
        self._pressed = -math.inf  # The time of a press that a landing may show to be early.

    def follow(
        self, hero: Character, trace: Trace, step: Attempt | None, grab: Attempt | None,
        at_end: str, time: float, dt: float,
    ) -> Refusal:  # fmt: skip
        """Call after each tick, with its attempts, and why a shimmy or a climb came to an end."""
        if at_end:
            self.latest = Refusal(time, "hold", at_end)
        for action, attempt in (("step", step), ("grab", grab)):
            if attempt is None:
                continue
            # A missed jump ends pushing at the foot of the wall, which must not hide its reason.
            is_hidden = action == "step" != self.latest.action and self.latest.text_at(time)
            if attempt.refusal and not is_hidden:
                self.latest = Refusal(time, action, attempt.refusal)
            elif attempt.taken and self.latest.action == action:
                self.latest = NO_REFUSAL
        self._follow_jump(hero, trace, time, dt)
        return self.latest

    def _follow_jump(self, hero: Character, trace: Trace, time: float, dt: float) -> None:
        settings = hero.settings
        for entry in trace:
            if entry.tag == TraceTag.JUMP_NO_GROUND and isinstance(entry, Decision):
                if entry.value < settings.coyote_time + _NEAR_MISS:
                    late = entry.value, settings.coyote_time, "past coyote_time"
                    self._waiting = f"jump {beyond(*late, ' s after the edge')}"
                else:
                    self._waiting, self._pressed = _no_ground(hero), time
            elif entry.tag == TraceTag.JUMP_SAME_WALL:
                self._waiting = "wall jump from higher up needs a wall that faces the last one"

        kinds = [event.kind for event in hero.events]
        if EventKind.JUMPED in kinds:
            self._waiting, self._pressed = "", -math.inf
            if self.latest.action == "jump":
                self.latest = NO_REFUSAL
        elif not windows_of(hero).buffer:
            early = time + dt - self._pressed  # The tick after a landing is the first to jump.
            if EventKind.LANDED in kinds and early < settings.jump_buffer + _NEAR_MISS:
                reason = beyond(
                    early, settings.jump_buffer, "over jump_buffer", " s before landing"
                )
                self._waiting = f"jump {reason}"
            if self._waiting:
                self.latest, self._waiting = Refusal(time, "jump", self._waiting), ""


def _no_ground(hero: Character) -> str:
    limit = hero.settings.max_slope
    if hero.settings.air_jumps:
        return f"jump needs ground, and all of air_jumps {hero.settings.air_jumps} are used"
    steepness = max((contact.normal.dot(hero.up) for contact in hero.contacts), default=None)
    if steepness is None:
        return "jump needs ground, and the feet probe feels none"
    if hero.mode == Mode.SLIDING and steepness < math.cos(math.radians(limit)):
        return f"jump needs ground, and {too_steep(steepness, 'max_slope', limit)}"
    return "jump needs ground, and what the capsule touches is not ground"
