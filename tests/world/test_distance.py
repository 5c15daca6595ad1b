"""The quick test that spares casts and overlaps most of their triangles."""

import numpy as np
import pytest

from surefoot.world import Vec3
from surefoot.world.collision.distance import Capsule, closest_points, stays_clear
from surefoot.world.collision.tables import Triangle

FLOOR = Triangle(Vec3(0.0, 0.0, 0.0), Vec3(0.0, 0.0, 4.0), Vec3(4.0, 0.0, 0.0), Vec3(0.0, 1.0, 0.0))


@pytest.mark.parametrize(("radius", "is_clear"), [(0.499, True), (0.5, False)])
@pytest.mark.parametrize("side", [1, -1])
def test_height_and_the_way_past_an_edge_add_up(radius, is_clear, side):
    end = Vec3(-0.3, 0.4 * side, 1.0)  # It is 0.5 from the edge along Z.
    shape = Capsule(end, end + (0, side, 0), radius)
    assert stays_clear(FLOOR, shape, Vec3(0.0, 0.0, 1.0)) == is_clear
    assert not stays_clear(FLOOR, shape, Vec3(0.1, 0.0, 0.0))


def test_a_shape_that_stays_clear_never_touches():
    rng, cleared = np.random.default_rng(0), 0
    for _ in range(300):
        a, b, c, start, axis, motion = (Vec3(*each) for each in rng.normal(size=(6, 3)).tolist())
        triangle = Triangle(a, b, c, (b - a).cross(c - a).normalized())
        shape = Capsule(start, start + axis, rng.uniform(0, 0.6))
        if stays_clear(triangle, shape, motion):
            cleared += 1
            for share in np.linspace(0, 1, 9).tolist():
                ends = shape.a + motion * share, shape.b + motion * share
                assert closest_points(triangle, *ends).distance > shape.radius
    assert cleared > 50
