import math

import numpy as np
import pytest
from course import (
    GRAVITY,
    RADIUS,
    REACH,
    SKIN,
    Conditions,
    Course,
    at_any_speed,
    everywhere,
    toward,
    turned,
)

from surefoot.controller import Character, Intent, Settings
from surefoot.world import World


def speeds_of(run, course):
    return np.linalg.norm(np.diff(run.positions, axis=0), axis=1) / course.dt


def rest_height(degrees, z):
    """Of the feet on a plane that rises from z = 0."""
    angle = math.radians(degrees)
    return z * math.tan(angle) + REACH / math.cos(angle) - RADIUS


@everywhere
@at_any_speed
@pytest.mark.parametrize("angle", [0, 45, 20])
def test_tiles_are_one_flat_floor(conditions, speed, angle):
    course = Course(conditions, floor=False)
    tile = speed / 4
    for x in range(-2, 6):
        for z in range(-2, 6):
            course.block((x * tile, -1, z * tile), ((x + 1) * tile, 0, (z + 1) * tile))
    run = course.start(walk_speed=speed, acceleration=1e6).run(1.2, toward(angle))
    assert run.always_grounded
    assert run.heights == pytest.approx(SKIN, abs=1e-6)
    assert speeds_of(run, course) == pytest.approx(speed, rel=1e-4)


@everywhere
@at_any_speed
def test_smooth_terrain_keeps_ground_and_speed(conditions, speed):
    course = Course(conditions, floor=False)
    x, z = np.meshgrid(*[np.arange(-20, 20.1, 0.5)] * 2)
    course.plan.add_height_field(0.8 * np.sin(x * 0.7) * np.cos(z * 0.6), spacing=0.5)
    course.start((0, 0.1, 0), walk_speed=speed, acceleration=1e6).run(0.5)
    run = course.run(min(15 / speed, 8), toward(25))
    assert run.always_grounded
    assert speeds_of(run, course) == pytest.approx(speed, rel=0.05)


@everywhere
@pytest.mark.parametrize("degrees", [10, 35, 49.9])
def test_standing_on_a_slope_does_not_drift(conditions, degrees):
    course = Course(conditions)
    course.slope(degrees)
    course.start((0, rest_height(degrees, 5), 5)).tick()
    for _ in range(60 * conditions.rate):
        course.hero.step(Intent(), course.dt)
    assert course.hero.grounded
    assert course.position == pytest.approx((0, rest_height(degrees, 5), 5), abs=1e-5)


@everywhere
@at_any_speed
@pytest.mark.parametrize("degrees", [15, 30, 49])
@pytest.mark.parametrize("angle", [0, 50])
def test_speed_is_along_the_surface_over_a_hill(conditions, speed, degrees, angle):
    course = Course(conditions)
    course.slope(degrees, z=0.5, run=1.2)
    course.block((-100, 0, 1.7), (100, 1.2 * math.tan(math.radians(degrees)), 2.3))
    course.slope(degrees, z=3.5, run=1.2, heading=180)
    course.start(walk_speed=speed, acceleration=1e6)
    run = course.run(60, toward(angle), until=lambda now: now.position.z > 4.2)
    assert run[-1].position.y == pytest.approx(SKIN)
    assert run.always_grounded
    assert run.count_of("landed") == 0
    speeds = speeds_of(run, course)
    # Away from the bends, where a tick covers a chord and not its path, the speed is exact.
    grades = np.abs(np.diff(run.heights) / np.diff(run.positions[:, 2]))
    on_slope = np.isclose(grades, math.tan(math.radians(degrees)), rtol=1e-6)
    assert on_slope.any()
    assert speeds[on_slope] == pytest.approx(speed, rel=1e-3)
    assert speeds.mean() == pytest.approx(speed, rel=0.05)


@everywhere
@at_any_speed
def test_a_sharp_ridge_keeps_the_ground(conditions, speed):
    course = Course(conditions)
    course.slope(45, z=0.5, run=1)
    course.slope(45, z=2.5, run=1, heading=180)
    run = course.start(walk_speed=speed).run(60, (0, 1), until=lambda now: now.position.z > 3)
    assert run.always_grounded
    assert run[-1].position.z > 3


