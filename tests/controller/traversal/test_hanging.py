import math

import numpy as np
import pytest
from course import CONDITIONS, REACH, SKIN, Conditions, everywhere, toward, turned
from venue import FORWARD, LEFT, RIGHT, Venue, modes_of, spread_of

from surefoot.controller import Settings

TOP, SPEED = 2.5, Settings().shimmy_speed


def hanging(venue, **settings):
    venue.start((0, 0, 0.5), ledge_hang=True, **settings).run(0.1)
    venue.until("hanging", 1, FORWARD, jump=True)
    return venue


def ledge(conditions, top=TOP, underside=0.0):
    venue = Venue(conditions)
    venue.block((-1, underside, 1), (1, top, 4))
    return venue


@everywhere
@pytest.mark.parametrize(("top", "underside"), [(1.8, 0), (2.5, 0), (3.0, 0), (2.5, 2.45)])
def test_it_hangs_still_and_jump_climbs(conditions, top, underside):
    venue = hanging(ledge(conditions, top, underside))
    run = venue.run(0.3, toward(15), jump=True)
    assert modes_of(run) == ["hanging"] and spread_of(run) < 1e-9
    assert venue.position.y == pytest.approx(min(top - 1.5, 1.2 + SKIN), abs=0.03)
    hold = venue.hero.hold
    assert hold.point == pytest.approx(venue.point((0, top, 1)), abs=1e-4)
    assert hold.facing == pytest.approx(venue.vector((0, 0, 1)), abs=1e-6)
    assert venue.hero.mantle is None and not venue.hero.can_jump
    venue.tick()
    climb = venue.run(0.8, jump=True)
    assert modes_of(climb) == ["mantling", "grounded"] and climb.count_of("jumped") == 0
    assert venue.position.y == pytest.approx(top + SKIN, abs=1e-4)


@everywhere
def test_crouch_drops(conditions):
    venue = hanging(ledge(conditions))
    assert modes_of(venue.run(0.8, FORWARD, crouch=True)) == ["airborne", "grounded"]


def test_a_ledge_that_is_too_low_to_hang_from_is_mantled():
    venue = ledge(CONDITIONS[0], top=1.45).start((0, 0, 0.5), ledge_hang=True)
    venue.until("mantling", 1, FORWARD, jump=True)


@everywhere
@pytest.mark.parametrize("side", [-1, 1])
def test_it_shimmies_and_stops_at_the_end(conditions, side):
    venue = hanging(ledge(conditions))
    start, run = venue.position, venue.run(0.3, (side, 0))
    assert np.diff(run.positions, axis=0) / venue.dt == pytest.approx(
        np.tile((side * SPEED, 0, 0), (len(run) - 1, 1)), abs=1e-3
    )
    venue.run(0.5, (side, 0))
    run = venue.run(0.2, (side, 0))
    assert modes_of(run) == ["hanging"] and spread_of(run) < 1e-9
    assert venue.position == pytest.approx((side * 0.76, start.y, start.z), abs=0.06)
    assert venue.run(0.2, (-side, 0))[-1].velocity.x == pytest.approx(-side * SPEED, abs=1e-3)


def bent(conditions, degrees):
    """A second wall goes on from (1, 1), turned away from the character by this much."""
    venue, (sine, cosine) = ledge(conditions), toward(degrees)
    center = (1 + 3 * cosine - sine / 2, TOP / 2, 1 + 3 * sine + cosine / 2)
    venue.plan.add_box(center, (6, TOP, 1), rotation=turned(y=-degrees))
    return hanging(venue)


@everywhere
@pytest.mark.parametrize("degrees", [-45, -15, 15, 45])
def test_it_goes_round_a_gentle_bend(conditions, degrees):
    venue, (sine, cosine) = bent(conditions, degrees), toward(degrees)
    run = venue.run(1.8, RIGHT)
    assert modes_of(run) == ["hanging"] and np.ptp(run.heights) < 1e-4
    assert np.linalg.norm(np.diff(run.positions, axis=0), axis=1).max() < 1.5 * SPEED * venue.dt
    assert venue.hero.hold.facing == pytest.approx(venue.vector((-sine, 0, cosine)), abs=1e-4)
    x, _, z = venue.position
    assert (x - 1) * sine - (z - 1) * cosine == pytest.approx(REACH, abs=1e-3)


