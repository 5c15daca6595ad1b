"""A crowd that plays many runs at once, a beat at a time, with a player's reflexes.

Its members are not solid, and are only ever handled as rows of numbers. Restarting one from a
saved state is a copy of that row.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...controller import Character, Settings
from ...controller.crowd.rows import MemberRows, column, span
from ...controller.crowd.schedule import step_members
from ...controller.data.mover import CRUSHED, JUMPED
from ...controller.data.state import AIR, INSTANT, MANTLE, WALK, State
from ...world import Vec3, World
from ...world.collision.tables import NONE
from ...world.math.vec3 import UP, ZERO
from ...world.world import store_of
from .plans import BEAT, DT

STATE_WORDS = State.size // 8  # A row starts with its state, which is all that outlasts a tick.
JUMP, SPRINT, CROUCH, FORTH, BACK = (1 << bit for bit in range(5))  # The keys of one tick.

_BLOCKED = 0.25  # A run that makes less than this share of its speed has met something.
_WEDGED = 0.01  # Metres. In the air, what moves less than this in a beat is held by something.
_MODE, _EVENTS, _BASE = column("state.mode"), column("result.events"), column("state.anchor")
_POSITION, _VELOCITY = span("state.position"), span("state.velocity")
_IS_TURNED, _FRAME = column("state.frame.is_turned"), span("state.frame.transform", 12)
_SINCE_GROUNDED, _SEEN_MOVES = column("state.jump.since_grounded"), column("state.seen_moves")
_WALL = column("state.wall.touch") + 6  # Its body, after a point and a normal.
_GROUND_NORMAL = slice(column("state.ground") + 3, column("state.ground") + 6)  # After a point.
_MOVE, _BUTTONS = span("intent.move_x", 2), span("intent.jump")


class Stretch(NamedTuple):
    """What some runs did in one beat. The first axis of each array is the run."""

    moves: np.ndarray  # The (x, z) that FORTH stands for.
    keys: np.ndarray  # For each tick.
    path: np.ndarray  # The feet after each tick.
    is_crushed: np.ndarray
    is_settled: np.ndarray  # It ends where it can choose what to do next.


class Runners:
    def __init__(self, world: World, settings: Settings, count: int, start: Vec3 = ZERO) -> None:
        self.settings, self.count, self._store = settings, count, store_of(world)
        self.members = np.empty(count, object)
        self.members[:] = [Character(world, settings, position=start) for _ in range(count)]
        self._rows = rows = MemberRows(count)
        rows.follow(self.members.tolist())
        self._words, self._numbers = rows.words, rows.numbers
        self._words[:, column("intent.steer")] = True
        self._numbers[:, column("intent.gravity_scale")] = 1.0
        self.fresh = self.states(np.arange(1))[0]  # Of one that was just put at `start`.

    def states(self, rows: np.ndarray) -> np.ndarray:
        return self._words[rows, :STATE_WORDS]

    def restart(self, rows: np.ndarray, states: np.ndarray) -> None:
        self._words[rows, :STATE_WORDS] = states

    def put(self, rows: np.ndarray, feet: np.ndarray, ups: np.ndarray | None = None) -> None:
        """Start afresh at those places. Any that is outside the gravity zones turns upright."""
        self.restart(rows, self.fresh)
        self._numbers[rows, _POSITION] = self._numbers[rows, span("state.visual.position")] = feet
        if ups is not None:
            for member, place, up in zip(self.members[rows], feet, ups, strict=True):
                member.up = up.tolist()
                member.teleport(place.tolist())
                member.up = UP

    def feet(self, rows: np.ndarray) -> np.ndarray:
        feet = self._numbers[rows, _POSITION]
        (turned,) = (self._words[rows, _IS_TURNED] & 1).nonzero()
        if len(turned):
            frames = self._numbers[rows[turned], _FRAME].reshape(-1, 4, 3)
            feet[turned] = frames[:, 0] + np.einsum("na,nab->nb", feet[turned], frames[:, 1:])
        return feet

    def axes(self, rows: np.ndarray) -> np.ndarray:
        """The right, up and forward of each one's frame."""
        return self._numbers[rows, _FRAME].reshape(-1, 4, 3)[:, 1:]

    def floor_normals(self, rows: np.ndarray) -> np.ndarray:
        """In the world. It is zero for one that is not walking."""
        normals = self._numbers[rows, _GROUND_NORMAL] * (self.modes(rows) == WALK)[:, None]
        return np.einsum("na,nab->nb", normals, self.axes(rows))

    def modes(self, rows: np.ndarray) -> np.ndarray:
        return self._words[rows, _MODE]

    def bases(self, rows: np.ndarray) -> np.ndarray:
        """The slot of the body that each stands or hangs on."""
        return self._words[rows, _BASE]

    def speeds(self, rows: np.ndarray) -> np.ndarray:
        return np.linalg.norm(self._numbers[rows, _VELOCITY], axis=1)

    def are_squeezed(self, rows: np.ndarray) -> np.ndarray:
        """Which are in a place that is too tight for their whole skin?"""
        return self._numbers[rows, column("state.current_skin")] < self.settings.skin

    def step(self, rows: np.ndarray) -> None:
        """One tick for those alone, with the intents that are in their rows."""
        self._choose(rows)
        self._step()

    def play(
        self,
        runs: np.ndarray,
        moves: np.ndarray,
        before_tick: Callable[[], object] = lambda: None,
        after_tick: Callable[[np.ndarray], object] = lambda rows: None,
    ) -> Stretch:
        """One beat of each run. One whose move is zero presses nothing either."""
        rows, count = runs["row"].copy(), len(runs)
        self._choose(rows)
        self._words[rows, _SEEN_MOVES] = self._store.moves  # They may come from another time.
        keys, path = np.empty((count, BEAT), np.uint8), np.empty((count, BEAT, 3))
        reflexes, events = _Reflexes(runs, moves, self.settings), np.zeros(count, int)
        for tick in range(BEAT):
            words, numbers = self._words, self._numbers
            buttons = reflexes.buttons(
                words[rows, _MODE], numbers[rows, _VELOCITY], numbers[rows, _SINCE_GROUNDED],
                words[rows, _WALL] != NONE,
            )  # fmt: skip
            sign = reflexes.sign
            words[rows, _BUTTONS] = buttons
            numbers[rows, _MOVE] = moves * sign[:, None] + 0.0
            keys[:, tick] = (
                buttons @ (JUMP, SPRINT, CROUCH) + FORTH * (sign > 0) + BACK * (sign < 0)
            )
            before_tick()
            self._step()
            after_tick(rows)
            happened = words[rows, _EVENTS]
            reflexes.follow(happened)
            events |= happened
            path[:, tick] = self.feet(rows)
        reflexes.save(runs)
        modes = self.modes(rows)
        is_wedged = np.ptp(path, axis=1).max(axis=1) < _WEDGED
        is_settled = np.where(modes == AIR, is_wedged, modes != MANTLE)
        return Stretch(moves, keys, path, events & CRUSHED != 0, is_settled)

    def _choose(self, rows: np.ndarray) -> None:
        self._rows.indices, self._rows.members = rows, self.members[rows].tolist()

    def _step(self) -> None:
        step_members(self._store, self._rows, False, None, DT)


