"""The `surefoot` command: its arguments, and how it ends."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from ...scenes import BUILT_IN_SCENES, SceneError
from ..errors import GraphicsError, UsageError
from . import auditing, commands, values

_COMMANDS = ("play", "scenes", "shot", "tour", "replay", "check", "audit", "limits")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A file's name may not fit the terminal's code.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        words = _with_command(sys.argv[1:] if arguments is None else arguments)
        options = _parser().parse_args(_with_goals_attached(words))
        return options.run(options)
    except (SceneError, UsageError, GraphicsError) as error:
        print(f"surefoot: {error}", file=sys.stderr)
        return 1 if isinstance(error, GraphicsError) else 2
    except KeyboardInterrupt:
        return 130


def _with_command(arguments: Sequence[str]) -> list[str]:
    """`surefoot`, `surefoot my.toml` and `surefoot --preset arena` all mean `play`."""
    first = arguments[0] if arguments else "--"
    if first in (*_COMMANDS, "-h", "--help", "--version"):
        return list(arguments)
    if first.isalpha() and first.lower() not in BUILT_IN_SCENES and not os.path.exists(first):
        from ...world.inputs.spelling import did_you_mean  # Importing the world takes a while.

        hint = did_you_mean(first, (*_COMMANDS, *BUILT_IN_SCENES)) or "; see `surefoot --help`"
        raise UsageError(f'there is no command or scene "{first}"{hint}')
    return ["play", *arguments]


def _with_goals_attached(words: list[str]) -> list[str]:
    """By itself, a goal such as -4,0,2 would be taken for an option."""
    attached: list[str] = []
    for word in words:
        if attached[-1:] == ["--goal"]:
            attached[-1] += f"={word}"
        else:
            attached.append(word)
    return attached


class _OneLineParser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"surefoot: {message}. See `{self.prog} --help`.\n")


def _parser() -> argparse.ArgumentParser:
    parser = _OneLineParser(
        prog="surefoot",
        description="Walk, watch and tune a capsule character controller.",
        epilog="With no command, it opens the playground: `surefoot my.toml` plays that scene.",
    )
    installed = f"surefoot {version('surefoot')}"
    parser.add_argument("--version", action="version", version=installed, default=None)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(run: Callable[[argparse.Namespace], int], summary: str) -> argparse.ArgumentParser:
        subparser = subparsers.add_parser(run.__name__, help=summary, description=summary)
        subparser.set_defaults(run=run)
        return subparser

    play = command(commands.play, "open the playground")
    _add_scene(play, nargs="?", default="playground")
    _add_preset_and_record(play)
    _add_size(play, "the window's size in pixels")

    command(commands.scenes, "list the built-in scenes")

    shot = command(commands.shot, "render a picture of a scene without a window")
    _add_scene(shot)
    shot.add_argument("out", metavar="OUT.png", type=Path, help="the PNG or JPEG file to write")
    _add_size(shot, "the picture's size in pixels (default: 1280x720)", (1280, 720))
    shot.add_argument(
        "--view",
        choices=("overview", "spawn"),
        default="overview",
        help="show the whole scene (the default), or what the player first sees",
    )

    tour = command(commands.tour, "walk a scene's route without a window; exit 0 on arrival")
    _add_scene(tour)
    _add_preset_and_record(tour)

    replay = command(commands.replay, "run a recording again; exit 0 if every tick matches")
    replay.add_argument("file", metavar="FILE", type=Path, help="a file that --record wrote")
    replay.add_argument("--csv", metavar="FILE", type=Path, help="write each tick to a CSV file")
    replay.add_argument("--watch", action="store_true", help="show the replay in a window")
    _add_size(replay, "the window's size in pixels")

    check = command(commands.check, "load a scene or a level, and report on it")
    _add_scene(check)
    check.add_argument("--json", action="store_true", help="print the report as JSON")

    audit = command(auditing.audit, "play a level to find traps, falls and what is not reached")
    _add_scene(audit)
    _add_audit_options(audit)

    limits = command(auditing.limits, "measure the widest gap, the highest ledge and so on")
    for each in (audit, limits):
        _add_preset(each)
        each.add_argument("--json", action="store_true", help="print the report as JSON")
    return parser


def _add_scene(parser: argparse.ArgumentParser, **options: Any) -> None:
    kinds = "a built-in scene's name, a scene file, or an OBJ, glTF, GLB or STL file"
    parser.add_argument("scene", metavar="SCENE", help=kinds, **options)
    unit = "the length of a mesh's unit in metres, such as 0.01 for centimetres"
    parser.add_argument("--scale", type=values.scale, default=1.0, help=unit)
    axis = "the axis that points up in a mesh (default: y)"
    parser.add_argument("--up", type=str.lower, choices=("y", "z"), default="y", help=axis)


def _add_size(parser: argparse.ArgumentParser, meaning: str, default: object = None) -> None:
    parser.add_argument("--size", type=values.size, metavar="WxH", default=default, help=meaning)


def _add_preset(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--preset", metavar="PRESET", help="a preset's name, or a settings file")


def _add_preset_and_record(parser: argparse.ArgumentParser) -> None:
    _add_preset(parser)
    parser.add_argument("--record", metavar="FILE", type=Path, help="record the run for `replay`")


def _add_audit_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    goal = "a point that should be reached; you may give several"
    add("--goal", metavar="X,Y,Z", type=values.point, action="append", default=[], help=goal)
    seconds = "the longest time to explore for (default: 60)"
    add("--seconds", metavar="N", type=values.seconds, default=60.0, help=seconds)
    seed = "chooses the random tries (default: 0)"
    add("--seed", metavar="N", type=values.seed, default=0, help=seed)
    out = "where to write the recordings (default: a new temporary folder)"
    add("--out", metavar="FOLDER", type=Path, help=out)
    add("--map", metavar="OUT.png", type=Path, help="draw the findings on a map")
