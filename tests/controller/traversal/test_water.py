import numpy as np
import pytest
from course import CONDITIONS, HEIGHT, REACH, SKIN, Conditions, everywhere, toward, turned
from venue import BACK, FORWARD, RIGHT, Venue, modes_of, spread_of

from surefoot.controller import Settings

SURFACE, SPEED = 5.0, Settings().swim_speed
AFLOAT = SURFACE - 0.72 * HEIGHT


def pool(conditions, surface=SURFACE):
    venue = Venue(conditions)
    venue.water = venue.body((-60, -1, -60), (60, surface, 60), water=True)
    return venue


def afloat(venue, **settings):
    venue.start((0, AFLOAT, 0), **settings).until("swimming", 0.1)
    return venue


@everywhere
@pytest.mark.parametrize("start", [0, SURFACE + 3])
def test_it_settles_with_its_head_out_and_does_not_bob(conditions, start):
    venue = pool(conditions).start((0, start, 0))
    run = venue.run(4.5)
    assert modes_of(run) == (["airborne", "swimming"] if start else ["swimming"])
    rising = run.heights[run.heights.argmin() :]
    assert np.diff(rising).min() > -1e-9 and rising[-1] == pytest.approx(AFLOAT, abs=0.002)


@pytest.mark.parametrize(("radius", "height"), [(0.1, 0.3), (0.5, 3.5), (0.4, 0.8)])
def test_any_size_floats_with_its_head_out(radius, height):
    venue = pool(CONDITIONS[0]).start((0, SURFACE, 0), radius=radius, height=height)
    assert modes_of(venue.run(4)) == ["airborne", "swimming"]
    assert venue.position.y == pytest.approx(SURFACE - 0.72 * height, abs=0.002)


@everywhere
def test_crouch_dives_and_jump_rises_to_the_surface_and_no_further(conditions):
    venue = afloat(pool(conditions))
    assert venue.run(0.6, crouch=True)[-1].velocity == pytest.approx((0, -SPEED, 0), abs=1e-6)
    venue.run(1, crouch=True)
    assert venue.position.y == pytest.approx(SKIN, abs=1e-4)
    assert venue.run(0.6, jump=True)[-1].velocity == pytest.approx((0, SPEED, 0), abs=1e-6)
    run = venue.run(2.5, jump=True)
    assert modes_of(run) == ["swimming"] and run.count_of("jumped") == 0
    assert run.heights.max() == pytest.approx(AFLOAT, abs=0.002) and not venue.hero.can_jump


@everywhere
@pytest.mark.parametrize("crouch", [False, True])
def test_shallow_water_is_waded(conditions, crouch):
    assert pool(conditions, surface=1.2).start().run(0.5, FORWARD, crouch=crouch).always_grounded


@pytest.mark.parametrize("depth", np.arange(1.1, 1.4, 0.02))
def test_no_depth_makes_it_flicker(depth):
    run = pool(CONDITIONS[0], surface=depth).start().run(1.5, FORWARD)
    assert modes_of(run) == ["swimming" if depth - SKIN > 0.68 * HEIGHT else "grounded"]


@everywhere
def test_a_current_carries_it_and_adds_to_its_swimming(conditions):
    venue = pool(conditions)
    venue.water.surface_velocity = (2, 0, 0)
    assert afloat(venue).run(0.6)[-1].velocity == pytest.approx((2, 0, 0), abs=0.02)
    run = venue.run(0.6, FORWARD)
    assert (run[-1].position - run[-2].position) / venue.dt == pytest.approx((2, 0, 3), abs=0.02)


@everywhere
@pytest.mark.parametrize(("east", "west"), [(1, 1), (5, 5), (4, 0.5)])
def test_it_comes_to_rest_between_opposing_currents(conditions, east, west):
    venue = Venue(conditions)
    venue.body((-60, -1, -60), (1, SURFACE, 60), water=True).surface_velocity = (east, 0, 0)
    venue.body((1, -1, -60), (60, SURFACE, 60), water=True).surface_velocity = (-west, 0, 0)
    afloat(venue).run(8)
    assert spread_of(venue.run(0.5)) < 1e-4
    # The blend is linear over two radii, so this is where it is zero.
    balance = 1 + Settings().radius * (east - west) / (east + west)
    assert venue.position.x == pytest.approx(balance, abs=1e-3)


def test_a_current_holds_it_still_against_a_wall():
    venue = pool(CONDITIONS[0])
    venue.block((1, 0, -9), (2, 20, 9))
    venue.water.surface_velocity = (8, 0, 0)
    afloat(venue).run(2)
    assert spread_of(venue.run(0.5)) < 1e-4
    assert venue.position.x == pytest.approx(1 - REACH, abs=0.021)


