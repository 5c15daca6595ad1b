"""Each obstacle of `playground` does what its sign says, with default settings."""

import pytest
from scene_player import NORTH, Player, facing, near


@pytest.mark.parametrize("name", ["stairs", "ramp 20", "ramp 40"])
def test_walks_up_to_the_terrace(name):
    player = facing("playground", name)
    assert player.until(lambda: player.standing_on == "terrace", move=NORTH)


def test_the_steep_ramp_is_refused():
    player = facing("playground", "ramp 60")
    player.hold(2, move=NORTH)
    assert player.peak < 0.03


def test_the_ledge_is_mantled():
    player = facing("playground", "ledge")
    player.leap(NORTH)
    assert "mantle_finished" in player.events
    assert player.feet.y == near(2.4)


def test_the_blocks_lead_up():
    player = facing("playground", "block 1")
    assert player.go(6.9, 1.2)
    assert player.standing_on == "block 1"
    for name in ("block 2", "block 3", "block 4"):
        middle = player.body(name).position
        assert player.go(middle.x, middle.z, jump=True)
        player.until(lambda: player.hero.grounded)
        player.hold(0.2)
        assert player.standing_on == name


def test_lift_and_shuttle_reach_the_golden_cube():
    player = Player("playground", at=(-8, 2.4, 15.5))
    assert player.until(lambda: player.feet.y > 6.99)
    assert player.go(-6.6, 19)
    shuttle = player.body("shuttle")
    assert player.until(lambda: shuttle.position.x > 0)
    assert player.until(lambda: shuttle.position.x < -4.47)
    assert player.go(-4.5, 19)
    assert player.until(lambda: shuttle.position.x > 4.47)
    assert player.go(7.5, 19)
    assert player.standing_on == "east tower"


def test_the_jump_pad_reaches_the_tower():
    player = Player("playground", at=(8, 2.4, 10))
    assert player.until(lambda: player.standing_on == "east tower", move=NORTH)


def test_the_tunnel_needs_a_crouch():
    player = facing("playground", "tunnel")
    assert not player.until(lambda: player.feet.z > 1, within=2, move=NORTH)
    assert player.until(lambda: player.feet.z > 1, move=NORTH, crouch=True)
