"""Awkward places of a few triangles each, in which a steady push must be free of faults."""

from pathlib import Path

import numpy as np
import pytest
from checker import find_faults
from player import Episode

from surefoot.controller import Intent, Settings
from surefoot.scenes import load_scene

FOLDER = Path(__file__).parent / "places"

# The tick rate, the push and the settings.
PLACES = {
    "step_onto_an_edge_that_slips": (
        60,
        Intent(move=(-0.2723, -0.9622), sprint=True, crouch=True),
        Settings(),
    ),
    "step_onto_a_brink": (60, Intent(move=(1.0, 0.0), sprint=True), Settings()),
    "roll_off_an_edge_into_a_stair": (
        60,
        Intent(move=(-0.7071, 0.7071)),
        Settings(
            radius=0.4388,
            height=3.0,
            walk_speed=2.6654,
            probe_distance=0.2027,
            probe_width=0.6926,
            max_slope=85.0,
            gravity=44.6289,
            max_fall_speed=12.4784,
        ),
    ),
    "edge_that_the_probe_cannot_feel": (
        50,
        Intent(move=(0.9761, 0.2175)),
        Settings(radius=0.6054, height=1.8428, crouch_height=1.8428, max_slope=71.0706),
    ),
    "crease_of_two_leaning_boxes": (50, Intent(move=(-0.9951, -0.0986)), Settings(gravity=3.8206)),
    "pinched_way_down": (
        240,
        Intent(move=(1.0, 0.0), sprint=True),
        Settings(radius=0.3549, skin=0.05, max_slope=13.7157),
    ),
    "shallow_crease": (
        240,
        Intent(move=(0.1414, -0.99)),
        Settings(
            height=1.9482,
            skin=0.0343,
            air_acceleration=100.0,
            max_slope=0.0,
            gravity=1.0,
            fall_gravity_scale=2.7977,
        ),
    ),
    "landing_that_the_ground_refuses": (
        30,
        Intent(move=(0.9069, -0.4214)),
        Settings(max_slope=0.0),
    ),
    "valley_under_a_ceiling": (30, Intent(move=(-0.7288, 0.6847), sprint=True), Settings()),
    "round_trip_over_a_nosing": (
        30,
        Intent(move=(0.6641, 0.7477)),
        Settings(radius=0.3547, probe_distance=0.1936, max_slope=14.932),
    ),
    "crease_with_an_overhang": (
        60,
        Intent(move=(-0.7307, 0.6827), sprint=True),
        Settings(radius=0.5316, max_slope=0.0, gravity=12.9446),
    ),
    "three_rounded_contacts": (
        50,
        Intent(move=(-0.0726, 0.9974)),
        Settings(radius=0.15, max_slope=32.754),
    ),
    "valley_under_an_overhang": (
        30,
        Intent(move=(-0.9925, 0.1225)),
        Settings(radius=0.25, height=0.6873, crouch_height=0.6873, acceleration=154.2482),
    ),
    "crease_of_rounded_faces": (
        120,
        Intent(move=(-0.4821, -0.8761)),
        Settings(
            radius=0.8678,
            height=2.0,
            crouch_height=2.0,
            air_acceleration=90.5224,
            max_slope=13.0761,
            gravity=1.0,
        ),
    ),
    "bump_with_no_snap": (
        30,
        Intent(move=(-0.3112, 0.9503)),
        Settings(
            radius=0.4321,
            skin=0.0364,
            air_acceleration=86.5023,
            probe_distance=0.0026,
            gravity=52.9727,
            fall_gravity_scale=3.0,
        ),
    ),
    "pushing_along_a_rounded_nosing": (60, Intent(move=(0.3715, -0.9284)), Settings()),
    "off_a_perch_into_a_steep_face": (
        30,
        Intent(move=(0.6349, 0.7726)),
        Settings(radius=0.4959, height=1.8245, skin=0.0453, max_slope=0.0),
    ),
    "walking_straight_up_an_edge": (
        30,
        Intent(move=(0.0979, -0.1744)),
        Settings(radius=0.1254, skin=0.0279, step_height=0.8864),
    ),
    "nosing_beside_a_steep_wall": (60, Intent(move=(-0.9649, 0.2627)), Settings()),
    "dip_beside_a_wall": (
        360,
        Intent(move=(0.7071, 0.7071), sprint=True),
        Settings(radius=0.219, probe_distance=0.001, max_slope=10.517),
    ),
    "pinched_off_a_nosing": (
        30,
        Intent(move=(-1, 0), sprint=True),
        Settings(
            radius=0.606,
            crouch_height=1.212,
            skin=0.003,
            probe_distance=0,
            fall_gravity_scale=2.745,
        ),
    ),
    "pinched_off_a_brink": (
        30,
        Intent(move=(0.1492, 0.9888), jump=True, sprint=True),
        Settings(probe_distance=0, gravity=52.166, fall_gravity_scale=2.71),
    ),
    "flank_measured_from_another_floor": (
        60,
        Intent(move=(-0.9983, 0.0574)),
        Settings(height=1.8794, probe_distance=0.2298, step_height=0.8518),
    ),
    "fall_into_a_narrow_crease": (
        144,
        Intent(move=(0.975, -0.2222), jump=True),
        Settings(
            radius=0.15,
            skin=0.0239,
            probe_distance=0.2802,
            max_slope=16.5696,
            gravity=57.3035,
            step_height=0.4808,
        ),
    ),
    "flank_beside_a_slope_that_falls_away": (144, Intent(move=(-1.0, 0.0)), Settings()),
    "flank_across_a_narrow_valley": (
        240,
        Intent(move=(-0.5819, 0.8132), sprint=True),
        Settings(radius=0.15, step_height=0.5564),
    ),
    "rock_at_the_foot_of_a_slope": (
        120,
        Intent(move=(0.573, -0.8196)),
        Settings(radius=0.1829, acceleration=12.7266, max_slope=45.7818),
    ),
    "off_a_sharp_top_into_a_pit": (
        120,
        Intent(move=(-0.8512, 0.5248), sprint=True),
        Settings(
            radius=0.1,
            skin=0.05,
            sprint_speed=13.0594,
            acceleration=200.0,
            air_acceleration=2.8424,
            probe_width=0.0615,
            max_slope=0.0,
            gravity=32.0217,
            fall_gravity_scale=1.3026,
            step_height=1.0,
        ),
    ),
    "off_a_sharp_top_with_no_probe": (
        144,
        Intent(move=(0.1636, -0.115)),
        Settings(walk_speed=13.9298, probe_width=0.0, max_slope=0.2078),
    ),
    "steering_up_a_crease_with_an_overhang": (
        50,
        Intent(move=(0.7071, -0.7071)),
        Settings(
            radius=0.2926,
            height=1.0074,
            walk_speed=8.4163,
            air_acceleration=60.7778,
            air_strafe=0.3356,
            probe_distance=0.0107,
            max_slope=30.6584,
            gravity=15.2958,
            fall_gravity_scale=0.6936,
        ),
    ),
    "pinched_between_a_wall_and_an_edge": (
        30,
        Intent(move=(1.0, 0.0), jump=True, sprint=True),
        Settings(height=1.5418, skin=0.0472, jump_height=0.0),
    ),
    "pinched_on_a_crest": (60, Intent(move=(-0.8998, 0.4363)), Settings()),
    "flank_out_of_a_wedge": (120, Intent(move=(-0.0005, 1.0)), Settings()),
    "flank_that_is_measured_twice": (
        360,
        Intent(move=(-0.8351, 0.5501), sprint=True, crouch=True),
        Settings(),
    ),
    "flank_out_of_a_crease": (240, Intent(move=(-0.9665, 0.2566)), Settings()),
    "long_stride_past_a_floating_face": (
        30,
        Intent(move=(-0.3455, -0.9384)),
        Settings(radius=0.6503, acceleration=138.7353, max_slope=85.0),
    ),
    "short_stride_off_a_steep_sheet": (
        30,
        Intent(move=(-0.3482, 0.9374), sprint=True),
        Settings(
            sprint_speed=2.4008,
            probe_width=0.1948,
            max_slope=85.0,
            snap_distance=0.0,
            gravity=3.1009,
            step_height=0.0,
        ),
    ),
    "short_stride_over_a_sharp_top": (
        30,
        Intent(move=(0.2913, -0.9566), sprint=True),
        Settings(radius=0.3211, skin=0.0476, max_slope=0.0, gravity=60.0, step_min_depth=0.3872),
    ),
    "over_a_sharp_top_before_a_far_tread": (
        144,
        Intent(move=(0.9978, 0.066), sprint=True),
        Settings(
            radius=0.1,
            height=1.9819,
            skin=0.0384,
            sprint_speed=0.5312,
            acceleration=71.7355,
            max_slope=0.0,
            snap_distance=0.8885,
            step_min_depth=0.4594,
        ),
    ),
    "up_the_side_of_a_steep_sheet": (
        30,
        Intent(move=(-0.9632, -0.2686), sprint=True, crouch=True),
        Settings(
            radius=0.15,
            crouch_speed=0.1201,
            air_acceleration=0.0,
            max_slope=85.0,
            snap_distance=0.0,
            step_height=0.0,
        ),
    ),
    "off_a_flank_into_a_ditch": (144, Intent(move=(-0.512, 0.859)), Settings()),
    "bank_beyond_a_wedge": (30, Intent(move=(0.9342, -0.3567)), Settings(walk_speed=9.3954)),
    "off_a_perch_beside_a_wall": (
        60,
        Intent(move=(0.8937, -0.4487)),
        Settings(radius=0.4225, skin=0.0161, air_acceleration=72.4996, probe_distance=0.2497),
    ),
    "gentle_top_in_line_with_a_far_slope": (
        50,
        Intent(move=(-0.5247, 0.8513), sprint=True),
        Settings(acceleration=1.0, max_slope=7.9531, step_height=0.7472),
    ),
    "wedged_beside_a_swinging_plate": (
        144,
        Intent(move=(-0.9999, 0.0146), sprint=True),
        Settings(),
    ),
    "down_a_flank_with_a_level_top": (
        30,
        Intent(move=(0.4469, -0.8946)),
        Settings(
            radius=0.3167,
            skin=0.001,
            walk_speed=1.7318,
            acceleration=6.687,
            air_acceleration=12.5583,
            air_strafe=0.74,
            probe_distance=0.297,
            max_slope=4.3292,
            gravity=34.8957,
            fall_gravity_scale=1.5688,
            step_height=0.9259,
        ),
    ),
    "short_stride_off_a_flank_toward_a_wall": (
        30,
        Intent(move=(0.9041, 0.4274)),
        Settings(skin=0.0399, acceleration=101.6106, max_slope=0.9586, snap_distance=1.0),
    ),
    "step_and_walk_that_part_under_a_roof": (
        60,
        Intent(move=(0.68, -0.7332)),
        Settings(
            radius=0.7554, height=1.5108, skin=0.024, acceleration=140.3879, max_slope=30.7899
        ),
    ),
    "flank_with_a_wall_behind_its_top": (
        60,
        Intent(move=(-0.9883, 0.1522), sprint=True),
        Settings(
            acceleration=187.9819,
            max_slope=25.1924,
            radius=0.1698,
            skin=0.0482,
            sprint_speed=1.7847,
            step_min_depth=0.1266,
        ),
    ),
    "along_a_rising_edge_under_an_overhang": (
        360,
        Intent(move=(0.9226, 0.3858)),
        Settings(radius=0.1, step_min_depth=0.1664),
    ),
    "flank_that_rises_away_to_one_side": (
        50,
        Intent(move=(0.9867, -0.1624), crouch=True),
        Settings(crouch_height=1.0996, max_slope=17.7984, skin=0.0311, step_height=1.0),
    ),
    "back_up_a_gentle_flank": (
        60,
        Intent(move=(0.9015, 0.4327)),
        Settings(acceleration=18.0519, max_slope=7.089, step_height=1.0),
    ),
    "along_a_wall_and_off_a_flank": (60, Intent(move=(0.5953, -0.8035)), Settings()),
    "off_a_flank_over_a_crease_that_leads_back": (
        30,
        Intent(move=(0.9675, -0.2528)),
        Settings(radius=0.15, probe_distance=0.2257, max_slope=0.0),
    ),
}

