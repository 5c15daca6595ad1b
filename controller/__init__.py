"""A kinematic capsule character: its settings, what it is asked to do, and what it reports."""

from . import posture  # noqa: F401  It declares an entry, which `warm_up` has to know of.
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
