"""Makes a scene's solids and their copies from its tables, within the limits."""

from collections.abc import Callable
from dataclasses import fields, replace
from itertools import product
from typing import Any

import numpy as np

from ...world import rotation_from_degrees
from ...world.inputs.spelling import did_you_mean
from ...world.math.pose import Pose, about_axis, turned
from ...world.math.vec3 import UP
from ...world.options import is_trigger
from .. import limits
from ..levels.level import Level, LevelPart
from ..levels.marks import body_options_of, inheriting, is_drawn_by_default
from .colors import WATER, Color, read_color
from .motion import Motion
from .options import options_of, require_agreement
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
                level, count = shape.level, table.copies.count
                parts = () if level is None else level.parts
                triangles += count * (shape.triangles if level is None else level.triangle_count)
                _check_totals(triangles, len(solids) + count * (1 + len(parts)))
                first = _solid(table, shape, motions, (kind.name, index))
                for copy in _copies_of(first, table.copies):
                    of_parts = (_part_of(copy, part, table) for part in parts)
                    solids += map(_within_reach, (copy, *of_parts))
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
    options = options_of(table)
    if table.checkpoint:
        options["trigger"] = True
    require_agreement(options)
    if table.conveyor is not None and "surface_velocity" in options:
        raise Invalid("it means the same as 'conveyor', so give only one", "surface_velocity")
    conveyor = options.pop("surface_velocity", table.conveyor)
    if table.launch is not None and is_trigger(options):
        raise Invalid("a jump pad is stood on, so it cannot be a trigger", "launch")
    return Solid(
        name=table.name,
        address=address,
        shape=shape,
        rest=Pose(table.position, rotation_from_degrees(*table.rotation)),
        color=table.color or _usual_color(shape, options),
        layer=table.layer,
        motion=motions[motion] if isinstance(motion, str) else motion,
        conveyor=conveyor,
        launch=table.launch,
        options=options,
        checkpoint=table.checkpoint,
        drawn=_is_drawn(table.drawn, options, table.checkpoint),
        tint=table.tint,
    )


def _part_of(level: Solid, part: LevelPart, table: SolidTable) -> Solid:
    """It has what the [[level]] table gives, wherever its own options do not say otherwise."""
    shape, given, motion = level_shape(part.mesh), part.options, level.motion
    options = body_options_of(inheriting(level.options, given))
    conveyor = options.pop("surface_velocity", level.conveyor)
    checkpoint = level.checkpoint and is_trigger(options)
    if motion is not None and motion.pivot is None:  # It turns with the level, as one piece.
        motion = replace(motion, pivot=level.rest.position)
    return replace(
        level,
        name=part.name,
        shape=shape,
        rest=part.pose_in(level.rest),
        color=table.color or _usual_color(shape, options),
        layer=given.get("layer", level.layer),
        motion=motion,
        conveyor=conveyor,
        options=options | ({"moving": True} if given.get("moving") else {}),
        checkpoint=checkpoint,
        drawn=_is_drawn(given.get("drawn", table.drawn), options, checkpoint),
    )


def _usual_color(shape: Shape, options: dict[str, Any]) -> Color | None:
    if options.get("water"):
        return WATER
    has_own_colors = shape.mesh is not None and shape.mesh.colors is not None
    return None if has_own_colors else read_color("white")


def _is_drawn(wanted: bool | None, options: dict[str, Any], is_checkpoint: bool) -> bool:
    return (is_checkpoint or is_drawn_by_default(options)) if wanted is None else wanted


def _copies_of(solid: Solid, copies: Copies) -> list[Solid]:
    pivot = copies.pivot or solid.rest.position
    poses = (
        turned(solid.rest, about_axis(UP, copies.turn * index), pivot).shifted(
            copies.offset * index
        )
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
    if solid.shape.mesh is not None and solid.motion is None:
        # A level may lie far from its own origin, where a sphere round that says too much.
        corners = np.array([*product(*zip(*solid.shape.mesh.bounds, strict=True))])
        furthest = np.abs(solid.rest.apply(corners)).max()
    if furthest > limits.COORDINATE:
        limit = f"the limit is {limits.COORDINATE:,.0f} m"
        raise Invalid(f"this can reach {furthest:,.0f} m from the origin, and {limit}")
    return solid
