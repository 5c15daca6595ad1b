"""The commands `audit` and `limits`."""

import json
import math
import signal
import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from ...scenes.limits import COORDINATE
from .commands import load
from .pictures import require_picture_name, save_picture
from .terminal import ProgressLine, announce_compiling, print_warnings, require_folder

_MAX_SEED = 2**32 - 1


def add_audit_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    goal = "a point that should be reached; you may give several"
    add("--goal", metavar="X,Y,Z", type=_goal, action="append", default=[], help=goal)
    seconds = "the longest time to explore for (default: 60)"
    add("--seconds", metavar="N", type=_seconds, default=60.0, help=seconds)
    add("--seed", metavar="N", type=_seed, default=0, help="chooses the random tries (default: 0)")
    out = "where to write the recordings (default: a new temporary folder)"
    add("--out", metavar="FOLDER", type=Path, help=out)
    add("--map", metavar="OUT.png", type=Path, help="draw the findings on a map")


def with_goals_attached(words: list[str]) -> list[str]:
    """By itself, a goal such as -4,0,2 would be taken for an option."""
    attached: list[str] = []
    for word in words:
        if attached[-1:] == ["--goal"]:
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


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


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _goal(text: str) -> tuple[float, ...]:
    point = tuple(map(_number, text.strip("()[] ").split(",")))
    if len(point) != 3 or not all(abs(part) <= COORDINATE for part in point):
        allowed = f"three numbers within ±{COORDINATE:,.0f}, such as 4,0,-2.5"
        raise ArgumentTypeError(f"give {allowed}, not {text!r}")
    return point


def _seconds(text: str) -> float:
    if not 0 < _number(text) < math.inf:
        raise ArgumentTypeError(f"give a number of seconds over 0, not {text!r}")
    return float(text)


def _seed(text: str) -> int:
    if not (0 <= _number(text) <= _MAX_SEED and float(text).is_integer()):
        raise ArgumentTypeError(f"give a whole number from 0 to {_MAX_SEED}, not {text!r}")
    return int(float(text))
