"""The figure's poses in the built-in scenes, with no window."""

import numpy as np
import pytest
from scene_player import DT, NORTH
from watched_player import Watched

from surefoot.viewer.player.poses import HANDS, LEFT_FOOT, NECK, RIGHT_FOOT


def test_the_figure_has_a_pose_for_each_state_and_never_pops():
    player = Watched("ledges", (0, 0, -3))
    player.hold(0.3)
    player.hold(0.5, move=NORTH, crouch=True)
    assert player.now.stance.pose[NECK, 1] < 1.1 - 0.25  # with room for the head
    player.hold(0.9, move=NORTH)
    player.leap(NORTH)
    player.hold(1.5, move=NORTH)
    moments = player.observer.moments[1:]
    states = {moment.stance.state for moment in moments}
    assert states == {"idle", "walk", "crouch", "jump", "fall", "land", "mantle"}
    necks = np.array([moment.stance.pose[NECK] + moment.visual_position for moment in moments])
    assert np.linalg.norm(np.diff(necks, axis=0), axis=1).max() < 13 * DT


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