@everywhere
@at_any_speed
@pytest.mark.parametrize("degrees", [51, 60, 85])
@pytest.mark.parametrize("angle", [0, 30, 75])
def test_a_steep_slope_is_a_wall(conditions, speed, degrees, angle):
    course = Course(conditions)
    course.slope(degrees, z=0.33, run=3)
    run = course.start(walk_speed=speed).run(3, toward(angle))
    assert run.always_grounded
    assert run.heights == pytest.approx(SKIN, abs=1e-5)
    assert run[-1].velocity.x == pytest.approx(speed * toward(angle)[0], rel=0.02, abs=1e-4)


@everywhere
@pytest.mark.parametrize("lean", [-30, 10, 35])
@pytest.mark.parametrize("aim", [0, 0.1, 0.5])
def test_a_leaning_trunk_is_not_climbed(conditions, lean, aim):
    course = Course(conditions)
    course.plan.add_cylinder((0, 0, 2), 0.5, 10, rotation=turned(x=lean))
    run = course.start((aim, 0, 0)).run(2, (0, 1))
    assert run.always_grounded
    assert run.heights == pytest.approx(SKIN, abs=1e-5)


@everywhere
@pytest.mark.parametrize("degrees", [52, 70])
@pytest.mark.parametrize("air_acceleration", [0, 15, 1e6])
@pytest.mark.parametrize("move", [(0, 0), (0, 1)])
def test_slides_down_a_steep_slope_as_gravity_gives(conditions, degrees, air_acceleration, move):
    course = Course(conditions)
    course.slope(degrees)
    start = (0, rest_height(degrees, 20), 20)
    run = course.start(start, air_acceleration=air_acceleration).run(1, move)
    assert {sample.mode for sample in run} == {"sliding"}
    along = GRAVITY * math.sin(math.radians(degrees)) / 2
    assert (run[-1].position - start).length() == pytest.approx(along, rel=0.01)


@everywhere
@pytest.mark.parametrize("degrees", [40, 70])
def test_the_top_edge_of_a_walkable_slope_is_no_drop_from_its_own_side(conditions, degrees):
    course = Course(conditions)
    course.slope(degrees, run=1)
    settings = {"max_slope": 78, "probe_width": 0, "snap_distance": 0, "step_height": 0}
    course.start((0, 0, -0.5), walk_speed=1, **settings)
    run = course.run(10, toward(45), until=lambda now: now.position.z > 0.95)
    assert run.always_grounded and run[-1].position.z > 0.95


def v_course(conditions, degrees=60):
    course = Course(conditions, floor=False)
    course.slope(degrees, run=3)
    course.slope(degrees, run=3, heading=180)
    return course


@everywhere
@at_any_speed
@pytest.mark.parametrize("degrees", [55, 75])
def test_a_v_is_ground(conditions, speed, degrees):
    course = v_course(conditions, degrees).start((0, 3, 0.2), walk_speed=speed)
    course.run(2)
    rest = course.run(1)
    assert rest.always_grounded
    assert rest.positions == pytest.approx(
        np.tile((0, rest_height(degrees, 0), 0), (len(rest), 1)), abs=1e-4
    )

    for angle in (90, 60):
        along = course.run(1.5, toward(angle))
        assert along.always_grounded
        assert along[-1].velocity.x == pytest.approx(speed * toward(angle)[0], rel=0.02)
    course.run(0.5)
    peak = course.run(0.5, jump=True).heights.max()
    assert peak - rest_height(degrees, 0) == pytest.approx(1.2, abs=0.01)


