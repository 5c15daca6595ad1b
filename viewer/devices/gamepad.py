"""Reads a gamepad. Ursina's reading has a square dead zone, and misses a pad plugged in late."""

import math
from typing import Any

from panda3d.core import GamepadButton, InputDevice

Stick = tuple[float, float]  # right and ahead, no longer than 1
CENTRED: Stick = (0.0, 0.0)

_AXIS = InputDevice.Axis
_BUTTONS = {
    "a": GamepadButton.face_a(),
    "b": GamepadButton.face_b(),
    "x": GamepadButton.face_x(),
    "y": GamepadButton.face_y(),
    "back": GamepadButton.back(),
    "start": GamepadButton.start(),
    "left shoulder": GamepadButton.lshoulder(),
    "right shoulder": GamepadButton.rshoulder(),
    "left trigger": GamepadButton.ltrigger(),
    "right trigger": GamepadButton.rtrigger(),
    "left stick": GamepadButton.lstick(),
    "right stick": GamepadButton.rstick(),
    "dpad left": GamepadButton.dpad_left(),
    "dpad right": GamepadButton.dpad_right(),
    "dpad up": GamepadButton.dpad_up(),
    "dpad down": GamepadButton.dpad_down(),
}
_TRIGGERS = {"left trigger": _AXIS.left_trigger, "right trigger": _AXIS.right_trigger}
# A trigger goes down and comes up at different depths, so that a resting finger cannot flutter it.
_TRIGGER_DOWN, _TRIGGER_UP = 0.5, 0.35
_FULL_TILT = 0.95  # worn sticks never reach 1


def round_dead_zone(x: float, y: float, dead_zone: float) -> Stick:
    """Keep the stick's direction, and let its length grow from 0 at the dead zone's edge to 1."""
    tilt = math.hypot(x, y)
    if not dead_zone < tilt < math.inf:
        return CENTRED
    length = min((tilt - dead_zone) / (_FULL_TILT - dead_zone), 1.0)
    return x / tilt * length, y / tilt * length


class Gamepad:
    """All connected pads as one. `devices` is Panda3D's InputDeviceManager."""

    def __init__(self, devices: Any) -> None:
        self.devices = devices
        self.names: list[str] = []
        self.move = self.look = CENTRED
        self._down: set[str] = set()

    def poll(self, dead_zone: float) -> list[str]:
        """Read the sticks, and return events as Ursina names them: "gamepad a", "gamepad a up"."""
        pads = list(self.devices.getDevices(InputDevice.DeviceClass.gamepad))
        self.names = [pad.name for pad in pads]
        down: set[str] = set()
        for pad in pads:
            pad.poll()
            pad.getButtonEvents()  # or they would pile up
            down.update(name for name, button in _BUTTONS.items() if pad.findButton(button).pressed)
            for name, axis in _TRIGGERS.items():
                threshold = _TRIGGER_UP if name in self._down else _TRIGGER_DOWN
                if pad.findAxis(axis).value > threshold:
                    down.add(name)
        self.move = _stick(pads, _AXIS.left_x, _AXIS.left_y, dead_zone)
        self.look = _stick(pads, _AXIS.right_x, _AXIS.right_y, dead_zone)
        released, pressed, self._down = self._down - down, down - self._down, down
        return [
            *(f"gamepad {name} up" for name in sorted(released)),
            *(f"gamepad {name}" for name in sorted(pressed)),
        ]


def _stick(pads: list[Any], across: Any, along: Any, dead_zone: float) -> Stick:
    """Of the pad whose stick is tilted most."""
    tilts = ((pad.findAxis(across).value, pad.findAxis(along).value) for pad in pads)
    x, y = max(tilts, key=lambda tilt: math.hypot(*tilt), default=CENTRED)
    return round_dead_zone(x, y, dead_zone)
