"""The chase camera and the figure's poses, with no window."""

import math

import numpy as np
import pytest
from scene_player import DT, NORTH, Player
from watched_player import Watched

from surefoot.viewer.player.chase_camera import CLEARANCE, ChaseCamera
from surefoot.viewer.player.stance import HANDS, LEFT_FOOT, NECK, RIGHT_FOOT


def look(camera, hero, yaw=0.0, pitch=0.0, distance=4.0):
    return camera.view(hero, hero.visual_position, hero.visual_height, yaw, pitch, distance, DT)


@pytest.mark.parametrize("distance", [1, 4, 9])
def test_in_the_open_the_camera_is_at_its_distance(distance):
    hero = Player("walls", (0, 0, -5)).hero
    eye = look(ChaseCamera(), hero, distance=distance).eye
    assert math.dist(eye, hero.position + (0, 0.6 * 1.8, 0)) == pytest.approx(distance)
    assert eye.z < hero.position.z


def test_a_wall_pulls_it_in_at_once_and_it_returns_gently():
    hero, camera = Player("walls", (20, 0, 0)).hero, ChaseCamera()
    look(camera, hero, yaw=90)
    assert look(camera, hero, yaw=-90).eye.x == pytest.approx(21 - CLEARANCE)
    booms = [camera.boom]
    for _ in range(120):
        look(camera, hero, yaw=90)
        booms.append(camera.boom)
    assert np.diff(booms).min() > 0 and np.diff(booms).max() < 0.3
    assert booms[-1] == pytest.approx(4, abs=0.01)


@pytest.mark.parametrize(
    ("scene", "at", "intent"),
    [
        ("walls", (7, 0, -6), {"move": (1, 0), "crouch": True}),
        ("walls", (-11, 0, 1), {"move": NORTH, "jump": True}),
        ("walls", (14.5, 0, 2), {"move": NORTH}),
        ("ledges", (3, 0, 3), {"move": NORTH, "jump": True}),
        ("stairs", (1.6, 0, 1), {"move": NORTH, "sprint": True}),
    ],
)
def test_it_is_never_in_or_behind_anything(scene, at, intent):
    player, camera = Player(scene, at), ChaseCamera()
    hero, world = player.hero, player.running.world
    for tick in range(150):
        player.tick(**intent)
        eye = look(camera, hero, yaw=tick * 37, pitch=85 * math.sin(tick)).eye
        assert not world.overlap_sphere(eye, CLEARANCE - 1e-3)
        way = hero.visual_position + (0, 0.6 * hero.visual_height, 0) - eye
        assert way.length() < 0.5 or world.raycast(eye, way, way.length() - 0.3) is None


def test_the_figure_has_a_pose_for_each_action_and_never_pops():
    player = Watched("ledges", (0, 0, -3))
    player.hold(0.3)
    player.hold(0.5, move=NORTH, crouch=True)
    player.hold(0.9, move=NORTH)
    player.leap(NORTH)
    player.hold(1.5, move=NORTH)
    moments = player.observer.moments[1:]
    actions = {moment.stance.action for moment in moments}
    assert actions == {"idle", "run", "crouch", "jump", "fall", "mantle"}
    necks = np.array([moment.stance.pose[NECK] + moment.visual_position for moment in moments])
    assert np.linalg.norm(np.diff(necks, axis=0), axis=1).max() < 13 * DT
    crouched = [moment.stance for moment in moments if moment.stance.action == "crouch"]
    assert crouched[-1].pose[NECK, 1] < 1.1 - 0.25  # with room for the head


def test_running_swings_the_legs_in_turn_and_faces_the_way():
    player = Watched("walls", (0, 0, -12))
    player.hold(1.5, move=(-1, 0))
    stances = [moment.stance for moment in player.observer.moments[30:]]
    lead = [stance.pose[LEFT_FOOT, 2] - stance.pose[RIGHT_FOOT, 2] for stance in stances]
    assert min(lead) < -0.5 and max(lead) > 0.5
    assert stances[-1].yaw == pytest.approx(-90, abs=0.1)


@pytest.mark.parametrize(("x", "top"), [(-3, 1.6), (3, 3.0)])
def test_in_a_mantle_the_hands_hold_the_edge_and_the_body_stays(x, top):
    player = Watched("ledges", (x, 0, 3.5))
    player.until(lambda: player.hero.mantle, move=NORTH, jump=True)
    locked = player.feet
    player.hold(0.25)
    while player.hero.mantle.progress < 0.6:
        hands = player.now.stance.pose[HANDS] + player.now.visual_position
        assert hands[:, 1:] == pytest.approx(np.array([(top + 0.04, 4.06)] * 2), abs=0.02)
        assert player.now.position == pytest.approx(locked) and player.now.visual_position != locked
        player.tick()
