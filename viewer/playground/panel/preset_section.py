"""The top of the Tune tab: choose and manage presets, and see what the settings make of a jump."""

import math
from collections.abc import Callable
from functools import partial

from imgui_bundle import imgui

from ....controller import Settings
from ....scenes.tuning.jump_figures import jump_figures
from ....scenes.tuning.presets import (
    Preset,
    PresetError,
    PresetExistsError,
    as_python,
    delete_preset,
    find_preset,
    list_presets,
    rename_preset,
    save_preset,
)
from ...ui.imgui_host import copy_to_clipboard
from ...ui.widgets import FILL_WIDTH, accented, note, tooltip
from .host import PanelHost

_NAME_WIDTH = 166.0  # points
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
        self._draw_top: Callable[[], None] = self._draw_choice  # or a question in its place
        self._name, self._wants_focus = "", False  # as typed
        self.message, self._is_error = "", False
        self._message_is_about = host.settings

    def draw(self) -> None:
        if self._host.unsaved.offer is not None and self._host.classroom.lesson is None:
            self._draw_offer(self._host.unsaved.offer)
        self._draw_top()
        if self._host.settings is not self._message_is_about:
            self._say("")
        if self.message:
            note(self.message, alarm=self._is_error)
        self._draw_jump()

    def draw_copy_button(self) -> None:
        if imgui.button("copy as Python", FILL_WIDTH):
            line = as_python(self._host.settings)
            print(line, flush=True)
            self._say(f"Copied: {line}" if copy_to_clipboard(line) else f"{line}\n{_NO_CLIPBOARD}")

    def _draw_offer(self, settings: Settings) -> None:
        imgui.align_text_to_frame_padding()
        accented("Unsaved tuning from last time")
        tooltip(as_python(settings))
        imgui.same_line()
        if imgui.button("restore"):
            self._host.settings, self._host.unsaved.offer = settings, None
        imgui.same_line()
        if imgui.button("discard", FILL_WIDTH):
            self._host.unsaved.offer = None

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
                    self._choose(each)
                imgui.pop_id()
            imgui.end_combo()
        tooltip("A preset holds every setting below. A star means that you have unsaved changes.")
        imgui.same_line()
        if imgui.button("save as"):
            self._name = f"my {preset.name}" if preset.built_in else preset.name
            self._ask(self._draw_save)
        imgui.begin_disabled(not preset.is_own)
        imgui.same_line()
        if imgui.button("rename"):
            self._name = preset.name
            self._ask(partial(self._draw_name, "rename", self._rename))
        imgui.same_line()
        if imgui.button("delete", FILL_WIDTH):
            self._ask(partial(self._draw_delete, preset))
        imgui.end_disabled()

    def _draw_save(self) -> None:
        self._draw_name("save", self._save)

    def _draw_name(self, verb: str, action: Callable[[], str]) -> None:
        if self._wants_focus:
            imgui.set_keyboard_focus_here()
            self._wants_focus = False
        imgui.set_next_item_width(_NAME_WIDTH + 70.0)
        entered, self._name = imgui.input_text("##preset name", self._name, _NAME_FLAGS)
        escaped = imgui.is_item_deactivated() and imgui.is_key_pressed(imgui.Key.escape)
        imgui.same_line()
        if imgui.button(verb) or entered:
            self._attempt(action)
        imgui.same_line()
        if imgui.button("cancel", FILL_WIDTH) or escaped:
            self._ask(self._draw_choice)

    def _draw_replace(self) -> None:
        note(f"There is already a preset named '{self._name.strip()}'.", alarm=True)
        if imgui.button("replace it"):
            self._attempt(partial(self._save, replace=True))
        imgui.same_line()
        if imgui.button("choose another name"):
            self._ask(self._draw_save)

    def _draw_delete(self, preset: Preset) -> None:
        note(f"Delete the preset '{preset.name}' and its file?", alarm=True)
        if imgui.button("delete it"):
            self._attempt(partial(self._delete, preset))
        imgui.same_line()
        if imgui.button("keep it"):
            self._ask(self._draw_choice)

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
        tooltip(
            "These are the time to the peak and the length of a full jump on level ground.",
            "A late jump and a ledge grab cross more. The Audit tab has the widest gap.",
        )

    def _ask(self, question: Callable[[], None]) -> None:
        self._draw_top, self._wants_focus = question, True
        self._say("")

    def _attempt(self, action: Callable[[], str]) -> None:
        """An action returns what to say about it."""
        try:
            outcome = action()
        except PresetExistsError:
            self._ask(self._draw_replace)
        except PresetError as error:
            self._wants_focus = True
            self._say(str(error), is_error=True)
        else:
            self._draw_top = self._draw_choice
            self._say(outcome)

    def _choose(self, preset: Preset) -> None:
        """A damaged preset never becomes the chosen one, so this is the place to delete it."""
        self._attempt(partial(self._load, preset))
        if self._is_error and preset.is_own:
            self._draw_top = partial(self._draw_delete, preset)

    def _load(self, preset: Preset) -> str:
        self._host.settings = settings = preset.load()
        self._host.preset = (preset, settings)
        return ""

    def _save(self, *, replace: bool = False) -> str:
        preset = save_preset(self._name, self._host.settings, replace=replace)
        self._host.preset = (preset, self._host.settings)
        return f"Saved as {preset.path}"

    def _rename(self) -> str:
        preset, settings = self._host.preset
        self._host.preset = (rename_preset(preset, self._name), settings)
        return ""

    def _delete(self, preset: Preset) -> str:
        delete_preset(preset)
        if preset.path != self._host.preset[0].path:
            return f"Deleted '{preset.name}'."
        self._host.preset = (find_preset("default"), Settings())
        return f"Deleted '{preset.name}'. Its settings stay in use until you choose others."

    def _say(self, message: str, *, is_error: bool = False) -> None:
        self.message, self._is_error = message, is_error
        self._message_is_about = self._host.settings
