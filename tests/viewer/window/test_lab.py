"""End to end in the real window: presets, lessons, rewinding, the config and a scene file."""

import math
import tomllib

import pytest
from real_window import real_window

from surefoot.controller import Settings
from surefoot.scenes import BUILT_IN_SCENES
from surefoot.scenes.history.replay import replay

SIZE = "760x400"
OWN_SCENE = len(BUILT_IN_SCENES)
YARD = """
format = 1
[spawn]
position = [0, 0, 0]
[[box]]
position = [0, -0.5, 0]
size = [60, 1, 60]
"""
MASH_THE_KEYS = """
import random
chance, keys = random.Random(1), [*"wwadqeprf,.", "space", "enter", "enter"]
for _ in range(400):
    playground.controls.handle(chance.choice(keys) + chance.choice(("", " up", " up")))
    playground.advance(chance.choice((0, 0.004, 0.02)))
for key in keys:
    playground.controls.handle(f"{key} up")
"""


@pytest.fixture(scope="module")
def yard(tmp_path_factory):
    path = tmp_path_factory.mktemp("scenes") / "yard.toml"
    path.write_text(YARD)
    return path


@pytest.fixture(scope="module")
def shared_window(yard):
    with real_window(yard, size=SIZE) as window:
        yield window


@pytest.fixture
def window(shared_window):
    shared_window.start_afresh(OWN_SCENE)
    return shared_window


def open_tab(window, title):
    window.press("Tab")
    window.click_control(title)


def test_saving_replacing_and_loading_a_preset(window):
    file = window.config / "presets" / "leap 2.toml"
    open_tab(window, "Tune")
    for height in (2, 3):
        window.ask(f"playground.settings = hero.settings.replace(jump_height={height})")
        window.click_control("save as")
        window.wait_until("playground.panel.has_keyboard")
        window.type("leap 2")
        window.press("Return")
        assert Settings.load(file) == Settings(jump_height=2)
    assert window.ask("playground.scenes.index, playground.transport.paused") == [OWN_SCENE, False]
    window.click_control("replace it")
    assert Settings.load(file) == Settings(jump_height=3)

    damaged = file.with_name("torn.toml")
    damaged.write_text("format = 1\njump_height =")
    window.ask("playground.settings = type(hero.settings)()")
    for name in ("leap 2", "torn"):
        window.click_control("preset")
        window.click_control(name)
        assert window.ask("hero.settings.jump_height") == 3
    assert str(damaged) in window.ask("playground.panel.tune.presets.message")
    assert damaged.read_text() == "format = 1\njump_height ="

    window.ask("import pyperclip; copied = []; pyperclip.copy = copied.append")
    window.click_control("copy as Python")
    assert window.ask("copied") == ["Settings(jump_height=3)"]


def test_a_lesson_goes_to_the_wall_and_switches_the_bug_off(window):
    open_tab(window, "Lessons")
    window.click_control("Contact or feet probe")
    assert window.ask("playground.running.scene.name") == "walls"
    with window.holding("w"):
        window.wait_until("any(abs(contact.normal.y) < 0.1 for contact in hero.contacts)")
        for _ in range(3):
            with window.holding("space"):
                window.wait_game_time(0.25)
        assert window.ask("hero.position.y") > 1.2 + 0.5

    window.click_control("feet probe")
    assert window.ask("hero.settings.ground_check") == "probe"
    window.click_control("leave the lesson")


def test_pause_single_ticks_and_slow_motion(window):
    window.press("p")
    now = window.ask("playground.timeline.now")
    for key, ticks in (("space", 0), ("period", 1), ("comma", 0), ("period", 1)):
        window.press(key)
        assert window.ask("playground.timeline.now") == now + ticks
    assert window.ask("hero.velocity.y") > 0

    window.press("t")
    window.press("p")
    assert window.ask("playground.controls.pointer.captured")
    window.ask("a = playground.timeline.now; playground.advance(0.2); b = playground.timeline.now")
    assert window.ask("b - a") == 6


def test_rewinding_trying_a_ghost_and_taking_over(window):
    with window.holding("w"):
        window.wait_until("hero.position.z > 4")
        window.press("p")
    end = window.ask("hero.position.z")
    with window.holding("q"):
        window.wait_until(f"hero.position.z < {end}")

    open_tab(window, "Tune")
    window.drag_slider("scrubber", 0.5, 0.0)
    assert window.ask("playground.timeline.now, hero.position.z") == [0, 0]
    window.ask("playground.settings = hero.settings.replace(walk_speed=2.5, acceleration=25)")
    window.wait_until("playground.transport.ghost and playground.transport.ghost.done")
    ends = "playground.transport.ghost.old[-1][-1].z, playground.transport.ghost.new[-1][-1].z"
    assert window.ask(ends) == pytest.approx([end, end / 2])
    assert window.ask("len(playground.lab.debug_view.ghosts.rows)")

    window.click_control("take over")
    with window.holding("d"):
        window.wait_until("hero.position.x > 0.2")
    assert window.ask("hero.position.z, hero.settings.walk_speed") == [0, 2.5]
    assert not window.ask("len(playground.lab.debug_view.ghosts.rows)")


