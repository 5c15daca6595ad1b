"""What must hold on ladders, in water, on ledges and in wall jumps."""

import itertools

import numpy as np
from gym import play_in_gym
from measure import UP, length
from numpy.lib.stride_tricks import sliding_window_view

from surefoot.controller import Character, Intent

EVERY = 4  # One episode in this many has a visit to the gym too.
MODES = ("climbing", "swimming", "hanging")
INTO_THE_LEVEL, SHAKE = 0.001, 1e-4  # Metres.
REVERSALS = 6  # So many in a row are a shake.
FLICKER = 4, 0.2  # So many changes between two modes within so many seconds.
FASTEST_VIEW = 12.0  # Metres a second, on top of the character's own speed.
WAYS_OUT = [each for each in itertools.product((-1, 0, 1), repeat=3) if any(each)]


def not_finite(log):
    outputs = np.hstack([log.feet, log.visual, log.velocity])
    for tick in np.flatnonzero(~np.isfinite(outputs).all(axis=1)):
        yield tick, "an output is not finite"


def into_the_level(log):
    radius = log.radius[:, None]
    low, high = log.feet + UP * radius, log.feet + UP * (log.height[:, None] - radius)
    depths = log.radius - log.gym.level.distances(low, high, log.radius)
    for tick in np.flatnonzero(depths > INTO_THE_LEVEL):
        yield tick, f"it is {depths[tick]:.4f} m into the level"


def through_the_level(log):
    """A long move may cut a corner, and so does the end of a mantle."""
    centers = log.feet + UP * log.height[:, None] / 2
    is_short = length(np.diff(centers, axis=0)) < 2 * log.radius[1:]
    crosses = log.gym.level.distances(centers[:-1], centers[1:], 0.01) < 1e-4
    for tick in np.flatnonzero(crosses & is_short & (log.mode[:-1] != "mantling")) + 1:
        if not any(hold.teleported and hold.start == tick for hold in log.holds):
            yield tick, "its centre went through a face"


def flickers(log):
    count, seconds = FLICKER
    for hold in log.holds:
        modes = log.mode[hold.start : hold.end]
        is_ours = np.isin(modes, MODES)
        changes = np.flatnonzero((modes[1:] != modes[:-1]) & (is_ours[1:] | is_ours[:-1]))
        for first, last in zip(changes, changes[count - 1 :], strict=False):
            # A fast climber can be up one side of a ladder and down the other as soon.
            way = log.feet[hold.start + last] - log.feet[hold.start + first]
            is_quick = (last - first) * log.dt < seconds and length(way) < log.radius[hold.start]
            if is_quick and len(set(modes[first : last + 2])) == 2:
                yield hold.start + last, f"the mode flickers: {' '.join(modes[first : last + 2])}"


def shakes(log):
    for hold in log.holds:
        steps = np.diff(log.feet[hold.start : hold.end], axis=0)
        sizes = length(steps)
        turns_back = (steps[1:] * steps[:-1]).sum(axis=1) < -0.5 * sizes[1:] * sizes[:-1]
        turns_back &= (sizes[1:] > SHAKE) & np.isin(log.mode[hold.start + 2 : hold.end], MODES)
        if len(turns_back) >= REVERSALS:
            for at in np.flatnonzero(sliding_window_view(turns_back, REVERSALS).all(axis=1)):
                yield hold.start + at + REVERSALS, f"it shakes by {sizes[at + 1]:.4f} m"


def pops(log):
    """It judges the ticks in which these modes move it, but not the step aside of a wider body."""
    speeds, seen = length(log.velocity), length(np.diff(log.visual, axis=0)) / log.dt
    is_ours = np.isin(log.mode[:-1], MODES) | (log.mode[1:] == "hanging")
    is_ours &= (log.radius[1:] == log.radius[:-1]) & (log.mode[1:] != "mantling")
    for hold in log.holds:
        for tick in range(hold.start + 1, hold.end):
            own = max(2 * hold.settings.climb_speed, speeds[tick - 1], speeds[tick])
            if is_ours[tick - 1] and seen[tick - 1] > FASTEST_VIEW + own:
                yield tick, f"the view moves at {seen[tick - 1]:.1f} m/s"


def is_stuck(log):
    """Jump leaves a ladder, crouch leaves a ledge, and a swimmer can go some way."""
    for hold in log.holds[1:]:
        hero = _stand_in(log, hold)
        if hero.mode in MODES and not any(_frees(log, hold, hero, way) for way in WAYS_OUT):
            yield hold.start, f"nothing frees it from {log.mode[hold.start - 1]}"


def _frees(log, hold, hero, way):
    hero.restore(hold.before)
    mode, start = hero.mode, hero.position
    if mode != "swimming":
        hero.step(Intent(), log.dt)
        hero.step(Intent(jump=mode == "climbing", crouch=mode == "hanging"), log.dt)
        return hero.mode != mode
    # A current that is faster than the swimmer rightly pins it in a corner.
    current = max(body.surface_velocity.length() for body in log.gym.world.bodies)
    hero.settings = hold.settings.replace(swim_speed=3 + current, swim_acceleration=12)
    for _ in range(round(0.5 / log.dt)):
        hero.step(Intent(move=way, crouch=way[1] < 0), log.dt)
    return hero.mode == "mantling" or (hero.position - start).length() > 0.02


def replays_otherwise(log):
    """From the bytes of a snapshot, a hold ends on the same bits."""
    for hold in log.holds[1::3]:
        hero = _stand_in(log, hold)
        hero.restore(hold.before.to_bytes())
        for _ in range(hold.end - hold.start):
            hero.step(hold.intent, log.dt)
        if length(log.gym.turn.inv().apply(hero.position) - log.feet[hold.end - 1]) > 1e-12:
            yield hold.start, "it goes another way from a stored snapshot"


def _stand_in(log, hold):
    hero = Character(log.gym.world, hold.settings)
    hero.restore(hold.before)
    return hero


GYM_CHECKS = {
    "gym-finite": not_finite,
    "gym-level": into_the_level,
    "gym-through": through_the_level,
    "gym-flicker": flickers,
    "gym-shake": shakes,
    "gym-pop": pops,
    "gym-stuck": is_stuck,
    "gym-replay": replays_otherwise,
}


def gym_faults(seed, names):
    """The kind, the tick and the detail of the first fault that each check finds."""
    checks = {name: check for name, check in GYM_CHECKS.items() if name in names}
    if seed % EVERY != 2 or not checks:
        return []
    log = play_in_gym(seed)
    return [(name, *at) for name, check in checks.items() for at in itertools.islice(check(log), 1)]
