"""Parts of a level that become bodies of their own, by their names and their extras."""

import math
import re

import numpy as np
import pytest
from level_files import Gltf, block, obj_of_parts, parts_glb, save

from surefoot.scenes import SceneError, load_level
from surefoot.world import World, rotation_from_degrees

FLOOR = {"name": "Floor", "scale": [20, 1, 20], "translation": [0, -0.5, 0]}


@pytest.fixture
def load(tmp_path):
    """Loads a floor and some nodes. Each has a cube of 1 m, unless its `mesh` is None."""

    def load(*nodes, world=None, **options):
        world = world or World()
        path = save(tmp_path / "a.glb", parts_glb(FLOOR, {"name": "spawn", "mesh": None}, *nodes))
        return world, load_level(world, path, **options)

    return load


def cube(name, x=3, **more):
    return {"name": name, "translation": [x, 0.5, 0], **more}


def under(world, x, z=0.0):
    return world.raycast((x, 9, z), (0, -1, 0), 20)


def test_with_no_marks_it_is_one_body_whatever_other_tools_wrote(load):
    theirs = {
        "name": "Old wall.001",  # three.js
        "layer": "Walls",
        "player": 1,
        "master": True,
        "material": "brick",
        "class": 3,
        "mass": {"unit": "kg"},
        "_RNA_UI": {"water": {}},
    }
    world, level = load(
        cube("Old_wall001_1", extras=theirs), cube("pillar_col", 5, extras="a note")
    )
    assert (world.bodies, dict(level.bodies), level.warnings) == ((level.body,), {}, ())
    assert len(level.body.triangles) == 36


def test_extras_as_blender_writes_them(load):
    world, level = load(
        cube("Pool", extras={"water": 1, "surface_velocity": [0, 0, 2.0]}),
        cube("Rink", 5, extras={"friction": 0.1, "ladder": 0, "layer": 3.0}),
        cube("Zone", 7, extras={"gravity": "center", "name": "Zone 2"}),
        cube("Crate", 9, extras={"mass": 20, "one_way": 1.0}),
    )
    pool, rink, zone, crate = level.bodies.values()
    assert (list(level.bodies), level.warnings) == (["Pool", "Rink", "Zone 2", "Crate"], ())
    assert (pool.water, pool.trigger, pool.surface_velocity) == (True, True, (0, 0, 2))
    assert (rink.friction, rink.ladder, rink.layer) == (0.1, False, 3)
    assert (zone.gravity, crate.mass, crate.moving, crate.one_way) == ("center", 20, True, True)
    assert (world.body("Rink"), rink.position) == (rink, (5, 0.5, 0))
    assert (under(world, 3).body, under(world, 5).body) == (level.body, rink)


def test_a_node_comes_before_its_mesh(read):
    file = Gltf(block(0, 1), nodes=[{"mesh": 0, "extras": {"friction": 0.5}}])
    file.document["meshes"][0] |= {"name": "Slab", "extras": {"friction": 0.1, "ladder": 1}}
    (part,) = read("a.glb", file.glb()).parts
    assert (part.name, part.options) == ("Slab", {"friction": 0.5, "ladder": True})


def test_named_children_inherit_and_unnamed_ones_are_pieces(load):
    children = [cube("A", extras={"friction": 0.3}), cube("B", 5, children=[cube("", 2)])]
    pool = cube("Pool", -3, extras={"water": 1}, children=[cube("Steps", 2, extras={"ladder": 1})])
    door = cube("Door", -6, extras={"moving": 1}, children=[cube("Handle", 1)])
    group = {"name": "Ice", "mesh": None, "extras": {"friction": 0.1}, "children": children}
    bodies = load(group, pool, door)[1].bodies
    assert set(bodies) == {"A", "B", "Pool", "Steps", "Door"}
    assert (bodies["A"].friction, bodies["B"].friction) == (0.3, 0.1)
    assert (bodies["Steps"].ladder, bodies["Steps"].water) == (True, False)
    assert [len(bodies[name].triangles) for name in ("B", "Door")] == [24, 24]
    with pytest.raises(KeyError, match="several bodies"):
        bodies["Ice"]
    with pytest.raises(KeyError, match='did you mean "Door"'):
        bodies["Dor"]


@pytest.mark.parametrize("name", ["W-noimp", "W-noimp.001", "W_NoImp", "W$noimp", "W.002-noimp"])
def test_noimp_leaves_out_a_node_and_all_under_it(load, name):
    world, level = load(cube(name, children=[cube("Child", 2, extras={"ladder": 1})]))
    assert (world.bodies, len(level.body.triangles)) == ((level.body,), 12)


@pytest.mark.parametrize(
    ("name", "plain"),
    [("Floor-colonly", "Floor"), ("W-colonly.001", "W.001"), ("W_colonly", "W"), ("UCX_W", "W")],
)
def test_collision_is_solid_and_not_drawn(load, read, name, plain):
    world, level = load(cube(name))
    assert under(world, 3).body is level.bodies[name] is level.bodies[plain]
    assert under(world, 0).body is level.body
    assert read("a.glb", parts_glb(cube(name))).parts[0].options == {"drawn": False}


@pytest.mark.parametrize(
    ("mesh", "hull"),
    [
        ("Rock", "UCX_Rock"),
        ("Rock", "UCX_Rock_01"),
        ("Rock", "UBX_Rock.001"),
        ("Rock.001", "UCX_Rock_02.001"),
        ("Rock_01", "UCX_Rock_01"),
    ],
)
def test_a_hull_stands_in_for_its_mesh_and_takes_its_options(load, mesh, hull):
    world, level = load(cube(mesh, extras={"friction": 0.2}), cube(hull, 5))
    assert under(world, 3).body is level.body
    assert under(world, 5).body is level.bodies[hull] is level.bodies[mesh]
    assert level.bodies[hull].friction == 0.2


