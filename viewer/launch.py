"""Starts the commands that draw. Input is checked first, so that a mistake never opens a window.

Ursina must be imported first, and configured before that, so the other imports wait in functions.
"""

from pathlib import Path

from .engine import import_ursina, start_offscreen, start_window
from .errors import UsageError

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")
_LARGEST_OVERSIZED = 2048  # pixels


def play(scene_name: str, size: tuple[int, int] | None) -> None:
    import_ursina()
    from ..controller import warm_up
    from ..scenes import load_scene
    from .loading import LoadingScreen
    from .playground import Playground

    scene = load_scene(scene_name)
    app = start_window(size)
    with LoadingScreen(app) as screen:
        warm_up(screen.show_progress)
    Playground(app, scene)
    app.taskMgr.run()


def shot(scene_name: str, out: Path, size: tuple[int, int], *, from_spawn: bool) -> None:
    import_ursina()
    from ..controller import warm_up
    from ..scenes import RunningScene, load_scene
    from .loading import say_compiling
    from .shot import render_picture

    scene = load_scene(scene_name)
    if out.suffix.lower() not in _PICTURE_SUFFIXES:
        raise UsageError(f"{out}: the picture's name must end in .png or .jpg")
    if not out.parent.is_dir():
        raise UsageError(f"{out}: the folder {out.parent} does not exist")
    # Off screen there is no multisampling, so edges are smoothed by shrinking a larger picture.
    oversize = 2 if max(size) <= _LARGEST_OVERSIZED else 1
    app = start_offscreen((size[0] * oversize, size[1] * oversize))
    warm_up(lambda _: say_compiling())
    picture = render_picture(app, RunningScene(scene), from_spawn=from_spawn)
    try:
        picture.reduce(oversize).save(out)
    except OSError as error:
        raise UsageError(f"{out}: cannot be written ({error.strerror})") from None
