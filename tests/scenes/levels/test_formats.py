"""What holds for every format."""

import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from level_files import LOPSIDED, Gltf, block, in_each_format, obj_text, save, triangles_of, volume

from surefoot.scenes.levels.convert import read_level
from surefoot.scenes.levels.level import Dropped

FILES = in_each_format()
each_format = pytest.mark.parametrize("name", FILES)

ASK_URSINA = """
import json, sys
from panda3d.core import GeomVertexReader, loadPrcFileData
loadPrcFileData("", "audio-library-name null\\nmodel-cache-dir")
from ursina import Entity, Ursina, scene
Ursina(window_type="none")
points = {}
for name in sys.argv[1:]:
    entity = Entity(model=name)
    for path in entity.findAllMatches("**/+GeomNode"):
        for geom in path.node().getGeoms():
            reader = GeomVertexReader(geom.getVertexData(), "vertex")
            while not reader.isAtEnd():
                point = path.getMat(scene).xformPoint(reader.getData3())
                points.setdefault(name, []).append(list(point))
json.dump(points, open("points.json", "w"))
"""


def test_coordinates_are_those_that_ursina_gives(tmp_path):
    nodes = [
        {"children": [1, 2], "translation": [1, 2, 3], "rotation": [0.1, 0.7, 0.1, 0.7]},
        {"mesh": 0, "scale": [2, 1, 3], "translation": [0, 0, 5]},
        {"mesh": 0, "matrix": [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1]},
    ]
    files = FILES | {"nested.glb": Gltf(nodes=nodes).glb()}
    ours = {name: read_level(save(tmp_path / name, files[name])).vertices for name in files}
    command = [sys.executable, save(tmp_path / "ask.py", ASK_URSINA), *files]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=120)
    theirs = json.loads((tmp_path / "points.json").read_text())
    for name in files:
        # Ursina has no STL importer. Panda3D's shows the mirror image, which scale_x=-1 undoes.
        expected = np.array(theirs[name]) * (-1 if name.endswith(".stl") else 1, 1, 1)
        gaps = np.linalg.norm(ours[name][:, None] - expected, axis=2)
        assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 1e-4, name


@each_format
def test_one_axis_is_negated_and_faces_still_point_out(read, name):
    level = read(name, FILES[name])
    flip = (1, 1, -1) if ".gl" in name else (-1, 1, 1)
    assert np.array_equal(triangles_of(level), (LOPSIDED * flip)[:, ::-1])
    assert volume(level) == pytest.approx(8 * 3 * 5 / 6)
    assert (level.warnings, level.colors, level.spawn) == ((), None, None)


@each_format
def test_centimetres_and_z_up_are_named_and_the_flags_mend_them(read, name):
    metres = np.concatenate([block((0, -0.5, 0), (30, 1, 20)), block((3, 1, 2), (2, 2, 2))])
    exported = in_each_format(metres[..., (0, 2, 1)] * (100, -100, 100))[name]
    units, axis = read(name, exported).warnings
    assert "--scale 0.01" in units and "--up z" in axis
    mended = read(name, exported, scale=0.01, up="z")
    assert np.allclose(mended.vertices, read(name, in_each_format(metres)[name]).vertices)
    assert mended.warnings == ()


def test_a_skybox_does_not_suggest_centimetres(read):
    level = [block((x, 0, 0), (2, 2, 9)) for x in range(0, 30, 3)] + [block(0, (5000,) * 3)]
    assert read("a.obj", obj_text(np.concatenate(level))).warnings == ()


