"""End to end in the real window: the panel, and how the screen is shared."""

from itertools import combinations

import pytest
from real_window import real_window

from surefoot.controller import Settings
from surefoot.viewer.render.overlay import interface_scale

SIZE = (960, 540)
# The left, bottom, right and top of all that the overlay shows, in points, measured from its nodes.
BOXES = """
overlay, boxes = playground.hud.overlay, []
for each in (*overlay.top_labels, *overlay.bottom_labels, *overlay.boards, overlay.corner):
    card = each.root.find("card")
    if card and not card.isHidden():
        low, high = card.getTightBounds(overlay.root)
        boxes.append((low.x, low.y, high.x, high.y))
if playground.panel.visible:
    boxes.append((0, 0, overlay.covered.left, overlay.size[1]))
boxes.append((overlay.covered.left, 0, overlay.size[0], overlay.covered.bottom))
"""


@pytest.fixture(scope="module")
def shared_window():
    with real_window(size="{}x{}".format(*SIZE)) as window:
        yield window


@pytest.fixture
def window(shared_window):
    """With the Tune tab open."""
    shared_window.start_afresh()
    shared_window.press("Tab")
    shared_window.ask("playground.panel.tune._search = ''")
    shared_window.click_control("Tune")
    return shared_window


def search(window, words):
    window.click_control("search")
    window.wait_until("playground.panel.has_keyboard")
    window.type(words)
    window.press("Return")


def sizes(window):
    return window.ask("hero.settings.radius, hero.settings.crouch_height, hero.settings.height")


def test_a_slider_changes_the_walk_and_reset_undoes_it(window):
    window.drag_slider("walk_speed", 0.4, 0.2)
    speed = window.ask("hero.settings.walk_speed")
    assert speed == pytest.approx(0.2 * 15, abs=0.5)
    with window.holding("w"):
        window.wait_until("hero.velocity.z > 0")
        window.wait_game_time(0.2)
        assert window.ask("hero.velocity.z") == pytest.approx(speed)
    window.click_control("reset walk_speed")
    assert window.ask("hero.settings.walk_speed") == 5


def test_typed_digits_neither_switch_scene_nor_count_before_enter(window):
    search(window, "capsule")
    window.type_in("height", "0.9", then=None)
    assert sizes(window) == [0.3, 1.1, 1.8]
    window.press("Return")
    window.wait_until("hero.settings.height == 0.9")
    assert sizes(window) == [0.3, 0.9, 0.9]
    assert "crouch_height is now 0.9 m" in window.ask("playground.panel.rows.remark")
    window.type_in("radius", "25", then="Escape")
    assert sizes(window) == [0.3, 0.9, 0.9]
    assert window.ask("playground.running.scene.name") == "playground"


@pytest.mark.parametrize(
    ("text", "value", "remark"),
    [("120", 89, "from 0 to 89"), ("steep", 50, "not a number"), ("42,5", 42.5, "")],
)
def test_a_typed_value_that_is_not_taken_as_it_is_says_so(window, text, value, remark):
    window.type_in("max_slope", text)
    assert window.ask("hero.settings.max_slope") == value
    said = window.ask("playground.panel.rows.remark")
    assert remark in said and bool(said) == bool(remark)


def test_a_click_elsewhere_commits_what_was_typed(window):
    window.type_in("gravity", "9.81", then=None)
    window.click_control("See")
    window.wait_until("hero.settings.gravity == 9.81")


def test_ctrl_is_the_panels_and_c_still_crouches(window):
    for key, crouches in (("ctrl", False), ("c", True)):
        with window.holding(key):
            window.wait_game_time(0.15)
            assert window.ask("hero.crouched") == crouches


def test_the_search_finds_by_name_and_by_description(window):
    window.ask("from surefoot.viewer.playground.panel.tune_tab import matching")
    assert window.ask("matching('Jump Height')[0].name") == "jump_height"
    assert "ground_check" in window.ask("[field.name for field in matching('bug')]")
    search(window, "coyote")
    window.ask("controls.clear()")
    window.wait_until("'coyote_time' in controls")
    assert not window.ask("'walk_speed' in controls")


def test_the_scene_picker_keeps_the_settings(window):
    window.ask("playground.settings = hero.settings.replace(jump_height=2)")
    window.click_control("scene")
    left, top, _, bottom = window.box_of("scene")
    window.point_at(left + 50, bottom + 2.9 * (bottom - top))
    window.click()
    assert window.ask("playground.running.scene.name") == "stairs"
    assert window.ask("hero.settings.jump_height") == 2


