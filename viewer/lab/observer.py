"""Notes what each tick did, and keeps the notes for as long as a rewind can reach."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...controller import Character, Ground, Intent, Mode
from ...controller.data.trace import TraceTag
from ...controller.inspection import TracedCast, set_tracing, trace_of, windows_of, wish_velocity
from ...world import Vec3
from ...world.collision.casts import RawHit
from ..player.frames import across
from ..player.stance import Animator, Stance
from .refusals import NO_REFUSAL, Refusal, Refusals
from .traversal import Traversal, traversal_of
from .verdicts import Attempt, grab_attempt, step_attempt

KEPT = 2400  # ticks: the scrubber's 30 seconds, and the plots' 5 before them
# The columns of `Observer.recent`.
TIME, FEET = 0, slice(1, 4)
ALTITUDE, SPEED, LEVEL_SPEED, MODE, JOINED, GROUNDED, COYOTE, BUFFER, REGROUND = range(4, 13)
MODES = tuple(Mode)
_SAME_TIME = 1e-9  # seconds


class Slide(NamedTuple):
    time: float
    hits: tuple[RawHit, ...]


class Moment(NamedTuple):
    """One tick. A step, a grab or a slide is over at once, so each keeps the latest there was."""

    time: float
    intent: Intent
    position: Vec3
    visual_position: Vec3
    radius: float
    height: float
    visual_height: float
    mode: Mode
    grounded: bool
    ground: Ground | None
    false_ground: tuple[Vec3, ...]  # Contacts that only the naive check takes for ground.
    wish: tuple[Vec3, Vec3]
    probe: TracedCast | None
    slide: Slide | None
    step: Attempt | None
    grab: Attempt | None
    traversal: Traversal
    remark: tuple[float, str]  # The latest of its verdicts, with the time.
    refusal: Refusal
    stance: Stance


class Observer:
    def __init__(self, hero: Character, time: float) -> None:
        self.hero = hero
        set_tracing(hero, True)
        self.moments: list[Moment] = []
        self._table = np.zeros((2 * KEPT, REGROUND + 1))
        self._cursor = -1
        self._animator = Animator(0.0, hero.settings)
        self.cut(time)

    @property
    def now(self) -> Moment:
        return self.moments[self._cursor]

    def recent(self, seconds: float) -> NDArray[np.float64]:
        """A row for each tick, up to now."""
        rows = self._table[: self._cursor + 1]
        return rows[rows[:, TIME].searchsorted(self.now.time - seconds) :]

    def after_tick(self, intent: Intent, time: float, dt: float) -> None:
        self.before = self.now
        self._note(intent, time, dt, self.now)

    def cut(self, time: float) -> None:
        """The character was put somewhere."""
        self._cut_time, self._refusals = time, Refusals()
        set_tracing(self.hero, True)  # The last trace is of another place.
        self._note(Intent(), time, 0.0, None)
        self.before = self.now

    def face(self, yaw: float) -> None:
        stance = self.now.stance._replace(yaw=yaw)
        self.before = self.moments[self._cursor] = self.now._replace(stance=stance)
        self._animator.resume(stance)

    def rewind(self, time: float) -> None:
        """Go back, or forward again. The later ticks are kept until a new one is noted."""
        self._cursor = self._count_before(time + _SAME_TIME) - 1
        if self._cursor < 0 or self.now.time < time - _SAME_TIME:
            self.cut(time)
            return
        self.before, self._cut_time = self.now, -math.inf
        self._refusals = Refusals(self.now.refusal)
        self._animator.resume(self.now.stance)

    def _count_before(self, time: float) -> int:
        return int(self._table[: len(self.moments), TIME].searchsorted(time))

    def _note(self, intent: Intent, time: float, dt: float, last: Moment | None) -> None:
        hero = self.hero
        trace, mode, grounded = trace_of(hero), hero.mode, hero.grounded
        casts = [entry for entry in trace if isinstance(entry, TracedCast)]
        hits = tuple(cast.hit for cast in casts if cast.tag == TraceTag.SLIDE and cast.hit)
        slide = Slide(time, hits) if hits else None
        ongoing = last.grab if last and last.grab and last.grab.time == last.time else None
        step, grab = step_attempt(hero, trace, time), grab_attempt(hero, trace, time, ongoing)
        traversal, refusal = traversal_of(hero, trace), NO_REFUSAL
        remark = (time, traversal.verdict) if traversal.verdict or last is None else last.remark
        if last is not None:
            refusal = self._refusals.follow(hero, trace, step, grab, traversal.refusal, time, dt)
            if mode == Mode.MANTLING and grab is None and last.grab:
                drift = last.grab.drift + hero.position - last.position
                grab = last.grab._replace(time=time, drift=drift)
            slide, step, grab = slide or last.slide, step or last.step, grab or last.grab

        is_fooled = grounded and mode != Mode.GROUNDED
        moment = Moment(
            time, intent, hero.position, hero.visual_position,
            hero.radius, hero.height, hero.visual_height, mode, grounded, hero.ground,
            _touched(hero) if is_fooled else (),
            wish_velocity(hero, intent),
            next((cast for cast in reversed(casts) if cast.tag == TraceTag.PROBE), None),
            slide, step, grab, traversal, remark, refusal,
            self._animator.follow(hero, intent, dt),
        )  # fmt: skip
        self._keep(moment)

    def _keep(self, moment: Moment) -> None:
        del self.moments[self._count_before(moment.time - _SAME_TIME) :]
        if len(self.moments) == 2 * KEPT:
            del self.moments[:KEPT]
            self._table[:KEPT] = self._table[KEPT:]
        self._cursor = len(self.moments)
        self.moments.append(moment)
        velocity = self.hero.velocity
        self._table[self._cursor] = (
            moment.time, *moment.visual_position, _altitude(self.hero), velocity.length(),
            across(velocity, self.hero.up).length(),
            MODES.index(moment.mode), moment.time != self._cut_time,
            moment.grounded, *windows_of(self.hero),
        )  # fmt: skip


def _altitude(hero: Character) -> float:
    """Along its up, from the origin or from the middle of the planet that it is on."""
    feet, up = hero.visual_position, hero.up
    ways = [feet - zone.position for zone in hero.inside if zone.gravity == "center"]
    return max(ways, key=lambda way: way.normalized().dot(up), default=feet).dot(up)


def _touched(hero: Character) -> tuple[Vec3, ...]:
    low, high = (hero.position + hero.up * y for y in (hero.radius, hero.height - hero.radius))
    reach, mask = hero.radius + hero.settings.skin + 0.002, hero.settings.collision_mask
    contacts = hero.contacts or hero.world.overlap_capsule(low, high, reach, mask=mask)
    return tuple(contact.point for contact in contacts if contact.body.character is None)
