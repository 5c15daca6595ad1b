"""Times a frame of the real playground with the whole lab on, and what the trace costs a tick.

The frame needs a display: `xvfb-run -s "-screen 0 1600x1000x24" python benchmarks/lab.py`.
"""

import argparse
import os
import statistics
import tempfile
import time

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
    seen = {moment.stance.state for moment in playground.lab.observer.moments}
    print(f"{len(times[True])} frames of each, with {', '.join(sorted(seen))}\n")
    print("| frame | median ms | 99% ms | to plain |\n|---|---|---|---|")
    plain = statistics.median(times[False])
    for name, taken in zip(("plain", "panel and all of the lab"), times.values(), strict=True):
        median, slow = statistics.median(taken), statistics.quantiles(taken, n=100)[-1]
        print(f"| {name} | {median:.2f} | {slow:.2f} | {median / plain:.1f} |")


def trace():
    import courses
    import engines

    from surefoot.controller import Intent
    from surefoot.controller.inspection import set_tracing

    def lap(hero, course, intents):
        hero.teleport(course.start)
        start = time.thread_time()
        for intent in intents:
            hero.step(intent, DT)
        return (time.thread_time() - start) / len(intents) * 1e6

    print("\n| course | trace off, µs | trace on, as a ratio |")
    print("|---|---|---|")
    for course in (courses.flat(), courses.stairs(), courses.terrain(20_000)):
        hero, times = engines.surefoot_hero(course), {False: [], True: []}
        intents = [Intent(move=move) for move in course.moves]
        for tracing in (False, True, True, False) * 50:  # Going second finds warm caches.
            set_tracing(hero, tracing)
            times[tracing].append(lap(hero, course, intents))
        off, on = (statistics.median(each) for each in times.values())
        print(f"| {course.name} | {off:.2f} | {on / off:.3f} |")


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
            trace()


if __name__ == "__main__":
    main()
