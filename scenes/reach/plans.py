"""A run is one short attempt from a known place. Its plan says how it is played."""

import math

import numpy as np

from ...controller import Settings

DT = 1 / 60
BEAT = 12  # Ticks. A run is steered, and its place is noted, once in each beat.
NEVER = 1 << 30  # A tick that no run gets to.

RUN = np.dtype(
    [
        # The plan.
        ("heading", float),  # Radians from +Z toward +X, in the character's own frame.
        ("is_aimed", bool),  # It heads for `target` instead.
        ("target", float, 3),
        ("pace", float),  # The length of its move.
        ("sprints", bool),
        ("crouches", bool),
        ("tucks", bool),  # It crouches in the air, which lifts the feet.
        ("reacts", bool),  # It jumps at the last moment after an edge, and when it is blocked.
        ("jump_from", int),  # It also holds the button from this tick until `jump_until`.
        ("jump_until", int),
        ("hops", bool),  # It lets go of the button while it still rises.
        ("again", float),  # The speed of falling at which it uses a jump in the air.
        ("kicks", bool),  # It jumps off walls, where it might have grabbed their ledge.
        ("zigzags", bool),  # It turns round with each kick off a wall.
        ("halts", bool),  # It stands still once it has landed.
        ("drops", bool),  # It lets go of every key once it is in the air, and so grabs no ledge.
        ("wait", int),  # Beats for which it stands before it sets off.
        ("beats", int),  # For which it then goes on. It never stops in the air.
        # Where and when it starts.
        ("source", int),
        ("delay", int),  # Beats after the earliest moment at which it could.
        # How it is going.
        ("row", int),
        ("age", int),  # Beats.
        ("sign", float),  # A factor on its move: -1 after a zigzag, and 0 after a halt.
        ("is_held", bool),  # The jump button.
        ("has_flown", bool),
        ("place", int),  # The last one that it came to.
        ("feet", float, 3),
        ("step", int),  # The last of its trail.
        ("clock", int),  # The beats that a recording needs to get it here.
        ("is_pinned", bool),  # See clockwork.py.
        ("still_for", int),  # Beats.
    ],
    align=True,
)


def plain_runs(count: int) -> np.ndarray:
    """They walk toward +Z for most of a second, and never jump."""
    runs = np.zeros(count, RUN)
    runs["pace"] = runs["sign"] = 1.0
    runs["jump_from"], runs["again"], runs["beats"] = NEVER, math.inf, 4
    return runs


def random_runs(sources: np.ndarray, settings: Settings, dice: np.random.Generator) -> np.ndarray:
    """One from each of these places, with a mix of all that a player can do."""
    count = len(sources)

    def chance(share: float) -> np.ndarray:
        return dice.random(count) < share

    runs = plain_runs(count)
    runs["source"] = sources
    # Levels are often built on a grid, where only a square heading stays on a beam.
    square = dice.integers(4, size=count) * math.tau / 4
    runs["heading"] = np.where(chance(0.2), square, dice.uniform(0, math.tau, count))
    runs["pace"] = np.where(chance(0.12), dice.uniform(0.3, 1, count), 1.0)
    runs["sprints"], runs["crouches"], runs["tucks"] = chance(0.7), chance(0.15), chance(0.3)
    runs["reacts"], runs["halts"], runs["hops"] = chance(0.6), chance(0.5), chance(0.1)
    runs["jump_from"] = np.where(chance(0.3), dice.integers(3 * BEAT, size=count), NEVER)
    # A swimmer rises for as long as the button is held.
    runs["jump_until"] = runs["jump_from"] + np.where(chance(0.2), 4 * BEAT, 1)
    if settings.air_jumps:
        runs["again"] = dice.uniform(-0.3, 1.4, count).clip(0) * take_off_speed(settings)
    runs["zigzags"], runs["drops"] = chance(0.6), chance(0.1) & ~runs["reacts"]
    if settings.wall_jump:
        runs["kicks"] = chance(0.5)
    runs["beats"] = dice.integers(2, 5, count)
    return runs


def aim(runs: np.ndarray, starts: np.ndarray, targets: np.ndarray, settings: Settings) -> None:
    """Send them to those points, with the time to get there."""
    speeds = np.where(runs["sprints"], settings.sprint_speed, settings.walk_speed)
    speeds = np.where(runs["crouches"], settings.crouch_speed, speeds) * runs["pace"]
    ticks = np.linalg.norm(targets - starts, axis=1) / np.maximum(speeds, 0.5) / DT
    runs["is_aimed"], runs["target"] = True, targets
    runs["beats"] = np.minimum(ticks // BEAT + 2, 20)
    # A planned jump may come anywhere on the way.
    is_timed = runs["jump_from"] != NEVER
    later = (runs["jump_from"] * np.maximum(ticks / (3 * BEAT) - 1, 0)).astype(int) * is_timed
    runs["jump_from"] += later
    runs["jump_until"] += later


def take_off_speed(settings: Settings) -> float:
    return math.sqrt(2 * settings.gravity * settings.jump_height)
