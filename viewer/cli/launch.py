"""Opens the playground. Input is checked first, so that a mistake seldom opens a window.

Ursina must be imported first, and configured before that, so the other imports wait in functions.
"""

import signal
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import UsageError
from ..render.engine import has_display, import_ursina, start_window

if TYPE_CHECKING:
    from ..playground.playground import Playground

Size = tuple[int, int] | None
_PATIENCE = 1.2  # seconds of loading before the window opens to show progress


def play(
    scene_name: str,
    size: Size = None,
    *,
    preset: str | None = None,
    record: Path | None = None,
    scale: float = 1.0,
    up: str = "y",
) -> None:
    import_ursina()
    from ...scenes import RunningScene, load_scene
    from ...scenes.format.catalog import find_scene
    from ...scenes.history.recorder import Recorder
    from ...scenes.history.timeline import Timeline
    from ...scenes.tuning.presets import find_preset
    from ..playground.playground import Playground
    from ..playground.scene_switcher import READING_SHARE
    from ..ui.loading import LoadingScreen, part_of

    path = find_scene(scene_name)
    chosen = None if preset is None else find_preset(preset)
    settings = None if chosen is None else chosen.load()
    if record is not None and not record.parent.is_dir():
        raise UsageError(f"{record}: the folder {record.parent} does not exist")
    open_app = cache(lambda: start_window(size))
    compile_once = cache(lambda: _compile(open_app))

    def show_reading(share: float) -> None:
        if has_display():  # With none, a mistake in the file is still the first thing to tell.
            compile_once()  # Finding a spawn in a mesh casts rays.
            screen.show_progress(READING_SHARE * share)

    with ExitStack() as at_exit:
        with LoadingScreen(open_app, f"Loading {path.name}", patience=_PATIENCE) as screen:
            scene = load_scene(scene_name, scale=scale, up=up, progress=show_reading)
            app = open_app()
            compile_once()
            running = RunningScene(scene, settings)
            recorder = None if record is None else at_exit.enter_context(Recorder(record))
            drawing = part_of(screen.show_progress, READING_SHARE, 1.0)
            playground = Playground(
                app, Timeline(running, recorder), preset=chosen, progress=drawing
            )
        _run(app, playground)


def watch(recording_path: Path, size: Size = None) -> None:
    import_ursina()
    from ...scenes.history.playback import Playback
    from ...scenes.history.recording_reader import read_recording
    from ..playground.playground import Playground

    recording = read_recording(recording_path)
    app = start_window(size)
    _compile(lambda: app)
    playback = Playback(recording)
    _run(app, Playground(app, playback.timeline, playback=playback))


def _compile(open_app: Callable[[], Any]) -> None:
    from ...controller import warm_up
    from ..ui.loading import LoadingScreen, say_compiling

    def show_progress(share: float) -> None:
        say_compiling()
        screen.show_progress(share)

    note = "Only the first start does this."
    with LoadingScreen(open_app, "Compiling the controller", note, patience=0.0) as screen:
        warm_up(show_progress)


def _run(app: Any, playground: "Playground") -> None:
    # Being told to end is as good as closing the window: the recording and the options are kept.
    signal.signal(signal.SIGTERM, lambda *_: app.taskMgr.stop())
    with closing(playground):
        app.taskMgr.run()
