"""Everything from outside that changes a running scene. The same actions give the same bits."""

from typing import NamedTuple, TypeAlias

from ...controller import Intent, Settings
from ...world import Vec3
from .running import Mishap, RunningScene


class Tick(NamedTuple):
    intent: Intent
    dt: float
    yaw: float  # Where the player looked, in degrees. It is only shown, and moves nothing.
    pitch: float

    def apply(self, running: RunningScene) -> Mishap | None:
        return running.tick(self.intent, self.dt)


class Teleport(NamedTuple):
    position: Vec3

    def apply(self, running: RunningScene) -> None:
        running.teleport(self.position)


class Impulse(NamedTuple):
    velocity: Vec3

    def apply(self, running: RunningScene) -> None:
        running.hero.add_impulse(self.velocity)


class Retune(NamedTuple):
    settings: Settings

    def apply(self, running: RunningScene) -> None:
        running.hero.settings = self.settings


class Regroup(NamedTuple):
    group: int  # The index of a [[crowd]] table.
    members: int
    mass: float

    def apply(self, running: RunningScene) -> None:
        running.regroup(*self)


Edit: TypeAlias = Teleport | Impulse | Retune | Regroup  # What happens between two ticks.
