"""Looks for faults in the log of one episode. It knows only what a game can read from outside."""

from typing import NamedTuple

import numpy as np
from measure import distances
from scipy.spatial.transform import Rotation

UP = np.array((0.0, 1.0, 0.0))
DEEPEST = 1e-3  # Metres of overlap that are allowed.
TOUCHING = 2e-5  # Metres. A path this near a face goes through it, for all the search can tell.
TREMOR = 1e-4  # Metres a tick. Less is standing still.
WINDOW = 24  # Ticks of steady input over which shaking and sticking are judged.


class Fault(NamedTuple):
    kind: str
    tick: int
    detail: str


class Mover(NamedTuple):
    """A body that moves, or whose surface does."""

    triangles: np.ndarray
    positions: np.ndarray  # After each tick.
    rotations: np.ndarray
    belt_speed: float

    def to_local(self, points, ticks):
        return Rotation.from_quat(self.rotations[ticks]).apply(
            points - self.positions[ticks], inverse=True
        )


class Log(NamedTuple):
    """An array has a row for each tick, and holds the value after it."""

    dt: float
    fixed: np.ndarray  # Triangles.
    movers: list
    position: np.ndarray
    velocity: np.ndarray
    visual: np.ndarray
    radius: np.ndarray
    height: np.ndarray
    grounded: np.ndarray  # By `mode`. With the naive ground check, `grounded` follows every touch.
    mantling: np.ndarray
    crushed: np.ndarray
    jumped: np.ndarray
    respawned: np.ndarray  # At the end of this tick, so the position is the spawn.
    placed: np.ndarray  # Teleported just before this tick.
    impulse: np.ndarray  # The speed that the game added, before or after this tick.
    intent: np.ndarray  # The move's x and z, then jump, sprint and crouch.
    settings: dict  # An array for each number.

    @property
    def teleported(self):
        return self.respawned | self.placed

    def axis(self, ticks=slice(None), shift=0.0):
        feet, radius = self.position[ticks] + shift, self.radius[ticks, None]
        return feet + UP * radius, feet + UP * (self.height[ticks, None] - radius)

    def clearance(self, ticks, limit, shift=0.0):
        """From the capsule's axis to the nearest surface."""
        a, b = self.axis(ticks, shift)
        return np.minimum(
            distances(self.fixed, a, b, limit), self.mover_clearance(ticks, limit, shift)
        )

    def mover_clearance(self, ticks, limit, shift=0.0):
        a, b = self.axis(ticks, shift)
        found = [
            distances(each.triangles, each.to_local(a, ticks), each.to_local(b, ticks), limit)
            for each in self.movers
        ]
        return np.min([np.broadcast_to(limit, len(a)), *found], axis=0)


def find_faults(log):
    """The first fault of each kind."""
    numbers = np.hstack((log.position, log.velocity, log.visual))
    broken = np.flatnonzero(~np.isfinite(numbers).all(axis=1))
    if len(broken):
        return [Fault("not finite", int(broken[0]), str(numbers[broken[0]]))]
    ticks = np.arange(len(log.position))
    reach = log.radius + 0.5 + 30 * log.dt
    near_mover = log.mover_clearance(ticks, reach) < reach
    near_mover |= _before(near_mover)
    steady = _steady_windows(log, near_mover)
    checks = (
        _overlaps(log, ticks),
        _passes_through(log, ticks[1:]),
        _speed_from_nowhere(log, near_mover),
        _shakes(log, steady),
        _sticks(log, steady),
    )
    return [fault for check in checks if (fault := next(check, None))]


def _before(values):
    return np.concatenate((values[:1], values[:-1]))


def _length(vectors):
    return np.linalg.norm(vectors, axis=-1)


def _overlaps(log, ticks):
    depth = log.radius - log.clearance(ticks, log.radius)
    # Being crushed excuses the body that moves, and never a fixed one.
    fixed_depth = log.radius - distances(log.fixed, *log.axis(), log.radius * log.crushed)
    depth = np.where(log.crushed, fixed_depth, depth)
    for tick in np.flatnonzero((depth > DEEPEST) & ~log.respawned):
        yield Fault("overlap", int(tick), f"{depth[tick] * 1000:.1f} mm")


def _passes_through(log, ticks):
    """As each body saw it, the capsule's head and foot must have had a way from here to there."""
    ticks = ticks[~log.teleported[ticks]]
    free = ticks[~(log.crushed[ticks] | log.crushed[ticks - 1])]
    for ends in log.axis():
        views = [(log.fixed, ticks, ends[ticks - 1], ends[ticks])]
        views += [
            (
                each.triangles,
                free,
                each.to_local(ends[free - 1], free - 1),
                each.to_local(ends[free], free),
            )
            for each in log.movers
            if len(free)
        ]
        for triangles, when, starts, stops in views:
            for row in np.flatnonzero(distances(triangles, starts, stops, 2 * TOUCHING) < TOUCHING):
                if not _has_detour(triangles, starts[row], stops[row]):
                    yield Fault("passed through", int(when[row]), f"{starts[row]} to {stops[row]}")


def _has_detour(triangles, start, stop):
    """One tick may round a corner. Is there a free way with one bend, no wider than it is long?"""
    offsets = np.random.default_rng(0).normal(0, _length(stop - start) / 3, (200, 3))
    corners = [
        np.where(axes, start, stop) for axes in (*np.eye(3, dtype=bool), *~np.eye(3, dtype=bool))
    ]
    bends = np.vstack((corners, (start + stop) / 2 + offsets))
    legs = [
        distances(triangles, np.broadcast_to(end, bends.shape), bends, 0.01)
        for end in (start, stop)
    ]
    return (np.minimum(*legs) > TOUCHING).any()


