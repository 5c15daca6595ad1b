import math
import random

import pytest
from scene_player import SOUTH, Player

from surefoot.controller import Intent
from surefoot.scenes import BUILT_IN_SCENES


@pytest.mark.parametrize("name", BUILT_IN_SCENES)
def test_the_spawn_is_safe(name):
    player = Player(name)
    player.hold(15)
    assert player.standing_on == "floor"
    assert math.dist(player.feet, player.running.scene.spawn) < 0.02


def test_a_fall_respawns_at_rest():
    player = Player("playground")
    assert player.until(lambda: player.mishaps, move=SOUTH)
    assert player.mishaps == ["fell"]
    assert player.feet == player.running.scene.spawn
    assert player.hero.velocity == (0, 0, 0)


def test_bodies_are_where_the_time_says_at_any_tick_rate():
    slow, fast = Player("platforms").running, Player("platforms").running
    for running, ticks in ((slow, 90), (fast, 720)):
        for _ in range(ticks):
            running.tick(Intent(), 3 / ticks)
    for one, other in zip(slow.parts, fast.parts, strict=True):
        assert one.body.position == pytest.approx(other.body.position)
        assert one.body.position == pytest.approx(one.solid.pose_at(3).position)


@pytest.mark.parametrize("dt", [-1, math.nan, math.inf, "soon"])
def test_a_bad_dt_changes_nothing(dt):
    running = Player("platforms").running
    with pytest.raises(ValueError, match="dt"):
        running.tick(Intent(), dt)
    assert running.time == 0


@pytest.mark.parametrize("name", BUILT_IN_SCENES[:6])  # Those that have only plain solids.
def test_a_random_player_is_never_inside_anything(name):
    chance = random.Random(name)
    player = Player(name)
    hero, world = player.hero, player.running.world
    for _ in range(40):
        target = chance.choice(player.running.parts).body.position
        player.go(target.x, target.z, within=3, sprint=True)
        heading = chance.uniform(0, math.tau)
        buttons = {button: chance.random() < 0.4 for button in ("jump", "sprint", "crouch")}
        for _ in range(45):
            player.tick(move=(math.sin(heading), math.cos(heading)), **buttons)
            ends = (player.feet + (0, y, 0) for y in (hero.radius, hero.height - hero.radius))
            assert not world.overlap_capsule(*ends, hero.radius - 0.001), player.feet
