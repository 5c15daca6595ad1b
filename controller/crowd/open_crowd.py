"""A crowd of characters that were made elsewhere, and that come and go. It is not public."""

from collections.abc import Iterable
from itertools import chain

import numpy as np

from ...world import Body, World
from ...world.world import store_of
from ..character import Character
from ..data.intent import Command, Intent, IntentRow, frame_command
from .crowd import Crowd
from .rows import column
from .schedule import step_members

_EVENTS, _TURN, _BASE = column("result.events"), column("result.turn"), column("state.anchor")
_IS_TURNED, _PUSH_TIME = column("state.frame.is_turned"), column("result.push_time")
_WORLD_SCALE = Command._fields.index("world_scale")


class OpenCrowd(Crowd):
    """Each member has a whole `Intent` of its own."""

    def __init__(self, world: World) -> None:
        super().__init__(world, [])

    def set_members(self, members: list[Character]) -> None:
        self._members[:] = members

    def step_by(self, intents: list[Intent], dt: float) -> np.ndarray:
        """Returns the (x, z) of each member's move, in its own frame."""
        rows = self._current_rows()
        values = chain.from_iterable([intent._command for intent in intents])
        commands = np.fromiter(values, np.float64).reshape(len(intents), -1)
        for name, values in zip(Command._fields, commands.T, strict=True):
            table = rows.numbers if IntentRow.fields[name].kind is float else rows.words
            table[rows.indices, column(f"intent.{name}")] = values
        step_members(store_of(self._world), rows, self._solid, self._threads, dt)
        ways = commands[:, :2]
        # A move of three numbers is in the world, which is the frame of most.
        for index in np.flatnonzero(commands[:, _WORLD_SCALE] * self._words(_IS_TURNED)).tolist():
            ways[index] = frame_command(self[index]._frame, Command(*intents[index]._command))[:2]
        return ways

    @property
    def turns(self) -> np.ndarray:
        """Each member's `turn`."""
        rows = self._current_rows()
        return rows.numbers[rows.indices, _TURN]

    def with_events(self) -> list[Character]:
        return self._with(_EVENTS)

    def with_pushes(self) -> list[Character]:
        return self._with(_PUSH_TIME)

    def carried_by(self, bodies: Iterable[Body]) -> set[int]:
        """The indices of the members that stand or hang on one of these bodies."""
        slots = [body._rows.slot for body in bodies]
        return set(np.flatnonzero(np.isin(self._words(_BASE), slots)).tolist())

    def _with(self, place: int) -> list[Character]:
        return [self._members[index] for index in np.flatnonzero(self._words(place)).tolist()]


def set_solid(character: Character, on: bool) -> None:
    """Take a solid character's body out of the world, or put it back."""
    capsule = character._capsule
    if capsule and on != (character.body is not None):
        capsule.enter() if on else capsule.leave()
