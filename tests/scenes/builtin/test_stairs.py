"""Each obstacle of `stairs` does what its sign says, with default settings."""

import math

import pytest
from scene_player import NORTH, WEST, Player, facing


@pytest.mark.parametrize(
    ("name", "climbs"),
    [
        *((f"riser {rise}", rise < 0.4) for rise in (0.1, 0.2, 0.3, 0.39, 0.41, 0.6)),
        ("open", True),
        ("shallow", False),
    ],
)
def test_flights(name, climbs):
    player = facing("stairs", name)
    player.until(lambda: player.feet.z > 8, within=3, move=NORTH)
    assert player.peak > 1.9 if climbs else player.peak < 0.03


def test_the_spiral_leads_to_its_top():
    player = Player("stairs", at=(17, 0, 0))
    for degrees in range(0, 390, 15):
        angle = math.radians(degrees)
        assert player.go(18 + 2 * math.sin(angle), 2 - 2 * math.cos(angle), within=2)
    assert player.standing_on == "spiral top"
    assert player.always_grounded


def test_the_step_under_the_lintel_passes():
    player = facing("stairs", "lintel step")
    assert player.until(lambda: player.feet.z > 2, move=NORTH)
    assert player.standing_on == "lintel step"


def test_the_rails_are_walked_over():
    player = Player("stairs", at=(-8.5, 0, -8))
    assert player.until(lambda: player.feet.x < -14, within=2, move=WEST)
