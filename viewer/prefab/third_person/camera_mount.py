"""Puts Ursina's camera at a view, with a near plane that fits in the room round the eye."""

import math

from panda3d.core import Quat
from ursina import camera, scene

from ....world.math.pose import compose
from ...player.first_person import View
from ...player.look import Look

_MARGIN = 0.95  # The share of the clearance that the near plane's corners may use.


class CameraMount:
    def __init__(self) -> None:
        self._near: tuple[float, float] | None = None  # The game's own, and ours in its place.

    def place(self, view: View, clearance: float) -> None:
        if camera.parent is not scene:
            camera.parent = scene
        x, y, z, w = compose(view.horizon, Look(view.yaw, view.pitch).rotation)
        camera.setPosQuat(tuple(view.eye), Quat(w, x, y, z))
        if hasattr(camera, "perspective_lens"):  # With no window there is none.
            self._fit_near_plane(clearance)

    def release(self) -> None:
        """Give the game its own near plane back."""
        if self._near and self._near[1] == camera.clip_plane_near:
            camera.clip_plane_near = self._near[0]
        self._near = None

    def _fit_near_plane(self, clearance: float) -> None:
        self.release()
        half_sides = (math.tan(math.radians(each) / 2) for each in camera.perspective_lens.getFov())
        furthest = _MARGIN * clearance / math.hypot(1, *half_sides)
        if furthest < camera.clip_plane_near:
            self._near = camera.clip_plane_near, furthest
            camera.clip_plane_near = furthest
