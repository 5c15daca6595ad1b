"""Runs a character among a game's Entities, and keeps one Entity at its feet."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from panda3d.core import NodePath
from ursina import scene

from ...controller import Character, Intent, Settings
from ...controller.sight import ray_for
from ...world import Quaternion, Vec3
from ...world.math.transform import IDENTITY
from ...world.math.vec3 import UP, ZERO, horizontal
from ..entities.lead import Lead
from ..player.clock import lerp
from ..player.frames import own_velocity, to_frame
from .carry import CarryLedger
from .loop.simulation import Simulation
from .loop.tilt import Tilt
from .push import push

_MAX_PUSH = 0.5  # Metres. A longer move is a teleport. `_is_push` has the exceptions.
_SLOW_FRAME = 1 / 30  # Seconds. In a longer frame a push may be longer in proportion.
_SAME_WAY = 0.9  # The dot product of two directions.
_MAX_DROP = 9999.0  # Metres that the stock controller looks down for ground to start on.
_INSTANT = 1e-6  # Seconds: a tick that only depenetrates the character.
_BLOCKED = 1e-3  # Metres.
_NEGLIGIBLE = 1e-5  # Metres or degrees.


class _Move(NamedTuple):
    """A game's change of the Entity's position."""

    asked: Vec3
    made: Vec3


class Driver:
    """The Entity is drawn between the last two ticks. It holds the yaw, so a game can set that."""

    def __init__(self, entity: NodePath, settings: Settings, simulation: Simulation) -> None:
        self.entities, self.clock = simulation.bodies, simulation.clock
        self.character = Character(self.entities.world, settings, solid=True)
        assert self.character.body
        self.character.body.user_data = entity
        self.carry = CarryLedger()
        self._is_placed = False  # Until it is first drawn, any move is a teleport.
        self._frame_times = (0.0, 0.0, 0.0)  # The latest first.
        self._entity, self._tilt = entity, Tilt(entity)
        self._move: _Move | None = None  # In this frame.
        self._last_move: _Move | None = None
        self._note_transform()
        self._cut()

    @property
    def yaw(self) -> float:
        """The degrees that the character faces, with the ground's turn that is yet to be drawn."""
        return self._drawn_yaw + self._undrawn_turn

    @property
    def should_update_last(self) -> bool:
        """Or a platform would be drawn ahead of its rider, and a blocked push as if it worked."""
        if self._last_move is None or self.entities.in_motion:
            return self.entities.in_motion
        asked, made = self._last_move
        return (asked - made).dot(asked.normalized()) > _BLOCKED

    def turn(self, right: float) -> None:
        if abs(right) <= _NEGLIGIBLE:
            return
        if self._tilt.horizon == IDENTITY:
            self._entity.setH(self._entity.getH() - right)
        else:
            self._tilt.put(self._tilt.horizon, self._drawn_yaw + right)
        self._note_transform()

    def begin_frame(self, frame_time: float) -> None:
        self._frame_times = frame_time, *self._frame_times[:2]
        ground = self.character.ground if self.entities.in_motion else None
        motion = ground and self.entities.motion(ground.body, Vec3(*self._drawn.getPos()))
        self.carry.add_frame(frame_time, motion)

    def take_move(self, limit_push: Callable[[Vec3], Vec3]) -> bool:
        """Follow where the game has put the Entity or the character. True after a teleport.

        A short move is a push: it collides, and the character goes on as it was.
        `limit_push` says how much of one to make.
        """
        teleported = self.character.position != self._left_at
        if teleported:
            self._cut()
        if self._entity.isEmpty() or self._transform() == self._drawn:
            return teleported
        start, old_yaw = Vec3(*self._drawn.getPos()), self._drawn_yaw
        self._note_transform()
        end, turn = Vec3(*self._drawn.getPos()), (self._drawn_yaw - old_yaw + 180) % 360 - 180
        shift, own_turn = self.carry.claim(end - start, turn)
        self.turn(own_turn - turn)
        if end == start:
            return teleported
        if not (self._is_placed and self._is_push(shift)):
            self.character.teleport(end)
            self._cut()
            self._move = _Move(shift, shift)
            return True
        if shift.length() > _NEGLIGIBLE:
            allowed = limit_push(to_frame(self.character, shift))
            self._move = _Move(shift, self._push(allowed, start))
        return teleported

    def find_ground(self, *, may_drop: bool) -> None:
        """Stand on the first surface under the head, as the stock controller does when made."""
        character = self.character
        up = character.up
        skin = up * character.settings.skin
        hit = ray_for(character, character.position + up * character.height, -up, character.height)
        if hit and hit.distance > 0:
            character.teleport(hit.point + skin)
        character.step(Intent(gravity_scale=0), _INSTANT)
        up = character.up  # A gravity zone may have turned it.
        skin = up * character.settings.skin
        hit = ray_for(character, character.position + up * character.radius, -up, _MAX_DROP)
        if hit and may_drop and not character.grounded:
            character.teleport(hit.point + skin)
            character.step(Intent(gravity_scale=0), _INSTANT)
        self._cut()

    def step(self, intent: Intent, dt: float) -> None:
        character = self.character
        character.step(intent, dt)
        self._left_at = character.position
        self._earlier, self._later = self._later, character.visual_position
        self._last_turn = character.turn
        self._undrawn_turn += self._last_turn

    def draw(self, frame_time: float, horizon: Quaternion) -> None:
        self._last_move, self._move = self._move, None
        self._is_placed = True
        blend, entity = self.clock.blend, self._entity
        undrawn, self._undrawn_turn = self._undrawn_turn, self._last_turn * (1.0 - blend)
        self.turn(undrawn - self._undrawn_turn)
        if horizon != IDENTITY or self._tilt.horizon != IDENTITY:
            self._tilt.put(horizon, self._drawn_yaw)
            self._note_transform()
        feet = lerp(self._earlier, self._later, blend)
        if self.entities.in_motion or not self._lead.is_spent:
            feet += self._lead.next(frame_time, blend)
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
        self._lead = Lead(self.character, self.entities)

    def _is_push(self, shift: Vec3) -> bool:
        asked, made = self._last_move or (ZERO, ZERO)
        if math.dist(shift, made) <= _MAX_PUSH:  # It goes on at any speed that it has reached.
            return True
        frame_time, last, before_last = self._frame_times
        if frame_time and not before_last:
            # A game's first two frames are slow, and its gravity has no history yet.
            asked, frame_time = -self.character.up, max(frame_time, last)
        if asked.normalized().dot(shift.normalized()) > _SAME_WAY:
            # This may be a stall, or two frames' moves at once if the update order has changed.
            shift /= max(2.0, frame_time / _SLOW_FRAME)
        # A drop of less than its height cannot be meant to take the character through a floor.
        shift = to_frame(self.character, shift)
        is_short_drop = -self.character.height < shift.y < 0
        return (horizontal(shift) if is_short_drop else shift).length() <= _MAX_PUSH

    def _push(self, offset: Vec3, drawn: Vec3) -> Vec3:
        character, up = self.character, self.character.up
        if offset.y > 0 and own_velocity(character).y == 0 and not character.grounded:
            # The game holds it at a height, so the fall that is yet to be drawn is undone too.
            offset += UP * max((drawn - self._later).dot(up), 0.0)
            self._earlier += up * (self._later - self._earlier).dot(up)
        made = push(character, offset)
        self._left_at = character.position
        self._earlier, self._later = self._earlier + made, self._later + made
        return made

    def _note_transform(self) -> None:
        self._drawn = self._transform()
        is_upright = self._tilt.horizon == IDENTITY
        self._drawn_yaw: float = -self._drawn.getHpr()[0] if is_upright else self._tilt.yaw

    def _transform(self) -> Any:
        """The Entity's transform in the scene. Working one out is slow, and seldom needed."""
        entity = self._entity
        return entity.getTransform() if entity.getParent() == scene else entity.getTransform(scene)
