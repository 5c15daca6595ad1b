"""Checks the numbers on the lines of a recording's ticks."""

import sys
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from ...controller.data.intent import MAX_GRAVITY_SCALE
from ...world.inputs import checks
from .recording_format import WORLD_MOVE

Ticks = list[tuple[float, ...]]
_FINITE = Meta(ge=-sys.float_info.max, le=sys.float_info.max), "a finite number"
_REFUSALS = msgspec.ValidationError, UnicodeError  # A string may hold half of a character.


class _Layout:
    """The numbers of a tick, each with its limits and the same in words."""

    def __init__(self, *, has_move_y: bool) -> None:
        low, scale = WORLD_MOVE * has_move_y, MAX_GRAVITY_SCALE
        high = low + WORLD_MOVE - 1
        self.columns = {
            "dt": (Meta(gt=0, le=checks.MAX_DT), f"over 0 and at most {checks.MAX_DT:g}"),
            "move_x": _FINITE,
            "move_z": _FINITE,
            "buttons": (Meta(ge=low, le=high, multiple_of=1), f"whole, from {low} to {high}"),
            "gravity_scale": (Meta(ge=0, le=scale), f"from 0 to {scale:g}"),
            "yaw": _FINITE,
            "pitch": _FINITE,
            # The position may be anything: a run that went wrong is the one most worth replaying.
            **dict.fromkeys("xyz", (Meta(), "a number")),
            **({"move_y": _FINITE} if has_move_y else {}),
        }
        self.kinds: Any = tuple(Annotated[float, rule] for rule, _ in self.columns.values())
        self.decoder = msgspec.json.Decoder(tuple[self.kinds])  # pyright: ignore


_SHORT, _LONG = _Layout(has_move_y=False), _Layout(has_move_y=True)
WIDTH = len(_LONG.columns)


def read_alike_ticks(lines: str) -> Ticks | None:
    """Many lines at once. None if they differ in length, or if something is wrong with one."""
    for layout in (_SHORT, _LONG):
        with suppress(msgspec.DecodeError):
            return layout.decoder.decode_lines(lines)
    return None


def read_one_tick(row: list[Any]) -> Ticks:
    """Raises a ValueError that names what is wrong."""
    is_long = len(row) == WIDTH and isinstance(row[3], int | float) and row[3] >= WORLD_MOVE
    layout = _LONG if is_long else _SHORT
    columns = layout.columns
    if len(row) != len(columns):
        checks.refuse("a tick", f"{len(columns)} numbers ({', '.join(columns)})", row)
    with suppress(*_REFUSALS):
        return [msgspec.convert(row, layout.decoder.type)]
    column = next(at for at, kind in enumerate(layout.kinds) if not _fits(row[at], kind))
    name, (_, allowed) = list(columns.items())[column]
    checks.refuse(name, allowed, row[column])


def _fits(value: Any, kind: Any) -> bool:
    try:
        msgspec.convert(value, kind)
    except _REFUSALS:
        return False
    return True