@everywhere
@pytest.mark.parametrize("above", [-1.25, -1.1, -0.95, -0.5, 0, 0.55])
def test_it_climbs_out_at_a_bank(conditions, above):
    venue = pool(conditions)
    venue.block((-9, 0, 1), (9, SURFACE + above, 30))
    run = afloat(venue).run(3, FORWARD, until=lambda sample: sample.position.z > 2)
    assert venue.position.z > 2 and "airborne" not in modes_of(run) and len(modes_of(run)) <= 3
    assert venue.position.y == pytest.approx(SURFACE + above + SKIN, abs=Settings().probe_distance)
    assert venue.hero.grounded == (above > -1.15)


@everywhere
def test_a_bank_out_of_reach_stops_it(conditions):
    venue = pool(conditions)
    venue.block((-9, 0, 1), (9, AFLOAT + 1.95, 30))
    afloat(venue).run(1.5, FORWARD, jump=True)
    run = venue.run(0.3, FORWARD, jump=True)
    assert modes_of(run) == ["swimming"] and spread_of(run) < 1e-4


@pytest.mark.parametrize("degrees", [60, 75])
@pytest.mark.parametrize("above", [0.4, 3])
def test_a_steep_bank_is_mantled_if_it_is_low_and_never_swum_up(degrees, above):
    venue, top = pool(CONDITIONS[0]), SURFACE + above
    run = top / np.tan(np.radians(degrees))
    venue.slope(degrees, z=0, run=run)
    venue.block((-9, 0, run), (9, top, 30))
    swim = afloat(venue).run(3, FORWARD)
    assert modes_of(swim) == ["swimming", "mantling", "grounded"][: 3 if above < 1 else 1]
    assert above < 1 or swim.heights.max() < AFLOAT + 0.1


@everywhere
@pytest.mark.parametrize("shore", [8, 45, "stairs"])
def test_it_walks_out_up_a_beach_and_back_in(conditions, shore):
    venue = pool(conditions, surface=1.6)
    if shore == "stairs":
        for step in range(10):
            venue.block((-9, 0, 1 + 0.3 * step), (9, 0.22 * (step + 1), 30))
    else:
        venue.slope(shore, z=1)
    venue.start((0, 0.3, 0))
    out = venue.run(4, FORWARD, until=lambda sample: sample.position.y > 1)
    assert modes_of(out) == ["swimming", "grounded"] and venue.position.y > 1
    back = venue.run(4, BACK, until=lambda sample: sample.position.z < 0)
    assert modes_of(back) == ["grounded", "swimming"]


@everywhere
def test_a_ladder_leads_out_of_a_pool_and_back_in(conditions):
    venue = pool(conditions)
    venue.block((-9, 0, 1), (9, SURFACE + 1.5, 30))
    venue.body((-0.3, 0, 0.95), (0.3, SURFACE + 1.5, 1), ladder=True)
    out = afloat(venue).run(3, FORWARD, until=lambda sample: sample.position.z > 1.5)
    assert modes_of(out) == ["swimming", "climbing", "grounded"]
    back = venue.run(3, BACK, until=lambda sample: sample.position.z < 0)
    assert modes_of(back) == ["grounded", "climbing", "swimming"]


@everywhere
def test_waters_that_touch_are_one(conditions):
    venue = Venue(conditions)
    for low, high in (((-9, 0, -9), (9, 2, 9)), ((-9, 2, -9), (0, 5, 9)), ((0, 2, -9), (9, 5, 9))):
        venue.body(low, high, water=True)
    run = venue.start((-1, 0, 0)).run(1, RIGHT, jump=True)
    assert modes_of(run + venue.run(2)) == ["swimming"]
    assert venue.position.y == pytest.approx(AFLOAT, abs=0.002)


@everywhere
def test_a_ceiling_under_water_holds_it_down_until_it_swims_clear(conditions):
    venue = pool(conditions)
    venue.block((-1, 2.5, -1), (1, 9, 1))
    venue.start().run(1, jump=True)
    assert spread_of(venue.run(0.2, jump=True)) < 1e-6
    assert venue.position.y == pytest.approx(2.5 - HEIGHT - SKIN, abs=1e-4)
    assert modes_of(venue.run(2, RIGHT, jump=True)) == ["swimming"]
    assert venue.position.y > AFLOAT - 0.1


