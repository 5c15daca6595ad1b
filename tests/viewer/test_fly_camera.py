import math

import pytest

from surefoot.controller import Intent, Settings
from surefoot.viewer.player.fly_camera import SPEED, FlyCamera
from surefoot.viewer.player.look import Look
from surefoot.world import Vec3, World
from surefoot.world.math.pose import Pose, about_axis, compose, rotated


def flown(intent, look, rate=60, seconds=2):
    camera = FlyCamera(Vec3(0, 0, 0))
    for each in (intent, Intent()):  # It loses as much in starting as it gains in stopping.
        for _ in range(rate * seconds):
            camera.advance(each, look, 1 / rate)
    return camera.eye


@pytest.mark.parametrize("rate", [10, 240])
@pytest.mark.parametrize(
    ("intent", "way"),
    [
        (Intent(move=(1, 0)), (math.sqrt(3) / 2, -0.5, 0)),
        (Intent(move=(0, -1)), (0, 0, -1)),
        (Intent(jump=True), (0, 1, 0)),
        (Intent(crouch=True), (0, -1, 0)),
    ],
)
def test_it_flies_where_it_looks_at_any_frame_rate(rate, intent, way):
    eye = flown(intent, Look(yaw=90, pitch=30), rate)
    assert eye == pytest.approx(Vec3(*way) * (2 * SPEED), abs=1e-6)


def test_a_long_sprint_crosses_a_landscape():
    assert flown(Intent(move=(0, 1), sprint=True), Look(), seconds=10).z > 5000


@pytest.mark.parametrize(("eye", "feet"), [(10, 8.35), (0.5, 0.01), (-3, -4.65)])
def test_the_character_is_dropped_under_the_eye_but_not_through_a_floor(eye, feet):
    world = World()
    world.add_box((0, -0.005, 0), (9, 0.01, 9))
    assert FlyCamera(Vec3(1, eye, 2)).landing(world, Settings()) == pytest.approx((1, feet, 2))


def test_a_camera_that_leaves_a_turned_frame_keeps_its_picture_and_rolls_upright():
    look, horizon = Look(40.0, 25.0), about_axis(Vec3(1, 2, 3), 130)
    camera = FlyCamera(Vec3(0, 0, 0))
    before = camera.view(look)._replace(horizon=horizon)
    picture = Pose(camera.eye, compose(horizon, look.rotation))
    camera.leave_frame(horizon, look)
    after = Pose(camera.eye, compose(camera.view(look).horizon, look.rotation))
    assert picture.angle_to(after) < 1e-6
    for _ in range(200):
        camera.advance(Intent(), look, 1 / 60)
        assert camera.view(look).gaze == pytest.approx(before.gaze, abs=1e-6)
    assert rotated(camera.view(look).horizon, Vec3(0, 1, 0)) == pytest.approx((0, 1, 0), abs=1e-6)
