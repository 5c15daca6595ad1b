"""The Dear ImGui panel: the readings, the scene picker and the tabs."""

import math
from typing import Any

from imgui_bundle import imgui

from ...config.bindings import ACTIONS
from ...config.view_options import ViewOptions
from ...render.overlay import MARGIN, Covered
from ...ui.field_rows import FieldRows, by_group
from ...ui.imgui_host import ImGuiHost
from ...ui.theme import apply_theme
from ...ui.widgets import FILL_WIDTH, FIXED_WINDOW, SCROLLING, accented, heading, note, tooltip
from . import time_bar
from .audit_tab import AuditTab
from .host import PanelHost
from .lab_sections import LabSections
from .tune_tab import TuneTab

WIDTH = 390.0  # points
_KEYS_COLUMN = 110.0
_HALF_WIDTH = imgui.ImVec2(174, 0)


class Panel:
    """The tabs on the left, and the time bar, which also shows by itself in a pause."""

    def __init__(self, app: Any, host: PanelHost) -> None:
        self._host, self._timeline = host, host.transport.timeline
        self.visible = False
        self.rows = FieldRows()
        self.tune = TuneTab(host, self.rows)
        self.audit = AuditTab(host)
        lab = LabSections(host.lab, host.classroom, self.rows)
        self._tabs = {
            "Tune": self.tune.draw,
            "See": lab.draw_see,
            "Lessons": lab.draw_lessons,
            "Audit": self.audit.draw,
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
            left=(WIDTH + MARGIN) * self.visible,
            bottom=(time_bar.HEIGHT + MARGIN) * self._shows_time_bar,
        )

    @property
    def _shows_time_bar(self) -> bool:
        transport = self._host.transport
        return self.visible or transport.paused or not transport.is_live

    def toggle(self) -> None:
        self.visible = not self.visible
        self._imgui.wake()

    def update(self, scale: float) -> None:
        """Call once a frame, with the overlay's scale."""
        self.audit.update()
        if not imgui.is_any_item_active():  # or the size's own slider would move from the mouse
            self._imgui.scale = scale
        self._imgui.set_running(self._shows_time_bar)
        self._imgui.listens_to_mouse = not self._host.controls.pointer.captured

    def _draw(self) -> None:
        width, height = self._imgui.io.display_size
        if self.visible:
            self._draw_panel(max(height - 2 * MARGIN, 100.0))
        if self._shows_time_bar:
            left = self.covered.left + MARGIN
            time_bar.draw_time_bar(self._host, left, width - MARGIN, height - MARGIN)

    def _draw_panel(self, height: float) -> None:
        imgui.set_next_window_pos(imgui.ImVec2(MARGIN, MARGIN))
        imgui.set_next_window_size(imgui.ImVec2(WIDTH, height))
        imgui.begin("Surefoot", flags=FIXED_WINDOW)
        self._draw_readout()
        self._draw_scene_picker()
        imgui.spacing()
        if imgui.begin_tab_bar("tabs"):
            width = imgui.get_content_region_avail().x / len(self._tabs) - 4.0
            for title, draw in self._tabs.items():
                imgui.set_next_item_width(width)
                if imgui.begin_tab_item(title)[0]:
                    imgui.begin_child(title, window_flags=SCROLLING)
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
            cosine = min(max(ground.normal.dot(hero.up), -1.0), 1.0)
            slope = f"{math.degrees(math.acos(cosine)):.1f}°"
        readings = {
            "mode": str(hero.mode),
            "speed": f"{hero.velocity.length():.2f} m/s",
            "ground angle": slope,
        }
        for column, (name, reading) in enumerate(readings.items()):
            if column:
                imgui.same_line(MARGIN + 125.0 * column)
            imgui.begin_group()
            imgui.text_disabled(name)
            imgui.push_font(None, 25.0)
            accented(reading)
            imgui.pop_font()
            imgui.end_group()

    def _draw_scene_picker(self) -> None:
        host = self._host
        labels, index = host.list_scenes()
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

    def _draw_options(self) -> None:
        options, controls = self._host.options, self._host.controls
        for label, action in (("full screen", "fullscreen"), ("quit", "quit")):
            if imgui.button(label, _HALF_WIDTH):
                self._host.commands[action]()
            tooltip(f"{ACTIONS[action].meaning.capitalize()}.", controls.bindings.label(action))
            imgui.same_line()
        imgui.new_line()
        for group, fields in by_group(ViewOptions).items():
            if not heading(group):
                continue
            if group == "gamepad":
                note(", ".join(controls.gamepad.names) or "No gamepad is connected.")
            self.rows.draw_options(options, fields)
        if heading("keys"):
            note(f"To change the keys, edit {self._host.keys_path}")
            for name, action in ACTIONS.items():
                accented(controls.bindings.label(name) or "no key")
                imgui.same_line(_KEYS_COLUMN)
                imgui.text_unformatted(action.meaning)
