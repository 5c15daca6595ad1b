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
from surefoot.scenes.history.packing import pack_scene, unpack_scene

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


def test_a_harmed_packed_scene():
    data, chance = pack_scene(load_scene(SAMPLES / NAMES[1])), random.Random(0)
    path, outcomes = Path("run.jsonl"), set()
    for _ in range(ROUNDS):
        harmed = [with_odd_value(data, chance)]
        try:
            harmed.append(json.loads(with_damage(json.dumps(data).encode(), chance)))
        except ValueError:
            harmed.append(chance.choice(ODD_VALUES))
        outcomes |= {runs(lambda each=each: unpack_scene(each, path), path) for each in harmed}
    assert outcomes == {True, False}
