"""Awkward moments that no push from rest finds, so the start of a soak's episode is played."""

import pytest
from checker import find_faults
from player import play_episode
from twins import find_mismatches

# The seed, and the ticks to play.
EPISODES = {
    "refused_walk_that_could_settle_backward": (541623, 260),
    "carried_into_a_corner_on_the_rim_of_a_turntable": (641147, 220),
    "step_onto_an_edge_that_a_wall_leads_back_off": (672114, 2500),
    "landing_on_a_flank_that_the_way_down_misses": (680473, 1300),
    "step_under_a_roof_that_rises_ahead": (692169, 80),
    "slip_from_the_height_of_a_step": (691124, 1100),
    "slip_on_every_substep": (712011, 2500),
    "standing_up_in_the_air_just_before_a_slip": (732036, 310),
    "leaving_a_steep_slope_for_an_edge_with_no_snap": (742393, 2110),
    "walking_against_a_slow_squeeze": (750578, 870),
    "up_a_slope_and_over_an_edge_beside_it_in_one_tick": (751973, 890),
    "carried_over_a_thin_rail_in_one_tick": (770862, 1535),
    "wedged_at_the_foot_of_a_ridge_that_is_too_high": (783762, 2280),
    "standing_up_beside_a_wall_just_before_a_slip": (792454, 1090),
    "step_and_walk_that_zigzag_with_no_probe": (751992, 2040),
    "step_that_only_goes_aside_under_a_roof": (800306, 1615),
}


@pytest.mark.parametrize("name", EPISODES)
def test_an_episode_is_free_of_faults(name):
    seed, ticks = EPISODES[name]
    scene_name, log = play_episode(seed, [], ticks)
    assert scene_name == "clutter"
    assert find_faults(log) == []


TWINS = {
    "perch_before_an_upright_wall_that_is_touched_at_any_height": 732243,
    "step_beside_a_walk_that_is_stopped_but_for_rounding": 781530,
}


@pytest.mark.parametrize("name", TWINS)
def test_an_episode_is_the_same_in_its_twins(name):
    seed = TWINS[name]
    _, log = play_episode(seed, [], 2500)
    assert [each.fault for each in find_mismatches(log, seed, ("turned", "recut"), 1)] == []