@pytest.mark.parametrize("name", ["a.obj", "text.stl", "b.gltf"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n"])
def test_text_as_people_save_it(read, name, encoding, line_end):
    text = FILES[name].decode().replace("\n", line_end).replace(" ", "\t")
    text = text if name == "b.gltf" else text.upper()
    level = read(f"mon été/{name.upper()}", text.encode(encoding))
    assert np.array_equal(triangles_of(level), triangles_of(read(name, FILES[name])))
    assert level.warnings == ()


@each_format
def test_doubled_and_flat_faces_are_dropped_and_counted(read, name):
    flat = [[(0, 0, 0), (1, 1, 1), (50, 50, 50)]]
    flawed = np.concatenate([LOPSIDED, LOPSIDED[:1], LOPSIDED[1:3, ::-1], flat])
    level = read(name, in_each_format(flawed)[name])
    assert level.dropped == Dropped(zero_area=1, doubled=3)
    assert np.array_equal(level.vertices, read(name, FILES[name]).vertices)


@each_format
@pytest.mark.parametrize(("value", "cause"), [(np.nan, "NaN"), (2e6, "limit is 1,000 km")])
def test_bad_coordinates(read, name, value, cause):
    with pytest.raises(ValueError, match=f"{name}: .*{cause}"):
        read(name, in_each_format(np.where(LOPSIDED == 9, value, LOPSIDED))[name])


@each_format
def test_no_cut_gives_a_silently_partial_level(read, name):
    assert len(read(name, FILES[name]).faces) == 4
    for length in range(0, len(FILES[name]), 3):
        try:
            level = read(name, FILES[name][:length])
        except ValueError as error:
            assert "cut off" in str(error) or "empty" in str(error), length
        else:
            assert len(level.faces) == 4 or "cut off" in level.warnings[-1], length


@each_format
def test_the_triangle_limit(read, name):
    with pytest.raises(ValueError, match="limit is 5,000,000"):
        read(name, FILES[name], max_triangles=3)


def test_the_size_limit(tmp_path):
    with open(tmp_path / "a.glb", "wb") as file:
        file.truncate(500_000_001)
    with pytest.raises(ValueError, match="limit of 500 MB"):
        read_level(tmp_path / "a.glb")


@pytest.mark.parametrize("name", ["a.blend", "a.FBX"])
def test_other_formats(read, name):
    with pytest.raises(ValueError, match="export it as GLB"):
        read(name, "anything")


@each_format
def test_damage_gives_a_clear_error_or_a_valid_level(read, name):
    random = np.random.default_rng(6)
    scraps = [b"", b"9" * 30, b"\\\n", *b"-,/,\n,\0,\xff,e999,#, 1,0".split(b",")]
    outcomes = Counter()
    for _ in range(300):
        data = bytearray(FILES[name])
        for _ in range(random.integers(1, 4)):
            at, scrap = random.integers(len(data)), scraps[random.integers(len(scraps))]
            data[at : at + random.choice([0, len(scrap), len(scrap), 5])] = scrap
        outcomes[outcome_of(read, name, bytes(data))] += 1
    assert outcomes["read"] >= 10 and outcomes["refused"] >= 10, outcomes


def test_wrong_json_values_give_a_clear_error_or_a_valid_level(read):
    nodes = [{"children": [1], "scale": [1, 2, 3]}, {"mesh": 0, "name": "spawn"}]
    gltf = Gltf(nodes=nodes, materials=[{"pbrMetallicRoughness": {"baseColorFactor": [1] * 4}}])
    gltf.primitive |= {"material": 0, "mode": 4}
    document, outcomes = json.loads(gltf.text()), Counter()

    def slots(value):
        if isinstance(value, dict | list):
            for key in list(value) if isinstance(value, dict) else range(len(value)):
                yield value, key
                yield from slots(value[key])

    for owner, key in list(slots(document)):
        right = owner[key]
        for owner[key] in (None, -1, 0, 1, 5, 0.5, 10**12, 1e308, np.nan, "x", [], [[]], {}, True):
            outcomes[outcome_of(read, "a.gltf", json.dumps(document))] += 1
        owner[key] = right
        assert outcome_of(read, "a.gltf", json.dumps(document)) == "read"
    assert outcomes["read"] >= 100 and outcomes["refused"] >= 100, outcomes


def outcome_of(read, name, content):
    try:
        level = read(name, content)
    except ValueError as error:
        assert f"{name}: " in str(error) and "\n" not in str(error)
        return "refused"
    assert len(level.faces) and np.abs(level.vertices).max() <= 1e6
    assert np.array_equal(np.unique(level.faces), np.arange(len(level.vertices)))
    return "read"
