"""The player's preferences for the view. They never change how the character moves."""

from dataclasses import dataclass

from ...controller.data.fields import number, switch


@dataclass(kw_only=True)
class ViewOptions:
    sensitivity: float = number(
        0.12, "view", "°/pixel", (0.001, 2), (0.02, 0.5), "How far the mouse turns the view."
    )
    invert: bool = switch(False, "view", "Push the mouse away to look down.")
    field_of_view: float = number(
        95, "view", "°", (20, 120), (60, 120), "From side to side, in a 16:9 window."
    )
    key_help: bool = switch(True, "view", "List the keys in the corner.")
    dead_zone: float = number(
        0.15,
        "gamepad",
        "of full tilt",
        (0, 0.9),
        (0, 0.5),
        "A stick is centred within this circle.",
    )
    stick_speed: float = number(
        200, "gamepad", "°/s", (1, 2000), (60, 500), "How fast the right stick turns the view."
    )
    invert_stick: bool = switch(False, "gamepad", "Push the right stick away to look down.")
