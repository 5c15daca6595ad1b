"""The keys, the mouse and the gamepad, as Ursina reports them."""

from collections.abc import Mapping
from dataclasses import asdict

from ursina.input_handler import held_keys

from ....controller import Intent
from ....world.math.pose import direction_of_yaw
from ...devices.gamepad import CENTRED, Stick, round_dead_zone
from ...player.keys import KeyBindings
from ...player.look import key_turn
from ..keys import KeyMap, PrefabKeys
from ..mouse_motion import MouseMotion

_BUTTONS = {"jump": ("a",), "crouch": ("b",), "sprint": ("x", "left stick")}
_DEFAULT_KEYS = {
    action: (*keys, *(f"gamepad {button}" for button in _BUTTONS.get(action, ())))
    for action, keys in asdict(KeyBindings()).items()
}
_DEAD_ZONE = 0.15  # Of full tilt.
_STICK_PACE = 1.6  # A stick at full tilt turns the view this much faster than a look key.


class PlayerInput:
    def __init__(self, keys: KeyMap | None) -> None:
        keys = {} if keys is None else keys
        self._keys = PrefabKeys({**_DEFAULT_KEYS, **keys} if isinstance(keys, Mapping) else keys)
        self.mouse = MouseMotion()

    def notice(self, key: str) -> None:
        """Take one of Ursina's key events."""
        if self._keys.notice(key):
            self._keys.press_jump()

    def take_turn(self, sensitivity: tuple[float, float], frame_time: float) -> tuple[float, float]:
        """The degrees right and up by which the view turns in this frame."""
        right, up = self.mouse.take()
        pairs = zip(self._keys.look_direction(), _stick("right"), strict=True)
        across, along = (key + _STICK_PACE * tilt for key, tilt in pairs)
        more_right, more_up = key_turn((across, along), frame_time)
        return right * sensitivity[1] + more_right, up * sensitivity[0] + more_up

    def take_intent(self, yaw: float, lasting: Intent) -> Intent:
        """The next tick's, for a camera at `yaw`. What is not pressed comes from `lasting`."""
        keyed, (aside, ahead) = self._keys.take_intent(yaw), _stick("left")
        sine, _, cosine = direction_of_yaw(yaw)
        x, z = keyed.move[0], keyed.move[1]
        move = x + ahead * sine + aside * cosine, z + ahead * cosine - aside * sine
        return lasting.replace(
            move=lasting.move if move == CENTRED else move,
            jump=keyed.jump or lasting.jump,
            sprint=keyed.sprint or lasting.sprint,
            crouch=keyed.crouch or lasting.crouch,
        )


def _stick(side: str) -> Stick:
    x, y = (held_keys.get(f"gamepad {side} stick {axis}", 0.0) for axis in "xy")
    return round_dead_zone(x, y, _DEAD_ZONE)
