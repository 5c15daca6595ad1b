"""The commands `audit` and `limits`."""

import json
import signal
import tempfile
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from .commands import load
from .pictures import require_picture_name, save_picture
from .terminal import ProgressLine, announce_compiling, print_warnings, require_folder


def audit(options: Namespace) -> int:
    from ...controller import warm_up
    from ...scenes import audit_scene
    from ...scenes.reach.findings import as_json
    from ...scenes.tuning.presets import load_preset
    from ...scenes.tuning.suggestions import with_suggestions
    from ..ui.audit_map import draw_map

    preset = None if options.preset is None else load_preset(options.preset)
    if options.map is not None:
        require_picture_name(options.map)
        if options.map.parent != options.out:  # That one is made.
            require_folder(options.map)
    with announce_compiling():
        scene = load(options)
        print_warnings(scene.warnings)
        warm_up()
    folder = options.out or Path(tempfile.mkdtemp(prefix="surefoot-audit-"))
    with ProgressLine("Exploring") as line, _catching_ctrl_c() as is_interrupted:
        found = audit_scene(
            scene, preset and with_suggestions(preset, scene.settings), goals=options.goal,
            seconds=options.seconds, seed=options.seed, out=folder, progress=line.show,
            stop=is_interrupted,
        )  # fmt: skip
    if options.out is None and not any(folder.iterdir()):
        folder.rmdir()
    print(json.dumps(as_json(found)) if options.json else found)
    if options.map is not None:
        save_picture(draw_map(found), options.map)
    return 0 if found.passed else 1


def limits(options: Namespace) -> int:
    from ...controller import warm_up
    from ...scenes import measure_limits
    from ...scenes.tuning.presets import load_preset

    settings = None if options.preset is None else load_preset(options.preset)
    with announce_compiling():
        warm_up()
    found = measure_limits(settings)
    print(json.dumps({"format": 1, **asdict(found)}) if options.json else found)
    return 0


@contextmanager
def _catching_ctrl_c() -> Iterator[Callable[[], bool]]:
    """The first press only asks to stop. A second one interrupts as usual."""
    presses = []

    def on_press(*_: object) -> None:
        presses.append(True)
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, on_press)
    try:
        yield lambda: bool(presses)
    finally:
        signal.signal(signal.SIGINT, before)
