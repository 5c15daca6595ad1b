"""What is recorded replays to the bit, and recording loses nothing."""

import csv
import errno
import math
import random

import pytest
from random_run import DT, all_of, floor, play
from recorded_walk import FIRST_TICK, FORMAT_1, FORMAT_2, records_of, walk, write  # noqa: F401

from surefoot.controller import Intent, Settings
from surefoot.scenes import RunningScene, load_scene
from surefoot.scenes.history import recorder as recorder_module
from surefoot.scenes.history.playback import Playback
from surefoot.scenes.history.recorder import Recorder
from surefoot.scenes.history.recording_format import RecordingError
from surefoot.scenes.history.recording_reader import read_recording
from surefoot.scenes.history.replay import replay
from surefoot.scenes.history.timeline import Timeline

# ruff: noqa: F811


@pytest.mark.parametrize("seed", range(2))
def test_all_that_can_be_done_replays_to_the_bit(seed, tmp_path):
    chance, seen = random.Random(seed), []
    scenes = [load_scene(name) for name in ("platforms", "playground")]
    with Recorder(tmp_path / "run") as recorder:
        timeline = Timeline(RunningScene(scenes[0]), recorder)
        for turn in range(16):
            for _ in play(timeline, chance, chance.choice((0, 7, 60, 120)), rates=(30, 60, 144)):
                seen.append((all_of(timeline.running), timeline.running.hero.settings))
            if turn == 6:
                timeline.reload(scenes[0])
            elif turn == 11:
                timeline.enter(RunningScene(scenes[1], timeline.running.hero.settings))
            else:
                timeline.seek(
                    chance.choice((0, timeline.last - 3, chance.randint(0, timeline.last)))
                )
                timeline.running.hero.settings = Settings(radius=chance.uniform(0.2, 0.4))
                timeline.ghost(0)
                chance.choice((timeline.take_over, lambda: timeline.seek(timeline.last)))()

    playback = Playback(read_recording(tmp_path / "run"))
    for expected in seen:
        playback.step()
        assert (all_of(playback.running), playback.running.hero.settings) == expected
    assert playback.step() is None
    assert playback.result().matches and not playback.result().cut_off


