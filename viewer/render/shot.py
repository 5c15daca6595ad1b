"""Renders one picture of a scene."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

from PIL import Image

from ...scenes import RunningScene
from ...scenes.format.scene import Overview
from ...world import Vec3
from ...world.math.pose import yaw_of
from ...world.math.vec3 import UP
from ..config.view_options import ViewOptions
from ..player.first_person import FirstPerson, View
from .camera import look_through, set_lens
from .daylight import Daylight
from .scenery import Scenery

_OVERVIEW_FIELD = 70.0  # degrees
_OVERVIEW_DIRECTION = Vec3(-0.4, 0.6, -0.7)
_MARGIN = 1.03


def render_picture(app: Any, running: RunningScene, *, from_spawn: bool) -> Image.Image:
    daylight = Daylight(app)
    daylight.set_max_slope(running.hero.settings.max_slope)
    scenery = Scenery(running, daylight)
    if from_spawn:
        player = FirstPerson(running.world, running.hero)
        player.look.yaw = running.scene.spawn_yaw
        set_lens(app, ViewOptions().field_of_view)
        view = player.view()
        look_through(view, daylight)
    else:
        view = _show_overview(app, running, daylight)
    scenery.show_from(view.eye)
    return capture(app)


def capture(app: Any) -> Image.Image:
    for _ in range(2):  # the first frame only opens the shadow buffer
        app.graphicsEngine.renderFrame()
    pixels = app.win.getScreenshot()
    size = (pixels.getXSize(), pixels.getYSize())
    picture = Image.frombytes("RGB", size, bytes(pixels.getRamImageAs("RGB")))
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _show_overview(app: Any, running: RunningScene, daylight: Daylight) -> View:
    low, high = running.bounds
    middle, across = (low + high) * 0.5, max(math.dist(low, high), 0.001)
    set_lens(app, _OVERVIEW_FIELD)
    overview = running.scene.overview or _fitted_overview(low, high, app.camLens.getFov())
    eye, ahead = overview.position, overview.look_at - overview.position
    pitch = -math.degrees(math.atan2(ahead.y, math.hypot(ahead.x, ahead.z)))
    far = math.dist(eye, middle) + across
    set_lens(app, _OVERVIEW_FIELD, near=far / 500, far=far)
    view = View(eye, eye, pitch, yaw_of(ahead), 0.0)
    look_through(view, daylight, middle, across * 1.1)
    return view


def _fitted_overview(low: Vec3, high: Vec3, fields: Sequence[float]) -> Overview:
    """As near as shows every corner of the box. `fields` are the degrees across and up."""
    middle, back = (low + high) * 0.5, _OVERVIEW_DIRECTION.normalized()
    right = UP.cross(back).normalized()
    sides = list(zip((right, back.cross(right)), fields, strict=True))
    corners = [Vec3(*corner) - middle for corner in product(*zip(low, high, strict=True))]
    distance = max(
        corner.dot(back) + _MARGIN * abs(corner.dot(side)) / math.tan(math.radians(field) / 2)
        for corner in corners
        for side, field in sides
    )
    return Overview(position=middle + back * distance, look_at=middle)
