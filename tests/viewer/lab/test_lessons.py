"""Does what each lesson says to try, from its place, the naive way and the proper way."""

import math
import re

import pytest
from scene_player import Player

from surefoot.controller import Settings
from surefoot.viewer.config.lab_options import LabOptions
from surefoot.viewer.lab.lessons import LESSONS, Classroom
from surefoot.viewer.lab.palette import LEGEND
from surefoot.viewer.player.chase_camera import ChaseCamera

BY_SETTING = {lesson.setting: lesson for lesson in LESSONS}


def both_ways(setting):
    """A naive and a proper player at the lesson's place, and the move that goes ahead."""
    lesson = BY_SETTING[setting]
    players = [
        Player(lesson.scene, lesson.place, **vars(lesson.settings(proper=proper)))
        for proper in (False, True)
    ]
    yaw = math.radians(lesson.yaw)
    return *players, (math.sin(yaw), math.cos(yaw))


@pytest.mark.parametrize("lesson", LESSONS, ids=BY_SETTING)
def test_a_lesson_starts_standing_and_is_short(lesson):
    player = Player(lesson.scene, lesson.place)
    assert player.hero.grounded and math.dist(player.feet, lesson.place) < 0.02
    assert len(re.findall(r"\.( |$)", lesson.text)) == 3
    assert set(lesson.stages) <= set(LEGEND)


def test_any_contact_climbs_the_wall():
    naive, proper, ahead = both_ways("ground_check")
    for player in (naive, proper):
        for _ in range(12):
            player.hold(0.2, move=ahead, jump=True)
            player.hold(0.1, move=ahead)
    assert naive.peak > 6 and proper.peak < 1.22


def test_one_ray_drops_off_at_the_edge():
    edge, furthest = 4.0, []
    *players, ahead = both_ways("probe_width")
    for player in players:
        assert player.until(lambda p=player: not p.hero.grounded, move=ahead)
        furthest.append(edge - player.feet.z)
    assert furthest == pytest.approx([0, 0.9 * 0.3 * math.sin(math.radians(50))], abs=0.01)


def test_equal_rays_climb_the_steep_slope():
    naive, proper, ahead = both_ways("step_check")
    for player in (naive, proper):
        player.hold(1.2, move=ahead)
    assert naive.standing_on == "deck" and proper.peak < 0.02


@pytest.mark.parametrize("ticks_late", range(6))
def test_coyote_time_clears_the_gap(ticks_late):
    naive, proper, ahead = both_ways("coyote_time")
    for player in (naive, proper):
        player.until(lambda p=player: not p.hero.grounded, move=ahead)
        player.hold(ticks_late / 60, move=ahead)
        player.leap(ahead)
    assert (naive.standing_on, proper.standing_on) == ("floor", "walk landing")


def test_the_buffer_keeps_an_early_press():
    naive, proper, _ = both_ways("jump_buffer")
    for player in (naive, proper):
        player.hold(0.6, jump=True)
        player.tick()
        player.hold(0.5, jump=True)
    assert [player.events.count("jumped") for player in (naive, proper)] == [1, 2]


def test_the_snap_holds_down_the_stairs():
    naive, proper, ahead = both_ways("snap_distance")
    for player in (naive, proper):
        player.hold(1.5, move=ahead)
    assert proper.always_grounded and proper.standing_on == "floor"
    assert not naive.always_grounded and "landed" in naive.events


def test_the_grab_gets_onto_the_block():
    naive, proper, ahead = both_ways("ledge_grab")
    for player in (naive, proper):
        player.hold(0.4, move=ahead)
        player.leap(ahead)
    assert (naive.standing_on, proper.standing_on) == ("floor", "height 2.3")


class Host:
    settings = Settings(walk_speed=9, coyote_time=0.3)

    def go_to(self, *place):
        self.place = place


def test_lessons_give_back_the_players_settings_and_view():
    host, options = Host(), LabOptions(trail=False)
    classroom = Classroom(host, options, ChaseCamera())
    classroom.start(BY_SETTING["ground_check"])
    lesson = BY_SETTING["coyote_time"]
    classroom.start(lesson)
    assert host.place == (lesson.scene, lesson.place, lesson.yaw)
    assert host.settings == Settings(coyote_time=0) and classroom.is_naive
    assert options.third_person and options.debug_view and options.trail and not options.ledge

    host.settings = host.settings.replace(gravity=10)
    classroom.choose(proper=True)
    assert host.settings == Settings(gravity=10) and not classroom.is_naive
    classroom.leave()
    assert host.settings == Host.settings and options == LabOptions(trail=False)
