"""One row of the panel for each field: a name, a control, a tooltip and a reset button."""

import math
from collections.abc import Iterable
from functools import cache
from typing import Any

from imgui_bundle import imgui

from ...controller.data.fields import FieldInfo, describe
from .widgets import FILL_WIDTH, accented, bar_slider, note, tooltip

_NAME_WIDTH, _RESET_WIDTH = 160.0, 50.0  # points
_LAYERS = 32


@cache
def by_group(cls: type) -> dict[str, list[FieldInfo]]:
    groups: dict[str, list[FieldInfo]] = {}
    for field in describe(cls):
        groups.setdefault(field.group, []).append(field)
    return groups


def parse_number(field: FieldInfo, text: str) -> tuple[float | None, str]:
    """The valid value nearest to what was typed, if it is a number, and a remark if they differ."""
    try:
        typed = float(text.strip().removesuffix(field.unit).replace(",", "."))
    except ValueError:
        typed = math.nan
    if math.isnan(typed):
        return None, f'"{text}" is not a number, so {field.name} has not changed.'
    low, high = field.valid
    value = float(min(max(typed, low), high))
    limited = f"{field.name} must be from {low:g} to {high:g}, so it is now {value:g}."
    return value, "" if value == typed else limited


class FieldRows:
    """Draws rows. A typed number counts only once it is finished, and Esc drops it."""

    def __init__(self) -> None:
        self._typing: str | None = None  # the field's name
        self._text, self._wants_focus = "", False
        self.remark = ""  # about the field that was last changed, shown under it
        self._scrolls_to_remark = False
        self._last_changed: tuple[str, Any] = ("", None)

    def draw_options(self, options: object, fields: Iterable[FieldInfo]) -> None:
        for field in fields:
            setattr(options, field.name, self.draw(field, getattr(options, field.name)))

    def draw(self, field: FieldInfo, value: Any) -> Any:
        """Returns the value after whatever the user did this frame."""
        size = imgui.ImVec2(1.0, imgui.get_frame_height())
        if imgui.is_rect_visible(size) or self._typing == field.name:
            imgui.push_id(field.name)
            value = self._draw_row(field, value)
            imgui.pop_id()
        else:  # A row that is scrolled away only takes up its room.
            imgui.dummy(size)
        if self._has_remark(field, value):
            note(self.remark, alarm=True)
            bottom = imgui.get_window_pos().y + imgui.get_window_height()
            if self._scrolls_to_remark and imgui.get_item_rect_max().y > bottom:
                imgui.set_scroll_here_y(1.0)
            self._scrolls_to_remark = False
        return value

    def _has_remark(self, field: FieldInfo, value: Any) -> bool:
        return bool(self.remark) and self._last_changed == (field.name, value)

    def _draw_row(self, field: FieldInfo, before: Any) -> Any:
        imgui.begin_group()
        imgui.align_text_to_frame_padding()
        (imgui.text_unformatted if before == field.default else accented)(field.name)
        imgui.same_line(_NAME_WIDTH)
        imgui.set_next_item_width(-_RESET_WIDTH)
        remark = ""
        if self._typing == field.name:
            value, remark = self._text_box(field, before)
        else:
            value = _CONTROLS.get(field.kind, self._slider)(field, before)
        value = round(value) if field.kind == "count" else value
        imgui.end_group()
        # A tooltip would cover the remark.
        if not imgui.is_any_item_active() and not self._has_remark(field, value):
            tooltip(field.help, _limits(field) if field.kind not in _CONTROLS else "")

        imgui.same_line()
        imgui.set_cursor_pos_x(
            imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x - _RESET_WIDTH + 6
        )
        imgui.begin_disabled(before == field.default)
        if imgui.button("reset", FILL_WIDTH):
            value = field.default
        imgui.end_disabled()
        if value != before or remark:
            self.remark, self._last_changed = remark, (field.name, value)
            self._scrolls_to_remark = not imgui.is_any_item_active()  # but not during a drag
        return value

    def _slider(self, field: FieldInfo, value: float) -> float:
        low, high = field.slider
        pattern = "%.0f" if field.kind == "count" else _number_format(high - low, field.unit)
        moved_to = bar_slider(f"##{field.name}", value, low, high, pattern)
        if imgui.is_item_clicked(1) or (imgui.is_item_activated() and imgui.get_io().key_ctrl):
            self._typing, self._text, self._wants_focus = field.name, f"{value:g}", True
            return value
        return moved_to

    def _text_box(self, field: FieldInfo, value: float) -> tuple[float, str]:
        if self._wants_focus:
            imgui.set_keyboard_focus_here()
        flags = imgui.InputTextFlags_.auto_select_all.value
        _, self._text = imgui.input_text("##typed", self._text, flags)
        if imgui.is_item_active() or self._wants_focus:
            self._wants_focus &= not imgui.is_item_active()
            return value, ""
        self._typing = None
        if imgui.is_key_pressed(imgui.Key.escape) or self._text.strip() in ("", f"{value:g}"):
            return value, ""
        typed, remark = parse_number(field, self._text)
        return value if typed is None else typed, remark


def _limits(field: FieldInfo) -> str:
    (low, high), default = field.valid, f"{field.default:g} {field.unit}".rstrip()
    return f"The default is {default}. Ctrl+click to type any value from {low:g} to {high:g}."


@cache
def _number_format(span: float, unit: str) -> str:
    decimals = min(max(2 - math.floor(math.log10(span / 1.5)), 0), 4)
    return f"%.{decimals}f {unit.replace('%', '%%')}"


def _switch(field: FieldInfo, value: bool) -> bool:
    return imgui.checkbox(f"##{field.name}", value)[1]


def _choice(field: FieldInfo, value: str) -> str:
    choices = list(field.choices)
    return choices[imgui.combo(f"##{field.name}", choices.index(value), choices)[1]]


def _mask(field: FieldInfo, mask: int) -> int:
    count = mask.bit_count()
    summary = "all layers" if count == _LAYERS else f"{count} of {_LAYERS} layers"
    if imgui.begin_combo(f"##{field.name}", summary, imgui.ComboFlags_.height_largest.value):
        for layer in range(_LAYERS):
            if layer % 4:
                imgui.same_line(10.0 + 60.0 * (layer % 4))
            if imgui.checkbox(str(layer), bool(mask >> layer & 1))[0]:
                mask ^= 1 << layer
        imgui.end_combo()
    return mask


_CONTROLS = {"switch": _switch, "choice": _choice, "mask": _mask}
