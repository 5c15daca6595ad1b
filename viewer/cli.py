"""The `surefoot` command. Each command imports what it needs, so that the light ones are quick."""

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from ..scenes import BUILT_IN_SCENES, SceneError
from ..scenes.catalog import built_in_description
from .errors import GraphicsError, UsageError

_SIDES = range(64, 8193)  # pixels


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args((sys.argv[1:] if arguments is None else arguments) or ["play"])
    try:
        return options.run(options)
    except (SceneError, UsageError, GraphicsError) as error:
        print(f"surefoot: {error}", file=sys.stderr)
        return 1 if isinstance(error, GraphicsError) else 2
    except KeyboardInterrupt:
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="surefoot",
        description="Walk, watch and tune a capsule character controller.",
        epilog="With no command, it opens the playground.",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    scene_help = "a built-in scene's name or a scene file"

    play = commands.add_parser("play", help="open the playground")
    play.add_argument("scene", metavar="SCENE", nargs="?", default="playground", help=scene_help)
    play.add_argument("--size", type=_size, metavar="WxH", help="the window's size in pixels")
    play.set_defaults(run=_play)

    scenes = commands.add_parser("scenes", help="list the built-in scenes")
    scenes.set_defaults(run=_scenes)

    shot = commands.add_parser("shot", help="render a picture of a scene, with no display")
    shot.add_argument("scene", metavar="SCENE", help=scene_help)
    shot.add_argument("out", metavar="OUT.png", type=Path, help="the PNG or JPEG file to write")
    shot.add_argument(
        "--size", type=_size, metavar="WxH", default=(1280, 720), help="default: 1280x720"
    )
    shot.add_argument(
        "--view",
        choices=("overview", "spawn"),
        default="overview",
        help="the whole scene (default), or what the player first sees",
    )
    shot.set_defaults(run=_shot)
    return parser


class _ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"surefoot {version('surefoot')}")
        parser.exit()


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})[xX](\d{1,9})", text)
    if match is None or int(match[1]) not in _SIDES or int(match[2]) not in _SIDES:
        raise argparse.ArgumentTypeError(
            f"give a size such as 1280x720, each side from {_SIDES[0]} to {_SIDES[-1]}"
        )
    return int(match[1]), int(match[2])


def _scenes(options: argparse.Namespace) -> int:
    for name in BUILT_IN_SCENES:
        print(f"{name:<12}{built_in_description(name)}")
    return 0


def _play(options: argparse.Namespace) -> int:
    from .launch import play

    play(options.scene, options.size)
    return 0


def _shot(options: argparse.Namespace) -> int:
    from .launch import shot

    shot(options.scene, options.out, options.size, from_spawn=options.view == "spawn")
    return 0
