"""Everything that a key or a gamepad button can do, and which one does it."""

import string
from collections.abc import Collection, Mapping
from dataclasses import asdict, fields
from typing import Any, NamedTuple

from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from ..player.keys import KeyBindings

Names = tuple[str, ...]


class Action(NamedTuple):
    meaning: str
    keys: Names
    gamepad: Names = ()


_WALK = KeyBindings()
ACTIONS = {
    "forward": Action("walk forward", _WALK.forward),
    "left": Action("walk left", _WALK.left),
    "back": Action("walk back", _WALK.back),
    "right": Action("walk right", _WALK.right),
    "jump": Action("jump, or fly up", _WALK.jump, ("a",)),
    "sprint": Action("sprint, or fly fast", _WALK.sprint, ("left stick", "right trigger")),
    "crouch": Action("crouch, or fly down", _WALK.crouch, ("b", "left trigger")),
    "look_left": Action("look left", _WALK.look_left),
    "look_right": Action("look right", _WALK.look_right),
    "look_up": Action("look up", _WALK.look_up),
    "look_down": Action("look down", _WALK.look_down),
    "respawn": Action("go back to the start or a checkpoint", ("r",), ("back",)),
    "next_scene": Action("switch to the next scene", ("n",), ("dpad up",)),
    "third_person": Action("switch between first and third person", ("v",), ("y",)),
    "closer": Action("bring the camera closer", ("scroll up",)),
    "further": Action("move the camera away", ("scroll down",)),
    "fly": Action("fly, then drop the character there", ("f",)),
    "debug_view": Action("show or hide the debug view", ("b",), ("right stick",)),
    "plots": Action("show or hide the plots", ("g",)),
    "pause": Action("pause or play", ("p",), ("start",)),
    "rewind": Action("hold to go back in time", ("q",), ("left shoulder",)),
    "fast_forward": Action("hold to go forward again", ("e",), ("right shoulder",)),
    "tick_back": Action("go back one tick", (",",), ("dpad left",)),
    "tick_forward": Action("go forward one tick", (".",), ("dpad right",)),
    "slow_motion": Action("step through the slow motions", ("t",), ("dpad down",)),
    "take_over": Action("take control at the tick shown", ("enter",), ("x",)),
    "panel": Action("show or hide the panel", ("tab",)),
    "free_mouse": Action("free the mouse", ("escape",)),
    "help": Action("show or hide the key help", ("h",)),
    "readout": Action("show or hide the position readout", ("i",)),
    "fullscreen": Action("enter or leave full screen", ("f11",)),
    "quit": Action("close the playground", ("f10",)),
}

_WHEEL = ("scroll up", "scroll down")  # released as soon as they are pressed
_HELD = (*(field.name for field in fields(KeyBindings)), "rewind", "fast_forward")
KEY_NAMES = (
    *string.ascii_lowercase,
    *string.digits,
    *"`-=[]\\;',./",
    *(f"f{number}" for number in range(1, 13)),
    *("space", "tab", "enter", "escape", "backspace", "caps_lock"),
    *("insert", "delete", "home", "end", "page up", "page down"),
    *(f"{way} arrow" for way in ("left", "right", "up", "down")),
    *(f"{side}{key}" for key in ("shift", "control", "alt") for side in ("", "left ", "right ")),
    *("left mouse", "middle mouse", "right mouse", "mouse4", "mouse5", *_WHEEL),
)
BUTTON_NAMES = (
    *("a", "b", "x", "y", "back", "start"),
    *(f"{side} {part}" for part in ("shoulder", "trigger", "stick") for side in ("left", "right")),
    *(f"dpad {way}" for way in ("left", "right", "up", "down")),
)
_SPELLINGS = {"ctrl": "control", "esc": "escape", "return": "enter", "spacebar": "space"}
_SHORT = {"control": "Ctrl", "escape": "Esc", ",": "Comma", ".": "Period"}


class Bindings:
    """The defaults with a user's changes. Raises ValueError, naming the entry at fault."""

    def __init__(
        self, keys: Mapping[str, Any] | None = None, gamepad: Mapping[str, Any] | None = None
    ) -> None:
        self.keys = _merged("keys", keys or {}, KEY_NAMES)
        self.gamepad = _merged("gamepad", gamepad or {}, BUTTON_NAMES)
        self.key_caps: Mapping[str, str] = {}  # What a layout prints on a key, by its place.
        self._events = {
            action: (*self.keys[action], *(f"gamepad {name}" for name in self.gamepad[action]))
            for action in ACTIONS
        }
        self._actions = {key: action for action, keys in self._events.items() for key in keys}

    def action_of(self, key: str) -> str | None:
        return self._actions.get(key)

    def for_walking(self) -> KeyBindings:
        return KeyBindings(**{action: self._events[action] for action in asdict(_WALK)})

    def label(self, *actions: str) -> str:
        """The first key of each action, as the screen shows it: "Q, E"."""
        keys = (self.keys[action][0] for action in actions if self.keys[action])
        caps = (_short(self.key_caps.get(key, key)) for key in keys)
        return (" " if len(actions) > 2 else ", ").join(caps)


def _short(key: str) -> str:
    if key.endswith(("shift", "control", "alt")):
        key = key.split()[-1]
    return _SHORT.get(key, key.capitalize())


def _merged(table: str, changes: Mapping[str, Any], valid: Collection[str]) -> dict[str, Names]:
    """A key that the user gives to one action is taken from the action that had it by default."""
    chosen: dict[str, Names] = {}
    owners: dict[str, str] = {}
    for written, value in changes.items():
        action, place = written.lower(), f"[{table}] {written}"
        if action not in ACTIONS:
            raise ValueError(f"{place}: there is no such action{did_you_mean(action, ACTIONS)}")
        chosen[action] = _names(place, value, valid)
        for name in chosen[action]:
            if owners.setdefault(name, action) != action:
                raise ValueError(f'{place}: "{name}" is also given to {owners[name]}; choose one')
            if name in _WHEEL and action in _HELD:
                raise ValueError(f"{place}: the wheel cannot be held down; choose a key")
    return {
        name: chosen.get(name, tuple(key for key in getattr(action, table) if key not in owners))
        for name, action in ACTIONS.items()
    }


def _names(place: str, value: Any, valid: Collection[str]) -> Names:
    if value == "":
        return ()
    names = []
    for item in value if isinstance(value, list) else [value]:
        if type(item) not in (str, int):
            checks.refuse(place, 'a name in quotes, or a list such as ["w", "up arrow"]', value)
        name = " ".join(_SPELLINGS.get(word, word) for word in str(item).lower().split())
        if name not in valid:
            hint = did_you_mean(name, valid)
            raise ValueError(f'{place}: no key or button is called "{item}"{hint}')
        either_side = name in ("shift", "control", "alt")
        names += [f"left {name}", f"right {name}"] if either_side else [name]
    return tuple(names)
