"""Each obstacle of `ledges` does what its sign says, with default settings."""

import math

import pytest
from scene_player import EAST, NORTH, RADIUS, SKIN, SOUTH, Player, facing, near

from surefoot.world import Vec3


@pytest.mark.parametrize(
    ("name", "outcome"),
    [
        ("height 1", "jump"),
        ("height 1.6", "mantle"),
        ("height 2.3", "mantle"),
        ("height 3", "mantle"),
        ("height 3.2", "refused"),
        ("top 4", "mantle"),
        ("top 15", "refused"),
        ("no headroom", "refused"),
        ("shallow shelf", "refused"),
    ],
)
def test_ledges(name, outcome):
    player = facing("ledges", name, distance=0.6)
    player.leap(NORTH)
    assert ("mantle_started" in player.events) == (outcome == "mantle")
    assert player.standing_on == ("floor" if outcome == "refused" else name)


@pytest.mark.parametrize("angle", [20, 45])
def test_the_faces_of_turned_boxes(angle):
    player = Player("ledges")
    inward = Vec3(-math.cos(math.radians(angle)), 0, math.sin(math.radians(angle)))
    start = player.body(f"turned {angle}").position - inward * 2
    player.place((start.x, 0, start.z))
    player.leap((inward.x, inward.z))
    assert player.standing_on == f"turned {angle}"


def test_the_moving_ledge():
    player = Player("ledges", at=(10, 0, -6))
    player.until(lambda: player.body("moving ledge").position.z > -7)
    player.hold(0.2, jump=True)
    player.until(lambda: player.hero.grounded, move=EAST, jump=True)
    assert "mantle_finished" in player.events
    assert player.standing_on == "moving ledge"


def run_the_course(player, early):
    player.place((-22, 3.5, 16))
    for edge in (-18, -9, 0, 9):
        player.until(lambda: player.feet.x > edge - early, move=EAST, sprint=True)  # noqa: B023
        player.leap(EAST, sprint=True)
    player.hold(0.2, move=EAST)
    return player.running.stopwatch.last


def test_a_clean_run_beats_one_with_mantles():
    player = Player("ledges")
    clean = run_the_course(player, early=0.2)
    sloppy = run_the_course(player, early=1.5)
    assert (clean.mantles, sloppy.mantles) == (0, 4)
    assert clean.seconds == near(32 / 8, 0.15)
    # A mantle takes 0.6 s over a capsule's width, which a sprint crosses at 8 m/s.
    assert sloppy.seconds > clean.seconds + 4 * (0.6 - (2 * RADIUS + SKIN) / 8)
    assert player.running.stopwatch.best == clean


def test_falling_off_loses_the_run():
    player = Player("ledges", at=(-22, 3.5, 16))
    assert player.until(lambda: player.running.stopwatch.current, move=SOUTH)
    assert player.until(lambda: player.standing_on == "floor", move=SOUTH)
    assert player.running.stopwatch.current is None
    assert player.running.stopwatch.last is None