def test_flying_drops_the_character_where_it_ends(window):
    window.press("f")
    with window.holding("space", "d"):
        window.wait_until("playground.stage.view.eye.x > 2")
    window.wait_game_time(0.8)
    assert window.ask("hero.position.x") == 0
    x = window.ask("playground.stage.view.eye.x")
    window.press("f")
    window.wait_until("'landed' in events")
    assert window.ask("hero.position.x") == pytest.approx(x, abs=0.001)


def test_saving_the_scene_reloads_it_and_a_broken_save_keeps_it(window, yard):
    with window.holding("w", "Right"):
        window.wait_until("hero.position.z > 0.5")
    window.wait_until("hero.velocity.length() == 0")
    place = "*hero.position, playground.player.look.yaw"
    before = window.ask(place)

    yard.write_text(YARD.replace("size", "sise"))
    window.wait_until("'line 7' in playground.hud.problem.text")
    yard.write_text(YARD + "[[box]]\nposition = [9, 1, 9]\nsize = [1, 2, 1]\n")
    window.wait_until("len(playground.running.parts) == 2 and hero.grounded")
    assert window.ask(place) == pytest.approx(before, abs=1e-6)
    assert window.ask("playground.hud.problem.text") == ""


def test_keys_follow_the_config_file(window):
    config = window.config / "config.toml"
    offered = config.read_text()
    config.write_text('format = 1\n[keys]\njump = "spcae"')
    window.wait_until("'spcae' in playground.hud.problem.text")
    config.write_text(offered.replace('# jump = ["space"]', 'jump = "v"'))
    window.wait_until("not playground.hud.problem.text")
    window.press("v")
    window.wait_until("'jumped' in events")
    assert not window.ask("playground.lab.options.third_person")
    config.write_text(offered)
    window.wait_until("playground.controls.bindings.action_of('v') == 'third_person'")


def test_a_gamepad_walks_looks_jumps_and_pauses(window):
    window.ask(
        "from fake_gamepad import *\n"
        "pad = FakePad(left_y=0.55); playground.controls.gamepad.devices = FakeDevices(pad)"
    )
    window.wait_game_time(0.2)
    assert window.ask("hero.velocity") == pytest.approx([0, 0, 2.5])
    window.ask("pad.axes = {'right_x': 1}; pad.buttons = {'face_a'}; playground.advance(0.1)")
    window.wait_until("'jumped' in events and playground.player.look.yaw >= 20")
    window.ask("pad.buttons = {'start'}")
    window.wait_until("playground.transport.paused")
    window.ask("playground.controls.gamepad.devices = app.devices")


def test_a_session_is_recorded_replayed_and_watched_and_its_options_are_kept(yard, tmp_path):
    file, config = tmp_path / "run.jsonl", {"SUREFOOT_CONFIG_DIR": str(tmp_path)}
    options = ("--record", file, "--preset", "platformer")
    with real_window(yard, *options, size="320x200", **config) as window:
        assert window.ask("hero.settings != type(hero.settings)()")
        with window.holding("w", "space"):
            window.wait_until("'jumped' in events")
        window.ask(MASH_THE_KEYS)
        window.ask("playground.settings = hero.settings.replace(walk_speed=3)")
        window.press("5")
        with window.holding("a", "Left"):
            window.wait_game_time(0.3)
        window.press("v")
        window.press("p")
        end, yaw = window.ask("hero.position, playground.player.look.yaw")
        assert window.close() == 0
    result = replay(file)
    assert result.matches and not result.cut_off
    assert '"rewind"' in file.read_text() and '"teleport"' in file.read_text()
    assert tomllib.loads((tmp_path / "view.toml").read_text())["lab"]["third_person"]

    with real_window(file, "--watch", command="replay", size="320x200", **config) as window:
        window.wait_until("playground.transport.paused")
        assert window.ask("playground.lab.options.third_person")
        assert window.ask("hero.position") == end
        assert window.ask("playground.stage.view.yaw") == pytest.approx(yaw, abs=0.01)
        assert "matches to the bit" in window.ask("playground.hud.notice.text")
        window.press("comma")
        window.press("Return")
        with window.holding("space"):
            window.wait_until("hero.velocity.y > 0")
        assert math.dist(window.ask("hero.position"), end) > 0