def test_a_hull_that_is_left_out_leaves_its_mesh_solid(load):
    world, _ = load(cube("Rock"), cube("Old-noimp", 5, children=[cube("UCX_Rock")]))
    assert under(world, 3).point.y == pytest.approx(1)


@pytest.mark.parametrize("keyword", ["o", "g"])
def test_an_obj_has_parts_too(tmp_path, keyword):
    posts = np.concatenate([block((x, 1, 0), (1, 2, 1)) for x in (-3, -6)])
    parts = {
        "Floor": block((0, -0.5, 0), (20, 1, 20)),
        "Gate": posts,
        "UCX_Gate": posts,
        "Helper-noimp": block((0, 1, 0), 1),
        "Teich süß": block((3, 0.5, 0), 1),
    }
    world, path = World(), save(tmp_path / "a.obj", obj_of_parts(parts, keyword))
    level = load_level(world, path, parts={"Teich süß": {"water": True}})
    assert level.bodies["Teich süß"].water
    assert level.bodies["Teich süß"].position == (-3, 0.5, 0)
    assert under(world, 4.5).point.y == pytest.approx(
        2
    )  # The hull fills the gap between the posts.
    assert under(world, 0).point.y == pytest.approx(0)
    with pytest.raises(SceneError, match="no part named 'gate'; did you mean \"Gate\""):
        load_level(world, path, parts={"gate": {}})
    with pytest.raises(ValueError, match='did you mean "water"'):
        load_level(world, path, parts={"Gate": {"watr": True}})


@pytest.mark.parametrize(
    ("extras", "words"),
    [
        ({"watr": 1}, 'did you mean "water"'),
        ({"frcition": 0.1}, 'did you mean "friction"'),
        ({"oneWay": 1}, 'did you mean "one_way"'),
        ({"Ladder": 1}, 'did you mean "ladder"'),
        ({"is_trigger": 1}, 'did you mean "trigger"'),
        ({"friction": "ice"}, "friction must be a finite number"),
        ({"gravity": "centre"}, 'did you mean "center"'),
    ],
)
def test_a_slip_gives_a_warning_and_changes_nothing(load, extras, words):
    world, level = load(cube("Thing", extras=extras))
    (warning,) = level.warnings
    assert re.search(rf"a\.glb: nodes\[2\] \('Thing'\): .*{words}", warning)
    assert world.bodies == (level.body,)


def test_options_on_an_empty_give_a_warning(load):
    (warning,) = load({"name": "Goal", "mesh": None, "extras": {"trigger": 1}})[1].warnings
    assert "no mesh" in warning


def test_a_part_that_cannot_be_made_is_named_and_nothing_is_added(tmp_path, load):
    world = World()
    nodes = [{"mesh": 0, "name": "Sea", "extras": {"water": 1}}]
    with pytest.raises(SceneError, match=r"'Sea'.*closed shape"):
        load_level(world, save(tmp_path / "b.glb", Gltf(block(0, 1)[:-1], nodes=nodes).glb()))
    with pytest.raises(SceneError, match=r"'Odd'.*ladder and water"):
        load(cube("Odd", extras={"water": 1, "ladder": 1}), world=world)
    assert world.bodies == ()


def test_water_keeps_the_faces_that_it_shares_with_a_solid(load):
    level = load(cube("Tank"), cube("Water", extras={"water": 1}))[1]
    assert (len(level.body.triangles), len(level.bodies["Water"].triangles)) == (24, 12)


@pytest.mark.parametrize("mirror", [1, -1])
def test_a_part_has_its_nodes_frame(load, mirror):
    """A quarter turn about the file's Z takes the node's up to -X."""
    turn = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]
    node = cube("Shelf", rotation=turn, scale=[4 * mirror, 0.2, 2], extras={"one_way": 1})
    shelf = load(node, scale=2)[1].bodies["Shelf"]
    assert shelf.position == (6, 1, 0)
    assert shelf.rotation == pytest.approx(rotation_from_degrees(z=-90))
    assert np.ptp(shelf.triangles, axis=(0, 1)) == pytest.approx((8, 0.4, 4))


@pytest.mark.parametrize("rotation", [(0, 90, 0), rotation_from_degrees(y=90)])
def test_a_level_can_be_placed_twice(load, rotation):
    nodes = [cube("Rink", extras={"friction": 0.1})] * 2
    world, first = load(*nodes)
    _, second = load(*nodes, world=world, position=(100, 5, 0), rotation=rotation)
    assert list(second.bodies) == ["Rink", "Rink.001"]
    assert world.body("Rink") is first.bodies["Rink"]
    assert (second.spawn, second.spawn_yaw) == (pytest.approx((100, 5, 0)), 90)
    assert under(world, 100, -3).point.y == pytest.approx(6)
    assert under(world, 100, -3).body in second.bodies.values()


def test_the_search_for_a_spawn_keeps_out_of_water_and_off_triggers(tmp_path):
    lake = {"name": "Lake", "scale": [16, 3, 20], "translation": [-2, 1, 0], "extras": {"water": 1}}
    path = save(tmp_path / "a.glb", parts_glb(FLOOR, lake))
    x, y, _ = load_level(World(), path, position=(0, 50, 0)).spawn
    assert (x > 6, y) == (True, pytest.approx(50, abs=0.05))
