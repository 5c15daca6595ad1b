"""Makes one finding of each pit, each hole and each area that was not reached."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra
from scipy.spatial import KDTree

from .explorer import Explorer
from .floor import Floor
from .places import HOME, SPAWN
from .trails import START

NO_TRAP = -1
_LARGE_PART = 16  # Places. A part of a trap with as many is told apart from what it leads into.
_FLIGHT_BEATS, _SPLITS = 40, 6  # How much of a fall is looked at, and in how many parts a beat.
_LINKS, _PROBES = 8, 24  # The falls that each is compared with, and the rays between two.


class Exit(NamedTuple):
    """Where a fall leaves the level."""

    point: np.ndarray
    step: int
    places: int  # From which it was fallen into.


def label_traps(explorer: Explorer, undecided: np.ndarray) -> tuple[np.ndarray, list[int]]:
    """The number of each place's trap, and for each trap the place that its recording goes to."""
    places = explorer.places
    labels = np.full(len(places), NO_TRAP)
    if len(places) <= HOME:
        return labels, []
    has_hope = places.leading_to(np.append(undecided[undecided != SPAWN], HOME))
    has_hope[SPAWN] = True
    (stuck,) = (~has_hope).nonzero()
    if not len(stuck):
        return labels, []
    graph, rows = places.graph()[stuck][:, stuck], places.rows[stuck]
    count, parts = connected_components(graph, connection="strong")
    sizes = np.bincount(parts, minlength=count)
    # A place that is only passed on the way down, such as a brink, is no trap by itself.
    holds = (sizes > 1) | (np.bincount(parts, rows["can_stay"], count) > 0)
    if not holds.any():
        return labels, []
    leads_to_hold = np.isfinite(dijkstra(graph.T, indices=holds[parts].nonzero()[0], min_only=True))
    starts, ends = graph.nonzero()
    leads_on = np.zeros(count, bool)
    leads_on[parts[starts[(parts[starts] != parts[ends]) & leads_to_hold[ends]]]] = True
    (cores,) = (holds & (~leads_on | (sizes >= _LARGE_PART))).nonzero()
    members = np.flatnonzero(np.isin(parts, cores))
    _, _, nearest = dijkstra(graph.T, indices=members, min_only=True, return_predecessors=True)
    labels[stuck[nearest >= 0]] = np.searchsorted(cores, parts[nearest[nearest >= 0]])
    # The recording takes the shortest way to where it can stand still.
    best = np.lexsort((rows["clock"], rows["speed"] > 0, parts))
    return labels, stuck[best[np.searchsorted(parts[best], cores)]].tolist()


def merge_falls(explorer: Explorer) -> list[Exit]:
    """Two falls are one if there is nothing to land on between them."""
    falls = [(place, step) for place, steps in explorer.falls.items() for step in steps]
    if not falls:
        return []
    places, steps = np.array(falls).T
    footholds, cell = explorer.places.rows["anchor"][places], explorer.places.cell
    points = _exit_points(explorer, steps, footholds)
    _, kept, kept_as = np.unique(np.floor(points / cell * 2), True, True, axis=0)
    # Fewer and fewer of them are compared, which joins those that lie further apart.
    links, chosen = [np.empty((0, 2), int)], np.random.default_rng(0).permutation(len(kept))
    while len(chosen) > 1:
        tree = KDTree(points[kept[chosen]])
        near = np.asarray(tree.query(tree.data, min(_LINKS + 1, len(chosen)))[1])[:, 1:]
        pairs = np.column_stack((chosen.repeat(near.shape[1]), chosen[near.ravel()]))
        for some in np.array_split(pairs, len(pairs) // 5000 + 1):
            groups = _groups(np.concatenate(links), len(kept))
            some = some[groups[some[:, 0]] != groups[some[:, 1]]]
            links.append(some[_is_open_between(explorer, *points[kept[some.T]])])
        groups = _groups(np.concatenate(links), len(kept))
        one_of_each = chosen[np.unique(groups[chosen], return_index=True)[1]]
        fewer = np.union1d(chosen[: len(chosen) // 3], one_of_each)
        chosen = chosen[np.isin(chosen, fewer)] if len(fewer) < 0.9 * len(chosen) else chosen[:0]
    labels = _groups(np.concatenate(links), len(kept))[kept_as.ravel()]
    # The plainest example steps straight in, and soon.
    leaps = np.linalg.norm(points - footholds, axis=1) // (2 * cell)
    best = np.lexsort((explorer.trails.steps.rows["clock"][steps], leaps, labels))
    examples = best[np.unique(labels[best], return_index=True)[1]]
    return [
        Exit(points[each], int(steps[each]), len(np.unique(places[labels == labels[each]])))
        for each in examples
    ]


def merge_points(floor: Floor, points: np.ndarray) -> list[np.ndarray]:
    """Those points of the floor, in groups that hang together."""
    if not len(points):
        return []
    pairs = KDTree(floor.points[points]).query_pairs(1.9 * floor.spacing, output_type="ndarray")
    labels = _groups(pairs, len(points))
    order = labels.argsort(kind="stable")
    return np.split(points[order], np.flatnonzero(np.diff(labels[order])) + 1)


def _groups(pairs: np.ndarray, count: int) -> np.ndarray:
    links = csr_array((np.ones(len(pairs), bool), tuple(pairs.T)), (count, count))
    return connected_components(links, directed=False)[1]


def _exit_points(explorer: Explorer, steps: np.ndarray, footholds: np.ndarray) -> np.ndarray:
    """Where each fall was first under its last foothold, with nothing more to come below it."""
    trail = explorer.trails.steps.rows
    points = trail["feet"][steps].astype(float)
    going, later = np.arange(len(steps)), steps
    for _ in range(_FLIGHT_BEATS):
        earlier = trail["before"][later]
        going, later, earlier = (each[earlier != START] for each in (going, later, earlier))
        for share in np.linspace(0, 1, _SPLITS + 1)[1:]:
            feet = trail["feet"][later] + (trail["feet"][earlier] - trail["feet"][later]) * share
            is_out = (feet[:, 1] < footholds[going, 1]) & _is_over_nothing(explorer, feet, 0.0)
            going, later, earlier = going[is_out], later[is_out], earlier[is_out]
            # The straight line between two beats may cut under the edge of a thin floor.
            is_clear = _is_over_nothing(explorer, feet[is_out], explorer.settings.height)
            points[going[is_clear]] = feet[is_out][is_clear]
        later = earlier
    return points


def _is_open_between(explorer: Explorer, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    world, settings = explorer.clockwork.still_world, explorer.settings
    lengths = np.linalg.norm(ends - starts, axis=1)
    middle = (0, settings.height / 2, 0)
    hits = world.raycast_many(
        starts + middle, ends - starts + 1e-12, lengths, mask=settings.collision_mask
    )
    shares = np.linspace(0, 1, _PROBES + 2)[1:-1, None]
    probes = starts[:, None] + (ends - starts)[:, None] * shares
    probes[..., 1] = np.maximum(starts, ends)[:, 1:2]
    is_open = ~hits.hit & _is_over_nothing(explorer, probes, settings.height / 2).all(axis=1)
    return is_open | (lengths < 2 * settings.radius)


def _is_over_nothing(explorer: Explorer, points: np.ndarray, lift: float) -> np.ndarray:
    starts = points + (0, lift, 0)
    depths = np.maximum(starts[..., 1] - explorer.lost_below, 0)
    world, mask = explorer.clockwork.still_world, explorer.settings.collision_mask
    return ~world.raycast_many(starts, (0, -1, 0), depths, mask=mask).hit
