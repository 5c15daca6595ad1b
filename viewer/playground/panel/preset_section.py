"""The top of the Tune tab: choose, save and copy a preset, and see what it makes of a jump."""

import math

from imgui_bundle import imgui

from ....scenes.tuning.jump_figures import jump_figures
from ....scenes.tuning.presets import (
    Preset,
    PresetError,
    PresetExistsError,
    as_python,
    list_presets,
    save_preset,
)
from ...ui.imgui_host import copy_to_clipboard
from ...ui.widgets import FILL_WIDTH, accented, note, tooltip
from .host import PanelHost

_NAME_WIDTH = 170.0  # pixels
_NAME_FLAGS = (
    imgui.InputTextFlags_.enter_returns_true.value | imgui.InputTextFlags_.auto_select_all.value
)
_NO_CLIPBOARD = (
    "There is no clipboard to copy to: install xclip or wl-clipboard. "
    "The line is also in the terminal."
)


class PresetSection:
    def __init__(self, host: PanelHost) -> None:
        self._host = host
        self._listed: list[Preset] = []
        self._new_name: str | None = None  # while saving
        self._wants_focus = self._asking_to_replace = False
        self.message, self._is_error = "", False
        self._message_is_about = self._host.settings

    def draw(self) -> None:
        if self._new_name is None:
            self._draw_choice()
        elif self._asking_to_replace:
            self._draw_question(self._new_name)
        else:
            self._draw_name(self._new_name)
        if self._host.settings is not self._message_is_about:
            self._say("")
        if self.message:
            note(self.message, alarm=self._is_error)
        self._draw_jump()

    def _draw_choice(self) -> None:
        preset, settings = self._host.preset
        changed = "" if settings == self._host.settings else " *"
        imgui.set_next_item_width(_NAME_WIDTH)
        if imgui.begin_combo("##preset", preset.name + changed):
            if imgui.is_window_appearing():
                self._listed = list_presets()
            for each in self._listed:
                imgui.push_id(str(each.path))
                if imgui.selectable(each.name, each.path == preset.path)[0]:
                    self._load(each)
                imgui.pop_id()
            imgui.end_combo()
        tooltip("A preset holds every setting below. A star means that you have unsaved changes.")
        imgui.same_line()
        if imgui.button("save as"):
            self._new_name = f"my {preset.name}" if preset.built_in else preset.name
            self._wants_focus = True
            self._say("")
        imgui.same_line()
        if imgui.button("copy as Python", FILL_WIDTH):
            self._copy()

    def _draw_name(self, name: str) -> None:
        if self._wants_focus:
            imgui.set_keyboard_focus_here()
            self._wants_focus = False
        imgui.set_next_item_width(_NAME_WIDTH + 70.0)
        entered, self._new_name = imgui.input_text("##preset name", name, _NAME_FLAGS)
        imgui.same_line()
        if imgui.button("save") or entered:
            self._save(self._new_name, replace=False)
        imgui.same_line()
        if imgui.button("cancel", FILL_WIDTH):
            self._new_name = None
            self._say("")

    def _draw_question(self, name: str) -> None:
        note(f"There is already a preset named '{name.strip()}'.", alarm=True)
        if imgui.button("replace it"):
            self._save(name, replace=True)
        imgui.same_line()
        if imgui.button("choose another name"):
            self._asking_to_replace, self._wants_focus = False, True

    def _draw_jump(self) -> None:
        jump = jump_figures(self._host.settings)
        imgui.begin_group()
        for words, figure, unit in (
            ("jump: peak at", jump.time_to_peak, "s"),
            ("length", jump.length, "m"),
            ("sprinting", jump.sprint_length, "m"),
        ):
            imgui.text_disabled(words)
            imgui.same_line()
            accented(f"{figure:.2f} {unit}" if math.isfinite(figure) else "endless")
            imgui.same_line(spacing=10.0)
        imgui.end_group()
        tooltip("These are the time to the peak and the length of a full jump on level ground.")

    def _load(self, preset: Preset) -> None:
        try:
            settings = preset.load()
        except PresetError as error:
            self._say(f"{error}\nThe file was left as it is.", is_error=True)
            return
        self._host.preset, self._host.settings = (preset, settings), settings
        self._say("")

    def _save(self, name: str, *, replace: bool) -> None:
        settings = self._host.settings
        self._asking_to_replace = False
        try:
            preset = save_preset(name, settings, replace=replace)
        except PresetExistsError:
            self._asking_to_replace = True
            self._say("")
        except PresetError as error:
            self._wants_focus = True
            self._say(str(error), is_error=True)
        else:
            self._host.preset, self._new_name = (preset, settings), None
            self._say(f"Saved as {preset.path}")

    def _copy(self) -> None:
        line = as_python(self._host.settings)
        print(line, flush=True)
        self._say(f"Copied: {line}" if copy_to_clipboard(line) else f"{line}\n{_NO_CLIPBOARD}")

    def _say(self, message: str, *, is_error: bool = False) -> None:
        self.message, self._is_error = message, is_error
        self._message_is_about = self._host.settings
