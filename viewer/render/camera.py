"""Puts Ursina's camera at a view."""

import math
from typing import Any

from panda3d.core import Quat
from ursina import camera

from ...world import Vec3
from ...world.math.pose import direction_of_yaw, rotated
from ..player.eye import NEAR_PLANE
from ..player.first_person import View
from .daylight import Daylight

_FAR_PLANE = 50_000.0  # metres. The precision of depth hangs on the near plane, not on this.
_USUAL_ASPECT = 16 / 9
_MAX_FOV = 120.0  # degrees each way. More would put the near plane's corners outside the eye
_SHADOW_SPAN = 64.0  # metres
_SHADOWS_AHEAD = 16.0  # metres: shadows are spent on what is in front


def set_lens(
    app: Any, field_of_view: float, near: float = NEAR_PLANE, far: float = _FAR_PLANE
) -> None:
    """`field_of_view` is horizontal in a 16:9 window. A wider window sees more to the sides."""
    aspect = max(app.win.getXSize(), 1) / max(app.win.getYSize(), 1)
    half_width = math.tan(math.radians(field_of_view) / 2) * max(aspect / _USUAL_ASPECT, 1.0)
    widest = math.tan(math.radians(_MAX_FOV) / 2)
    half_width = min(half_width, widest, widest * aspect * 0.75)
    sides = (half_width, half_width / aspect)
    app.camLens.setFov(*(2 * math.degrees(math.atan(side)) for side in sides))
    app.camLens.setNearFar(near, far)


def look_through(
    view: View, daylight: Daylight, focus: Vec3 | None = None, span: float = _SHADOW_SPAN
) -> None:
    """Shadows cover `span` metres round `focus`, which by default is a little way ahead."""
    ahead = view.eye + rotated(view.horizon, direction_of_yaw(view.yaw)) * _SHADOWS_AHEAD
    daylight.follow(view.eye, focus or ahead, span)  # This may move the drawing's origin.
    camera.position = daylight.local(view.eye)
    camera.rotation = (view.pitch, view.yaw, view.roll)
    x, y, z, w = view.horizon
    camera.setQuat(camera.getQuat() * Quat(w, x, y, z))
