"""A kinematic capsule character: its settings, what it is asked to do, and what it reports."""

from .character import Character, Snapshot, warm_up
from .crowd.crowd import Crowd
from .data.intent import Intent
from .data.results import Event, EventKind, Ground, Mantle, Mode
from .data.settings import Settings

__all__ = [
    "Character",
    "Crowd",
    "Event",
    "EventKind",
    "Ground",
    "Intent",
    "Mantle",
    "Mode",
    "Settings",
    "Snapshot",
    "warm_up",
]
