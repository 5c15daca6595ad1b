"""The animation state and the figure's poses, with no window."""

import math
from itertools import groupby

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from surefoot.controller import Character, Intent, Settings
from surefoot.viewer.player.poses import FEET, HANDS, NECK, PELVIS
from surefoot.viewer.player.stance import Animator
from surefoot.world import World, rotation_from_degrees

DT, NORTH = 1 / 60, (0, 1)


class Studio:
    def __init__(self, floor=True):
        self.world, self.stances, self.joints, self.each_tick = World(), [], [], lambda time: None
        if floor:
            self.block((-50, -1, -50), (50, 0, 50))

    def block(self, low, high, **options):
        return self.world.add_box(np.add(low, high) / 2, np.subtract(high, low), **options)

    def start(self, at=(0, 0, 0), up=(0, 1, 0), **settings):
        self.hero = Character(self.world, Settings(**settings), position=at, up=up)
        self.animator = Animator(0.0, self.hero.settings)
        return self

    def hold(self, seconds, **intent):
        """A value may be a function of the tick's number."""
        hero = self.hero
        for tick in range(round(seconds / DT)):
            now = Intent(**{k: v(tick) if callable(v) else v for k, v in intent.items()})
            self.each_tick((len(self.stances) + 1) * DT)
            self.world.step(DT)
            hero.step(now, DT)
            stance = self.animator.follow(hero, now, DT)
            yaw = Rotation.from_euler("y", stance.yaw, degrees=True)
            turn = Rotation.from_quat(hero.visual_rotation) * yaw
            self.stances.append(stance)
            self.joints.append(turn.apply(stance.pose * stance.scale) + hero.visual_position)
        return self

    @property
    def story(self):
        """The states in order. No joint may jump, and no state but the first and last be brief."""
        poses = np.array([stance.pose for stance in self.stances])
        assert np.linalg.norm(np.diff(poses, axis=0), axis=2).max() < 0.3
        spells = [(state, len([*run])) for state, run in groupby(s.state for s in self.stances)]
        assert [spell for spell in spells[1:-1] if spell[1] * DT < 0.1] == []
        return " ".join(state for state, _ in spells).removeprefix("idle ")


def test_the_gaits_follow_the_keys_with_nothing_in_between():
    studio = Studio().start().hold(0.2).hold(0.5, move=NORTH, sprint=True).hold(0.5)
    studio.hold(0.4, move=NORTH).hold(0.4, move=(0, -1)).hold(0.4, move=NORTH, sprint=True)
    studio.hold(0.4, move=NORTH, crouch=True).hold(0.3, crouch=True).hold(0.4)
    assert studio.story == "run idle walk run crouch idle"


def test_a_jump_rises_falls_and_lands():
    assert Studio().start().hold(0.2).hold(1.5, jump=True).story == "jump fall land idle"


def test_hopping_never_shows_a_landing():
    studio = Studio().start(auto_jump=True).hold(0.2).hold(2, move=NORTH, jump=True)
    assert studio.story == "jump fall jump fall jump fall"


@pytest.mark.parametrize("tilt", [0.0, 0.04, 0.625, 0.72, 0.8125])
def test_a_trembling_stick_at_a_threshold_changes_nothing(tilt):
    """The last three are 5 m/s, and a quarter and half of the way on to a sprint."""
    noise = np.random.default_rng(1).uniform(-0.008, 0.008, 120)
    studio = Studio().start().hold(2, move=lambda tick: (0, tilt + noise[tick]), sprint=True)
    assert len(studio.story.split()) <= 2


def test_keys_that_chatter_change_nothing():
    studio = Studio().start().hold(0.3, move=NORTH)
    studio.hold(1, move=NORTH, sprint=lambda tick: tick % 2 == 0)
    assert studio.hold(1, move=lambda tick: (0, min(tick % 3, 1))).story == "walk"


@pytest.mark.parametrize("settings", [{}, {"snap_distance": 0}, {"acceleration": 5}])
@pytest.mark.parametrize(("sprint", "gait"), [(False, "walk"), (True, "run")])
def test_stairs_kerbs_and_gaps_are_just_walked(settings, sprint, gait):
    studio = Studio()
    studio.world.add_stairs((0, 0, 1), steps=8, rise=0.2, run=0.3, width=3)
    studio.block((-2, 0, 3.4), (2, 1.6, 5))
    for step in range(8):
        studio.block((-2, 0, 5.2 + 2 * step), (2, 1.6 - 0.08 * step, 7 + 2 * step))
    assert studio.start(**settings).hold(2.2, move=NORTH, sprint=sprint).story == gait


def test_going_down_stairs_is_no_fall():
    studio = Studio()
    studio.world.add_stairs((0, 0, 1), steps=12, rise=0.35, run=0.3, width=3)
    assert studio.start((0, 4.2, 4.5)).hold(1.2, move=(0, -1), sprint=True).story == "run"


