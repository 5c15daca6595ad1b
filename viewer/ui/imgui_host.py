"""Makes panda3d-imgui 1.2.0 draw in Ursina's axes. All that depends on its insides is here."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyperclip
from direct.showbase.DirectObject import DirectObject
from imgui_bundle import imgui
from ursina import application

from ..errors import GraphicsError

_RESTING_INTERVAL = 0.06  # seconds between redraws while nobody touches the panel
_EAGER_FRAMES = 12  # ImGui spreads a burst of input over several frames.
_NO_MOUSE = (-imgui.FLT_MAX, -imgui.FLT_MAX)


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


def in_ursina_axes(vertex_shader: str) -> str:
    z_up, y_up = "p3d_Vertex.x, 0.0, -p3d_Vertex.y", "p3d_Vertex.x, -p3d_Vertex.y, 0.0"
    if vertex_shader.count(z_up) != 1:  # The panel would be there, but invisible.
        raise GraphicsError("the panel cannot be drawn; install panda3d-imgui version 1.2.0")
    return vertex_shader.replace(z_up, y_up)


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
    """Calls `draw` inside an ImGui frame: on every frame while it is in use, else less often."""

    def __init__(self, app: Any, draw: Callable[[], None]) -> None:
        backend = _import_backend()
        backend.VERT_SHADER = in_ursina_axes(backend.VERT_SHADER)
        self._window, self._clock, self._draw = app.win, app.clock, draw
        self._pixels = app.render2d.attachNewNode("imgui", 10)
        self._pixels.setPos(-1.0, 1.0, 0.0)
        self._pixels.setBin("unsorted", 0)
        self._backend = backend.ImGuiBackend(app.win, self._pixels)
        # The backend divides by this size, which is zero while a window is minimised.
        self._backend.ignore("window-event")
        self._upload = app.taskMgr.getTasksNamed("imgui-render-frame")[0].getFunction()
        app.taskMgr.removeTasksMatching("imgui-*")

        self.io = imgui.get_io()
        self.io.set_ini_filename("")
        font = Path(application.internal_fonts_folder) / "OpenSans-Regular.ttf"
        self.io.font_default = self.io.fonts.add_font_from_file_ttf(str(font), 18.0)
        imgui.get_style().font_size_base = 18.0
        # The backend's own raise an exception inside ImGui where a desktop has no clipboard tool.
        platform = imgui.get_platform_io()
        platform.platform_set_clipboard_text_fn = _copy
        platform.platform_get_clipboard_text_fn = _paste

        self.listens_to_mouse = False
        self.scale = 1.0  # Pixels in a point. ImGui works in points.
        self._mouse = _NO_MOUSE
        self._since_built, self._eager_frames = 0.0, _EAGER_FRAMES
        self._awaits_upload = False
        self._events = DirectObject()
        for event in ("buttonDown", "buttonUp"):
            self._events.accept(event, self._on_button)
        app.taskMgr.add(self._on_frame, "imgui", sort=-1)

    def set_running(self, running: bool) -> None:
        """While ImGui has nothing to show it takes no time, and hoards no input for later."""
        if running == self._backend.root.isHidden():
            self._backend.toggle()
            self._backend.root.getChildren().detach()
            self.io.clear_events_queue()
            self.io.clear_input_keys()
            self.io.clear_input_mouse()
            self.io.set_app_accepting_events(running)
            self.wake()

    def wake(self) -> None:
        """Draw on every frame for a while."""
        self._eager_frames = _EAGER_FRAMES

    def _on_button(self, name: str) -> None:
        if self.listens_to_mouse and ("mouse" in name or "wheel" in name):
            self.wake()

    def _on_frame(self, task: Any) -> int:
        if self._backend.root.isHidden():
            return task.cont
        self._since_built += self._clock.getDt()
        mouse = self._read_mouse()
        if mouse != self._mouse or self.io.want_text_input:
            self._mouse = mouse
            self.wake()
        is_eager, self._eager_frames = self._eager_frames > 0, max(self._eager_frames - 1, 0)
        # At rest, building and uploading take a frame each, so that neither frame is a long one.
        builds = not self._awaits_upload and (is_eager or self._since_built >= _RESTING_INTERVAL)
        if builds:
            self._build()
        if self._awaits_upload and (is_eager or not builds):
            self._upload(task)
            self._awaits_upload = False
        return task.cont

    def _read_mouse(self) -> tuple[float, float]:
        pointer = self._window.getPointer(0) if self.listens_to_mouse else None
        if pointer is None or not pointer.getInWindow():
            return _NO_MOUSE
        return pointer.getX() / self.scale, pointer.getY() / self.scale

    def _build(self) -> None:
        width, height = (max(side, 1) / self.scale for side in self._window.getSize())
        self._pixels.setScale(2 / width, 2 / height, 1.0)
        io = self.io
        io.display_size, io.mouse_pos = imgui.ImVec2(width, height), imgui.ImVec2(*self._mouse)
        io.delta_time, self._since_built = max(self._since_built, 1e-6), 0.0
        io.display_framebuffer_scale = imgui.ImVec2(self.scale, self.scale)  # for sharp letters
        imgui.new_frame()
        self._draw()
        imgui.end_frame()
        io.display_framebuffer_scale = imgui.ImVec2(1.0, 1.0)  # or the backend would clip wrongly
        self._awaits_upload = True
