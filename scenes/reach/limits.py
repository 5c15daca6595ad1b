"""Measures what some settings can do, on obstacles of many sizes that stand side by side."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from itertools import product
from typing import Any

import numpy as np

from ...controller import Settings
from ...world import World
from ...world.inputs import checks
from ..tuning.jump_figures import jump_figures
from .plans import BEAT, DT, plain_runs, take_off_speed
from .runners import Runners

_LANES, _ROUNDS = 15, 3  # Each round narrows the answer to the space between two lanes.
_MAX_SECONDS = 20.0  # Of one attempt.
_MAX_SIZE = 1000.0  # Metres.
_STEEPEST = 89.5  # Degrees.

# Adds an obstacle of a size, which starts at z = 0 in the lane at an x. Returns the y and the z
# that the feet must get to.
Builder = Callable[[World, float, float], tuple[float, float]]


def _limit(label: str, meaning: str, unit: str = "m") -> Any:
    return field(metadata={"label": label, "meaning": meaning, "unit": unit})


@dataclass(frozen=True, kw_only=True)
class Limits:
    """What `measure_limits` returns. It may gain fields, and `str` gives a table for people.

    A figure is None if no limit was found, as for the gap of a character that never falls.
    """

    gap_walking: float | None = _limit(
        "widest gap, walking", "between two level floors, with a late jump and a ledge grab"
    )
    """The widest gap between two floors of one height that is crossed at `walk_speed`."""
    gap_sprinting: float | None = _limit("widest gap, sprinting", "the same at a sprint")
    """The same at `sprint_speed`."""
    step: float | None = _limit("highest step", "walked up with no jump")
    """The highest step that is walked up."""
    jump: float | None = _limit("highest jump", "how far the feet rise, with any jumps in the air")
    """How far the feet rise from level ground, with any jumps in the air."""
    ledge: float | None = _limit("highest ledge", "got onto with a jump, a grab or a crouch")
    """The highest top that the character gets onto in any way."""
    slope: float | None = _limit("steepest slope", "walked up with no jump", "°")
    """The steepest slope that is walked up, in degrees."""
    door: float | None = _limit("narrowest door", "walked through")
    """The narrowest opening that is walked through."""
    ceiling: float | None = _limit("lowest ceiling", "passed under at a crouch")
    """The lowest ceiling that is passed under."""

    def __str__(self) -> str:
        return "\n".join(f"{a:<22}{b:>9}   {c}" for a, b, c in rows_of(self))


def rows_of(limits: Limits | None) -> list[tuple[str, str, str]]:
    """The label, the figure and the meaning of each limit, in words. None is not yet measured."""
    rows = []
    for each in fields(Limits):
        value, about = limits and getattr(limits, each.name), each.metadata
        pattern = "{:.2f} m" if about["unit"] == "m" else "{:.1f}°"
        missing = "not found" if limits else "measuring..."
        figure = missing if value is None else pattern.format(value)
        rows.append((about["label"], figure, about["meaning"]))
    return rows


def measure_limits(settings: Settings | None = None) -> Limits:
    """Find the widest gap, the highest ledge and so on, by playing with the real controller."""
    if not isinstance(settings, Settings | None):
        checks.refuse("settings", "a Settings", settings)
    settings = settings or Settings()
    track, walk, crawl = _Track(settings), plain_runs(1), plain_runs(1)
    crawl["crouches"] = True
    height, width = settings.height + 2 * settings.skin, 2 * (settings.radius + settings.skin)
    highest = 2 * (settings.jump_height * (settings.air_jumps + 1) + settings.ledge_reach + height)
    return Limits(
        gap_walking=track.widest_gap(sprints=False),
        gap_sprinting=track.widest_gap(sprints=True),
        step=track.search(track.block, walk, 0.0, 2 * (settings.step_height + width)),
        jump=track.highest_jump(),
        ledge=track.search(track.block, track.leaps(False), 0.0, highest + settings.step_height),
        slope=track.search(track.ramp, walk, 0.0, _STEEPEST),
        door=track.search(track.door, walk, 2 * width, 0.0),
        ceiling=track.search(track.tunnel, crawl, 2 * height, 0.0),
    )


class _Track:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._body = settings.height + 2 * settings.skin
        self._width = 4 * self._body  # Of a lane.
        fastest = max(settings.walk_speed, settings.sprint_speed)
        to_full_speed = fastest**2 / (2 * max(settings.acceleration, 1e-9))
        self._run_up = min(to_full_speed, fastest * _MAX_SECONDS / 4) + self._body
        flight = jump_figures(settings).time_in_air * (settings.air_jumps + 1)
        reach = math.sqrt(2 * (settings.ledge_reach + self._body) / max(settings.gravity, 1e-9))
        hang = reach / math.sqrt(max(settings.fall_gravity_scale, 1e-9))
        self._airtime = min(flight + hang + settings.coyote_time, _MAX_SECONDS)

    def search(self, build: Builder, plans: np.ndarray, easy: float, hard: float) -> float | None:
        """The hardest size between those two that one of the plans gets past."""
        hardest, hard = None, min(hard, _MAX_SIZE)
        bound = hard
        for _ in range(_ROUNDS):
            sizes = np.linspace(easy, hard, _LANES + 2)
            (passed,) = self._try(build, plans, sizes[1:-1]).nonzero()
            last = passed[-1] + 1 if len(passed) else 0
            easy, hard = sizes[last : last + 2].tolist()
            hardest = easy if last else hardest
        if hard == bound:
            return None
        if hardest is None:
            return 0.0 if easy == 0 else None
        return round(hardest, 3)

    def widest_gap(self, *, sprints: bool) -> float | None:
        speed = self._settings.sprint_speed if sprints else self._settings.walk_speed
        return self.search(
            self.gap, self.leaps(sprints), 0.0, 2 * speed * self._airtime + self._body
        )

    def highest_jump(self) -> float | None:
        world, runs = World(), plain_runs(1)
        self._floor(world, 0.0, -self._width, self._width)
        runners = Runners(world, self._settings, 1)
        runs["jump_from"], runs["jump_until"], runs["again"] = BEAT, BEAT + 1, 0.0
        heights = []
        while runs["age"][0] * BEAT * DT < _MAX_SECONDS:
            stretch = runners.play(runs, np.array([[0.0, 1e-9]]))
            heights += stretch.path[0, :, 1].tolist()
            if runs["age"][0] > 1 and stretch.is_settled[0]:
                break
        is_rising = heights[-1] > max(heights[:-1])
        return None if is_rising else round(max(heights) - heights[BEAT - 1], 3)

    def leaps(self, sprints: bool) -> np.ndarray:
        """Every way to time a jump that may be the best."""
        settings, never = self._settings, [math.inf]
        agains = np.linspace(0, 1.5, 7) * take_off_speed(settings) if settings.air_jumps else never
        # With no coyote time, the edge is felt too late, and the jump has to be planned.
        speed = max(settings.sprint_speed if sprints else settings.walk_speed, 1e-9)
        edge = int(min(self._seconds_to_edge(speed), _MAX_SECONDS) / DT)
        ticks = range(max(edge - 3, 0), edge + 9) if settings.coyote_time <= 0 else ()
        ways = np.array([*product((0, 1), {False, settings.wall_jump}, agains, (-1, *ticks))])
        runs = plain_runs(len(ways))
        runs["tucks"], runs["kicks"], runs["again"], runs["jump_from"] = ways.T
        runs["jump_until"], runs["reacts"], runs["sprints"] = runs["jump_from"] + 1, True, sprints
        return runs

    def gap(self, world: World, x: float, size: float) -> tuple[float, float]:
        self._floor(world, x, size, 4 * size + self._width)
        return 0.0, size

    def block(self, world: World, x: float, size: float) -> tuple[float, float]:
        self._floor(world, x, 0.0, self._width + self._run_up, top=size)
        return size, self._settings.radius / 2

    def ramp(self, world: World, x: float, degrees: float) -> tuple[float, float]:
        goal = 1.5 * self._settings.step_height + self._body / 2  # Along the slope.
        length, angle = 4 * goal + self._run_up, math.radians(degrees)
        rise, run = math.sin(angle), math.cos(angle)
        world.add_ramp((x, 0, 0), (self._width, length * rise, length * run))
        return goal * rise, goal * run - self._settings.radius

    def door(self, world: World, x: float, size: float) -> tuple[float, float]:
        depth, height = self._settings.radius, 2 * (self._body + self._settings.step_height)
        self._floor(world, x, 0.0, self._width + self._run_up)
        for side in (-1, 1):
            middle = x + side * (size + self._body) / 2, height / 2, depth / 2
            world.add_box(middle, (self._body, height, depth))
        return 0.0, depth

    def tunnel(self, world: World, x: float, size: float) -> tuple[float, float]:
        depth, height = self._settings.radius, 2 * (self._body + self._settings.step_height)
        self._floor(world, x, 0.0, self._width + self._run_up)
        world.add_box((x, size + height / 2, depth / 2), (self._width, height, depth))
        return 0.0, depth

    def _floor(self, world: World, x: float, near: float, far: float, top: float = 0.0) -> None:
        depth = top + self._body
        world.add_box((x, top - depth / 2, (near + far) / 2), (self._width, depth, far - near))

    def _seconds_to_edge(self, speed: float) -> float:
        return self._run_up / speed + speed / (2 * max(self._settings.acceleration, 1e-9))

    def _try(self, build: Builder, plans: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Which of the sizes does any plan get past?"""
        world, settings = World(), self._settings
        lanes = np.arange(len(sizes)) * 2 * self._width
        goals = []
        for x, size in zip(lanes.tolist(), sizes.tolist(), strict=True):
            self._floor(world, x, -self._run_up - self._body, 0.0)
            goals.append(build(world, x, size))
        runs, lane_of = np.tile(plans, len(sizes)), np.arange(len(sizes)).repeat(len(plans))
        runs["row"] = np.arange(len(runs))
        runners = Runners(world, settings, len(runs))
        runners.put(runs["row"], np.outer(lanes[lane_of], (1, 0, 0)) - (0, 0, self._run_up))

        speed = settings.crouch_speed if plans["crouches"][0] else settings.walk_speed
        seconds = self._seconds_to_edge(max(speed, 1e-9)) + 1.0
        if plans["reacts"][0]:
            seconds += 2 * self._airtime + settings.mantle_time
        passed = np.zeros(len(sizes), bool)
        for _ in range(math.ceil(min(seconds + 2 * self._body / max(speed, 1e-9), 60) / BEAT / DT)):
            stretch = runners.play(runs, np.tile((0.0, 1.0), (len(runs), 1)))
            lane, feet = lane_of[runs["row"]], stretch.path[:, -1]
            is_there = (feet[:, 1:] >= np.array(goals)[lane] - (settings.skin, 0)).all(axis=1)
            passed[lane[is_there & stretch.is_settled]] = True
            runs = runs[~passed[lane] & (feet[:, 1] > -_MAX_SIZE / 100 * self._body)]
            if not len(runs):
                break
        return passed
