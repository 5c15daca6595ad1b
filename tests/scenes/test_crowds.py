"""The [[crowd]] tables of a scene: their behaviours, their errors, and going back in time."""

import math

import numpy as np
import pytest

from surefoot.controller import Intent
from surefoot.scenes import RunningScene, SceneError, load_scene
from surefoot.scenes.checking.report import report_on
from surefoot.scenes.format.loader import scene_from_text
from surefoot.scenes.history import timeline as timeline_module
from surefoot.scenes.history.recorder import Recorder
from surefoot.scenes.history.replay import replay
from surefoot.scenes.history.timeline import Timeline
from surefoot.scenes.run.actions import Regroup

DT = 1 / 30
FLOOR = """format = 1
spawn.position = [0, 0, 0]
[[box]]
position = [0, -0.5, 0]
size = [60, 1, 60]
"""
STREAM = 'behavior = "stream"\ncount = 1\nsize = [0.01, 0.01]\nposition = [10, 0, 0]\nspeed = 4\n'
JOSTLE = 'behavior = "follow"\ncount = 12\ndistance = 0.1\nsize = [4, 4]\nposition = [0, 0, 3]\n'


def start(crowd, more=""):
    return RunningScene(scene_from_text(f"{FLOOR}{more}\n[[crowd]]\n{crowd}"))


def paths(running, seconds):
    """Shaped (ticks, members, 3)."""
    trail = []
    for _ in range(round(seconds / DT)):
        running.tick(Intent(), DT)
        trail.append(running.groups[0].crowd.positions)
    return np.array(trail)


def everyone(running):
    groups = [(each.crowd.positions.tolist(), each.mass) for each in running.groups]
    return running.hero.position, groups


def test_wanderers_roam_their_area_at_their_speed():
    trail = paths(start("count = 5\nposition = [15, 0, 10]\nsize = [8, 12]\nspeed = 2"), 25)
    assert (np.abs(trail[..., ::2] - (15, 10)) < (4.3, 6.3)).all()
    assert (np.ptp(trail[..., 2], axis=0) > 2).all()
    assert 1.5 <= np.linalg.norm(np.diff(trail, axis=0)[5:], axis=2).max() / DT <= 2.05


def test_the_seed_alone_decides_the_paths():
    one, again, other = (paths(start(f"count = 4\nseed = {seed}"), 1) for seed in (7, 7, 8))
    assert (one == again).all()
    assert np.abs(one - other).max() > 1


@pytest.mark.parametrize(("sight", "ends_at"), [(12, 3), (8, 10)])
def test_a_follower_comes_to_its_distance_if_it_sees_the_player(sight, ends_at):
    running = start(STREAM.replace("stream", "follow") + f"distance = 3\nsight = {sight}")
    assert math.hypot(*paths(running, 5)[-1, 0]) == pytest.approx(ends_at, abs=0.05)


@pytest.mark.parametrize("loop", [False, True])
def test_a_stream_passes_its_points_and_starts_again(loop):
    points = [[10, 0, 0], [10, 0, 10], [20, 0, 10]]
    trail = paths(start(f"{STREAM}points = {points}\nloop = {str(loop).lower()}"), 13)[:, 0]
    near = [np.flatnonzero(np.linalg.norm(trail - point, axis=1) < 1.2) for point in points]
    assert near[1][0] < near[2][0] < near[0][-1]
    assert (np.linalg.norm(np.diff(trail, axis=0), axis=1).max() < 0.2) == loop


def test_a_member_that_falls_starts_again():
    trail = paths(start(STREAM.replace("10", "29") + "points = [[29, 0, 0], [90, 0, 0]]"), 3)[:, 0]
    lowest = trail[:, 1].argmin()
    assert trail[lowest, 1] < -14
    assert trail[lowest + 1] == pytest.approx((29, 0, 0), abs=0.01)


def test_pads_launch_members_and_crushers_send_them_back():
    walk = f"{STREAM}points = [[10, 0, 0], [10, 0, 6]]"
    pad = "[[box]]\nposition = [10, 0, 2]\nsize = [2, 0.1, 1]\nlaunch = [0, 10, 0]"
    height = 10**2 / (2 * (running := start(walk, pad)).hero.settings.gravity)
    assert paths(running, 1.2)[..., 1].max() == pytest.approx(height, abs=0.1)
    press = "[[box]]\nposition = [10, 3, 0]\nsize = [9, 1, 9]\n"
    press += "motion.path = { points = [[0, 0, 0], [0, -2, 0]], speed = 3 }"
    assert np.diff(paths(start(walk, press), 0.7)[:, 0, 2]).min() < -0.5


@pytest.mark.parametrize(("mass", "low", "high"), [(1, 4.5, 5), (100_000, 0, 0.05)])
def test_the_player_is_solid_and_mass_decides_who_gives_way(mass, low, high):
    running = start("count = 1\nposition = [0, 0, 5]\nspeed = 0")
    running.regroup(0, 1, mass)
    running.groups[0].crowd[0].teleport((0, 0, 1))
    for _ in range(20):
        running.tick(Intent(move=(0, 1)), DT)
    assert low <= running.hero.velocity.z <= high


