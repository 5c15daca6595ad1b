"""The panel's small parts: headings, notes, tooltips and sliders."""

from imgui_bundle import imgui

from ..render.label import ALARM
from ..render.text import ACCENT

_TOOLTIP_WIDTH = 320.0  # points
_ACCENT = imgui.ImVec4(*ACCENT)
_ALARM = imgui.ImVec4(*ALARM)
_BAR, _UNSEEN = imgui.ImVec4(0.22, 0.42, 0.70, 1.0), imgui.ImVec4(0.0, 0.0, 0.0, 0.0)
_SLIDER_COLORS = [
    col.value for col in imgui.Col_ if str(col.name).startswith(("frame_bg", "slider_grab"))
]
FILL_WIDTH = imgui.ImVec2(-1, 0)
SCROLLING = imgui.WindowFlags_.no_nav.value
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


def bar_slider(label: str, value: float, low: float, high: float, pattern: str) -> float:
    """A slider that fills behind its digits, where a handle would hide them."""
    (left, top), width = imgui.get_cursor_screen_pos(), imgui.calc_item_width()
    start, bottom = imgui.ImVec2(left, top), top + imgui.get_frame_height()
    canvas, rounding = imgui.get_window_draw_list(), imgui.get_style().frame_rounding
    track, bar = imgui.get_color_u32(imgui.Col_.frame_bg.value), imgui.get_color_u32(_BAR)
    share = min((value - low) / (high - low), 1.0) if high > low else 1.0
    for color, length in ((track, width), (bar, share * width)):
        if length >= 1.0:
            canvas.add_rect_filled(start, imgui.ImVec2(left + length, bottom), color, rounding)
    for color in _SLIDER_COLORS:
        imgui.push_style_color(color, _UNSEEN)
    imgui.push_style_var(imgui.StyleVar_.grab_min_size.value, 1.0)  # The bar ends at the mouse.
    flags = imgui.SliderFlags_.no_input.value  # ImGui's own typing applies every keystroke.
    moved, shown = imgui.slider_float(label, value, low, high, pattern, flags)
    imgui.pop_style_var()
    imgui.pop_style_color(len(_SLIDER_COLORS))
    # ImGui holds single precision, which would turn 0.4 into 0.4000000059604645.
    return float(f"{shown:.7g}") if moved else value
