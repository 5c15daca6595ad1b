import numpy as np
import pytest

from surefoot.viewer.render.sign_visibility import SignBoards, near_fade, unobstructed

EYE = np.zeros(3)


def boards(*centres, scale=1.0):
    """Each is 2 m wide and 1 m high, and faces along Z."""
    ones = np.ones(len(centres))
    rights = np.outer(ones, (1, 0, 0))
    return SignBoards(np.reshape(centres, (-1, 3)) * 1.0, rights, ones, ones / 2, ones * scale)


def test_a_sign_fades_with_the_distance_to_its_nearest_point():
    signs = boards((0, 0, 1), (1, 0.5, 2.6), (0, 0, -3.2), (3.6, 0, 0))
    assert near_fade(signs, EYE) == pytest.approx([0, 0.5, 1, 0.5])
    assert near_fade(boards((0, 0, 1), scale=0.25), EYE) == [1]


@pytest.mark.parametrize("side", [1, -1])  # Behind the eye, bearings wrap round.
@pytest.mark.parametrize(
    ("x", "y", "shown"),
    [(0, 0, False), (2.9, 0, False), (3.1, 0, True), (0, 1.4, False), (0, 1.6, True)],
)
def test_the_further_of_two_signs_in_line_is_hidden(side, x, y, shown):
    # At twice the distance, the near one covers 2 m to each side and 1 m up.
    signs = boards((x, y, 20 * side), (0, 0, 10 * side))
    assert unobstructed(signs, EYE).tolist() == [shown, True]


def test_a_sign_that_is_not_shown_hides_no_other():
    signs = boards((0, 0, 1.5), (0, 0, 10), (2.5, 0, 20), (5, 0, 30))
    assert unobstructed(signs, EYE).tolist() == [True, True, False, True]
    assert unobstructed(boards(), EYE).tolist() == []