def test_the_panel_has_every_setting(window):
    window.point_at(60, 400)
    for _ in range(6):  # Rows are drawn only while they are in view.
        window.xdotool("click", "--repeat", 5, "--delay", 1, 5)
        window.wait_frames(8)
    assert set(vars(Settings())) <= set(window.ask("controls"))
    window.xdotool("click", "--repeat", 40, "--delay", 1, 4)
    window.wait_frames(8)


def test_a_preset_is_renamed_and_deleted(window):
    def files():
        return [path.name for path in (window.config / "presets").iterdir()]

    for button, name in (("save as", "first"), ("rename", "second")):
        window.click_control(button)
        window.wait_until("playground.panel.has_keyboard")
        window.type(name)
        window.press("Return")
        assert files() == [f"{name}.toml"]
    for answer, left in (("keep it", ["second.toml"]), ("delete it", [])):
        window.click_control("delete")
        window.click_control(answer)
        assert files() == left


def test_a_damaged_preset_can_be_kept_or_deleted(window):
    path = window.config / "presets" / "broken.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_text("format = 1\nwalk_speed = fast")
    chosen = window.ask("playground.preset[0].name")
    for answer, stays in (("keep it", True), ("delete it", False)):
        window.click_control("preset")
        window.click_control("broken")
        assert "not valid TOML" in window.ask("playground.panel.tune.presets.message")
        window.click_control(answer)
        assert path.exists() == stays
        assert window.ask("playground.preset[0].name") == chosen


def test_a_lesson_has_a_banner_and_ends_with_its_scene(window):
    window.ask("playground.settings = hero.settings.replace(walk_speed=9)")
    window.click_control("Lessons")
    window.click_control("Coyote time")
    assert window.ask("playground.hud.banner.text") == "Lesson: Coyote time, naive (off)"
    window.press("2")
    assert window.ask("playground.hud.banner.text") == ""
    assert window.ask("hero.settings == type(hero.settings)(walk_speed=9)")
    assert not window.ask("playground.lab.options.debug_view")


@pytest.mark.parametrize("size", [(640, 360), (700, 900), (1100, 500), SIZE])
def test_nothing_on_the_screen_overlaps(window, size):
    window.xdotool("windowsize", window.id, *size)
    window.wait_until(f"tuple(app.win.getSize()) == {size}")
    window.ask(
        "from surefoot.viewer.lab.lessons import LESSONS\n"
        "playground.classroom.start(LESSONS[2]); playground.options.readout = True\n"
        "playground.lab.options.__init__(plots=True, debug_view=True); playground.transport.pause()"
    )
    for words in (0, 0, 12, 12, 400, 400):  # with the panel and without
        window.ask(f"playground.toggle_panel(); playground.hud.say('A notice. ' * {words})")
        window.wait_frames()
        window.ask(BOXES)
        boxes, (width, height) = window.ask("boxes, overlay.size")
        assert len(boxes) >= (7 if words == 0 else 4)
        for left, bottom, right, top in boxes:
            assert 0 <= left < right <= width and 0 <= bottom < top <= height
        for a, b in combinations(boxes, 2):
            assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1]), boxes


def test_unsaved_tuning_is_offered_after_quitting(tmp_path):
    config = {"SUREFOOT_CONFIG_DIR": str(tmp_path)}
    with real_window(size="640x360", **config) as window:
        window.press("Tab")
        window.type_in("gravity", "12")
        window.xdotool("key", "F10")
        assert window.process.wait(60) == 0
    with real_window(size="640x360", **config) as window:
        assert window.ask("hero.settings.gravity") == 20
        assert "unsaved tuning" in window.ask("playground.hud.notice.text")
        window.press("Tab")
        window.click_control("restore")
        assert window.ask("hero.settings == type(hero.settings)(gravity=12)")


@pytest.mark.parametrize(
    ("size", "density", "zoom", "scale"),
    [
        ((1920, 1080), 1, 1, 1),
        ((3200, 1800), 2, 1, 2),
        ((3840, 2160), 1, 1, 2),
        ((1440, 810), 2, 1, 1.5),
        ((1600, 900), 1, 1.25, 1.25),
        ((640, 360), 2, 2, 2 / 3),
    ],
)
def test_the_interface_grows_on_dense_screens_as_far_as_it_fits(size, density, zoom, scale):
    assert interface_scale(*size, density, zoom) == scale
