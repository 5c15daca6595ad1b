"""A recording as it was read: its ticks, and what happened between them."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...controller import Intent, Settings
from ...world import Vec3
from ..format.scene import Scene
from ..run.actions import Edit, Tick
from ..run.running import RunningScene
from .recording_format import BUTTONS, WORLD_MOVE


class Enter(NamedTuple):
    scene: Scene
    settings: Settings
    time: float
    position: Vec3
    up: Vec3

    def start(self) -> RunningScene:
        return RunningScene(
            self.scene, self.settings, time=self.time, position=self.position, up=self.up
        )


class Rewind(NamedTuple):
    ticks: int


class Change(NamedTuple):
    ticks: int  # How many came before it.
    line: int
    what: Enter | Rewind | Edit


@dataclass(frozen=True, kw_only=True, eq=False)
class Recording:
    path: Path
    made_by: str  # Such as "Surefoot 0.1.0 on Linux x86_64".
    start: Enter
    changes: tuple[Change, ...]
    cut_off: bool
    rows: np.ndarray = field(repr=False)  # One a tick, as the file has them, with move_y.

    @property
    def ticks(self) -> int:
        return len(self.rows)

    def tick(self, number: int) -> tuple[Tick, Vec3]:
        """A tick, counted from 1, and where the feet were after it."""
        dt, x, z, bits, gravity_scale, yaw, pitch, *feet, y = self.rows[number - 1].tolist()
        move = (x, y, z) if int(bits) & WORLD_MOVE else (x, z)
        buttons = {name: bool(int(bits) >> bit & 1) for bit, name in enumerate(BUTTONS)}
        intent = Intent(move=move, gravity_scale=gravity_scale, **buttons)
        return Tick(intent, dt, yaw, pitch), Vec3(*feet)
