"""The Dear ImGui panel. Its settings come from `Settings` itself, so a new field just appears."""

import math
from typing import Any

from imgui_bundle import imgui

from ....controller import Settings
from ....controller.data.settings import adjusted
from ...config.bindings import ACTIONS
from ...config.view_options import ViewOptions
from ...ui.hud import Covered
from ...ui.imgui_host import ImGuiHost
from ...ui.theme import apply_theme
from ...ui.widgets import (
    FILL_WIDTH,
    FIXED_WINDOW,
    accented,
    by_group,
    field_row,
    heading,
    note,
    option_rows,
    tooltip,
)
from . import time_bar
from .host import PanelHost
from .lab_sections import LabSections
from .preset_section import PresetSection

WIDTH = 390.0  # pixels
_MARGIN = 12.0
_KEYS_COLUMN = 110.0
_SCROLLING = imgui.WindowFlags_.no_nav.value
_LOCKED = "The recording controls the settings. To change the keys, rewind or take over."


class Panel:
    """The tabs on the left, and the time bar, which also shows by itself in a pause."""

    def __init__(self, app: Any, host: PanelHost) -> None:
        self._host, self._timeline = host, host.transport.timeline
        self.visible = False
        self.presets = PresetSection(host)
        lab = LabSections(host.lab, host.classroom)
        self._tabs = {
            "Tune": self._draw_tune,
            "See": lab.draw_see,
            "Lessons": lab.draw_lessons,
            "Options": self._draw_options,
        }
        self._imgui = ImGuiHost(app, self._draw)
        apply_theme()

    @property
    def has_mouse(self) -> bool:
        return self._shows_time_bar and self._imgui.io.want_capture_mouse

    @property
    def has_keyboard(self) -> bool:
        """Only while typing, so that the player can walk with one hand and drag with the other."""
        return self.visible and self._imgui.io.want_text_input

    @property
    def covered(self) -> Covered:
        return Covered(
            left=(WIDTH + _MARGIN) * self.visible,
            bottom=(time_bar.HEIGHT + _MARGIN) * self._shows_time_bar,
        )

    @property
    def _shows_time_bar(self) -> bool:
        transport = self._host.transport
        return self.visible or transport.paused or not transport.is_live

    def toggle(self) -> None:
        self.visible = not self.visible
        self._imgui.wake()

    def update(self) -> None:
        """Call once a frame."""
        self._imgui.set_running(self._shows_time_bar)
        self._imgui.listens_to_mouse = not self._host.controls.pointer.captured

    def _draw(self) -> None:
        width, height = self._imgui.io.display_size
        if self.visible:
            self._draw_panel(max(height - 2 * _MARGIN, 100.0))
        if self._shows_time_bar:
            left = self.covered.left + _MARGIN
            time_bar.draw_time_bar(self._host, left, width - _MARGIN, height - _MARGIN)

    def _draw_panel(self, height: float) -> None:
        imgui.set_next_window_pos(imgui.ImVec2(_MARGIN, _MARGIN))
        imgui.set_next_window_size(imgui.ImVec2(WIDTH, height))
        imgui.begin("Surefoot", flags=FIXED_WINDOW)
        self._draw_readout()
        self._draw_scene_picker()
        imgui.spacing()
        if imgui.begin_tab_bar("tabs"):
            width = imgui.get_content_region_avail().x / len(self._tabs) - 3.0
            for title, draw in self._tabs.items():
                imgui.set_next_item_width(width)
                if imgui.begin_tab_item(title)[0]:
                    imgui.begin_child(title, window_flags=_SCROLLING)
                    draw()
                    imgui.end_child()
                    imgui.end_tab_item()
            imgui.end_tab_bar()
        imgui.end()

    def _draw_readout(self) -> None:
        hero = self._timeline.running.hero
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
            accented(reading)
            imgui.pop_font()
            imgui.end_group()

    def _draw_scene_picker(self) -> None:
        host = self._host
        names, index = host.list_scenes()
        labels = [f"{key}   {name}" for key, name in enumerate(names, start=1)]
        imgui.set_next_item_width(200.0)
        picked, index = imgui.combo("##scene", index, labels)
        if picked:
            host.switch_scene(index)
        imgui.same_line()
        if imgui.button("respawn"):
            host.commands["respawn"]()
        imgui.same_line()
        if imgui.button("land###fly" if host.is_flying else "fly###fly", FILL_WIDTH):
            host.commands["fly"]()
        warnings = self._timeline.running.scene.warnings
        if warnings:
            accented(f"This scene has {len(warnings)} warning{'s' * (len(warnings) > 1)}")
            tooltip("\n\n".join(warnings))

    def _draw_tune(self) -> None:
        hero = self._timeline.running.hero
        locked = self._host.transport.playback is not None and not self._timeline.rewound
        if locked:
            note(_LOCKED)
        self.presets.draw()
        imgui.begin_child("settings", window_flags=_SCROLLING)
        imgui.begin_disabled(locked)
        for group, fields in by_group(Settings).items():
            for field in fields if heading(group) else ():
                before = getattr(hero.settings, field.name)
                after = field_row(field, before)
                if after != before:
                    hero.settings = adjusted(hero.settings, field.name, after)
        imgui.end_disabled()
        imgui.end_child()

    def _draw_options(self) -> None:
        options, controls = self._host.options, self._host.controls
        for group, fields in by_group(ViewOptions).items():
            if not heading(group):
                continue
            if group == "gamepad":
                note(", ".join(controls.gamepad.names) or "No gamepad is connected.")
            option_rows(options, fields)
        if heading("keys"):
            note(f"To change the keys, edit {self._host.keys_path}")
            for name, action in ACTIONS.items():
                accented(controls.bindings.label(name) or "no key")
                imgui.same_line(_KEYS_COLUMN)
                imgui.text_unformatted(action.meaning)
