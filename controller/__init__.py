"""A kinematic capsule character: its settings, what it is asked to do, and what it reports."""

from .character import Character, warm_up
from .crowd.crowd import Crowd
from .crowd.snapshots import CrowdSnapshot
from .data.intent import Intent
from .data.results import Event, EventKind, Ground, Hold, Mantle, Mode, Push
from .data.settings import Settings
from .snapshots.character_snapshot import Snapshot

__all__ = [
    "Character",
    "Crowd",
    "CrowdSnapshot",
    "Event",
    "EventKind",
    "Ground",
    "Hold",
    "Intent",
    "Mantle",
    "Mode",
    "Push",
    "Settings",
    "Snapshot",
    "warm_up",
]
