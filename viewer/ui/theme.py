"""The panel's look."""

from imgui_bundle import imgui

from ..render.text import ACCENT, INK

_CONTROL = (0.19, 0.24, 0.33, 1.0)
_HOVERED = (0.25, 0.32, 0.44, 1.0)
_PRESSED = (0.29, 0.38, 0.53, 1.0)
_WINDOW = (0.08, 0.10, 0.15, 0.95)
_HEADER = (0.14, 0.18, 0.26, 1.0)
_COLORS = {
    "text": INK,
    "text_disabled": (0.60, 0.66, 0.75, 1.0),
    "window_bg": _WINDOW,
    "popup_bg": (0.11, 0.14, 0.20, 1.0),
    "frame_bg": _CONTROL,
    "frame_bg_hovered": _HOVERED,
    "frame_bg_active": _HOVERED,
    "button": _CONTROL,
    "button_hovered": _HOVERED,
    "button_active": _PRESSED,
    "header": _HEADER,
    "header_hovered": _HOVERED,
    "header_active": _PRESSED,
    "tab": _HEADER,
    "tab_hovered": _PRESSED,
    "tab_selected": (0.22, 0.42, 0.70, 1.0),
    "check_mark": ACCENT,
    "scrollbar_bg": (0.0, 0.0, 0.0, 0.0),
    "scrollbar_grab": _HOVERED,
}


def apply_theme() -> None:
    style = imgui.get_style()
    style.window_rounding = 8.0
    style.frame_rounding = style.grab_rounding = style.popup_rounding = style.tab_rounding = 4.0
    style.window_border_size = 0.0
    style.window_padding = imgui.ImVec2(12, 10)
    style.frame_padding = imgui.ImVec2(6, 2)
    style.item_spacing = imgui.ImVec2(6, 4)
    style.scrollbar_size = 11.0
    for name, color in _COLORS.items():
        style.set_color_(imgui.Col_[name].value, imgui.ImVec4(*color))
