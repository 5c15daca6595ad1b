"""Meshes as scenes and in scenes: placing, the spawn, reloading, packing and the report."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from level_files import Gltf, block, in_each_format, obj_text, save

from surefoot.scenes import RunningScene, SceneError, limits, load_scene
from surefoot.scenes.checking.report import report_on
from surefoot.scenes.format.loader import reload_scene, scene_from_text
from surefoot.scenes.format.schema import validate
from surefoot.scenes.history.packing import PackedScene, pack_scene, unpack_scene

SLAB = block((0, -0.5, 0), (8, 1, 8))
AT_THE_ORIGIN = "spawn.position = [0, 0, 0]"


@pytest.fixture
def scene_with(tmp_path):
    save(tmp_path / "Méshes" / "my slab.OBJ", obj_text(SLAB))

    def load(level, top=AT_THE_ORIGIN):
        return load_scene(save(tmp_path / "a.toml", f"format = 1\n{top}\n[[level]]\n{level}"))

    return load


def with_spawn_node(**node):
    gltf = Gltf(SLAB, nodes=[{"mesh": 0}, {"name": "spawn", **node}], scenes=[{"nodes": [0, 1]}])
    gltf.primitive["attributes"]["COLOR_0"] = gltf.add(np.tile((1, 0, 0), (36, 1)))
    return gltf.glb()


@pytest.mark.parametrize("name", ["a.obj", "binary.stl", "c.glb"])
def test_a_mesh_is_a_scene_with_a_spawn_on_it(tmp_path, name):
    path = save(tmp_path / name.upper(), in_each_format(block((0, 0, 950), (800, 800, 100)))[name])
    shares = []
    scene = load_scene(path, scale=0.01, up="z", progress=shares.append)
    assert scene.spawn.y == pytest.approx(10, abs=0.02)
    assert max(abs(scene.spawn.x), abs(scene.spawn.z)) < 4
    assert (scene.files, scene.warnings) == ((path,), ())
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    "name", ["Méshes/my slab.OBJ", r"méshes\MY SLAB.obj", "./Méshes/../Méshes/my slab.OBJ"]
)
def test_a_placed_mesh_is_found_from_the_scene_file(scene_with, name):
    scene = scene_with(f"file = '{name}'\nscale = 2\nposition = [30, 5, 0]\nrotation = [0, 45, 0]")
    low, high = RunningScene(scene).bounds
    half = 8 * math.sqrt(2)
    assert [*low, *high] == pytest.approx([30 - half, 3, -half, 30 + half, 5, half])
    assert [file.name for file in scene.files] == ["a.toml", "my slab.OBJ"]


def test_a_spawn_node_moves_with_its_level_and_the_file_overrules_it(scene_with, tmp_path):
    save(tmp_path / "b.glb", with_spawn_node(translation=[1, 0, -2]))
    level = "file = 'b.glb'\nposition = [10, 3, 0]\nrotation = [0, 90, 0]"
    scene = scene_with(level, top="")
    assert [*scene.spawn, scene.spawn_yaw] == pytest.approx([12, 3, -1, 90])
    assert scene_with(level, top="spawn.yaw = 7").spawn_yaw == 7
    assert scene_with(level).spawn == (0, 0, 0)


def test_a_colour_in_the_scene_file_paints_over_the_meshs_own(scene_with, tmp_path):
    save(tmp_path / "b.glb", with_spawn_node())
    assert scene_with("file = 'b.glb'").solids[0].color is None
    assert scene_with("file = 'b.glb'\ncolor = '#0000ff'").solids[0].color == (0, 0, 1)


@pytest.mark.parametrize(("top", "feet"), [(0, (0, 0, 0)), (3, None), (5.8, None), (-20, None)])
def test_solids_with_no_spawn_start_at_the_origin_only_if_one_can_stand_there(top, feet):
    scene = scene_from_text(f"format = 1\n[[box]]\nposition = [0, {top - 3}, 0]\nsize = [9, 6, 9]")
    assert scene.spawn.y == pytest.approx(top, abs=0.02)
    assert feet in (None, scene.spawn)


@pytest.mark.parametrize(
    ("level", "parts"),
    [
        ("file = 'none.glb'", ["line 4, level 1, file", "there is no file", "none.glb"]),
        ("file = 'a.fbx'", ["line 4", "export it as GLB"]),
        ("file = 'a.toml'", ["export it as GLB"]),
        ("file = 'https://example.invalid/a.glb'", ["relative to this file"]),
        (r"file = '\\server\share\a.glb'", ["relative to this file"]),
        ("file = ''", ["relative to this file"]),
        ("fiel = 'a.glb'", ['did you mean "file"']),
        ("file = 'a.fbx'\nup = 'x'", ["line 5", '"y" or "z"']),
        ("file = 'a.fbx'\nscale = 0", ["line 5", "scale"]),
        ("file = 'Méshes/my slab.OBJ'\nscale = 1e6", ["1,000 km", "'scale'"]),
        ("file = 'Méshes/my slab.OBJ'\nposition = [999999, 0, 0]", ["1,000,003 m"]),
    ],
)
def test_a_bad_level_table(scene_with, tmp_path, level, parts):
    save(tmp_path / "a.fbx", "Kaydara")
    with pytest.raises(SceneError) as error:
        scene_with(level)
    assert [part for part in parts if part not in str(error.value)] == []


def test_meshes_and_their_copies_share_the_triangle_limit(scene_with, monkeypatch):
    monkeypatch.setattr(limits, "TRIANGLES", 40)
    slab = "file = 'Méshes/my slab.OBJ'\n"
    assert len(scene_with(slab + "copies.count = 3").solids) == 3
    for more in ("copies.count = 4", f"copies.count = 3\n[[level]]\n{slab}scale = 2"):
        with pytest.raises(SceneError, match="48 triangles"):
            scene_with(slab + more)


def test_a_mesh_may_lie_in_a_far_corner(tmp_path):
    path = save(
        tmp_path / "far.glb", Gltf(SLAB, nodes=[{"mesh": 0, "translation": [9e5, 9e5, 9e5]}]).glb()
    )
    assert load_scene(path).spawn == pytest.approx((9e5, 9e5, -9e5), abs=4)


def test_advice_names_the_key_in_a_scene_file_and_flags_are_refused_there(scene_with):
    scene = scene_with("file = 'Méshes/my slab.OBJ'\nscale = 100")
    assert "give scale = 1 " in scene.warnings[0]
    with pytest.raises(SceneError, match=r"\[\[level\]\]"):
        load_scene(scene.source.path, scale=2)


def test_a_failed_load_names_the_files_whose_arrival_would_mend_it(scene_with, tmp_path):
    save(tmp_path / "b.gltf", Gltf(SLAB).text(uri="b.bin"))
    with pytest.raises(SceneError) as error:
        scene_with("file = 'b.gltf'")
    assert [file.name for file in error.value.files] == ["a.toml", "b.gltf", "b.bin"]


def test_a_reload_keeps_the_scale_and_any_spawn_that_is_still_good(tmp_path):
    path = save(tmp_path / "a.obj", obj_text(SLAB))
    scene = load_scene(path, scale=2)
    save(path, obj_text(block((20, -0.5, 0), (48, 1, 8))))
    assert reload_scene(scene).spawn == scene.spawn
    save(path, obj_text(SLAB + (0, 3, 0)))
    assert reload_scene(scene).spawn.y == pytest.approx(6, abs=0.02)


def test_a_packed_scene_opens_the_same_with_its_files_gone(scene_with, tmp_path):
    save(tmp_path / "b.glb", with_spawn_node(translation=[1, 0, -2]))
    levels = ["file = 'b.glb'\ncopies.count = 2", "file = 'Méshes/my slab.OBJ'", "file = 'b.glb'"]
    scene = scene_with("\n[[level]]\n".join(levels), top="")
    data = json.loads(json.dumps(pack_scene(scene)))
    for file in scene.files:
        file.unlink()
    again = unpack_scene(validate(PackedScene, data), Path("run.jsonl"))
    assert (len(data["meshes"]), again.name, again.spawn) == (2, "a", (1, 0, 2))
    for old, new in zip(scene.solids, again.solids, strict=True):
        for field in ("vertices", "faces", "colors"):
            assert np.array_equal(getattr(old.shape.level, field), getattr(new.shape.level, field))


def test_the_report_counts_what_was_kept_and_dropped(tmp_path):
    flawed = obj_text(np.concatenate([SLAB, SLAB[:2]])) + "f 1 1 2\nl 1 2\n"
    report = report_on(RunningScene(load_scene(save(tmp_path / "a.obj", flawed))))
    assert (report.triangles, report.bounds) == (12, ((-4, -1, -4), (4, 0, 4)))
    assert report.walkable_share == pytest.approx(64 / (2 * 64 + 4 * 8), abs=0.01)
    assert "1 face with no area, 2 doubled faces, 1 line" in str(report)
    assert report.warnings == ()


@pytest.mark.parametrize(("feet", "words"), [([0, -1, 0], "inside"), ([9, 0, 0], "nothing under")])
def test_the_report_warns_of_a_bad_spawn(scene_with, feet, words):
    scene = scene_with("file = 'Méshes/my slab.OBJ'", top=f"spawn.position = {feet}")
    (warning,) = report_on(RunningScene(scene)).warnings
    assert words in warning
