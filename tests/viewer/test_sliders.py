"""Whatever the panel's sliders can reach is safe, even wedged in a corner or under a roof."""

import math
import random

import pytest
from scene_player import NORTH, Player

from surefoot.controller import Settings
from surefoot.controller.data.fields import describe
from surefoot.controller.data.settings import adjusted
from surefoot.viewer.player.eye import Eye

TIGHT_SPOTS = {
    "corner": (-11, 0, 3.5),
    "gap": (6.3, 0, 4.2),
    "low ceiling": (10.5, 0, 4),
    "sloping ceiling": (14.5, 0, 4),
}


@pytest.mark.parametrize("spot", TIGHT_SPOTS)
def test_no_combination_crashes_or_leaves_the_capsule_in_a_wall(spot):
    chance = random.Random(spot)
    fields = [field for field in describe(Settings) if field.kind != "mask"]
    player = Player("walls", at=TIGHT_SPOTS[spot])
    hero, world = player.hero, player.running.world
    eye = Eye(world, hero)
    for _ in range(600):
        field = chance.choice(fields)
        values = {
            "number": (*field.slider, chance.uniform(*field.slider)),
            "count": field.slider,
            "switch": (True, False),
            "choice": field.choices,
        }[field.kind]
        hero.settings = adjusted(hero.settings, field.name, chance.choice(values))
        east, _, north = (a - b for a, b in zip(TIGHT_SPOTS[spot], player.feet, strict=True))
        move = NORTH if math.hypot(east, north) < 1 else (east, north)
        player.hold(0.05, move=move, jump=chance.random() < 0.2, crouch=chance.random() < 0.2)

        x, y, z = player.feet
        ends = ((x, y + hero.radius, z), (x, y + hero.height - hero.radius, z))
        assert not world.overlap_capsule(*ends, hero.radius - 0.001), (player.feet, hero.settings)
        assert all(map(math.isfinite, eye.follow(0.05).position))
