"""The named fields of a stored character, and what each may hold.

A snapshot that lacks a field gives it the value that a character has when it is just placed.
"""

from ...world.collision.overlaps import ContactRow
from ...world.collision.store import TELEPORTS
from ...world.collision.tables import NONE
from ...world.inputs.checks import MAX_DT
from ...world.jit.records import Record
from ...world.snapshots.columns import UNIT, Columns
from ..collide.unstick import DIRECTIONS, THROUGH_FACES
from ..data.fields import describe
from ..data.mover import CROSSED, MAX_CONTACTS, TickResult
from ..data.settings import Settings
from ..data.state import PASSES_ALL, SWIM, State, just_placed_state

GONE = -2  # In place of a body that had been removed when the snapshot was taken.
_SETTINGS = {field.name: field.valid for field in describe(Settings) if field.kind == "number"}

# Compiled code checks nothing, so every whole number is listed here.
RANGES = {
    ".body": (GONE, 2**53),  # Every field that holds a slot is called this, and is translated.
    ".normal": UNIT,
    "mode": (0, SWIM),
    "radius": _SETTINGS["radius"],
    "height": _SETTINGS["height"],
    "current_skin": _SETTINGS["skin"],
    "anchor.generation": (0, TELEPORTS),
    "anchor.forward": UNIT,
    "up.assigned": UNIT,
    "passing": (0, PASSES_ALL),
    "walk.face": (NONE, 2**53),
    "progress.reversals": (0, 2**53),
    "seen_moves": (0, 2**53),
    "seen_edits": (0, 2**53),
    "jump.air_jumps_used": (0, 2**53),
    "wall.kick_normal": UNIT,
    "mantle.progress": (0, 1),
    "mantle.facing": UNIT,
    "search.attempt": (0, THROUGH_FACES),
    "search.direction": (0, DIRECTIONS - 1),
    "search.distance": (0, 1e5),
    "search.closed": (0, 2**DIRECTIONS - 1),
    "search.shortest": (0, 1e5),
    "push.parting_ticks": (0, 2**53),
    "push.held_back": (0, 1),
    "result.push_time": (0, MAX_DT),
    "result.events": (0, 2 * CROSSED - 1),
    "result.work": (0, 2**53),
    "result.contact_count": (0, MAX_CONTACTS),
}
# These mean nothing between ticks.
_PASSING = (
    "result.filter.",
    "result.passage.",
    "result.trace_count",
    "result.neighbor_count",
    "result.sweep_work",
)


class SavedRow(Record):
    """The start of a `CharacterRow`: all but its settings."""

    state: State
    result: TickResult


ROWS = Columns(SavedRow, just_placed_state() + bytes(TickResult.size), RANGES, _PASSING)
CONTACTS = Columns(ContactRow, bytes(ContactRow.size), RANGES)