@pytest.mark.parametrize(("degrees", "story"), [(0, "walk idle"), (30, "walk")])
def test_pushing_at_a_wall_stands_and_sliding_along_it_walks(degrees, story):
    studio = Studio()
    studio.block((-50, 0, 2), (50, 9, 3))
    move = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    assert studio.start().hold(2, move=move).story == story


def test_a_rider_of_a_wild_platform_is_idle():
    studio = Studio(floor=False)
    deck = studio.block((-3, -1, -3), (3, 0, 3), moving=True)
    studio.each_tick = lambda time: deck.move_to(
        (4 * math.sin(2 * time), 2 * math.cos(3 * time) - 2.5, 0),
        rotation_from_degrees(y=90 * time),
    )
    assert studio.start((0, 0.01, 0)).hold(3).story == "idle"
    assert studio.stances[-1].yaw == pytest.approx(270, abs=3)


def test_a_drop_and_a_steep_slope():
    studio = Studio()
    studio.block((-5, 0, -5), (5, 3, 1))
    assert studio.start((0, 3, 0)).hold(1.5, move=NORTH).story == "walk fall land walk"
    studio = Studio()
    studio.world.add_ramp((0, 0, 0), (9, 12, 6))
    assert studio.start((0, 10.5, 5)).hold(2.5).story in ("slide land idle", "fall slide land idle")
    assert abs(studio.stances[50].yaw) == pytest.approx(180, abs=1)


def test_a_wall_slide_faces_the_wall():
    studio = Studio()
    studio.block((0.4, 0, -9), (2, 20, 9))
    studio.start((0, 6, 0), wall_jump=True).hold(1.2, move=(1, 0.3))
    assert studio.story.endswith("slide") and studio.stances[-1].yaw == pytest.approx(90, abs=1)


def test_a_hang_holds_the_edge_through_a_shimmy_and_ends_in_a_mantle():
    studio = Studio()
    studio.block((-9, 0, 1), (9, 2.8, 9))
    studio.start(ledge_hang=True).hold(0.1).hold(1, move=NORTH, jump=True).hold(1, move=(1, 0))
    hands = np.array(studio.joints[-50:])[:, HANDS]
    assert abs(hands[..., 1:] - (2.86, 1.06)).max() < 0.05 and np.ptp(hands[:, 0, 0]) > 1
    assert studio.hold(1.2, jump=True).story.replace("fall ", "") == "jump hang mantle idle"


def test_on_a_ladder_the_limbs_take_turns_and_rest_when_it_does():
    studio = Studio()
    studio.block((-0.5, 0, 1), (0.5, 6, 1.1), ladder=True)
    studio.start().hold(1.3, move=(0.3, 1))
    hands = np.array(studio.joints[-40:])[:, HANDS]
    lead = hands[:, 0, 1] - hands[:, 1, 1]
    assert lead.min() < -0.4 and lead.max() > 0.4 and abs(hands[..., 2] - 0.93).max() < 0.08
    assert studio.hold(1).story == "walk climb"
    assert studio.joints[-1] == pytest.approx(studio.joints[-10], abs=1e-3)


def test_a_swimmer_treads_water_upright_and_lies_down_to_swim():
    def lean(stance):
        _, rise, ahead = stance.pose[NECK] - stance.pose[PELVIS]
        return math.degrees(math.atan2(ahead, rise))

    studio = Studio()
    studio.block((-30, 0, -30), (30, 9, 30), water=True)
    studio.start((0, 9, 0)).hold(3)
    assert abs(lean(studio.stances[-1])) < 15 and studio.joints[-1][NECK, 1] > 9
    assert 60 < lean(studio.hold(1, move=NORTH).stances[-1]) < 90
    assert studio.joints[-1][FEET, 1].max() < 9
    assert lean(studio.hold(1, crouch=True).stances[-1]) > 120
    assert studio.story == "fall swim"


@pytest.mark.parametrize("up", [(1, 0, 0), (0, -1, 0), (0, 0, 1)])
def test_in_any_up_it_stands_on_its_floor_and_faces_its_way(up):
    studio, way = Studio(floor=False), np.roll(up, 1)
    studio.world.add_box(np.multiply(up, -20), (40, 40, 40))
    studio.start(up=up).hold(0.2).hold(1.2, jump=True).hold(0.7, move=way)
    assert studio.story == "jump fall land idle walk"
    neck, pelvis = studio.joints[-1][[NECK, PELVIS]]
    assert neck @ up == pytest.approx(1.39, abs=0.05)
    assert (neck - pelvis) @ way == pytest.approx(0.13, abs=0.01)


def test_when_up_reverses_the_figure_swings_over():
    studio = Studio()
    studio.block((-9, 6, -9), (9, 7, 9))
    studio.start((0, 3, 0)).hold(0.1).hero.up = (0, -1, 0)
    necks = np.array(studio.hold(2).joints)[:, NECK]
    assert np.linalg.norm(np.diff(necks, axis=0), axis=1).max() < 0.3
    assert necks[-1, 1] == pytest.approx(6 - 1.48, abs=0.02)
