"""The prefab's keys. As with the stock controller, `held_keys` walks and `jump()` jumps."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TypeAlias

from ursina.input_handler import held_keys

from ...controller import Character, Intent
from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from ...world.math.pose import direction_of_yaw
from ..player.frames import from_frame
from ..player.keys import KeyBindings
from ..player.look import tilted

KeyMap: TypeAlias = Mapping[str, str | Sequence[str] | None]

_STOCK_KEYS = {"forward": "w", "back": "s", "left": "a", "right": "d", "jump": "space"}
# Enough for a release, a press and its release. More would replay stale taps after a stall.
_MAX_JUMP_CHANGES = 3


class PrefabKeys:
    """It reads `held_keys`, which games write to, and which sees releases during a pause."""

    def __init__(self, changes: KeyMap | None) -> None:
        self._bound = _bound_keys(changes)
        self._names = [key for keys in self._bound.values() for key in keys]
        self.can_look = any(keys for action, keys in self._bound.items() if "look" in action)
        self.jump_held = self._jump_key_down = False
        self._jump_changes: deque[bool] = deque(maxlen=_MAX_JUMP_CHANGES)  # Each tick sees one.
        self._taps: set[str] = set()
        self._inputs, self._intent = (), Intent()

    def notice(self, event: str) -> bool:
        """Take an event, so that a tap between two ticks counts. True for a jump key's press."""
        key = event.replace("mouse down", "mouse")
        if key in self._names:
            self._taps.add(key)
        elif key.removesuffix(" up") in self._bound["jump"]:
            self.release_jump()
        return key in self._bound["jump"]

    def take_intent(self, yaw: float) -> Intent:
        """While nothing changes this is the same object, which spares its users their work too."""
        if self._jump_key_down and not self._is_jump_key_down():
            self.release_jump()
        jump = self._jump_changes.popleft() if self._jump_changes else self.jump_held
        inputs = (yaw, jump, *self._taps, *map(held_keys.get, self._names))
        if inputs != self._inputs:
            ahead, aside = self._axis("forward", "back"), self._axis("right", "left")
            # As in the stock controller, the amounts give the direction and not the speed.
            x, _, z = direction_of_yaw(yaw) / (math.hypot(ahead, aside) or 1.0)
            move = (ahead * x + aside * z, ahead * z - aside * x)
            sprint, crouch = self._amount("sprint") != 0, self._amount("crouch") != 0
            self._intent = Intent(move=move, jump=jump, sprint=sprint, crouch=crouch)
        self._inputs = inputs
        self._taps.clear()
        return self._intent

    def look_direction(self) -> tuple[float, float]:
        """Which way the look keys turn the view now: right and up."""
        return self._axis("look_right", "look_left"), self._axis("look_up", "look_down")

    def press_jump(self) -> None:
        self.release_jump()
        self._jump_changes.append(True)
        self.jump_held, self._jump_key_down = True, self._is_jump_key_down()

    def release_jump(self) -> None:
        if self.jump_held:
            self._jump_changes.append(False)
        self.jump_held = self._jump_key_down = False

    def _is_jump_key_down(self) -> bool:
        return any(map(held_keys.get, self._bound["jump"]))

    def _amount(self, action: str) -> float:
        """Games copy a stick's axis into `held_keys`, so this may be negative or a fraction."""
        amounts = (held_keys.get(key) or key in self._taps for key in self._bound[action])
        return float(max(amounts, key=abs, default=0))

    def _axis(self, positive: str, negative: str) -> float:
        return self._amount(positive) - self._amount(negative)


def along_the_view(character: Character, intent: Intent, yaw: float, pitch: float) -> Intent:
    """A swimmer's way forward is where the player looks, up or down."""
    if len(intent.move) == 3:
        return intent
    return intent.replace(move=from_frame(character, tilted(intent.move, yaw, pitch)))


def _bound_keys(changes: KeyMap | None) -> dict[str, tuple[str, ...]]:
    bound: dict[str, tuple[str, ...]] = dict.fromkeys(asdict(KeyBindings()), ())
    if not isinstance(changes, Mapping | None):
        checks.refuse("keys", 'a dict such as {"sprint": "left shift"}', changes)
    for action, keys in {**_STOCK_KEYS, **(changes or {})}.items():
        if action not in bound:
            hint = did_you_mean(str(action), bound)
            raise ValueError(f'keys names the action "{action}", which does not exist{hint}')
        names = (keys,) if isinstance(keys, str) else keys or ()
        if not isinstance(names, Sequence) or not all(isinstance(key, str) for key in names):
            checks.refuse(f'keys["{action}"]', "a key's name, a list of names, or None", keys)
        bound[action] = tuple(key.replace("mouse down", "mouse") for key in names)
    return bound
