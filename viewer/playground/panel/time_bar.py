"""The bar along the bottom of the window: pause, single ticks, speed, the scrubber, take over."""

from typing import TYPE_CHECKING

from imgui_bundle import imgui

from ...ui.widgets import FIXED_WINDOW, tooltip
from ..transport import SPEEDS

if TYPE_CHECKING:
    from ..playground import Playground

HEIGHT = 68.0  # pixels
_WIDEST = 900.0
_PLAY_SIZE = imgui.ImVec2(60.0, 0.0)
_SPEED_WIDTH = 105.0
_SPEED_NAMES = [f"speed {speed:g}" for speed in SPEEDS]
_SCRUBBER_FLAGS = imgui.SliderFlags_.no_input.value


def draw_time_bar(playground: "Playground", left: float, right: float, bottom: float) -> None:
    width = min(right - left, _WIDEST)
    imgui.set_next_window_pos(imgui.ImVec2((left + right - width) / 2, bottom - HEIGHT))
    imgui.set_next_window_size(imgui.ImVec2(width, HEIGHT))
    imgui.begin("Time", flags=FIXED_WINDOW)
    _draw_scrubber(playground)
    _draw_buttons(playground)
    imgui.end()


def _draw_scrubber(playground: "Playground") -> None:
    transport, timeline = playground.transport, playground.timeline
    reading = f"{transport.seconds_back:.2f} s ago" if timeline.rewound else "now"
    imgui.set_next_item_width(-1.0)
    _, moment = imgui.slider_int(
        "##scrubber", timeline.now, timeline.first, timeline.last, reading, _SCRUBBER_FLAGS
    )
    if imgui.is_item_active():
        transport.seek(moment)
    else:
        keys = playground.controls.bindings.label("rewind", "fast_forward")
        tooltip(f"Drag through the last 30 seconds   {keys}")


def _draw_buttons(playground: "Playground") -> None:
    transport = playground.transport

    def button(label: str, action: str, meaning: str, size: imgui.ImVec2 | None = None) -> None:
        if imgui.button(label, size):
            playground.commands[action]()
        tooltip(f"{meaning}   {playground.controls.bindings.label(action)}")
        imgui.same_line()

    button("<", "tick_back", "One tick back")
    button(
        "play###pause" if transport.paused else "pause###pause",
        "pause",
        "Pause or play",
        _PLAY_SIZE,
    )
    button(">", "tick_forward", "One tick forward")
    imgui.begin_disabled(transport.is_live)
    button("take over", "take_over", "Play on from here, and forget what came after")
    imgui.end_disabled()
    imgui.set_next_item_width(_SPEED_WIDTH)
    transport.speed = SPEEDS[imgui.combo("##speed", SPEEDS.index(transport.speed), _SPEED_NAMES)[1]]
    if transport.timeline.rewound:
        imgui.same_line(spacing=12.0)
        has_ghost = transport.ghost is not None
        imgui.text_disabled(
            "White is as played. Yellow is with these settings."
            if has_ghost
            else "Change a setting to see these inputs as a ghost path."
        )
