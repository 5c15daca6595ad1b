import numpy as np
import pytest
from level_files import block

from surefoot.viewer.render.patches import MAX_PATCH_TRIANGLES, anchored, patches


def area(corners):
    a, b, c = corners[..., :3].transpose(1, 0, 2)
    return np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2


def test_every_triangle_is_in_one_small_patch():
    triangles = np.random.default_rng(0).uniform(-99, 99, (3 * MAX_PATCH_TRIANGLES, 3, 3))
    found = list(patches(triangles))
    assert max(map(len, found)) <= MAX_PATCH_TRIANGLES
    assert np.array_equal(np.sort(np.concatenate(found)), np.arange(len(triangles)))


@pytest.mark.parametrize("width", [10, 20_000])
def test_far_and_vast_faces_survive_single_precision(width):
    triangles = block((9e5 + 0.123, 0, -9e5), (width, 1, width))
    parts = list(anchored(np.concatenate([triangles, 2 * triangles], axis=2)))
    assert sum(area(part) for _, part in parts) == pytest.approx(2 * width**2 + 4 * width)
    for anchor, part in parts:
        near = part[..., :3] - anchor
        assert np.abs(near.astype(np.float32) - near).max() < 3e-4
        assert np.allclose(part[..., 3:], 2 * part[..., :3])
