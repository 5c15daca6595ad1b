"""Times a frame of the real playground with the whole lab on, and what the trace costs a tick.

The frame needs a display: `xvfb-run -s "-screen 0 1600x1000x24" python benchmarks/lab.py`.
"""

import argparse
import importlib.util
import os
import shutil
import statistics
import sys
import tempfile
import time
from itertools import permutations
from pathlib import Path

from surefoot.viewer.render.engine import import_ursina, start_window

DT = 1 / 60
SIZE = (1280, 720)
RENDER_EVERY = 70  # frames. Rendering is not timed, and takes minutes with no graphics card.
# Where to start, for how many frames, and the keys held: stairs, a refused step, jumps, a mantle.
WALK = [
    (("stairs", (-4.8, 0, 2), 0), 70, {"w"}),
    (("stairs", (4.8, 0, 1), 0), 40, {"w"}),
    (None, 60, {"w", "space"}),
    (("stairs", (-4.8, 2, 8), 180), 60, {"w", "shift"}),
    (("stairs", (8, 0, 12), 180), 70, {"w", "space"}),
]


def frames(laps):
    """All of a frame but Panda3D's rendering: input, one tick, the lab, the panel and Ursina."""
    from panda3d.core import ClockObject

    from surefoot.controller import warm_up
    from surefoot.scenes import RunningScene, load_scene
    from surefoot.scenes.history.timeline import Timeline
    from surefoot.viewer.playground.playground import Playground

    app = start_window(SIZE)
    warm_up()
    playground = Playground(app, Timeline(RunningScene(load_scene("stairs"))))
    app.clock.setMode(ClockObject.M_non_real_time)
    app.clock.setDt(DT)
    app.taskMgr.remove("igLoop")

    def lap(everything):
        options, keys = playground.lab.options, playground.player.keys
        options.third_person = options.debug_view = options.plots = everything
        if everything != bool(playground.panel and playground.panel.visible):
            playground.toggle_panel()
        for place, count, held in WALK:
            if place:
                playground.go_to(*place)
            keys.release_all()
            for key in held:
                keys.handle(key)
            for frame in range(count):
                start = time.thread_time()
                app.taskMgr.step()
                yield (time.thread_time() - start) * 1e3
                if frame % RENDER_EVERY == 0:
                    app.graphicsEngine.renderFrame()

    list(lap(True))  # Fills the plots and the trail.
    times = {False: [], True: []}
    for _ in range(laps):
        for everything, taken in times.items():
            taken += lap(everything)
    seen = {moment.stance.action for moment in playground.lab.observer.moments}
    print(f"{len(times[True])} frames of each, with {', '.join(sorted(seen))}\n")
    print("| frame | median ms | 99% ms | to plain |\n|---|---|---|---|")
    plain = statistics.median(times[False])
    for name, taken in zip(("plain", "panel and all of the lab"), times.values(), strict=True):
        median, slow = statistics.median(taken), statistics.quantiles(taken, n=100)[-1]
        print(f"| {name} | {median:.2f} | {slow:.2f} | {median / plain:.1f} |")


def controller_with_no_trace(folder):
    """A copy of the package in which the compiler drops all tracing. It compiles afresh."""
    from surefoot import controller

    copy = folder / "untraced"
    shutil.copytree(Path(controller.__file__).parent, copy, ignore=lambda *_: ["__pycache__"])
    senses = (copy / "senses.py").read_text("utf-8")
    assert "if report.tracing and" in senses
    (copy / "senses.py").write_text(
        senses.replace("if report.tracing and", "if False and"), "utf-8"
    )
    # Numba knows a record by its fields' names, so both packages must use the very same ones.
    for name in ("state", "trace", "planes", "intent", "settings"):
        sys.modules[f"surefoot.untraced.{name}"] = sys.modules[f"surefoot.controller.{name}"]
    spec = importlib.util.spec_from_file_location("surefoot.untraced", copy / "__init__.py")
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def trace(folder):
    import courses
    import engines

    from surefoot import controller
    from surefoot.controller.inspection import set_tracing

    def walker(package, course, tracing):
        hero = package.Character(engines.surefoot_hero(course).world)
        set_tracing(hero, tracing)
        intents = [package.Intent(move=move) for move in course.moves]

        def lap():
            hero.teleport(course.start)
            start = time.thread_time()
            for intent in intents:
                hero.step(intent, DT)
            return (time.thread_time() - start) / len(intents) * 1e6

        return lap

    bare = controller_with_no_trace(folder)
    builds = [(bare, False), (bare, False), (controller, False), (controller, True)]
    print("\n| course | no trace code, µs | the same again | trace off | trace on |")
    print("|---|---|---|---|---|")
    for course in (courses.flat(), courses.stairs(), courses.terrain(20_000)):
        laps = [walker(package, course, tracing) for package, tracing in builds]
        rounds = []
        for order in list(permutations(range(len(laps)))) * 12:  # Going second finds warm caches.
            times = {at: min(laps[at](), laps[at]()) for at in order}
            rounds.append([times[at] for at in range(len(laps))])
        ratios = (statistics.median(row[at] / row[0] for row in rounds) for at in (1, 2, 3))
        cells = " | ".join(f"{ratio:.3f}" for ratio in ratios)
        print(f"| {course.name} | {statistics.median(row[0] for row in rounds):.2f} | {cells} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("frame", "trace"))
    parser.add_argument("--laps", type=int, default=2, help="of five seconds, for the frame")
    arguments = parser.parse_args()
    import_ursina()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SUREFOOT_CONFIG_DIR"] = folder
        if arguments.only != "trace":
            frames(arguments.laps)
        if arguments.only != "frame":
            trace(Path(folder))


if __name__ == "__main__":
    main()
