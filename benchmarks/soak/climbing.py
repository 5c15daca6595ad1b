"""Walking must never get the character up more than a step at once, or up a steep slope.

The check follows the footholds of each unbroken walk: the points that could bear its weight. It
must never be more than a step above the last one, unless there is walkable ground in between.
"""

from typing import NamedTuple

import numpy as np
from logbook import Fault, before
from measure import UP, length
from way_over import SLOPE_SLACK, STEP_SLACK

TOUCH = 2e-3  # Metres beyond the skin.
PROBE = 1e-3  # Metres above a contact at which to look for anything steep.
SPACING = 0.02  # Metres between the points of the capsule's axis that are tried for contacts.
ONE_SIDE = np.cos(np.radians(20))  # Contacts whose directions differ by more can wedge a capsule.


class Foothold(NamedTuple):
    tick: int
    point: np.ndarray
    normals: np.ndarray  # Of its faces. A sharp top or a crease has none, and may rise gently.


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
        touched = (distances < reach + TOUCH) & (points[:, 1] < centers[tick, 1] + TOUCH)
        directions = (centers[tick] - points[touched]) / distances[touched, None]
        points, normals = points[touched], around.normals[touched]
        # However steeply the capsule meets it, a point bears if nothing steep rises from it.
        inclines = _inclines(around, points)
        bears = inclines <= steepest
        if last:  # An edge that is more than a step up is only leant on.
            stride = length((centers[tick] - centers[tick - 1])[::2])
            bears &= _heights_over(last, points) <= step + stride * np.tan(inclines)
        bears |= directions[:, 1] >= np.cos(steepest)

        # A run that flies off a crest counts as grounded while that is within `probe_distance`.
        hover = 0.0 if len(points) else log.settings["probe_distance"][tick]
        point, foothold, incline = centers[tick] - UP * (reach + hover), None, steepest
        if bears.any():
            row = np.flatnonzero(bears)[points[bears, 1].argmax()]
            on_faces = is_walkable[touched] & ((directions * normals).sum(1) > 0.999)
            point, incline = points[row], min(inclines[row], steepest)
            foothold = Foothold(tick, point, normals[on_faces])
        elif len(points) and _is_wedged(around, *log.axis(tick), reach, directions):
            foothold = Foothold(tick, points[points[:, 1].argmax()], normals[:0])

        if last and point[1] - last.point[1] > step:
            path = centers[last.tick : tick + 1]
            rise = _highest_riser(around, steepest, path, reach, last.point[1], point[1])
            if not len(last.normals):
                rise -= length((path[-1] - path[0])[::2]) * np.tan(steepest)
            else:
                rise = min(
                    rise, _heights_over(last, point[None])[0], _height_after(last, path, point)
                )
                if foothold:
                    rise -= length((path[-1] - path[-2])[::2]) * np.tan(incline)
            if rise > step and path[-1, 1] > path[0, 1] + TOUCH:
                detail = f"{rise:.3f} m since tick {last.tick}, where {step:.3f} is the most"
                yield Fault("climbed", int(tick), detail)
        last = foothold or last


def _inclines(around, points):
    """How steeply the surface rises from each of some points on it, in radians."""
    above = points + UP * PROBE
    return np.arccos(around.distances(above, above, PROBE) / PROBE)


def _heights_over(foothold, points):
    """On a slope, a step's height counts from its plane."""
    normals = np.vstack((UP, foothold.normals))
    return ((points - foothold.point) @ normals.T / normals[:, 1]).min(axis=1)


def _height_after(foothold, path, point):
    """For most of the next tick it may have walked on up the foothold's slope, beside the point."""
    normals = foothold.normals
    climbed = -(normals[:, ::2] @ (path[1] - path[0])[::2]) / normals[:, 1]
    return point[1] - foothold.point[1] - climbed.max()


def _is_wedged(around, lower, upper, reach, directions):
    """Does it touch something on another side than those `directions`, at any height?"""
    for center in np.linspace(lower, upper, int(length(upper - lower) / SPACING) + 2):
        ways = center - around.nearest_points(center)
        ways = ways[length(ways) < reach + TOUCH]
        if (ways @ directions.T < ONE_SIDE * length(ways)[:, None]).any():
            return True
    return False


def _highest_riser(around, steepest, path, reach, start, end):
    """The widest range of heights, from `start` to `end`, with nothing to stand on by the path."""
    low, high = path.min(axis=0) - reach - TOUCH, path.max(axis=0) + reach + TOUCH
    low[1], high[1] = start, end
    is_walkable = np.radians(around.slopes) <= steepest
    heights = around[is_walkable].cut_to(low, high).triangles[:, :, 1]
    # A crest bears too. Several substeps can take the capsule onto one and off it within a tick.
    corners = around[~is_walkable].cut_to(low, high).triangles
    edges = np.linspace(corners, np.roll(corners, 1, axis=1), 4, endpoint=False).reshape(-1, 3)
    crests = edges[_inclines(around, edges) <= steepest, 1]
    spans = [*zip(heights.min(axis=1), heights.max(axis=1), strict=True), *np.c_[crests, crests]]
    widest, reached = 0.0, start
    for bottom, top in sorted(map(tuple, spans)):
        widest, reached = max(widest, bottom - reached), max(reached, top)
    return max(widest, end - reached)
