"""What each command does. Each imports what it needs, so that the light ones are quick."""

import json
from argparse import Namespace
from contextlib import nullcontext
from dataclasses import asdict

from ...scenes import BUILT_IN_SCENES
from ...scenes.format.catalog import built_in_description
from ..errors import UsageError
from .terminal import ProgressLine, announce_compiling, load_with_progress, print_warnings

_LOADING_SHARE = 0.6  # of `check`'s progress
_BUILDING_SHARE = 0.25


def scenes(options: Namespace) -> int:
    for name in BUILT_IN_SCENES:
        print(f"{name:<12}{built_in_description(name)}")
    return 0


def play(options: Namespace) -> int:
    from . import launch

    launch.play(
        options.scene,
        options.size,
        preset=options.preset,
        record=options.record,
        scale=options.scale,
        up=options.up,
    )
    return 0


def shot(options: Namespace) -> int:
    from . import shot_command

    shot_command.shot(
        options.scene,
        options.out,
        options.size,
        from_spawn=options.view == "spawn",
        scale=options.scale,
        up=options.up,
    )
    return 0


def check(options: Namespace) -> int:
    from ...scenes import RunningScene, load_scene
    from ...scenes.audit.report import report_on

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
    from ...scenes.audit.tour import DT, require_route, walk_route
    from ...scenes.history.recorder import Recorder
    from ...scenes.history.timeline import Timeline
    from ...scenes.tuning.presets import load_preset

    settings = None if options.preset is None else load_preset(options.preset)
    with announce_compiling():
        scene = load_with_progress(options.scene, options.scale, options.up)
        require_route(scene)
        print_warnings(scene.warnings)
        running = RunningScene(scene, settings)
        with nullcontext() if options.record is None else Recorder(options.record) as recorder:
            timeline = Timeline(running, recorder)
            result = walk_route(
                running, lambda intent, yaw: timeline.tick(intent, DT, yaw=yaw, pitch=0.0)
            )
    print(result.message)
    return 0 if result.arrived else 1


def replay(options: Namespace) -> int:
    if options.watch:
        return _watch(options)
    from ...scenes.history.replay import replay

    with announce_compiling():
        result = replay(options.file, csv=options.csv)
    print(result)
    return 0 if result.matches else 1


def _watch(options: Namespace) -> int:
    if options.csv is not None:
        raise UsageError("--watch writes no CSV; run the replay once with each")
    from . import launch

    launch.watch(options.file, options.size)
    return 0
