"""End to end: real keys and a real mouse, in one real window."""

import math

import pytest
from real_window import real_window


@pytest.fixture(scope="module")
def shared_window():
    with real_window(size="720x560") as window:
        yield window


@pytest.fixture
def window(shared_window):
    """In the playground scene, with default settings and the panel closed."""
    shared_window.start_afresh()
    return shared_window


def test_walking_jumping_and_respawning(window):
    spawn = window.ask("hero.position")
    with window.holding("w"):
        window.wait_until(f"hero.position.z > {spawn[2] + 1}")
    assert window.ask("hero.position.x") == pytest.approx(spawn[0])

    window.press("space")
    window.wait_until("'landed' in events")
    assert window.ask("events.count('jumped')") == 1

    with window.holding("shift", "d"):
        window.wait_until("hero.velocity.x > 7.9")
    with window.holding("ctrl", "a"):
        window.wait_until("hero.crouched and hero.velocity.x < -2")
    window.wait_until("not hero.crouched and hero.velocity.length() == 0")

    window.press("r")
    assert math.dist(window.ask("hero.position"), spawn) < 0.02


def test_the_mouse_turns_the_camera_until_it_is_freed(window):
    window.xdotool("mousemove_relative", 100, 50)
    window.wait_until("playground.player.look.yaw")
    window.wait_frames()
    right, down = math.radians(100 * 0.12), math.radians(50 * 0.12)
    expected = (math.sin(right) * math.cos(down), -math.sin(down), math.cos(right) * math.cos(down))
    ahead = "tuple(app.render.getRelativeVector(app.cam, (0, 0, 1)))"
    assert window.ask(ahead) == pytest.approx(expected, abs=1e-4)

    window.press("Escape")
    window.point_at(500, 100)
    assert window.ask(ahead) == pytest.approx(expected, abs=1e-4)
    window.click()
    assert window.ask("playground.controls.pointer.captured")
    assert window.ask(ahead) == pytest.approx(expected, abs=1e-4)


def test_a_mantle_in_another_scene_shows_hands(window):
    window.press("6")
    assert window.ask("playground.running.scene.name") == "ledges"
    window.ask("playground.settings = hero.settings.replace(mantle_time=2)")
    window.ask("hero.teleport((0, 0, 3.5))")
    window.wait_until("hero.grounded")
    with window.holding("w", "space"):
        window.wait_until("hero.mantle and hero.mantle.progress > 0.25")
    for _, height, depth in window.ask(
        "[tuple(hand.getPos()) for hand, _ in playground.stage.hands.limbs.values()]"
    ):
        assert (height, depth) == pytest.approx((2.3, 4), abs=0.01)
    window.wait_until("'mantle_finished' in events")
    assert window.ask("playground.stage.hands.root.isStashed()")


def test_a_slider_changes_the_walk_and_reset_undoes_it(window):
    window.press("Tab")
    window.drag_slider("walk_speed", 0.4, 0.2)
    speed = window.ask("hero.settings.walk_speed")
    assert 0.5 < speed < 2.5
    with window.holding("w"):
        window.wait_until("hero.velocity.z > 0")
        window.wait_game_time(0.2)
        assert window.ask("hero.velocity.z") == pytest.approx(speed)
    window.click_control("reset walk_speed")
    assert window.ask("hero.settings.walk_speed") == 5


def test_typing_a_value_does_not_switch_scene(window):
    window.press("Tab")
    with window.holding("ctrl"):
        window.click_control("walk_speed")
    window.wait_until("playground.panel.has_keyboard")
    for key in ("3", "2", "Return"):
        window.press(key)
    window.wait_until("hero.settings.walk_speed == 32")
    assert window.ask("playground.running.scene.name") == "playground"


def test_the_scene_picker_keeps_the_settings(window):
    window.ask("playground.settings = hero.settings.replace(jump_height=2)")
    window.press("Tab")
    window.click_control("scene")
    left, top, _, bottom = window.ask("controls['scene']")
    window.point_at(left + 50, bottom + 2.9 * (bottom - top))
    window.click()
    assert window.ask("playground.running.scene.name") == "stairs"
    assert window.ask("hero.settings.jump_height") == 2


