"""A few characters roam a planet with gravity zones on it, and checks of their own.

The planet may fly and spin, with all that is on it. Everything is logged and judged in its frame.
"""

import itertools
from typing import NamedTuple

import numpy as np
from measure import Surfaces, length
from scipy.spatial.transform import Rotation

from surefoot.controller import Crowd, Settings
from surefoot.world import World

EVERY, FIRST = 4, 2  # One episode in four has a planet too, beginning with this seed.
MEMBERS, TICKS, HOLD = 6, 480, 40
SKY = 60.0  # Metres from the centre to the edge of the planet's own zone.
INTO_ANOTHER, INTO_THE_LEVEL = 0.005, 0.001  # Metres.
TOUCHING = 2e-5  # Metres.
SUDDEN = np.radians(30)  # A turn of one tick that no walk round the planet explains.
FLICKER = 0.1  # Seconds in which there may not be three sudden turns, each undoing the last.
FASTEST_SWING = np.radians(900)  # A second.
WINDOW, TREMOR = 24, 1e-4  # Ticks, and metres a tick.


class Box(NamedTuple):
    center: np.ndarray
    size: np.ndarray
    turn: Rotation
    gravity: np.ndarray | None


class Orbit(NamedTuple):
    """Everything that is drawn from the seed."""

    dt: float
    radius: float
    segments: int
    boxes: list
    velocity: np.ndarray
    spin: np.ndarray
    solid: bool
    settings: list
    starts: np.ndarray
    moves: np.ndarray  # For each tick, a move of two numbers for each member.
    buttons: np.ndarray


class PlanetLog(NamedTuple):
    """Each array has a row for each tick, and in it one for each member."""

    orbit: Orbit
    level: Surfaces
    feet: np.ndarray
    up: np.ndarray
    seen_up: np.ndarray
    grounded: np.ndarray
    radius: np.ndarray
    height: np.ndarray

    def along_axis(self, height):
        return self.feet + self.up * height[..., None]

    @property
    def ends(self):
        return self.along_axis(self.radius), self.along_axis(self.height - self.radius)

    @property
    def centers(self):
        return self.along_axis(self.height / 2)

    def distances(self, starts, ends, limits):
        """From the level to a segment for each tick and member."""
        starts, ends = (each.swapaxes(0, 1).reshape(-1, 3) for each in (starts, ends))
        return self.level.distances(starts, ends, limits.T.ravel()).reshape(MEMBERS, -1).T


