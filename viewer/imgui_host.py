"""Makes panda3d-imgui 1.2.0 draw in Ursina's axes. All that depends on its insides is here."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyperclip
from imgui_bundle import imgui
from ursina import application


def _import_backend() -> Any:
    # The backend first tries `from shaders import *`, which a user's own `shaders` would answer.
    theirs = sys.modules.get("shaders")
    sys.modules["shaders"] = None  # pyright: ignore[reportArgumentType]
    try:
        from p3dimgui import backend
    finally:
        del sys.modules["shaders"]
        if theirs is not None:
            sys.modules["shaders"] = theirs
    return backend


def copy_to_clipboard(text: str) -> bool:
    """Returns whether it worked. On Linux it takes xclip, xsel or wl-clipboard."""
    try:
        pyperclip.copy(text)
    except (pyperclip.PyperclipException, OSError):
        return False
    return True


def _copy(_context: Any, text: str) -> None:
    copy_to_clipboard(text)


def _paste(_context: Any) -> str:
    try:
        return pyperclip.paste()
    except (pyperclip.PyperclipException, OSError, UnicodeError):
        return ""


class ImGuiHost:
    """Calls `draw` inside an ImGui frame, once a frame."""

    def __init__(self, app: Any, draw: Callable[[], None]) -> None:
        backend = _import_backend()
        backend.VERT_SHADER = backend.VERT_SHADER.replace(
            "p3d_Vertex.x, 0.0, -p3d_Vertex.y", "p3d_Vertex.x, -p3d_Vertex.y, 0.0"
        )
        self._window = app.win
        self._pixels = app.render2d.attachNewNode("imgui", 10)
        self._pixels.setPos(-1.0, 1.0, 0.0)
        self._pixels.setBin("unsorted", 0)
        self._backend = backend.ImGuiBackend(app.win, self._pixels)
        # The backend divides by this size, which is zero while a window is minimised.
        self._backend.ignore("window-event")

        self.io = imgui.get_io()
        self.io.set_ini_filename("")
        font = Path(application.internal_fonts_folder) / "OpenSans-Regular.ttf"
        self.io.font_default = self.io.fonts.add_font_from_file_ttf(str(font), 18.0)
        imgui.get_style().font_size_base = 18.0
        # The backend's own raise an exception inside ImGui where a desktop has no clipboard tool.
        platform = imgui.get_platform_io()
        platform.platform_set_clipboard_text_fn = _copy
        platform.platform_get_clipboard_text_fn = _paste
        app.accept("imgui-new-frame", draw)
        app.taskMgr.add(self._fit, "imgui-fit", sort=-1)

    def set_running(self, running: bool) -> None:
        """While ImGui has nothing to show it takes no time, and hoards no input for later."""
        if running == self._backend.root.isHidden():
            self._backend.toggle()
            self.io.clear_events_queue()
            self.io.clear_input_keys()
            self.io.clear_input_mouse()
            self.io.set_app_accepting_events(running)

    def listen_to_mouse(self, listening: bool) -> None:
        flag = imgui.ConfigFlags_.no_mouse.value
        self.io.config_flags = self.io.config_flags & ~flag | (0 if listening else flag)

    def _fit(self, task: Any) -> int:
        width, height = max(self._window.getXSize(), 1), max(self._window.getYSize(), 1)
        self.io.display_size = imgui.ImVec2(width, height)
        self._pixels.setScale(2 / width, 2 / height, 1.0)
        return task.cont