@everywhere
@pytest.mark.parametrize("sides", [3, 4, 16])
def test_a_pit_is_ground(conditions, sides):
    course = Course(conditions, floor=False)
    rim = [(2 * x, 8, 2 * z) for x, z in map(toward, np.arange(sides) * 360 / sides)]
    course.plan.add_mesh([*rim, (0, 0, 0)], [(i, (i + 1) % sides, sides) for i in range(sides)])
    course.start((0.2, 6, 0.1)).run(3)
    for move in ((0, 0), (0.6, 0.8)):
        rest = course.run(1, move)
        assert rest.always_grounded
        assert np.ptp(rest.positions, axis=0).max() < 1e-4
    assert course.run(0.2, jump=True).count_of("jumped") == 1


def cliff(conditions):
    course = Course(conditions, floor=False)
    course.block((-100, -50, -20), (100, 0, 0))
    return course


@everywhere
@pytest.mark.parametrize("past", [0.01, RADIUS / 2])
def test_stands_with_its_centre_past_an_edge(conditions, past):
    course = cliff(conditions).start((0, 0.02, past))
    course.run(0.5)
    run = course.run(3)
    assert run.always_grounded
    expected = (0, math.sqrt(REACH**2 - past**2) - RADIUS, past)
    assert run[-1].position == pytest.approx(expected, abs=1e-5)


@everywhere
@pytest.mark.parametrize("speed", [0.3, 1, 2, 2.6, 3.2, 5, 12])
@pytest.mark.parametrize("angle", [0, 60])
def test_running_off_an_edge_is_a_clean_fall(conditions, speed, angle):
    course = cliff(conditions).start((0, 0, -0.53), walk_speed=speed, acceleration=1e6)
    run = course.run(20, toward(angle), until=lambda now: now.position.y < -2)
    grounded = [sample.grounded for sample in run]
    assert grounded == sorted(grounded, reverse=True)
    assert run.count_of("landed") == 0
    crossing = 0.53 / (speed * toward(angle)[1])
    falling = np.maximum(np.arange(1, len(run) + 1) * course.dt - crossing, 0)
    assert run[-1].position.y < -2
    assert (run.heights >= SKIN - GRAVITY * falling**2 / 2 - 1e-6).all()


@everywhere
@pytest.mark.parametrize("scale", [0.4, 1, 2])
@pytest.mark.parametrize("run_up", [0.5, 0.53, 0.56, 0.59])
@pytest.mark.parametrize("angle", [0, 50])
def test_a_fast_run_falls_from_where_its_centre_crossed_the_edge(conditions, scale, run_up, angle):
    """Or the gap that can be run over would depend on where in a tick the edge came."""
    settings = {"walk_speed": 8, "acceleration": 1e6, "fall_gravity_scale": scale}
    course = cliff(conditions).start((0, 0, -run_up), **settings)
    run = course.run(1, toward(angle), until=lambda now: now.position.y < -1)
    crossing = run_up / (8 * toward(angle)[1])
    falling = np.maximum(np.arange(1, len(run) + 1) * course.dt - crossing, 0)
    assert run[-1].velocity.y == pytest.approx(-scale * GRAVITY * falling[-1], abs=1e-4)
    assert (run.heights >= SKIN - scale * GRAVITY * falling**2 / 2 - 1e-6).all()


@everywhere
@pytest.mark.parametrize("run_up", [0.1, 0.103, 0.106])
def test_creeping_off_an_edge_is_no_faster_than_the_edge_lets_it_sink(conditions, run_up):
    settings = {"walk_speed": 0.3, "gravity": 60, "fall_gravity_scale": 3}
    course = cliff(conditions).start((0, 0, -run_up), **settings)
    run = course.run(3, (0, 1), until=lambda now: not now.grounded)
    # It leaves before 45°, where it sinks as fast as it walks. A tick may end at twice its mean.
    assert not run[-1].grounded and -2 * 0.3 < run[-1].velocity.y < 0


@pytest.mark.parametrize(("drop", "snaps"), [(0.48, True), (0.55, False)])
def test_snaps_down_no_further_than_snap_distance(drop, snaps):
    course = Course(Conditions())
    course.block((-5, 0, -5), (5, drop, 1))
    run = course.start((0, drop, 0)).run(1, (0, 1))
    assert run.always_grounded == snaps
    assert run[-1].position.y == pytest.approx(SKIN)


