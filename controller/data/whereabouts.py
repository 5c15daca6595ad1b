"""Which triggers a character is in. There may be any number, so this is kept beside its row."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce
from operator import xor

from ...world import Body
from ...world.world import token_in
from .results import Event


@dataclass(frozen=True, slots=True)
class Whereabouts:
    inside: tuple[Body, ...] = field(compare=False)
    events: tuple[Event, ...] = field(compare=False)  # Of the last step that had any.
    tokens: int  # The XOR of those of `inside`, which is all that the tick knows of them.

    @staticmethod
    def of(inside: Iterable[Body], events: Iterable[Event]) -> "Whereabouts":
        inside = tuple(inside)
        return Whereabouts(inside, tuple(events), reduce(xor, map(token_in, inside), 0))

    def saved(self, has_events: bool) -> "Whereabouts":
        """Without the events, unless they are those of the last step."""
        if has_events or not self.events:
            return self
        return Whereabouts(self.inside, (), self.tokens) if self.inside else NOWHERE


NOWHERE = Whereabouts((), (), 0)
