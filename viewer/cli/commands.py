"""What each command does. Each imports what it needs, so that the light ones are quick."""

import json
from argparse import Namespace
from contextlib import nullcontext
from dataclasses import asdict
from typing import TYPE_CHECKING

from ...scenes import BUILT_IN_SCENES
from ...scenes.format.catalog import built_in_description
from .pictures import require_picture_name, save_picture
from .terminal import ProgressLine, announce_compiling, print_warnings, require_folder

if TYPE_CHECKING:
    from ...scenes import Scene

_LOADING_SHARE = 0.6  # of `check`'s progress
_BUILDING_SHARE = 0.25
_MAX_SUPERSAMPLED = 2048  # pixels


def scenes(options: Namespace) -> int:
    for name in BUILT_IN_SCENES:
        print(f"{name:<12}{built_in_description(name)}")
    return 0


def play(options: Namespace) -> int:
    from . import launch

    return launch.play(options)


def shot(options: Namespace) -> int:
    from ..render.engine import import_ursina, start_offscreen

    out, (width, height) = options.out, options.size
    require_picture_name(out)
    require_folder(out)
    import_ursina()
    from ...scenes import RunningScene
    from ..render.shot import render_picture

    with announce_compiling():
        running = RunningScene(load(options))
    print_warnings(running.scene.warnings)
    # Off screen there is no multisampling, so edges are smoothed by shrinking a larger picture.
    oversize = 2 if max(width, height) <= _MAX_SUPERSAMPLED else 1
    app = start_offscreen((width * oversize, height * oversize))
    picture = render_picture(app, running, from_spawn=options.view == "spawn")
    save_picture(picture.reduce(oversize), out)
    return 0


def check(options: Namespace) -> int:
    from ...scenes import RunningScene, load_scene
    from ...scenes.checking.report import report_on

    with announce_compiling(), ProgressLine("Checking") as line:
        scene = load_scene(
            options.scene,
            scale=options.scale,
            up=options.up,
            progress=lambda share: line.show(_LOADING_SHARE * share),
        )
        running = RunningScene(scene)
        line.show(_LOADING_SHARE + _BUILDING_SHARE)
        report = report_on(running)
    print(json.dumps({"format": 1, **asdict(report)}) if options.json else report)
    return 0


def tour(options: Namespace) -> int:
    from ...scenes import RunningScene
    from ...scenes.checking.tour import DT, require_route, walk_route
    from ...scenes.history.recorder import Recorder
    from ...scenes.history.timeline import Timeline
    from ...scenes.tuning.presets import load_preset
    from ...scenes.tuning.suggestions import with_suggestions

    settings = None if options.preset is None else load_preset(options.preset)
    with announce_compiling():
        scene = load(options)
        require_route(scene)
        print_warnings(scene.warnings)
        running = RunningScene(scene, settings and with_suggestions(settings, scene.settings))
        with nullcontext() if options.record is None else Recorder(options.record) as recorder:
            timeline = Timeline(running, recorder)
            result = walk_route(
                running, lambda intent, yaw: timeline.tick(intent, DT, yaw=yaw, pitch=0.0)
            )
    print(result.message)
    return 0 if result.arrived else 1


def replay(options: Namespace) -> int:
    if options.watch:
        from . import launch

        return launch.watch(options)
    from ...scenes.history.replay import replay

    with announce_compiling():
        result = replay(options.file, csv=options.csv)
    print(result)
    return 0 if result.matches else 1


def load(options: Namespace) -> "Scene":
    from ...scenes import load_scene

    with ProgressLine("Loading") as line:
        return load_scene(options.scene, scale=options.scale, up=options.up, progress=line.show)
