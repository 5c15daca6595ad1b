"""`surefoot shot`. Ursina must be imported first, so the other imports wait in the function."""

from pathlib import Path

from ..errors import UsageError
from ..render.engine import import_ursina, start_offscreen
from .terminal import announce_compiling, load_with_progress, print_warnings

_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")
_LARGEST_OVERSIZED = 2048  # pixels


def shot(
    scene_name: str, out: Path, size: tuple[int, int], *, from_spawn: bool, scale: float, up: str
) -> None:
    if out.suffix.lower() not in _PICTURE_SUFFIXES:
        raise UsageError(f"{out}: the picture's name must end in .png or .jpg")
    if not out.parent.is_dir():
        raise UsageError(f"{out}: the folder {out.parent} does not exist")
    import_ursina()
    from ...scenes import RunningScene
    from ..render.shot import render_picture

    with announce_compiling():
        running = RunningScene(load_with_progress(scene_name, scale, up))
    print_warnings(running.scene.warnings)
    # Off screen there is no multisampling, so edges are smoothed by shrinking a larger picture.
    oversize = 2 if max(size) <= _LARGEST_OVERSIZED else 1
    app = start_offscreen((size[0] * oversize, size[1] * oversize))
    picture = render_picture(app, running, from_spawn=from_spawn)
    try:
        picture.reduce(oversize).save(out)
    except OSError as error:
        raise UsageError(f"{out}: cannot be written ({error.strerror})") from None
