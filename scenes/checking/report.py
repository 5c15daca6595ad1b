"""What `surefoot check` says about a scene."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Any

from ...world import Vec3
from ..format.scene import Scene
from ..format.start import SLACK, ground_below
from ..levels.level import Dropped
from ..run.behaviors import Behavior
from ..run.running import RunningScene
from ..survey.clearance import fits
from ..survey.surface import walkable_share

_MAX_PARTS_SHOWN = 30
_DROPPED_NAMES = {
    "zero_area": ("face with no area", "faces with no area"),
    "doubled": ("doubled face", "doubled faces"),
    "lines": ("line", "lines"),
    "points": ("point", "points"),
}


@dataclass(frozen=True, kw_only=True)
class SceneReport:
    """Its fields are the keys of `--json`."""

    name: str
    triangles: int
    bounds: tuple[Vec3, Vec3]
    spawn: Vec3
    spawn_yaw: float
    walkable_share: float
    dropped: dict[str, int]
    warnings: tuple[str, ...]
    parts: tuple[dict[str, Any], ...] = ()  # Of level meshes: `name`, `triangles` and `options`.

    def __str__(self) -> str:
        low, high = self.bounds
        size = " x ".join(_metres(side) for side in high - low)
        dropped = (
            f"{count:,} {_DROPPED_NAMES[kind][count > 1]}"
            for kind, count in self.dropped.items()
            if count
        )
        more = len(self.parts) - _MAX_PARTS_SHOWN
        rows = [
            ("scene", self.name),
            ("triangles", f"{self.triangles:,}"),
            ("bounds", f"{point_text(low)} to {point_text(high)}: {size} m"),
            ("spawn", f"{point_text(self.spawn)}, yaw {self.spawn_yaw:.0f}"),
            ("walkable", f"{self.walkable_share:.0%} of the area"),
            ("dropped", ", ".join(dropped) or "nothing"),
            *(("part", _part_text(**part)) for part in self.parts[:_MAX_PARTS_SHOWN]),
            *([("", f"and {more:,} more; --json lists them all")] if more > 0 else []),
            *(("warning", warning) for warning in self.warnings),
        ]
        return "\n".join(f"{label:<11}{text}" for label, text in rows)


def report_on(running: RunningScene) -> SceneReport:
    """Give it a scene that has not yet ticked."""
    scene = running.scene
    if scene.groups:  # The report is on the level, and characters would be in the way of its rays.
        running = RunningScene(replace(scene, groups=()), running.hero.settings)
    triangles, dropped = 0, Counter(asdict(Dropped()))
    for solid, body in running.parts:
        mesh = solid.shape.mesh
        triangles += len(body.triangles if mesh is None else mesh.faces)
    levels = dict.fromkeys(level for solid in scene.solids if (level := solid.shape.level))
    for level in levels:
        dropped.update(asdict(level.dropped))
    return SceneReport(
        name=scene.name,
        triangles=triangles,
        bounds=running.bounds,
        spawn=scene.spawn,
        spawn_yaw=scene.spawn_yaw,
        walkable_share=walkable_share(running.world, running.hero.settings),
        dropped=dict(dropped),
        warnings=(*scene.warnings, *_spawn_warnings(running), *_crowd_warnings(scene, running)),
        parts=tuple(
            {"name": part.name, "triangles": len(part.mesh.faces), "options": part.options}
            for level in levels
            for part in level.parts
        ),
    )


def _part_text(name: str, triangles: int, options: dict[str, Any]) -> str:
    settings = (f"{key} = {json.dumps(value)}" for key, value in options.items())
    return f"{name!r}: {', '.join((f'{triangles:,} triangles', *settings))}"


def _spawn_warnings(running: RunningScene) -> list[str]:
    feet, world = running.scene.spawn, running.world
    spawn = f"{running.scene.source.path}: the spawn at {point_text(feet)}"
    if not fits(world, feet, running.hero.settings, SLACK):
        return [f"{spawn} has too little room, so the character starts inside something"]
    if not ground_below(world, feet, feet.y - running.respawn_below):
        return [f"{spawn} has nothing under it, so the character falls for ever"]
    return []


def _crowd_warnings(scene: Scene, empty: RunningScene) -> Iterator[str]:
    for index, group in enumerate(scene.groups):
        starts = (Vec3(*row) for row in Behavior(group, index, group.count).starts.tolist())
        drop = group.position.y - empty.respawn_below
        lost = sum(not ground_below(empty.world, feet, max(drop, 0.0)) for feet in starts)
        if lost:
            where = scene.source.describe(("crowd", index))
            yield f"{where}: there is nothing under {lost} of its {group.count} starting places"


def point_text(point: Vec3) -> str:
    return f"({', '.join(map(_metres, point))})"


def _metres(number: float) -> str:
    return f"{round(number, 2) + 0.0:.10g}"