# Seconds on the scene's clock at the start, where something moves.
START_TIMES = {"wedged_beside_a_swinging_plate": 0.5486}
# Here something higher than a step is in the way, so the character must come to rest nearby.
DEAD_ENDS = {"valley_under_a_ceiling", "valley_under_an_overhang"}
# Here nothing higher than a step holds it back, so it must get clear.
WAYS_OUT = {
    "step_onto_a_brink",
    "roll_off_an_edge_into_a_stair",
    "crease_of_two_leaning_boxes",
    "pinched_way_down",
    "landing_that_the_ground_refuses",
    "crease_with_an_overhang",
    "bump_with_no_snap",
    "off_a_perch_into_a_steep_face",
    "dip_beside_a_wall",
    "flank_beside_a_slope_that_falls_away",
    "flank_across_a_narrow_valley",
    "rock_at_the_foot_of_a_slope",
    "off_a_sharp_top_into_a_pit",
    "off_a_sharp_top_with_no_probe",
    "off_a_flank_into_a_ditch",
    "gentle_top_in_line_with_a_far_slope",
}


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.toml")))
def test_a_steady_push_is_free_of_faults(name):
    rate, intent, settings = PLACES[name]
    scene = load_scene(FOLDER / f"{name}.toml")
    log = Episode(scene, rate, settings, time=START_TIMES.get(name, 0.0)).hold(intent, 120)
    assert find_faults(log) == []
    strayed = np.linalg.norm(log.position - log.position[0], axis=1)
    if name in DEAD_ENDS:
        assert strayed.max() < log.radius[0] and log.grounded[-1]
        assert np.ptp(log.position[-10:], axis=0).max() < 1e-6
    elif name in WAYS_OUT:
        assert strayed.max() > log.radius[0]