def test_a_watcher_may_scrub_and_tune_between_steps(walk):
    playback = Playback(read_recording(walk))
    while playback.step():
        playback.timeline.seek(playback.ticks // 2)
        playback.running.hero.settings = Settings(walk_speed=0)
        assert playback.timeline.ghost().done
    assert (playback.ticks, playback.result().matches) == (30, True)


def test_a_level_plays_after_its_file_is_gone(tmp_path):
    mesh = tmp_path / "slope.obj"
    mesh.write_text("v -9 0 -9\nv -9 2 9\nv 9 2 9\nv 9 0 -9\nf 1 2 3 4\n")
    with Recorder(tmp_path / "run") as recorder:
        timeline = Timeline(RunningScene(load_scene(mesh, scale=2)), recorder)
        for _ in range(20):
            timeline.tick(Intent(move=(0, 1)), DT)
    mesh.unlink()
    assert timeline.running.hero.grounded
    assert replay(tmp_path / "run").matches


def test_format_1_still_opens_and_plays():
    recording = read_recording(FORMAT_1)
    assert (recording.ticks, recording.cut_off) == (40, False)
    assert recording.tick(1)[0] == (Intent(move=(0, 1), sprint=True), 0.02, 15, -5)
    assert recording.tick(21)[0].intent == Intent(crouch=True, steer=False, gravity_scale=0)
    playback, ends, cuts = Playback(recording), {}, []
    while played := playback.step():
        ends[playback.ticks] = playback.running.hero.position
        cuts += [playback.ticks] * played.cut
    assert cuts == [21, 26, 31]
    assert ends[10] == pytest.approx((0, 0, 8 * 0.2), abs=0.02)  # Sprinting.
    assert ends[20] == pytest.approx((0, 0, 1.6 + 2 * 0.2), abs=0.02)  # A new walk_speed.
    assert ends[25] == pytest.approx((3 + 4 * 0.1, 5, 0), abs=0.02)  # Teleported and pushed.
    assert ends[30] == pytest.approx((0, 0, 1.6 + 5 * 0.1), abs=0.02)  # Back to tick 10.
    assert ends[40] == pytest.approx((1, 3, 1), abs=0.02)  # On a level's mesh.
    assert playback.running.hero.grounded


def test_format_2_still_opens_and_plays():
    recording = read_recording(FORMAT_2)
    assert (recording.ticks, recording.cut_off) == (50, False)
    assert recording.tick(11)[0].intent == Intent(move=(0.6, -0.8, 0), sprint=True)
    playback, ends, crowds = Playback(recording), {}, {}
    while playback.step():
        (group,) = playback.running.groups
        ends[playback.ticks] = playback.running.hero.position
        crowds[playback.ticks] = group.count, group.mass
    assert [crowds[tick] for tick in (5, 6, 20, 21)] == [(3, 80), (5, 20), (1, 20), (5, 20)]
    assert ends[10] == pytest.approx((0, 0, 5 * 0.5), abs=0.02)  # Through a checkpoint.
    assert ends[20].x > 20.5 and ends[20].y < 4.5  # Diving.
    assert ends[30] == pytest.approx((0, 0, 2), abs=0.02)  # Fallen, and back at the checkpoint.
    assert ends[50] == pytest.approx((-20, 3, 0), abs=0.02)  # Reloaded on a ceiling.
    assert playback.running.hero.up == (0, -1, 0) and playback.running.hero.grounded


def test_moves_of_two_and_three_numbers_come_back_as_they_were(tmp_path):
    moves = [(0, 1), (0.0, 0.0, 1.0), (0.3, -0.4, 0.5), (0.1, 0.2)]
    with Recorder(tmp_path / "run") as recorder:
        timeline = Timeline(floor(), recorder)
        for move in moves:
            timeline.tick(Intent(move=move), DT)
    recording = read_recording(tmp_path / "run")
    assert [recording.tick(tick)[0].intent.move for tick in (1, 2, 3, 4)] == moves
    assert replay(tmp_path / "run", tmp_path / "table").matches
    rows = csv.DictReader((tmp_path / "table").read_text().splitlines())
    assert [row["move_y"] for row in rows] == ["", "0.0", "-0.4", ""]


def test_other_physics_names_the_first_tick_and_the_distance(walk):
    records = records_of(walk)
    records.insert(FIRST_TICK + 11, {"settings": {"acceleration": 1e6, "walk_speed": 8}})
    write(walk, records)
    result = replay(walk)
    assert not result.matches
    assert result.first_difference[:2] == (12, pytest.approx(3 * DT))
    assert result.largest_difference[:2] == (30, pytest.approx(19 * 3 * DT))
    assert "first differs at tick 12, by 0.05 m" in str(result)


@pytest.mark.parametrize("wrong", [lambda z: math.nextafter(z, 9), lambda z: math.nan])
def test_one_wrong_bit_is_a_difference(walk, wrong):
    records = records_of(walk)
    records[FIRST_TICK + 6][-1] = wrong(records[FIRST_TICK + 6][-1])
    write(walk, records)
    assert replay(walk).first_difference.tick == 7


def test_a_file_that_was_never_closed_holds_every_tick(tmp_path):
    with Recorder(tmp_path / "run") as recorder:
        timeline = Timeline(floor(), recorder)
        for _ in range(3):
            timeline.tick(Intent(), DT)
        result = replay(tmp_path / "run")
    assert (result.ticks, result.matches, result.cut_off) == (3, True, True)
    assert "cut off after tick 3" in str(result)
    assert "cut off" not in str(replay(tmp_path / "run"))


def test_the_table_has_a_row_a_tick(walk, tmp_path):
    replay(walk, csv=tmp_path / "walk.csv")
    with (tmp_path / "walk.csv").open() as stream:
        rows = list(csv.DictReader(stream))
    assert list(rows[0])[:4] == ["tick", "x", "y", "z"]
    assert [int(row["tick"]) for row in rows] == list(range(1, 31))
    assert [float(row["z"]) for row in rows] == pytest.approx([5 * DT * n for n in range(1, 31)])
    assert (float(rows[-1]["vz"]), rows[-1]["mode"]) == (pytest.approx(5), "grounded")


def test_no_other_file_is_lost(walk, tmp_path):
    level = tmp_path / "level.glb"
    level.write_bytes(b"glTF\x02\0\0\0\xff")
    with pytest.raises(RecordingError, match="not a recording"):
        Recorder(level)
    with pytest.raises(RecordingError, match="another name"):
        replay(walk, csv=walk)
    assert level.read_bytes() == b"glTF\x02\0\0\0\xff" and replay(walk).ticks == 30
    for attempt in (Recorder, lambda path: replay(walk, csv=path)):
        with pytest.raises(RecordingError, match="cannot be written"):
            attempt(tmp_path / "no folder" / "file")


def test_a_recording_stops_at_the_limit_and_still_plays(tmp_path, monkeypatch):
    monkeypatch.setattr(recorder_module, "MAX_FILE_BYTES", 3000)
    recorder = Recorder(tmp_path / "run")
    timeline = Timeline(floor(), recorder)
    for _ in range(100):
        timeline.tick(Intent(), DT)
    with pytest.raises(RecordingError, match="reached the limit"):
        recorder.close()
    assert (tmp_path / "run").stat().st_size <= 3000 and 0 < replay(tmp_path / "run").ticks < 100


def test_a_full_disk_stops_the_recording_and_not_the_game(tmp_path, monkeypatch):
    def refuse(data):
        raise OSError(errno.ENOSPC, "No space left")

    recorder = Recorder(tmp_path / "run")
    timeline = Timeline(floor(), recorder)
    timeline.tick(Intent(), DT)
    monkeypatch.setattr(recorder._stream, "write", refuse)
    for _ in range(5):
        timeline.tick(Intent(), DT)
    with pytest.raises(RecordingError, match="No space left"):
        recorder.close()
    assert (timeline.last, replay(tmp_path / "run").ticks) == (6, 1)


def test_a_run_that_is_under_way_cannot_be_recorded(tmp_path):
    running = floor()
    running.tick(Intent(), DT)
    with Recorder(tmp_path / "run") as recorder, pytest.raises(ValueError, match="as it was made"):
        Timeline(running, recorder)
