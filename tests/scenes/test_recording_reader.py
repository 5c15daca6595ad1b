"""A recording that was cut, edited or damaged either plays or gets a clear error."""

import math
import random
import tracemalloc

import pytest
from recorded_walk import FIRST_TICK, FORMAT_1, records_of, walk, write  # noqa: F401

from surefoot.scenes.history import recording_lines, recording_reader
from surefoot.scenes.history.recording_format import RecordingError
from surefoot.scenes.history.recording_reader import read_recording
from surefoot.scenes.history.replay import replay

# ruff: noqa: F811


@pytest.mark.parametrize("tail", [b"", b"\0" * 500, b"\n\n"])
def test_a_cut_anywhere_plays_up_to_it(walk, tail):
    data = walk.read_bytes()
    ticks_start = data.index(b"\n[")
    for cut in [*range(0, len(data) - 2, 97), len(data) - 2]:
        walk.write_bytes(data[:cut] + tail)
        if cut < ticks_start:
            with pytest.raises(RecordingError, match=r"empty|first line|cut off"):
                replay(walk)
            continue
        result, whole_ticks = replay(walk), data[ticks_start:cut].count(b"]")
        assert (result.matches, result.cut_off) == (True, True)
        assert result.ticks == whole_ticks or (tail and result.ticks == whole_ticks - 1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_an_editor_may_save_it_again(walk, encoding):
    walk.write_bytes(walk.read_text().replace("\n", "\r\n\r\n").encode(encoding))
    result = replay(walk)
    assert (result.ticks, result.matches, result.cut_off) == (30, True, False)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format":2', '"format":3', "format 3 is newer"),
        ('"format":2', '"format":true', 'line 1: it must hold "format": 1'),
        ("surefoot recording", "shopping list", "not a recording"),
        ('"walk_speed"', '"walk_sped"', 'line 2, settings: .*did you mean "walk_speed"'),
        ("[[box]]", "[[bax]]", "line 2, in its scene: .*box"),
        ("\n[0.0166", "\n[-0.0166", "line 3: dt must be"),
        ("\n[0.0166", "\n[1,0.0166", "line 3: a tick must be 10 numbers"),
        ("\n[0.0166", "\n0.0166", "line 3: this line is damaged"),
        ("\n[", '\n{"rewind":1}\n[', "line 3: rewind must be"),
        ("\n[", '\n{"telport":[0,0,0]}\n[', 'line 3: .*did you mean "teleport"'),
        ("\n[", "\n" + '{"impulse":[9e4,0,0]}\n' * 2 + "[", "line 4: velocity after"),
        ('"end":30', '"end":31', "line 33: end must be the number of ticks"),
        ('{"end":30}', '{"end":30}\n{"end":30}', "line 34: there is more after the end"),
    ],
)
def test_damage_is_named(walk, old, new, message):
    walk.write_text(walk.read_text().replace(old, new, 1))
    with pytest.raises(RecordingError, match=f"a walk é.jsonl.*{message}"):
        replay(walk)


@pytest.mark.parametrize("block_length", [50, 400])
def test_a_large_file_reads_as_a_small_one(monkeypatch, block_length):
    small = read_recording(FORMAT_1)
    monkeypatch.setattr(recording_reader, "_LARGE_FILE_BYTES", 0)
    monkeypatch.setattr(recording_lines, "BLOCK_LENGTH", block_length)
    large = read_recording(FORMAT_1)
    ticks = [record for record in records_of(FORMAT_1) if isinstance(record, list)]
    assert large.rows[:, :10].tolist() == ticks and not large.cut_off
    assert [each[:2] for each in large.changes] == [each[:2] for each in small.changes]


TICK = "[0.1,0,0,0,1,0,0,0,0,0]\n"


@pytest.mark.parametrize(
    ("part", "count", "last", "message"),
    [
        (TICK, 200_000, "[0.1,0,0,oops\n", "line 200003: this line is damaged"),
        (TICK, 200_000, TICK.replace("0.1", "-1"), "line 200003: dt must be"),
        ("\0", 30_000_000, "\n", "line 3: this line is damaged"),
        ("[1,", 10_000_000, "\n", "line 3: this line is damaged"),
        ('{"enter":"\0', 3_000_000, "\n", "line 3: this line is damaged"),
    ],
    ids=["garbage", "a bad value", "zeros", "brackets", "zeros in a scene"],
)
def test_a_large_damaged_file_is_refused_in_little_memory(
    walk, monkeypatch, part, count, last, message
):
    monkeypatch.setattr(recording_reader, "_LARGE_FILE_BYTES", 1_000_000)
    start = "".join(walk.read_text().splitlines(keepends=True)[:FIRST_TICK])
    walk.write_text(start + part * count + last + TICK)
    tracemalloc.start()
    try:
        with pytest.raises(RecordingError, match=message):
            read_recording(walk)
        assert tracemalloc.get_traced_memory()[1] < 8_000_000  # The ticks alone would take 16 MB.
    finally:
        tracemalloc.stop()


def test_a_file_over_the_limit_is_refused_unread(walk):
    with walk.open("ab") as stream:
        stream.truncate(2_000_000_001)
    with pytest.raises(RecordingError, match="over the limit of 2,000 MB"):
        read_recording(walk)


def test_a_note_added_to_the_scene_is_ignored(walk):
    walk.write_text(walk.read_text().replace('"meshes"', '"note":"it sticks here","meshes"'))
    assert replay(walk).ticks == 30


def test_what_is_no_file_is_named(tmp_path):
    for path, cause in ((tmp_path, "not an ordinary file"), (tmp_path / "gone", "cannot be read")):
        with pytest.raises(RecordingError, match=cause):
            replay(path)


ODD_VALUES = [None, True, "", "\ud800", -1, 0, 0.5, 40, 1e9, 1e308, 10**400, math.nan, [], {}, [[]]]


def spoil(value, chance):
    """Replace or drop one thing, somewhere inside."""
    keys = list(value if isinstance(value, dict) else range(len(value)))
    key = chance.choice(keys)
    if isinstance(value[key], dict | list) and value[key] and chance.random() < 0.85:
        spoil(value[key], chance)
    elif chance.random() < 0.2:
        del value[key]
    else:
        value[key] = chance.choice(ODD_VALUES)


@pytest.mark.parametrize("seed", range(4))
def test_a_spoiled_file_plays_or_gives_a_clear_error(seed, tmp_path):
    chance, path, outcomes = random.Random(seed), tmp_path / "spoiled", set()
    for _ in range(150):
        if seed % 2:
            data = bytearray(FORMAT_1.read_bytes())
            at = chance.randrange(len(data))
            data[at : at + chance.choice((0, 1, 60))] = chance.choice((chance.randbytes(1), b"7"))
            path.write_bytes(data)
        else:
            records = records_of(FORMAT_1)
            others = [record for record in records if isinstance(record, dict)]
            spoil(chance.choice((records, *others)), chance)
            write(path, records)
        try:
            message = str(replay(path))
            outcomes.add("played")
        except RecordingError as error:
            message = str(error)
            outcomes.add("refused")
        assert message.startswith(str(path)) and len(message) < 1000
    assert outcomes == {"played", "refused"}
