"""The crowd as Python sees it: its members, and arrays in and out."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ...world import World
from ...world.body import Numbers
from ...world.collision.tables import NONE
from ...world.inputs import checks
from ...world.math.vec3 import UP
from ...world.world import store_of
from ..character import MIN_DT, Character, checked_up
from ..data.intent import MAX_MOVE
from ..data.settings import Settings
from ..data.state import WALK
from .arguments import buttons_of, check_count, cut_moves, rows_of
from .rows import MemberRows, column, span
from .schedule import expect_members, step_members
from .snapshots import CrowdSnapshot, Membership, put_back, save_crowd, saved_for

_MOVE, _WORLD_MOVE = span("intent.move_x", 2), span("intent.move_y", 2)
_STEER, _GRAVITY_SCALE = column("intent.steer"), column("intent.gravity_scale")
_IS_TURNED, _FRAME = column("state.frame.is_turned"), span("state.frame.transform", 12)
_ROTATION = span("state.frame.rotation", 4)
_VISUAL_ROTATION = span("state.up.visual_rotation", 4)
_BUTTONS = [column(f"intent.{name}") for name in ("jump", "sprint", "crouch")]
_POSITION, _VISUAL_POSITION = span("state.position"), span("state.visual.position")
_VELOCITY, _BASE_VELOCITY = span("state.velocity"), span("state.base_velocity")
_MODE, _GROUNDED, _BASE = column("state.mode"), column("state.grounded"), column("state.anchor")


class Crowd:
    """Many characters in one world, which are all stepped in one call.

    `positions` has a row of three numbers for each member's feet. `crowd[i]` is a member, which is
    an ordinary `Character`, and `len(crowd)` is their number. `threads` is the most threads that
    a step uses, and by default there is one for each core. It never changes the result.
    `up` is the up that each member starts with.
    """

    def __init__(
        self,
        world: World,
        positions: Any,
        settings: Settings | None = None,
        solid: bool = True,
        *,
        threads: int | None = None,
        up: Numbers = UP,
    ) -> None:
        if not isinstance(world, World):
            checks.refuse("world", "a World", world)
        if not isinstance(settings, Settings | None):
            checks.refuse("settings", "a Settings", settings)
        self._world, self._solid = world, checks.switch("solid", solid)
        self._settings = Settings() if settings is None else settings
        self._threads = None if threads is None else checks.whole("threads", threads, 1, 1024)
        self._up = checked_up(up)
        self._members: list[Character] = []
        places = rows_of("positions", positions, (3,), checks.MAX_COORDINATE).tolist()
        expect_members(len(places))
        self._membership = Membership(len(places))
        self._rows = MemberRows(len(places))
        if self._solid and places:
            store_of(world).reserve_capsules(len(places))
        for index, position in enumerate(places):
            self.add(position)._move_row((self._rows.tables, index))

    def step(
        self, moves: Any, dt: float, jump: Any = False, sprint: Any = False, crouch: Any = False
    ) -> None:
        """Advance every member by one tick of `dt` seconds. Call `World.step` first.

        `moves` has a row for each member: two numbers or three, as for `Intent.move`. Each button
        is one bool for all, or one for each member. After a `ValueError`, nobody has moved.
        """
        count, dt = len(self), checks.seconds(dt)
        moves = rows_of("moves", moves, (2, 3), MAX_MOVE)
        check_count("moves", moves, count)
        named = (("jump", jump), ("sprint", sprint), ("crouch", crouch))
        buttons = [buttons_of(*each, count) for each in named]
        if dt < MIN_DT or count == 0:
            return
        rows = self._current_rows()
        cut = cut_moves(moves)
        rows.numbers[rows.indices, _MOVE] = cut[:, :2]
        rows.numbers[rows.indices, _WORLD_MOVE] = cut[:, 2:]
        rows.words[:, _STEER], rows.numbers[:, _GRAVITY_SCALE] = True, 1.0
        for place, held in zip(_BUTTONS, buttons, strict=True):
            rows.words[rows.indices, place] = held
        step_members(store_of(self._world), rows, self._solid, self._threads, dt)

    def add(self, position: Numbers, settings: Settings | None = None) -> Character:
        """Add a member at the end, with the crowd's settings unless it is given its own."""
        settings = self._settings if settings is None else settings
        member = Character(self._world, settings, position=position, solid=self._solid, up=self._up)
        self._members.append(member)
        self._membership.join(member)
        return member

    def remove(self, character: Character) -> None:
        """Take a member out of the crowd, and its body out of the world. Later rows move up."""
        if not isinstance(character, Character) or character not in self._members:
            checks.refuse("character", "a member of this crowd", character)
        self._members.remove(character)
        if character.body:
            self._world.remove(character.body)

    def __len__(self) -> int:
        return len(self._members)

    def __getitem__(self, index: int) -> Character:
        return self._members[index]

    def __iter__(self) -> Iterator[Character]:
        return iter(tuple(self._members))

    def snapshot(self) -> CrowdSnapshot:
        """Save who the members are, and the state of each, for `restore`."""
        return save_crowd(self._world, self._membership, self._members, self._current_rows())

    def restore(self, snapshot: CrowdSnapshot | bytes) -> None:
        """Go to a snapshot, or to its bytes. Restore the world first.

        Members added since are removed, and those removed since come back. What cannot be restored
        raises ValueError and changes nothing.
        """
        saved = saved_for(self._world, self._membership, self._members, snapshot)
        if saved.members != self._members:
            for member in set(self._members).difference(saved.members):
                self.remove(member)
            self._members[:] = saved.members
        put_back(self._world, saved, self._current_rows())

    @property
    def world(self) -> World:
        """The world that the members move in."""
        return self._world

    @property
    def positions(self) -> np.ndarray:
        """Each member's `position`, shaped (count, 3). Like the other arrays, a read-only copy."""
        return self._in_world(self._numbers(_POSITION), are_points=True)

    @property
    def velocities(self) -> np.ndarray:
        """Each member's `velocity`, shaped (count, 3)."""
        velocities = self._numbers(_VELOCITY)
        drifts = (self._words(_MODE) != WALK) & (self._words(_BASE) == NONE)
        velocities[drifts] += self._numbers(_BASE_VELOCITY)[drifts]
        return self._in_world(velocities, are_points=False)

    @property
    def grounded(self) -> np.ndarray:
        """Each member's `grounded`, as bools."""
        return _frozen(self._words(_GROUNDED) & 1 != 0)

    @property
    def visual_positions(self) -> np.ndarray:
        """Each member's `visual_position`, shaped (count, 3)."""
        return self._in_world(self._numbers(_VISUAL_POSITION), are_points=True)

    @property
    def rotations(self) -> np.ndarray:
        """Each member's `rotation`, shaped (count, 4)."""
        return _frozen(self._numbers(_ROTATION))

    @property
    def visual_rotations(self) -> np.ndarray:
        """Each member's `visual_rotation`, shaped (count, 4)."""
        return _frozen(self._numbers(_VISUAL_ROTATION))

    def _in_world(self, vectors: np.ndarray, *, are_points: bool) -> np.ndarray:
        """Take each out of its member's frame, with the very bits that the member gives."""
        (turned,) = (self._words(_IS_TURNED) & 1).nonzero()
        if len(turned):
            origin, right, up, forward = np.hsplit(self._numbers(_FRAME)[turned], 4)
            x, y, z = np.hsplit(vectors[turned], 3)
            directions = right * x + up * y + forward * z
            vectors[turned] = origin + directions if are_points else directions
        return _frozen(vectors)

    def _current_rows(self) -> MemberRows:
        self._rows.follow(self._members)
        return self._rows

    def _numbers(self, columns: slice) -> np.ndarray:
        rows = self._current_rows()
        return rows.numbers[rows.indices, columns]

    def _words(self, place: int) -> np.ndarray:
        rows = self._current_rows()
        return rows.words[rows.indices, place]


def _frozen(array: np.ndarray) -> np.ndarray:
    array.flags.writeable = False
    return array
