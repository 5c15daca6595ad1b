"""A running scene moves all of its solids in one call, beside what a game does with its world."""

import copy
import pickle

import numpy as np
import pytest
from scipy.interpolate import CubicSpline

from surefoot.controller import Intent
from surefoot.scenes import RunningScene, load_scene
from surefoot.scenes.format.loader import scene_from_text
from surefoot.world import World

DT = 1 / 60
POINTS = [[0, 0, 0], [3, 0, 4], [3, 5, 4], [3, 5, -6]]  # 5, 5 and 10 m apart.
TWO_PATHS = f"""
format = 1
spawn.position = [50, 0, 0]
[[box]]
position = [50, -1, 0]
size = [4, 2, 4]
[[box]]
name = "lift"
position = [20, 0, 0]
size = [1, 1, 1]
motion.path = {{ points = [[0, 0, 0], [0, 1, 0]], speed = 2, pause = 0.5, ease = false }}
[[box]]
name = "ferry"
position = [0, 0, 0]
size = [1, 1, 1]
motion.path = {{ points = {POINTS}, speed = 10, ease = false, curve = "spline" }}
"""


@pytest.fixture
def running():
    return RunningScene(scene_from_text(TWO_PATHS, "two paths"))


def play(running, ticks):
    for _ in range(ticks):
        running.tick(Intent(), DT)


def test_every_body_moves_as_move_to_would_move_it():
    running, world = RunningScene(load_scene("platforms")), World()
    twins = [solid.add_to(world, running.scene.source) for solid, _ in running.movers]
    for _ in range(400):
        play(running, 1)
        for (solid, _), twin in zip(running.movers, twins, strict=True):
            twin.move_to(*solid.pose_at(running.time))
        world.step(DT)
        ours, theirs = (
            np.array([(*each.position, *each.rotation, *each.velocity_at((1, 2, 3))) for each in b])
            for b in ([body for _, body in running.movers], twins)
        )
        np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-10)


def test_a_spline_goes_there_and_back_as_scipy_has_it(running):
    curve = CubicSpline([0, 5, 10, 20], POINTS, bc_type="natural")
    for _ in range(240):
        play(running, 1)
        expected = curve(20 - abs(20 - 10 * running.time))
        assert running.world.body("ferry").position == pytest.approx(expected, abs=1e-12)


def test_a_body_has_no_velocity_while_it_pauses(running):
    lift = running.world.body("lift")
    play(running, 45)
    assert lift.velocity_at(lift.position) == pytest.approx((0, 2, 0))
    play(running, 20)
    assert (lift.position, lift.velocity_at(lift.position)) == ((20, 1, 0), (0, 0, 0))


def test_a_games_own_body_moves_and_stops_beside_them(running):
    own, lift = running.world.add_box((9, 9, 9), (1, 1, 1), moving=True), running.world.body("lift")
    play(running, 40)
    own.move_to((10, 9, 9))
    lift.move_to((0, 99, 0))  # The scene has the last word.
    play(running, 1)
    assert own.velocity_at((0, 0, 0)) == pytest.approx((60, 0, 0))
    assert lift.velocity_at((0, 0, 0)) == pytest.approx((0, 2, 0))
    play(running, 1)
    assert (own.position, own.velocity_at((0, 0, 0))) == ((10, 9, 9), (0, 0, 0))
    assert lift.velocity_at((0, 0, 0)) == pytest.approx((0, 2, 0))


def test_a_step_of_the_world_alone_stops_them(running):
    play(running, 45)
    running.world.step(DT)
    assert running.world.body("lift").velocity_at((0, 0, 0)) == (0, 0, 0)


def test_a_removed_body_is_not_moved(running):
    play(running, 45)
    lift = running.world.body("lift")
    running.world.remove(lift)
    newcomer = running.world.add_box((9, 9, 9), (1, 1, 1))  # It takes the same row.
    with pytest.raises(ValueError, match="has been removed"):
        play(running, 1)
    assert newcomer.position == (9, 9, 9)
    assert lift.position == pytest.approx((20, 0.5, 0))


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))])
def test_a_copy_goes_on_by_itself(running, copied):
    play(running, 45)
    twin = copied(running)
    play(twin, 5)
    assert running.world.body("lift").position == pytest.approx((20, 0.5, 0))
    play(running, 5)
    assert twin.world.snapshot().to_bytes() == running.world.snapshot().to_bytes()