def test_the_panel_has_every_setting(window):
    window.press("Tab")
    names = window.ask("list(vars(hero.settings).keys() & hero.settings.__dataclass_fields__)")
    assert len(names) > 25
    window.point_at(60, 400)
    for _ in range(4):  # Rows are drawn only while they are in view.
        window.xdotool("click", "--repeat", 6, "--delay", 1, 5)
        window.wait_frames(8)
    assert set(names) <= set(window.ask("controls"))
    window.xdotool("click", "--repeat", 30, "--delay", 1, 4)
    window.wait_frames(8)


def test_the_tint_follows_max_slope(window):
    window.ask(
        "from surefoot.viewer.render.shot import capture\n"
        "hero.teleport((-1.2, 0, 2)); playground.player.look.pitch = 20"
    )
    tint = "capture(app).crop((300, 260, 340, 300)).resize((1, 1)).getpixel((0, 0))"
    for max_slope, strongest in ((41, 1), (39, 0)):
        window.ask(f"playground.settings = hero.settings.replace(max_slope={max_slope})")
        window.wait_frames()
        color = window.ask(tint)
        assert color.index(max(color)) == strongest


def test_losing_focus_releases_the_keys(window):
    with window.holding("s"):
        window.wait_until("hero.velocity.z < 0")
        window.xdotool("windowfocus", 0)
        window.wait_until("not playground.controls.pointer.captured")
    window.wait_game_time(0.3)
    assert window.ask("hero.velocity") == [0, 0, 0]
    window.xdotool("windowfocus", "--sync", window.id)


def test_resizing_keeps_the_picture_and_the_panel_true(window):
    window.press("Tab")
    try:
        window.xdotool("windowsize", window.id, 900, 420)
        window.wait_until("app.win.getXSize() == 900")
        window.wait_frames()
        across, up = (math.tan(math.radians(x / 2)) for x in window.ask("[*app.camLens.getFov()]"))
        assert across / up == pytest.approx(900 / 420, rel=1e-4)
        window.drag_slider("radius", 0.3, 0.99)
        assert window.ask("hero.settings.radius") > 0.9
    finally:
        window.xdotool("windowsize", window.id, 720, 560)
        window.wait_until("app.win.getXSize() == 720")


def test_fifty_scene_switches_leak_nothing(window):
    window.ask(
        """
import gc, ursina
from surefoot.world import World

def census(switches):
    for index in range(switches):
        playground.switch_scene((index + 1) % 6)
        playground.advance(0.02)
        app.graphicsEngine.renderFrame()
    gc.collect()
    app.graphicsEngine.renderFrame()
    prepared = app.win.getGsg().getPreparedObjects()
    return {
        "nodes": app.render.countNumDescendants() + app.render2d.countNumDescendants(),
        "entities": len(ursina.scene.entities),
        "tasks": len(app.taskMgr.getAllTasks()),
        "buffers": app.graphicsEngine.getNumWindows(),
        "textures": prepared.getNumPreparedTextures(),
        "vertex buffers": prepared.getNumPreparedVertexBuffers(),
        "worlds": sum(type(each) is World for each in gc.get_objects()),
    }
"""
    )
    before = window.ask("census(6)")
    assert window.ask("census(54)") == before


def test_without_imgui_tab_says_why_there_is_no_panel(window):
    window.ask(
        """
from unittest.mock import patch
with patch.multiple(playground, panel=None, _has_imgui=False):
    playground.toggle_panel()
    playground.transport.pause()
    playground.advance(0.02)
"""
    )
    assert "imgui-bundle" in window.ask("playground.hud.notice.text")
    assert "Paused" in window.ask("playground.hud.status.text")


def test_the_loading_screen_shows_progress_and_then_goes(window):
    window.ask(
        """
from surefoot.viewer.ui.loading import LoadingScreen
from surefoot.viewer.render.shot import capture

def bar_length():
    picture = capture(app)
    row = (picture.getpixel((x, 280)) for x in range(720))
    return sum(red == 255 and blue < 100 for red, _, blue in row)

lengths = []
for fraction in (0.25, 0.75):
    with LoadingScreen(lambda: app, "Loading", patience=0, within_frame=True) as screen:
        screen.show_progress(fraction)
        lengths.append(bar_length())
lengths.append(bar_length())
"""
    )
    assert window.ask("lengths") == pytest.approx([90, 270, 0], abs=2)


def test_an_imgui_backend_with_another_shader_is_refused(window):
    window.ask("from surefoot.viewer.ui.imgui_host import in_ursina_axes")
    with pytest.raises(AssertionError, match=r"GraphicsError: .* panda3d-imgui"):
        window.ask("in_ursina_axes('void main() {}')")
