"""Makes a character behave as the stock controller does, through that one's attributes."""

from operator import attrgetter
from typing import Any

from ...controller import Event, EventKind, Intent, Mode
from ...controller.data.intent import MAX_GRAVITY_SCALE
from ...controller.sight import ray_for
from ...world import Vec3
from ...world.inputs.checks import MAX_COORDINATE
from ...world.math.vec3 import horizontal, with_y
from ..player.frames import own_velocity, set_own_velocity
from .air_brake import AirBrake, wish_velocity
from .driver import Driver
from .keys import PrefabKeys
from .stock_rules import Rulebook, Rules, Takeover

# The stock `air_time` grows by this much a second, and the fall is this many times as fast as it.
_AIR_TIME_RATE, _FALL_PER_AIR_TIME = 0.25, 100.0
_GROUND_SNAP = 0.1  # Metres. From this high, the stock controller puts the feet back on the ground.
_ROUNDING = 2e-4  # Metres. Panda3D's positions are float32, so a parent's move disturbs `y`.
# The stock controller has nothing like these, so its rules of the air do not hold in them.
_OWN_RULES = (Mode.CLIMBING, Mode.HANGING, Mode.SWIMMING)
_read_rules = attrgetter(*Rules._fields)


class StockAdapter:
    """`player` is the Entity whose `speed`, `grounded` and the rest a game reads and assigns."""

    def __init__(self, player: Any, driver: Driver, rulebook: Rulebook, keys: PrefabKeys) -> None:
        self._player, self._driver, self._character = player, driver, driver.character
        self._rulebook, self._keys = rulebook, keys
        self._was_grounded = False
        self._publish_rules()
        self.reset()

    def reset(self) -> None:
        """Forget the jump and the fall, as after a teleport."""
        self._has_own_rules = False
        self._forget_flight()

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
        if player.grounded and not (player.gravity and self._character.grounded):
            self._character.jump()  # Stock games set `grounded` to jump from wherever they like.
            player.jumping = True
        elif not player.gravity or (player.jumping and self._keys.jump_held):
            return
        self._keys.press_jump()
        player.grounded = False

    def limit_push(self, shift: Vec3) -> Vec3:
        """As much of a game's move as the stock controller would not undo, in its own frame."""
        player, character = self._player, self._character
        self._pressed_down = shift.y < 0 if abs(shift.y) > _ROUNDING else self._pressed_down
        if shift.y < 0 and player.jumping:  # The stock jump sets `y` anew on every frame.
            return horizontal(shift)
        if 0 < shift.y <= _GROUND_SNAP and character.grounded and player.gravity:
            return horizontal(shift)
        velocity = own_velocity(character)
        if shift.y > _ROUNDING and velocity.y < 0 and not self._is_over_a_rising_body():
            set_own_velocity(character, horizontal(velocity))  # The game is holding it up.
        return shift

    def before_step(self, intent: Intent, dt: float) -> Intent:
        """Apply the stock rules that Settings cannot express, and return the intent to use."""
        gravity, rulebook = self._player.gravity, self._rulebook
        takeover = Takeover(self._driver.carry.game_carries, self._pressed_down and not gravity)
        if takeover != rulebook.takeover:
            rulebook.take_takeover(takeover)
            self._character.settings = rulebook.settings
        if self._has_own_rules:
            return intent
        if rulebook.is_stock:
            self._air_brake.apply(intent, dt, self._driver.entities.in_motion)
        if not gravity:
            return self._float(intent)
        return self._descend(intent) if self._descending else intent

    def after_step(self, events: tuple[Event, ...], dt: float) -> None:
        """Bring the attributes up to date, and call `land` and `start_fall`."""
        player, grounded = self._player, self._character.grounded
        was_grounded, self._was_grounded = self._was_grounded, grounded
        self._has_own_rules = not grounded and self._character.mode in _OWN_RULES
        if self._has_own_rules:
            self._forget_flight()
            return
        if not player.gravity:  # Then `grounded` is the game's to set.
            if player.jumping and own_velocity(self._character).y <= 0:
                self._keys.release_jump()
                player.start_fall()
            return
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
        elif player.jumping and own_velocity(self._character).y <= 0:
            self._keys.release_jump()
            self._descending = True
            player.start_fall()

    def _forget_flight(self) -> None:
        self._player.grounded = self._player.jumping = False
        self._player.air_time = self._counted_air_time = 0.0
        self._descending = False  # From the peak of a jump.
        self._air_brake = AirBrake(self._character)
        self._pressed_down = False  # The game's last vertical move was downward.

    def _publish_rules(self) -> None:
        self._rules = self._rulebook.rules
        for name, value in self._rules._asdict().items():
            setattr(self._player, name, value)

    def _is_over_a_rising_body(self) -> bool:
        character, up = self._character, self._character.up
        hit = ray_for(character, character.position + up * character.radius, -up, MAX_COORDINATE)
        return hit is not None and hit.body.velocity_at(hit.point).dot(up) > 0

    def _float(self, intent: Intent) -> Intent:
        """In the air there is nothing to brake on, so the keys set the velocity."""
        character, rising = self._character, self._player.jumping
        self._descending = False
        if character.grounded:
            return intent.replace(jump=False)
        if intent.steer:
            wish = wish_velocity(character, intent)
            set_own_velocity(character, with_y(wish, own_velocity(character).y if rising else 0.0))
        return intent.replace(steer=False, jump=rising and intent.jump, gravity_scale=float(rising))

    def _descend(self, intent: Intent) -> Intent:
        """Pull harder from a jump's peak, until it lands, rises again or is fast enough."""
        character, descent = self._character, self._rulebook.descent
        if character.grounded or not -descent.final_speed < own_velocity(character).y <= 0:
            self._descending = False
            return intent
        scale = min(intent.gravity_scale * descent.gravity_scale, MAX_GRAVITY_SCALE)
        return intent.replace(gravity_scale=scale)

    def _count_air_time(self, dt: float) -> None:
        player, velocity = self._player, own_velocity(self._character)
        if player.air_time < self._counted_air_time:  # How stock games slow a fall.
            self._descending = False
            fastest_fall = -player.air_time * _FALL_PER_AIR_TIME
            set_own_velocity(self._character, with_y(velocity, max(velocity.y, fastest_fall)))
        player.air_time += _AIR_TIME_RATE * player.gravity * dt
        self._counted_air_time = player.air_time
