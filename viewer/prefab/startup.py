"""What a controller does as it is made."""

import sys
from functools import cache

from ursina import application, mouse

from ...controller import warm_up
from ...world.jit.warming import Warming
from ..ui.compile_notice import off_the_clock, show_notice


def start_compiling() -> None:
    """Load the compiled controller, or else have it compiled while the game runs."""
    with off_the_clock():
        warm_up(wait=False)
    if warming := Warming.current:
        _announce(warming)


@cache  # Once for all characters.
def _announce(warming: Warming) -> None:
    print("Surefoot is compiling its character controller while the game runs.", file=sys.stderr)
    if application.window_type == "onscreen":
        show_notice(warming, application.base)
    else:
        warming.waiting_screen = off_the_clock


def lock_mouse(locked: bool) -> None:
    if application.window_type == "onscreen":  # Otherwise Ursina raises AttributeError.
        mouse.locked = locked
