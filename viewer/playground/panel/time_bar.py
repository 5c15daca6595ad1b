"""The bar along the bottom of the window: pause, single ticks, speed, the scrubber, take over."""

from imgui_bundle import imgui

from ...player.transport import SPEEDS
from ...ui.widgets import FIXED_WINDOW, bar_slider, tooltip
from .host import PanelHost

HEIGHT = 68.0  # points
_MAX_WIDTH = 900.0
_PLAY_SIZE = imgui.ImVec2(60.0, 0.0)
_SPEED_WIDTH = 105.0
_SPEED_NAMES = [f"speed {speed:g}" for speed in SPEEDS]
_NO_GHOST = "Change a setting to see where the same input would lead."
_GHOST = "You took the white path. These settings take the yellow one."


def draw_time_bar(host: PanelHost, left: float, right: float, bottom: float) -> None:
    width = min(right - left, _MAX_WIDTH)
    imgui.set_next_window_pos(imgui.ImVec2((left + right - width) / 2, bottom - HEIGHT))
    imgui.set_next_window_size(imgui.ImVec2(width, HEIGHT))
    imgui.begin("Time", flags=FIXED_WINDOW)
    _draw_scrubber(host)
    _draw_buttons(host)
    imgui.end()


def _draw_scrubber(host: PanelHost) -> None:
    transport, timeline = host.transport, host.transport.timeline
    reading = f"{transport.seconds_back:.2f} s ago" if timeline.rewound else "now"
    imgui.set_next_item_width(-1.0)
    first = timeline.first  # Counted from here, ticks stay exact in single precision.
    ticks = bar_slider("##scrubber", timeline.now - first, 0, timeline.last - first, reading)
    if imgui.is_item_active():
        transport.seek(first + round(ticks))
    else:
        keys = host.controls.bindings.label("rewind", "fast_forward")
        tooltip("Drag to go to any moment of the last 30 seconds.", keys)


def _draw_buttons(host: PanelHost) -> None:
    transport = host.transport

    def button(label: str, action: str, meaning: str, size: imgui.ImVec2 | None = None) -> None:
        if imgui.button(label, size):
            host.commands[action]()
        tooltip(meaning, host.controls.bindings.label(action))
        imgui.same_line()

    button("<", "tick_back", "Go back one tick.")
    label = "play###pause" if transport.paused else "pause###pause"
    button(label, "pause", "Pause or resume.", _PLAY_SIZE)
    button(">", "tick_forward", "Go forward one tick.")
    imgui.begin_disabled(transport.is_live)
    button("take over", "take_over", "Take control here, and discard what happened later.")
    imgui.end_disabled()
    imgui.set_next_item_width(_SPEED_WIDTH)
    transport.speed = SPEEDS[imgui.combo("##speed", SPEEDS.index(transport.speed), _SPEED_NAMES)[1]]
    imgui.same_line(spacing=12.0)
    advice = _NO_GHOST if transport.ghost is None else _GHOST
    has_room = imgui.calc_text_size(advice).x <= imgui.get_content_region_avail().x
    imgui.text_disabled(advice if transport.timeline.rewound and has_room else "")
