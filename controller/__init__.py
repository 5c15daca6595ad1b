"""A kinematic capsule character: its settings, what it is asked to do, and what it reports."""

from .character import Character, warm_up
from .intent import Intent
from .results import Event, EventKind, Ground, Mantle, Mode
from .settings import Settings

__all__ = [
    "Character",
    "Event",
    "EventKind",
    "Ground",
    "Intent",
    "Mantle",
    "Mode",
    "Settings",
    "warm_up",
]
