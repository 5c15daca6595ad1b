"""What the player wants for one tick."""

import math
from typing import Any, NamedTuple

from ...world.body import Numbers
from ...world.inputs import checks
from ...world.jit.compiling import compiled
from ...world.jit.records import Record

MAX_GRAVITY_SCALE = 1e3


class Command(NamedTuple):
    """An intent as compiled code sees it."""

    move_x: float
    move_z: float
    jump: bool
    sprint: bool
    crouch: bool
    steer: bool
    gravity_scale: float


class IntentRow(Record):
    """Where a crowd puts a member's intent."""

    move_x: float
    move_z: float
    jump: bool
    sprint: bool
    crouch: bool


@compiled
def command_of(row: IntentRow) -> Command:
    return Command(row.move_x, row.move_z, row.jump, row.sprint, row.crouch, True, 1.0)


class Intent:
    """What the player wants for one tick. It is immutable.

    A button is True for as long as it is held: the character finds presses and releases itself.
    """

    __slots__ = ("_command",)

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
        # One is made every tick, so the usual types pass without a call.
        if type(move) is tuple and len(move) == 2:
            x, z = move
        else:
            x = z = None
        if not (type(x) in _PLAIN and type(z) in _PLAIN and x * x + z * z <= 1):  # pyright: ignore
            x, z = _checked_move(move)
        if not type(jump) is type(sprint) is type(crouch) is type(steer) is bool:
            jump, sprint = checks.switch("jump", jump), checks.switch("sprint", sprint)
            crouch, steer = checks.switch("crouch", crouch), checks.switch("steer", steer)
        if type(gravity_scale) is not float or gravity_scale != 1.0:
            gravity_scale = checks.number("gravity_scale", gravity_scale, 0, MAX_GRAVITY_SCALE)
        self._command = _new(Command, (x, z, jump, sprint, crouch, steer, gravity_scale))

    @property
    def move(self) -> tuple[float, float]:
        """The world's (x, z), as a share of the speed. It is cut to 1, and has no dead zone."""
        return float(self._command.move_x), float(self._command.move_z)

    @property
    def jump(self) -> bool:
        """Whether the jump button is held."""
        return self._command.jump

    @property
    def sprint(self) -> bool:
        """Whether the sprint button is held."""
        return self._command.sprint

    @property
    def crouch(self) -> bool:
        """Whether the crouch button is held."""
        return self._command.crouch

    @property
    def steer(self) -> bool:
        """False skips acceleration and braking for this tick, as a dash needs."""
        return self._command.steer

    @property
    def gravity_scale(self) -> float:
        """A factor on gravity for this tick."""
        return self._command.gravity_scale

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
        return {name: getattr(self, name) for name in ("move", *Command._fields[2:])}


_PLAIN = (float, int)
_new = tuple.__new__


def _checked_move(move: Any) -> list[float]:
    parts = checks.numbers_of("move", move, 2)
    # Rounding can leave a cut move a hair over 1. Cutting it again would change its bits.
    return parts if math.hypot(*parts) <= 1 + 1e-12 else checks.normalized("move", parts, 2)
