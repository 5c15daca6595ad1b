"""Runs a character among a game's Entities, and keeps one Entity at its feet."""

import math
from typing import Any

from panda3d.core import NodePath
from ursina import scene

from ...controller import Character, Intent, Settings
from ...world import Body, Vec3
from ...world.math.vec3 import DOWN, UP, ZERO, horizontal, with_y
from ..entities.entity_world import EntityWorld
from ..player.clock import TickClock, lerp

# Metres. A game that moves the player by less is pushing it, often on every frame.
_MAX_PUSH = 0.5
_MAX_DROP = 9999.0  # Metres that the stock controller looks down for ground to start on.
_INSTANT = 1e-6  # Seconds: a tick that only depenetrates the character.
_LEAD_FADE_RATE = 10.0  # Per second.
_NEGLIGIBLE = 1e-5  # Metres or degrees.


class Driver:
    """The Entity is drawn between the last two ticks. It holds the yaw, so a game can set that."""

    def __init__(self, entity: NodePath, settings: Settings) -> None:
        self.entities = EntityWorld(entity)
        self.character = Character(self.entities.world, settings)
        self.clock = TickClock()
        self._entity = entity
        self._note_transform()
        self._cut()

    @property
    def yaw(self) -> float:
        """The degrees that the character faces, with the ground's turn that is yet to be drawn."""
        return self._drawn_yaw + self._undrawn_turn

    def turn(self, right: float) -> None:
        if abs(right) > _NEGLIGIBLE:
            self._entity.setH(self._entity.getH() - right)
            self._note_transform()

    def take_move(self) -> bool:
        """Follow where the game has put the Entity or the character. True after a teleport."""
        teleported = self.character.position != self._left_at
        if teleported:
            self._cut()
        if self._entity.isEmpty() or self._transform() == self._drawn:
            return teleported
        start = Vec3(*self._drawn.getPos())
        self._note_transform()
        end = Vec3(*self._drawn.getPos())
        if math.dist(start, end) > _MAX_PUSH:
            self.character.teleport(end)
            self._cut()
            return True
        if end != start:
            self._push(end - start, end.y)
        return teleported

    def find_ground(self, *, may_drop: bool) -> None:
        """Stand on the first surface under the head, as the stock controller does when made."""
        character, world = self.character, self.entities.world
        skin = UP * character.settings.skin
        hit = world.raycast(character.position + UP * character.height, DOWN, character.height)
        if hit and hit.distance > 0:
            character.teleport(hit.point + skin)
        character.step(Intent(gravity_scale=0), _INSTANT)
        hit = world.raycast(character.position + UP * character.radius, DOWN, _MAX_DROP)
        if hit and may_drop and not character.grounded:
            character.teleport(hit.point + skin)
            character.step(Intent(gravity_scale=0), _INSTANT)
        self._cut()

    def step(self, intent: Intent, dt: float) -> None:
        character = self.character
        self.entities.step(dt)
        character.step(intent, dt)
        self._left_at = character.position
        self._earlier, self._later = self._later, character.visual_position
        self._last_turn = character.turn
        self._undrawn_turn += self._last_turn

    def draw(self, frame_time: float) -> None:
        blend, entity = self.clock.blend, self._entity
        undrawn, self._undrawn_turn = self._undrawn_turn, self._last_turn * (1.0 - blend)
        self.turn(undrawn - self._undrawn_turn)
        feet = lerp(self._earlier, self._later, blend)
        if self.entities.in_motion or self._lead is not None:
            feet += self._next_lead(frame_time)
        if entity.getParent() == scene:
            entity.setPos(*feet)
            self._drawn = entity.getTransform()
        else:
            entity.setPos(scene, *feet)
            self._note_transform()

    def _cut(self) -> None:
        """Start afresh after a teleport, so that the Entity is not drawn on the way there."""
        self._left_at = self.character.position
        self._earlier = self._later = self.character.visual_position
        self._last_turn = self._undrawn_turn = 0.0
        self._carrier: Body | None = None
        self._lead: Vec3 | None = None
        self._fading_lead = ZERO

    def _push(self, shift: Vec3, end_y: float) -> None:
        """A push keeps the walk. Whoever sets the height has taken over from gravity."""
        character = self.character
        velocity = horizontal(character.velocity) if shift.y else character.velocity
        feet, self._earlier, self._later = (
            with_y(point + shift, end_y) if shift.y else point + shift
            for point in (character.position, self._earlier, self._later)
        )
        character.teleport(feet)
        character.velocity, self._left_at = velocity, feet

    def _next_lead(self, frame_time: float) -> Vec3:
        """Bodies trail their Entities. This offset draws a rider still on what it rides."""
        character = self.character
        support = character.ground or character.mantle
        carrier = support.body if support else None
        lead = self.entities.lead(carrier, character.position, self.clock.blend)
        # Getting on or off would make the view jump. A body that starts underfoot does not.
        if self._lead is not None and carrier is not self._carrier:
            self._fading_lead += self._lead - lead
        self._carrier, self._lead = carrier, lead
        self._fading_lead *= math.exp(-_LEAD_FADE_RATE * frame_time)
        if self._fading_lead.length() < _NEGLIGIBLE and not self.entities.in_motion:
            self._lead, self._fading_lead = None, ZERO
        return lead + self._fading_lead

    def _note_transform(self) -> None:
        self._drawn = self._transform()
        self._drawn_yaw: float = -self._drawn.getHpr()[0]

    def _transform(self) -> Any:
        """The Entity's transform in the scene. Working one out is slow, and seldom needed."""
        entity = self._entity
        return entity.getTransform() if entity.getParent() == scene else entity.getTransform(scene)
