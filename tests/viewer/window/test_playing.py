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
        window.drag_slider("walk_speed", 0.3, 0.99)
        assert window.ask("hero.settings.walk_speed") > 14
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
    whole = 360 * 720 / 960  # The interface shrinks in a window narrower than 960 pixels.
    assert window.ask("lengths") == pytest.approx([0.25 * whole, 0.75 * whole, 0], abs=2)


def test_an_imgui_backend_with_another_shader_is_refused(window):
    window.ask("from surefoot.viewer.ui.imgui_host import in_ursina_axes")
    with pytest.raises(AssertionError, match=r"GraphicsError: .* panda3d-imgui"):
        window.ask("in_ursina_axes('void main() {}')")


def test_the_readout_names_what_is_under_the_crosshair(window):
    window.press("6")
    window.press("i")
    # The spawn is at z = -6, and the block ahead begins at z = 4.
    expected = "Position: 0.00, 0.01, -6.00\nLooking at: height 2.3, 10.00 m away"
    window.wait_until(f"playground.hud.readout.text == {expected!r}")
    window.ask("playground.player.look.pitch = -80")
    window.wait_until("playground.hud.readout.text.endswith('nothing')")


def test_a_sign_is_gone_by_the_time_one_must_jump(window):
    window.press("6")
    signs = window.ask("[sign.title for sign in playground.running.scene.signs]")
    opacity = f"playground.stage.scenery.signs.opacities[{signs.index('2.3 m')}]"
    assert window.ask(opacity) == 1
    with window.holding("w"):
        window.wait_until("hero.position.z > 2")
        assert window.ask(opacity) == 0


def test_holding_a_key_repeats_single_ticks(window):
    window.press("p")
    now = window.ask("playground.timeline.now")
    with window.holding("period"):
        window.wait_until(f"playground.timeline.now > {now + 3}")


def test_on_dvorak_each_key_does_what_its_place_does(window):
    w_place, comma_place = 25, 59  # X key codes. On Dvorak they type "," and "w".
    window.set_layout("dvorak")
    try:
        with window.holding(w_place):
            window.wait_until("hero.position.z > -7")
        assert not window.ask("playground.transport.paused")
        window.press(comma_place)
        assert window.ask("playground.transport.paused")
        assert not window.ask("playground.player.keys.is_held('forward')")
        window.ask("playground.controls.rebind(type(playground.controls.bindings)())")
        assert window.ask("playground.controls.bindings.label('forward', 'back')") == "Comma, O"
    finally:
        window.set_layout("us")
        window.ask("playground.controls.rebind(type(playground.controls.bindings)())")
