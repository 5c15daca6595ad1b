"""What an episode leaves for the checks: only what a game can read from outside."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from measure import UP, Surfaces, length

TICKS_TO_GET_OUT = 5


class Fault(NamedTuple):
    kind: str
    tick: int
    detail: str


def before(values):
    """Each tick's row holds the value from the tick before."""
    return np.concatenate((values[:1], values[:-1]))


class Mover(NamedTuple):
    """A body that moves, or whose surface does."""

    surfaces: Surfaces  # In its own frame.
    positions: np.ndarray  # After each tick.
    rotations: np.ndarray  # Matrices.
    belt_speed: float

    @property
    def size(self):
        """How far it reaches from its position."""
        return length(self.surfaces.triangles).max()

    def to_local(self, points, ticks):
        return np.einsum("...ji,...j->...i", self.rotations[ticks], points - self.positions[ticks])

    def to_world(self, points, ticks):
        return np.einsum("...ij,...j->...i", self.rotations[ticks], points) + self.positions[ticks]


@dataclass(frozen=True)
class Log:
    """An array has a row for each tick, and holds the value after it."""

    dt: float
    fixed: Surfaces
    movers: list
    position: np.ndarray
    velocity: np.ndarray
    visual: np.ndarray
    radius: np.ndarray
    height: np.ndarray
    mode: np.ndarray
    events: np.ndarray  # Their kinds, in one string.
    carrier: np.ndarray  # Which of the movers is the ground, or -1.
    respawned: np.ndarray  # At the end of this tick, so the position is the spawn.
    placed: np.ndarray  # Teleported just before this tick.
    impulse: np.ndarray  # The speed that the game added, before or after this tick.
    intent: np.ndarray  # The move's x and z, then jump, sprint and crouch.
    tuning: np.ndarray  # The settings as one object.
    settings: dict  # And as an array for each number.

    @property
    def ticks(self):
        return np.arange(len(self.position))

    @functools.cached_property
    def grounded(self):
        """By `mode`. With the naive ground check, `Character.grounded` follows every touch."""
        return self.mode == "grounded"

    @functools.cached_property
    def mantling(self):
        return self.mode == "mantling"

    @functools.cached_property
    def crushed(self):
        return self.has_event("crushed")

    @functools.cached_property
    def jumped(self):
        return self.has_event("jumped")

    @functools.cached_property
    def waiting(self):
        """It was put somewhere, and has not moved since. It has a few ticks to find its way out."""
        placement = np.maximum.accumulate(self.ticks * self.placed)
        is_still = (self.position == self.position[placement]).all(axis=1)
        is_still &= (self.mode == "airborne") & ~self.velocity.any(axis=1)
        return is_still & (self.ticks - placement < TICKS_TO_GET_OUT - 1)

    @functools.cached_property
    def teleported(self):
        return self.respawned | self.placed | before(self.waiting)

    @functools.cached_property
    def retuned(self):
        identities = np.array([id(each) for each in self.tuning])
        return identities != before(identities)

    @functools.cached_property
    def heading(self):
        """The move as a level vector of length 1, or 0."""
        move = np.insert(self.intent[:, :2], 1, 0, axis=1)
        return move / np.maximum(length(move), 1e-30)[:, None]

    @functools.cached_property
    def reach(self):
        """How far from its axis the capsule keeps everything."""
        return self.radius + self.settings["skin"]

    @functools.cached_property
    def sight(self):
        """A mover that is further from the axis cannot have touched it in the tick."""
        return self.radius + 0.5 + 30 * self.dt

    @functools.cached_property
    def mover_distances(self):
        """From the axis, or `sight` if that is less. There is a row for each mover."""
        found = np.tile(self.sight, (len(self.movers), 1))
        for row, mover in zip(found, self.movers, strict=True):
            apart = length(self.position - mover.positions)
            ticks = np.flatnonzero(apart < mover.size + self.height + self.sight)
            ends = (mover.to_local(end, ticks) for end in self.axis(ticks))
            row[ticks] = mover.surfaces.distances(*ends, row[ticks])
        return found

    @functools.cached_property
    def near_mover(self):
        near = (self.mover_distances < self.sight).any(axis=0)
        return near | before(near)

    def has_event(self, kind):
        return np.char.find(self.events, kind) >= 0

    def axis(self, ticks=slice(None)):
        """The centres of the capsule's lower and upper ends."""
        feet, radius = self.position[ticks], self.radius[ticks, None]
        return feet + UP * radius, feet + UP * (self.height[ticks, None] - radius)

    def surroundings(self, tick, margin):
        """Everything near the capsule, with the movers where they are after that tick."""
        parts = [self.fixed.near(self.axis(tick), margin).triangles]
        parts += [each.to_world(each.surfaces.triangles, tick) for each in self.movers]
        return Surfaces(np.vstack(parts)).near(self.axis(tick), margin)

    def describe(self, tick):
        """One line."""
        position = " ".join(f"{each:11.6f}" for each in self.position[tick])
        velocity = " ".join(f"{each:8.3f}" for each in self.velocity[tick])
        x, z, *held = self.intent[tick]
        notes = [name for name, on in zip(("jump", "sprint", "crouch"), held, strict=True) if on]
        notes += [name for name in ("placed", "impulse", "respawned") if getattr(self, name)[tick]]
        notes += [f"[{self.events[tick]}]"] if self.events[tick] else []
        return (
            f"{tick:5}  at {position}  velocity {velocity}  {self.mode[tick]:8}"
            f"  move {x:7.4f} {z:7.4f} {' '.join(notes)}"
        )
