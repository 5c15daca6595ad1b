"""Which bodies a query sees."""

from typing import NamedTuple

from ..jit.compiling import compiled
from .tables import Geometry

# Bits of `Filter.flags`.
SKIP_MOVED = 1  # Leave out the bodies that moved in the last `World.step`.


class Filter(NamedTuple):
    mask: int  # One bit for each layer.
    ignore: int  # A body's slot, or NONE.
    flags: int


@compiled
def accepts(geometry: Geometry, filter: Filter, slot: int) -> bool:
    """The one place that decides whether a hit on a body counts."""
    body = geometry.bodies[slot]
    is_skipped = slot == filter.ignore or (body.moved and filter.flags & SKIP_MOVED != 0)
    return body.layer_bit & filter.mask != 0 and not is_skipped
