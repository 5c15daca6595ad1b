"""Looks for faults in the log of one episode."""

import numpy as np
from climbing import find_climbs
from logbook import Fault, before
from measure import UP, length
from steady import find_shaking, find_sticking

DEEPEST = 1e-3  # Metres of overlap that are allowed.
TOUCHING = 2e-5  # Metres. A path this near a face goes through it, for all the search can tell.


def find_faults(log, checks=None):
    """The first fault that each check finds. `checks` are names, and by default all are run."""
    numbers = np.hstack((log.position, log.velocity, log.visual))
    broken = np.flatnonzero(~np.isfinite(numbers).all(axis=1))
    if len(broken):
        return [Fault("not finite", int(broken[0]), str(numbers[broken[0]].tolist()))]
    chosen = [check for name, check in CHECKS.items() if checks is None or name in checks]
    return [fault for check in chosen if (fault := next(check(log), None))]


def _overlaps(log):
    clearance = log.fixed.distances(*log.axis(), log.radius)
    # Being crushed excuses the body that moves, and never a fixed one.
    from_movers = np.where(log.crushed, np.inf, log.mover_distances.min(axis=0, initial=np.inf))
    depth = log.radius - np.minimum(clearance, from_movers)
    for tick in np.flatnonzero((depth > DEEPEST) & ~(log.respawned | log.waiting)):
        yield Fault("overlap", int(tick), f"{depth[tick] * 1000:.1f} mm")


def _passes_through(log):
    """As each body saw it, the capsule's head and foot must have had a way from here to there."""
    # A crouch moves the head on the ground, and the feet in the air. The other end shows the way.
    resized, stood = log.height != before(log.height), before(log.grounded) & ~log.jumped
    for ends, is_resized in zip(log.axis(), (resized & ~stood, resized & stood), strict=True):
        ticks = log.ticks[1:][~(log.teleported | is_resized)[1:]]
        free = ticks[~(log.crushed[ticks] | log.crushed[ticks - 1])]
        views = [(log.fixed, ticks, ends[ticks - 1], ends[ticks])]
        for mover in log.movers:
            seen = mover.to_local(ends, slice(None))
            views.append((mover.surfaces, free, seen[free - 1], seen[free]))
        for surfaces, when, starts, stops in views:
            for row in np.flatnonzero(surfaces.distances(starts, stops, 2 * TOUCHING) < TOUCHING):
                start, stop, tick = starts[row], stops[row], when[row]
                step = log.settings["step_height"][tick] * log.has_event("stepped")[tick]
                if not (_has_detour(surfaces, start, stop) or _is_low(surfaces, start, stop, step)):
                    yield Fault("passed through", int(tick), f"{start} to {stop}")


def _has_detour(surfaces, start, stop):
    """One tick may round a corner. Is there a free way with one bend, no wider than it is long?"""
    offsets = np.random.default_rng(0).normal(0, length(stop - start) / 3, (200, 3))
    corners = [
        np.where(axes, start, stop) for axes in (*np.eye(3, dtype=bool), *~np.eye(3, dtype=bool))
    ]
    bends = np.vstack((corners, (start + stop) / 2 + offsets))
    legs = [
        surfaces.distances(np.broadcast_to(end, bends.shape), bends, 0.01) for end in (start, stop)
    ]
    return (np.minimum(*legs) > TOUCHING).any()


def _is_low(surfaces, start, stop, step):
    """A thin, fast capsule can step up, over and down in one tick. Is that way free?"""
    corners = np.array((start, start + UP * step, stop + UP * step, stop))
    return surfaces.distances(corners[:-1], corners[1:], 0.01).min() > TOUCHING


def _speed_from_nowhere(log):
    settings, speed, limit = log.settings, length(log.velocity), _speed_limit(log)
    for tick in np.flatnonzero((speed > limit + 1e-6) & ~log.teleported):
        yield Fault(
            "speed from nowhere", int(tick), f"{speed[tick]:.3f} m/s, not {limit[tick]:.3f}"
        )

    # Nor may it be shifted sideways by more than that speed, beyond settling into a crease.
    moved = length((log.position - before(log.position))[:, ::2])
    allowed = limit * log.dt + settings["probe_distance"] + 2e-3
    grew = (log.radius > before(log.radius)) | (settings["skin"] != before(settings["skin"]))
    excused = log.teleported | log.near_mover | grew | before(log.mantling)
    for tick in np.flatnonzero((moved > allowed) & ~excused):
        whole = log.reach[tick]
        missing_skin = whole - log.fixed.distances(*log.axis([tick - 1]), whole)[0]
        if moved[tick] <= allowed[tick] + 2 * missing_skin:
            continue  # It has come out of a tight place, and got its skin back.
        yield Fault(
            "speed from nowhere", int(tick), f"shifted {moved[tick]:.3f} m, not {allowed[tick]:.3f}"
        )


def _speed_limit(log):
    """Speed comes only from steering, gravity, a jump, an impulse or a moving body."""
    settings, speed, fastest = log.settings, length(log.velocity), _fastest_surface(log)
    # A flight keeps the frame of the body that it left, however far behind that is by now.
    take_off = np.maximum.accumulate(log.ticks * (before(log.grounded) | log.teleported))
    last_near = np.maximum.accumulate(np.where(log.near_mover, log.ticks, -1))
    frame = (last_near >= take_off) * fastest

    # Rolling down round an edge is a fall that the velocity does not show until it leaves.
    sinking = np.maximum(before(log.position) - log.position, 0)[:, 1] * log.grounded / log.dt
    pull = settings["gravity"] * np.maximum(settings["fall_gravity_scale"], 1) * log.dt
    sinking += np.minimum(sinking, pull / 2)  # That was its mean speed, and this its last.
    sinking = np.where(log.teleported, pull * log.grounded, sinking)  # It starts from rest.
    start = before(np.hypot(speed, sinking)) + log.impulse
    start += log.jumped * (1.3 * np.sqrt(2 * settings["gravity"] * settings["jump_height"]) + frame)
    wish = np.max([settings[f"{gait}_speed"] for gait in ("walk", "sprint", "crouch")], axis=0)
    wish = wish * length(log.intent[:, :2])
    steering = np.maximum(settings["acceleration"], settings["air_acceleration"]) * log.dt
    limit = np.minimum(start + steering * (wish > 0), np.hypot(start + frame, wish) + frame)
    limit += pull
    # Releasing jump cuts the rise from the body that was left, which may be on its way down.
    is_cut = log.intent[:, 2] < before(log.intent[:, 2])
    limit += np.where(log.near_mover, 2 * fastest, is_cut * frame)
    # A mantle gives back a share of a speed that there could once have been.
    return np.where(before(log.mantling), np.maximum.accumulate(limit), limit)


def _fastest_surface(log):
    fastest = 0.0
    for each in log.movers:
        # This is how far the turn of one tick moves a point that is 1 m from its axis.
        turns = np.linalg.norm(np.diff(each.rotations, axis=0), axis=(1, 2)) / np.sqrt(2)
        sweep = 2 * np.arcsin(np.minimum(turns / 2, 1)) * each.size
        travel = length(np.diff(each.positions, axis=0)) + sweep
        fastest = max(fastest, travel.max() / log.dt + each.belt_speed)
    return fastest


CHECKS = {
    "overlap": _overlaps,
    "through": _passes_through,
    "speed": _speed_from_nowhere,
    "shaking": find_shaking,
    "stuck": find_sticking,
    "climbed": find_climbs,
}
