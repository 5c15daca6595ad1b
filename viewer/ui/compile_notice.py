"""What a window shows while the controller is compiled in the background."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from panda3d.core import ClockObject

from ...world.jit.compiling import Progress
from ...world.jit.warming import Warming
from ..render.label import ALARM
from ..render.overlay import Overlay
from .loading import LoadingScreen

_WHY_IT_WAITS = "A large level or a crowd has to wait for this."
_FAILED = "The controller could not be compiled, so it runs slowly. The terminal says why."
# Seconds. If the ticks cannot keep up, the game slows down, and its frames do not grow ever longer.
_MAX_FRAME_TIME = 1 / 15
_TASK_SORT = 45  # Just before the drawing.


def show_notice(warming: Warming, app: Any, overlay: Overlay | None = None) -> None:
    """Keep a line at the bottom of the window, or of this overlay, until the compile is done."""
    holder = overlay or Overlay(app)
    line, alarm = holder.add_label(13, at_top=False), holder.add_label(13, ALARM, at_top=False)
    usual_limit = app.clock.getMaxDt()
    app.clock.setMaxDt(_MAX_FRAME_TIME)

    def update(task: Any) -> int:
        is_over = Warming.current is not warming
        is_at_work = not (is_over or warming.has_failed)
        line.show(f"Compiling the controller: {warming.share:.0%}" if is_at_work else "")
        alarm.show("" if is_over or is_at_work else _FAILED)
        holder.fit()
        if not is_over:
            return task.cont
        app.clock.setMaxDt(usual_limit)
        if overlay is None:
            holder.root.removeNode()
        return task.done

    app.taskMgr.add(update, "show that Surefoot is compiling", sort=_TASK_SORT)
    warming.waiting_screen = lambda: waiting_screen(lambda: app, within_frame=True)


@contextmanager
def waiting_screen(open_app: Callable[[], Any], *, within_frame: bool) -> Iterator[Progress]:
    title = "Compiling the controller"
    screen = LoadingScreen(open_app, title, _WHY_IT_WAITS, patience=0.0, within_frame=within_frame)
    with off_the_clock(), screen:
        yield screen.show_progress


@contextmanager
def off_the_clock() -> Iterator[None]:
    """A long wait must not count toward the game's next `time.dt`, or it would fling things."""
    clock = ClockObject.getGlobalClock()
    start = clock.getRealTime()
    yield
    clock.setRealTime(start)
