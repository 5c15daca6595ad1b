"""The path from input, through fixed ticks, to a first-person camera.

It imports no engine and touches no window. Its owner passes on key events, turns `look` with the
mouse, calls `follow_tick` after each tick that `clock` owes, and puts a camera at `view()`.
"""

from typing import NamedTuple

from ...controller import Character, Intent, Mode
from ...world import Quaternion, Vec3, World
from ...world.math.pose import rotated
from ...world.math.transform import IDENTITY
from .clock import TickClock
from .eye import Eye
from .keys import Keys
from .look import Look, gaze, key_turn, limit_pitch, tilted

_SWIMS_LEVEL = 15.0  # degrees of pitch. From twice this, a swimmer follows the look exactly.


class View(NamedTuple):
    """What to draw this frame. The angles are Ursina's `rotation_x`, `_y` and `_z`."""

    feet: Vec3
    eye: Vec3
    pitch: float
    yaw: float
    roll: float
    horizon: Quaternion = IDENTITY  # The frame in which the angles are measured.

    @property
    def gaze(self) -> Vec3:
        """The direction in which it looks, in the world."""
        return rotated(self.horizon, gaze(self.yaw, self.pitch))


class FirstPerson:
    def __init__(self, world: World, hero: Character) -> None:
        self.keys = Keys()
        self.look = Look()
        self.clock = TickClock()
        self._carried_gaze: Vec3 | None = None
        self._hero = hero
        self.attach(world, hero)

    def attach(self, world: World, hero: Character) -> None:
        """Follow another character. Held keys stay held."""
        horizon, self._hero, self._eye = self._hero.rotation, hero, Eye(world, hero)
        self._last_turn = 0.0
        if horizon != hero.rotation:
            self.carry_look(horizon)

    def face(self, yaw: float) -> None:
        self.look.yaw, self.look.pitch, self._carried_gaze = yaw, 0.0, None

    def carry_look(self, horizon: Quaternion) -> None:
        """`look` is measured in that frame. Go on looking the same way from the character's.

        This is done again after the next tick, which stands up one that was put in a gravity zone.
        """
        self._carried_gaze = rotated(horizon, gaze(self.look.yaw, self.look.pitch))
        self.look.aim(self._carried_gaze, self._hero.rotation)

    def cut(self) -> None:
        """Call after a teleport, so that the view does not glide there. A tick may call it."""
        self._eye.cut()
        self._last_turn = 0.0

    def turn_with_keys(self, frame_time: float) -> None:
        self.look.turn(*key_turn(self.keys.look_direction(), frame_time))

    def take_intent(self) -> Intent:
        """The next tick's. A swimmer goes where the player looks."""
        hero, look = self._hero, self.look
        intent = self.keys.take_intent(look.yaw)
        if hero.mode != Mode.SWIMMING:
            return intent
        # A player who looks roughly level stays at the surface.
        steepness = min(max((abs(look.pitch) - _SWIMS_LEVEL) / _SWIMS_LEVEL, 0.0), 1.0)
        move = tilted(intent.move, look.yaw, look.pitch * steepness)
        return intent.replace(move=rotated(hero.rotation, move))

    def follow_tick(self, dt: float, *, turning: bool = True) -> None:
        """`turning` lets the ground turn the view."""
        self._eye.follow(dt)
        carried, self._carried_gaze = self._carried_gaze, None
        if carried is not None and turning:
            self.look.aim(carried, self._hero.rotation)
            self._eye.cut()
        self._last_turn = self._hero.turn if turning else 0.0
        self.look.yaw += self._last_turn

    def view(self) -> View:
        """The view at `clock.blend`. Draw moving bodies at the same blend, or riders judder."""
        blend = self.clock.blend
        feet, eye, nod, roll = self._eye.pose(blend)
        # The mouse acts at once, but the ground's turn is spread over the tick, as the ground is.
        yaw = self.look.yaw - self._last_turn * (1.0 - blend)
        return View(
            feet, eye, limit_pitch(self.look.pitch + nod), yaw, roll, self._eye.horizon(blend)
        )
