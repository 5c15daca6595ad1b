"""Draws the stages that are switched on, their verdicts, and a ghost's path."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import NodePath

from ...controller import Mode
from ...controller.data.trace import TraceTag
from ...world import Vec3
from ...world.math.vec3 import ZERO
from ..config.lab_options import LabOptions
from ..render.daylight import SHADOW_CASTERS, Daylight
from ..render.label import Label
from . import palette, stages
from .arc import ArcPredictor
from .neighbors import neighbors
from .observer import Observer
from .sketch import Sketch, path
from .strokes import Strokes
from .triggers import TriggerOutlines
from .verdicts import Attempt

Points = Sequence[Sequence[float]]

_REMARK_LINGER = 0.5  # seconds
_RESPAWN = 4.0  # metres in one tick: more than any mantle, so no way that was travelled


class DebugView:
    def __init__(self, app: Any, daylight: Daylight) -> None:
        self._app, self._daylight = app, daylight
        self._pinned_at = self._ghosts_at = ZERO
        self.root = daylight.near.attachNewNode("debug view")
        self.root.hide(SHADOW_CASTERS)
        self.carried = Strokes(self.root, layer=1)  # Moves with the body between ticks.
        self.pinned = Strokes(self.root, layer=2)  # Stays where the tick put it.
        self.ghosts = Strokes(self.root)
        self.step_tag, self.grab_tag, self.mode_tag = (Tag(self.root) for _ in range(3))

    def enter(self, observer: Observer) -> None:
        self._arc = ArcPredictor(observer.hero)
        self._triggers = TriggerOutlines(observer.hero.world)
        self.set_ghost_paths((), ())

    def sketch(self, observer: Observer, options: LabOptions, *, from_inside: bool) -> None:
        """Call when a tick, a setting or an option has changed what there is to draw."""
        now, rotation = observer.now, observer.hero.rotation
        carried, pinned = Sketch(rotation), Sketch(rotation)
        shown = {name for name in palette.LEGEND if options.debug_view and getattr(options, name)}
        is_locked = now.mode == Mode.MANTLING and not from_inside
        if "capsule" in shown or (is_locked and not options.debug_view):
            stages.capsule(carried, now, from_inside=from_inside)
        if "trail" in shown:
            stages.trail(pinned, now, observer.recent(stages.TRAIL_SECONDS))
        if "jump_arc" in shown:
            sketch = carried if now.mode == Mode.GROUNDED else pinned
            stages.jump_arc(sketch, now, *self._arc.predict(now.intent))
        if "neighbors" in shown:
            neighbors(pinned, observer.hero)
        if "pushes" in shown:
            stages.pushes(pinned, now, observer.hero.pushes)
        if "triggers" in shown:
            self._triggers.sketch(pinned, observer.hero)
        for name, draw, sketch in (
            ("ground_normal", stages.ground_normal, carried),
            ("wish", stages.wish, carried),
            ("feet_probe", stages.feet_probe, carried),
            ("slide_planes", stages.slide_planes, pinned),
            ("step_rays", stages.step_rays, pinned),
            ("ledge", stages.ledge, pinned),
            ("traversal", stages.traversal, pinned),
        ):
            if name in shown:
                draw(sketch, now)
        self.carried.show(carried.rows())
        self.pinned.show(pinned.rows())
        self._pinned_at = now.position
        self.step_tag.show(now.step if "step_rays" in shown else None, now.time)
        self.grab_tag.show(now.grab if "ledge" in shown else None, now.time)
        said_at, remark = now.remark
        is_fresh = "traversal" in shown and now.time - said_at < _REMARK_LINGER
        head = now.position + pinned.up * now.height
        self.mode_tag.say(remark if is_fresh else "", head, not now.traversal.refusal)

    def place(self, body: Vec3, scale: float) -> None:
        """Call each frame, with the body's position between ticks and the overlay's scale."""
        local = self._daylight.local
        self.carried.root.setPos(local(body))
        self.pinned.root.setPos(local(self._pinned_at))
        self.ghosts.root.setPos(local(self._ghosts_at))
        lens, camera = self._app.camLens, self._app.cam
        # Lines and tags grow on a dense screen, but in a small window they would get too thin.
        width, height = (max(side, 1) / max(scale, 1.0) for side in self._app.win.getSize())
        self.root.setShaderInput("half_window", (width / 2, height / 2))
        pixel = 2 / lens.getProjectionMat()[1][1] / height
        for tag in (self.step_tag, self.grab_tag, self.mode_tag):
            if tag.label.text:
                tag.root.setPos(local(tag.point))
                seen = tag.root.getPos(camera)
                tag.root.setScale(max(seen.z, 1e-3) * pixel)
                tag.stand_aside(left=seen.x < self.carried.root.getX(camera) - 0.1)

    def set_ghost_paths(self, old: Points, new: Points) -> None:
        given = ((old, palette.OLD_PATH, 5.0), (new, palette.GHOST_PATH, 3.0))
        paths = [(_as_array(p), c, w) for p, c, w in given if p]
        self._ghosts_at, sketch = Vec3(*next(chain(old, new), ZERO)), Sketch()
        for points, color, width in paths:
            points = points - self._ghosts_at
            rows = path(points, color, width)
            strides = np.linalg.norm(np.diff(points, axis=0), axis=1)
            sketch.add(rows[(strides > 0) & (strides < _RESPAWN)])
            sketch.dot(points[-1].tolist(), color, 14.0)
        self.ghosts.show(sketch.rows())


def _as_array(points: Points) -> NDArray[np.float64]:
    """Several times as fast as `np.array` on a long list of vectors."""
    return np.fromiter(chain.from_iterable(points), float, 3 * len(points)).reshape(-1, 3)


class Tag:
    """A verdict, beside the end of the high ray or the ledge ray, or beside the head."""

    def __init__(self, parent: NodePath) -> None:
        self.root = parent.attachNewNode("verdict")
        face = self.root.attachNewNode("face")
        face.setBillboardPointEye()
        face.setShaderOff()
        face.setDepthTest(False)
        face.setDepthWrite(False)
        face.setBin("unsorted", 0)
        self.label = Label(face, 12, 14)
        self.point = ZERO

    def stand_aside(self, *, left: bool) -> None:
        """Keep off the figure and the rays."""
        self.label.root.setX((45 + 3.5 * len(self.label.text)) * (-1 if left else 1))

    def show(self, attempt: Attempt | None, time: float) -> None:
        if attempt is None or not attempt.casts or time - attempt.time >= stages.LINGER:
            self.label.show("")
            return
        ray = next(each for each in attempt.casts if each.tag != TraceTag.STEP_LOW)
        self.say(attempt.verdict, stages.end_of(ray) + attempt.drift, attempt.taken)

    def say(self, text: str, point: Vec3, taken: bool) -> None:
        self.label.show(text)
        self.point = point
        self.root.setColorScale(palette.HIT if taken else palette.REFUSED)
