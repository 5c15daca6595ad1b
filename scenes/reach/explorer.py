"""Plays runs from known places, and starts new ones from each place that they find."""

import numpy as np

from ...controller import Settings
from ...world import Vec3
from ..format.scene import Scene
from .clockwork import Clockwork
from .goals import GoalWatch
from .places import NO_PLACE, SPAWN, Places
from .plans import BEAT, DT, RUN, aim, plain_runs, random_runs
from .runners import Runners, Stretch
from .trails import Trails

RUNNERS = 1024
_MAX_BEATS = 150  # Of one run, which may bounce or float for ever.
_REST_BEATS = 3  # By then, all that a character remembers of its last move has run out.
_FALLS_KEPT = 3  # From each place.
_ARRIVING = 0.5  # Cells from its target at which an aimed run starts to slow down.
_RIDE_BEATS = 60
_PATIENCE = 150  # Beats for which a run may wait for a moving solid to come by.
_NEAR_MOVERS = 3.0  # Heights.


class Explorer:
    def __init__(self, scene: Scene, settings: Settings, goals: list[Vec3], seed: int) -> None:
        self.settings, self.dice = settings, np.random.default_rng(seed)
        self.clockwork = clockwork = Clockwork(scene, settings)
        self._runners = Runners(clockwork.world, settings, RUNNERS, scene.spawn)
        self.places, self.trails = Places(clockwork.world, self._runners), Trails()
        self.goals = GoalWatch(goals, clockwork.world, settings)
        self.falls: dict[int, list[int]] = {}  # The last steps of some, by the place they left.
        self.lost_below = _lost_below(clockwork, settings)
        self.ticks = 0
        self._waiting, self._runs = np.zeros(0, RUN), np.zeros(0, RUN)
        self._settle()

    @property
    def is_idle(self) -> bool:
        return not len(self._waiting) and not len(self._runs)

    @property
    def busy_places(self) -> np.ndarray:
        """Those that a run has yet to start from, or is just leaving."""
        return np.unique(np.concatenate((self._waiting["source"], self._runs["place"])))

    def add(self, runs: np.ndarray) -> None:
        """Near what moves, the same plan is worth trying at another moment."""
        if self.clockwork.has_movers:
            sources, margin = self.places.rows[runs["source"]], _NEAR_MOVERS * self.settings.height
            is_near = self.clockwork.is_near(sources["feet"] - margin, sources["feet"] + margin)
            is_late = is_near.any(axis=1) & (self.dice.random(len(runs)) < 0.7)
            runs["delay"] = self.dice.integers(_PATIENCE, size=len(runs)) * is_late
            waits = is_late & sources["is_pinned"] & (self.dice.random(len(runs)) < 0.4)
            runs["wait"] = np.maximum(runs["wait"], runs["delay"] // 5 * waits)
        self._waiting = np.concatenate((self._waiting, runs))

    def advance(self) -> None:
        """Play one beat, unless it is idle."""
        self._launch()
        if len(self._runs):
            finders, origins = self._play()
            if len(finders):
                self._spread(finders, origins)

    def _settle(self) -> None:
        """Stand at the spawn, so that all runs start from a rest, and can wait there."""
        first = plain_runs(1)
        first["wait"], first["beats"] = _REST_BEATS + 2, 0
        self._waiting = first
        while not self.is_idle:
            self._launch()
            self._play()
        # With nowhere to stand, as over a jump pad, steering from the very start may find a place.
        sources = np.arange(1, len(self.places)) if len(self.places) > 1 else np.array([SPAWN])
        self.add(random_runs(sources.repeat(32), self.settings, self.dice))

    def _launch(self) -> None:
        waiting, room = self._waiting, RUNNERS - len(self._runs)
        if self.clockwork.has_movers and len(waiting):
            is_chosen = np.zeros(len(waiting), bool)
            is_chosen[self._due()[:room]] = True
            new, self._waiting = waiting[is_chosen], waiting[~is_chosen]
        else:
            new, self._waiting = waiting[:room].copy(), waiting[room:]
        is_free = np.ones(RUNNERS, bool)
        is_free[self._runs["row"]] = False
        new["row"], new["place"] = np.flatnonzero(is_free)[: len(new)], new["source"]
        sources = self.places.rows[new["source"]]
        for name in ("feet", "step", "clock", "is_pinned"):
            new[name] = sources[name]
        self._runners.restart(new["row"], self.places.states[new["source"]])
        self._runs = np.concatenate((self._runs, new))

    def _due(self) -> np.ndarray:
        """The waiting runs that can start now, with the pinned ones first."""
        sources, places = self._waiting["source"], self.places.rows
        is_pinned = places["is_pinned"][sources]
        starts = places["clock"][sources] + self._waiting["delay"] * ~is_pinned
        if not len(self._runs):  # Skip ahead, or go back for those whose moment was missed.
            later = starts[~is_pinned | (starts >= self.clockwork.beat)]
            beat = max(later.min(), self.clockwork.beat) if len(later) else starts.min()
            self.clockwork.beat = int(beat)
        now = self.clockwork.beat
        is_due = is_pinned & (starts == now), ~is_pinned & (starts <= now)
        return np.concatenate([np.flatnonzero(each) for each in is_due])

    def _play(self) -> tuple[np.ndarray, np.ndarray]:
        """Returns the runs that found a new place, and the places that they came from."""
        runs, runners, clockwork = self._runs, self._runners, self.clockwork
        rows, before = runs["row"].copy(), runs["feet"].copy()
        if clockwork.has_movers:
            stride = (runners.speeds(rows) + self.settings.sprint_speed) * BEAT * DT
            clockwork.begin_beat(before, 2 * (stride + self.settings.height))
        tick = clockwork.tick if clockwork.has_movers else lambda: None
        stretch = runners.play(runs, self._moves(), tick, lambda r: clockwork.launch(runners, r))
        clockwork.beat += 1
        self.ticks += BEAT * len(runs)
        runs["feet"], ups = stretch.path[:, -1], runners.axes(rows)[:, 1]
        is_still = (np.abs(runs["feet"] - before).max(axis=1) < 1e-12) & ~stretch.keys.any(axis=1)
        is_near = self._keep_time(stretch, before, ups, is_still)

        has_fallen = stretch.path[:, :, 1].min(axis=1) < self.lost_below
        for place, step in runs[["place", "step"]][has_fallen & ~stretch.is_crushed].tolist():
            if len(steps := self.falls.setdefault(place, [])) < _FALLS_KEPT:
                steps.append(step)
        is_alive = ~has_fallen & ~stretch.is_crushed
        self.goals.watch(runs["step"], stretch.path, ups, is_alive)

        (settled,) = (is_alive & stretch.is_settled).nonzero()
        bases = runners.bases(rows[settled])
        places, is_new = self.places.arrive(runs[settled], (bases + 1) * clockwork.moves[bases])
        origins, finders = runs["place"][settled[is_new]], settled[is_new]
        settled, places = settled[places != NO_PLACE], places[places != NO_PLACE]
        runs["place"][settled] = places
        self.places.rows["can_stay"][places[is_still[settled]]] = True
        # While it finds new places it goes on, which takes it through a tunnel or up a ladder.
        runs["beats"][finders] = np.maximum(runs["beats"], runs["age"] - runs["wait"] + 1)[finders]

        overtime = runs["age"] - runs["wait"] - runs["beats"]
        has_halted = (runs["sign"] == 0) & (runners.speeds(rows) == 0)
        is_done = stretch.is_settled & ((overtime >= 0) | has_halted)
        may_rest = runs["is_pinned"] & ~is_near & (overtime < _REST_BEATS + 2)
        runs["sign"][is_done] = 0.0
        self._runs = runs[is_alive & (~is_done | may_rest) & (runs["age"] < _MAX_BEATS)]
        return runs[finders], origins

    def _moves(self) -> np.ndarray:
        runs = self._runs
        moves = np.column_stack((np.sin(runs["heading"]), np.cos(runs["heading"])))
        (aimed,) = runs["is_aimed"].nonzero()
        level_axes = self._runners.axes(runs["row"][aimed])[:, ::2]
        ways = np.einsum("nab,nb->na", level_axes, runs["target"][aimed] - runs["feet"][aimed])
        distances = np.linalg.norm(ways, axis=1, keepdims=True)
        moves[aimed] = ways / np.maximum(distances, _ARRIVING * self.places.cell)
        # One that goes on from a new place keeps the heading that its aim has given it.
        runs["heading"][aimed] = np.arctan2(*ways.T)
        return moves * (runs["pace"] * (runs["age"] >= runs["wait"]))[:, None]

    def _keep_time(
        self, stretch: Stretch, before: np.ndarray, ups: np.ndarray, is_still: np.ndarray
    ) -> np.ndarray:
        """Add the beat to the trails. Returns which runs were near a moving solid."""
        runs, half = self._runs, self.settings.height / 2
        is_near = np.zeros(len(runs), bool)
        if self.clockwork.has_movers:
            centers = np.concatenate((before[:, None], stretch.path), axis=1) + ups[:, None] * half
            margin = half + self.settings.radius + self.settings.snap_distance
            low, high = centers.min(axis=1) - margin, centers.max(axis=1) + margin
            is_near = self.clockwork.is_near(low, high).any(axis=1)
            runs["is_pinned"] |= is_near
            runs["clock"][runs["is_pinned"]] = self.clockwork.beat - 1
        runs["clock"] += 1
        runs["still_for"] = (runs["still_for"] + 1) * (is_still & ~is_near)
        is_rest = runs["still_for"] >= _REST_BEATS
        runs["is_pinned"] &= ~is_rest & self.clockwork.has_movers
        self.trails.extend(runs, stretch, is_rest)
        return is_near

    def _spread(self, finders: np.ndarray, origins: np.ndarray) -> None:
        """From each new place, one run goes back the way it came, and one goes anywhere."""
        sources, places, dice = finders["place"], self.places.rows, self.dice
        back = random_runs(sources, self.settings, dice)
        aim(back, finders["feet"], places["feet"][origins], self.settings)
        carried = sources[self.clockwork.moves[self._runners.bases(finders["row"])]]
        riders = random_runs(carried, self.settings, dice)
        riders["wait"] = dice.integers(_RIDE_BEATS, size=len(carried))
        anywhere = random_runs(np.concatenate((sources, carried, carried)), self.settings, dice)
        self.add(np.concatenate((back, anywhere, riders)))


def _lost_below(clockwork: Clockwork, settings: Settings) -> float:
    """Under all that there is, a fall need not be followed down to the scene's own limit."""
    running = clockwork.running
    if any(body.trigger for _, body in running.parts):  # Water or gravity may bring it back.
        return running.respawn_below
    lowest = min(running.bounds[0].y, running.scene.spawn.y, *clockwork.boxes[:, 0, 1].tolist())
    rise = settings.jump_height * (settings.air_jumps + 1) + settings.ledge_reach + settings.height
    return max(running.respawn_below, lowest - rise)
