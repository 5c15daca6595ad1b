"""The Dear ImGui panel. Its settings come from `Settings` itself, so a new field just appears."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from imgui_bundle import imgui

from ..controller import Settings
from ..controller.fields import FieldInfo, describe
from ..controller.settings import adjusted
from .imgui_host import ImGuiHost
from .lettering import ACCENT
from .options import ViewOptions
from .theme import apply_theme
from .widgets import field_row

if TYPE_CHECKING:
    from .playground import Playground

WIDTH = 390.0  # pixels
_MARGIN = 12.0
_FIXED_WINDOW = (
    imgui.WindowFlags_.no_title_bar.value
    | imgui.WindowFlags_.no_resize.value
    | imgui.WindowFlags_.no_move.value
    | imgui.WindowFlags_.no_nav.value  # or Tab would also step through the controls
)


class Panel:
    def __init__(self, app: Any, playground: "Playground") -> None:
        self._playground = playground
        self.visible = False
        # Each draws its part of the scrolling list, under the readout and the scene picker.
        self.sections: list[Callable[[], None]] = [self._draw_settings, self._draw_view_options]
        self._groups: dict[str, list[FieldInfo]] = {}
        for field in describe(Settings):
            self._groups.setdefault(field.group, []).append(field)
        self._view_fields = describe(ViewOptions)
        self._host = ImGuiHost(app, self._draw)
        apply_theme()

    @property
    def has_mouse(self) -> bool:
        return self.visible and self._host.io.want_capture_mouse

    @property
    def has_keyboard(self) -> bool:
        """Only while typing, so that the player can walk with one hand and drag with the other."""
        return self.visible and self._host.io.want_text_input

    def _draw(self) -> None:
        self._host.listen_to_mouse(not self._playground.pointer.captured)
        if not self.visible:
            return
        height = max(self._host.io.display_size.y - 2 * _MARGIN, 100.0)
        imgui.set_next_window_pos(imgui.ImVec2(_MARGIN, _MARGIN))
        imgui.set_next_window_size(imgui.ImVec2(WIDTH, height))
        imgui.begin("Surefoot", flags=_FIXED_WINDOW)
        self._draw_readout()
        self._draw_scene_picker()
        imgui.spacing()
        imgui.begin_child("sections", window_flags=imgui.WindowFlags_.no_nav.value)
        for section in self.sections:
            section()
        imgui.end_child()
        imgui.end()

    def _draw_readout(self) -> None:
        hero = self._playground.running.hero
        ground = hero.ground
        slope = "none"
        if ground is not None:
            slope = f"{math.degrees(math.acos(min(max(ground.normal.y, -1.0), 1.0))):.1f}°"
        readings = {
            "mode": str(hero.mode),
            "speed": f"{hero.velocity.length():.2f} m/s",
            "ground angle": slope,
        }
        for column, (name, reading) in enumerate(readings.items()):
            if column:
                imgui.same_line(_MARGIN + 125.0 * column)
            imgui.begin_group()
            imgui.text_disabled(name)
            imgui.push_font(None, 25.0)
            imgui.text_colored(imgui.ImVec4(*ACCENT), reading)
            imgui.pop_font()
            imgui.end_group()

    def _draw_scene_picker(self) -> None:
        playground = self._playground
        labels = [f"{key}   {name}" for key, name in enumerate(playground.scene_names, start=1)]
        imgui.set_next_item_width(200.0)
        picked, index = imgui.combo("##scene", playground.scene_index, labels)
        if picked:
            playground.switch_scene(index)
        imgui.same_line()
        if imgui.button("respawn"):
            playground.respawn()
        imgui.same_line()
        if imgui.button("reset all", imgui.ImVec2(-1, 0)):
            playground.settings = Settings()

    def _draw_settings(self) -> None:
        playground = self._playground
        for group, fields in self._groups.items():
            if not _heading(group):
                continue
            for field in fields:
                before = getattr(playground.settings, field.name)
                after = field_row(field, before)
                if after != before:
                    playground.settings = adjusted(playground.settings, field.name, after)

    def _draw_view_options(self) -> None:
        options = self._playground.options
        if _heading("view"):
            for field in self._view_fields:
                setattr(options, field.name, field_row(field, getattr(options, field.name)))


def _heading(title: str) -> bool:
    return imgui.collapsing_header(title.capitalize(), imgui.TreeNodeFlags_.default_open.value)
