"""A camera that flies through everything, and says where to drop the character."""

import math

from ...controller import Intent, Settings
from ...scenes.limits import COORDINATE
from ...world import Vec3, World
from ...world.math.pose import direction_of_yaw
from ...world.math.vec3 import UP, ZERO
from .clock import MAX_FRAME_TIME
from .eye import EYE_BELOW_CROWN
from .first_person import View
from .look import Look
from .probe import probe

SPEED = 10.0  # metres a second
# Sprinting starts at the first of these times the speed and doubles every second, up to the
# second, so that one key serves both a room and a landscape.
_BOOST, _MAX_BOOST = 3.0, 100.0
_RESPONSE = 14.0  # per second: how quickly the velocity follows the keys


class FlyCamera:
    def __init__(self, eye: Vec3) -> None:
        self.eye = eye
        self._velocity = ZERO
        self._boost = 1.0

    def advance(self, intent: Intent, look: Look, frame_time: float) -> None:
        """Forward is where it looks, jump rises, crouch sinks and sprint is fast."""
        seconds = min(frame_time, MAX_FRAME_TIME)
        wish = _wish(intent, look)
        if intent.sprint and wish != ZERO:
            self._boost = min(max(self._boost * 2.0**seconds, _BOOST), _MAX_BOOST)
        else:
            self._boost = 1.0
        wanted = wish * (SPEED * self._boost)
        # The exact path of a velocity that decays toward the wish, so frame rate does not matter.
        lag, fade = self._velocity - wanted, math.exp(-_RESPONSE * seconds)
        eye = self.eye + wanted * seconds + lag * ((1.0 - fade) / _RESPONSE)
        self.eye = Vec3(*(min(max(part, -COORDINATE), COORDINATE) for part in eye))
        self._velocity = wanted + lag * fade

    def view(self, look: Look) -> View:
        return View(self.eye, self.eye, look.pitch, look.yaw, 0.0)

    def landing(self, world: World, settings: Settings) -> Vec3:
        """The feet that put the eye here, raised if they would be under the floor below it."""
        eye_height = max(settings.height - EYE_BELOW_CROWN, settings.height / 2)
        floor = probe(world, self.eye, 0.0, -UP * eye_height, settings.collision_mask)
        return self.eye - UP * (eye_height if floor is None else floor.distance - settings.skin)


def gaze(yaw: float, pitch: float) -> Vec3:
    """The direction of a view with these angles."""
    down = math.radians(pitch)
    return direction_of_yaw(yaw) * math.cos(down) - UP * math.sin(down)


def _wish(intent: Intent, look: Look) -> Vec3:
    heading, move = direction_of_yaw(look.yaw), Vec3(intent.move[0], 0, intent.move[1])
    tilt = gaze(look.yaw, look.pitch) - heading
    wish = move + tilt * move.dot(heading) + UP * float(intent.jump - intent.crouch)
    return wish.normalized() if wish.length() > 1.0 else wish
