"""The prefab's moving parts: a character among a game's Entities, and the view from it."""

import math

from ...controller import Character, Intent, Settings
from ...controller.data.intent import MAX_GRAVITY_SCALE
from ...world import Body, Vec3
from ...world.math.vec3 import DOWN, UP, ZERO, horizontal, with_y
from ..entities.entity_world import EntityWorld
from ..player.eye import EyePose
from ..player.first_person import FirstPerson
from .eye import PrefabEye
from .keys import PrefabKeys
from .stock_rules import Descent, headroom

# Metres. A game that moves the player by less is pushing it, often on every frame.
_LONGEST_PUSH = 0.5
_LONGEST_DROP = 9999.0  # Metres that the stock controller looks down for ground to start on.
_INSTANT = 1e-6  # Seconds: a tick that only gets the character out of what it is in.
_LEAD_FADE_RATE = 10.0  # Per second.


class Walker(FirstPerson):
    def __init__(self, entities: EntityWorld, settings: Settings, keys: PrefabKeys) -> None:
        self.entities = entities
        self.hero = Character(entities.world, settings)
        super().__init__(entities.world, self.hero)
        self.keys, bound = keys, keys.bindings
        self._has_look_keys = any(
            (bound.look_left, bound.look_right, bound.look_up, bound.look_down)
        )
        self.eye = PrefabEye(entities.world, self.hero, headroom(settings))
        self._last_intent = Intent()
        self.cut()

    def cut(self) -> None:
        super().cut()
        self._left_at = self.hero.position
        self._carrier: Body | None = None
        self._lead = self._fading_lead = ZERO
        self._was_leading = False
        self.is_descending = False  # From the peak of a jump.

    @property
    def unseen_turn(self) -> float:
        """The degrees of the ground's last turn that the view has yet to show."""
        return self._last_turn * (1.0 - self.clock.blend)

    def turn_with_keys(self, frame_time: float) -> None:
        if self._has_look_keys:
            super().turn_with_keys(frame_time)

    def notice_teleport(self) -> None:
        """Cut the view if the game has moved the character itself."""
        if self.hero.position != self._left_at:
            self.cut()

    def move(self, start: Vec3, end: Vec3) -> bool:
        """The game has set the drawn feet from `start` to `end`. True if that is a teleport."""
        hero, shift = self.hero, end - start
        if shift.length() > _LONGEST_PUSH:
            hero.teleport(end)
            self.cut()
            return True
        # A push keeps the walk, and the view's place between two ticks.
        # Whoever sets the height has taken over from gravity.
        velocity = horizontal(hero.velocity) if shift.y else hero.velocity
        hero.teleport(with_y(hero.position + shift, end.y) if shift.y else hero.position + shift)
        hero.velocity = velocity
        self._left_at = hero.position
        self._earlier, self._later = (
            _pushed(self._earlier, shift, end),
            _pushed(self._later, shift, end),
        )
        return False

    def find_ground(self, *, may_drop: bool) -> None:
        """Stand on the first surface under the head, as the stock controller does when made."""
        hero = self.hero
        feet, skin = hero.position, UP * hero.settings.skin
        hit = hero.world.raycast(feet + UP * hero.height, DOWN, hero.height)
        if hit and hit.distance > 0:
            hero.teleport(hit.point + skin)
        hero.step(Intent(gravity_scale=0), _INSTANT)
        hit = hero.world.raycast(hero.position + UP * hero.radius, DOWN, _LONGEST_DROP)
        if hit and may_drop and not hero.grounded:
            hero.teleport(hit.point + skin)
            hero.step(Intent(gravity_scale=0), _INSTANT)
        self.cut()

    def step(self, intent: Intent, dt: float) -> None:
        self.entities.step(dt)
        self.hero.step(intent, dt)
        self._left_at = self.hero.position

    def floating(self, intent: Intent) -> Intent:
        """Without gravity there is no ground to brake on, so the keys set the velocity."""
        if intent.steer:
            self.hero.velocity = self._wish(intent)
        return intent.replace(steer=False, jump=False, gravity_scale=0)

    def descending(self, intent: Intent, descent: Descent) -> Intent:
        """Pull harder from a jump's peak, until it lands, rises again or is fast enough."""
        if self.hero.grounded or not -descent.final_speed < self.hero.velocity.y <= 0:
            self.is_descending = False
            return intent
        scale = min(intent.gravity_scale * descent.gravity_scale, MAX_GRAVITY_SCALE)
        return intent.replace(gravity_scale=scale)

    def stop_in_the_air(self, intent: Intent) -> None:
        """Take back what the keys gave once they are let go. An impulse's speed stays."""
        last, self._last_intent, hero = self._last_intent, intent, self.hero
        if intent is last or hero.grounded or any(intent.move):
            return
        if intent.steer and last.steer:
            steered = self._wish(last)
            heading = steered.normalized()
            speed = min(max(hero.velocity.dot(heading), 0.0), steered.length())
            hero.velocity -= heading * speed

    def lead(self, frame_time: float) -> Vec3:
        """What to add to the view, so that a rider is drawn still on what it rides."""
        if self._lead is self._fading_lead is ZERO and not self.entities.in_motion:
            self._was_leading = False
            return ZERO
        hero = self.hero
        support = hero.ground or hero.mantle
        carrier = support.body if support else None
        lead = self.entities.lead(carrier, hero.position, self.clock.blend)
        # Getting on or off would make the view jump. A body that starts underfoot does not.
        if self._was_leading and carrier is not self._carrier:
            self._fading_lead += self._lead - lead
        self._carrier, self._lead, self._was_leading = carrier, lead, True
        self._fading_lead *= math.exp(-_LEAD_FADE_RATE * frame_time)
        if self._fading_lead.length() < 1e-5:
            self._fading_lead = ZERO
        return lead + self._fading_lead

    def _wish(self, intent: Intent) -> Vec3:
        settings, (x, z) = self.hero.settings, intent.move
        speed = settings.sprint_speed if intent.sprint else settings.walk_speed
        return Vec3(x * speed, 0.0, z * speed)


def _pushed(pose: EyePose, shift: Vec3, end: Vec3) -> EyePose:
    if shift.y:
        shift = with_y(shift, end.y - pose.feet.y)
    return pose._replace(feet=pose.feet + shift, position=pose.position + shift)
