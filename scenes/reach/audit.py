"""Audits a level: explores it until nothing is left to try, and writes up what was found."""

import math
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

import numpy as np

from ...controller import Settings, warm_up
from ...world import Vec3
from ...world.body import Numbers
from ...world.inputs import checks
from ..format.scene import Scene
from ..history.recorder import Recorder
from ..history.recording_format import RecordingError
from ..tuning.suggestions import with_suggestions
from .effort import Effort
from .explorer import Explorer
from .findings import NOT_REACHED, REACHED, TRAPPED, Audit, Finding, Paint
from .floor import Floor
from .merging import NO_TRAP, label_traps, merge_falls, merge_points
from .trails import play_way

MAX_SEED = 2**63 - 1
_TRAP_TICKS = 500_000  # Between two looks for traps, so that an audit that is cut short has some.
_LEFT_AFTER_ROUND = 0.9  # Of the progress to come. The number of rounds is not known beforehand.
_LARGE_TRAP = 50.0  # Square cells.
_SMALLEST_AREA = 0.9  # Square cells. Less than that is not worth reporting as not reached.
_MOST_DRAWN = 200_000  # Triangles on a map.


def audit_scene(
    scene: Scene,
    settings: Settings | None = None,
    *,
    goals: Iterable[Numbers] = (),
    seconds: float = 60.0,
    seed: int = 0,
    out: str | PathLike[str] | None = None,
    progress: Callable[[float], object] | None = None,
    stop: Callable[[], object] | None = None,
) -> Audit:
    """Explore a scene from its spawn, and report traps, falls and what was not reached.

    With no `settings`, the character has the defaults and what the scene suggests. The recordings
    are written into the folder `out`, if one is given. `progress` is called often with a rough
    share of the work that has been done. The exploring ends early after `seconds`, or once `stop`
    returns true. If it is complete, the same `seed` gives the same report.
    """
    if not isinstance(scene, Scene):
        checks.refuse("scene", "what load_scene returned", scene)
    if not isinstance(settings, Settings | None):
        checks.refuse("settings", "a Settings", settings)
    settings = settings or with_suggestions(Settings(), scene.settings)
    points = [checks.vector(f"goals[{index}]", goal) for index, goal in enumerate(goals)]
    seconds = checks.number("seconds", seconds, 0, math.inf)
    seed = checks.whole("seed", seed, 0, MAX_SEED)
    folder = None if out is None else _make_folder(Path(out))
    warm_up()

    deadline = time.monotonic() + seconds
    explorer = Explorer(scene, settings, points, seed)
    floor = Floor(explorer.clockwork, settings)
    effort, next_look = Effort(explorer, floor), _TRAP_TICKS
    expected_places, rounds = 1.5 * float(floor.areas.sum()) / explorer.places.cell**2 + 1, 0
    while not explorer.is_idle and time.monotonic() < deadline and not (stop and stop()):
        explorer.advance()
        if explorer.is_idle:
            effort.look_further()
            rounds += 1
        elif explorer.ticks > next_look:
            effort.try_traps()
            next_look = explorer.ticks + max(_TRAP_TICKS, explorer.ticks // 10)
        if progress is not None:
            left = (1 - len(explorer.places) / expected_places) * _LEFT_AFTER_ROUND**rounds
            progress(min(1 - left, 0.99))
    audit = _write_up(scene, explorer, floor, effort)
    return audit if folder is None else _with_recordings(audit, scene, settings, folder)


def _write_up(scene: Scene, explorer: Explorer, floor: Floor, effort: Effort) -> Audit:
    places, trails, square_cell = explorer.places.rows, explorer.trails, explorer.places.cell**2
    floor.cover(places)
    labels, ends = label_traps(explorer, effort.undecided)
    trap_of_point = np.where(floor.is_reached, labels[floor.places], NO_TRAP)
    traps = []
    for label, end in enumerate(places[ends]):
        area = _area(floor, trap_of_point == label)
        kind = "pit" if area < _LARGE_TRAP * square_cell else "one-way area"
        way = trails.way_to(end["step"])
        traps.append(Finding(kind=kind, position=_point(end["feet"]), area=area, way=way))
    falls = (
        Finding(kind="fall", position=_point(point), way=trails.way_to(step, ends_in_fall=True))
        for point, step, _ in sorted(merge_falls(explorer), key=lambda each: -each.places)
    )
    missed = floor.unreached()
    unreached = (
        Finding(kind="unreached", position=_middle(floor.points[part]), area=area, reached=False)
        for part in merge_points(floor, missed)
        if (area := _area(floor, part)) >= _SMALLEST_AREA * square_cell
    )
    goals = []
    for index, point in enumerate(explorer.goals.points.tolist()):
        touch = explorer.goals.reached.get(index)
        way = touch and trails.way_to(touch[0], ticks=touch[1])
        goals.append(Finding(kind="goal", position=Vec3(*point), reached=bool(touch), way=way))

    shown = np.concatenate((np.flatnonzero(floor.is_reached), missed))
    kinds = np.select((trap_of_point != NO_TRAP, floor.is_reached), (TRAPPED, REACHED), NOT_REACHED)
    triangles = map(_largest, (floor.triangles, explorer.clockwork.moving_triangles))
    squares = floor.points[shown], floor.normals[shown], floor.areas[shown], kinds[shown]
    return Audit(
        name=scene.name,
        spawn=scene.spawn,
        complete=explorer.is_idle,
        reached_area=_area(floor, floor.is_reached),
        traps=tuple(sorted(traps, key=lambda trap: -trap.area)),
        falls=tuple(falls),
        unreached=tuple(sorted(unreached, key=lambda each: -each.area)),
        goals=tuple(goals),
        ticks=explorer.ticks,
        paint=Paint(*squares, floor.spacing, *triangles),
    )


def _with_recordings(audit: Audit, scene: Scene, settings: Settings, folder: Path) -> Audit:
    def recorded(finding: Finding, name: str) -> Finding:
        if finding.way is None:
            return finding
        with Recorder(folder / f"{name}.jsonl") as recorder:
            play_way(finding.way, scene, settings, recorder)
        return replace(finding, recording=recorder.path)

    lists = {
        f"{kind}s": tuple(
            recorded(finding, f"{kind}-{number}")
            for number, finding in enumerate(getattr(audit, f"{kind}s"), start=1)
        )
        for kind in ("trap", "fall", "goal")
    }
    return replace(audit, **lists)


def _make_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RecordingError(f"{folder}: the folder cannot be made ({error.strerror})") from None
    return folder


def _largest(triangles: np.ndarray) -> np.ndarray:
    return triangles[np.ptp(triangles, axis=1).sum(axis=1).argsort()[-_MOST_DRAWN:]]


def _area(floor: Floor, points: np.ndarray) -> float:
    return round(float(floor.areas[points].sum()), 2)


def _middle(points: np.ndarray) -> Vec3:
    """The one that is nearest to their mean, which itself may be in a courtyard."""
    return _point(points[np.linalg.norm(points - points.mean(axis=0), axis=1).argmin()])


def _point(numbers: np.ndarray) -> Vec3:
    return Vec3(*(numbers.round(3) + 0.0).tolist())
