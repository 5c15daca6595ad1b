"""The colours of a scene file. Green and red are left out: they mark walkable and steep slopes."""

import re

from ...world.inputs import checks
from .schema import plain_text

Color = tuple[float, float, float]  # sRGB, 0 to 1

NAMED_COLORS = {
    "grey": "#b0b6bd",
    "gray": "#b0b6bd",
    "white": "#e9e6df",
    "slate": "#6f7b8f",
    "orange": "#f29a3f",
    "yellow": "#f5cd4f",
    "blue": "#4f94dd",
    "teal": "#3fb6c0",
    "purple": "#9680dc",
    "pink": "#e87fb4",
}


def read_color(value: object) -> Color:
    code = plain_text(value).lower()
    if not code.startswith("#"):
        code = NAMED_COLORS[checks.choice("it", code, NAMED_COLORS)]
    if not re.fullmatch(r"#[0-9a-f]{6}", code):
        checks.refuse("it", 'a name or six hex digits, such as "#f29a3f"', code)
    red, green, blue = (channel / 255 for channel in bytes.fromhex(code[1:]))
    return red, green, blue


WATER = read_color("#1f93c4")
