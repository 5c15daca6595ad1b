"""Whatever is done to a scene, it gives a clear error or a scene that runs. Nothing else."""

import copy
import json
import math
import random
import shutil
import tomllib
from pathlib import Path

import pytest
import tomli_w

from surefoot.controller import Intent
from surefoot.scenes import RunningScene, SceneError, load_scene
from surefoot.scenes.history.recorder import Recorder
from surefoot.scenes.history.recording_reader import read_recording

SAMPLES = Path(__file__).parent / "samples"
NAMES = ["format_1.toml", "format_1_level.toml"]
ROUNDS = 150
ODD_VALUES = [
    *(0, -1, 1, 0.001, 1e-300, 999, 1e6, -1e6, 1e308, 10**18, math.nan, math.inf, True),
    *("", "x", "\0", "#", "..", "é" * 400, [], {}, [[]], [{}], [1, "2", 3], {"x": 1}),
    *([0, 0, 0], [1e-3] * 3, [999, -999, 999], [[0, 0, 0]] * 4, [[1, 2], [3]]),
]


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def with_odd_value(document, chance):
    document = copy.deepcopy(document)
    holder, key = chance.choice(list(places_in(document)))
    if chance.random() < 0.2:
        del holder[key]
    else:
        holder[key] = chance.choice(ODD_VALUES)
    return document


def with_damage(content, chance):
    start = chance.randrange(len(content))
    end = chance.choice([start, start + 1, start + 30, len(content)])
    return content[:start] + chance.choice([b"", b"9", b"-", chance.randbytes(1)]) + content[end:]


def runs(load, path):
    """False if it was refused properly."""
    try:
        running = RunningScene(load())
    except SceneError as error:
        assert str(error).startswith(str(path))
        return False
    for _ in range(3):
        running.tick(Intent(move=(0, 1)), 1 / 60)
    assert all(map(math.isfinite, (*running.hero.position, *running.bounds[0], *running.bounds[1])))
    return True


@pytest.mark.parametrize("harm", ["values", "bytes"])
@pytest.mark.parametrize("name", NAMES)
def test_a_harmed_scene_file(tmp_path, name, harm):
    shutil.copy(SAMPLES / "floor_in_centimetres.obj", tmp_path)
    content, chance, path = (SAMPLES / name).read_bytes(), random.Random(name), tmp_path / name
    if b"[spawn]" not in content:  # A search each time would be slow.
        content += b"[spawn]\nposition = [0, 2, 0]\n"
    document, outcomes = tomllib.loads(content.decode()), set()
    for _ in range(ROUNDS):
        if harm == "values":
            path.write_bytes(tomli_w.dumps(with_odd_value(document, chance)).encode())
        else:
            path.write_bytes(with_damage(content, chance))
        outcomes.add(runs(lambda: load_scene(path), path))
    assert outcomes == {True, False}


def test_a_harmed_packed_scene(tmp_path):
    path, chance, outcomes = tmp_path / "run.jsonl", random.Random(0), set()
    with Recorder(path) as recorder:
        recorder.enter(RunningScene(load_scene(SAMPLES / NAMES[1])))
    header, enter, end = path.read_bytes().splitlines()
    for _ in range(ROUNDS):
        odd = json.dumps(with_odd_value(json.loads(enter), chance)).encode()
        for line in (odd, with_damage(enter, chance)):
            path.write_bytes(b"\n".join((header, line, end)))
            outcomes.add(runs(lambda: read_recording(path).start.scene, path))
    assert outcomes == {True, False}
