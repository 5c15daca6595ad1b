"""Reads a scene's route: the way that `surefoot tour` walks."""

from collections.abc import Sequence

from ...world.inputs.spelling import did_you_mean
from .. import limits
from .scene import Leg, Solid, Wait
from .toml_table import Table


def read_route(table: Table, solids: Sequence[Solid]) -> tuple[Leg, ...]:
    table.allow("legs")
    movers = {solid.name: solid for solid in reversed(solids) if solid.name and solid.motion}
    legs = tuple(_read_leg(leg, movers) for leg in table.tables("legs", limits.WAYPOINTS))
    if not legs:
        table.fail("give at least one leg, such as legs = [{ to = [0, 0, 5] }]")
    return legs


def _read_leg(table: Table, movers: dict[str, Solid]) -> Leg:
    table.allow("to", "wait", "jump", "sprint", "crouch")
    return Leg(
        to=table.vector("to"),
        wait=_read_wait(table.table("wait"), movers) if "wait" in table else None,
        jump=table.switch("jump", False),
        sprint=table.switch("sprint", False),
        crouch=table.switch("crouch", False),
    )


def _read_wait(table: Table, movers: dict[str, Solid]) -> Wait:
    table.allow("solid", "at", "stays")
    name = table.text("solid")
    if name not in movers:
        table.fail(f"no moving solid is named {name!r}{did_you_mean(name, movers)}", "solid")
    return Wait(
        solid=movers[name], at=table.vector("at"), stays=table.number("stays", 1.0, low=0.0)
    )
