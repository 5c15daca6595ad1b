"""A walled gym of blocks, ladders and pools, turned any way, and random play in it."""

from typing import NamedTuple

import numpy as np
from measure import UP, Surfaces
from player import RATES, TRAVERSAL_SETTINGS, random_settings, triangles_of
from scipy.spatial.transform import Rotation

from surefoot.controller import Character, Intent, Settings
from surefoot.controller.data.fields import describe
from surefoot.controller.data.settings import adjusted
from surefoot.world import World

HALF_WIDTH, WALL_HEIGHT = 7.0, 400.0  # Metres.
TICKS = 2500


class Gym:
    """It is laid out with Y up, and then turned into the world. Logs are in the layout's frame."""

    def __init__(self, rng):
        self.world, self.aims, self._triangles = World(), [], []
        self.turn = Rotation.random(rng=rng) if rng.random() < 0.3 else Rotation.identity()
        self._box((0, -0.5, 0), (40, 1, 40))
        for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            place = np.array((x, 0, z)) * (HALF_WIDTH + 0.5) + UP * WALL_HEIGHT / 2
            self._box(place, (1 + 20 * abs(z), WALL_HEIGHT, 1 + 20 * abs(x)))
        for _ in range(rng.integers(3, 8)):
            self._block(rng)
        for _ in range(rng.integers(3)):
            self._pool(rng)
        self.level = Surfaces(self.turn.inv().apply(np.vstack(self._triangles)).reshape(-1, 3, 3))

    def _box(self, center, size, rotation=None, **options):
        turn = self.turn if rotation is None else self.turn * rotation
        body = self.world.add_box(self.turn.apply(center), size, rotation=turn.as_quat(), **options)
        if not body.water:
            self._triangles.append(triangles_of(body).reshape(-1, 3))
        return body

    def _block(self, rng):
        """Some tilt, some hang in the air, and most have a ladder on one side."""
        size = rng.uniform((0.5, 0.3, 0.5), (5, 5, 5))
        tilt = rng.choice((0, 0, 0, 3, 40)) * rng.uniform(-1, 1, 2)
        turn = Rotation.from_euler("xzy", (*tilt, rng.uniform(0, 360)), degrees=True)
        center = rng.uniform(-5, 5, 3) * (1, 0, 1) + UP * (size[1] / 2 + rng.choice((0, 0, 0, 2)))
        self._box(center, size, turn)
        self.aims.append(center)
        if rng.random() < 0.3:
            return
        proud, width = rng.choice((0, 0.03, 0.1, 0.3)), rng.choice((0.1, 0.5, 2))
        top = size[1] / 2 + rng.choice((0, 0, -0.3, -1, 0.8))
        foot, z = -size[1] / 2 - 2, -size[2] / 2 - proud
        parts = [((0, (foot + top) / 2, z + 0.02), (width, top - foot, 0.04))]
        if rng.random() < 0.4:  # Rails and rungs.
            parts = [((x, *parts[0][0][1:]), (0.05, top - foot, 0.08)) for x in (-0.25, 0.25)]
            parts += [((0, y, z + 0.02), (0.5, 0.04, 0.04)) for y in np.arange(top, foot, -0.3)]
        for offset, extent in parts:
            self._box(center + turn.apply(offset), extent, turn, ladder=True)
        self.aims += [center + turn.apply((0, 0, z))] * 2

    def _pool(self, rng):
        size = rng.uniform((3, 0.5, 3), (20, 4.5, 20))
        center = rng.uniform(-4, 4, 3) * (1, 0, 1) + UP * (size[1] / 2 + rng.choice((0, 0, 0, 2)))
        turn = Rotation.from_euler("y", rng.uniform(0, 360), degrees=True)
        current = rng.choice((0, 0, 1, 5)) * rng.uniform(-1, 1, 3) * (1, rng.random() < 0.3, 1)
        self._box(center, size, turn, water=True).surface_velocity = current


def traversal_settings(rng):
    settings = random_settings(rng).replace(ground_check="probe")
    share = rng.choice((0, 0.3, 1))
    for field in describe(Settings):
        if field.name in TRAVERSAL_SETTINGS and field.kind == "switch":
            settings = settings.replace(**{field.name: bool(rng.random() < 0.7)})
        elif field.name in TRAVERSAL_SETTINGS and rng.random() < share:
            value = rng.choice(field.slider) if rng.random() < 0.2 else rng.uniform(*field.slider)
            settings = adjusted(settings, field.name, type(field.default)(value))
    return settings


class Hold(NamedTuple):
    """Ticks with one intent, one set of settings, and nothing done from outside."""

    start: int
    end: int
    intent: Intent
    settings: Settings
    teleported: bool
    before: object  # A snapshot.


class GymLog(NamedTuple):
    """Each array has a row for each tick."""

    gym: Gym
    dt: float
    holds: list
    feet: np.ndarray
    visual: np.ndarray
    velocity: np.ndarray
    radius: np.ndarray
    height: np.ndarray
    mode: np.ndarray


def play_in_gym(seed):
    rng = np.random.default_rng([seed, 14])
    gym, dt, rows, holds = Gym(rng), 1 / float(rng.choice(RATES[:7])), [], []
    hero = Character(gym.world, traversal_settings(rng), up=gym.turn.apply(UP))
    while len(rows) < TICKS:
        chance = rng.random()
        teleported = not rows or chance < 0.06
        if teleported:
            hero.teleport(gym.turn.apply(_free_place(rng, gym, hero)))
        elif chance < 0.1:
            hero.add_impulse(rng.uniform(-6, 6, 3))
        elif chance < 0.15:
            hero.settings = traversal_settings(rng)
        intent, ticks = _intent(rng, gym, hero), round(rng.choice((0.1, 0.4, 0.8, 1.6)) / dt)
        before = hero.snapshot()
        holds.append(Hold(len(rows), len(rows) + ticks, intent, hero.settings, teleported, before))
        for _ in range(ticks):
            hero.step(intent, dt)
            vectors = hero.position, hero.visual_position, hero.velocity
            rows.append((*vectors, hero.radius, hero.height, str(hero.mode)))
    columns = [np.array(each) for each in zip(*rows, strict=True)]
    return GymLog(gym, dt, holds, *map(gym.turn.inv().apply, columns[:3]), *columns[3:])


def _free_place(rng, gym, hero):
    """It is over everything that is there."""
    place = rng.uniform(-5.5, 5.5, 3) * (1, 0, 1)
    under = gym.level.near([place, place + UP * 20], 1.1).triangles[..., 1]
    return place + UP * (under[under < 20].max(initial=0) + 0.5)


def _intent(rng, gym, hero):
    """Mostly toward a ladder or a block, and often along what it holds."""
    way = gym.aims[rng.integers(len(gym.aims))] - gym.turn.inv().apply(hero.position)
    if hero.hold and rng.random() < 0.8:
        way = Rotation.from_euler("y", rng.choice((0, 0, 90, -90, 180)), degrees=True).apply(
            gym.turn.inv().apply(hero.hold.facing)
        )
    angle = np.arctan2(way[0], way[2]) + rng.choice((0, 0, 0.4, 3)) * rng.uniform(-1, 1)
    move = np.array((np.sin(angle), rng.choice((0, 0, 0, rng.uniform(-2, 2))), np.cos(angle)))
    move *= rng.choice((0, 0.3, 1), p=(0.1, 0.1, 0.8))
    jump, sprint, crouch = (rng.random(3) < (0.35, 0.2, 0.1)).tolist()
    return Intent(move=gym.turn.apply(move), jump=jump, sprint=sprint, crouch=crouch)
