"""The files that a model or a scene names may have any Unicode in their names."""

from urllib.parse import quote

import pytest
from level_files import LOPSIDED, Gltf, obj_text, save

from surefoot.scenes import load_scene

each_name = pytest.mark.parametrize(
    "name",
    [
        *("ステージ\u30001", "\u3000wide", "level\u00a02", "10.15\u202fAM", "می\u200cز"),
        *("\u200fשלג", "soft\u00adhyphen", "👩\u200d🚀", "\ue000", "\U000e0100x", "a\u2028b"),
        *("e\u0301té", "a\ufeffb", "'tis 100% #1", "wait..."),
    ],
    ids=ascii,
)


@each_name
@pytest.mark.parametrize("written", [quote, str])
def test_a_buffer_and_an_image(read, tmp_path, name, written):
    gltf = Gltf(images=[{"uri": written(f"{name}.png")}])
    save(tmp_path / f"{name}.png", "")
    save(tmp_path / name[:2] / f"{name}.bin", gltf.data)
    level = read("a.gltf", gltf.text(written(f"{name[:2]}/{name}.bin")))
    assert (len(level.faces), level.warnings) == (4, ())


@each_name
def test_a_material_library_and_its_texture(read, tmp_path, name):
    save(tmp_path / f"{name}.png", "")
    save(tmp_path / f"{name}.mtl", f"newmtl {name}\nKd 1 0 0\nmap_Kd -s 2 2 -clamp on {name}.png\n")
    level = read("a.obj", f"mtllib {name}.mtl\nusemtl {name}\n{obj_text(LOPSIDED)}")
    assert (level.colors == (255, 0, 0)).all() and level.warnings == ()


@each_name
def test_a_scenes_mesh(tmp_path, name):
    save(tmp_path / f"{name}.obj", obj_text(LOPSIDED))
    text = f'format = 1\nspawn.position = [0, 9, 0]\n[[level]]\nfile = "{name}.obj"'
    assert load_scene(save(tmp_path / "a.toml", text)).solids[0].shape.triangles == 4


@pytest.mark.parametrize("uri", ["a%00.bin", "\ud800.bin", "..", "a" * 300])
def test_a_name_that_no_file_can_have_is_missing(read, uri):
    with pytest.raises(ValueError, match="is missing"):
        read("a.gltf", Gltf().text(uri))
