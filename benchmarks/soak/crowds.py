"""Solid characters of many sizes and masses jostle in a small yard, and checks of their own."""

import itertools
from typing import NamedTuple

import numpy as np
from measure import UP, Surfaces, length

from surefoot.controller import Crowd, Settings
from surefoot.world import World, rotation_from_degrees

EVERY = 4  # One episode in this many has a crowd too.
MEMBERS, TICKS = 12, 240
HALF_WIDTH = 3.0  # Metres.
INTO_ANOTHER, INTO_THE_LEVEL = 0.005, 0.001  # Metres.
PARTING = 1.0  # Seconds for which those that were put in one place may overlap.


class Play(NamedTuple):
    """Everything that is drawn from the seed."""

    dt: float
    boxes: list
    settings: list
    starts: np.ndarray
    aims: np.ndarray  # For each tick, the point that each member makes for.
    buttons: np.ndarray


class CrowdLog(NamedTuple):
    """Each array has a row for each tick, and in it one for each member."""

    play: Play
    level: Surfaces
    feet: np.ndarray
    velocity: np.ndarray
    grounded: np.ndarray
    height: np.ndarray
    crushed: np.ndarray

    @property
    def radius(self):
        return np.array([each.radius for each in self.play.settings])

    @property
    def ends(self):
        """The centres of each capsule's two ends."""
        radius = self.radius[:, None]
        return self.feet + UP * radius, self.feet + UP * (self.height[..., None] - radius)

    @property
    def settled(self):
        return round(PARTING / self.play.dt)


