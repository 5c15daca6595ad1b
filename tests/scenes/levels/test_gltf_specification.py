"""What the glTF 2.0 specification allows, beyond what most exporters write."""

import base64
from urllib.parse import quote

import numpy as np
import pytest
from level_files import LOPSIDED, Gltf, save, triangles_of

VERTICES = 12
DRACO = "KHR_draco_mesh_compression"


def as_in_the_file(level):
    return triangles_of(level)[:, ::-1] * (1, 1, -1)


def requiring(name, **entries):
    return Gltf(extensionsUsed=[name], extensionsRequired=[name], **entries)


@pytest.mark.parametrize(
    "name",
    [
        *("KHR_node_visibility", "KHR_node_selectability", "KHR_node_hoverability"),
        *("KHR_animation_pointer", "KHR_interactivity", "KHR_audio_emitter", "KHR_xmp_json_ld"),
        *("KHR_physics_rigid_bodies", "KHR_implicit_shapes", "OMI_physics_body", "MSFT_lod"),
        *("KHR_texture_basisu", "KHR_materials_variants", "EXT_lights_ies", "GODOT_single_root"),
        *("EXT_structural_metadata", "EXT_mesh_features", "MSFT_packing_normalRoughnessMetallic"),
    ],
)
def test_a_required_extension_that_leaves_the_triangles_alone(read, name):
    level = read("a.glb", requiring(name, nodes=[{"mesh": 0, "extensions": {name: {}}}]).glb())
    assert np.array_equal(as_in_the_file(level), LOPSIDED) and level.warnings == ()


def test_an_unknown_extension_is_judged_by_where_it_is_used(read):
    extended = {"extensions": {"ACME_fur": {}}}
    gltf = requiring("ACME_fur", materials=[{"normalTexture": extended}])
    assert len(read("a.glb", gltf.glb()).faces) == 4
    gltf.primitive |= extended
    with pytest.raises(ValueError, match="'ACME_fur' is not supported"):
        read("a.glb", gltf.glb())


def test_a_hidden_mesh_is_solid_and_says_so(read):
    hidden = {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": False}}}
    level = read("a.glb", requiring("KHR_node_visibility", nodes=[hidden]).glb())
    assert len(level.faces) == 4 and "nodes[0]: it is hidden" in level.warnings[0]


def test_optional_draco_is_read_from_its_plain_copy_and_refused_without_one(read):
    gltf = Gltf(extensionsUsed=[DRACO])
    gltf.primitive["extensions"] = {DRACO: {"bufferView": 0, "attributes": {}}}
    assert len(read("a.glb", gltf.glb()).faces) == 4
    del gltf.document["accessors"][0]["bufferView"]
    with pytest.raises(ValueError, match="compression off"):
        read("a.glb", gltf.glb())


def test_a_later_minor_version_is_read_unless_it_is_the_minimum(read):
    assert len(read("a.glb", Gltf(asset={"version": "2.3", "minVersion": "2.0"}).glb()).faces) == 4
    with pytest.raises(ValueError, match=r"'2\.1' is newer"):
        read("a.glb", Gltf(asset={"version": "2.3", "minVersion": "2.1"}).glb())


@pytest.mark.parametrize("indexed", [False, True])
def test_a_primitive_with_no_positions_is_skipped(read, indexed):
    gltf = Gltf()
    other = {"attributes": {"NORMAL": 0}} | ({"indices": 1} if indexed else {})
    gltf.document["meshes"][0]["primitives"].insert(0, other)
    assert np.array_equal(as_in_the_file(read("a.glb", gltf.glb())), LOPSIDED)


def test_an_accessor_with_no_data_is_all_zeros(read):
    gltf = Gltf()
    gltf.document["accessors"].append({"componentType": 5126, "type": "VEC3", "count": VERTICES})
    gltf.document["meshes"][0]["primitives"].append({"attributes": {"POSITION": 2}})
    gltf.primitive["attributes"]["COLOR_0"] = 2
    level = read("a.glb", gltf.glb())
    assert (len(level.faces), level.dropped.zero_area, level.colors.max()) == (4, 4, 0)


def test_data_urls_with_and_without_base64(read):
    gltf = Gltf()
    encoded = base64.b64encode(gltf.data).decode()
    for uri in (
        f"data:application/gltf-buffer,{quote(gltf.data)}",
        f"DATA:application/octet-stream;BASE64,{''.join(f'%{ord(c):02x}' for c in encoded)}",
        f" data:application/octet-stream;base64,{encoded[:9]}\n{encoded[9:]}\n",
    ):
        assert np.array_equal(as_in_the_file(read("a.gltf", gltf.text(uri))), LOPSIDED)


@pytest.mark.parametrize("uri", ["./data/a.bin", "x/../data/a.bin", "data\\a.bin", " data/a.bin\n"])
def test_relative_paths_are_normalised(read, tmp_path, uri):
    save(tmp_path / "data" / "a.bin", Gltf().data)
    assert len(read("a.gltf", Gltf().text(uri)).faces) == 4


def test_morph_targets_have_the_weights_of_the_node_or_else_of_the_mesh(read):
    gltf = Gltf(nodes=[{"mesh": 0}, {"mesh": 0, "weights": [0, -1]}], scenes=[{"nodes": [0, 1]}])
    shifts = [gltf.add(np.tile(shift, (VERTICES, 1))) for shift in ((0, 8, 0), (20, 0, 0))]
    gltf.primitive["targets"] = [{"POSITION": shift} for shift in shifts]
    gltf.document["meshes"][0]["weights"] = [0.5, 0.25]
    expected = np.concatenate([LOPSIDED + (5, 4, 0), LOPSIDED + (-20, 0, 0)])
    assert sorted(as_in_the_file(read("a.glb", gltf.glb())).tolist()) == sorted(expected.tolist())


def skinned_gltf():
    """Half of each vertex follows a joint that doubles it, and half a joint 10 m up."""
    mesh = {"mesh": 0, "skin": 0, "translation": [100, 0, 0]}
    joints = [{"children": [2, 3]}, {"scale": [2, 2, 2]}, {"translation": [0, 10, 0]}]
    gltf = Gltf(nodes=[mesh, *joints], scenes=[{"nodes": [0, 1]}])
    attributes = gltf.primitive["attributes"]
    for number in (0, 1):
        attributes[f"JOINTS_{number}"] = gltf.add([(number, 0, 0, 0)] * VERTICES, "u1")
        attributes[f"WEIGHTS_{number}"] = gltf.add([(0.5, 0, 0, 0)] * VERTICES)
    bound_1_m_up = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1]
    matrices = gltf.add([bound_1_m_up, np.eye(4).ravel()])
    gltf.document["skins"] = [{"joints": [2, 3], "inverseBindMatrices": matrices}]
    return gltf


def test_a_skinned_mesh_follows_its_joints_and_not_its_node(read):
    level = read("a.glb", skinned_gltf().glb())
    expected = 0.5 * 2 * (LOPSIDED - (0, 1, 0)) + 0.5 * (LOPSIDED + (0, 10, 0))
    assert np.array_equal(as_in_the_file(level), expected) and level.warnings == ()


def test_a_damaged_skin_is_ignored_with_a_warning(read):
    gltf = skinned_gltf()
    gltf.document["skins"][0]["joints"] = [2]
    level = read("a.glb", gltf.glb())
    assert np.array_equal(as_in_the_file(level), LOPSIDED + (100, 0, 0))
    assert "damaged" in level.warnings[0]
