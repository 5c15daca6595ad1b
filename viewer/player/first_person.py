"""The path from input, through fixed ticks, to a first-person camera.

It imports no engine and touches no window. Its owner passes on key events, turns `look` with the
mouse, calls `advance` once a frame, and puts a camera at `view()`.
"""

from collections.abc import Callable
from typing import NamedTuple

from ...controller import Character, Intent
from ...world import Vec3, World
from .clock import LONGEST_FRAME, TickClock
from .eye import EYE_BELOW_CROWN, Eye
from .keys import KeyBindings, Keys
from .look import Look, limit_pitch

_KEY_LOOK_SPEED = 120.0  # degrees a second


class View(NamedTuple):
    """What to draw this frame. The angles are Ursina's `rotation_x`, `_y` and `_z`."""

    feet: Vec3
    eye: Vec3
    pitch: float
    yaw: float
    roll: float


class FirstPerson:
    def __init__(
        self,
        world: World,
        hero: Character,
        *,
        bindings: KeyBindings | None = None,
        eye_below_crown: float = EYE_BELOW_CROWN,
    ) -> None:
        self.keys = Keys(bindings)
        self.look = Look()
        self.clock = TickClock()
        self.attach(world, hero, eye_below_crown=eye_below_crown)

    def attach(
        self, world: World, hero: Character, *, eye_below_crown: float = EYE_BELOW_CROWN
    ) -> None:
        """Follow another character. Held keys stay held."""
        self._hero = hero
        self.eye = Eye(world, hero, eye_below_crown)
        self.cut()

    def cut(self) -> None:
        """Call after a teleport, so that the view does not glide there. A tick may call it."""
        self.eye.reset()
        self._earlier = self._later = self.eye.follow(0.0)
        self._last_turn = 0.0

    def advance(self, frame_time: float, tick: Callable[[Intent, float], None]) -> None:
        """Run the ticks that this frame owes. `tick(intent, dt)` steps the world and character."""
        self.turn_with_keys(frame_time)
        dt = self.clock.dt
        for _ in range(self.clock.advance(frame_time)):
            tick(self.keys.take_intent(self.look.yaw), dt)
            self.follow_tick(dt)

    def turn_with_keys(self, frame_time: float) -> None:
        right, up = self.keys.look_direction()
        degrees = _KEY_LOOK_SPEED * min(frame_time, LONGEST_FRAME)
        self.look.turn(right * degrees, up * degrees)

    def follow_tick(self, dt: float, *, turning: bool = True) -> None:
        """`turning` lets the ground turn the view."""
        self._earlier, self._later = self._later, self.eye.follow(dt)
        self._last_turn = self._hero.turn if turning else 0.0
        self.look.yaw += self._last_turn

    def view(self) -> View:
        """The view at `clock.blend`. Draw moving bodies at the same blend, or riders judder."""
        blend = self.clock.blend
        pose = self._earlier.toward(self._later, blend)
        # The mouse acts at once, but the ground's turn is spread over the tick, as the ground is.
        yaw = self.look.yaw - self._last_turn * (1.0 - blend)
        return View(
            pose.feet, pose.position, limit_pitch(self.look.pitch + pose.nod), yaw, pose.roll
        )
