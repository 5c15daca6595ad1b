"""Calls the game's own code: `before_tick`, and `on_land` with the other events."""

import inspect
from collections.abc import Callable
from typing import Any

from panda3d.core import NodePath

from ....controller import Event, EventKind, Intent
from ....world.inputs import checks

_CALLBACKS = {
    EventKind.JUMPED: "on_jump",
    EventKind.LANDED: "on_land",
    EventKind.STEPPED: "on_step",
    EventKind.BUMPED_HEAD: "on_bump_head",
    EventKind.MANTLE_STARTED: "on_mantle_start",
    EventKind.MANTLE_FINISHED: "on_mantle_finish",
    EventKind.CRUSHED: "on_crush",
    EventKind.ENTERED: "on_enter",
    EventKind.EXITED: "on_exit",
}


def ask_for_intent(entity: Any, intent: Intent, dt: float) -> Intent:
    intent = entity.before_tick(intent, dt)
    if not isinstance(intent, Intent):
        checks.refuse("the value that before_tick returns", "an Intent", intent)
    return intent


def report(entity: Any, events: tuple[Event, ...]) -> None:
    for event in events:
        callback = getattr(entity, _CALLBACKS.get(event.kind, ""), None)
        if callback and not entity.isEmpty() and _is_news(event, events):
            _call(callback, event)


def _is_news(event: Event, events: tuple[Event, ...]) -> bool:
    owner = event.body.user_data if event.body else None
    if owner is None or not isinstance(owner, NodePath):
        return True
    if event.kind is EventKind.ENTERED and (owner.isEmpty() or owner.isStashed()):
        return False  # Somebody else took this coin in the same frame.
    # A trigger that is rescaled gets a new body, which is entered as the old one is left.
    others = (other.body for other in events if other.body and other.kind is not event.kind)
    return not any(body.user_data is owner and body is not event.body for body in others)


def _call(callback: Callable[..., object], event: Event) -> None:
    """Ursina's callbacks take no argument, so the event goes only to one that asks for it."""
    try:
        parameters = inspect.signature(callback).parameters.values()
    except ValueError:  # Some built-in functions do not say.
        parameters = ()
    if any(p.default is p.empty and p.kind < p.KEYWORD_ONLY for p in parameters):
        callback(event)
    else:
        callback()
