"""What some settings make of a full jump on level ground."""

import math
from typing import NamedTuple

from ...controller import Settings


class JumpFigures(NamedTuple):
    """Seconds and metres. A jump that never comes down has infinite ones."""

    time_to_peak: float
    time_in_air: float
    length: float  # At `walk_speed`.
    sprint_length: float


def jump_figures(settings: Settings) -> JumpFigures:
    if settings.gravity == 0 or settings.jump_height == 0:  # The take-off speed is 0.
        return JumpFigures(0.0, 0.0, 0.0, 0.0)
    rise = math.sqrt(2 * settings.jump_height / settings.gravity)
    in_air = rise + _time_to_fall(settings)
    speeds = settings.walk_speed, settings.sprint_speed
    return JumpFigures(rise, in_air, *(speed * in_air if speed else 0.0 for speed in speeds))


def _time_to_fall(settings: Settings) -> float:
    # It has landed as soon as the probe feels the ground.
    height = max(settings.jump_height - settings.probe_distance, 0.0)
    fastest = settings.max_fall_speed
    pull = settings.gravity * settings.fall_gravity_scale
    if pull == 0 or fastest == 0:
        return math.inf
    if 2 * pull * height <= fastest**2:
        return math.sqrt(2 * height / pull)
    return height / fastest + fastest / (2 * pull)
