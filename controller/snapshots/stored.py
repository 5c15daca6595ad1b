"""Characters as they are stored. One is stored just as a crowd is, with a column for each field.

In memory a character knows a body by its slot, which means nothing in another world. Here it is
an index into a list of labels.
"""

from itertools import chain
from typing import NamedTuple

import msgspec
import numpy as np

from ...world.collision.store import NO_BODY, TELEPORTS
from ...world.collision.tables import NONE
from ...world.math.transform import Quaternion, make_transform
from ...world.math.vec3 import ZERO
from ...world.snapshots.census import BodyLabel, Census
from ...world.snapshots.envelope import Count, Stored, damaged
from ..data.frame import WORLD_FRAME
from ..data.state import CLIMB, HANG, MANTLE, WALK
from ..data.whereabouts import Whereabouts
from .columns import CONTACTS, GONE, ROWS
from .stored_triggers import StoredTriggers, load_triggers, store_triggers

_ANCHOR, _GENERATION = ROWS.at("anchor.body"), ROWS.at("anchor.generation")
_SEEN_EDITS, CONTACT_COUNT = ROWS.at("seen_edits"), ROWS.at("result.contact_count")


class StoredCharacters(Stored):
    count: Count
    fields: dict[str, bytes]
    contacts: dict[str, bytes]  # Each character's, after those of the one before it.
    bodies: list[BodyLabel]
    ignored: dict[Count, list[Count]] = msgspec.field(default_factory=dict)  # By row.
    triggers: dict[Count, StoredTriggers] = msgspec.field(default_factory=dict)


class SavedStates(NamedTuple):
    """Some characters, in terms of one world."""

    rows: np.ndarray
    contacts: np.ndarray
    ignored: dict[int, tuple[int, ...]]  # The serials of bodies, for each row that has some.
    whereabouts: dict[int, Whereabouts]  # The same for triggers.


def store(states: SavedStates, census: Census) -> StoredCharacters:
    rows, contacts, slot_of = states.rows.copy(), states.contacts.copy(), census.slot_by_serial
    ignored = {
        row: found
        for row, serials in states.ignored.items()
        if (found := [slot_of[serial] for serial in serials if serial in slot_of])
    }
    slots, seen = _bodies_in(rows, contacts)
    met, which = np.unique(slots, return_inverse=True)
    # A slot may have gone to another body since the character's last step.
    is_there = np.array([census.added_at(slot) for slot in met.tolist()])[which] <= seen
    kept = census.by_rank(set(slots[is_there].tolist()).union(*ignored.values()))
    places = {slot: place for place, slot in enumerate(kept)}
    indices = np.array([places.get(slot, GONE) for slot in met.tolist()])[which]
    _set_bodies(rows, contacts, np.where(is_there, indices, np.where(slots == NONE, NONE, GONE)))
    rows[:, _GENERATION] &= np.where(rows[:, _ANCHOR] == GONE, 0, TELEPORTS)
    return StoredCharacters(
        len(rows), ROWS.store(rows), CONTACTS.store(contacts), list(map(census.label, kept)),
        {row: sorted(places[slot] for slot in found) for row, found in ignored.items()},
        store_triggers(states.whereabouts, census),
    )  # fmt: skip


def load(stored: StoredCharacters, census: Census, strict: bool) -> SavedStates:
    """Unless `strict`, a body that this world lacks counts as removed.

    The caller has checked the count.
    """
    rows = ROWS.load(stored.fields, stored.count)
    contacts = CONTACTS.load(stored.contacts, int(rows[:, CONTACT_COUNT].sum()))
    indices, seen = _bodies_in(rows, contacts)
    highest = max(chain([indices.max(initial=NONE)], *stored.ignored.values()))
    if (
        highest >= len(stored.bodies)
        or max([*stored.ignored, *stored.triggers], default=-1) >= stored.count
    ):
        damaged("it refers to a body or a character that it does not list")
    if any(stored.bodies[at].is_character for at in set(rows[:, _ANCHOR].tolist()) if at >= 0):
        damaged("a character is carried by another")
    _check(rows)
    _check_frames(rows)
    found = [census.find(label) if strict else census.look_for(label) for label in stored.bodies]
    triggers = {row: load_triggers(each, census, strict) for row, each in stored.triggers.items()}
    slots = np.array([*found, NO_BODY, NONE])[indices]  # GONE and NONE index from the end.
    for slot, edits in set(zip(slots.tolist(), seen.tolist(), strict=True)):
        census.backdate(slot, edits)
    _set_bodies(rows, contacts, slots)
    anchors = rows[:, _ANCHOR].tolist()
    generations = {slot: census.first_generation(slot) for slot in set(anchors) - {NONE}}
    rows[:, _GENERATION] |= np.array([generations.get(slot, 0) for slot in anchors], np.int64)
    ignored = {
        row: tuple(sorted({census.serial_at(found[at]) for at in each if found[at] != NO_BODY}))
        for row, each in stored.ignored.items()
    }
    return SavedStates(rows, contacts, ignored, triggers)


def _check(rows: np.ndarray) -> None:
    """What the tick takes for granted, beyond the range of each field."""
    numbers, mode = rows.view(np.float64), rows[:, ROWS.at("mode")]
    normals = numbers[:, ROWS.spans["ground.normal"]]
    no_ground = (rows[:, ROWS.at("ground.body")] == NONE) | (normals[:, 1] < 1e-9)
    if (np.abs(np.linalg.norm(normals, axis=1) - 1) > 1e-3).any():
        damaged("the ground's normal is not of length 1")
    if ((mode == WALK) & no_ground).any():
        damaged("a character walks on nothing")
    if (np.isin(mode, (MANTLE, HANG, CLIMB)) & (rows[:, _ANCHOR] == NONE)).any():
        damaged("a character climbs onto nothing")


def _check_frames(rows: np.ndarray) -> None:
    def field(name: str) -> np.ndarray:
        return rows.view(np.float64)[:, ROWS.spans[name]]

    for name in ("frame.rotation", "up.visual_rotation", "up.assigned"):
        if (np.abs(np.linalg.norm(field(name), axis=1) - 1) > 1e-6).any():
            damaged(f"{name} is not of length 1")
    parts = np.stack([field(f"frame.transform.{name}") for name in WORLD_FRAME._fields], axis=1)
    is_turned = rows[:, ROWS.at("frame.is_turned")] != 0
    x, y, z, w = field("frame.rotation").T
    axes = np.array(make_transform(ZERO, Quaternion(x, y, z, w))[1:]).transpose(2, 0, 1)
    if (np.abs(parts[:, 1:] - axes) > 1e-6).any() or (parts[~is_turned] != WORLD_FRAME).any():
        damaged("a character's frame does not fit its rotation")


def _bodies_in(rows: np.ndarray, contacts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every reference to a body, in one array, and the world's count of edits when it was made."""
    seen = rows[:, _SEEN_EDITS]
    references = rows[:, ROWS.bodies].ravel(), contacts[:, CONTACTS.bodies].ravel()
    counts = np.repeat(seen, len(ROWS.bodies)), np.repeat(seen, rows[:, CONTACT_COUNT])
    return np.concatenate(references), np.concatenate(counts)


def _set_bodies(rows: np.ndarray, contacts: np.ndarray, references: np.ndarray) -> None:
    split = len(rows) * len(ROWS.bodies)
    rows[:, ROWS.bodies] = references[:split].reshape(-1, len(ROWS.bodies))
    contacts[:, CONTACTS.bodies] = references[split:, None]
