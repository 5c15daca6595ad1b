"""Reads keys by their place on the keyboard, and the mouse's buttons.

Ursina reads only letters and digits by place, and the other keys by what they type. On a Dvorak
layout, the key in W's place would then send both "w" and ",".
"""

from collections.abc import Callable
from typing import Any

from direct.showbase.DirectObject import DirectObject

# Panda3D's names, where they differ from Ursina's.
_NAMES = {
    **{f"arrow_{way}": f"{way} arrow" for way in ("left", "right", "up", "down")},
    **{
        f"{side[0]}{key}": f"{side} {key}"
        for side in ("left", "right")
        for key in ("shift", "control", "alt")
    },
    "page_up": "page up",
    "page_down": "page down",
    "mouse1": "left mouse",
    "mouse2": "middle mouse",
    "mouse3": "right mouse",
    "wheel_up": "scroll up",
    "wheel_down": "scroll down",
}


class Keyboard:
    """Passes on each press and each release once, by its name in config.toml: "w", "w up"."""

    def __init__(self, app: Any, handle: Callable[[str], None]) -> None:
        self._window, self._handle = app.win, handle
        self._down: set[str] = set()
        thrower = app.buttonThrowers[0].node()
        thrower.setRawButtonDownEvent("rawButtonDown")
        thrower.setRawButtonUpEvent("rawButtonUp")
        self._events = DirectObject()
        for ending, is_down in (("Down", True), ("Up", False)):
            self._events.accept(f"rawButton{ending}", self._on_key, [is_down])
            self._events.accept(f"button{ending}", self._on_button, [is_down])

    def forget_keys(self) -> None:
        """Call when their releases will go to another window."""
        self._down.clear()

    def key_caps(self) -> dict[str, str]:
        """What the user's layout prints on each letter and punctuation key."""
        layout, caps = self._window.getKeyboardMap(), {}
        for index in range(layout.getNumButtons()):
            place, mapped = layout.getRawButton(index).name, layout.getMappedButton(index).name
            cap = mapped if len(mapped) == 1 else layout.getMappedButtonLabel(index)
            if len(place) == len(cap) == 1 and not place.isdecimal():
                caps[place] = cap
        return caps

    def _on_key(self, is_down: bool, name: str) -> None:
        name = _NAMES.get(name, name)
        if not is_down:
            self._down.discard(name)
            self._handle(f"{name} up")
        elif name not in self._down:  # Some systems repeat a key that is held.
            self._down.add(name)
            self._handle(name)

    def _on_button(self, is_down: bool, name: str) -> None:
        name = name.rpartition("-")[2]  # Panda3D puts the modifiers first: "shift-mouse1".
        if name.startswith(("mouse", "wheel")):
            self._on_key(is_down, name)
