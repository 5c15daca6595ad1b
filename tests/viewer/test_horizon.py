"""The easing of up, measured with SciPy's rotations."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from surefoot.viewer.player.horizon import Horizon
from surefoot.world import Quaternion


def rolled(degrees):
    return Quaternion(*Rotation.from_euler("z", degrees, degrees=True).as_quat().tolist())


def degrees_between(first, second):
    return np.degrees((Rotation.from_quat(first).inv() * Rotation.from_quat(second)).magnitude())


def turning(degrees, rate):
    horizon = Horizon()
    drawn = [horizon.follow(rolled(degrees), 1 / rate) for _ in range(3 * rate)]
    return np.array([0, *(degrees_between(rolled(0), each) for each in drawn)]), drawn[-1]


@pytest.mark.parametrize("degrees", [30, 90, 180])
def test_a_sudden_turn_starts_softly_never_overshoots_and_arrives(degrees):
    angles, last = turning(degrees, 60)
    steps = np.diff(angles)
    assert steps.min() > -1e-9 and steps.max() < degrees / 15
    assert steps[0] < steps.max() / 2
    assert angles[36] > 0.97 * degrees and last == rolled(degrees)


def test_it_is_the_same_at_any_tick_rate():
    assert turning(180, 30)[0] == pytest.approx(turning(180, 360)[0][::12], abs=2)


def test_a_steady_turn_has_no_lag_lap_after_lap():
    horizon = Horizon()
    for tick in range(1, 500):
        horizon.follow(rolled(2 * tick), 1 / 60)
        assert degrees_between(horizon.at(0.25), rolled(2 * tick - 1.5)) < 1e-3
