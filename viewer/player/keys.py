"""From key presses to one Intent a tick."""

from collections import deque
from dataclasses import asdict, dataclass

from ...controller import Intent
from ...world.math.pose import direction_of_yaw

# Enough for a release, a press and its release. More would replay stale taps after a stall.
_MAX_UNSEEN_CHANGES = 3


@dataclass(frozen=True, kw_only=True)
class KeyBindings:
    """The keys of each action, by Ursina's names. An action with no keys is off."""

    forward: tuple[str, ...] = ("w",)
    back: tuple[str, ...] = ("s",)
    left: tuple[str, ...] = ("a",)
    right: tuple[str, ...] = ("d",)
    jump: tuple[str, ...] = ("space",)
    sprint: tuple[str, ...] = ("left shift", "right shift")
    crouch: tuple[str, ...] = ("left control", "right control", "c")
    look_left: tuple[str, ...] = ("left arrow",)
    look_right: tuple[str, ...] = ("right arrow",)
    look_up: tuple[str, ...] = ("up arrow",)
    look_down: tuple[str, ...] = ("down arrow",)


class _Button:
    """One action. Ticks see each change in turn, so a tap between two ticks is never lost."""

    def __init__(self, keys: tuple[str, ...]) -> None:
        self._keys = keys
        self._down: set[str] = set()
        self._unseen: deque[bool] = deque(maxlen=_MAX_UNSEEN_CHANGES)

    @property
    def held(self) -> bool:
        return bool(self._down)

    def handle(self, event: str) -> None:
        was_held = self.held
        key = event.replace("mouse down", "mouse")
        if key in self._keys:
            self._down.add(key)
        elif event.endswith(" up"):
            self._down.discard(event.removesuffix(" up"))
        if self.held != was_held:
            self._unseen.append(self.held)

    def take(self) -> bool:
        return self._unseen.popleft() if self._unseen else self.held

    def drop_taps(self) -> None:
        self._unseen.clear()

    def release(self) -> None:
        self._down.clear()
        self.drop_taps()


class Keys:
    """Collects Ursina's key events between ticks."""

    def __init__(self, bindings: KeyBindings | None = None) -> None:
        bound = asdict(bindings or KeyBindings())
        self._buttons = {action: _Button(keys) for action, keys in bound.items()}
        self.stick = (0.0, 0.0)  # a gamepad's right and ahead, which add to the keys'

    def handle(self, event: str) -> None:
        """Take what Ursina passes to `input`, such as "w" or "w up"."""
        for button in self._buttons.values():
            button.handle(event)

    def release_all(self) -> None:
        """Forget every key, for when their releases will go elsewhere."""
        for button in self._buttons.values():
            button.release()

    def drop_taps(self) -> None:
        """Forget presses that are over, for when no tick was running to see them."""
        for button in self._buttons.values():
            button.drop_taps()

    def is_held(self, action: str) -> bool:
        return self._buttons[action].held

    def take_intent(self, yaw: float) -> Intent:
        """The next tick's intent, for a player who faces `yaw` degrees right of +Z."""
        pressed = {action: button.take() for action, button in self._buttons.items()}
        ahead = pressed["forward"] - pressed["back"] + self.stick[1]
        aside = pressed["right"] - pressed["left"] + self.stick[0]
        sine, _, cosine = direction_of_yaw(yaw)
        return Intent(
            move=(ahead * sine + aside * cosine, ahead * cosine - aside * sine),
            jump=pressed["jump"],
            sprint=pressed["sprint"],
            crouch=pressed["crouch"],
        )

    def look_direction(self) -> tuple[int, int]:
        """Which way the look keys turn the view now: right and up, each -1, 0 or 1."""
        buttons = self._buttons
        return (
            buttons["look_right"].held - buttons["look_left"].held,
            buttons["look_up"].held - buttons["look_down"].held,
        )
