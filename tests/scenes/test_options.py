"""Body options, level parts, checkpoints and suggested settings in scene files."""

import json
import math

import pytest
from level_files import parts_glb, save

from surefoot.controller import Intent, Settings
from surefoot.scenes import RunningScene, SceneError, load_scene
from surefoot.scenes.checking.report import report_on
from surefoot.scenes.format.loader import scene_from_text
from surefoot.scenes.history.recorder import Recorder
from surefoot.scenes.history.replay import replay
from surefoot.scenes.history.timeline import Timeline
from surefoot.viewer.playground.suggested import SuggestedSettings
from surefoot.world.options import DEFAULT_OPTIONS

DT = 1 / 60
FLOOR = """format = 1
[[box]]
position = [0, -0.5, 0]
size = [20, 1, 20]
"""
THING = FLOOR + "[[box]]\nposition = [5, 1, 5]\nsize = [2, 2, 2]\n"
VALUES = {
    "name": "thing",
    "trigger": True,
    "water": True,
    "gravity": (0, 0, 1),
    "ladder": True,
    "one_way": True,
    "friction": 0.25,
    "mass": 12,
    "surface_velocity": (1, 0, 2),
}


def walk(running, seconds, move=(0, 1)):
    return [running.tick(Intent(move=move), DT) for _ in range(round(seconds / DT))]


@pytest.mark.parametrize("key", DEFAULT_OPTIONS)
def test_every_body_option_is_a_key(key):
    scene = scene_from_text(f"{THING}{key} = {json.dumps(VALUES[key])}")
    floor, thing = RunningScene(scene).world.bodies
    assert (getattr(floor, key), getattr(thing, key)) == (DEFAULT_OPTIONS[key], VALUES[key])
    assert scene.solids[1].drawn == (key not in ("trigger", "gravity"))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("oneway = true", r'line 8, box 2, oneway: .*did you mean "one_way"'),
        ("water = 'yes'", "water: it must be true or false"),
        ("friction = -1", "line 8, box 2, friction: .* from 0 to"),
        ("gravity = 'centre'", 'did you mean "center"'),
        ("gravity = [0, 0, 0]", "not all 0"),
        ("ladder = true\nwater = true", "line 5, box 2: ladder and water cannot both"),
        ("checkpoint = true\nlaunch = [0, 9, 0]", "cannot be a trigger"),
        ("conveyor = [1, 0, 0]\nsurface_velocity = [1, 0, 0]", "only one"),
        ("[[height_field]]\nheights = [[0, 0], [0, 0]]\nwater = true", "line 8.*closed shape"),
        ("[[capsule]]\nradius = 1\nheight = 1.5", "height: .*twice 'radius'"),
        ("[settings]\nwal_jump = true", 'line 9, settings, wal_jump: .*did you mean "wall_jump"'),
        ("[settings]\nwall_jump = 'true'", "without quotes"),
        ("[settings]\nradius = 5", "line 8, settings: .*height"),
    ],
)
def test_a_mistake_is_named(lines, words):
    with pytest.raises(SceneError, match=words):
        RunningScene(scene_from_text(THING + lines))


def test_a_capsule_lies_as_it_is_turned():
    log = "[[capsule]]\nposition = [0, 3, 4]\nrotation = [0, 0, 90]\nradius = 0.5\nheight = 6"
    world = RunningScene(scene_from_text(FLOOR + log)).world
    assert world.raycast((9, 3, 4), (-1, 0, 0), 9).point.x == pytest.approx(3)
    assert world.raycast((2, 9, 4), (0, -1, 0), 9).point.y == pytest.approx(3.5)


def test_a_hidden_zone_does_not_count_toward_the_bounds():
    running = RunningScene(scene_from_text(FLOOR + "[[sphere]]\nradius = 90\ntrigger = true"))
    assert running.bounds == ((-10, -1, -10), (10, 0, 10))


class TestCheckpoints:
    # The second is sunk into the floor.
    SCENE = FLOOR + "".join(
        f"[[box]]\nposition = [0, {y}, {z}]\nsize = [2, 2, 1]\nrotation = [0, 90, 0]\n"
        "checkpoint = true\n"
        for y, z in ((1, 3), (0.5, 7))
    )

    def test_a_fall_leads_back_to_the_one_touched_last(self):
        running = RunningScene(scene_from_text(self.SCENE))
        while not running.tick(Intent(move=(0, 1)), DT):
            pass
        assert running.hero.position == pytest.approx((0, 0, 7), abs=0.02)
        assert running.respawn_point.yaw == pytest.approx(90)
        walk(running, 1.2, move=(0, -1))
        running.respawn()
        assert running.hero.position == pytest.approx((0, 0, 3), abs=0.02)

    def test_rewinding_forgets_one_and_a_recording_replays(self, tmp_path):
        running = RunningScene(scene_from_text(self.SCENE))
        with Recorder(tmp_path / "run.jsonl") as recorder:
            timeline = Timeline(running, recorder)
            for _ in range(100):
                timeline.tick(Intent(move=(0, 1)), DT)
            assert running.respawn_point.position.z == pytest.approx(7)
            timeline.seek(5)
            assert running.respawn_point.position == running.scene.spawn
            timeline.seek(45)
            timeline.respawn()
            timeline.tick(Intent(), DT)
        assert running.hero.position.z == pytest.approx(3)
        assert replay(tmp_path / "run.jsonl").matches


