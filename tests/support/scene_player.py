"""Plays a running scene with ordinary intents."""

import math

import pytest

from surefoot.controller import Intent, Settings
from surefoot.scenes import RunningScene, load_scene
from surefoot.world import Vec3

DT = 1 / 60
RADIUS, SKIN = 0.3, 0.01  # The defaults.
NORTH, SOUTH, EAST, WEST = (0, 1), (0, -1), (1, 0), (-1, 0)


class Player:
    def __init__(self, scene, at=None, **settings):
        self.running = RunningScene(load_scene(scene), Settings(**settings))
        self.hero = self.running.hero
        self.events = []
        self.mishaps = []
        self.trail = []
        self.always_grounded = True
        if at is not None:
            self.place(at)

    @property
    def feet(self):
        return self.hero.position

    @property
    def peak(self):
        return max(position.y for position in self.trail)

    @property
    def standing_on(self):
        return None if self.hero.ground is None else self.hero.ground.body.user_data.name

    def body(self, name):
        return next(body for solid, body in self.running.parts if solid.name == name)

    def place(self, position):
        """Stand there, and forget what happened before."""
        self.hero.teleport(Vec3(*position) + Vec3(0, 0.02, 0))
        self.hold(0.1)
        self.events, self.trail, self.always_grounded = [], [], True

    def tick(self, **intent):
        if mishap := self.running.tick(Intent(**intent), DT):
            self.mishaps.append(mishap)
        self.events += [event.kind for event in self.hero.events]
        self.trail.append(self.feet)
        self.always_grounded &= self.hero.grounded

    def hold(self, seconds, **intent):
        for _ in range(round(seconds / DT)):
            self.tick(**intent)

    def until(self, condition, within=20.0, **intent):
        """Returns whether the condition came true."""
        for _ in range(round(within / DT)):
            if condition():
                return True
            self.tick(**intent)
        return False

    def go(self, x, z, within=20.0, **intent):
        """Head for a point. Returns whether it was reached."""
        for _ in range(round(within / DT)):
            east, north = x - self.feet.x, z - self.feet.z
            distance = math.hypot(east, north)
            if distance < 0.15:
                return True
            self.tick(move=(east / distance, north / distance), **intent)
        return False

    def leap(self, move, **intent):
        """Jump, and keep pushing until standing again."""
        self.tick(move=move, jump=True, **intent)
        self.until(lambda: self.hero.grounded, move=move, jump=True, **intent)
        self.tick(move=move, **intent)


def near(value, within=0.02):
    return pytest.approx(value, abs=within)


def facing(scene, name, distance=1.0, **settings):
    """A player on the floor, south of the named solid's southern end."""
    player = Player(scene, **settings)
    solid, body = next(part for part in player.running.parts if part.solid.name == name)
    south = solid.rest.apply(body.triangles)[..., 2].min()
    player.place((solid.rest.position.x, 0, south - distance))
    return player
