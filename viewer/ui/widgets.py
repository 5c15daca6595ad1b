"""One row of the panel for each kind of value: a name, a control, a tooltip and a reset."""

import math
from collections.abc import Iterable
from functools import cache
from typing import Any

from imgui_bundle import imgui

from ...controller.data.fields import FieldInfo, describe
from ..render.overlay import ALARM
from ..render.text import ACCENT

_NAME_WIDTH = 160.0  # pixels
_RESET_WIDTH = 50.0
_TOOLTIP_WIDTH = 320.0
_LAYERS = 32
_ACCENT = imgui.ImVec4(*ACCENT)
_ALARM = imgui.ImVec4(*ALARM)
FILL_WIDTH = imgui.ImVec2(-1, 0)
FIXED_WINDOW = (
    imgui.WindowFlags_.no_title_bar.value
    | imgui.WindowFlags_.no_resize.value
    | imgui.WindowFlags_.no_move.value
    | imgui.WindowFlags_.no_scrollbar.value
    | imgui.WindowFlags_.no_nav.value  # or Tab would also step through the controls
)


def heading(title: str) -> bool:
    """Returns whether the section under it is open."""
    return imgui.collapsing_header(title.capitalize(), imgui.TreeNodeFlags_.default_open.value)


def note(text: str, *, alarm: bool = False) -> None:
    """A paragraph in grey, or in red."""
    color = _ALARM if alarm else imgui.get_style_color_vec4(imgui.Col_.text_disabled.value)
    imgui.push_style_color(imgui.Col_.text.value, color)
    imgui.push_text_wrap_pos(0.0)
    imgui.text_unformatted(text)
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()


def accented(text: str) -> None:
    imgui.text_colored(_ACCENT, text)


def tooltip(text: str, footnote: str = "") -> None:
    """Explain the control that was just drawn."""
    if imgui.begin_item_tooltip():
        imgui.push_text_wrap_pos(_TOOLTIP_WIDTH)
        imgui.text_unformatted(text)
        if footnote:
            imgui.text_disabled(footnote)
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


@cache
def by_group(cls: type) -> dict[str, list[FieldInfo]]:
    groups: dict[str, list[FieldInfo]] = {}
    for field in describe(cls):
        groups.setdefault(field.group, []).append(field)
    return groups


def option_rows(options: object, fields: Iterable[FieldInfo]) -> None:
    for field in fields:
        setattr(options, field.name, field_row(field, getattr(options, field.name)))


def field_row(field: FieldInfo, value: Any) -> Any:
    """Draw the field, and return its value after whatever the user did this frame."""
    size = imgui.ImVec2(1.0, imgui.get_frame_height())
    if not imgui.is_rect_visible(size):  # a row that is scrolled away only takes up its room
        imgui.dummy(size)
        return value
    imgui.push_id(field.name)
    changed = value != field.default
    imgui.begin_group()
    imgui.align_text_to_frame_padding()
    (accented if changed else imgui.text_unformatted)(field.name)
    imgui.same_line(_NAME_WIDTH)
    imgui.set_next_item_width(-_RESET_WIDTH)
    value = _CONTROLS[field.kind](field, value)
    imgui.end_group()
    if not imgui.is_any_item_active():
        tooltip(field.help, _limits(field) if field.kind == "number" else "")

    imgui.same_line()
    imgui.set_cursor_pos_x(
        imgui.get_cursor_pos_x() + imgui.get_content_region_avail().x - _RESET_WIDTH + 6
    )
    imgui.begin_disabled(not changed)
    if imgui.button("reset", FILL_WIDTH):
        value = field.default
    imgui.end_disabled()
    imgui.pop_id()
    return value


def _limits(field: FieldInfo) -> str:
    (low, high), default = field.valid, f"{field.default:g} {field.unit}".rstrip()
    return f"The default is {default}. Ctrl+click to type any value from {low:g} to {high:g}."


@cache
def _number_format(span: float, unit: str) -> str:
    decimals = min(max(2 - math.floor(math.log10(span / 1.5)), 0), 4)
    return f"%.{decimals}f {unit.replace('%', '%%')}"


def _number(field: FieldInfo, value: float) -> float:
    low, high = field.slider
    pattern = _number_format(high - low, field.unit)
    moved, shown = imgui.slider_float(f"##{field.name}", value, low, high, pattern)
    if not moved or not math.isfinite(shown):
        return value
    # ImGui holds single precision, which would turn 0.4 into 0.4000000059604645.
    return min(max(float(f"{shown:.6g}"), field.valid[0]), field.valid[1])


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


_CONTROLS = {"number": _number, "switch": _switch, "choice": _choice, "mask": _mask}
