"""Each obstacle of `platforms` does what its sign says, with default settings."""

import math

import pytest
from scene_player import DT, NORTH, RADIUS, Player, near


def rides(player, name, seconds):
    """Stands still on a body. Returns how far the ride went."""
    start = player.feet
    for _ in range(round(seconds / DT)):
        player.tick()
        assert player.standing_on == name
    return max(math.dist(start, position) for position in player.trail)


@pytest.mark.parametrize(("name", "x"), [("slow lift", -8.3), ("fast lift", -3.7)])
def test_lifts_reach_the_deck(name, x):
    player = Player("platforms", at=(x, 0.2, 6.5))
    assert rides(player, name, 12) == near(4.8)


@pytest.mark.parametrize(
    ("name", "at", "distance"),
    [
        ("shuttle", (0, 5, 10), 7.96),
        ("spline ride", (-6, 5, 13.5), None),
        ("ferry top", (-24, 1.9, 12.6), 10),
        ("turntable", (1, 0.3, 1), 4),
    ],
)
def test_rides(name, at, distance):
    player = Player("platforms", at=at)
    travelled = rides(player, name, 14)
    assert travelled > 17.5 if distance is None else travelled == near(distance)


def test_a_jump_on_the_shuttle_lands_where_it_left():
    player = Player("platforms", at=(0, 5, 10))
    shuttle = player.body("shuttle")
    player.until(lambda: shuttle.position.x > 2.5)
    before = player.feet - shuttle.position
    player.leap((0, 0))
    assert math.dist(player.feet - shuttle.position, before) < 0.3


def test_the_turntable_turns_its_rider():
    player = Player("platforms", at=(1, 0.3, 1))
    player.tick()
    assert player.hero.turn == pytest.approx(60 * DT)


def test_standing_still_on_the_tilting_deck():
    player = Player("platforms", at=(-8, 1, -2.5))
    assert rides(player, "tilting deck", 12) < 0.15


@pytest.mark.parametrize(("x", "speed"), [(12, 3), (14.2, -6)])
def test_conveyors(x, speed):
    player = Player("platforms", at=(x, 0.2, -6))
    player.hold(0.15)
    start = player.feet.z
    player.hold(0.25)
    assert (player.feet.z - start) / 0.25 == near(speed)


def test_the_jump_pad_reaches_the_deck():
    player = Player("platforms", at=(11.5, 0, 2))
    assert player.until(lambda: player.hero.velocity.y > 10, move=NORTH)
    takeoff = player.feet.y
    assert player.until(lambda: player.standing_on == "far deck", move=NORTH)
    assert player.peak - takeoff == near(16**2 / (2 * 20))


def test_the_pusher_pushes():
    player = Player("platforms", at=(-17, 0, -10))
    player.hold(3.5)
    assert player.feet.x > -14 + 0.15 + RADIUS - 0.001
    assert not player.mishaps


def test_the_revolving_door_sweeps():
    player = Player("platforms", at=(-17, 0, 2))
    player.hold(4)
    assert math.dist(player.feet, (-17, 0, 2)) > 1
    assert not player.mishaps


def test_the_crusher_respawns():
    player = Player("platforms", at=(20, 0, 4))
    assert player.until(lambda: player.mishaps)
    assert player.mishaps == ["crushed"]
    assert player.feet == player.running.scene.spawn


def test_the_ferry_stairs_are_climbed_under_way():
    player = Player("platforms", at=(-24, 0.3, 7.5))
    player.hold(3.5)
    assert player.until(lambda: player.standing_on == "ferry top", within=1.5, move=NORTH)
    assert player.always_grounded
