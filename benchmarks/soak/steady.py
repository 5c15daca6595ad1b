"""Shaking and sticking, which show in a window of ticks under steady input."""

import numpy as np
from logbook import Fault, before
from measure import UP, length
from way_over import Stance, find_way_over

WINDOW = 24  # Ticks.
SLIDE = (
    8  # Ticks of sliding along an obstacle that show it is refused. Windows start this far apart.
)
TREMOR = 1e-4  # Metres a tick. Less is standing still.
STILL = 1e-6  # Metres in a whole window.
TOUCH = 1e-5  # Metres beyond the skin.
BESIDE = 0.02  # Metres beyond the skin, within which a body may be what shakes the character.
SAME_PLACE = 0.01  # Metres.
FEEL = 0.01  # Metres ahead at which to feel for what is in the way.
LEAST_PRESS = 0.3  # The share of the heading that goes into it. Less only grazes it.


def find_shaking(log):
    """Going back and forth, or on and off the ground, again and again, and getting nowhere."""
    windows = _steady_windows(log)
    beside = (log.mover_distances < log.reach + BESIDE)[:, windows].any(axis=2)
    # A body that itself goes to and fro rightly takes the character with it.
    calm = np.ones(len(windows), bool)
    for number, (mover, rows) in enumerate(zip(log.movers, beside, strict=True)):
        ticks = windows[rows]
        point = mover.to_local(log.position[ticks[:, :1]], ticks[:, :1])
        calm[rows] &= _reversals(mover.to_world(point, ticks)) <= 1
        # So do the corners of one that turns past it.
        turns = (mover.rotations[ticks] != mover.rotations[ticks[:, :1]]).any(axis=(1, 2, 3))
        calm[rows] &= ~turns | (log.carrier[ticks] == number).all(axis=1)

    yield from _shakes(log, windows[calm], log.position[windows[calm]], "")
    for mover, rows in zip(log.movers, beside, strict=True):
        ticks = windows[rows & calm]
        paths = mover.to_local(log.position[ticks], ticks)
        yield from _shakes(log, ticks, paths, ", as a moving body sees it")


