"""All that a camera reads of a character on every tick, in one call. It is not public."""

from typing import NamedTuple

from ..world import Quaternion, Vec3
from ..world.jit.compiling import entry
from ..world.jit.records import Table
from ..world.math.pose import rotated
from ..world.math.vec3 import UP
from .data.frame import world_point
from .data.mover import CharacterRow
from .data.state import CLIMB, HANG, MANTLE
from .row_view import RowView


class Posture(NamedTuple):
    """The first four are as the character is drawn."""

    feet: Vec3
    rotation: Quaternion
    up: Vec3
    height: float
    head_lag: float  # How much taller that is than the capsule.
    head: Vec3  # The centre of the capsule's upper end, which in a mantle goes with `feet`.
    holds_on: bool  # It is mantling, hanging or climbing.


def posture_of(character: RowView) -> Posture:
    return _read_posture.run(character._rows, character._index)


@entry
def _read_posture(rows: Table[CharacterRow], index: int) -> Posture:
    state = rows[index].state
    frame, rotation, lag = state.frame, state.up.visual_rotation, state.visual.head_lag
    feet = world_point(frame, state.visual.position)
    base = feet if state.mode == MANTLE else world_point(frame, state.position)
    head = base + frame.transform.up * (state.height - state.radius)
    holds_on = state.mode in (MANTLE, HANG, CLIMB)
    return Posture(feet, rotation, rotated(rotation, UP), state.height + lag, lag, head, holds_on)
