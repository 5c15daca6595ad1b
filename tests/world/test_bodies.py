import math

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from surefoot.world import Vec3, World, rotation_from_degrees
from surefoot.world.collision.tables import BODY_TREE, NONE

HERE = (0, 0, 0)
FLIGHT = {"steps": 3, "rise": 1, "run": 2, "width": 4}


@pytest.mark.parametrize(
    ("add", "volume", "low", "high"),
    [
        (lambda w: w.add_box(HERE, (1, 2, 3)), 6, (-0.5, -1, -1.5), (0.5, 1, 1.5)),
        (lambda w: w.add_ramp(HERE, (1, 2, 3)), 3, (-0.5, 0, 0), (0.5, 2, 3)),
        (lambda w: w.add_stairs(HERE, **FLIGHT), 48, (-2, 0, 0), (2, 3, 6)),
        (lambda w: w.add_stairs(HERE, **FLIGHT, tread_thickness=0.1), 2.4, (-2, 0.9, 0), (2, 3, 6)),
        (lambda w: w.add_cylinder(HERE, 1, 4, segments=256), 4 * math.pi, (-1, -2, -1), (1, 2, 1)),
        (lambda w: w.add_sphere(HERE, 1, segments=256), 4 / 3 * math.pi, (-1, -1, -1), (1, 1, 1)),
        (lambda w: w.add_hull([*np.eye(3), *-np.eye(3), HERE]), 4 / 3, (-1, -1, -1), (1, 1, 1)),
    ],
)
def test_solids_have_their_volume_wound_outward(add, volume, low, high):
    triangles = add(World()).triangles
    assert np.linalg.det(triangles).sum() / 6 == pytest.approx(volume, rel=1e-3)
    assert triangles.min(axis=(0, 1)) == pytest.approx(low)
    assert triangles.max(axis=(0, 1)) == pytest.approx(high)


def test_a_height_field_has_rows_along_z_and_faces_up():
    world = World()
    field = world.add_height_field([[0, 1, 2], [3, 4, 5]], spacing=2, position=(0, 10, 0))
    assert world.raycast((2, 99, -1), (0, -1, 0), 99).point.y == 12
    assert world.raycast((-2, 99, 1), (0, -1, 0), 99).point.y == 13
    a, b, c = field.triangles.transpose(1, 0, 2)
    assert (np.cross(b - a, c - a)[:, 1] > 0).all()


def test_triangles_with_no_area_are_dropped():
    world, vertices = World(), [(0, 0, 0), (1, 0, 0), (2, 0, 0), (0, 0, 1)]
    assert len(world.add_mesh(vertices, [(0, 1, 2), (0, 0, 3), (0, 1, 3)]).triangles) == 1
    nothing = world.add_mesh(vertices, [(1, 1, 1)])
    assert len(nothing.triangles) == 0
    assert len(world.overlap_sphere((0, 0, 0), 9)) == 1
    world.remove(nothing)


def test_many_triangles_in_one_place_are_no_trouble():
    world = World()
    world.add_mesh(np.eye(3), np.tile((0, 1, 2), (5000, 1)))
    assert world.raycast((0, 0, 0), (1, 1, 1), 9).point == pytest.approx([1 / 3] * 3)


def test_a_rotation_acts_as_scipys_does():
    world, turn = World(), Rotation.from_rotvec((0.3, -1.1, 0.7))
    world.add_box((1, 2, 3), (2, 2, 8), rotation=3 * turn.as_quat())
    axis = turn.apply((0, 0, 1))
    assert world.raycast(np.array((1, 2, 3)) + 10 * axis, -axis, 99).distance == pytest.approx(6)


def test_ursinas_degrees():
    def forward(**degrees):
        return Rotation.from_quat(rotation_from_degrees(**degrees)).apply((0, 0, 1))

    assert forward(y=90) == pytest.approx((1, 0, 0))
    assert forward(x=90) == pytest.approx((0, -1, 0))
    assert forward(x=30, y=90) == pytest.approx((math.sqrt(0.75), -0.5, 0))