class TestSuggestedSettings:
    ASKING = scene_from_text(FLOOR + "[settings]\nwall_jump = true\njump_height = 2", "asking")
    PLAIN = scene_from_text(FLOOR, "plain")

    def test_they_apply_unless_settings_are_given(self):
        assert RunningScene(self.ASKING).hero.settings == Settings(wall_jump=True, jump_height=2)
        assert RunningScene(self.ASKING, Settings()).hero.settings == Settings()

    def test_the_users_tuning_comes_back_with_what_they_changed_meanwhile(self):
        suggested, own = SuggestedSettings(), Settings(jump_height=1.5, walk_speed=7)
        lent = suggested.enter(self.ASKING, own)
        assert lent == own.replace(wall_jump=True, jump_height=2)
        assert "wall_jump = true, jump_height = 2.0" in suggested.news
        tuned = lent.replace(gravity=9)
        assert suggested.users_own(tuned) == own.replace(gravity=9)
        assert suggested.enter(self.PLAIN, tuned) == own.replace(gravity=9)
        assert not suggested.news

    def test_one_that_the_user_overrules_outlasts_a_reload_and_the_scene(self):
        suggested = SuggestedSettings()
        tuned = suggested.enter(self.ASKING, Settings()).replace(jump_height=3)
        assert suggested.enter(self.ASKING, tuned) == tuned
        assert suggested.enter(self.PLAIN, tuned) == Settings(jump_height=3)

    def test_one_that_does_not_fit_is_passed_over(self):
        wide = scene_from_text(FLOOR + "[settings]\nradius = 0.45\nwall_jump = true")
        small = Settings(radius=0.2, height=0.8, crouch_height=0.5, step_height=0.1)
        assert SuggestedSettings().enter(wide, small) == small.replace(wall_jump=True)


class TestLevelParts:
    @pytest.fixture
    def scene(self, tmp_path):
        nodes = (
            {"name": "Floor", "scale": [20, 1, 20], "translation": [0, -0.5, 0]},
            {"name": "Rock", "translation": [3, 0.5, 0], "extras": {"friction": 0.1}},
            {"name": "UCX_Rock", "translation": [3, 0.5, 0]},
            {"name": "Pool", "scale": [4, 6, 4], "translation": [0, 2, -4]},
            {"name": "Zone", "translation": [0, 9, 0], "extras": {"gravity": [1, 2, 3]}},
        )
        save(tmp_path / "a.glb", parts_glb(*nodes))
        text = """format = 1
            spawn.position = [0, 0, 0]
            [[level]]
            file = "a.glb"
            layer = 2
            motion.spin.speed = 90
            parts.Floor = {}
            parts.Pool = { water = true, surface_velocity = [1, 0, 0] }"""
        return load_scene(save(tmp_path / "a.toml", text))

    def test_they_are_solids_that_turn_with_their_level(self, scene):
        running = RunningScene(scene)
        rock, pool = running.world.body("UCX_Rock"), running.world.body("Pool")
        assert (rock.friction, rock.layer, rock.user_data.drawn) == (0.1, 2, False)
        assert (pool.water, pool.surface_velocity, pool.user_data.drawn) == (True, (1, 0, 0), True)
        walk(running, 1, move=(0, 0))
        assert math.dist(rock.position, (0, 0.5, -3)) < 1e-6

    def test_the_report_lists_them(self, scene):
        report = report_on(RunningScene(scene))
        assert "'UCX_Rock': 12 triangles, friction = 0.1, drawn = false" in str(report)
        assert [part["name"] for part in report.parts] == ["Floor", "UCX_Rock", "Pool", "Zone"]
        assert (report.triangles, report.warnings) == (48, ())

    def test_a_recording_holds_them(self, scene, tmp_path):
        with Recorder(tmp_path / "run.jsonl") as recorder:
            timeline, modes = Timeline(RunningScene(scene), recorder), set()
            for _ in range(45):
                timeline.tick(Intent(move=(0.6, 0.8)), DT)
                modes.add(timeline.running.hero.mode)
        (tmp_path / "a.glb").unlink()
        assert "swimming" in modes
        assert replay(tmp_path / "run.jsonl").matches
