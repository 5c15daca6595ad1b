"""Builds a test course once in its own coordinates, and runs it under many conditions."""

import math
from typing import NamedTuple

import numpy as np
import pytest
from oracle import overlap_of, world_triangles
from scipy.spatial.transform import Rotation

from surefoot.controller import Character, Intent, Settings
from surefoot.world import Vec3, World

SKIN = Settings().skin
RADIUS = Settings().radius
REACH = RADIUS + SKIN
HEIGHT = Settings().height
GRAVITY = Settings().gravity


class Conditions(NamedTuple):
    rate: int = 60
    heading: float = 0.0  # Degrees by which the whole course is turned.
    merged: bool = False  # One triangle mesh, and not a body for each shape.
    far: bool = False  # 100 km from the origin.


CONDITIONS = [
    Conditions(30, 0),
    Conditions(30, 217, merged=True, far=True),
    Conditions(60, 37, far=True),
    Conditions(144, 90, merged=True),
    Conditions(360, 301),
]
SPEEDS = [0.3, 2, 5, 12]

everywhere = pytest.mark.parametrize(
    "conditions", CONDITIONS, ids=lambda each: "-".join(map(str, each))
)
at_any_speed = pytest.mark.parametrize("speed", SPEEDS)


def toward(degrees):
    """A move that is this far to the right of +Z."""
    return math.sin(math.radians(degrees)), math.cos(math.radians(degrees))


def turned(x=0, y=0, z=0):
    return Rotation.from_euler("xyz", (x, y, z), degrees=True).as_quat()


class Sample(NamedTuple):
    """After one tick, in the course's coordinates."""

    position: Vec3
    velocity: Vec3
    visual: Vec3
    grounded: bool
    mode: str
    events: tuple


class Run(list):
    """The samples of some ticks."""

    @property
    def positions(self):
        return np.array([sample.position for sample in self])

    @property
    def heights(self):
        return self.positions[:, 1]

    @property
    def always_grounded(self):
        return all(sample.grounded for sample in self)

    def count_of(self, kind):
        return sum(event.kind == kind for sample in self for event in sample.events)

    def tick_of(self, kind):
        return next(i for i, each in enumerate(self) if kind in [e.kind for e in each.events])


class Course:
    """Add shapes to `plan`, then `start`. Each run is checked for overlap and finite output."""

    def __init__(self, conditions, floor=True):
        self.conditions = conditions
        self.dt = 1 / conditions.rate
        self.plan, self.world = World(), World()
        self._turn = Rotation.from_euler("y", conditions.heading, degrees=True)
        self._matrix = self._turn.as_matrix()
        self._origin = Vec3(1e5, 0.0, -1e5) * conditions.far
        if floor:
            self.block((-400, -1, -400), (400, 0, 400))

    def block(self, low, high):
        self.plan.add_box(np.add(low, high) / 2, np.subtract(high, low))

    def slope(self, degrees, *, z=0.0, y=0.0, run=30.0, width=200.0, heading=0):
        size = (width, run * math.tan(math.radians(degrees)), run)
        self.plan.add_ramp((0, y, z), size, rotation=turned(y=heading))

    def mover(self, center, size, rotation=None):
        """A moving box. It goes straight into the world, and `move` drives it."""
        pose = self._pose(center, rotation)
        return self.world.add_box(pose[0], size, rotation=pose[1], moving=True)

    def move(self, body, center, rotation=None):
        body.move_to(*self._pose(center, rotation))

    def start(self, position=(0, 0, 0), *, check_overlap=True, **settings):
        parts = [world_triangles(body).reshape(-1, 3) for body in self.plan.bodies]
        if parts and self.conditions.merged:
            vertices = np.vstack(parts) @ self._matrix.T + self._origin
            self.world.add_mesh(vertices, np.arange(len(vertices)).reshape(-1, 3))
        else:
            for body in self.plan.bodies:
                vertices = body.triangles.reshape(-1, 3)
                place, rotation = self._pose(body.position, body.rotation)
                faces = np.arange(len(vertices)).reshape(-1, 3)
                self.world.add_mesh(vertices, faces, position=place, rotation=rotation)
        fixed = [world_triangles(body) for body in self.world.bodies if not body.moving]
        self._fixed = np.vstack(fixed) if fixed and check_overlap else np.empty((0, 3, 3))
        self.hero = Character(self.world, Settings(**settings), position=self.point(position))
        self.time = 0.0
        return self

    def point(self, point):
        return self._matrix @ point + self._origin

    def vector(self, vector):
        return self._matrix @ vector

    @property
    def position(self):
        return self._local(self.hero.position - self._origin)

    def run(self, seconds, move=(0, 0), *, until=None, each_tick=None, **buttons):
        """`each_tick(time)` may move bodies to where they are at that time, and return buttons."""
        x, _, z = self.vector((move[0], 0, move[1])).tolist()
        run, hero = Run(), self.hero
        ticks = max(round(seconds / self.dt), 1)
        for tick in range(ticks):
            self.time += self.dt
            more = each_tick(self.time) if each_tick else None
            self.world.step(self.dt)
            hero.step(Intent(move=(x, z), **buttons | (more or {})), self.dt)
            visual = self._local(hero.visual_position - self._origin)
            velocity = self._local(hero.velocity)
            run.append(
                Sample(self.position, velocity, visual, hero.grounded, hero.mode, hero.events)
            )
            done = tick == ticks - 1 or (until and until(run[-1]))
            if done or tick % max(ticks // 8, 1) == 1:
                assert overlap_of(hero, self._fixed) < 1e-3
            if done:
                break
        assert np.isfinite([(*each.position, *each.velocity, *each.visual) for each in run]).all()
        return run

    def tick(self, move=(0, 0), **options):
        return self.run(self.dt, move, **options)[0]

    def _local(self, vector):
        (x, y, z), (sine, cosine) = vector, toward(self.conditions.heading)
        return Vec3(x * cosine - z * sine, y, x * sine + z * cosine)

    def _pose(self, center, rotation):
        turn = self._turn if rotation is None else self._turn * Rotation.from_quat(rotation)
        return self.point(center), turn.as_quat()
