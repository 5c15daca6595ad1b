"""Searches for a way over what holds a walk back. In any doubt it finds none.

A way goes straight up, level along the heading, and straight down onto a walkable face. The level
part is tried with a flat-bottomed cylinder, so all that it passes over is lower than a step. The
capsule's round end could also pass between two things that are higher.
"""

from typing import NamedTuple

import numpy as np
from measure import UP, Surfaces

STEP_SLACK = 0.01  # Metres either side of `step_height` in which a climb may go either way.
SLOPE_SLACK = 0.5  # Degrees either side of `max_slope`, likewise.
SIDE_ROOM = 1e-3  # Metres that a way must have to spare on each side,
HEADROOM = 0.05  # and overhead.
WIDEST = 1.0  # Metres of obstacle that are searched across.
SPACING = 0.01  # Metres between the places that are tried.
NEAREST_END = 0.03  # Metres. Nearer than this, the character may not have met the obstacle yet.
TOUCH = 1e-3  # Metres beyond the skin.
UPRIGHT = 89.9  # Degrees.
RESTING = 1e-5  # Metres.


class Stance(NamedTuple):
    """A character that pushes, and what is round it."""

    around: Surfaces
    center: np.ndarray  # Of the capsule's lower end.
    heading: np.ndarray
    reach: float  # The radius and the skin.
    spine: float  # The length of the capsule's axis.
    step_height: float
    step_min_depth: float
    max_slope: float

    @classmethod
    def at(cls, log, tick):
        reach, height, radius = log.reach[tick], log.height[tick], log.radius[tick]
        step, depth, slope = (
            log.settings[name][tick] for name in ("step_height", "step_min_depth", "max_slope")
        )
        around = log.surroundings(tick, 3 * reach + WIDEST + max(step, depth))
        heading, spine = log.heading[tick], height - 2 * radius
        # Nothing steps over its own head.
        return cls(
            around, log.axis(tick)[0], heading, reach, spine, min(step, height), depth, slope
        )

    @property
    def is_walkable(self):
        """For each triangle."""
        return self.around.slopes <= max(self.max_slope - SLOPE_SLACK, 0)

    def fan(self, degrees):
        """Level directions, at these angles to the heading."""
        angles = np.radians(degrees)
        right = np.cross(UP, self.heading)
        return np.outer(np.cos(angles), self.heading) + np.outer(np.sin(angles), right)


class Way(NamedTuple):
    rise: float
    run: float

    def __str__(self):
        return f"something under {self.rise:.3f} m high, with room to stand {self.run:.2f} m on"


def find_way_over(stance):
    ground = _ground_height(stance) if len(stance.around) else -np.inf
    if ground == -np.inf or stance.step_height <= STEP_SLACK:
        return None
    if _touches_something_high(stance, ground + stance.step_height - STEP_SLACK):
        return None
    # A low way may fit under a lintel where a higher one would not.
    for rise in np.linspace(0.25, 1, 4) * (stance.step_height - STEP_SLACK):
        top = ground + rise
        if not _is_walled_in(stance, top) and (run := _run_to_a_stand(stance, ground, top)):
            return Way(rise, run)
    return None


def _ground_height(stance):
    """The lowest that a step could fairly be measured from, or -inf if that is not clear."""
    around, center = stance.around, stance.center
    rim = center + stance.reach * stance.fan((0, 45, -45, 90, -90, 135, -135, 180))
    heights, faces = around.heights_under(np.vstack((center, rim)))
    is_walkable = stance.is_walkable[faces] & (heights > -np.inf)
    if not is_walkable[0]:  # It is on its way over something, which it came to from behind.
        return heights.min() if (is_walkable & (heights <= heights[0])).any() else -np.inf
    # Ground that slopes down to a riser makes the riser higher than it looks from here.
    normal = around.normals[faces[0]]
    plane = heights[0] - (rim[:5] - center) @ normal / normal[1]
    return min(heights[:6].min(), plane.min())


def _is_walled_in(stance, top):
    """The usual case, and quick to tell: what is just ahead is higher than `top`."""
    point = stance.center[None] + stance.heading * NEAREST_END
    point[:, 1] = top + stance.reach
    return stance.around.distances(point, point, 2 * stance.reach)[0] < stance.reach - RESTING