def find_sticking(log):
    """Held back, though there is a way on. Or hanging, with no ground to jump from."""
    windows = _steady_windows(log)
    aloft = windows[~log.grounded[windows].any(axis=1)]
    hangs = _extent(log.position[aloft]) < STILL
    for mover, distances in zip(log.movers, log.mover_distances, strict=True):
        touches = (distances < log.reach + BESIDE)[aloft].all(axis=1)
        hangs |= touches & (_extent(mover.to_local(log.position[aloft], aloft)) < STILL)
    for ticks in aloft[hangs]:
        yield Fault("stuck", int(ticks[-1]), "hangs without ground")

    searched = np.inf
    for ticks, is_still in sorted(_held_back(log), key=lambda each: each[0][-1]):
        # Where the last search found nothing, another would find the same.
        situation = np.append(log.position[ticks[-1]], log.intent[ticks[-1]])
        if abs(situation - searched).max() < SAME_PLACE and not log.near_mover[ticks[-1]]:
            continue
        searched = situation
        # What has only just opened, or soon closes, is not a way that was refused.
        moments = ticks[[-1, len(ticks) // 2, 0]]
        if is_still and all(_is_open_ahead(log, tick) for tick in moments):
            yield Fault("stuck", int(ticks[-1]), "the way ahead is open")
        elif (way := _lasting_way_over(log, moments)) and (is_still or _is_low(log, ticks[-1])):
            how = "stands at" if is_still else "slides along"
            yield Fault("stuck", int(ticks[-1]), f"{how} {way}")


def _steady_windows(log, size=WINDOW):
    """Rows of ticks in which the game changed nothing."""
    changed = (log.intent != before(log.intent)).any(axis=1) | log.retuned
    changed |= log.teleported | log.jumped | log.mantling | log.crushed | (log.impulse > 0)
    windows = np.arange(0, len(changed) - size, SLIDE)[:, None] + np.arange(size)
    return windows[~changed[windows].any(axis=1)]


def _extent(paths):
    return length(np.ptp(paths, axis=1))


def _reversals(paths):
    steps = np.diff(paths, axis=1)
    lengths = length(steps)
    reverses = (steps[:, 1:] * steps[:, :-1]).sum(axis=2) < 0
    return (reverses & (np.minimum(lengths[:, 1:], lengths[:, :-1]) > TREMOR)).sum(axis=1)


def _shakes(log, windows, paths, frame):
    strides, reversals = length(np.diff(paths, axis=1)), _reversals(paths)
    flickers = np.diff(log.grounded[windows], axis=1).sum(axis=1)
    gets_nowhere = length(paths[:, -1] - paths[:, 0]) <= strides.sum(axis=1) / 4 + TREMOR
    for row in np.flatnonzero(gets_nowhere & (np.maximum(reversals, flickers) >= 6)):
        detail = f"{reversals[row]} reversals of up to {strides[row].max() * 1000:.2f} mm"
        yield Fault(
            "shaking", int(windows[row, -1]), f"{detail}, {flickers[row]} of grounded{frame}"
        )


def _held_back(log):
    """Windows of pushing on one ground, and whether it is still or slides along something."""
    slowest = np.min([log.settings[f"{gait}_speed"] for gait in ("walk", "sprint", "crouch")], 0)
    pushes = log.grounded & (slowest * length(log.intent[:, :2]) > 0.01)
    pushes &= (log.carrier == before(log.carrier)) & (log.height == before(log.height))

    windows = _steady_windows(log)
    windows = windows[pushes[windows].all(axis=1)]
    carriers = log.carrier[windows[:, 0]]
    is_still = (carriers < 0) & (_extent(log.position[windows]) < TREMOR)
    for row, mover in enumerate(log.movers):
        if not mover.belt_speed:  # To walk against a belt is to stand still.
            paths = mover.to_local(log.position[windows], windows)
            is_still |= (carriers == row) & (_extent(paths) < TREMOR)
    yield from ((ticks, True) for ticks in windows[is_still])

    windows = _steady_windows(log, SLIDE)
    windows = windows[(pushes & ~log.near_mover)[windows].all(axis=1)]
    windows = windows[_extent(log.position[windows]) > TREMOR]
    windows = windows[_is_at_something_low(log, windows[:, -1])]
    # The search is dear, so of a long slide only the start and every third window are judged.
    follows = np.diff(windows[:, 0], prepend=-np.inf) == SLIDE
    for ticks in windows[~follows | (windows[:, 0] % WINDOW == 0)]:
        if _slides_along(log, ticks):
            yield ticks, False


def _is_at_something_low(log, ticks):
    """A quick test that spares the search at every wall, and in the open."""
    reach, ahead = log.reach[ticks], log.heading[ticks] * FEEL
    lower, upper = (end + ahead for end in log.axis(ticks))
    raised = lower + UP * log.settings["step_height"][ticks, None]
    is_blocked = log.fixed.distances(lower, upper, reach) < reach - LEAST_PRESS * FEEL
    return is_blocked & (log.fixed.distances(raised, raised, reach) >= reach)


def _slides_along(log, ticks):
    """On every tick it presses on something steep, and it has not begun to climb that."""
    tick = ticks[-1]
    reach, ahead, (lower, upper) = log.reach[tick], log.heading[tick] * FEEL, log.axis(ticks)
    near = log.fixed.near((lower, upper), 2 * reach)
    is_steep = near.slopes > log.settings["max_slope"][tick]
    steep, floor = near[is_steep], near[~is_steep]
    touches = steep.distances(lower, upper, 2 * reach) < reach + TOUCH
    presses = steep.distances(lower + ahead, upper + ahead, reach) < reach - LEAST_PRESS * FEEL
    if not (len(floor) and touches.all() and presses.all()):
        return False
    heights, faces = floor.heights_under(lower)
    return (abs((lower[:, 1] - heights) * floor.normals[faces, 1] - reach) < TOUCH).all()


def _is_open_ahead(log, tick):
    ahead = np.outer(np.linspace(0.002, 0.05, 25), log.heading[tick])
    reach, (lower, upper) = log.reach[tick], log.axis(tick)
    around = log.surroundings(tick, reach + 0.05)
    return around.distances(lower + ahead, upper + ahead, reach).min() > reach - 1e-6


def _is_low(log, tick):
    """Could it be crossed head on? If not, sliding along it to its end is right."""
    stance = Stance.at(log, tick)
    ways = stance.around[~stance.is_walkable].nearest_points(stance.center) - stance.center
    way = ways[length(ways).argmin()] * (1, 0, 1)
    return find_way_over(stance._replace(heading=way / length(way))) is not None


def _lasting_way_over(log, ticks):
    way = find_way_over(Stance.at(log, ticks[0]))
    return way if way and all(find_way_over(Stance.at(log, tick)) for tick in ticks[1:]) else None
