"""Which bodies a query sees."""

from typing import NamedTuple

from ..jit.compiling import compiled
from .tables import BODY_TREE, NONE, SERIAL_SHIFT, TRIGGER_TREE, Geometry

# Bits of `Filter.flags`.
SKIP_MOVED = 1  # Leave out the bodies that moved in the last `World.step`.
SKIP_CHARACTERS = 2
ONLY_TRIGGERS = 4  # See the triggers in place of the solid bodies.
ONLY_ONE = 8  # See only the body that `ignore` would leave out.
SKIP_ONE_WAY = 16
ONLY_LADDERS = 32
ONLY_WATER = 64
SKIP_LOOSE = 128  # Leave out the bodies with a mass, but for one. See `skip_loose_but`.
SPARED_SHIFT = 16


class Filter(NamedTuple):
    mask: int  # One bit for each layer.
    ignore: int  # A body's slot, or NONE.
    flags: int
    ignored: int  # The first of a list of bodies to pass through, or NONE. See `is_listed`.


@compiled
def skip_loose_but(spared: int) -> int:
    """The flags for `SKIP_LOOSE`, with the slot of the body to spare, or NONE, in the high bits."""
    return SKIP_LOOSE | (spared - NONE) << SPARED_SHIFT


@compiled
def root_for(geometry: Geometry, filter: Filter) -> int:
    """Where the walk over the bodies starts."""
    return geometry.nodes[TRIGGER_TREE if filter.flags & ONLY_TRIGGERS else BODY_TREE].left


@compiled
def accepts(geometry: Geometry, filter: Filter, slot: int) -> bool:
    """The one place that decides whether a hit on a body counts."""
    body = geometry.bodies[slot]
    spared = (filter.flags >> SPARED_SHIFT) + NONE
    is_skipped = (
        (slot == filter.ignore) != (filter.flags & ONLY_ONE != 0)
        or (filter.flags & SKIP_LOOSE != 0 and body.mass > 0 and slot != spared)
        or (body.moved and filter.flags & SKIP_MOVED != 0)
        or (body.one_way and filter.flags & SKIP_ONE_WAY != 0)
        or (not body.ladder and filter.flags & ONLY_LADDERS != 0)
        or (filter.flags & ONLY_WATER != 0 and not body.water)
    )
    if filter.ignored != NONE and not is_skipped:
        is_skipped = is_listed(geometry, filter.ignored, body.generation >> SERIAL_SHIFT)
    return body.layer_bit & filter.mask != 0 and not is_skipped


@compiled
def is_listed(geometry: Geometry, link: int, serial: int) -> bool:
    """A list is a chain of nodes that are in no tree. Each has a body's serial as its `first`."""
    while link != NONE and geometry.nodes[link].first != serial:
        link = geometry.nodes[link].skip
    return link != NONE