@pytest.mark.parametrize(
    ("crowd", "message"),
    [
        ("speed = 1", "crowd 1.*count.*missing"),
        ("count = 1001", "count.*0 to 1,?000"),
        ("count = 600\n[[crowd]]\ncount = 401", "crowd 2, count.*1,001 members"),
        ("count = 1\n[[crowd]]\n" * 16 + "count = 1", "limit of 16"),
        ('count = 1\nbehavior = "wonder"', "wander"),
        ('count = 1\nbehaviour = "wander"', 'did you mean "behavior"'),
        ('count = 1\nbehavior = "stream"', "needs 'points'"),
        ("count = 1\nsight = 3", 'sight: this key needs behavior = "follow"'),
        (STREAM + "points = [[0, 0, 0], [0, 0, 0]]", "points 2: it must differ"),
        (STREAM + "points = [[0, 0, 0], [1, 0, 0]]\nloop = true", "three or more"),
        ("count = 1\nsize = [1, 2, 3]", "size"),
        ("count = 1\nmass = nan", "mass"),
    ],
)
def test_a_bad_crowd_is_refused_with_its_line(crowd, message):
    with pytest.raises(SceneError, match=f"line.*{message}"):
        start(crowd)


def test_check_sees_through_characters_and_warns_of_a_crowd_over_nothing():
    assert report_on(start(JOSTLE)).warnings == ()
    (warning,) = report_on(start("count = 3\nposition = [50, 0, 0]")).warnings
    assert "crowd 1: there is nothing under 3 of its 3" in warning


def play(timeline, ticks, changes):
    """Everyone's place after each tick. `changes` has a count and a mass for some ticks."""
    seen = []
    for tick in range(ticks):
        if tick in changes:
            timeline.apply(Regroup(0, *changes[tick]))
        timeline.tick(Intent(move=(0.2, 0.6)), DT)
        seen.append(everyone(timeline.running))
    return seen


CHANGES = {13: (20, 80.0), 27: (5, 300.0), 28: (0, 300.0), 34: (16, 10.0)}


def test_every_moment_comes_back_to_the_bit_across_changes_of_count_and_mass():
    timeline = Timeline(start(JOSTLE + "[[crowd]]\ncount = 6"))
    seen = play(timeline, 60, CHANGES)
    for moment in np.random.default_rng(0).permutation(60).tolist():
        timeline.seek(moment + 1)
        assert everyone(timeline.running) == seen[moment]
        assert len(timeline.running.world.bodies) == 2 + timeline.running.members
    timeline.seek(0)
    assert play(timeline, 60, CHANGES) == seen


def test_a_recording_replays_with_its_changes_and_its_rewinds(tmp_path):
    with Recorder(path := tmp_path / "run.jsonl") as recorder:
        timeline = Timeline(start(JOSTLE), recorder)
        play(timeline, 50, CHANGES)
        timeline.seek(22)
        play(timeline, 40, {3: (30, 500.0)})
    assert replay(path).matches
    path.write_text(path.read_text().replace('"mass":500.0', '"mass":5'))
    assert not replay(path).matches


def test_a_bad_change_is_refused_and_changes_nothing():
    timeline = Timeline(start("count = 2\n[[crowd]]\ncount = 3"))
    before = everyone(timeline.running)
    for change, message in (((0, 998, 1), "0 to 997"), ((2, 1, 1), "index"), ((0, 1, 0), "mass")):
        with pytest.raises(ValueError, match=message):
            timeline.apply(Regroup(*change))
    assert everyone(timeline.running) == before


def test_a_larger_crowd_is_remembered_for_fewer_ticks(monkeypatch):
    monkeypatch.setattr(timeline_module, "MAX_MEMBER_TICKS", 600)
    timeline = Timeline(start(JOSTLE))
    play(timeline, 100, {})
    assert 40 <= timeline.last - timeline.first <= 600 / 12
    play(timeline, 100, {0: (30, 80.0)})
    assert 10 <= timeline.last - timeline.first <= 600 / 30


def test_the_built_in_streams_get_up_the_stairs_and_the_lift():
    running = RunningScene(load_scene("crowd"))
    assert running.members == 200
    streams = [each for each in running.groups if each.group.behavior == "stream"]
    highest = np.zeros(sum(each.count for each in streams))
    for _ in range(round(30 / DT)):
        running.tick(Intent(), DT)
        heights = np.concatenate([each.crowd.positions[:, 1] for each in streams])
        highest = np.maximum(highest, heights)
    assert highest.min() > 2.3


def test_followers_come_round_a_planet():
    planet = "[[sphere]]\nposition = [0, 20, 0]\nradius = 4\nsegments = 48\n"
    planet += '[[sphere]]\nposition = [0, 20, 0]\nradius = 9\ngravity = "center"'
    crowd = 'behavior = "follow"\ncount = 3\nsize = [2, 2]\nposition = [0, 24, 0]\nspeed = 4'
    running = start(f"{crowd}\ndistance = 1", planet)
    running.teleport((0, 16.8, 2.4))
    ends = paths(running, 5)[-1]
    assert np.linalg.norm(ends - running.hero.position, axis=1).max() < 2