def test_a_probe_of_no_width_falls_as_soon_as_the_centre_is_past():
    run = cliff(Conditions()).start((0, 0, 0.05), probe_width=0).run(2)
    assert run[-1].position.y < -2


@everywhere
def test_landing_reports_the_speed_and_does_not_slip(conditions):
    course = Course(conditions)
    course.slope(40)
    run = course.start((0, rest_height(40, 5) + 5, 5)).run(1.5)
    (landing,) = [event for sample in run for event in sample.events]
    assert landing.kind == "landed"
    assert landing.speed == pytest.approx(math.sqrt(2 * GRAVITY * 5), rel=0.01)
    assert course.position == pytest.approx((0, rest_height(40, 5), 5), abs=1e-5)


def test_masks_choose_what_blocks_and_what_is_ground():
    world = World()
    world.add_box((0, -0.5, 0), (9, 1, 9), layer=3)
    ghost = Character(world, Settings(collision_mask=~(1 << 3)))
    skater = Character(world, Settings(ground_mask=1))
    for _ in range(60):
        ghost.step(Intent(), 1 / 60)
        skater.step(Intent(jump=True), 1 / 60)
    assert ghost.position.y == pytest.approx(-GRAVITY / 2)
    assert skater.position.y == pytest.approx(SKIN)
    assert (skater.grounded, skater.ground) == (False, None)


@everywhere
def test_steering_across_a_slide_is_no_faster_than_the_wish(conditions):
    course = Course(conditions)
    course.slope(60, run=60)
    course.start((0, rest_height(60, 50), 50), walk_speed=1, air_acceleration=100)
    assert 0.5 < course.run(2, toward(135))[-1].velocity.x <= 1 + 1e-6


@everywhere
def test_in_a_groove_the_contacts_are_its_steep_faces_and_the_ground_is_level(conditions):
    course = Course(conditions)
    course.slope(70, run=2)
    course.slope(70, run=2, heading=180)
    course.start((0, 1, 0), ledge_grab=False).run(1)
    hero, up = course.hero, course.vector((0, 1, 0))
    assert hero.ground.normal == pytest.approx(up, abs=1e-6)
    rises = [np.dot(contact.normal, up) for contact in hero.contacts]
    assert rises and rises == pytest.approx([math.cos(math.radians(70))] * len(rises), abs=1e-6)


@everywhere
def test_a_capsule_that_has_widened_against_a_steep_slope_walks_along_its_foot(conditions):
    course = Course(conditions)
    course.slope(56, run=2)
    course.start((0, 0.01, -0.5), radius=0.15, probe_distance=0.3, walk_speed=0.5)
    course.run(1.5, move=(0, 1))
    course.hero.settings = course.hero.settings.replace(radius=0.3)
    course.run(1, move=(0.8, 0.6))
    foot = -0.31 * math.tan(math.radians(56 / 2))
    assert course.position[1:] == pytest.approx((0.01, foot), abs=1e-4)
    assert course.position[0] > 0.3


@pytest.mark.parametrize("rate", [30, 60])
@pytest.mark.parametrize("run_up", [0, 0.02, 0.04, 0.06])
def test_sinking_onto_a_narrow_top_and_off_it_gains_only_what_a_fall_does(rate, run_up):
    course = Course(Conditions(rate), floor=False)
    outline = ((-2, 0), (0, 2), (0.1, 2), (0.1, 0))
    course.plan.add_hull([(x, y, z) for z, y in outline for x in (-9, 9)])
    course.start((0, 1.64 + run_up, run_up - 0.5), snap_distance=0, max_slope=80, walk_speed=3)
    run = course.run(1, (0, 1), until=lambda each: each.position.z > -0.1 and not each.grounded)
    pull = GRAVITY * course.hero.settings.fall_gravity_scale
    dropped = run.heights.max() - run[-1].position.y
    assert 0 < -run[-1].velocity.y <= math.sqrt(2 * pull * dropped) + pull * course.dt
