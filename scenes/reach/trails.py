"""Every beat that was played, as a tree, so that the way to any of them can be played again."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...controller import Intent, Settings
from ..format.scene import Scene
from ..history.recorder import Recorder
from ..history.timeline import Timeline
from ..run.actions import Regroup
from ..run.running import RunningScene
from .plans import BEAT, DT
from .runners import BACK, CROUCH, FORTH, JUMP, SPRINT, Stretch

START = -1  # The step before the first.
_MAX_FALL_TICKS = 3600
_TURN_SHARE = 0.2  # Of the way to its heading, by which a recording's view turns in a tick.
_STEP = np.dtype(
    [
        ("before", np.int32),
        ("clock", np.int32),
        ("move", float, 2),
        ("feet", np.float32, 3),
        ("keys", np.uint8, BEAT),
        ("is_rest", bool),  # Standing here for longer changes nothing but the time.
    ]
)


class GrowingArray:
    """An array that rows are added to."""

    def __init__(self, kind: Any) -> None:
        self._room: np.ndarray = np.zeros(64, kind)
        self.rows: np.ndarray = self._room[:0]

    def __len__(self) -> int:
        return len(self.rows)

    def add(self, count: int) -> np.ndarray:
        """Returns the new rows, to fill in."""
        start, stop = len(self), len(self) + count
        if stop > len(self._room):
            self._room = np.zeros((2 * stop, *self._room.shape[1:]), self._room.dtype)
            self._room[:start] = self.rows
        self.rows = self._room[:stop]
        return self.rows[start:]


class Way(NamedTuple):
    """What to press on each tick, from the spawn on."""

    moves: np.ndarray
    keys: np.ndarray
    ends_in_fall: bool


class Trails:
    def __init__(self) -> None:
        self.steps = GrowingArray(_STEP)

    def extend(self, runs: np.ndarray, stretch: Stretch, is_rest: np.ndarray) -> None:
        steps = self.steps.add(len(runs))
        steps["before"], steps["clock"], steps["is_rest"] = runs["step"], runs["clock"], is_rest
        steps["move"], steps["keys"], steps["feet"] = stretch.moves, stretch.keys, runs["feet"]
        runs["step"] = np.arange(len(self.steps) - len(runs), len(self.steps))

    def way_to(self, step: int, *, ticks: int = BEAT, ends_in_fall: bool = False) -> Way:
        """It ends after that many ticks of the last step."""
        steps, backward, owed = self.steps.rows, [], 0
        standing = np.zeros((), _STEP)
        while step != START:
            this, step = steps[step], int(steps[step]["before"])
            if this["is_rest"]:  # Here it waits, so as to meet what moves at the right moment.
                backward += [standing] * owed
                owed = 0
            backward.append(this)
            owed += this["clock"] - 1 - (0 if step == START else steps[step]["clock"])
        played = np.array(backward[::-1], _STEP)
        keys = played["keys"].ravel()
        signs = (keys & FORTH != 0) * 1.0 - (keys & BACK != 0)
        moves = played["move"].repeat(BEAT, axis=0) * signs[:, None] + 0.0
        end = len(keys) - BEAT + ticks
        return Way(moves[:end], keys[:end], ends_in_fall)


def play_way(
    way: Way, scene: Scene, settings: Settings, recorder: Recorder | None = None
) -> RunningScene:
    """Play it as the player would, in the whole scene, from which the crowds are first sent off."""
    running = RunningScene(scene, settings)
    timeline, yaw = Timeline(running, recorder), scene.spawn_yaw
    for index, group in enumerate(running.groups):
        timeline.apply(Regroup(index, 0, group.mass))
    for intent in _intents(way):
        if any(intent.move):
            turn = math.degrees(math.atan2(*intent.move)) - yaw
            yaw += _TURN_SHARE * ((turn + 180) % 360 - 180)
        if timeline.tick(intent, DT, yaw=yaw, pitch=0.0) is not None:
            break
    return running


def _intents(way: Way) -> Iterator[Intent]:
    for (x, z), keys in zip(way.moves.tolist(), way.keys.tolist(), strict=True):
        jump, sprint, crouch = (keys & key != 0 for key in (JUMP, SPRINT, CROUCH))
        yield Intent(move=(x, z), jump=jump, sprint=sprint, crouch=crouch)
    yield from [Intent()] * (_MAX_FALL_TICKS * way.ends_in_fall)
