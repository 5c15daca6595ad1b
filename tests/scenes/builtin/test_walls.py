"""Each obstacle of `walls` does what its sign says, with default settings."""

import math

import pytest
from scene_player import EAST, NORTH, RADIUS, SKIN, Player, near


@pytest.mark.parametrize(("angle", "x"), [(20, -11), (60, -6.5), (120, -0.5)])
def test_corners_hold_still(angle, x):
    player = Player("walls", at=(x + 0.1, 0, 1))
    player.hold(2, move=NORTH)
    from_apex = (RADIUS + SKIN) / math.sin(math.radians(angle / 2))
    assert player.feet.z == near(6 - from_apex, 0.06)
    assert math.dist(*player.trail[-2:]) < 1e-4


@pytest.mark.parametrize(("x", "fits"), [(4.675, False), (6.3, True)])
def test_gaps(x, fits):
    player = Player("walls", at=(x, 0, 3))
    assert player.until(lambda: player.feet.z > 7, within=2, move=NORTH) == fits


def test_nothing_catches_on_the_seams():
    player = Player("walls", at=(-14.4, 0, -10))
    player.hold(0.7, move=(-0.6, 0.8))
    start = player.feet.z
    player.hold(1.5, move=(-0.6, 0.8))
    assert (player.feet.z - start) / 1.5 == pytest.approx(5 * 0.8, rel=0.02)


def test_the_low_ceiling_ends_a_jump():
    player = Player("walls", at=(10.5, 0, 5))
    player.leap((0, 0))
    assert "bumped_head" in player.events
    assert player.peak == near(2.2 - 1.8, 0.03)


def test_the_sloping_ceiling_stops_a_walk():
    player = Player("walls", at=(14.5, 0, 2))
    player.hold(2, move=NORTH)
    assert 3 < player.feet.z < 3 + 6 * (2.6 - 1.8) / 2.6
    assert player.always_grounded


def test_there_is_no_standing_up_in_the_tunnel():
    player = Player("walls", at=(8, 0, -6))
    assert player.go(12, -6, crouch=True)
    player.hold(0.5)
    assert player.hero.crouched
    assert player.go(16, -6)
    assert not player.hero.crouched


@pytest.mark.parametrize(("check", "climbs"), [("probe", False), ("contact", True)])
def test_the_tall_wall_shows_the_bug(check, climbs):
    player = Player("walls", at=(20.5, 0, 2), ground_check=check)
    for _ in range(20):
        player.hold(0.15, move=EAST, jump=True)
        player.hold(0.1, move=EAST)
    assert player.peak > 11.9 if climbs else player.peak < 1.25


@pytest.mark.parametrize(("pace", "z"), [("walk", 13), ("sprint", 19)])
def test_the_gaps_need_coyote_time(pace, z):
    def takeoffs_that_arrive(coyote_time):
        player = Player("walls", coyote_time=coyote_time)
        intent = {"move": EAST, "sprint": pace == "sprint"}
        arrivals = 0
        for centimetres in range(-40, 140, 4):
            takeoff = -4 + centimetres / 100
            player.place((takeoff - 4, 4, z))
            player.until(lambda: player.feet.x >= takeoff, **intent)  # noqa: B023
            player.leap(**intent)
            arrivals += player.standing_on == f"{pace} landing"
        return arrivals

    assert takeoffs_that_arrive(0.0) == 0
    assert takeoffs_that_arrive(0.1) >= 5
