"""The prefab's keys. As with the stock controller, `held_keys` walks and `jump()` jumps."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import TypeAlias

from ursina.input_handler import held_keys

from ...controller import Intent
from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from ..player.keys import KeyBindings, Keys

KeyMap: TypeAlias = Mapping[str, str | Sequence[str] | None]

_STOCK_KEYS = {
    "forward": ("w",),
    "back": ("s",),
    "left": ("a",),
    "right": ("d",),
    "jump": ("space",),
}
_JUMP = "jump()"  # The only key that ticks know for jumping. `press_jump` presses it.


class PrefabKeys(Keys):
    def __init__(self, changes: KeyMap | None) -> None:
        bound = _bound_keys(changes)
        self.jump_keys, bound["jump"] = bound["jump"], (_JUMP,)
        super().__init__(KeyBindings(**bound))
        self._names = [key for keys in (*bound.values(), self.jump_keys) for key in keys]
        self._names.remove(_JUMP)
        self._last_held: list[object] = []
        self._jump_key_down = False
        self.jump_held = False
        self._last_intent, self._last_yaw, self._is_settled = Intent(), 0.0, False

    def handle(self, event: str) -> None:
        super().handle(event)
        self._is_settled = False

    def take_intent(self, yaw: float) -> Intent:
        """While nothing changes this is the same object, which spares its users their work too."""
        if not (self._is_settled and yaw == self._last_yaw):
            self._last_intent, self._last_yaw = super().take_intent(yaw), yaw
            self._is_settled = self._is_settled or self._has_shown_every_change()
        return self._last_intent

    def _has_shown_every_change(self) -> bool:
        return not any(button._unseen for button in self._buttons.values())

    def poll(self) -> None:
        """Catch up with `held_keys`, which games write to, and which sees releases in a pause."""
        held = list(map(held_keys.get, self._names))
        if held == self._last_held:
            return
        self._last_held = list(held)
        for key, is_down in zip(self._names, held, strict=True):
            self.handle(key if is_down else f"{key} up")
        if self._jump_key_down and not self._is_jump_key_down():
            self.release_jump()

    def notice(self, event: str) -> bool:
        """Take an event, so that a tap within one frame counts. True for a jump key's press."""
        self._last_held = []
        self.handle(event)
        key = event.replace("mouse down", "mouse")
        if key in self.jump_keys:
            return True
        if key.removesuffix(" up") in self.jump_keys:
            self.release_jump()
        return False

    def press_jump(self) -> None:
        self.release_jump()
        self.handle(_JUMP)
        self.jump_held, self._jump_key_down = True, self._is_jump_key_down()

    def release_jump(self) -> None:
        self.handle(f"{_JUMP} up")
        self.jump_held = self._jump_key_down = False

    def _is_jump_key_down(self) -> bool:
        return any(map(held_keys.get, self.jump_keys))


def _bound_keys(changes: KeyMap | None) -> dict[str, tuple[str, ...]]:
    bound: dict[str, tuple[str, ...]] = {
        action: _STOCK_KEYS.get(action, ()) for action in asdict(KeyBindings())
    }
    if not isinstance(changes, Mapping | None):
        checks.refuse("keys", 'a dict such as {"sprint": "left shift"}', changes)
    for action, keys in (changes or {}).items():
        if action not in bound:
            raise ValueError(
                f'keys has no action "{action}"{did_you_mean(str(action), list(bound))}'
            )
        names = (keys,) if isinstance(keys, str) else keys or ()
        if not isinstance(names, Sequence) or not all(isinstance(key, str) for key in names):
            checks.refuse(f'keys["{action}"]', "a key's name, a list of them, or None", keys)
        bound[action] = tuple(key.replace("mouse down", "mouse") for key in names)
    return bound
