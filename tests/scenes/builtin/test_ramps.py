"""Each obstacle of `ramps` does what its sign says, with default settings."""

import pytest
from scene_player import EAST, NORTH, RADIUS, SKIN, WEST, Player, facing, near


@pytest.mark.parametrize("angle", [10, 20, 30, 40, 49, 51, 60, 70])
def test_only_slopes_under_the_limit_are_climbed(angle):
    player = facing("ramps", f"ramp {angle}")
    climbed = player.until(lambda: player.standing_on == "deck", within=4, move=NORTH)
    assert climbed == (angle < 50)


def test_raising_max_slope_opens_a_steep_one():
    player = facing("ramps", "ramp 60", max_slope=65)
    assert player.until(lambda: player.standing_on == "deck", move=NORTH)


@pytest.mark.parametrize("angle", [20, 40])
def test_a_sprint_over_a_crest_stays_grounded(angle):
    player = facing("ramps", f"crest {angle}", distance=2)
    assert player.until(lambda: player.feet.z > 5, move=NORTH, sprint=True)
    assert player.always_grounded
    assert player.peak > 1.4


def test_the_terrain_is_grounded_all_the_way():
    player = Player("ramps", at=(-27, 0, 19))
    assert player.until(lambda: player.feet.x > 11, move=EAST, sprint=True)
    assert player.always_grounded
    assert player.peak == near(3, 0.05)


def test_the_crease_of_the_v_can_be_walked_and_jumped_from():
    player = Player("ramps", at=(16.8, 2, -2))
    player.hold(1.5)
    # A sphere in a V of 60° faces has its centre two radii over the crease.
    assert player.feet.y == near(RADIUS + 2 * SKIN)
    assert player.go(16.5, 2)
    player.leap((0, 0))
    assert player.events.count("jumped") == 1


def test_the_pit_can_be_jumped_out_of():
    player = Player("ramps", at=(22.6, 2.2, 13))
    player.hold(1.5)
    assert player.standing_on == "pit"
    player.leap(NORTH)
    assert player.feet.y == near(2)


def test_the_trunk_gives_no_height():
    player = Player("ramps", at=(7.5, 0, -8))
    player.hold(2, move=EAST)
    assert player.feet.x < 11
    assert player.peak < 0.03


def test_the_dome_needs_a_hop():
    player = Player("ramps", at=(-7, 0, -11))
    player.hold(0.6, move=WEST)
    assert player.peak < 0.03
    player.leap(WEST)
    assert player.standing_on == "dome"
