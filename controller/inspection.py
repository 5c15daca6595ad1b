"""A look inside a character, for the debug view. Not public: it changes with the tick."""

from typing import NamedTuple

from ..world.collision.casts import Cast, RawHit
from ..world.collision.tables import NONE
from ..world.jit.records import Table
from ..world.math.vec3 import Vec3
from .character import Character
from .data.frame import world_vector
from .data.intent import Command, Intent, frame_command
from .data.state import INSTANT, WALK
from .data.trace import MAX_TRACED, NO_TRACE, TraceRow, TraceTag
from .moves import steer
from .query.slope import project_keep_speed

_WITH_HEIGHT = (TraceTag.STEP_TOO_HIGH, TraceTag.STEP_TOO_STEEP, TraceTag.STEP_TOO_SHALLOW)


class TracedCast(NamedTuple):
    tag: TraceTag
    cast: Cast
    hit: RawHit | None


class Decision(NamedTuple):
    tag: TraceTag
    value: float  # See `TraceTag`.


class Windows(NamedTuple):
    """Which of the jump's timers are running."""

    coyote: bool
    buffer: bool
    reground: bool


def set_tracing(hero: Character, on: bool) -> None:
    """Tracing changes nothing about how the character moves."""
    hero._trace = Table.of(TraceRow, MAX_TRACED) if on else NO_TRACE
    hero._result.trace_count = 0


def trace_of(hero: Character) -> list[TracedCast | Decision]:
    """What the last tick cast and decided, in order. A height is measured along `hero.up`."""
    frame = hero._state.frame.transform
    entries: list[TracedCast | Decision] = []
    for index in range(hero._result.trace_count):
        row = hero._trace[index]
        tag = TraceTag(row.tag)
        if tag >= TraceTag.STEP_TAKEN:
            origin = frame.position.dot(frame.up) if tag in _WITH_HEIGHT else 0.0
            entries.append(Decision(tag, row.value + origin))
        else:
            hit = row.hit
            entries.append(TracedCast(tag, row.cast, None if hit.body == NONE else hit))
    return entries


def ignored_by(hero: Character) -> int:
    """The list of the bodies that it passes through, as a `Filter` takes it."""
    return hero._presence[1]


def windows_of(hero: Character) -> Windows:
    state, settings = hero._state, hero.settings
    return Windows(
        coyote=state.mode != WALK and state.jump.since_grounded < settings.coyote_time - INSTANT,
        buffer=state.jump.since_press < settings.jump_buffer - INSTANT,
        reground=state.mode != WALK and state.jump.since_takeoff < settings.reground_delay,
    )


def wish_velocity(hero: Character, intent: Intent) -> tuple[Vec3, Vec3]:
    """The level velocity that an intent asks for, and that laid along the ground."""
    state, frame = hero._state, hero._state.frame
    command = frame_command(frame, Command(*intent._command))
    wish = steer.wish_velocity(state, hero._params, command)
    along_ground = project_keep_speed(state.ground.normal, wish)
    return world_vector(frame, wish), world_vector(frame, along_ground)
