"""A running scene with gravity zones. The tour walks the whole of the built-in one."""

import math

import pytest
from scene_player import DT, NORTH, Player

from surefoot.controller import Intent
from surefoot.scenes import RunningScene
from surefoot.scenes.format.loader import scene_from_text
from surefoot.scenes.history.recorder import Recorder
from surefoot.scenes.history.replay import replay
from surefoot.scenes.history.timeline import Timeline


def test_walking_straight_laps_the_blue_planet_over_both_poles():
    player = Player("planets")
    centre = player.body("blue planet").position
    player.place(centre + (0, 5.05, 0))
    # The centre of the capsule's lower end keeps the pace.
    player.hold(math.tau * (5 + player.hero.radius) / 5, move=NORTH)
    assert player.always_grounded
    assert min(feet.y for feet in player.trail) == pytest.approx(centre.y - 5, abs=0.1)
    assert math.dist(player.feet, centre + (0, 5, 0)) < 1


def test_a_reload_on_the_ceiling_stays_there_and_replays(tmp_path):
    running = Player("planets").running
    with Recorder(tmp_path / "run") as recorder:
        timeline = Timeline(running, recorder)
        timeline.teleport((20, 0, 0))
        while not (running.hero.grounded and running.hero.up.y < 0):
            timeline.tick(Intent(), DT)
        timeline.reload(running.scene)
        for _ in range(30):
            timeline.tick(Intent(), DT)
    assert timeline.running.hero.position == pytest.approx((20, 5.6, 0), abs=0.02)
    assert replay(tmp_path / "run").matches


def test_nobody_has_fallen_who_is_still_in_a_zone():
    text = 'format = 1\n[[sphere]]\nradius = 2\n[[sphere]]\nradius = 40\ngravity = "center"'
    running = RunningScene(scene_from_text(f"{text}\n[spawn]\nposition = [0, 2, 0]"))
    running.teleport((0, -30, 0))
    assert not any(running.tick(Intent(), DT) for _ in range(150))
    assert running.hero.position.y == pytest.approx(-2, abs=0.05)
