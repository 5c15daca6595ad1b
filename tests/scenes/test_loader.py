import tracemalloc
from pathlib import Path

import pytest

from surefoot.scenes import BUILT_IN_SCENES, RunningScene, SceneError, load_scene

SAMPLE = Path(__file__).parent / "samples" / "format_1.toml"
FLOOR = "format = 1\n[[box]]\nsize = [9, 1, 9]\n"


@pytest.fixture
def load_text(tmp_path):
    def load(content):
        path = tmp_path / "my café.TOML"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_scene(path)

    return load


@pytest.fixture(scope="module")
def sample():
    return RunningScene(load_scene(SAMPLE))


@pytest.mark.parametrize(
    ("name", "x", "z", "height"),
    [
        ("floor", 25, 25, 0),
        ("post", 12.6, 10, 2),
        ("belt", -10, 0, 0.2),
        ("tile", -22, -2, 2),
        ("tile", -24, 0, 3),
        ("by run", 0, 7, 0.5),
        ("by angle", 3, 6.5, 1.5),
        ("stairs", -3, 5.75, 0.6),
        ("pad", 6, -5, 0.1),
        ("ball", 0, 20, None),
        ("pyramid", 20.5, 0, 0.75),
        ("sail", 20, -10, 3),
        ("mound", 0, -20, 0.75),
        ("hills", -15, -20, 1.25),
    ],
)
def test_the_frozen_sample_puts_each_shape_where_it_says(sample, name, x, z, height):
    hit = sample.world.raycast((x, 10, z), (0, -1, 0), 20)
    assert hit.body.user_data.name == name
    assert 5.9 < hit.point.y <= 6 if height is None else hit.point.y == pytest.approx(height)


def test_the_frozen_sample_keeps_its_other_values(sample):
    scene = sample.scene
    assert (scene.spawn, scene.spawn_yaw, sample.respawn_below) == ((1, 0, -2.5), 90, -8)
    assert scene.overview.position == (0, 20, -30)
    assert scene.course.finish.contains(scene.spawn._replace(z=2))
    post = next(part for part in sample.parts if part.solid.name == "post")
    assert (post.solid.color, post.body.layer) == ((0.2, 0.4, 0.6), 3)
    assert post.solid.pose_at(1).position == pytest.approx((10, 1, 8))
    (sign,) = scene.signs
    assert (sign.title, sign.text, sign.yaw, sign.scale) == ("45° ramp", "<red>Stays {text}", 10, 2)


def test_no_shape_makes_more_triangles_than_it_declared(sample):
    for solid, body in sample.parts:
        assert 0 < len(body.triangles) <= solid.shape.triangles


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_windows_saves_them(load_text, encoding):
    text = SAMPLE.read_text("utf-8").replace("\n", "\r\n")
    scene = load_text(text.encode(encoding))
    assert scene.description == "Café courtyard"
    assert scene.signs == load_scene(SAMPLE).signs


def test_decimals_for_whole_numbers_and_capitals_in_choices(load_text):
    (solid,) = load_text(FLOOR + 'layer = 3.0\ncolor = "Grey"').solids
    assert solid.layer == 3
    assert solid.color == load_text(FLOOR + 'color = "grey"').solids[0].color


def test_control_characters_in_a_sign_are_not_markup(load_text):
    scene = load_text(FLOOR + '[[sign]]\nposition = [0, 1, 0]\ntext = "a\\u0001b\\u001bc\\nd"')
    assert scene.signs[0].text == "a b c\nd"


PATH = FLOOR + "motion.path = { speed = 1, points = "


