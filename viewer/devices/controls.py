"""Routes the keyboard, the mouse and the gamepad: to the walk, the look, a command or the panel."""

import math
import time
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from direct.showbase.DirectObject import DirectObject

from ..config.bindings import Bindings
from ..config.view_options import ViewOptions
from ..player.first_person import FirstPerson
from ..player.keys import Keys
from .gamepad import CENTRED, Gamepad
from .keyboard import Keyboard
from .pointer import Pointer

_REPEATING = ("tick_back", "tick_forward", "closer", "further")  # while their key is held
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.5, 0.04  # seconds


class Interface(Protocol):
    """What takes input before the game does."""

    visible: bool

    @property
    def has_mouse(self) -> bool: ...

    @property
    def has_keyboard(self) -> bool: ...


class Controls:
    """`commands` are called by their action's name, and `on_digit` for a digit that has none."""

    def __init__(
        self,
        app: Any,
        player: FirstPerson,
        options: ViewOptions,
        commands: Mapping[str, Callable[[], object]],
        on_digit: Callable[[int], None],
    ) -> None:
        self._window = app.win
        self._player, self._options = player, options
        self._commands, self._on_digit = commands, on_digit
        self.keyboard = Keyboard(app, self.handle)
        self.pointer = Pointer(app.win)
        self.gamepad = Gamepad(app.devices)
        self.interface: Interface | None = None
        self._held: dict[str, str] = {}  # each key that is down, and its action
        self._next_repeat = math.inf  # by the wall clock, as the keyboard's own repeat is
        self._focused = self._has_left = False
        self.rebind(Bindings())
        self._events = DirectObject()
        self._events.accept("window-event", self._on_window_event)

    def rebind(self, bindings: Bindings) -> None:
        self.bindings = bindings
        bindings.key_caps = self.keyboard.key_caps()
        self._player.keys = Keys(bindings.for_walking())
        self._held.clear()

    def is_held(self, action: str) -> bool:
        return action in self._held.values()

    def poll(self, frame_time: float) -> None:
        """Once a frame, take what sends no events: the mouse's motion and the gamepad."""
        options, gamepad, look = self._options, self.gamepad, self._player.look
        right, up = self.pointer.take_motion()
        degrees = options.sensitivity
        look.turn(right * degrees, up * (-degrees if options.invert else degrees))

        self._repeat()

        # A gamepad reaches every program at once, also those that the user has left.
        events = gamepad.poll(options.dead_zone)
        if self._has_left:
            return
        for event in events:
            self._route(event)
        self._player.keys.stick = gamepad.move
        right, up = gamepad.look
        # Turning grows with the square of the tilt, which leaves room for fine aim.
        degrees = options.stick_speed * frame_time * math.hypot(right, up)
        look.turn(right * degrees, up * (-degrees if options.invert_stick else degrees))

    def handle(self, event: str) -> None:
        """Take a press or a release of a key or a mouse button: "w", "left mouse up"."""
        interface, captured = self.interface, self.pointer.captured
        if event.endswith(("mouse", "scroll up", "scroll down")):
            if interface and interface.has_mouse:
                return
            if event == "left mouse" and not captured:
                self.pointer.capture(True)
                return
        if event.startswith("right mouse"):
            self.pointer.dragging = event == "right mouse"
        if event.endswith("control") and interface and interface.visible and not captured:
            return  # It is the start of a Ctrl+click.
        if interface and interface.has_keyboard:
            self._release_all()
        else:
            self._route(event)

    def _route(self, event: str) -> None:
        self._player.keys.handle(event)
        action = self.bindings.action_of(event)
        if action is not None:
            self._held[event] = action
            self._next_repeat = time.monotonic() + _REPEAT_DELAY
            if action in self._commands:
                self._commands[action]()
        elif event.endswith(" up"):
            self._held.pop(event.removesuffix(" up"), None)
        elif event.isdecimal():
            self._on_digit(int(event))

    def _repeat(self) -> None:
        if time.monotonic() >= self._next_repeat:
            self._next_repeat = time.monotonic() + _REPEAT_INTERVAL
            for action in filter(self.is_held, _REPEATING):
                self._commands[action]()

    def _release_all(self) -> None:
        self._player.keys.release_all()
        self._player.keys.stick = CENTRED
        self._held.clear()

    def _on_window_event(self, window: Any) -> None:
        if window != self._window:
            return
        focused = window.getProperties().getForeground()
        if focused != self._focused:
            self._focused, self._has_left = focused, not focused
            if not focused:
                self._release_all()
                self.keyboard.forget_keys()
                self.pointer.dragging = False
                self.pointer.capture(False)
