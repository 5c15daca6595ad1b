"""Renders one picture of a scene."""

import math
from typing import Any

from PIL import Image

from ..scenes import RunningScene
from ..scenes.scene import Overview
from ..world import Vec3
from .camera import look_through, place_camera, set_lens
from .daylight import Daylight
from .first_person import FirstPerson, View
from .options import ViewOptions
from .scenery import Scenery

_OVERVIEW_FIELD = 70.0  # degrees
_OVERVIEW_DIRECTION = Vec3(-0.4, 0.55, -0.73)


def render_picture(app: Any, running: RunningScene, *, from_spawn: bool) -> Image.Image:
    daylight = Daylight(app)
    daylight.set_max_slope(running.hero.settings.max_slope)
    Scenery(running, daylight)
    if from_spawn:
        player = FirstPerson(running.world, running.hero)
        player.look.yaw = running.scene.spawn_yaw
        set_lens(app, ViewOptions().field_of_view)
        look_through(player.view(), daylight)
    else:
        _show_overview(app, running, daylight)
    return capture(app)


def capture(app: Any) -> Image.Image:
    for _ in range(2):  # the first frame only opens the shadow buffer
        app.graphicsEngine.renderFrame()
    pixels = app.win.getScreenshot()
    size = (pixels.getXSize(), pixels.getYSize())
    picture = Image.frombytes("RGB", size, bytes(pixels.getRamImageAs("RGB")))
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _show_overview(app: Any, running: RunningScene, daylight: Daylight) -> None:
    low, high = running.bounds
    middle, across = (low + high) * 0.5, max(math.dist(low, high), 0.001)
    overview = running.scene.overview or Overview(
        position=middle + _OVERVIEW_DIRECTION * (across * 1.1), look_at=middle
    )
    eye, ahead = overview.position, overview.look_at - overview.position
    pitch = -math.degrees(math.atan2(ahead.y, math.hypot(ahead.x, ahead.z)))
    far = math.dist(eye, middle) + across
    set_lens(app, _OVERVIEW_FIELD, near=far / 500, far=far)
    daylight.follow(eye, middle, span=across * 1.1)
    place_camera(View(eye, eye, pitch, math.degrees(math.atan2(ahead.x, ahead.z)), 0.0), daylight)
