"""Starts the commands that draw. Input is checked first, so that a mistake never opens a window.

Ursina reads its configuration as it is imported, so whatever uses it is imported after the start.
"""

import sys
from pathlib import Path

from ..controller import warm_up
from ..scenes import RunningScene, load_scene
from .engine import start_offscreen, start_window
from .errors import UsageError

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")
_LARGEST_OVERSIZED = 2048  # pixels


def play(scene_name: str, size: tuple[int, int] | None) -> None:
    scene = load_scene(scene_name)
    app = start_window(size)
    from .loading import LoadingScreen
    from .playground import Playground

    with LoadingScreen(app) as screen:
        warm_up(screen.show_progress)
    Playground(app, scene)
    app.taskMgr.run()


def shot(scene_name: str, out: Path, size: tuple[int, int], *, from_spawn: bool) -> None:
    scene = load_scene(scene_name)
    if out.suffix.lower() not in _PICTURE_SUFFIXES:
        raise UsageError(f"{out}: the picture's name must end in .png or .jpg")
    if not out.parent.is_dir():
        raise UsageError(f"{out}: the folder {out.parent} does not exist")
    # Off screen there is no multisampling, so edges are smoothed by shrinking a larger picture.
    oversize = 2 if max(size) <= _LARGEST_OVERSIZED else 1
    app = start_offscreen((size[0] * oversize, size[1] * oversize))
    from .shot import render_picture

    warm_up(_CompileNotice())
    picture = render_picture(app, RunningScene(scene), from_spawn=from_spawn)
    try:
        picture.reduce(oversize).save(out)
    except OSError as error:
        raise UsageError(f"{out}: cannot be written ({error.strerror})") from None


class _CompileNotice:
    def __init__(self) -> None:
        self._said = False

    def __call__(self, fraction: float) -> None:
        if not self._said:
            print("Compiling the controller. Only the first start does this.", file=sys.stderr)
        self._said = True
