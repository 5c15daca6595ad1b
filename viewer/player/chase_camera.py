"""The third-person camera: on a boom behind the character, shortened by a sphere cast."""

import math

from ...controller import Character
from ...world import Vec3
from ...world.math.vec3 import UP
from .first_person import View
from .look import gaze, limit_pitch
from .stance import FIGURE_HEIGHT

CLEARANCE = 0.2  # metres kept clear round the camera
_AIM = 0.6  # of the character's height
_TILT = 14.0  # degrees down, so that a level look shows the feet
_RETURN_RATE = 5.0  # per second. The boom shortens at once, and grows back at this rate.


class ChaseCamera:
    def __init__(self) -> None:
        self.side_angle = 0.0  # degrees round from behind; it does not change where W leads
        self.boom = math.inf  # metres

    def cut(self) -> None:
        self.boom = math.inf

    def view(
        self, hero: Character, feet: Vec3, height: float, yaw: float, pitch: float,
        distance: float, frame_time: float,
    ) -> View:  # fmt: skip
        """`feet` and `height` are as drawn."""
        yaw, pitch = yaw - self.side_angle, limit_pitch(pitch + _TILT)
        back = -gaze(yaw, pitch)
        radius = min(CLEARANCE, 0.7 * hero.radius)
        mask = hero.settings.collision_mask

        # The drawn body trails the real one, so it can be in a roof or a floor.
        pivot = feet + UP * (_AIM * height)
        start = (hero.visual_position if hero.mantle else hero.position) + UP * (hero.height / 2)
        way = pivot - start
        if way.length() > 1e-6 and (
            hit := hero.world.sphere_cast(start, radius * 1.05, way, way.length(), mask=mask)
        ):
            pivot = start + way.normalized() * hit.distance

        wanted = distance * hero.settings.height / FIGURE_HEIGHT
        hit = hero.world.sphere_cast(pivot, radius, back, wanted, mask=mask)
        free = wanted if hit is None else hit.distance
        boom = min(self.boom, free)
        self.boom = free + (boom - free) * math.exp(-_RETURN_RATE * frame_time)
        return View(feet, pivot + back * self.boom, pitch, yaw, 0.0)
