"""Finds a roomy place to start: inside the level, and not on its roof or within a block.

It drops vertical lines through the level, and rates every floor that they cross.
"""

import math
from collections.abc import Iterable, Iterator
from statistics import median_low
from typing import NamedTuple

import numpy as np

from ...controller import Settings
from ...world import Body, Vec3, World
from ...world.math.pose import Pose, direction_of_yaw, rotated, yaw_of
from ...world.math.vec3 import ZERO
from .rays import COMPASS, Surroundings, Survey
from .surface import Surface

NO_ROOM = "there is no place to stand, so the start is above the level; check --scale and --up"

LINES = 60  # Of each of the four kinds.
MAX_FLOORS = 400
NEIGHBOURS = 15
ROOMY = 3  # Strides each way. More room than this is no better.
LONG_WALK = 12  # Strides.
BACKDROP_GAP = 3.0  # What reaches this many times as far as all before it is not the level.
LOWEST_ROOM = 1.2  # In heights of the character.
MIN_CORE_SIZE = 2.5  # From its middle, in heights of the character.

# What each kind of place is worth. Ground with walls all round is worth 1.
OPEN_GROUND = 0.3
ON_A_BLOCK = 0.2  # Or on a thick floor, or on a bare room's roof. Other things stand on it.
UNDERNEATH = 0.15  # A cover and no walls: between a terrain and the plane below it.
BARE_ROOM = 0.1
BARE_CELL = 0.008  # Too tall for its width to be likely a room.
IN_WATER = 0.004
ROOF = BURIED = 0.002
IN_A_SLAB = 0.0005  # A hollow that is too low to be meant as a room.
# And these multiply that.
BELOW_THE_CORE, BESIDE_THE_CORE, ABOVE_THE_CORE = 0.3, 0.05, 0.001


class Spawn(NamedTuple):
    position: Vec3  # The feet.
    yaw: float  # Degrees from +Z toward +X, as Ursina's `rotation_y`.

    def placed(self, pose: Pose) -> "Spawn":
        """Where it is when its level has that pose."""
        if pose == Pose(ZERO):
            return self
        ahead = rotated(pose.rotation, direction_of_yaw(self.yaw))
        return Spawn(pose.to_world(self.position), round(yaw_of(ahead), 9))


class _Floor(NamedTuple):
    feet: Vec3
    worth: float
    is_outdoors: bool


def find_spawn(
    world: World, settings: Settings | None = None, *, bodies: Iterable[Body] | None = None
) -> Spawn | None:
    """The best place among `bodies` (or all), or None if the character fits nowhere."""
    settings = settings or Settings()
    surface = Surface(world.bodies if bodies is None else bodies, settings)
    if not surface.is_flat.any():
        return None
    core = _Core(surface.triangles, settings.height)
    survey = Survey(world, settings, sight=core.diagonal + 2 * settings.height)
    top, bottom = surface.triangles[..., 1].max() + 1.0, surface.triangles[..., 1].min() - 1.0
    floors: list[_Floor] = []
    for x, z in _lines(surface, core):
        below: list[Surroundings] = []
        for feet in reversed(list(survey.floors(x, z, float(top), float(bottom)))):
            around = survey.surroundings(feet)
            floors.append(
                _Floor(
                    feet, _worth(around, below, settings.height), is_outdoors=around.ceiling is None
                )
            )
            below.append(around)
        if len(floors) >= MAX_FLOORS:
            break
    if not floors:
        return None
    feet = _best_floor(_like_their_neighbours(floors, settings.height), survey, core)
    return Spawn(feet, _best_heading(survey, feet, core))


def above(low: Vec3, high: Vec3) -> Spawn:
    """Where to start if `find_spawn` finds nothing."""
    return Spawn(Vec3((low.x + high.x) / 2, high.y + 0.1, (low.z + high.z) / 2), 0.0)


