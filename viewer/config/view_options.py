"""The player's preferences for the view. They never change how the character moves."""

from dataclasses import dataclass

from ...controller.data.fields import number, switch


# fmt: off
@dataclass(kw_only=True)
class ViewOptions:
    sensitivity: float = number(0.12, "view", "°/pixel", (0.001, 2), (0.02, 0.5),
        "How far the view turns for each pixel that the mouse moves.")
    invert: bool = switch(False, "view",
        "Pushing the mouse away from you looks down instead of up.")
    field_of_view: float = number(95, "view", "°", (20, 120), (60, 120),
        "The horizontal field of view in a 16:9 window. A wider window shows more.")
    key_help: bool = switch(True, "view",
        "Lists the most useful keys in the corner of the window.")
    readout: bool = switch(False, "view",
        "Shows your position, and the solid under the crosshair with its distance.")
    interface_size: float = number(1, "view", "factor", (0.5, 4), (0.75, 2),
        "Scales the panel and the messages, as far as the window has room for them.")

    dead_zone: float = number(0.15, "gamepad", "of full tilt", (0, 0.9), (0, 0.5),
        "A stick that is tilted less than this counts as centred.")
    stick_speed: float = number(200, "gamepad", "°/s", (1, 2000), (60, 500),
        "How fast the view turns with the right stick at full tilt.")
    invert_stick: bool = switch(False, "gamepad",
        "Pushing the right stick away from you looks down instead of up.")
# fmt: on
