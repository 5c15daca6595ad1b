"""Every query against the oracle, on seeded random and awkward cases."""

import numpy as np
import pytest
from oracle import nearest, swept_distance, world_triangles
from scipy.spatial.transform import Rotation

from surefoot.world import World

CLOSE = 1e-6  # Metres. The oracle's least squares are good to about a tenth of this.


def soup(rng):
    return rng.uniform(-2, 2, (12, 1, 3)) + rng.normal(0, 1, (12, 3, 3))


def slivers(rng):
    triangles = soup(rng)
    between = triangles[:, 0] + rng.uniform(-0.5, 1.5, (12, 1)) * (
        triangles[:, 1] - triangles[:, 0]
    )
    triangles[:, 2] = between + rng.normal(0, 1, (12, 3)) * 10 ** rng.uniform(-9, -3, (12, 1))
    return triangles


def lattice(rng):
    """Whole numbers, so that much is exactly parallel, touching or in line."""
    return rng.integers(-2, 3, (12, 3, 3)).astype(float)


def scene(rng, make, offset):
    world = World()
    for _ in range(3):
        turn = None if make is lattice else Rotation.random(random_state=rng).as_quat()
        faces = np.arange(36).reshape(-1, 3)
        world.add_mesh(make(rng).reshape(-1, 3), faces, position=offset, rotation=turn)
    return world, {body: world_triangles(body) for body in world.bodies}


def query(rng, make, shape, offset):
    if make is lattice:
        a, axis = rng.integers(-8, 9, 3) / 2, rng.integers(-1, 2, 3)
        direction = np.eye(3)[rng.integers(3)] * -np.sign(a.sum() + 0.1)
        radius = rng.choice((0.5, 1.0))
    else:
        a, axis = rng.uniform(-5, 5, 3), rng.normal(0, 0.7, 3)
        direction = rng.normal(0, 1, 3) - a
        radius = 10 ** rng.uniform(-2, 0)
    a = a + offset
    b = a + axis if shape == "capsule" else a
    distance = rng.choice((0, 0.5, 10, 10))
    return a, b, 0 if shape == "ray" else radius, direction / np.linalg.norm(direction), distance


def cast(world, shape, a, b, radius, direction, distance):
    if shape == "ray":
        return world.raycast(a, direction, distance)
    if shape == "sphere":
        return world.sphere_cast(a, radius, direction, distance)
    return world.capsule_cast(a, b, radius, direction, distance)


def ray_distances(triangles, origin, direction):
    """Where a ray goes clearly through each triangle that it does, by solving for it."""
    a, b, c = triangles.transpose(1, 0, 2)
    systems = np.stack((b - a, c - a, np.broadcast_to(-direction, a.shape)), axis=-1)
    solvable = np.abs(np.linalg.det(systems)) > 1e-9
    u, v, t = np.linalg.solve(systems[solvable], (origin - a)[solvable, :, None])[..., 0].T
    return t[(np.minimum(u, v) > -1e-12) & (u + v < 1 + 1e-12) & (t > CLOSE)]


cases = pytest.mark.parametrize("make", [soup, slivers, lattice])
near_and_far = pytest.mark.parametrize("offset", [np.zeros(3), np.array((1e5, 0, -1e5))])


@cases
@near_and_far
@pytest.mark.parametrize("shape", ["ray", "sphere", "capsule"])
def test_casts(make, offset, shape):
    rng, hits = np.random.default_rng(7), 0
    for _ in range(6):
        world, by_body = scene(rng, make, offset)
        triangles = np.vstack(list(by_body.values()))
        for _ in range(40):
            a, b, radius, direction, distance = asked = query(rng, make, shape, offset)
            hit = cast(world, shape, *asked)
            travelled = hit.distance if hit else distance
            assert 0 <= travelled <= distance
            if shape == "ray":
                assert not (ray_distances(triangles, a, direction) < travelled - CLOSE).any()
            elif travelled > 0 or not hit:
                assert nearest(triangles, a, b, direction * travelled, radius) > radius - CLOSE
            if not hit:
                continue
            hits += 1
            assert nearest(by_body[hit.body], hit.point, hit.point, within=1) < CLOSE
            assert (hit.normal.length(), hit.surface_normal.length()) == pytest.approx((1, 1))
            assert hit.normal.dot(hit.surface_normal) >= 0
            a, b = a + direction * travelled, b + direction * travelled
            if travelled > 0:  # The point is a radius along the normal from the shape's axis.
                on_axis = np.array([hit.point + hit.normal * radius] * 3)
                assert swept_distance(on_axis, a, b) < 10 * CLOSE
            else:
                assert swept_distance(np.array([hit.point] * 3), a, b) < radius + CLOSE
    assert hits > 20 or (shape, make) == ("ray", slivers)


