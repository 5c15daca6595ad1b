"""Checks the numbers on the lines of a recording's ticks."""

from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field, StrictFloat, TypeAdapter, ValidationError

from ...controller.data.intent import MAX_GRAVITY_SCALE
from ...world.inputs import checks
from .recording_format import WORLD_MOVE

Ticks = list[tuple[float, ...]]
_FINITE = Field(allow_inf_nan=False), "a finite number"


class _Layout:
    """The numbers of a tick, each with its limits and the same in words."""

    def __init__(self, *, has_move_y: bool) -> None:
        low, scale = WORLD_MOVE * has_move_y, MAX_GRAVITY_SCALE
        high = low + WORLD_MOVE - 1
        self.columns = {
            "dt": (Field(gt=0, le=checks.MAX_DT), f"over 0 and at most {checks.MAX_DT:g}"),
            "move_x": _FINITE,
            "move_z": _FINITE,
            "buttons": (Field(ge=low, le=high, multiple_of=1), f"whole, from {low} to {high}"),
            "gravity_scale": (Field(ge=0, le=scale), f"from 0 to {scale:g}"),
            "yaw": _FINITE,
            "pitch": _FINITE,
            # The position may be anything: a run that went wrong is the one most worth replaying.
            **dict.fromkeys("xyz", (Field(), "a number")),
            **({"move_y": _FINITE} if has_move_y else {}),
        }
        numbers: Any = tuple(Annotated[StrictFloat, rule] for rule, _ in self.columns.values())
        rows = list[tuple[numbers]]  # pyright: ignore[reportInvalidTypeForm]
        self.adapter = TypeAdapter(Annotated[rows, Field(fail_fast=True)])  # pyright: ignore


_SHORT, _LONG = _Layout(has_move_y=False), _Layout(has_move_y=True)
WIDTH = len(_LONG.columns)


def read_alike_ticks(lines: str) -> Ticks | None:
    """Many lines at once. None if they differ in length, or if something is wrong with one."""
    as_one_list = f"[{lines.replace(']', '],').rstrip()[:-1]}]"
    for layout in (_SHORT, _LONG):
        with suppress(ValidationError):
            return layout.adapter.validate_json(as_one_list)
    return None


def read_one_tick(row: list[Any]) -> Ticks:
    """Raises a ValueError that names what is wrong."""
    is_long = len(row) == WIDTH and isinstance(row[3], int | float) and row[3] >= WORLD_MOVE
    layout = _LONG if is_long else _SHORT
    columns = layout.columns
    if len(row) != len(columns):
        checks.refuse("a tick", f"{len(columns)} numbers ({', '.join(columns)})", row)
    try:
        return layout.adapter.validate_python([row])
    except ValidationError as errors:
        column = int(errors.errors()[0]["loc"][1])
    name, (_, allowed) = list(columns.items())[column]
    checks.refuse(name, allowed, row[column])
