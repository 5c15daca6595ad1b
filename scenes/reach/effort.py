"""Decides what else to try: more from the border, toward what is not reached, and out of traps.

Each kind of effort is limited, and is renewed only near a success. So an audit comes to an end.
"""

import numpy as np
from scipy.spatial import KDTree

from ..tuning.jump_figures import jump_figures
from .explorer import Explorer
from .floor import Floor
from .places import HOME, SPAWN
from .plans import aim, plain_runs, random_runs

_ROUNDS = 4  # That are spent on a target or a trap with no success near it.
_FEW_RUNS = 600  # A round of fewer takes little less time, so each target gets more.
_MOST_EACH, _MOST_AT_BRINK = 200, 6
_TARGET_CELL = 2.0  # Cells. Points of the floor that are closer than this count as one target.
_CANDIDATES = 6  # Of which the most promising becomes a run.
_NEIGHBORHOOD = 1.6  # Cells.
_RUNS_BY_NEIGHBORS = np.array([24, 24, 24, 24, 16, 6, 2, 0])  # The last is for any more.


class Effort:
    def __init__(self, explorer: Explorer, floor: Floor) -> None:
        self._explorer, self._floor, self._dice = explorer, floor, explorer.dice
        self._settings = settings = explorer.settings
        self._cell = explorer.places.cell
        jumps = settings.air_jumps + 1
        self._climb = settings.jump_height * jumps + settings.ledge_reach
        leap = jump_figures(settings).sprint_length * jumps + settings.sprint_speed * 0.6
        self._range = min(max(leap + settings.height, 3 * self._cell), 40 * self._cell)
        self._points = np.concatenate(
            (floor.points, explorer.clockwork.lures, explorer.goals.points)
        )
        self._point_rounds = np.zeros(len(self._points), int)
        self._place_rounds = np.zeros(0, int)
        self._led_home = np.zeros(0, bool)
        self._known_places = 1

    @property
    def undecided(self) -> np.ndarray:
        """The places whose first round of tries to get out is still to be finished."""
        busy = self._explorer.busy_places
        return busy[self._rounds_of_places()[busy] < 2]

    def look_further(self) -> None:
        """For when the explorer is idle. If it still is afterwards, nothing is left to try."""
        places = self._explorer.places
        anchors = places.rows["anchor"].copy()
        if len(anchors) <= HOME:
            return
        self._explorer.clockwork.beat = 0  # Or the recordings would have ever longer waits.
        tree, new = KDTree(anchors), np.arange(self._known_places, len(anchors))
        if len(new):
            gaps, _ = KDTree(anchors[: self._known_places]).query(anchors[new])
            news = new[(gaps > self._cell) | (self._known_places <= HOME)]
            self._point_rounds[self._is_in_range(self._points, anchors[news])] = 0
            self._try_border(tree, news)
        self._known_places = len(anchors)
        was_reached = self._floor.is_reached
        self._floor.cover(places.rows)
        self._try_brinks(np.flatnonzero(self._floor.is_reached & ~was_reached))
        self._try_targets(tree)
        self.try_traps()

    def try_traps(self) -> None:
        """Those places that have no way home, and none to a place with runs still to come."""
        explorer, places = self._explorer, self._explorer.places
        if len(places) <= HOME:
            return
        anchors, rounds = places.rows["anchor"], self._rounds_of_places()
        leads_home = places.leading_to(np.array([HOME]))
        (stuck,) = (~leads_home & (np.arange(len(places)) != SPAWN)).nonzero()
        known = len(self._led_home)
        (freed,) = (leads_home[:known] & ~self._led_home & (rounds[:known] > 0)).nonzero()
        rounds[stuck[self._is_in_range(anchors[stuck], anchors[freed])]] = 0
        self._led_home = leads_home
        stuck = stuck[rounds[stuck] < _ROUNDS]
        if not explorer.is_idle:
            stuck = stuck[~places.leading_to(explorer.busy_places)[stuck]]
        if not len(stuck):
            return
        rounds[stuck] += 1
        anywhere = random_runs(stuck.repeat(_share(len(stuck) * 3)), self._settings, self._dice)
        anywhere["wait"][np.unique(anywhere["source"], return_index=True)[1]] = 3  # Can it stay?
        explorer.add(anywhere)
        exits = anchors[leads_home]
        sources = stuck[self._is_in_range(anchors[stuck], exits)]
        if len(sources):
            sources = sources.repeat(_share(len(sources)))
            candidates = np.tile(sources, _CANDIDATES)
            nearest = _nearest(KDTree(exits), self._around(anchors[candidates], candidates, -1))
            self._send(candidates, exits[nearest], np.flatnonzero(~leads_home))

    def _try_border(self, tree: KDTree, places: np.ndarray) -> None:
        """A place with few others around it is on a beam, on a pillar or at an edge."""
        counts = tree.query_ball_point(
            tree.data[places], _NEIGHBORHOOD * self._cell, return_length=True
        )
        runs = _RUNS_BY_NEIGHBORS[np.minimum(counts, len(_RUNS_BY_NEIGHBORS) - 1).astype(int)]
        self._explorer.add(random_runs(places.repeat(runs), self._settings, self._dice))

    def _try_brinks(self, points: np.ndarray) -> None:
        """Step gently off every edge. At any speed, a small hole is run across."""
        brinks, ways = self._floor.brinks(points)
        if not len(brinks):
            return
        chosen = np.arange(len(brinks)).repeat(min(_share(len(brinks)), _MOST_AT_BRINK))
        brinks, ways, count = brinks[chosen], ways[chosen], len(chosen)
        runs = plain_runs(count)
        runs["source"], runs["drops"] = self._floor.places[brinks], True
        runs["pace"] = self._dice.uniform(0.3, 0.7, count)
        targets = self._floor.points[brinks] + ways * self._dice.uniform(1, 2, (count, 1))
        targets += self._dice.normal(0, self._settings.radius / 3, (count, 3))
        aim(runs, self._explorer.places.rows["feet"][runs["source"]], targets, self._settings)
        runs["beats"] += 1
        self._explorer.add(runs)

    def _try_targets(self, tree: KDTree) -> None:
        explorer, floor_points = self._explorer, len(self._floor.points)
        lures = floor_points + np.arange(len(explorer.clockwork.lures))
        goals = floor_points + len(lures) + np.array(explorer.goals.missing, int)
        wanted = np.concatenate((self._floor.unreached(), lures, goals))
        wanted = wanted[self._point_rounds[wanted] < _ROUNDS]
        self._point_rounds[wanted] += 1
        distances, _ = tree.query(self._points[wanted], distance_upper_bound=self._range)
        wanted = wanted[np.isfinite(distances)]
        if not len(wanted):
            return
        # One point for each coarse cell, so that a small island gets its share beside a wide roof.
        shuffled = self._dice.permutation(wanted)
        cells = np.floor(self._points[shuffled] / (_TARGET_CELL * self._cell))
        targets = shuffled[np.unique(cells, axis=0, return_index=True)[1]]
        targets = np.concatenate((targets, np.intersect1d(goals, wanted).repeat(8)))
        points = self._points[np.tile(targets.repeat(_share(len(targets))), _CANDIDATES)]
        sources = _nearest(tree, self._around(points, _nearest(tree, points), 1))
        # The shortest way over is often to another point of the same area.
        nearest = _nearest(KDTree(self._points[wanted]), tree.data[sources])
        is_shortest = self._dice.random((len(points), 1)) < 0.5
        points = np.where(is_shortest, self._points[wanted[nearest]], points)
        self._send(sources, points, np.arange(HOME, tree.n))

    def _around(self, points: np.ndarray, places: np.ndarray, rise: int) -> np.ndarray:
        """A random point within a jump of each. It is higher or lower, as those places see it."""
        ups, count = self._explorer.places.rows["up"][places], len(points)
        ways = np.cross(ups, self._dice.normal(size=(count, 3)))
        ways *= (self._dice.random(count) * self._range / np.linalg.norm(ways, axis=1))[:, None]
        return points + ways + ups * rise * self._dice.uniform(-1, 1.5, (count, 1)) * self._climb

    def _send(self, sources: np.ndarray, targets: np.ndarray, others: np.ndarray) -> None:
        """Aim a run for the best of each `_CANDIDATES` pairs. Its run-up may start at `others`."""
        explorer, settings, dice = self._explorer, self._settings, self._dice
        places = explorer.places.rows
        starts, ups = places["feet"][sources], places["up"][sources]
        ways = targets - starts
        rises, lengths = (ways * ups).sum(axis=1), np.linalg.norm(ways, axis=1)
        level = ways - ups * rises[:, None]
        spans = np.linalg.norm(level, axis=1)
        is_hidden = explorer.clockwork.still_world.raycast_many(
            starts + ups * settings.crouch_height / 2, ways + 1e-12, lengths,
            mask=settings.collision_mask,
        ).hit  # fmt: skip
        costs = spans / 2 + 3 * np.maximum(rises - self._climb, 0) + is_hidden * self._range / 3
        costs = (costs + dice.random(len(costs)) * self._range / 2).reshape(_CANDIDATES, -1)
        best = costs.argmin(axis=0) * costs.shape[1] + np.arange(costs.shape[1])
        sources, targets, count = sources[best], targets[best], len(best)

        backs = level[best] / np.maximum(spans[best], 1e-9)[:, None]
        to_full_speed = settings.sprint_speed**2 / (2 * max(settings.acceleration, 1e-9))
        run_up = dice.random((count, 1)) * (min(to_full_speed, self._range) + 3 * self._cell)
        behind = _nearest(KDTree(places["feet"][others]), starts[best] - backs * run_up)
        sources = np.where(dice.random(count) < 0.6, others[behind], sources)
        runs = random_runs(sources, settings, dice)
        # A far target takes all that the character has.
        is_far = (spans[best] > self._range / 3) & (dice.random(count) < 0.6)
        for name, value in {"sprints": 1, "reacts": 1, "pace": 1, "crouches": 0, "hops": 0}.items():
            runs[name][is_far] = value
        targets = targets + dice.normal(0, self._cell / 4, (count, 3)) * dice.integers(
            2, size=(count, 1)
        )
        aim(runs, places["feet"][sources], targets, settings)
        explorer.add(runs)

    def _is_in_range(self, points: np.ndarray, others: np.ndarray) -> np.ndarray:
        if not len(others):
            return np.zeros(len(points), bool)
        return np.isfinite(KDTree(others).query(points, distance_upper_bound=self._range)[0])

    def _rounds_of_places(self) -> np.ndarray:
        more = len(self._explorer.places) - len(self._place_rounds)
        self._place_rounds = np.pad(self._place_rounds, (0, more))
        return self._place_rounds


def _nearest(tree: KDTree, points: np.ndarray) -> np.ndarray:
    return np.asarray(tree.query(points)[1])


def _share(count: int) -> int:
    """The runs that each of so many gets."""
    return min(max(_FEW_RUNS // count, 1), _MOST_EACH)