def _touches_something_high(stance, top):
    """A steep slope or a trunk must not be climbed, even where a way leads over its low end."""
    steep, center = stance.around[~stance.is_walkable], stance.center
    if not len(steep):
        return False
    found, contacts = np.zeros(len(steep), bool), {}
    for point in center + np.outer(np.arange(0, max(top - center[1], TOUCH), SPACING), UP):
        ways = steep.nearest_points(point) - point
        met = (np.linalg.norm(ways, axis=1) < stance.reach + TOUCH) & (ways @ stance.heading > 0)
        found |= met
        contacts |= {row: point + ways[row] for row in np.flatnonzero(met)}
    # Follow the sloping faces that join the touched ones. Upright ones may be the next risers.
    corners = np.unique(steep.triangles.reshape(-1, 3).round(6), axis=0, return_inverse=True)[1]
    corners, count = corners.reshape(-1, 3), 0
    while found.sum() > count:
        count = found.sum()
        found |= np.isin(corners, corners[found]).any(axis=1) & (steep.slopes < UPRIGHT)
    is_sloping = found & (steep.slopes < UPRIGHT)
    if (steep.triangles[is_sloping, :, 1] > top).any():
        return True
    banks = [point for row, point in contacts.items() if is_sloping[row]]
    return any(_leads_to_a_riser(stance, steep[is_sloping], point, top) for point in banks)


def _leads_to_a_riser(stance, bank, point, top):
    """Straight uphill, is the bank's top less than `step_min_depth` from something high?"""
    for _ in range(round(WIDEST / SPACING)):
        above = point + UP * 10 * SPACING
        nearest = bank.nearest_points(above)
        point = nearest[np.linalg.norm(nearest - above, axis=1).argmin()]
    steep = stance.around[~stance.is_walkable]
    high = steep[(steep.triangles[:, :, 1] > top).any(axis=1)]
    start = np.array([point, (point[0], top, point[2])])
    return high.distances(start[:1], start[1:], stance.step_min_depth)[0] < stance.step_min_depth


def _run_to_a_stand(stance, ground, top):
    """How far it is to the first place to stand, passing over nothing above `top`. Or None."""
    around, center, reach = stance.around, stance.center, stance.reach
    lifted = np.array((center[0], top + reach, center[2]))
    head = lifted + UP * stance.spine
    if lifted[1] < center[1] or around.distances([center], [head], reach)[0] < reach - RESTING:
        return None

    runs = np.arange(0, 2 * reach + WIDEST, SPACING)
    places = lifted + np.outer(runs, stance.heading)
    room = reach + SIDE_ROOM
    low, high = places.min(axis=0) - room, places.max(axis=0) + room
    low[1], high[1] = top, head[1] + reach + HEADROOM
    in_the_way = around.cut_to(low, high)
    is_open = in_the_way.level_distances(places, room) >= room
    heights, faces = around.heights_under(places - UP * reach)
    # A walk that would have to bridge a pit may be refused.
    is_open &= heights >= ground - stance.step_height
    ends = np.logical_and.accumulate(is_open) & stance.is_walkable[faces] & (runs >= NEAREST_END)
    if not ends.any():
        return None

    # It must come down onto that face, and meet nothing else first.
    runs, places, normals = runs[ends], places[ends], around.normals[faces[ends]]
    rests = places.copy()
    rests[:, 1] = heights[ends] + reach / normals[:, 1]
    gaps = around.distances(rests, places + UP * stance.spine, room) - reach
    for row in np.flatnonzero((abs(gaps) < RESTING) & (rests[:, 1] <= lifted[1])):
        point = rests[row] - normals[row] * reach
        overhead = np.array((point[0], ground + stance.step_height, point[2]))
        if _is_deep_enough(stance, point, around[~stance.is_walkable]) and _is_deep_enough(
            stance, overhead, around
        ):
            return runs[row]
    return None


def _is_deep_enough(stance, point, blockers):
    """A tread may be refused if, within `step_min_depth`, it meets a riser or rises over a step."""
    directions = stance.fan(np.arange(0, 360, 15))
    starts = np.broadcast_to(point + UP * 2 * SIDE_ROOM, directions.shape)
    ends = starts + directions * stance.step_min_depth
    return blockers.distances(starts, ends, SIDE_ROOM).min() >= SIDE_ROOM