class _Reflexes:
    """Works the buttons from tick to tick. Timing by feel finds the longest jump in one try."""

    def __init__(self, runs: np.ndarray, moves: np.ndarray, settings: Settings) -> None:
        self._settings, self._moves = settings, moves
        self._plan = {name: runs[name].copy() for name in runs.dtype.names or ()}
        self._ticks = (runs["age"] - runs["wait"]) * BEAT
        self._is_active = moves.any(axis=1)
        self._is_held, self._has_flown = self._plan["is_held"], self._plan["has_flown"]
        self._is_at_wall, self._has_stood = np.zeros(len(runs), bool), self._ticks > 0
        self.sign = self._plan["sign"]

    def buttons(
        self, modes: np.ndarray, velocities: np.ndarray, airtime: np.ndarray, has_wall: np.ndarray
    ) -> np.ndarray:
        """Jump, sprint and crouch for the next tick."""
        plan, settings, ticks = self._plan, self._settings, self._ticks
        in_air, rise, coyote = modes == AIR, velocities[:, 1], settings.coyote_time
        is_flying = in_air & (airtime > coyote)
        self._has_flown |= is_flying
        has_landed = self._has_flown & (modes == WALK)
        self.sign[(plan["halts"] & has_landed) | (plan["drops"] & in_air)] = 0.0
        is_active = self._is_active & (self.sign != 0)

        is_last_chance = in_air & ~is_flying & (airtime + DT >= coyote - INSTANT)
        headway = np.einsum("na,na->n", velocities[:, ::2], self._moves) * self.sign + np.abs(rise)
        slow = _BLOCKED * min(settings.walk_speed, settings.crouch_speed)
        # One that has just landed waits for the next beat, or its place would never be noted.
        self._has_stood &= ~in_air
        is_blocked = self._has_stood & (headway < slow * plan["pace"])
        press = plan["reacts"] & (is_last_chance | is_blocked)
        press |= is_flying & (rise < -plan["again"])
        if settings.wall_jump:
            self._is_at_wall = is_flying & has_wall
            press |= plan["kicks"] & self._is_at_wall & (rise <= 0)
        jump = np.where(self._is_held, in_air & (rise > 0) & ~plan["hops"], press)
        jump |= (plan["jump_from"] <= ticks) & (ticks < plan["jump_until"])
        self._is_held = jump & is_active
        crouch = plan["crouches"] | (plan["tucks"] & is_flying)
        return np.stack((jump, plan["sprints"], crouch), axis=1) & is_active[:, None]

    def follow(self, events: np.ndarray) -> None:
        self._ticks += 1
        if self._settings.wall_jump:
            self.sign[self._plan["zigzags"] & self._is_at_wall & (events & JUMPED != 0)] *= -1

    def save(self, runs: np.ndarray) -> None:
        runs["sign"], runs["is_held"], runs["has_flown"] = self.sign, self._is_held, self._has_flown
        runs["age"] += 1