def _speed_from_nowhere(log, near_mover):
    """Speed comes only from steering, gravity, a jump, an impulse or a moving body."""
    settings, speed = log.settings, _length(log.velocity)
    # Rolling down round an edge is a fall that the velocity does not show until it leaves.
    sinking = np.maximum(_before(log.position) - log.position, 0)[:, 1] * log.grounded / log.dt
    start = _before(np.hypot(speed, sinking * ~log.teleported)) + log.impulse
    start += log.jumped * 1.3 * np.sqrt(2 * settings["gravity"] * settings["jump_height"])
    wish = np.max([settings[f"{gait}_speed"] for gait in ("walk", "sprint", "crouch")], axis=0)
    wish = wish * _length(log.intent[:, :2])
    steering = np.maximum(settings["acceleration"], settings["air_acceleration"]) * log.dt
    limit = np.minimum(start + steering, np.hypot(start, wish))
    limit += settings["gravity"] * np.maximum(settings["fall_gravity_scale"], 1) * log.dt
    # Releasing jump cuts the rise from the body that was left, which may be on its way down.
    last_jump = np.maximum.accumulate(np.arange(len(speed)) * log.jumped)
    is_cut = (log.intent[:, 2] < _before(log.intent[:, 2])) & near_mover[last_jump] & ~log.grounded
    limit += np.where(near_mover, 2, is_cut) * _fastest_surface(log)
    # A mantle gives back a share of a speed that there could once have been.
    limit = np.where(_before(log.mantling), np.maximum.accumulate(limit), limit)
    for tick in np.flatnonzero((speed > limit + 1e-6) & ~log.teleported):
        yield Fault(
            "speed from nowhere", int(tick), f"{speed[tick]:.3f} m/s, not {limit[tick]:.3f}"
        )

    # Nor may it be shifted sideways by more than that speed, beyond settling into a crease.
    moved = _length((log.position - _before(log.position))[:, ::2])
    allowed = limit * log.dt + settings["probe_distance"] + 2e-3
    grew = (log.radius > _before(log.radius)) | (settings["skin"] != _before(settings["skin"]))
    excused = log.teleported | near_mover | grew | _before(log.mantling)
    for tick in np.flatnonzero((moved > allowed) & ~excused):
        whole = log.radius[tick] + settings["skin"][tick]
        missing_skin = whole - log.clearance(np.array([tick - 1]), whole)[0]
        if moved[tick] <= allowed[tick] + 2 * missing_skin:
            continue  # It has come out of a tight place, and got its skin back.
        yield Fault(
            "speed from nowhere", int(tick), f"shifted {moved[tick]:.3f} m, not {allowed[tick]:.3f}"
        )


def _fastest_surface(log):
    fastest = 0.0
    for each in log.movers:
        turns = Rotation.from_quat(each.rotations)
        sweep = (turns[1:] * turns[:-1].inv()).magnitude() * _length(each.triangles).max()
        travel = _length(np.diff(each.positions, axis=0)) + sweep
        fastest = max(fastest, travel.max() / log.dt + each.belt_speed)
    return fastest


def _steady_windows(log, near_mover):
    """Rows of ticks in which nothing from outside changed."""
    inputs = np.column_stack((log.intent, *log.settings.values()))
    changed = (inputs != _before(inputs)).any(axis=1)
    changed |= log.teleported | near_mover | log.jumped | log.mantling | (log.impulse > 0)
    windows = np.arange(0, len(changed) - WINDOW, WINDOW // 3)[:, None] + np.arange(WINDOW)
    return windows[~changed[windows].any(axis=1)]


def _shakes(log, windows):
    """Going back and forth, or on and off the ground, again and again, and getting nowhere."""
    steps = np.diff(log.position[windows], axis=1)
    lengths = _length(steps)
    reverses = (steps[:, 1:] * steps[:, :-1]).sum(axis=2) < 0
    reverses &= np.minimum(lengths[:, 1:], lengths[:, :-1]) > TREMOR
    flickers = np.diff(log.grounded[windows], axis=1)
    gets_nowhere = _length(steps.sum(axis=1)) <= lengths.sum(axis=1) / 4 + TREMOR
    for row in np.flatnonzero(gets_nowhere & (np.maximum(reverses.sum(1), flickers.sum(1)) >= 6)):
        detail = f"{reverses[row].sum()} reversals of up to {lengths[row].max() * 1000:.2f} mm"
        yield Fault(
            "shaking", int(windows[row, -1]), f"{detail}, {flickers[row].sum()} of grounded"
        )


def _sticks(log, windows):
    """Still, though the way that is asked for is open. Or hanging, with no ground to jump from."""
    still = _length(np.ptp(log.position[windows], axis=1)) < 1e-6
    for ticks in windows[still]:
        tick, settings = ticks[-1], log.settings
        if not log.grounded[ticks].any():
            yield Fault("stuck", int(tick), "hangs without ground")
        move = np.array((log.intent[tick, 0], 0, log.intent[tick, 1]))
        slowest = min(settings[f"{gait}_speed"][tick] for gait in ("walk", "sprint", "crouch"))
        if slowest * _length(move) > 0.01:
            ahead = np.outer(np.linspace(0.002, 0.05, 25), move / _length(move))
            needed = log.radius[tick] + settings["skin"][tick]
            if log.clearance(np.full(len(ahead), tick), needed, ahead).min() > needed - 1e-6:
                yield Fault("stuck", int(tick), "the way ahead is open")