def draw_orbit(seed):
    rng = np.random.default_rng([seed, 2])
    radius, site = rng.uniform(3, 12), rng.normal(size=3)

    def somewhere(low, high):
        """Most things are near one site, where they meet."""
        way = site / length(site) + rng.normal(0, 3 / radius, 3)
        return way / length(way) * (radius + rng.uniform(low, high))

    def box(least, most, gravity):
        center = somewhere(-0.3, 1)
        upright = Rotation.align_vectors([center], [(0, 1, 0)])[0]
        turn = upright if rng.random() < 0.5 else Rotation.from_quat(rng.normal(size=4))
        return Box(center, np.exp(rng.uniform(np.log(least), np.log(most), 3)), turn, gravity)

    downs = [(0, 1, 0), (1, 0, 0), (0, -1, 0), rng.normal(size=3)]
    boxes = [box(0.05, 4, None) for _ in range(rng.integers(25))]
    boxes += [box(1, 6, downs[rng.integers(4)]) for _ in range(rng.integers(4))]
    velocity, spin = rng.normal(0, (5, 0.2), (3, 2)).T * (rng.random() < 0.3)
    settings = [
        Settings(
            radius=rng.uniform(0.2, 0.4), height=rng.uniform(1.2, 2), mass=rng.uniform(20, 200)
        )
        for _ in range(MEMBERS)
    ]
    starts = np.array(
        [somewhere(4.5 + 2.1 * member, 4.5 + 2.1 * member) for member in range(MEMBERS)]
    )
    moves = rng.normal(0, 2, (TICKS // HOLD, MEMBERS, 2))
    moves *= rng.random((TICKS // HOLD, MEMBERS, 1)) > 0.15
    buttons = rng.random((TICKS // HOLD, 3, MEMBERS)) < np.array([[0.25], [0.3], [0.15]])
    return Orbit(
        1 / rng.choice((30, 60, 90)), radius, rng.choice((12, 24, 40)), boxes, velocity, spin,
        bool(rng.random() < 0.6), settings, starts, moves.repeat(HOLD, 0), buttons.repeat(HOLD, 0),
    )  # fmt: skip


def run(orbit):
    world, moving = World(), bool(orbit.velocity.any())
    world.add_sphere((0, 0, 0), orbit.radius, segments=orbit.segments, moving=moving)
    world.add_capsule((0, 0, 0), (0, 0, 0), SKY, gravity="center", moving=moving)
    for center, size, turn, gravity in orbit.boxes:
        world.add_box(center, size, rotation=turn.as_quat(), gravity=gravity, moving=moving)
    bodies = world.bodies
    places = np.array([body.position for body in bodies])
    turns = Rotation.from_quat([body.rotation for body in bodies])
    level = [
        body.triangles @ turn.as_matrix().T + place
        for body, place, turn in zip(bodies, places, turns, strict=True)
        if not body.trigger
    ]
    crowd, ticks = Crowd(world, [], solid=orbit.solid), []
    members = [crowd.add(*each) for each in zip(orbit.starts, orbit.settings, strict=True)]
    times = np.arange(1, TICKS + 1)[:, None] * orbit.dt
    shifts, spins = times * orbit.velocity, Rotation.from_rotvec(times * orbit.spin)
    for tick, (moves, buttons) in enumerate(zip(orbit.moves, orbit.buttons, strict=True)):
        if moving:
            poses = spins[tick].apply(places) + shifts[tick], (spins[tick] * turns).as_quat()
            for body, *pose in zip(bodies, *poses, strict=True):
                body.move_to(*pose)
        world.step(orbit.dt)
        crowd.step(moves, orbit.dt, *buttons)
        sizes = [(each.radius, each.height) for each in members]
        ticks.append(
            (crowd.positions, crowd.rotations, crowd.visual_rotations, crowd.grounded, sizes)
        )
    feet, rotations, seen, grounded, sizes = (np.array(each) for each in zip(*ticks, strict=True))
    vectors = feet - shifts[:, None], _up_of(rotations), _up_of(seen)
    vectors = (each @ spins.as_matrix() for each in vectors)
    return PlanetLog(
        orbit, Surfaces(np.vstack(level)), *vectors, grounded, *sizes.transpose(2, 0, 1)
    )


def _up_of(rotations):
    return Rotation.from_quat(rotations.reshape(-1, 4)).apply((0, 1, 0)).reshape(TICKS, -1, 3)


def _angles(one, other):
    return np.arctan2(length(np.cross(one, other)), (one * other).sum(axis=-1))


def into_the_level(log):
    depths = log.radius - log.distances(*log.ends, log.radius)
    is_buried = length(log.centers) < log.orbit.radius * 0.9
    for tick, member in np.argwhere(~(depths <= INTO_THE_LEVEL) | is_buried):
        yield tick, f"{member} is buried, or {depths[tick, member]:.4f} m into the level"


def passes_through(log):
    """However it turns, the centre stays on its side. A mantle ends with a leap round its edge."""
    starts, stops = log.centers[:-1], log.centers[1:]
    crosses = log.distances(starts, stops, log.radius[1:]) < TOUCHING
    is_leap = log.grounded[1:] & ~log.grounded[:-1] & (_angles(log.up[:-1], log.up[1:]) < SUDDEN)
    for tick, member in np.argwhere(crosses & ~is_leap):
        yield tick + 1, f"{member} went from {starts[tick, member]} to {stops[tick, member]}"


def into_another(log):
    """The nearest of many points on each axis are never nearer than the axes are."""
    low, high = log.ends
    points = low[..., None, :] + (high - low)[..., None, :] * np.linspace(0, 1, 33)[:, None]
    for a, b in itertools.combinations(range(MEMBERS), 2) if log.orbit.solid else ():
        for tick in np.flatnonzero(length(log.centers[:, a] - log.centers[:, b]) < 2):
            gap = length(points[tick, a, :, None] - points[tick, b]).min()
            if (depth := log.radius[tick, a] + log.radius[tick, b] - gap) > INTO_ANOTHER:
                yield tick, f"{a} and {b} overlap by {depth:.4f} m"


def wrong_up(log):
    """Well clear of the other zones, and with room all round, up points away from the planet."""
    centers, is_clear = log.centers, length(log.centers) < SKY - 2
    for box in log.orbit.boxes:
        is_clear &= length(centers - box.center) > length(box.size) / 2 + 2
    for other in range(1, MEMBERS):
        is_clear &= length(centers - np.roll(centers, other, axis=1)) > 2.5
    # Up is found after the planet's move, and before the character's.
    strides = length(np.diff(centers, axis=0)) + length(log.orbit.velocity) * log.orbit.dt
    allowed = 1.5 * strides / log.orbit.radius + 0.01
    errors = _angles(log.up, centers)[1:]
    for tick, member in np.argwhere(is_clear[1:] & is_clear[:-1] & (errors > allowed)):
        yield tick + 1, f"{member}'s up is off by {np.degrees(errors[tick, member]):.1f} degrees"


def flickers(log):
    """One that has gone further than a zone's margin may rightly have crossed three borders."""
    turns, centers = np.diff(log.up, axis=0), log.centers
    for member, is_sudden in enumerate((_angles(log.up[:-1], log.up[1:]) > SUDDEN).T):
        ticks = np.flatnonzero(is_sudden)
        for three in zip(ticks, ticks[1:], ticks[2:], strict=False):
            a, b, c = turns[three, member]
            way = length(centers[three[2] + 1, member] - centers[three[0] + 1, member])
            is_soon = (three[2] - three[0]) * log.orbit.dt < FLICKER
            if is_soon and max(a @ b, b @ c) < 0 and way < log.height[three[0], member] / 2:
                yield three[2] + 1, f"{member}'s up went to and fro"


def view_jumps(log):
    rates = _angles(log.seen_up[:-1], log.seen_up[1:]) / log.orbit.dt
    for tick, member in np.argwhere(~(rates < FASTEST_SWING)):
        yield (
            tick + 1,
            f"{member}'s view turns at {np.degrees(rates[tick, member]):.0f} degrees a second",
        )


def shakes(log):
    """Under steady input and away from the others, it goes to and fro and gets nowhere."""
    apart = length(log.centers[:, :, None] - log.centers[:, None]) + 9 * np.eye(MEMBERS)
    for stop in range(HOLD, TICKS + 1, HOLD):
        ticks = slice(stop - WINDOW, stop)
        steps = np.diff(log.feet[ticks], axis=0)
        strides = length(steps)
        reverses = (steps[1:] * steps[:-1]).sum(axis=2) < 0
        reversals = (reverses & (np.minimum(strides[1:], strides[:-1]) > TREMOR)).sum(axis=0)
        flips = np.diff(log.grounded[ticks], axis=0).sum(axis=0)
        gets_nowhere = length(steps.sum(axis=0)) <= strides.sum(axis=0) / 4 + TREMOR
        is_alone = (apart[ticks].min(axis=(0, 2)) > 2.5) | (not log.orbit.solid)
        # A small zone may throw it back the way that it came.
        is_calm = is_alone & (_angles(log.up[ticks][:-1], log.up[ticks][1:]) < SUDDEN).all(axis=0)
        for member in np.flatnonzero(gets_nowhere & is_calm & (np.maximum(reversals, flips) >= 6)):
            size = f"{strides[:, member].max() * 1000:.2f} mm"
            yield stop - 1, f"{member} reverses by up to {size}, or flickers on and off the ground"


PLANET_CHECKS = {
    "planet-level": into_the_level,
    "planet-through": passes_through,
    "planet-overlap": into_another,
    "planet-up": wrong_up,
    "planet-flicker": flickers,
    "planet-view": view_jumps,
    "planet-shaking": shakes,
}


def planet_faults(seed, names):
    """The kind, the tick and the detail of the first fault that each check finds."""
    checks = {name: check for name, check in PLANET_CHECKS.items() if name in names}
    if seed % EVERY != FIRST or not checks:
        return []
    log = run(draw_orbit(seed))
    return [(name, *at) for name, check in checks.items() for at in itertools.islice(check(log), 1)]
