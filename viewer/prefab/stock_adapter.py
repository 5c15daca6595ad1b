"""Makes a character behave as the stock controller does, through that one's attributes."""

from operator import attrgetter
from typing import Any

from ...controller import Character, Event, EventKind, Intent
from ...controller.data.intent import MAX_GRAVITY_SCALE
from ...world import Vec3
from ...world.math.vec3 import with_y
from .keys import PrefabKeys
from .stock_rules import Rulebook, Rules

# The stock `air_time` grows by this much a second, and the fall is this many times as fast as it.
_AIR_TIME_RATE, _FALL_PER_AIR_TIME = 0.25, 100.0
_read_rules = attrgetter(*Rules._fields)


class StockAdapter:
    """`player` is the Entity whose `speed`, `grounded` and the rest a game reads and assigns."""

    def __init__(
        self, player: Any, character: Character, rulebook: Rulebook, keys: PrefabKeys
    ) -> None:
        self._player, self._character = player, character
        self._rulebook, self._keys = rulebook, keys
        self._was_grounded = False
        self._last_intent = Intent()
        self._publish_rules()
        self.reset()

    def reset(self) -> None:
        """Forget the jump and the fall, as after a teleport."""
        self._player.grounded = self._player.jumping = False
        self._player.air_time = self._counted_air_time = 0.0
        self._descending = False  # From the peak of a jump.

    def take_rules(self) -> None:
        """Follow the attributes and the Settings that the game has assigned."""
        player, character, rulebook = self._player, self._character, self._rulebook
        old, new = self._rules, _read_rules(player)
        if character.settings is not rulebook.settings:
            rulebook.take_settings(character.settings)
        elif new == old:
            return
        values = zip(Rules._fields, new, old, strict=True)
        rulebook.take_rules({name: value for name, value, was in values if value != was})
        character.settings = rulebook.settings
        self._publish_rules()
        if abs(player.camera_pivot.y - old.height) < 1e-4:  # Or the game has placed it.
            player.camera_pivot.y = player.height

    def jump(self) -> None:
        player = self._player
        if not player.gravity:
            return
        if player.grounded and not self._character.grounded:  # How stock games double jump.
            self._character.jump()
        elif player.jumping and self._keys.jump_held:
            return
        self._keys.press_jump()
        player.grounded = False

    def before_step(self, intent: Intent) -> Intent:
        """Apply the stock rules that Settings cannot express, and return the intent to use."""
        if not self._player.gravity:
            intent = self._float(intent)
        elif self._rulebook.is_stock:
            self._stop_in_the_air(intent)
        return self._descend(intent) if self._descending else intent

    def after_step(self, events: tuple[Event, ...], dt: float) -> None:
        """Bring the attributes up to date, and call `land` and `start_fall`."""
        player, grounded = self._player, self._character.grounded
        was_grounded, self._was_grounded = self._was_grounded, grounded
        if grounded and was_grounded and not (events or player.jumping):
            player.grounded = True
            return
        kinds = {event.kind for event in events}
        if EventKind.LANDED in kinds or (grounded and not was_grounded):
            player.jumping = False
            player.land()
            self._counted_air_time = 0.0
        player.grounded = self._character.grounded  # The game's `land` may have bounced it.
        if not player.grounded:
            self._count_air_time(dt)
        if EventKind.JUMPED in kinds:
            player.jumping = True
        elif player.jumping and self._character.velocity.y <= 0:
            self._keys.release_jump()
            self._descending = True
            player.start_fall()

    def _publish_rules(self) -> None:
        self._rules = self._rulebook.rules
        for name, value in self._rules._asdict().items():
            setattr(self._player, name, value)

    def _float(self, intent: Intent) -> Intent:
        """Without gravity there is no ground to brake on, so the keys set the velocity."""
        if intent.steer:
            self._character.velocity = self._wish(intent)
        return intent.replace(steer=False, jump=False, gravity_scale=0)

    def _descend(self, intent: Intent) -> Intent:
        """Pull harder from a jump's peak, until it lands, rises again or is fast enough."""
        character, descent = self._character, self._rulebook.descent
        if character.grounded or not -descent.final_speed < character.velocity.y <= 0:
            self._descending = False
            return intent
        scale = min(intent.gravity_scale * descent.gravity_scale, MAX_GRAVITY_SCALE)
        return intent.replace(gravity_scale=scale)

    def _stop_in_the_air(self, intent: Intent) -> None:
        """Take back what the keys gave once they are let go. An impulse's speed stays."""
        last, self._last_intent, character = self._last_intent, intent, self._character
        if intent is last or character.grounded or any(intent.move):
            return
        if intent.steer and last.steer:
            steered = self._wish(last)
            heading = steered.normalized()
            speed = min(max(character.velocity.dot(heading), 0.0), steered.length())
            character.velocity -= heading * speed

    def _count_air_time(self, dt: float) -> None:
        player, velocity = self._player, self._character.velocity
        if player.air_time < self._counted_air_time:  # How stock games slow a fall.
            self._descending = False
            fastest_fall = -player.air_time * _FALL_PER_AIR_TIME
            self._character.velocity = with_y(velocity, max(velocity.y, fastest_fall))
        player.air_time += _AIR_TIME_RATE * player.gravity * dt
        self._counted_air_time = player.air_time

    def _wish(self, intent: Intent) -> Vec3:
        settings, (x, z) = self._character.settings, intent.move
        speed = settings.sprint_speed if intent.sprint else settings.walk_speed
        return Vec3(x * speed, 0.0, z * speed)
