"""The stock controller has no momentum: in the air too, it stops when its keys are released."""

import math

from ...controller import Character, Intent, Settings
from ...world import Vec3
from ...world.math.vec3 import ZERO
from ..player.frames import from_frame, to_frame

_ROUNDING = 1e-9  # Metres a second.


def wish_velocity(character: Character, intent: Intent) -> Vec3:
    """The velocity that an intent asks for in the air, in the character's frame."""
    settings, move = character.settings, intent.move
    x, z = move if len(move) == 2 else Intent(move=to_frame(character, Vec3(*move))[::2]).move
    speed = settings.sprint_speed if intent.sprint else settings.walk_speed
    return Vec3(x * speed, 0.0, z * speed)


class AirBrake:
    """Tracks the velocity that the keys gave, and takes back what they no longer ask for.

    What an impulse or a platform gave is kept.
    """

    def __init__(self, character: Character) -> None:
        self._character = character
        self._from_keys = self._from_platform = ZERO
        self._steady: tuple[Intent, Settings] | None = None  # While these last, nothing changes.

    def apply(self, intent: Intent, dt: float, bodies_move: bool) -> None:
        """Call this before every tick."""
        character, settings = self._character, self._character.settings
        if character.grounded:
            keeps_velocity = bodies_move and settings.platform_velocity == "all"
            ground = character.ground if keeps_velocity else None
            self._from_platform = ground.body.velocity_at(ground.point) if ground else ZERO
        if self._steady == (intent, settings):
            return
        wish = wish_velocity(character, intent) if intent.steer else ZERO
        if not intent.steer:  # The game has taken the velocity over, as for a dash.
            self._from_keys = ZERO
        elif intent.jump or not character.grounded:
            self._slow_to(wish.length())
        # Follow the controller's own steering, which takes several ticks to reach a high speed.
        gap, reach = math.dist(wish, self._from_keys), settings.air_acceleration * dt
        self._from_keys += (wish - self._from_keys).normalized() * min(gap, reach)
        self._steady = (intent, settings) if gap <= reach else None

    def _slow_to(self, speed: float) -> None:
        character, heading = self._character, self._from_keys.normalized()
        heading_in_world = from_frame(character, heading)
        velocity = character.velocity - (ZERO if character.grounded else self._from_platform)
        excess = min(velocity.dot(heading_in_world), self._from_keys.length()) - speed
        if excess > _ROUNDING:
            character.velocity -= heading_in_world * excess
        self._from_keys = heading * min(self._from_keys.length(), speed)
