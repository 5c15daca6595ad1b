"""A camera that flies through everything, and says where to drop the character."""

import math

from ...controller import Character, Intent, Settings
from ...scenes.limits import COORDINATE
from ...world import Quaternion, Vec3, World
from ...world.math.pose import Pose, compose
from ...world.math.transform import IDENTITY
from ...world.math.vec3 import UP, ZERO
from .clock import MAX_FRAME_TIME
from .eye import eye_height
from .first_person import View
from .look import Look, gaze, tilted
from .probe import probe

SPEED = 10.0  # metres a second
# Sprinting starts at the first of these times the speed and doubles every second, up to the
# second, so that one key serves both a room and a landscape.
_BOOST, _MAX_BOOST = 3.0, 100.0
_RESPONSE = 14.0  # per second: how quickly the velocity follows the keys
_LEVELLING = 5.0  # per second: how quickly a view that started out tilted comes upright
_SPECK = Settings(radius=0.05, height=0.1, crouch_height=0.1)  # It has room to turn anywhere.
_AN_INSTANT = 1e-3  # seconds


class FlyCamera:
    """Its up is always +Y, whichever way the character stands."""

    def __init__(self, eye: Vec3) -> None:
        self.eye = eye
        self._velocity = ZERO
        self._boost = 1.0
        self._tilt = Pose(ZERO)

    def leave_frame(self, horizon: Quaternion, look: Look) -> None:
        """Measure `look` in the world from now on. The picture does not jump, but rolls upright."""
        if horizon != IDENTITY:
            seen = compose(horizon, look.rotation)
            look.aim(Pose(ZERO, horizon).to_world(gaze(look.yaw, look.pitch)), IDENTITY)
            x, y, z, w = look.rotation
            self._tilt = Pose(ZERO, compose(seen, Quaternion(-x, -y, -z, w)))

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
        self._tilt = self._tilt.toward(Pose(ZERO), 1.0 - math.exp(-_LEVELLING * seconds))

    def view(self, look: Look) -> View:
        return View(self.eye, self.eye, look.pitch, look.yaw, 0.0, self._tilt.rotation)

    def landing(self, world: World, settings: Settings) -> Vec3:
        """The feet that put the eye here, raised if they would be under the floor below it."""
        drop, mask = eye_height(settings.height), settings.collision_mask
        up = _up_at(world, self.eye, mask)
        floor = probe(world, self.eye, 0.0, -up * drop, mask)
        return self.eye - up * (drop if floor is None else floor.distance - settings.skin)


def _up_at(world: World, point: Vec3, mask: int) -> Vec3:
    """A character that is put into a gravity zone stands up in it on its first step."""
    speck = Character(world, _SPECK.replace(collision_mask=mask), position=point)
    speck.step(Intent(), _AN_INSTANT)
    return speck.up


def _wish(intent: Intent, look: Look) -> Vec3:
    wish = tilted(intent.move, look.yaw, look.pitch) + UP * float(intent.jump - intent.crouch)
    return wish.normalized() if wish.length() > 1.0 else wish