@pytest.mark.parametrize("conditions", CONDITIONS[:3])
@pytest.mark.parametrize(("degrees", "push"), [(-90, 90), (-70, 90), (70, 90), (-48, 26)])
def test_it_rests_at_a_sharp_bend_or_when_pushed_into_one(conditions, degrees, push):
    venue = bent(conditions, degrees)
    venue.run(2, toward(push))
    run = venue.run(0.3, toward(push))
    assert modes_of(run) == ["hanging"] and spread_of(run) < 1e-4 and venue.position.x < 1
    assert venue.run(0.3, LEFT)[-1].velocity.x < -1


@everywhere
def test_it_shimmies_along_a_cornice_to_where_there_is_room_to_climb(conditions):
    venue = Venue(conditions)
    venue.block((-3, 0, 1), (0.49, TOP, 4))  # With a crack in it.
    venue.block((0.51, 0, 1), (5, TOP, 4))
    venue.block((-3, TOP, 1.1), (1, 9, 4))
    hanging(venue).tick()
    assert modes_of(venue.run(0.2, jump=True) + venue.run(1.2, RIGHT)) == ["hanging"]
    venue.until("grounded", 1, jump=True)
    assert venue.position.y == pytest.approx(TOP + SKIN, abs=1e-4)


@pytest.mark.parametrize("conditions", CONDITIONS[:4])
@pytest.mark.parametrize("segments", [8, 64])
def test_it_goes_all_the_way_round_a_tower(conditions, segments):
    venue = Venue(conditions)
    venue.plan.add_cylinder((0, TOP / 2, 2), 1, TOP, segments=segments)
    hanging(venue, shimmy_speed=4)
    angles = []
    while venue.time < 3.2:
        x, _, z = venue.position - (0, 0, 2)
        angles.append(math.atan2(z, x))
        assert venue.tick((-z, x)).mode == "hanging"
    assert np.ptp(np.unwrap(angles)) > 2 * math.pi


def test_a_block_on_the_ledge_ends_it():
    venue = ledge(CONDITIONS[1])
    venue.block((0.6, TOP, 1), (1, 5, 4))
    assert modes_of(hanging(venue).run(1, RIGHT)) == ["hanging"] and venue.position.x < 0.45


@everywhere
def test_it_follows_a_ledge_that_rises_and_a_wall_that_leans(conditions):
    venue = Venue(conditions)
    venue.plan.add_box((0, TOP - 5, 3), (30, 10, 4), rotation=turned(x=3, z=3))
    start = hanging(venue).position
    assert modes_of(venue.run(1, RIGHT)) == ["hanging"]
    way = venue.position - start
    assert way.x > 1.4 and way.y / way.x == pytest.approx(math.tan(math.radians(3)), abs=0.005)


@everywhere
def test_a_moving_ledge_carries_it(conditions):
    venue = Venue(conditions)
    block = venue.mover((0, TOP / 2, 2), (8, TOP, 2))
    start, began = hanging(venue).position, venue.time

    def drive(time):
        venue.move(block, np.add((0, TOP / 2, 2), np.multiply((3, 2, -4), time - began)))

    run = venue.run(0.5, each_tick=drive) + venue.run(0.5, RIGHT, each_tick=drive)
    assert modes_of(run) == ["hanging"]
    assert venue.position == pytest.approx(start + (3 + SPEED / 2, 2, -4), abs=1e-3)


ENDINGS = {
    "removed": lambda venue, block: venue.world.remove(block),
    "tilted": lambda venue, block: venue.move(block, (0, TOP / 2, 2), turned(z=12)),
    "scraped": lambda venue, block: venue.move(block, (0, TOP / 2 - 1.2, 2)),
    "impulse": lambda venue, block: venue.hero.add_impulse((0, 0, -1)),
    "teleport": lambda venue, block: venue.hero.teleport(venue.hero.position),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_it_lets_go_when_the_hold_is_ended_from_outside(ending):
    venue = Venue(Conditions())
    block = venue.mover((0, TOP / 2, 2), (8, TOP, 2))
    ENDINGS[ending](hanging(venue), block)
    venue._last = None
    assert "hanging" not in modes_of(venue.run(1)) and venue.hero.grounded


def test_it_climbs_when_hanging_is_switched_off():
    venue = hanging(ledge(Conditions()))
    venue.hero.settings = Settings()
    assert modes_of(venue.run(1)) == ["mantling", "grounded"]