def test_move_to_waits_for_a_step_that_takes_time():
    world = World()
    lift = world.add_box((0, 0, 0), (2, 2, 2), moving=True)
    lift.move_to((0, 1, 0))
    lift.move_to(rotation=rotation_from_degrees(y=90))
    world.step(0)
    assert world.raycast((0, 5, 0), (0, -1, 0), 9).distance == 4
    world.step(0.5)
    assert world.raycast((0, 5, 0), (0, -1, 0), 9).distance == pytest.approx(3)
    assert lift.velocity_at((0, 1, 1)) == pytest.approx((math.pi, 2, 0))
    world.step(0.5)
    assert lift.velocity_at((0, 1, 1)) == (0, 0, 0)


def test_bodies_come_go_and_move_and_are_always_found():
    world, rng = World(), np.random.default_rng(5)
    for _ in range(3000):
        bodies, action = world.bodies, rng.integers(10)
        body = bodies[rng.integers(len(bodies))] if bodies else None
        if action < 4 or not body:
            world.add_sphere(rng.uniform(-9, 9, 3), 1, segments=rng.choice((4, 8, 12)), moving=True)
        elif action < 7:
            world.remove(body)
        elif action < 9:
            body.move_to(body.position + rng.normal(0, 10 ** rng.uniform(-2, 1), 3))
        else:
            body.teleport(rng.uniform(-9, 9, 3))
        world.step(0.1)
        center = rng.uniform(-9, 9, 3)
        found = {each.body for each in world.overlap_sphere(center, 3)}
        distances = {each: (each.position - center).length() for each in world.bodies}
        assert {each for each, far in distances.items() if far < 3.5} <= found
        assert all(distances[each] < 4 for each in found)


def test_a_world_can_be_emptied_and_filled_again_in_any_order():
    world, rng = World(), np.random.default_rng(0)
    for _ in range(300):
        if world.bodies and rng.random() < 0.4 + 0.1 * len(world.bodies):
            world.remove(world.bodies[rng.integers(len(world.bodies))])
        else:
            world.add_box(rng.uniform(-9, 9, 3), (1, 1, 1), moving=True)
        for body in world.bodies:
            body.trigger = rng.random() < 0.5
            body.move_to(rng.uniform(-9, 9, 3))
        world.step(0.1)
        for triggers in (False, True):
            found = {each.body for each in world.overlap_sphere((0, 0, 0), 99, triggers=triggers)}
            assert found == {body for body in world.bodies if triggers or not body.trigger}


def test_a_row_of_boxes_makes_a_shallow_tree():
    world = World()
    for x in range(2048):
        world.add_box((x, 0, 0), (1, 1, 1))
    nodes = world._store.geometry.nodes

    def depth(index):
        node = nodes[index]
        return 0 if node.left == NONE else 1 + max(depth(node.left), depth(node.right))

    assert depth(nodes[BODY_TREE].left) <= 2 * math.log2(2048)


def test_removed_bodies_give_their_memory_back():
    world = World()
    world.add_box((0, 0, 0), (1, 1, 1))
    world.remove(world.add_sphere((0, 0, 0), 1))
    sizes = [len(table) for table in world._store.geometry]
    for _ in range(200):
        world.remove(world.add_sphere((0, 0, 0), 1))
    assert [len(table) for table in world._store.geometry] == sizes


def test_vec3_arithmetic():
    v = Vec3(1, 2, 3)
    assert v + np.array((1, 1, 1)) == [2, 3, 4] + -v + v - (0, 0, 0) == Vec3(2, 3, 4)
    assert 2 * v == v * 2 == np.float64(2) * v == v / 0.5 == (3, 6, 9) - v
    assert (np.ones((5, 3)) - v).shape == (5, 3)
    assert np.isfinite(v).all()
    assert (v.dot(v), v.cross((1, 0, 0)), Vec3(3, 0, 4).length()) == (14, (0, 3, -2), 5)
    assert Vec3(0, 0, 0).normalized() == (0, 0, 0)
