"""The places that were reached, each with a state to restart from, and the ways between them."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

from ...controller import Settings
from ...world import World
from .runners import STATE_WORDS, Runners
from .trails import START, GrowingArray

SPAWN, HOME = 0, 1  # The places where the character is put, and where it first comes to stand.
NO_PLACE = -1

_CELL = 1 / 1.8  # Heights.
_MAX_IN_CELL = 6
_SURELY_JOINED = 1.5  # Radii. No wall fits between two capsules that are this close.
_SLOWER = 0.5  # A state takes over from one that is this much faster: it has more ways to go.
_MIXERS = np.random.default_rng(0).integers(1 << 62, size=5)  # They hash five numbers into one.
_PLACE = np.dtype(
    [
        ("anchor", float, 3),  # The feet and the up with which it was first reached.
        ("up", float, 3),
        ("feet", float, 3),  # From here on, they describe the saved state.
        ("speed", float),
        ("step", int),
        ("clock", int),
        ("is_pinned", bool),
        ("can_stay", bool),  # A runner has stood still here.
    ],
    align=True,
)


class Arrivals(NamedTuple):
    places: np.ndarray  # For each run.
    is_new: np.ndarray


class Places:
    """A place is a cell of a grid, or as much of one as is on one floor and one side of a wall."""

    def __init__(self, world: World, runners: Runners) -> None:
        self._world, self._runners = world, runners
        self.cell = cell_size(runners.settings)
        self._table, self._states = GrowingArray(_PLACE), GrowingArray((np.int64, STATE_WORDS))
        self._in_cell: dict[int, list[int]] = {}
        self._edges = GrowingArray((np.int32, 2))
        first = np.arange(1)
        spawn, self._states.add(1)[:] = self._table.add(1), runners.fresh
        spawn["anchor"] = spawn["feet"] = runners.feet(first)
        spawn["up"], spawn["step"], spawn["is_pinned"] = runners.axes(first)[:, 1], START, True

    def __len__(self) -> int:
        return len(self._table)

    @property
    def rows(self) -> np.ndarray:
        return self._table.rows

    @property
    def states(self) -> np.ndarray:
        return self._states.rows

    def arrive(self, runs: np.ndarray, carriers: np.ndarray) -> Arrivals:
        """Note where these settled runs are. `carriers` tells apart the solids that move."""
        rows, feet = runs["row"], runs["feet"]
        ups, normals = self._runners.axes(rows)[:, 1], self._runners.floor_normals(rows)
        # Floors are often at whole heights, where rounding would choose the cell.
        cells = np.floor((feet + ups * self.cell / 4) / self.cell).astype(int)
        keys = np.column_stack((cells, self._runners.modes(rows), carriers)) @ _MIXERS
        places, is_new = np.full(len(runs), NO_PLACE), np.zeros(len(runs), bool)
        known = [self._in_cell.setdefault(key, []) for key in keys.tolist()]
        waiting = np.arange(len(runs))
        for rank in range(_MAX_IN_CELL):
            first_new, founders = len(self), []
            for index in waiting.tolist():
                if len(known[index]) == rank:
                    known[index].append(first_new + len(founders))
                    founders.append(index)
            new, is_new[founders] = self._table.add(len(founders)), True
            new["anchor"], new["up"] = feet[founders], ups[founders]
            self._states.add(len(founders))
            tried = np.array([known[index][rank] for index in waiting.tolist()], int)
            anchors = self.rows["anchor"][tried]
            fits = is_level(anchors - feet[waiting], normals[waiting], self._runners.settings)
            fits &= self._is_joined(feet[waiting], ups[waiting], anchors)
            places[waiting[fits]], waiting = tried[fits], waiting[~fits]
            if not len(waiting):
                break
        found = places != NO_PLACE
        self._keep_better(runs[found], places[found], is_new[found])
        moved = found & (places != runs["place"])
        self._edges.add(int(moved.sum()))[:] = np.column_stack((runs["place"], places))[moved]
        return Arrivals(places, is_new)

    def graph(self) -> csr_array:
        """It has an edge wherever a run went from one place straight to another."""
        edges, shape = self._edges.rows, (len(self), len(self))
        return csr_array((np.ones(len(edges), bool), (edges[:, 0], edges[:, 1])), shape)

    def leading_to(self, goals: np.ndarray) -> np.ndarray:
        """Which places have a way to any of those?"""
        edges, hub = self._edges.rows, len(self)
        starts = np.concatenate((edges[:, 1], np.full(len(goals), hub)))
        ends = np.concatenate((edges[:, 0], goals))
        backward = csr_array((np.ones(len(ends), bool), (starts, ends)), (hub + 1, hub + 1))
        leads = np.zeros(hub + 1, bool)
        leads[breadth_first_order(backward, hub, return_predecessors=False)] = True
        return leads[:hub]

    def _keep_better(self, runs: np.ndarray, places: np.ndarray, is_new: np.ndarray) -> None:
        old, speeds = self.rows[places], self._runners.speeds(runs["row"])
        # Of two pinned states the later is kept, because its moment has not yet gone by.
        is_better = old["is_pinned"] | (~runs["is_pinned"] & (speeds < _SLOWER * old["speed"]))
        (better,) = (is_better | is_new).nonzero()
        places, firsts = np.unique(places[better], return_index=True)
        runs = runs[better[firsts]]
        for name in ("feet", "step", "clock", "is_pinned"):
            self.rows[name][places] = runs[name]
        self.rows["speed"][places] = speeds[better[firsts]]
        self.states[places] = self._runners.states(runs["row"])

    def _is_joined(self, feet: np.ndarray, ups: np.ndarray, anchors: np.ndarray) -> np.ndarray:
        """Is there room for a crouching character between each pair, over any step?"""
        settings = self._runners.settings
        radius, mask = 0.9 * settings.radius, settings.collision_mask
        top = settings.crouch_height - settings.radius
        bottom = min(settings.step_height + radius, top)
        ways = anchors - feet
        lengths = np.linalg.norm(ways, axis=1)
        is_joined = lengths < _SURELY_JOINED * settings.radius
        far = ~is_joined
        casts = (feet + ups * bottom)[far], (feet + ups * top)[far], ways[far], lengths[far]
        cast = self._world.capsule_cast
        is_joined[far] = [
            cast(a, b, radius, way, length, mask=mask) is None
            for a, b, way, length in zip(*(each.tolist() for each in casts), strict=True)
        ]
        return is_joined


def is_level(ways: np.ndarray, normals: np.ndarray, settings: Settings) -> np.ndarray:
    """Does each way end within a step of the floor that it starts on, which may curve a little?"""
    step = max(settings.step_height, settings.radius)
    return np.abs((ways * normals).sum(axis=1)) <= step + np.linalg.norm(ways, axis=1) / 8


def cell_size(settings: Settings) -> float:
    return _CELL * settings.height
