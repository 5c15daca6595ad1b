"""Runs the real `surefoot` command, and evaluates lines of Python from stdin between its frames.

Each answer is one line of JSON on stdout. `app`, `playground` and `hero` are in scope.
"""

import json
import queue
import sys
import threading
import time
import traceback

from surefoot.viewer.cli import arguments as cli
from surefoot.viewer.cli import launch
from surefoot.viewer.render.engine import import_ursina

FRAMES_A_PICTURE = 60  # Software rendering would take nearly all of the tests' time.
questions = queue.SimpleQueue()
scope = {"frames": 0, "events": [], "controls": {}}


def listen():
    for line in sys.stdin:
        questions.put(json.loads(line))
    questions.put("raise SystemExit")


def evaluate(code):
    try:
        compiled = compile(code, "question", "eval")
    except SyntaxError:
        compiled = compile(code, "question", "exec")
    return eval(compiled, scope)


def set_drawing(on):
    for output in scope["app"].graphicsEngine.getWindows():
        output.setActive(on)


def answer(task):
    playground = scope.get("playground")
    if playground is None:
        return task.cont
    scope["frames"] += 1
    while not questions.empty():
        set_drawing(True)
        scope["hero"] = playground.running.hero
        try:
            reply = {"value": evaluate(questions.get())}
        except Exception:
            reply = {"error": traceback.format_exc()}
        print(json.dumps(reply, default=str), flush=True)
    set_drawing(scope["frames"] % FRAMES_A_PICTURE == 1)
    time.sleep(0.015)  # as the wait for a monitor would
    return task.cont


def watch_playground():
    from surefoot.scenes.run.running import RunningScene
    from surefoot.viewer.playground.playground import Playground

    start, tick = Playground.__init__, RunningScene.tick

    def noted_start(self, *arguments, **options):
        start(self, *arguments, **options)
        scope["playground"] = self

    def noted_tick(self, intent, dt):
        mishap = tick(self, intent, dt)
        scope["events"] += [str(event.kind) for event in self.hero.events]
        return mishap

    Playground.__init__, RunningScene.tick = noted_start, noted_tick


def watch_controls():
    """Note where ImGui draws each control, by its label, so that a test can aim at it."""
    from imgui_bundle import imgui

    def noting(draw):
        def noted(label, *arguments, **options):
            result = draw(label, *arguments, **options)
            if label == "reset":
                label = f"reset {scope['last_control']}"
            scope["last_control"] = label = label.split("###")[-1].removeprefix("##")
            if draw.__name__ != "begin_combo" or not result:  # An open one is in its list by now.
                scope["controls"][label] = (*imgui.get_item_rect_min(), *imgui.get_item_rect_max())
            return result

        return noted

    for name in (
        *("slider_float", "slider_int", "checkbox", "combo", "begin_combo", "selectable"),
        *("button", "collapsing_header", "begin_tab_item", "input_text", "input_text_with_hint"),
    ):
        setattr(imgui, name, noting(getattr(imgui, name)))


def start_window(size, real_start=launch.start_window):
    scope["app"] = app = real_start(size)
    app.taskMgr.add(answer, "probe", sort=60)
    watch_playground()
    watch_controls()
    return app


if __name__ == "__main__":
    import_ursina()
    from surefoot.controller import warm_up

    warm_up()  # Or the tests would see the notice, and be slow.
    launch.start_window = start_window
    threading.Thread(target=listen, daemon=True).start()
    sys.exit(cli.main(sys.argv[1:]))
