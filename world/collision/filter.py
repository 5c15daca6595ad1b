"""Which bodies a query sees."""

from typing import NamedTuple

from ..jit.compiling import compiled
from .tables import NONE, SERIAL_SHIFT, Geometry

# Bits of `Filter.flags`.
SKIP_MOVED = 1  # Leave out the bodies that moved in the last `World.step`.
SKIP_CHARACTERS = 2


class Filter(NamedTuple):
    mask: int  # One bit for each layer.
    ignore: int  # A body's slot, or NONE.
    flags: int
    ignored: int  # The first of a list of bodies to pass through, or NONE. See `is_listed`.


@compiled
def accepts(geometry: Geometry, filter: Filter, slot: int) -> bool:
    """The one place that decides whether a hit on a body counts."""
    body = geometry.bodies[slot]
    is_skipped = slot == filter.ignore or (body.moved and filter.flags & SKIP_MOVED != 0)
    if filter.ignored != NONE and not is_skipped:
        is_skipped = is_listed(geometry, filter.ignored, body.generation >> SERIAL_SHIFT)
    return body.layer_bit & filter.mask != 0 and not is_skipped


@compiled
def is_listed(geometry: Geometry, link: int, serial: int) -> bool:
    """A list is a chain of nodes that are in no tree. Each has a body's serial as its `first`."""
    while link != NONE and geometry.nodes[link].first != serial:
        link = geometry.nodes[link].skip
    return link != NONE
