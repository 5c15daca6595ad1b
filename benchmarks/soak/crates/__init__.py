"""Loose boxes are thrown at characters in a walled yard, by an engine that stops for nothing."""

import itertools
from typing import NamedTuple

import numpy as np
from measure import UP, Surfaces, length

from surefoot.controller import Crowd, Settings
from surefoot.world import World, rotation_from_degrees

EVERY, FIRST = 4, 3  # These episodes have crates too.
MEMBERS, CRATES, TICKS = 3, 4, 300
FLIGHT = 40  # Ticks for which a crate keeps its velocity.
HALF_WIDTH = 2.5  # Metres.
INTO_THE_LEVEL = 0.001  # Metres.


class CrateLog(NamedTuple):
    """Each array has a row for each tick, and in it one for each member."""

    settings: Settings
    level: Surfaces
    feet: np.ndarray
    height: np.ndarray
    crushed: np.ndarray
    force: np.ndarray  # Of all its pushes but the one on its ground.


def play(seed):
    rng, world = np.random.default_rng([seed, 15]), World()
    dt = 1 / rng.choice((30, 60, 120))
    settings = Settings(radius=rng.uniform(0.2, 0.4), push_force=10 ** rng.uniform(1, 4))
    walls = [world.add_box((0, -0.5, 0), (40, 1, 40)), world.add_box((0, 5, 0), (40, 1, 40))]
    for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        place = (x * (HALF_WIDTH + 0.05), 2, z * (HALF_WIDTH + 0.05))
        walls.append(world.add_box(place, (0.1 + 9 * abs(z), 9, 0.1 + 9 * abs(x))))
    crates = []
    for _ in range(CRATES):
        turn = rotation_from_degrees(*rng.uniform(0, 360, 3) * (rng.random(3) < 0.5))
        size, mass = rng.uniform(0.1, 2, 3), 10 ** rng.uniform(-1, 4)
        crates.append(world.add_box((0, 9, 0), size, rotation=turn, mass=mass))
    starts = [(x, 0, rng.uniform(-2, 2)) for x in np.linspace(-2, 2, MEMBERS)]
    crowd, ticks = Crowd(world, starts, settings, solid=bool(rng.random() < 0.5)), []
    for tick in range(TICKS):
        if tick % FLIGHT == 0:
            aims = crowd.positions[rng.integers(MEMBERS, size=CRATES)] + rng.normal(
                0.5, 1, (CRATES, 3)
            )
            ways = aims - [crate.position for crate in crates]
            speeds = rng.choice((0, 1, 4, 15), CRATES)
            moves, jump = rng.uniform(-1, 1, (MEMBERS, 2)), rng.random(MEMBERS) < 0.3
        for crate, way, speed in zip(crates, ways, speeds, strict=True):
            crate.move_to(crate.position + way * min(speed * dt / length(way), 2 / FLIGHT))
        world.step(dt)
        crowd.step(moves, dt, jump=jump)
        readings = zip(*(_read(member, dt) for member in crowd), strict=True)
        ticks.append((crowd.positions, *readings))
    level = Surfaces(np.vstack([wall.triangles + wall.position for wall in walls]))
    return CrateLog(settings, level, *map(np.array, zip(*ticks, strict=True)))


def _read(member, dt):
    ground = member.ground and member.ground.body
    impulse = sum(push.impulse.length() for push in member.pushes if push.body is not ground)
    return member.height, any(event.kind == "crushed" for event in member.events), impulse / dt


def crushed(log):
    for tick, member in np.argwhere(log.crushed):
        yield tick, f"{member} is crushed"


def into_the_level(log):
    radius, feet = log.settings.radius, log.feet.reshape(-1, 3)
    ends = feet + UP * radius, feet + UP * (log.height.reshape(-1, 1) - radius)
    depths = radius - log.level.distances(*ends, np.full(len(feet), radius)).reshape(TICKS, -1)
    is_out = (np.abs(log.feet - (0, 2, 0)) > (HALF_WIDTH, 2.5, HALF_WIDTH)).any(axis=2)
    for tick, member in np.argwhere(~(depths <= INTO_THE_LEVEL) | is_out):
        yield tick, f"{member} is outside, or {depths[tick, member]:.4f} m into the level"


def too_strong(log):
    for tick, member in np.argwhere(~(log.force <= log.settings.push_force * (1 + 1e-9))):
        yield tick, f"{member} pushes with {log.force[tick, member]:.0f} N"


CRATE_CHECKS = {"crate-crush": crushed, "crate-level": into_the_level, "crate-force": too_strong}


def crate_faults(seed, names):
    """The kind, the tick and the detail of the first fault that each check finds."""
    checks = {name: check for name, check in CRATE_CHECKS.items() if name in names}
    if seed % EVERY != FIRST or not checks:
        return []
    log = play(seed)
    return [(name, *at) for name, check in checks.items() for at in itertools.islice(check(log), 1)]