@everywhere
def test_water_breaks_a_high_dive(conditions):
    venue = pool(conditions, surface=8).start((0, 20, 0))
    run = venue.run(2.2)
    assert modes_of(run) == ["airborne", "swimming"] and run.count_of("landed") == 0
    assert 1 < run.heights.min() < 5


@pytest.mark.parametrize("heading", range(15, 80, 10))
def test_it_rests_in_a_corner_of_the_bottom(heading):
    venue = pool(CONDITIONS[0])
    venue.block((-9, 0, 1), (9, 9, 2))
    venue.body((-4, 0, -9), (-3, 9, 9), turned(y=-25))
    venue.start().run(5, toward(-heading), crouch=True)
    run = venue.run(0.3, toward(-heading), crouch=True)
    steps = np.diff(run.positions, axis=0)
    assert (steps[1:] * steps[:-1]).sum(axis=1).min() > -1e-12


def test_a_pool_that_moves_carries_it():
    venue = Venue(CONDITIONS[2], floor=False)
    tank = venue.body((-3, -5, -3), (3, 5, 3), water=True, moving=True)

    def drive(time):
        venue.move(tank, np.multiply((4, 2, 0), time))

    afloat(venue).run(3, each_tick=drive)
    run = venue.run(1, each_tick=drive)
    assert modes_of(run) == ["swimming"] and run[-1].velocity == pytest.approx((4, 2, 0), abs=1e-3)
    assert venue.position.y == pytest.approx(AFLOAT + 2 * venue.time, abs=1e-3)


def test_it_falls_when_the_water_goes_and_an_impulse_is_kept():
    venue = afloat(pool(Conditions()))
    venue.hero.add_impulse((6, 1, 0))
    assert venue.hero.mode == "swimming" and venue.tick().velocity.x > 5
    venue.world.remove(venue.water)
    assert modes_of(venue.run(1)) == ["airborne", "grounded"]


@everywhere
@pytest.mark.parametrize("shore", ["open side", "beach"])
def test_a_swimmer_holds_its_own_where_a_faster_current_would_wash_it_ashore(conditions, shore):
    venue = Venue(conditions)
    if shore == "beach":
        venue.slope(25, z=SURFACE, heading=180)
    water = venue.body((-60, 0, 1 if shore == "open side" else -9), (60, 1.5, 60), water=True)
    water.surface_velocity = (0, 0, -3 * SPEED)
    venue.start((0, 2.4 * (shore == "beach"), 0)).until("swimming", 4, FORWARD)
    assert modes_of(venue.run(3, FORWARD)) == ["swimming"]
    assert spread_of(venue.run(0.5, FORWARD)) < 1e-3
    run = venue.run(1.5, toward(30))
    assert modes_of(run) == ["swimming"] and venue.position.x > SPEED / 4
    assert modes_of(venue.run(2))[-1] == "grounded"


@everywhere
@pytest.mark.parametrize("heading", [45, 80])
def test_a_swimmer_holds_still_where_a_current_along_a_wall_would_wash_it_out(conditions, heading):
    venue = Venue(conditions)
    venue.block((1, 0, -9), (2, 9, 9))
    venue.body((-60, 0, 1), (60, 1.5, 60), water=True).surface_velocity = (6, 0, -4)
    venue.start((0.5, 0, 0.8), ledge_grab=False).until("swimming", 4, toward(heading))
    assert modes_of(venue.run(3, toward(heading))) == ["swimming"]
    assert spread_of(venue.run(0.5, toward(heading))) < 1e-3


@everywhere
def test_it_swims_until_its_side_has_left_deep_water_for_shallow(conditions):
    venue = pool(conditions, surface=1.0)
    venue.body((-9, 0, -9), (9, 1.3, 1), water=True)
    end = venue.start().run(3, FORWARD, until=lambda sample: sample.position.z > 1.1)[-1]
    assert end.mode == "swimming"
    end = venue.run(1, FORWARD, until=lambda sample: sample.mode != "swimming")[-1]
    assert end.position.z >= 1 + Settings().radius / 2**0.5  # It feels four sides.


@everywhere
def test_the_view_does_not_jump_as_it_swims_out_of_the_side_onto_the_floor(conditions):
    venue = Venue(conditions)
    venue.body((-9, 0, -9), (9, 0.72 * HEIGHT + 0.25, 1), water=True)
    venue.start(probe_distance=0.3, step_smoothing=0).run(1.5)
    run = venue.until("grounded", 2, FORWARD)
    assert abs(np.diff([sample.visual.y for sample in run])).max() < 5 * venue.dt