class _Core:
    """The box round the level proper, without a skybox or a huge ground plane."""

    def __init__(self, triangles: np.ndarray, height: float) -> None:
        # A row for each axis, since NumPy is many times slower to reduce short rows.
        a, b, c = triangles.transpose(1, 2, 0)
        lows = np.minimum(np.minimum(a, b, order="C"), c, order="C")
        highs = np.maximum(np.maximum(a, b, order="C"), c, order="C")
        step = 1 + len(triangles) // 10_000
        some_lows, some_highs = lows[:, ::step], highs[:, ::step]
        sizes = (some_highs - some_lows).max(axis=0)
        small = sizes <= np.percentile(sizes, 10, method="higher")
        middle = np.median((some_lows + some_highs)[:, small] / 2, axis=1, keepdims=True)
        reach = np.maximum((highs - middle).max(axis=0), (middle - lows).max(axis=0))
        steps = np.sort(reach)
        gaps = (steps[1:] > BACKDROP_GAP * steps[:-1]) & (steps[:-1] >= MIN_CORE_SIZE * height)
        self.has_face = reach <= steps[gaps.argmax() if gaps.any() else -1]
        self.low = lows.min(axis=1, where=self.has_face, initial=np.inf)
        self.high = highs.max(axis=1, where=self.has_face, initial=-np.inf)
        self.middle = Vec3(*((self.low + self.high) / 2).tolist())
        self.diagonal, self._margin = math.dist(self.low, self.high), height / 2

    def worth(self, feet: Vec3) -> float:
        low, high = self.low, self.high
        if feet.y > high[1] + self._margin:
            return ABOVE_THE_CORE
        off_middle = math.dist(feet, self.middle) / self.diagonal
        lowness = 1 - 0.1 * min((feet.y - low[1]) / (high[1] - low[1] + self._margin), 1)
        worth = min(lowness, 1) / (1 + off_middle)
        if not (low[0] <= feet.x <= high[0] and low[2] <= feet.z <= high[2]):
            worth *= BESIDE_THE_CORE
        return worth * (BELOW_THE_CORE if feet.y < low[1] - self._margin else 1)


def _lines(surface: Surface, core: _Core) -> list[list[float]]:
    """Where to look, as (x, z): on large floors, on detailed ones, and round the level."""
    flat, random = surface.is_flat, np.random.default_rng(0)
    inner = flat & core.has_face
    margin = 0.15 * (core.high - core.low)
    points = np.concatenate(
        (
            surface.scatter(surface.areas * inner, 2 * LINES),
            surface.scatter(np.sqrt(surface.areas) * inner, LINES),
            surface.scatter(surface.areas * flat, LINES // 4),
            random.uniform(core.low - margin, core.high + margin, (LINES, 3)),
        )
    )
    return random.permutation(points)[:, ::2].tolist()


def _worth(around: Surroundings, below: list[Surroundings], height: float) -> float:
    if around.is_wet:
        return IN_WATER
    if around.is_buried:
        return BURIED
    if around.ceiling is not None:
        if around.is_hollow and around.ceiling < LOWEST_ROOM * height:
            return IN_A_SLAB
        if around.is_hollow:
            return BARE_ROOM if around.width > 2 * around.ceiling else BARE_CELL
        if not around.walls:
            return UNDERNEATH
    else:
        cavities = [each for each in below if each.ceiling and each.walls and not each.is_buried]
        if any(not each.is_hollow and each.walls > around.walls for each in cavities):
            return ROOF
        if any(each.is_hollow for each in cavities):
            return ON_A_BLOCK if around.walls else ROOF
    # Half-way is as good as all round, or a cupboard would beat a courtyard.
    return OPEN_GROUND + (1 - OPEN_GROUND) * min(2 * around.walls, 1)


def _like_their_neighbours(floors: list[_Floor], height: float) -> Iterator[_Floor]:
    """Over a wall or a pillar there is no room below, but a roof is still a roof there."""
    outdoors = [floor for floor in floors if floor.is_outdoors]
    for floor in floors:
        if floor.is_outdoors:
            beside = [each for each in outdoors if abs(each.feet.y - floor.feet.y) < height]
            beside.sort(key=lambda each: math.dist(each.feet, floor.feet))
            usual = median_low(each.worth for each in beside[:NEIGHBOURS])
            floor = floor._replace(worth=min(floor.worth, usual))
        yield floor


def _best_floor(floors: Iterable[_Floor], survey: Survey, core: _Core) -> Vec3:
    rated = [(floor.worth * core.worth(floor.feet), floor.feet) for floor in floors]
    rated.sort(key=lambda pair: -pair[0])
    best_score, best = 0.0, rated[0][1]
    for worth, feet in rated:
        if worth <= best_score:  # Room costs many rays to measure, and can only lower a score.
            break
        if (score := worth * _room(survey, feet)) > best_score:
            best_score, best = score, feet
    return best


def _room(survey: Survey, feet: Vec3) -> float:
    """Up to 1: for the nearest obstacle most, and then for how far one can walk."""
    walks = [
        survey.strides(feet, way, ROOMY if index % 2 else LONG_WALK)
        for index, way in enumerate(COMPASS[::4])
    ]
    nearest = (1 + min(*walks, ROOMY)) / (1 + ROOMY)
    return nearest * (1 + sum(walks)) / (1 + 4 * (ROOMY + LONG_WALK))


def _best_heading(survey: Survey, feet: Vec3, core: _Core) -> float:
    """The longest walk, and of equals the one toward the middle."""
    way = max(
        COMPASS,
        key=lambda way: (survey.strides(feet, way, LONG_WALK), -math.dist(feet + way, core.middle)),
    )
    return round(yaw_of(way), 6)
