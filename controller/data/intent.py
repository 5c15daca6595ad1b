"""What the player wants for one tick."""

import math
from typing import Any, NamedTuple

from ...world.body import Numbers
from ...world.inputs import checks
from ...world.jit.compiling import compiled
from ...world.jit.records import Record
from ...world.math.vec3 import Vec3, horizontal, length
from .frame import FrameState, frame_vector

MAX_GRAVITY_SCALE = 1e3
MAX_MOVE = 1e150  # The square of a longer one would overflow.
FULL_MOVE = 1 + 1e-12  # Rounding can leave a cut move this long. Another cut would change its bits.


class Command(NamedTuple):
    """An intent as compiled code sees it."""

    move_x: float  # These two together are no longer than 1.
    move_z: float
    jump: bool
    sprint: bool
    crouch: bool
    steer: bool
    gravity_scale: float
    move_y: float  # Along up. It was cut by the same factor, and so may be over 1.
    world_scale: float  # The factor that undoes the cut of a move in the world. Otherwise 0.


# The fields of a `Command`. Python makes a plain tuple in a fraction of the time.
PlainCommand = tuple[float, float, bool, bool, bool, bool, float, float, float]


class IntentRow(Record):
    """Where a crowd puts a member's intent."""

    move_x: float
    move_z: float
    jump: bool
    sprint: bool
    crouch: bool
    steer: bool
    gravity_scale: float
    move_y: float
    world_scale: float


@compiled
def command_of(row: IntentRow) -> Command:
    return Command(
        row.move_x, row.move_z, row.jump, row.sprint, row.crouch, row.steer, row.gravity_scale,
        row.move_y, row.world_scale,
    )  # fmt: skip


@compiled
def frame_command(frame: FrameState, command: Command) -> Command:
    """The same with its move in the frame, which one of two numbers is already."""
    if not frame.is_turned or command.world_scale == 0:
        return command
    given = Vec3(command.move_x, command.move_y, command.move_z) * command.world_scale
    move = frame_vector(frame, given)
    level = length(horizontal(move))
    # What rounding leaves of a move straight along up must not count as a heading.
    x, y, z = move / max(level, 1.0) if level > 1e-12 * abs(move.y) else Vec3(0.0, move.y, 0.0)
    return Command(x, z, *command[2:7], y, 0.0)


class Intent:
    """What the player wants for one tick. It is immutable.

    A button is True for as long as it is held: the character finds presses and releases itself.
    """

    __slots__ = ("_command", "_world_move")

    def __init__(
        self,
        *,
        move: Numbers = (0.0, 0.0),
        jump: bool = False,
        sprint: bool = False,
        crouch: bool = False,
        steer: bool = True,
        gravity_scale: float = 1.0,
    ) -> None:
        # One is made every tick, so what is usual passes without a call.
        try:
            match move:
                case x, z if (
                    (type(x) is float or type(x) is int)
                    and (type(z) is float or type(z) is int)
                    and x * x + z * z <= FULL_MOVE
                ):
                    y = scale = 0.0
                case _:
                    self._world_move, (x, y, z), scale = _checked_move(move)
        except OverflowError:  # An int whose square no float can hold.
            self._world_move, (x, y, z), scale = _checked_move(move)
        if not (
            (jump is False or jump is True)
            and (sprint is False or sprint is True)
            and (crouch is False or crouch is True)
            and (steer is True or steer is False)
        ):
            jump, sprint = checks.switch("jump", jump), checks.switch("sprint", sprint)
            crouch, steer = checks.switch("crouch", crouch), checks.switch("steer", steer)
        if type(gravity_scale) is not float or gravity_scale != 1.0:
            gravity_scale = checks.number("gravity_scale", gravity_scale, 0, MAX_GRAVITY_SCALE)
        self._command: PlainCommand = x, z, jump, sprint, crouch, steer, gravity_scale, y, scale

    @property
    def move(self) -> tuple[float, ...]:
        """Where to go, as a share of the speed. It has no dead zone.

        Two numbers are (x, z) in the frame of `Character.rotation`, and are cut to length 1.
        Three are a vector in the world, whose part along up counts only in water and on ladders.
        They read back as they were given, and the step cuts what counts of them to length 1.
        """
        command = self._command
        if command[_WORLD_SCALE]:
            return self._world_move
        return float(command[0]), float(command[1])

    @property
    def jump(self) -> bool:
        """Whether the jump button is held."""
        return self._command[_JUMP]

    @property
    def sprint(self) -> bool:
        """Whether the sprint button is held."""
        return self._command[_SPRINT]

    @property
    def crouch(self) -> bool:
        """Whether the crouch button is held."""
        return self._command[_CROUCH]

    @property
    def steer(self) -> bool:
        """False skips acceleration and braking for this tick, as a dash needs."""
        return self._command[_STEER]

    @property
    def gravity_scale(self) -> float:
        """A factor on gravity for this tick."""
        return self._command[_GRAVITY_SCALE]

    def replace(self, **changes: Any) -> "Intent":
        """A copy with some fields changed."""
        return Intent(**self._fields() | changes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Intent) and self._command == other._command

    def __hash__(self) -> int:
        return hash(self._command)

    def __repr__(self) -> str:
        return f"Intent({', '.join(f'{name}={value}' for name, value in self._fields().items())})"

    def _fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("move", *Command._fields[2:7])}


_JUMP, _SPRINT, _CROUCH, _STEER, _GRAVITY_SCALE, _WORLD_SCALE = 2, 3, 4, 5, 6, 8  # In `_command`.


def _checked_move(move: Any) -> tuple[tuple[float, ...], tuple[float, float, float], float]:
    """The move if it is one in the world, its three parts as they are cut, and `world_scale`."""
    try:
        count = len(move)
    except TypeError:
        count = 0
    if count == 3:
        given = checks.vector("move", move, MAX_MOVE)
        size = math.hypot(given.x, given.z)
        scale = size if size > FULL_MOVE else 1.0
        return given, given / scale, scale
    if count != 2:
        checks.refuse("move", "2 or 3 finite numbers", move)
    parts = checks.numbers_of("move", move, 2)
    x, z = parts if math.hypot(*parts) <= FULL_MOVE else checks.normalized("move", parts, 2)
    return (), (x, 0.0, z), 0.0
