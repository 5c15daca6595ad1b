"""Which shapes are closed, and which points they hold."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from surefoot.world import Vec3, World, unchecked
from surefoot.world.collision import volumes
from surefoot.world.collision.filter import Filter
from surefoot.world.collision.tables import NONE
from surefoot.world.world import store_of

UP, EVERYTHING = Vec3(0.0, 1.0, 0.0), Filter(0xFFFFFFFF, NONE, 0, NONE)
CUBE = World().add_box((0, 0, 0), (2, 2, 2)).triangles


def add_soup(world, triangles, **options):
    """No two faces share a vertex."""
    faces = np.arange(3 * len(triangles)).reshape(-1, 3)
    return world.add_mesh(np.reshape(triangles, (-1, 3)), faces, **options)


def with_a_t_junction():
    (a, b, c), middle = CUBE[0], CUBE[0][0] * 0.3 + CUBE[0][1] * 0.7
    return [(a, middle, c), (middle, b, c), *CUBE[1:]]


def in_cube(point, center=(0, 0, 0), half=1.0):
    return np.abs(point - center).max() < half


CLOSED = {
    "split vertices": (CUBE, in_cube),
    "wound inward": (CUBE[:, ::-1], in_cube),
    "wound at random": ([*CUBE[:5, ::-1], *CUBE[5:]], in_cube),
    "rounded": (CUBE + np.random.default_rng(0).uniform(-1e-6, 1e-6, CUBE.shape), in_cube),
    "a T-junction": (with_a_t_junction(), in_cube),
    "a face with no area": ([*CUBE, [CUBE[0, 0]] * 3], in_cube),
    "parts that overlap": ([*CUBE, *(CUBE + 0.5)], lambda p: in_cube(p) or in_cube(p, 0.5)),
    "a cavity": ([*CUBE, *(CUBE[:, ::-1] * 0.7)], lambda p: in_cube(p) and not in_cube(p, 0, 0.7)),
    "a mirrored part": (
        [*(CUBE * 0.6 + 0.7), *-(CUBE * 0.6 + 0.7)],
        lambda p: in_cube(p, 0.7, 0.6) or in_cube(p, -0.7, 0.6),
    ),
}


@pytest.mark.parametrize("kind", CLOSED)
def test_a_closed_mesh_holds_the_points_inside_it(kind):
    (triangles, is_inside), world = CLOSED[kind], World()
    turn, place = Rotation.random(rng=1), np.array((1e5, 3, -1e5))
    add_soup(world, triangles, water=True, position=place, rotation=turn.as_quat())
    for point in np.random.default_rng(2).uniform(-1.4, 1.4, (60, 3)):
        placed = Vec3(*(place + turn.apply(point)).tolist())
        assert bool(unchecked.water_over(world, placed, UP, 1.0)) == is_inside(point)


def test_a_ray_through_an_edge_or_a_corner_does_not_mislead():
    world = World()
    world.add_box((0, 0, 0), (2, 2, 2), water=True)
    for on_surface in [(0, 1, 0), (0.5, 1, 0.5), (0.5, 1, -0.5), (1, 1, 1), (1, 1, 0), (-1, 1, 0)]:
        for back in (0.4, 3.0):
            point = Vec3(*map(float, on_surface)) - volumes.PROBES[0] * back
            assert bool(unchecked.water_over(world, point, UP, 1.0)) == in_cube(np.array(point))


def test_no_point_falls_between_two_pools_that_touch():
    world = World()
    for index in range(40):
        world.add_box((0.3 * index + 0.15, 0, 0), (0.3, 2, 2), water=True)
    for index in range(1, 40):
        _, depth = unchecked.water_over(world, Vec3(index * 3 / 10, 0.0, 0.0), UP, 9.0)
        assert depth == pytest.approx(1, abs=1e-9)


@pytest.mark.parametrize("option", [{"trigger": True}, {"water": True}, {"gravity": "center"}])
@pytest.mark.parametrize(
    ("triangles", "reason"),
    [
        (CUBE[1:], r"edge from \(.*\) to \(.*\) has a face on one side only"),
        (CUBE[:2], "one side only"),
        (World().add_sphere((0, 0, 0), 1, segments=64).triangles[1:], "one side only"),
        ([*CUBE[:2], *CUBE[:2, ::-1]], "back to back"),
        (CUBE[:0], "no faces"),
    ],
)
def test_an_open_shape_is_refused_with_the_reason(triangles, reason, option):
    world = World()
    with pytest.raises(ValueError, match=f"must be a closed shape, but .*{reason}"):
        add_soup(world, triangles, **option)
    assert world.bodies == ()
    body = add_soup(world, triangles)
    with pytest.raises(ValueError, match="closed shape"):
        setattr(body, *next(iter(option.items())))
    assert not body.trigger


def test_the_depth_of_water_goes_through_pools_that_touch_or_overlap():
    world = World()
    world.add_box((0, 1, 0), (4, 2, 4), water=True)
    world.add_box((0, 3, 0), (2, 2, 2), water=True)
    world.add_box((0, 4, 0), (1, 2, 1), water=True)
    world.add_box((0, 9, 0), (9, 9, 9), trigger=True)
    for x, limit, depth in [(1.5, 9, 1.5), (0.8, 9, 3.5), (0.1, 9, 4.5), (0.1, 2, 2), (3, 9, 0)]:
        start = Vec3(x, 0.5, 0.0)
        found = volumes.water_depth(store_of(world).geometry, start, UP, limit, EVERYTHING)
        assert found == pytest.approx(depth, abs=1e-9)


def test_the_smallest_gravity_zone_says_which_way_is_down():
    world = World()
    world.add_box((0, 0, 0), (40, 40, 40), gravity=(0, 0, 1), rotation=(0, 1, 0, 1))
    add_soup(world, CUBE[:, ::-1] * 3 + (5, 0, 0), gravity="center")
    world.add_box((5, 2, 0), (1, 1, 1), trigger=True)
    geometry = store_of(world).geometry
    for point, down in [(Vec3(5.0, 2.0, 0.0), (0, -1, 0)), (Vec3(5.0, 4.0, 0.0), (1, 0, 0))]:
        zone = geometry.bodies[volumes.gravity_zone_at(geometry, point, EVERYTHING)]
        assert volumes.down_in(zone, point) == pytest.approx(down, abs=1e-12)
    assert volumes.gravity_zone_at(geometry, Vec3(21.0, 0.0, 0.0), EVERYTHING) == NONE
