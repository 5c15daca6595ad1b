import numpy as np
import pytest
from level_files import LOPSIDED, Gltf, normals, save, triangles_of, volume


def test_a_mirrored_instance_still_points_out(read):
    nodes = [{"children": [1, 2]}, {"mesh": 0}, {"mesh": 0, "scale": [-2, 1, 1]}, {"mesh": 0}]
    level = read("a.glb", Gltf(nodes=nodes).glb())
    assert volume(level) == pytest.approx(20 + 40)
    assert level.bounds == ((-18, 0, -7), (9, 3, -2))


def test_gpu_instances(read):
    gltf = Gltf()
    instancing = {"attributes": {"TRANSLATION": gltf.add([(0, 0, 0), (0, 10, 0)])}}
    gltf.document["nodes"][0] |= {"extensions": {"EXT_mesh_gpu_instancing": instancing}}
    gltf.document["nodes"][0]["scale"] = [1, 2, 1]
    assert read("a.glb", gltf.glb()).bounds == ((1, 0, -7), (9, 26, -2))
    gltf.document["accessors"][-1]["count"] = 2_000_000
    with pytest.raises(ValueError, match="8,000,000 triangles"):
        read("a.glb", gltf.glb())


def test_the_spawn_node(read):
    turn_left = [0, 0.5**0.5, 0, 0.5**0.5]
    nodes = [{"mesh": 0, "children": [1], "translation": [1, 0, 0]}]
    nodes.append({"name": "Spawn", "translation": [1, 2, 3], "rotation": turn_left})
    spawn = read("a.glb", Gltf(nodes=nodes).glb(), scale=2).spawn
    assert spawn.position == (4, 4, -6) and spawn.yaw == pytest.approx(-90)


@pytest.mark.parametrize(("mode", "order"), [(5, (0, 1, 2, 3)), (6, (0, 1, 3, 2))])
def test_strips_and_fans_beside_lines(read, mode, order):
    gltf = Gltf(np.array([(0, 0, 0), (0, 0, 4), (4, 0, 0), (4, 0, 4)])[order,])
    gltf.document["meshes"][0]["primitives"].append(gltf.primitive | {"mode": 1})
    gltf.primitive["mode"] = mode
    level = read("a.glb", gltf.glb())
    assert normals(level).tolist() == [[0, 8, 0]] * 2 and level.dropped.lines == 2


def test_sparse_positions(read):
    gltf = Gltf()
    where = {"bufferView": gltf.add([[1]], "<u2"), "componentType": 5123}
    values = {"bufferView": gltf.add([(1, 30, 2)])}
    gltf.document["accessors"][0]["sparse"] = {"count": 1, "indices": where, "values": values}
    assert read("a.glb", gltf.glb()).bounds[1].y == 30


def test_colours_multiply_and_become_srgb(read):
    gltf = Gltf(materials=[{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 1, 1]}}])
    tints = gltf.add([(255, 255, 0, 255)] * 12, "u1", normalized=True)
    gltf.primitive["attributes"]["COLOR_0"], gltf.primitive["material"] = tints, 0
    assert (read("a.glb", gltf.glb()).colors == (255, 188, 0)).all()
    gltf.primitive["material"] = 7
    assert "material is missing" in read("a.glb", gltf.glb()).warnings[0]


def test_a_buffer_beside_the_model(read, tmp_path):
    gltf = Gltf(images=[{"uri": "gone.png"}])
    buffer = save(tmp_path / "my été.bin", gltf.data)
    named = []
    level = read("a.gltf", gltf.text("my%20%C3%A9t%C3%A9.bin"), other_files=named)
    assert np.array_equal(triangles_of(level)[:, ::-1], LOPSIDED * (1, 1, -1))
    assert named == [buffer] and "gone.png" in level.warnings[0]
    save(buffer, gltf.data[:-8])
    with pytest.raises(ValueError, match="cut off"):
        read("a.gltf", gltf.text("my été.bin"))


def test_buffers_outside_the_folder_are_not_read(read, tmp_path):
    outside = save(tmp_path / "outside.bin", Gltf().data)
    for uri in ("gone.bin", "../outside.bin", "..%2Foutside.bin", str(outside), outside.as_uri()):
        with pytest.raises(ValueError, match=r"buffers\[0\]: .*\.bin' is missing"):
            read("level/a.gltf", Gltf().text(uri))


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ({"extensionsRequired": ["KHR_draco_mesh_compression"]}, "Draco.*compression off"),
        ({"extensionsRequired": ["ACME_holes"]}, "ACME_holes"),
        ({"asset": {"version": "3.0"}}, "newer"),
        ({"nodes": [{"children": [1]}, {"children": [0], "mesh": 0}]}, "cycle"),
        ({"nodes": [{"children": [n + 1] * 2} for n in range(40)] + [{"mesh": 0}]}, "5,000,000"),
    ],
)
def test_refusals(read, entries, cause):
    with pytest.raises(ValueError, match=cause):
        read("a.glb", Gltf(**entries).glb())


def test_a_huge_count_is_refused_unread(read):
    gltf = Gltf()
    gltf.document["accessors"][1]["count"] = 3 * 10**12
    with pytest.raises(ValueError, match="limit is 5,000,000"):
        read("a.glb", gltf.glb())
