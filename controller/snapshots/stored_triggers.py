"""The triggers that a character is in, and its last events with them, as they are stored."""

from ...world.snapshots.census import BodyLabel, Census
from ...world.snapshots.envelope import Stored, damaged
from ..data.results import Event, EventKind
from ..data.whereabouts import Whereabouts


class StoredTriggers(Stored):
    inside: list[BodyLabel]
    events: list[tuple[bool, BodyLabel]]  # True for `entered`.


def store_triggers(by_row: dict[int, Whereabouts], census: Census) -> dict[int, StoredTriggers]:
    return {
        row: _stored(each, census) for row, each in by_row.items() if each.inside or each.events
    }


def _stored(whereabouts: Whereabouts, census: Census) -> StoredTriggers:
    events = [
        (event.kind is EventKind.ENTERED, census.label_of(event.body))
        for event in whereabouts.events
        if event.body
    ]
    return StoredTriggers([census.label_of(body) for body in whereabouts.inside], events)


def load_triggers(stored: StoredTriggers, census: Census, strict: bool) -> Whereabouts:
    """A removed trigger that this process knows nothing of is left out."""
    inside = [body for label in stored.inside if (body := census.body_for(label, strict))]
    if len(set(inside)) != len(inside):
        damaged("a character is in one trigger twice")
    events = [
        Event(EventKind.ENTERED if has_entered else EventKind.EXITED, body=body)
        for has_entered, label in stored.events
        if (body := census.body_for(label, strict))
    ]
    return Whereabouts.of(inside, events)
