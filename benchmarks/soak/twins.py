"""The same play must go the same way in a room that moves, is turned, or has other triangles.

Play in clutter is chaotic, and twins round differently. So each stretch is short, and starts from
rest. And a difference counts only if it is no knife-edge: when the start, the headings and the
settings are all nudged a little, the plain play must stay as it was, and the twin still differ.
"""

from typing import NamedTuple

import numpy as np
from logbook import Fault
from measure import length
from player import NUMBERS, random_intent
from rooms import SETTLING, TWINS, Room, Stretch

SECONDS = (0.5, 1.5)
MOST_TICKS = 150
ROOM_SIZE = 2.0  # Metres from the start. Triangles that lie further off are left out.
NUDGES = 8
NUDGE = 1e-5  # Metres, radians, or a share of a setting.
STABLE = 5e-4  # Metres that a nudge may move the plain path,
APART = 2e-3  # and that a twin's may differ by.
GRACE = 3  # Ticks from the first difference in which a nudged twin must show one too.
PER_SECOND = 20  # Velocities may differ by as much as would part the paths in 1/20 s.


class Mismatch(NamedTuple):
    fault: Fault  # Its tick counts from the start of the stretch.
    stretch: Stretch
    plain: Room
    twin: Room


def find_mismatches(log, seed, checks, stretches):
    """The first of each kind, on stretches that start where the episode's character once stood."""
    found, names = {}, [name for name in TWINS if name in checks]
    starts = _starts(log) if names and stretches else ()
    for number in range(stretches if len(starts) else 0):
        rng = np.random.default_rng((seed, number + 1))
        tick = rng.choice(starts)
        stretch = _random_stretch(log, tick, rng)
        room = Room.of(log.fixed.near(log.axis(tick), ROOM_SIZE), rng)
        # Each twin has numbers of its own, so that it is the same whichever others are run.
        rngs = dict(zip(TWINS, rng.spawn(len(TWINS)), strict=True))
        plain = room.play(stretch)
        for name in names:
            if name not in found and plain.started_at_rest:
                twin = TWINS[name](room, plain, rngs[name])
                if fault := compare(f"{name} twin", stretch, room, twin, plain, rngs[name]):
                    detail = f"{fault.detail} (the stretch starts where tick {tick} stood)"
                    found[name] = Mismatch(fault._replace(detail=detail), stretch, room, twin)
    return list(found.values())


def compare(kind, stretch, room, twin, plain, rng):
    """The fault, if the twin really differs from `plain`, which is the room's own play."""
    other = twin.play(stretch)
    tick = _first_difference(plain, other, APART)
    if tick is None:
        return None
    stretch = stretch._replace(intents=stretch.intents[: max(tick - SETTLING, 0) + GRACE])
    for _ in range(NUDGES):
        nudged = _nudged(stretch, rng)
        again = room.play(nudged)
        if _first_difference(plain, again, STABLE) is not None:
            return None
        if _first_difference(again, twin.play(nudged), APART / 2) is None:
            return None
    return Fault(kind, tick, f"{twin}: {_describe_difference(plain, other, tick)}")


def _starts(log):
    """The ticks on which it stood at its full size on fixed ground, with its whole skin."""
    is_whole = (log.height == log.settings["height"]) & (log.radius == log.settings["radius"])
    ticks = np.flatnonzero(log.grounded & is_whole & ~log.near_mover & ~log.teleported)[::16]
    gaps = log.fixed.distances(*log.axis(ticks), 2 * log.reach[ticks]) - log.reach[ticks]
    ticks = ticks[abs(gaps) < 1e-5]
    # Most faults need something to run into.
    steep = log.fixed[log.fixed.slopes > 10]
    limit = log.reach[ticks] + 0.3
    is_beside = steep.distances(*log.axis(ticks), limit) < limit
    return ticks[is_beside] if is_beside.any() else ticks


def _random_stretch(log, tick, rng):
    count, intents = min(round(rng.uniform(*SECONDS) / log.dt), MOST_TICKS), []
    while len(intents) < count:
        intents += [random_intent(rng)] * int(rng.integers(1, count))
    # With any other, leaving a moving room is meant to differ from leaving a still one.
    settings = log.tuning[tick].replace(platform_velocity="all")
    return Stretch(log.dt, settings, log.position[tick], intents[:count])


def _nudged(stretch, rng):
    """Nudging the settings breaks ties with the scene, such as a riser of just `step_height`."""
    settings, changes = stretch.settings, {}
    size = 1 + rng.uniform(-NUDGE, NUDGE)  # One for all three sizes keeps them in order.
    for field in NUMBERS:
        is_size = field.name in ("radius", "height", "crouch_height")
        scale = size if is_size else 1 + rng.uniform(-NUDGE, NUDGE)
        changes[field.name] = min(getattr(settings, field.name) * scale, field.valid[1])
    start = stretch.start + (rng.uniform(-NUDGE, NUDGE), 4 * NUDGE, rng.uniform(-NUDGE, NUDGE))
    turned = stretch.turned(rng.uniform(-NUDGE, NUDGE))
    return Stretch(stretch.dt, settings.replace(**changes), start, turned.intents)


def _first_difference(one, other, tolerance):
    ticks = slice(min(len(one.position), len(other.position)))
    differs = ~(length(one.position[ticks] - other.position[ticks]) <= tolerance)
    differs |= length(one.velocity[ticks] - other.velocity[ticks]) > tolerance * PER_SECOND
    differs |= abs(one.impact[ticks] - other.impact[ticks]) > tolerance * PER_SECOND
    differs |= (one.mode[ticks] != other.mode[ticks]) | (one.events[ticks] != other.events[ticks])
    return int(differs.argmax()) if differs.any() else None


def _describe_difference(plain, twin, tick):
    parts = [f"{length(plain.position[tick] - twin.position[tick]) * 1000:.1f} mm"]
    parts += [f"{length(plain.velocity[tick] - twin.velocity[tick]):.2f} m/s apart"]
    for name in ("mode", "events", "impact"):
        wanted, got = (getattr(each, name)[tick] for each in (plain, twin))
        if not (np.isclose(wanted, got, atol=1e-3) if name == "impact" else wanted == got):
            parts.append(f"{name} {got or 'none'}, not {wanted or 'none'}")
    return ", ".join(parts)