def draw_play(seed):
    rng = np.random.default_rng([seed, 1])
    boxes = [((0, -0.5, 0), (40, 1, 40), None)]
    for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        place = (x * (HALF_WIDTH + 0.5), 5, z * (HALF_WIDTH + 0.5))
        boxes.append((place, (1 + 9 * abs(z), 12, 1 + 9 * abs(x)), None))
    for _ in range(rng.integers(5)):  # Kerbs, ledges and slopes.
        turn = rotation_from_degrees(rng.choice((0, rng.uniform(0, 60))), rng.uniform(0, 360), 0)
        size = rng.uniform((0.3, 0.2, 0.3), (2.5, 3, 2.5))
        boxes.append((rng.uniform(-HALF_WIDTH, HALF_WIDTH, 3) * (1, 0, 1), size, turn))
    settings = [
        Settings(
            radius=rng.uniform(0.2, 0.4),
            height=rng.uniform(1.2, 2),
            mass=10 ** rng.uniform(1, 3),
            sprint_speed=rng.choice((8, 25)),
            acceleration=rng.choice((10, 50, 1000)),
        )
        for _ in range(MEMBERS)
    ]
    starts = rng.uniform((-2, 2.2, -2), (2, 3, 2), (MEMBERS, 3))
    starts[: rng.integers(4)] = starts[0]
    aims = rng.uniform(-HALF_WIDTH, HALF_WIDTH, (TICKS // 30, 3, 2))[
        :, rng.integers(3, size=MEMBERS)
    ]
    buttons = rng.random((TICKS // 15, 3, MEMBERS)) < np.array([[0.2], [0.3], [0.15]])
    dt = 1 / rng.choice((30, 60, 90))
    return Play(dt, boxes, settings, starts, aims.repeat(30, axis=0), buttons.repeat(15, axis=0))


def run(play, order, logged=True):
    """The members are added in that order, and logged in their own."""
    world, back, ticks = World(), np.argsort(order), []
    corners = [_corners(world.add_box(at, size, rotation=turn)) for at, size, turn in play.boxes]
    crowd = Crowd(world, [])
    members = [crowd.add(play.starts[index], play.settings[index]) for index in order]
    for aims, buttons in zip(play.aims, play.buttons, strict=True):
        crowd.step(aims[order] - crowd.positions[:, ::2], play.dt, *buttons[:, order])
        watched = members if logged else ()
        heights = [each.height for each in watched]
        crushed = [any(event.kind == "crushed" for event in each.events) for each in watched]
        ticks.append((crowd.positions, crowd.velocities, crowd.grounded, heights, crushed))
    arrays = (np.array(each) for each in zip(*ticks, strict=True))
    return CrowdLog(
        play,
        Surfaces(np.vstack(corners)),
        *(each[:, back] if each.size else each for each in arrays),
    )


def _corners(body):
    *axis, w = body.rotation
    points = body.triangles
    return points + 2 * np.cross(axis, np.cross(axis, points) + w * points) + body.position


def _gaps(log):
    """Between each two capsules on each tick, and the two members of each pair."""
    (low, high), (a, b) = log.ends, np.triu_indices(MEMBERS, 1)
    rise = np.maximum(low[:, a, 1] - high[:, b, 1], low[:, b, 1] - high[:, a, 1]).clip(0)
    level = length(low[:, a, ::2] - low[:, b, ::2])
    return np.hypot(level, rise) - log.radius[a] - log.radius[b], a, b


def into_another(log):
    gaps, a, b = _gaps(log)
    for tick, pair in np.argwhere(~(gaps[log.settled :] > -INTO_ANOTHER)):
        tick += log.settled
        yield tick, f"{a[pair]} and {b[pair]} overlap by {-gaps[tick, pair]:.4f} m"


def into_the_level(log):
    low, high = (each.transpose(1, 0, 2).reshape(-1, 3) for each in log.ends)
    radii = log.radius.repeat(TICKS)
    depths = (radii - log.level.distances(low, high, radii)).reshape(MEMBERS, TICKS).T
    is_out = (np.abs(log.feet[..., ::2]) > HALF_WIDTH).any(axis=2) | (log.feet[..., 1] < -0.01)
    for tick, member in np.argwhere((depths > INTO_THE_LEVEL) | is_out | log.crushed):
        yield tick, f"{member} is crushed, outside, or {depths[tick, member]:.4f} m into the level"


def on_a_head(log):
    """Whoever is grounded has the level under the lower end, within the reach of the probe."""
    ticks, members = np.nonzero(log.grounded)
    centers, reach = log.ends[0][ticks, members], log.radius[members] + 0.1
    for index in np.flatnonzero(log.level.distances(centers, centers, reach + 1) > reach):
        yield ticks[index], f"{members[index]} stands on something that is not the level"


def too_fast(log):
    """A shove passes a speed on, and adds none. A fall down a slope may add its own."""
    fastest = max(each.sprint_speed for each in log.play.settings)
    fallen = np.maximum.accumulate(log.feet[..., 1].max(axis=1))[:, None] - log.feet[..., 1]
    limit = fastest + np.sqrt(2 * Settings().gravity * fallen) + 0.01
    for tick, member in np.argwhere(~(length(log.velocity[..., ::2]) <= limit)):
        yield tick, f"{member} goes at {length(log.velocity[tick, member, ::2]):.1f} m/s"


def order_matters(log):
    other = run(log.play, np.random.default_rng(0).permutation(MEMBERS), logged=False)
    for tick, member, _ in np.argwhere(other.feet != log.feet):
        yield tick, f"{member} is elsewhere when the members are added in another order"


CROWD_CHECKS = {
    "crowd-overlap": into_another,
    "crowd-level": into_the_level,
    "crowd-heads": on_a_head,
    "crowd-speed": too_fast,
    "crowd-order": order_matters,
}


def crowd_faults(seed, names):
    """The kind, the tick and the detail of the first fault that each check finds."""
    checks = {name: check for name, check in CROWD_CHECKS.items() if name in names}
    if seed % EVERY or not checks:
        return []
    log = run(draw_play(seed), np.arange(MEMBERS))
    return [(name, *at) for name, check in checks.items() for at in itertools.islice(check(log), 1)]
