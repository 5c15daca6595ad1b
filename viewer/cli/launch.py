"""Opens the playground. Input is checked first, so that a mistake seldom opens a window.

Ursina must be imported first, and configured before that, so the other imports wait in functions.
"""

import signal
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache
from typing import TYPE_CHECKING, Any

from ..errors import UsageError
from ..render.engine import has_display, import_ursina, start_window
from .terminal import require_folder

if TYPE_CHECKING:
    from ..playground.playground import Playground

_PATIENCE = 1.2  # seconds of loading before the window opens to show progress


def play(options: Namespace) -> int:
    import_ursina()
    from ...controller import Settings
    from ...scenes import RunningScene, load_scene
    from ...scenes.format.catalog import find_scene
    from ...scenes.history.recorder import Recorder
    from ...scenes.history.timeline import Timeline
    from ...scenes.tuning.presets import find_preset
    from ..playground.playground import Playground
    from ..ui.loading import LoadingScreen

    name, record = options.scene, options.record
    path = find_scene(name)
    chosen = None if options.preset is None else find_preset(options.preset)
    settings = Settings() if chosen is None else chosen.load()  # The scene adds its own later.
    if record is not None:
        require_folder(record)
    open_app = cache(lambda: start_window(options.size))
    _start_compiling(open_app)

    def show_reading(share: float) -> None:
        if has_display():  # With none, a mistake in the file is still the first thing to tell.
            screen.show_reading(share)

    with ExitStack() as at_exit:
        with LoadingScreen(open_app, f"Loading {path.name}", patience=_PATIENCE) as screen:
            scene = load_scene(name, scale=options.scale, up=options.up, progress=show_reading)
            app = open_app()
            running = RunningScene(scene, settings)
            recorder = None if record is None else at_exit.enter_context(Recorder(record))
            timeline = Timeline(running, recorder)
            playground = Playground(app, timeline, preset=chosen, progress=screen.show_building)
        return _run(app, playground)


def watch(options: Namespace) -> int:
    if options.csv is not None:
        raise UsageError("--watch cannot be used with --csv; run the replay once with each")
    import_ursina()
    from ...scenes.history.playback import Playback
    from ...scenes.history.recording_reader import read_recording
    from ..playground.playground import Playground

    open_app = cache(lambda: start_window(options.size))
    _start_compiling(open_app)
    recording = read_recording(options.file)
    app = open_app()
    playback = Playback(recording)
    return _run(app, Playground(app, playback.timeline, playback=playback))


def _start_compiling(open_app: Callable[[], Any]) -> None:
    from ...controller import warm_up
    from ...world.jit.warming import Warming
    from ..ui.compile_notice import waiting_screen

    warm_up(wait=False)
    if (warming := Warming.current) and has_display():
        warming.waiting_screen = lambda: waiting_screen(open_app, within_frame=False)


def _run(app: Any, playground: "Playground") -> int:
    from ...world.jit.warming import Warming
    from ..ui.compile_notice import show_notice

    if warming := Warming.current:
        show_notice(warming, app, playground.hud.overlay)
    # Being told to end is as good as closing the window: the recording and the options are kept.
    signal.signal(signal.SIGTERM, lambda *_: app.taskMgr.stop())
    with closing(playground):
        app.taskMgr.run()
    return 0