@cases
@near_and_far
@pytest.mark.parametrize("shape", ["sphere", "capsule"])
def test_overlaps(make, offset, shape):
    rng, touched = np.random.default_rng(11), 0
    for _ in range(6):
        world, by_body = scene(rng, make, offset)
        for _ in range(40):
            a, b, radius, _, _ = query(rng, make, shape, offset)
            a, b = (a + offset) / 2, (b + offset) / 2
            found = (
                world.overlap_capsule(a, b, radius)
                if shape == "capsule"
                else world.overlap_sphere(a, radius)
            )
            assert [each.depth for each in found] == sorted(
                (each.depth for each in found), reverse=True
            )
            for body, triangles in by_body.items():
                gap = nearest(triangles, a, b, within=radius)
                deepest = max((each.depth for each in found if each.body is body), default=0)
                assert min(deepest, radius) == pytest.approx(max(radius - gap, 0), abs=CLOSE)
            for each in found:
                assert nearest(by_body[each.body], each.point, each.point, within=1) < CLOSE
            touched += bool(found)
    assert touched > 20


@pytest.fixture
def floor():
    world = World()
    world.add_box((0, -0.5, 0), (4, 1, 4))
    return world


@pytest.mark.parametrize(("clearance", "hits"), [(1e-5, False), (0, False), (-1e-5, True)])
def test_grazing_an_edge(floor, clearance, hits):
    hit = floor.sphere_cast((-5, 0.5 + clearance, 0), 0.5, (1, 0, 0), 10)
    assert (hit is not None) == hits
    if hit:
        assert hit.distance == pytest.approx(3 - np.sqrt(0.5**2 - (0.5 + clearance) ** 2), abs=1e-6)


def test_an_edge_gives_its_own_normal_and_that_of_the_face_toward_the_cast(floor):
    hit = floor.sphere_cast((2.3, 3, 0), 0.5, (0, -2, 0), 10)
    assert hit.distance == pytest.approx(2.6)
    assert (*hit.point, *hit.normal) == pytest.approx((2, 0, 0, 0.6, 0.8, 0), abs=1e-6)
    assert hit.surface_normal == pytest.approx((0, 1, 0))


def test_a_cast_that_starts_inside_hits_at_once_and_one_that_just_arrives_hits_too(floor):
    assert floor.sphere_cast((0, 0.2, 0), 0.5, (0, 1, 0), 0).distance == 0
    assert floor.sphere_cast((0, 1.5, 0), 0.5, (0, -1, 0), 1).distance == pytest.approx(1)
    assert floor.raycast((0, 1, 0), (0, -1, 0), 1e300).distance == 1


def test_a_flat_face_is_one_contact(floor):
    (contact,) = floor.overlap_sphere((0.05, 0.1, 0), 0.5)
    assert (*contact.normal, contact.depth) == pytest.approx((0, 1, 0, 0.4))


def test_no_ray_slips_between_triangles():
    world, rng = World(), np.random.default_rng(3)
    ball = world.add_sphere((0, 0, 0), 1, rotation=(1, 2, 3, 4))
    for a, b, _ in world_triangles(ball):
        for target in (a, a + (b - a) * rng.random()):
            assert world.raycast((0, 0, 0), target, 2).point == pytest.approx(target)


def test_an_overlap_lists_every_body():
    world = World()
    for _ in range(300):
        world.add_box((0, -0.5, 0), (4, 1, 4))
    assert {each.body for each in world.overlap_sphere((0, 0, 0), 0.2)} == set(world.bodies)


def test_contacts_come_deepest_first_and_equal_ones_in_the_order_of_their_bodies():
    world = World()
    depths = [0.25, 0.75, 0.5, 0.75, 0.25] * 20
    bodies = [world.add_box((0, depth - 2, 0), (9, 2, 9)) for depth in depths]
    expected = sorted(zip(depths, bodies, strict=True), key=lambda pair: -pair[0])
    assert [(each.depth, each.body) for each in world.overlap_sphere((0, 0, 0), 1)] == expected


def test_masks():
    world = World()
    bodies = [world.add_box((0, 0, 2 + layer), (1, 1, 0.5), layer=layer) for layer in range(32)]
    assert world.raycast((0, 0, 0), (0, 0, 1), 99, mask=1 << 31).body is bodies[31]
    assert world.sphere_cast((0, 0, 0), 0.1, (0, 0, 1), 99, mask=~0b11).body is bodies[2]
    assert world.capsule_cast((0, 0, 0), (0, 1, 0), 0.1, (0, 0, 1), 99, mask=0) is None
    assert {each.body for each in world.overlap_sphere((0, 0, 0), 99, mask=0b101)} == {
        bodies[0],
        bodies[2],
    }
