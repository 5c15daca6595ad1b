"""Starts Ursina quietly, with none of its editor, hot keys or asset loading."""

import io
import os
import sys
import warnings
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from panda3d.core import WindowProperties, loadPrcFileData

from ..errors import GraphicsError

_NO_DISPLAY = (
    "cannot open a window: there is no display, or it has no OpenGL. "
    "`surefoot shot playground out.png` renders a picture without one."
)
_NO_RENDERER = (
    "cannot render: OpenGL was not found. On Debian or Ubuntu, install libegl1, libgl1 and "
    "libgl1-mesa-dri."
)
_CONFIGURATION = """
audio-library-name null
notify-level fatal
default-directnotify-level error
print-pipe-types false
model-cache-dir
framebuffer-multisample true
multisamples 4
"""
ORDINARY_HEIGHT = 1080  # pixels. On a taller screen, everything is drawn larger.
_DEFAULT_SIZE, _UNKNOWN_SCREEN = (1600, 900), (1536, 864)


@cache
def import_ursina() -> None:
    """Call this before importing Numba and SciPy.

    As it is imported, Ursina 8 searches every loaded module once for each frame of the stack.
    """
    loadPrcFileData("surefoot", _CONFIGURATION)
    with redirect_stdout(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        import_module("ursina")


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY"))


def start_window(size: tuple[int, int] | None) -> Any:
    if not has_display():
        raise GraphicsError(_NO_DISPLAY)
    return _start("onscreen", size or _default_size(), _NO_DISPLAY)


def start_offscreen(size: tuple[int, int]) -> Any:
    import_ursina()
    if not has_display():  # Panda3D would try whichever X server is ":0".
        loadPrcFileData("surefoot", "load-display p3headlessgl")
    return _start("offscreen", size, _NO_RENDERER)


def toggle_fullscreen(app: Any, windowed_size: tuple[int, int]) -> None:
    request, fullscreen = WindowProperties(), not app.win.isFullscreen()
    request.setFullscreen(fullscreen)
    request.setSize(*(_screen_size() if fullscreen else windowed_size))
    app.win.requestProperties(request)


def screen_density() -> float:
    """1 up to a Full HD screen, and 2 on a 4K one. Screens report their true size unreliably."""
    return max(min(_screen_size()) / ORDINARY_HEIGHT, 1.0)


@cache
def _screen_size() -> tuple[int, int]:
    from screeninfo import ScreenInfoError, get_monitors

    try:
        monitor = max(get_monitors(), key=lambda monitor: bool(monitor.is_primary))
    except (ScreenInfoError, ValueError):
        return _UNKNOWN_SCREEN
    return monitor.width, monitor.height


def _default_size() -> tuple[int, int]:
    (width, height), (across, up) = _DEFAULT_SIZE, _screen_size()
    scale = min(screen_density(), 0.85 * across / width, 0.85 * up / height)
    return round(width * scale), round(height * scale)


def _start(window_type: str, size: tuple[int, int], failure: str) -> Any:
    import_ursina()
    with redirect_stdout(io.StringIO()):
        from ursina import Ursina, application, mouse, window

        # Ursina would run a settings file that it found beside the `surefoot` script.
        application.load_settings = lambda *_: None
        application.asset_folder = Path(__file__).parent / "glsl"
        try:
            app: Any = Ursina(
                title="Surefoot",
                icon="",
                size=size,
                window_type=window_type,
                borderless=False,
                fullscreen=False,
                development_mode=True,  # False would force full screen
                editor_ui_enabled=False,
            )
        except Exception as error:  # Panda3D raises a bare Exception
            raise GraphicsError(failure) from error
    if not app.win.getGsg().getSupportsGlsl():
        raise GraphicsError(failure)
    for tool in (
        window.input_entity,
        window.editor_ui,
        window.exit_button,
        application.hot_reloader,
    ):
        if tool is not None:
            tool.enabled = False
    mouse.enabled = False
    # Ursina's handler only moves Ursina's own UI, and prints.
    app.ignore("aspectRatioChanged")
    return app
