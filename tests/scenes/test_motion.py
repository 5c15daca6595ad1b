import math
from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial.transform import Rotation, Slerp

from surefoot.scenes.format.motion import Motion, Spin, Swing
from surefoot.scenes.format.path import WaypointPath
from surefoot.world import Vec3
from surefoot.world.math.pose import Pose

TRIANGLE = [Vec3(0, 0, 0), Vec3(3, 0, 0), Vec3(3, 4, 0)]


def offset(path, time):
    return Motion(path=path).pose_at(Pose(Vec3(0, 0, 0)), time).position


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        (0.9, (0, 0, 0)),
        (2.5, (1.5, 0, 0)),
        (4.5, (3, 0, 0)),
        (7, (3, 2, 0)),
        (9.5, (3, 4, 0)),
        (11, (3, 3, 0)),
        (17, (1, 0, 0)),
        (18 * 1000 + 2.5, (1.5, 0, 0)),
        (-1, (1, 0, 0)),
    ],
)
def test_to_and_fro_with_pauses(time, expected):
    path = WaypointPath(points=TRIANGLE, speed=1, pause=1, ease=False)
    assert offset(path, time) == pytest.approx(expected)


def test_a_loop_returns_by_the_closing_leg():
    path = WaypointPath(points=TRIANGLE, speed=1, ease=False, repeat="loop")
    assert offset(path, 3 + 4 + 5 + 1) == (1, 0, 0)
    assert offset(path, 9.5) == pytest.approx((1.5, 2, 0))


def test_easing_starts_from_rest_and_keeps_the_mean_speed():
    path = WaypointPath(points=TRIANGLE[:2], speed=1)
    assert offset(path, 0.001).x / 0.001 < 0.01
    assert offset(path, 1.5).x == pytest.approx(1.5)
    assert offset(path, 3).x == pytest.approx(3)


def test_a_looping_spline_meets_its_points_with_no_kink():
    path = WaypointPath(points=TRIANGLE, speed=1, ease=False, curve="spline", repeat="loop")
    for time, point in zip((0, 3, 7), TRIANGLE, strict=True):
        assert offset(path, time) == pytest.approx(point)
        before, after = (
            offset(path, time) - offset(path, time - 1e-4),
            offset(path, time + 1e-4) - offset(path, time),
        )
        assert before / 1e-4 == pytest.approx(after / 1e-4, abs=1e-3)


@pytest.mark.parametrize("curve", ["straight", "spline"])
@pytest.mark.parametrize("repeat", ["to_and_fro", "loop"])
def test_no_path_jumps(curve, repeat):
    path = WaypointPath(points=TRIANGLE, speed=2, pause=0.3, curve=curve, repeat=repeat)
    places = [offset(path, time) for time in np.arange(0, 20, 0.01).tolist()]
    assert max(math.dist(*pair) for pair in pairwise(places)) < 2 * 2.5 * 0.01


@pytest.mark.parametrize("time", [0, 0.4, 7.3, 5000.1])
def test_turns_about_a_pivot_agree_with_scipy(time):
    tilt, pivot = Rotation.from_rotvec((0.3, -0.2, 0.5)), Vec3(1, 2, 3)
    rest = Pose(Vec3(4, 0, 1), tuple(tilt.as_quat()))
    swing, spin = Swing(axis=Vec3(0, 0, 2), angle=30, period=4), Spin(speed=50)
    path = WaypointPath(points=TRIANGLE, speed=1)
    pose = Motion(path=path, swing=swing, spin=spin, pivot=pivot, head_start=1).pose_at(rest, time)

    now = time + 1
    turn = Rotation.from_euler("zy", (30 * math.sin(now * math.pi / 2), 50 * now), degrees=True)
    position = turn.apply(rest.position - pivot) + pivot + offset(path, now)
    assert pose.apply(np.eye(3)) == pytest.approx((turn * tilt).apply(np.eye(3)) + position)


def test_blending_takes_the_short_way_round():
    ends = Rotation.from_euler("y", [[175], [-179]], degrees=True)
    earlier, later = (Pose(Vec3(0, 0, 0), tuple(quat)) for quat in ends.as_quat())
    blended = Rotation.from_quat(earlier.toward(later, 0.25).rotation)
    assert (blended.inv() * Slerp((0, 1), ends)(0.25)).magnitude() < 1e-12
