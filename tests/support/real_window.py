"""The real playground on a private X server, driven by xdotool."""

import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

PATIENCE = 60  # seconds; only a failure waits this long
FIRST_START = 240


@contextmanager
def x_server(screen="1600x1000"):
    """Yields the environment of a new display."""
    missing = [tool for tool in ("Xvfb", "xdotool", "setxkbmap") if shutil.which(tool) is None]
    if missing:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {' and '.join(missing)}")
    # By default it restarts whenever its last client leaves, and may refuse the next one meanwhile.
    options = ("-screen", "0", f"{screen}x24", "-nolisten", "tcp", "-noreset")
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    with server:
        try:
            yield {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}"}
        finally:
            server.terminate()


@contextmanager
def real_window(*arguments, command="play", size="640x400", screen="1600x1000", **environment):
    """Unless the environment names a config folder, it gets an empty one of its own."""
    with x_server(screen) as display, tempfile.TemporaryDirectory() as config:
        environment = {**display, "SUREFOOT_CONFIG_DIR": config, **environment}
        probe = Path(__file__).with_name("window_probe.py")
        process = subprocess.Popen(
            [sys.executable, probe, command, *arguments, "--size", size],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=environment,
            text=True,
        )
        try:
            yield Window(process, environment)
        finally:
            process.kill()
            process.wait()


class Window:
    def __init__(self, process, environment):
        self.process = process
        self.environment = environment
        self.config = Path(environment["SUREFOOT_CONFIG_DIR"])
        self._replies = queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()
        self.id = self.ask("app.win.getWindowHandle().getIntHandle()", patience=FIRST_START)
        self.xdotool("windowfocus", "--sync", self.id)
        self.wait_frames()

    def _listen(self):
        for line in self.process.stdout:
            if line.startswith("{"):
                self._replies.put(json.loads(line))
        self._replies.put({"error": "the playground exited"})

    def ask(self, code, patience=PATIENCE):
        """Run Python inside the playground, between two frames."""
        print(json.dumps(code), file=self.process.stdin, flush=True)
        reply = self._replies.get(timeout=patience)
        assert "error" not in reply, reply["error"]
        return reply["value"]

    def start_afresh(self, scene=0):
        """At the scene's spawn, with default settings and options, and the panel closed."""
        self.ask(
            "playground.classroom.leave()\n"
            "if playground.panel and playground.panel.visible: playground.toggle_panel()\n"
            "playground.lab.options.__init__(); playground.options.__init__()\n"
            "playground.settings = type(hero.settings)(); playground.transport.speed = 1.0\n"
            f"playground.switch_scene({scene}); playground.controls.pointer.capture(True)\n"
            "events.clear()"
        )
        self.wait_frames()

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not self.ask(f"bool({condition})"):
            assert time.monotonic() < deadline, f"never came true: {condition}"

    def wait_frames(self, count=3):
        self.wait_until(f"frames >= {self.ask('frames') + count}")

    def wait_game_time(self, seconds):
        now = "playground.running.time"
        self.wait_until(f"{now} >= {self.ask(now) + seconds}")

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        subprocess.run(command, env=self.environment, check=True, timeout=PATIENCE)

    def set_layout(self, name):
        # Xvfb takes over the layout of xdotool's keyboard at its first key, so press one first.
        self.press("shift")
        subprocess.run(["setxkbmap", name], env=self.environment, check=True, timeout=PATIENCE)

    def press(self, key):
        self.xdotool("key", key)
        self.wait_frames()

    @contextmanager
    def holding(self, *keys):
        self.xdotool("keydown", *keys)
        try:
            yield
        finally:
            self.xdotool("keyup", *keys)

    def point_at(self, x, y):
        self.xdotool("mousemove", "--window", self.id, round(x), round(y))
        self.wait_frames()

    def box_of(self, label):
        """In pixels."""
        return self.ask(f"[side * playground.hud.overlay.scale for side in controls[{label!r}]]")

    def point_at_control(self, label, share=0.5):
        left, top, right, bottom = self.box_of(label)
        self.point_at(left + (right - left) * share, (top + bottom) / 2)

    def click(self, button=1):
        for action in ("mousedown", "mouseup"):
            self.xdotool(action, button)
            self.wait_frames()

    def click_control(self, label):
        self.point_at_control(label)
        self.click()

    def drag_slider(self, name, start, end):
        """From one share of the slider's length to another."""
        self.point_at_control(name, start)
        self.xdotool("mousedown", 1)
        self.wait_frames()
        self.point_at_control(name, end)
        self.xdotool("mouseup", 1)
        self.wait_frames()

    def type(self, text):
        self.xdotool("type", text)
        self.wait_frames(len(text) + 3)  # ImGui may take its keys one a frame

    def type_in(self, label, text, then="Return"):
        """Ctrl+click a slider and type."""
        with self.holding("ctrl"):
            self.click_control(label)
        self.wait_until("playground.panel.has_keyboard")
        self.type(text)
        if then:
            self.press(then)
            self.wait_until("not playground.panel.has_keyboard")

    def close(self):
        """As the window's close button does. Returns the exit status."""
        print(json.dumps("app.userExit()"), file=self.process.stdin, flush=True)
        return self.process.wait(PATIENCE)

    def screenshot(self, path):
        self.ask(
            f"from surefoot.viewer.render.shot import capture; capture(app).save({str(path)!r})"
        )
