"""What a controller does as it is made."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from panda3d.core import ClockObject
from ursina import application, mouse


@contextmanager
def compile_notice() -> Iterator[Callable[[float], object]]:
    """Gives the argument for `warm_up`.

    The wait is taken off the clock, or the game's first `time.dt` would fling things about.
    """
    clock = ClockObject.getGlobalClock()
    start = clock.getRealTime()
    notices = ["Surefoot is compiling its character controller. Only the first start does this."]
    yield lambda share: notices and print(notices.pop(), file=sys.stderr)
    clock.setRealTime(start)


def lock_mouse(locked: bool) -> None:
    if application.window_type == "onscreen":  # Otherwise Ursina raises AttributeError.
        mouse.locked = locked
