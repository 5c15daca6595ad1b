"""Makes a scene's solids and their copies from its tables, within the limits."""

from collections.abc import Callable
from dataclasses import fields, replace
from itertools import product

import numpy as np

from ...world import rotation_from_degrees
from ...world.inputs.spelling import did_you_mean
from ...world.math.pose import Pose, about_axis
from ...world.math.vec3 import UP
from .. import limits
from ..levels.level import Level
from .colors import read_color
from .motion import Motion
from .scene import Solid
from .schema import Invalid
from .shapes import Copies, LevelTable, Shape, SolidTable, SolidTables, level_shape
from .source import Address

# Gives a [[level]] its mesh, which may have at most so many triangles. Raises Invalid.
FetchLevel = Callable[[LevelTable, int], Level]


def make_solids(
    tables: SolidTables, motions: dict[str, Motion], fetch: FetchLevel
) -> tuple[Solid, ...]:
    solids: list[Solid] = []
    triangles = 0
    for kind in fields(SolidTables):
        for index, table in enumerate(getattr(tables, kind.name)):
            try:
                if isinstance(table, LevelTable):
                    shape = level_shape(fetch(table, limits.TRIANGLES - triangles))
                else:
                    shape = table.shape()
                triangles += table.copies.count * shape.triangles
                _check_totals(triangles, len(solids) + table.copies.count)
                first = _solid(table, shape, motions, (kind.name, index))
                solids += map(_within_reach, _copies_of(first, table.copies))
            except Invalid as error:
                raise Invalid(str(error), kind.name, index, *error.address) from None
    if not solids:
        raise Invalid("there is nothing to stand on; add a [[box]], a [[level]] or another solid")
    return tuple(solids)


def _solid(table: SolidTable, shape: Shape, motions: dict[str, Motion], address: Address) -> Solid:
    motion = table.motion
    if isinstance(motion, str) and motion not in motions:
        hint = did_you_mean(motion, motions)
        raise Invalid(f"[motions] has no motion named {motion!r}{hint}", "motion")
    # Otherwise the character would stay on the pad, and be launched again on every tick.
    if table.launch is not None and table.launch.y <= 0.0:
        raise Invalid("it must point upward; for a push along the ground, use 'conveyor'", "launch")
    has_own_colors = shape.level is not None and shape.level.colors is not None
    return Solid(
        name=table.name,
        address=address,
        shape=shape,
        rest=Pose(table.position, rotation_from_degrees(*table.rotation)),
        color=table.color or (None if has_own_colors else read_color("white")),
        layer=table.layer,
        motion=motions[motion] if isinstance(motion, str) else motion,
        conveyor=table.conveyor,
        launch=table.launch,
    )


def _copies_of(solid: Solid, copies: Copies) -> list[Solid]:
    pivot = copies.pivot or solid.rest.position
    poses = (
        solid.rest.turned(about_axis(UP, copies.turn * index), pivot).shifted(copies.offset * index)
        for index in range(1, copies.count)
    )
    return [solid, *(replace(solid, rest=pose) for pose in poses)]


def _check_totals(triangles: int, solids: int) -> None:
    totals = {"triangles": (triangles, limits.TRIANGLES), "solids": (solids, limits.SOLIDS)}
    for what, (total, limit) in totals.items():
        if total > limit:
            raise Invalid(f"this brings the scene to {total:,} {what}, and the limit is {limit:,}")


def _within_reach(solid: Solid) -> Solid:
    travel = 0.0 if solid.motion is None else solid.motion.reach(solid.rest)
    furthest = max(map(abs, solid.rest.position)) + solid.shape.reach + travel
    if solid.shape.level is not None and solid.motion is None:
        # A level may lie far from its own origin, where a sphere round that says too much.
        corners = np.array([*product(*zip(*solid.shape.level.bounds, strict=True))])
        furthest = np.abs(solid.rest.apply(corners)).max()
    if furthest > limits.COORDINATE:
        limit = f"the limit is {limits.COORDINATE:,.0f} m"
        raise Invalid(f"this can reach {furthest:,.0f} m from the origin, and {limit}")
    return solid