@pytest.mark.parametrize(
    ("content", "parts"),
    [
        ("", ["empty"]),
        ("format = 1", ["nothing to stand on"]),
        ("format = 2\n[[wormhole]]", ["newer"]),
        ("[[box]]\nsize = [1, 1, 1]", ["format = 1"]),
        (FLOOR + "position = [1, 2", ["not valid TOML"]),
        (FLOOR + "[[box]]\nsise = [1, 1, 1]", ["line 5, box 2, sise", 'mean "size"']),
        (FLOOR + "[[boxes]]", ["line 4", 'mean "box"']),
        (FLOOR + "[box.motion.spin]\nsped = 1", ["line 5, box 1, motion, spin", 'mean "speed"']),
        (FLOOR + "[[sphere]]", ["line 4, sphere 1, radius", "missing"]),
        ("format = 1\n[box]\nsize = [1, 1, 1]", ["[[box]]"]),
        (FLOOR + "[[hull]]\npoints = 4", ["hull 1, points: it must be a list in square"]),
        (FLOOR + "[[spawn]]", ["one table"]),
        (FLOOR + "position = [1, 2]", ["line 4", "3 finite numbers"]),
        (FLOOR + "position = [1, nan, 2]", ["position", "nan"]),
        (FLOOR + "position = [1, true, 2]", ["position", "True"]),
        (FLOOR + "position = [1, 2e6, 2]", ["1,000,000"]),
        (FLOOR + "layer = 32", ["0 to 31"]),
        (FLOOR + "layer = 1.5", ["whole number"]),
        (FLOOR + 'color = "ornage"', ['mean "orange"']),
        (FLOOR + 'color = "#12"', ["six hex digits"]),
        (FLOOR + 'motion = "lfit"\n[motions.lift]\nspin.speed = 1', ['mean "lift"']),
        (FLOOR + "launch = [5, 0, 0]", ["upward"]),
        (FLOOR + "motion = {}", ["'path'"]),
        (FLOOR + "motion.spin = { speed = 1, axis = [0, 0, 0] }", ["axis"]),
        (PATH + "[[0, 0, 0], [0, 0, 0]] }", ["points 2: it repeats"]),
        (PATH + "[[0, 0, 0], [0, 0]] }", ["points 2: it must be 3 finite numbers"]),
        (FLOOR + "[[ramp]]\nwidth = 1\nrise = 1", ["'run' or 'angle'"]),
        (FLOOR + "[[height_field]]\nheights = [[0, 0], [0, 0, 0]]", ["heights 2: it must be 2"]),
        (FLOOR + "[[mesh]]\nvertices = [[0,0,0],[1,0,0],[0,0,1]]\nfaces = [[0,1,3]]", ["0 to 2"]),
        (FLOOR + "[[sign]]\nposition = [0, 0, 0]", ["'title'"]),
        (FLOOR.replace("\n", "\nrespawn_below = 5\n", 1), ["under the spawn"]),
    ],
)
def test_errors_name_the_file_the_place_and_the_mend(load_text, content, parts):
    with pytest.raises(SceneError) as caught:
        load_text(content)
    for part in ["my café.TOML", *parts]:
        assert part in str(caught.value)


@pytest.mark.parametrize(
    ("extra", "limit"),
    [
        ("[[hills]]\nsize = [9000, 9000]\nheight = 1\nwavelength = 5", "5,000,000"),
        ("[[sphere]]\nradius = 1\nsegments = 1000\ncopies.count = 6", "5,000,000"),
        ("[[stairs]]\nsteps = 1_000_000_000_000\nrise = 1\nrun = 1\nwidth = 1", "100,000"),
        ("copies.count = 1_000_000_000", "20,000"),
        ("copies = { count = 3, offset = [600_000, 0, 0] }", "1,000,000 m"),
    ],
)
def test_limits_are_refused_before_the_memory_is_spent(load_text, extra, limit):
    load_text(FLOOR)
    tracemalloc.start()
    try:
        with pytest.raises(SceneError, match=limit):
            load_text(FLOOR + extra)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_a_huge_file_is_refused(load_text):
    with pytest.raises(SceneError, match="10 MB"):
        load_text(FLOOR + "#" * 10_000_000)


def test_a_shape_that_the_world_refuses_is_traced_to_its_line(load_text):
    text = FLOOR + "[[hull]]\npoints = [[0,0,0], [1,0,0], [2,0,0], [3,0,0]]"
    with pytest.raises(SceneError, match="line 4, hull 1"):
        RunningScene(load_text(text))


def test_an_unknown_name_suggests_a_built_in_scene():
    with pytest.raises(SceneError, match="stairs"):
        load_scene("stair")


@pytest.mark.parametrize("name", BUILT_IN_SCENES)
def test_built_in_scenes_have_words(name):
    scene = load_scene(name.upper())
    assert scene.name == name
    assert scene.description
    assert len(scene.signs) >= 8
