"""The route of the `traversal` scene uses every obstacle, and its signs tell the truth."""

from collections import defaultdict
from itertools import groupby

import pytest
from scene_player import EAST, NORTH, SOUTH, WEST, Player

from surefoot.scenes import RunningScene, load_scene
from surefoot.scenes.checking.tour import DT, walk_route

SUGGESTED = {"ledge_hang": True, "wall_jump": True}


@pytest.fixture(scope="module")
def tour():
    """The scene after its tour, and the feet's places by the mode and the solid that is touched."""
    running, places, kicks = RunningScene(load_scene("traversal")), defaultdict(list), []
    hero = running.hero

    def tick(intent, yaw):
        wall = None if hero.grounded else hero.wall
        mishap = running.tick(intent, DT)
        touched = hero.ground or hero.hold
        places[hero.mode, touched and touched.body.user_data.name].append(hero.position)
        if wall and any(event.kind == "jumped" for event in hero.events):
            kicks.append(wall.body.user_data.name)
        return mishap

    result = walk_route(running, tick)
    assert result.arrived, result.message
    return running, places, kicks


def span(places, axis):
    values = [getattr(place, axis) for place in places]
    return max(values) - min(values)


def test_the_tour_skates_swims_climbs_and_shimmies(tour):
    _, places, _ = tour
    assert span(places["grounded", "ice"], "x") > 4
    assert span(places["swimming", None], "x") > 14
    assert max(feet.y for feet in places["swimming", None] if 1.5 < feet.x < 2.5) < -2.3  # the weir
    assert span(places["climbing", "ladder"], "y") > 3.3
    assert span(places["hanging", "cornice"], "x") > 9


def test_the_tour_goes_up_through_each_grating(tour):
    stood = tour[1]["grounded", "grating"]
    assert [height for height, _ in groupby(round(feet.y, 1) for feet in stood)] == [4.5, 5.5, 6.5]
    assert ("hanging", "grating") not in tour[1]


def test_the_tour_kicks_off_both_sides_of_the_shaft(tour):
    assert tour[2] == ["shaft west", "wall", "shaft west"]


def test_the_tour_reaches_every_checkpoint(tour):
    running = tour[0]
    names = [body.name.split()[0] for body in running.checkpoints.reached]
    assert names == ["beach", "bank", "deck", "top"]
    assert running.respawn_point.position == pytest.approx((-1.5, 10, 13.5), abs=0.02)


@pytest.mark.parametrize("setting", SUGGESTED)
def test_the_route_needs_what_the_scene_suggests(setting):
    running = Player("traversal", **SUGGESTED | {setting: False}).running
    assert running.scene.settings == SUGGESTED
    assert not walk_route(running).arrived


@pytest.mark.parametrize("name", ["ladder", "leaning ladder", "wall bars"])
def test_each_ladder_leads_to_the_terrace(name):
    player = Player("traversal", **SUGGESTED)
    player.place((player.body(name).position.x, 0, 5))
    assert player.until(lambda: player.standing_on == "terrace", within=4, move=NORTH)


def test_the_pools_ladder_and_the_weir_lead_out_of_the_water():
    player = Player("traversal", at=(4.7, -1.7, 4.5), **SUGGESTED)
    assert player.until(lambda: player.hero.mode == "climbing", within=2, move=SOUTH)
    assert player.until(lambda: player.standing_on == "floor", within=2, move=SOUTH)
    player.place((0, -1.7, 5))
    assert player.until(lambda: player.standing_on == "weir", within=3, move=EAST)


def test_the_current_carries_a_swimmer():
    player = Player("traversal", at=(-4, -1.65, 5), **SUGGESTED)
    player.hold(2)
    assert player.hero.velocity == pytest.approx((1, 0, 0), abs=0.01)


def test_crouch_and_jump_drop_through_one_grating():
    player = Player("traversal", at=(10, 6.5, 10), **SUGGESTED)
    player.hold(0.05, crouch=True, jump=True)
    player.hold(1)
    assert (player.standing_on, player.feet.y) == ("grating", pytest.approx(5.5, abs=0.02))


def test_the_diving_board_is_over_deep_water():
    player = Player("traversal", at=(5.2, 10, 11), **SUGGESTED)
    assert player.until(lambda: player.hero.mode == "swimming", within=4, move=(0, -0.6))
    assert player.until(lambda: player.standing_on == "weir", within=8, move=WEST)
