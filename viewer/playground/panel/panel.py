"""The Dear ImGui panel. Its settings come from `Settings` itself, so a new field just appears."""

import math
from typing import TYPE_CHECKING, Any

from imgui_bundle import imgui

from ....controller import Settings
from ....controller.data.fields import describe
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
    tooltip,
)
from . import time_bar
from .lab_sections import LabSections
from .preset_section import PresetSection

if TYPE_CHECKING:
    from ..playground import Playground

WIDTH = 390.0  # pixels
_MARGIN = 12.0
_KEYS_COLUMN = 110.0
_SCROLLING = imgui.WindowFlags_.no_nav.value
_LOCKED = "The recording sets these. Rewind to try others on a ghost, or take over."


class Panel:
    """The tabs on the left, and the time bar, which also shows by itself in a pause."""

    def __init__(self, app: Any, playground: "Playground") -> None:
        self._playground = playground
        self.visible = False
        self.presets = PresetSection(playground)
        self.lab_sections = lab = LabSections(playground.lab, playground)
        self._tabs = {
            "Tune": self._draw_tune,
            "See": lab.draw_see,
            "Lessons": lab.draw_lessons,
            "Options": self._draw_options,
        }
        self._settings_groups = by_group(describe(Settings))
        self._option_groups = by_group(describe(ViewOptions))
        self._host = ImGuiHost(app, self._draw)
        apply_theme()

    @property
    def has_mouse(self) -> bool:
        return self._shows_time_bar and self._host.io.want_capture_mouse

    @property
    def has_keyboard(self) -> bool:
        """Only while typing, so that the player can walk with one hand and drag with the other."""
        return self.visible and self._host.io.want_text_input

    @property
    def covered(self) -> Covered:
        return Covered(
            left=(WIDTH + _MARGIN) * self.visible,
            bottom=(time_bar.HEIGHT + _MARGIN) * self._shows_time_bar,
        )

    @property
    def _shows_time_bar(self) -> bool:
        transport = self._playground.transport
        return self.visible or transport.paused or not transport.is_live

    def toggle(self) -> None:
        self.visible = not self.visible
        self._host.wake()

    def update(self) -> None:
        """Call once a frame."""
        self._host.set_running(self._shows_time_bar)
        self._host.listens_to_mouse = not self._playground.controls.pointer.captured

    def _draw(self) -> None:
        width, height = self._host.io.display_size
        if self.visible:
            self._draw_panel(max(height - 2 * _MARGIN, 100.0))
        if self._shows_time_bar:
            left = self.covered.left + _MARGIN
            time_bar.draw_time_bar(self._playground, left, width - _MARGIN, height - _MARGIN)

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
            accented(reading)
            imgui.pop_font()
            imgui.end_group()

    def _draw_scene_picker(self) -> None:
        playground = self._playground
        scenes = playground.scenes
        labels = [f"{key}   {name}" for key, name in enumerate(scenes.names, start=1)]
        imgui.set_next_item_width(200.0)
        picked, index = imgui.combo("##scene", scenes.index, labels)
        if picked:
            playground.switch_scene(index)
        imgui.same_line()
        if imgui.button("respawn"):
            playground.respawn()
        imgui.same_line()
        if imgui.button("land###fly" if playground.stage.flying else "fly###fly", FILL_WIDTH):
            playground.toggle_flying()
        warnings = playground.running.scene.warnings
        if warnings:
            accented(f"This scene has {len(warnings)} warning{'s' * (len(warnings) > 1)}")
            tooltip("\n\n".join(warnings))

    def _draw_tune(self) -> None:
        playground = self._playground
        locked = playground.transport.playback is not None and not playground.timeline.rewound
        if locked:
            note(_LOCKED)
        self.presets.draw()
        imgui.begin_child("settings", window_flags=_SCROLLING)
        imgui.begin_disabled(locked)
        settings = playground.settings
        for group, fields in self._settings_groups.items():
            for field in fields if heading(group) else ():
                before = getattr(settings, field.name)
                after = field_row(field, before)
                if after != before:
                    playground.settings = settings = adjusted(settings, field.name, after)
        imgui.end_disabled()
        imgui.end_child()

    def _draw_options(self) -> None:
        playground = self._playground
        options, controls = playground.options, playground.controls
        for group, fields in self._option_groups.items():
            if not heading(group):
                continue
            if group == "gamepad":
                note(", ".join(controls.gamepad.names) or "None is connected.")
            for field in fields:
                setattr(options, field.name, field_row(field, getattr(options, field.name)))
        if heading("keys"):
            note(f"To change them, edit {playground.preferences.keys_path}")
            for name, action in ACTIONS.items():
                accented(controls.bindings.label(name) or "no key")
                imgui.same_line(_KEYS_COLUMN)
                imgui.text_unformatted(action.meaning)
