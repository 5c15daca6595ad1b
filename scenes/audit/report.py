"""What `surefoot check` says about a scene."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace

from ...world import Vec3
from ..format.scene import Scene
from ..format.start import SLACK, ground_below
from ..levels.level import Dropped
from ..run.behaviors import Behavior
from ..run.running import RunningScene
from ..survey.clearance import fits
from ..survey.surface import walkable_share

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

    def __str__(self) -> str:
        low, high = self.bounds
        size = " x ".join(_metres(side) for side in high - low)
        dropped = (
            f"{count:,} {_DROPPED_NAMES[kind][count > 1]}"
            for kind, count in self.dropped.items()
            if count
        )
        rows = [
            ("scene", self.name),
            ("triangles", f"{self.triangles:,}"),
            ("bounds", f"{point_text(low)} to {point_text(high)}: {size} m"),
            ("spawn", f"{point_text(self.spawn)}, yaw {self.spawn_yaw:.0f}"),
            ("walkable", f"{self.walkable_share:.0%} of the area"),
            ("dropped", ", ".join(dropped) or "nothing"),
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
        level = solid.shape.level
        triangles += len(body.triangles if level is None else level.faces)
    for level in {solid.shape.level for solid in scene.solids}:
        dropped.update({} if level is None else asdict(level.dropped))
    return SceneReport(
        name=scene.name,
        triangles=triangles,
        bounds=running.bounds,
        spawn=scene.spawn,
        spawn_yaw=scene.spawn_yaw,
        walkable_share=walkable_share(running.world, running.hero.settings),
        dropped=dict(dropped),
        warnings=(*scene.warnings, *_spawn_warnings(running), *_crowd_warnings(scene, running)),
    )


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
