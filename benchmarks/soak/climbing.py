"""Walking must never get the character up more than a step at once, or up a steep slope.

The check follows the footholds of each unbroken walk: the points that could bear its weight. It
must never be more than a step above the last one, unless there is walkable ground in between.
"""

from typing import NamedTuple

import numpy as np
from logbook import Fault, before
from measure import length
from way_over import SLOPE_SLACK, STEP_SLACK

TOUCH = 2e-3  # Metres beyond the skin.
ONE_SIDE = np.cos(np.radians(20))  # Contacts whose directions differ by more can wedge a capsule.


class Foothold(NamedTuple):
    tick: int
    height: float
    is_on_a_face: bool  # Otherwise it is on a sharp top or in a crease, which may rise gently.


def find_climbs(log):
    walks = log.grounded & ~(log.teleported | log.near_mover | log.jumped | log.has_event("landed"))
    walks &= before(log.grounded) & ~log.retuned
    walks &= log.radius == before(log.radius)
    for ticks in np.split(log.ticks, np.flatnonzero(np.diff(walks)) + 1):
        heights = log.position[ticks, 1]
        gain = (heights - np.minimum.accumulate(heights)).max()
        if walks[ticks[0]] and gain > _highest_step(log, ticks[0]):
            yield from _climbs_of_one_walk(log, ticks)


def _highest_step(log, tick):
    """The capsule's round end rolls over an edge that it meets at a walkable angle."""
    rolled = log.reach[tick] * (1 - np.cos(_steepest(log, tick)))
    return max(log.settings["step_height"][tick], rolled) + STEP_SLACK


def _steepest(log, tick):
    return np.radians(log.settings["max_slope"][tick] + SLOPE_SLACK)


def _climbs_of_one_walk(log, ticks):
    first, centers = ticks[0], log.axis()[0]
    reach, step, steepest = log.reach[first], _highest_step(log, first), _steepest(log, first)
    around = log.fixed.near(centers[ticks], reach + step)
    is_walkable = np.radians(around.slopes) <= steepest
    last = None
    for tick in ticks:
        if last and (log.position[tick] == log.position[tick - 1]).all():
            continue
        points = around.nearest_points(centers[tick])
        distances = length(centers[tick] - points)
        touched = (distances < reach + TOUCH) & (points[:, 1] < centers[tick, 1] - TOUCH)
        directions = (centers[tick] - points[touched]) / distances[touched, None]
        heights, bears = points[touched, 1], directions[:, 1] >= np.cos(steepest)

        height, foothold = centers[tick, 1] - reach, None
        if bears.any():
            height = heights[bears].max()
            foothold = Foothold(tick, height, (bears & is_walkable[touched]).any())
        elif (directions @ directions.T < ONE_SIDE).any():
            foothold = Foothold(tick, heights.max(), False)

        if last and height - last.height > step:
            path = centers[last.tick : tick + 1]
            rise = _highest_riser(around[is_walkable], path, reach, last.height, height)
            if not last.is_on_a_face:
                rise -= length((path[-1] - path[0])[::2]) * np.tan(steepest)
            elif foothold and not foothold.is_on_a_face:
                rise -= length((path[-1] - path[-2])[::2]) * np.tan(steepest)
            if rise > step:
                detail = f"{rise:.3f} m since tick {last.tick}, where {step:.3f} is the most"
                yield Fault("climbed", int(tick), detail)
        last = foothold or last


def _highest_riser(walkable, path, reach, start, end):
    """The widest range of heights, from `start` to `end`, with no walkable ground by the path."""
    low, high = path.min(axis=0) - reach - TOUCH, path.max(axis=0) + reach + TOUCH
    low[1], high[1] = start, end
    heights = walkable.cut_to(low, high).triangles[:, :, 1]
    widest, reached = 0.0, start
    for bottom, top in sorted(zip(heights.min(axis=1), heights.max(axis=1), strict=True)):
        widest, reached = max(widest, bottom - reached), max(reached, top)
    return max(widest, end - reached)
