"""Reads a scene file's solids and their copies, within the limits."""

from dataclasses import replace
from itertools import product

import numpy as np

from ...world import Vec3, rotation_from_degrees
from ...world.inputs.spelling import did_you_mean
from ...world.math.pose import Pose, about_axis
from ...world.math.vec3 import UP, ZERO
from .. import limits
from .colors import read_color
from .mesh_cache import LEVEL_KEYS, LevelShelf
from .motion import Motion, read_motion
from .scene import Solid
from .shapes import SHAPES, ShapeKind
from .toml_table import Table

_KEYS = ("position", "rotation", "name", "color", "layer", "motion", "conveyor", "launch", "copies")


def read_solids(document: Table, shelf: LevelShelf) -> tuple[Solid, ...]:
    shared = document.table("motions")
    motions = {name: read_motion(shared.table(name)) for name in shared}
    solids: list[Solid] = []
    triangles = 0
    level = ShapeKind(LEVEL_KEYS, lambda table: shelf.shape(table, limits.TRIANGLES - triangles))
    for kind_name, kind in {**SHAPES, "level": level}.items():
        for table in document.tables(kind_name, limits.SOLIDS):
            solid = _read_solid(table, kind, motions)
            copies = table.table("copies")
            copies.allow("count", "offset", "turn", "pivot")
            count = copies.whole("count", low=1, high=limits.SOLIDS) if "copies" in table else 1
            triangles += count * solid.shape.triangles
            if triangles > limits.TRIANGLES:
                table.fail(
                    f"this brings the scene to {triangles:,} triangles; "
                    f"the limit is {limits.TRIANGLES:,}"
                )
            if len(solids) + count > limits.SOLIDS:
                table.fail(f"this brings the scene past the limit of {limits.SOLIDS:,} solids")
            for copy in _copies_of(solid, count, copies):
                _check_reach(copy, table)
                solids.append(copy)
    return tuple(solids)


def _read_solid(table: Table, kind: ShapeKind, motions: dict[str, Motion]) -> Solid:
    table.allow(*kind.keys, *_KEYS)
    rotation = rotation_from_degrees(*table.vector("rotation", ZERO))
    shape = kind.read(table)
    has_own_colors = shape.level is not None and shape.level.colors is not None
    return Solid(
        name=table.text("name", ""),
        address=table.address,
        shape=shape,
        rest=Pose(table.vector("position", ZERO), rotation),
        color=None if has_own_colors and "color" not in table else read_color(table),
        layer=table.whole("layer", 0, low=0, high=31),
        motion=_motion_of(table, motions),
        conveyor=_velocity(table, "conveyor"),
        launch=_launch(table),
    )


def _motion_of(table: Table, motions: dict[str, Motion]) -> Motion | None:
    if "motion" not in table:
        return None
    name = table.raw("motion")
    if not isinstance(name, str):
        return read_motion(table.table("motion"))
    if name not in motions:
        table.fail(
            f"[motions] has none named {name!r}{did_you_mean(name, list(motions))}", "motion"
        )
    return motions[name]


def _velocity(table: Table, key: str) -> Vec3 | None:
    return table.vector(key, low=-limits.SPEED, high=limits.SPEED) if key in table else None


def _launch(table: Table) -> Vec3 | None:
    launch = _velocity(table, "launch")
    # Otherwise the character would stay on the pad, and be launched again on every tick.
    if launch is not None and launch.y <= 0.0:
        table.fail("must point upward; for a push along the ground, use 'conveyor'", "launch")
    return launch


def _copies_of(solid: Solid, count: int, table: Table) -> list[Solid]:
    offset, turn = table.vector("offset", ZERO), table.number("turn", 0.0)
    pivot = table.vector("pivot", solid.rest.position)
    poses = (
        solid.rest.turned(about_axis(UP, turn * index), pivot).shifted(offset * float(index))
        for index in range(1, count)
    )
    return [solid, *(replace(solid, rest=pose) for pose in poses)]


def _check_reach(solid: Solid, table: Table) -> None:
    travel = 0.0 if solid.motion is None else solid.motion.reach(solid.rest)
    furthest = max(map(abs, solid.rest.position)) + solid.shape.reach + travel
    if solid.shape.level is not None and solid.motion is None:
        # A level may lie far from its own origin, where a sphere round that says too much.
        corners = np.array([*product(*zip(*solid.shape.level.bounds, strict=True))])
        furthest = np.abs(solid.rest.apply(corners)).max()
    if furthest > limits.COORDINATE:
        table.fail(
            f"this can reach {furthest:,.0f} m from the origin; "
            f"the limit is {limits.COORDINATE:,.0f} m"
        )
