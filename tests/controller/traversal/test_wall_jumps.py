"""Wall jumps and wall slides, jumps in the air, and what `wall` and `can_jump` report."""

import math

import numpy as np
import pytest
from course import CONDITIONS, GRAVITY, REACH, SKIN, Conditions, everywhere
from venue import BACK, FORWARD, Venue, modes_of

from surefoot.controller import Settings

JUMP, KICK = Settings().jump_height, Settings().wall_jump_speed


def at_wall(conditions, **settings):
    venue = Venue(conditions)
    venue.block((-30, 0, 1), (30, 90, 2))
    venue.start((0, 20, 1 - REACH - 0.01), **settings).run(0.1, FORWARD)
    return venue


@everywhere
@pytest.mark.parametrize("stick", [FORWARD, (0, 0), BACK])
def test_a_wall_jump_works_whatever_the_stick_has_just_done(conditions, stick):
    venue = at_wall(conditions, wall_jump=True)
    venue.run(0.07, stick)
    assert venue.hero.can_jump
    assert venue.hero.wall.normal == pytest.approx(venue.vector((0, 0, -1)), abs=1e-6)
    start, run = venue.position, venue.run(0.4, jump=True)
    assert run.count_of("jumped") == 1 and run[-1].velocity.z == pytest.approx(-KICK)
    assert run.heights.max() - start.y == pytest.approx(JUMP, abs=0.01)


@everywhere
@pytest.mark.parametrize(("late", "works"), [(0.06, True), (0.14, False)])
def test_a_wall_is_remembered_for_the_coyote_time(conditions, late, works):
    venue = at_wall(conditions, wall_jump=True)
    venue.hero.add_impulse(venue.vector((0, 0, -20)))
    venue.run(late)
    assert (venue.hero.wall is not None) == venue.hero.can_jump == works
    assert venue.run(0.1, jump=True).count_of("jumped") == works


def test_without_the_setting_a_wall_is_reported_but_gives_no_jump_and_no_slide():
    venue = at_wall(Conditions())
    assert venue.hero.wall is not None and not venue.hero.can_jump
    run = venue.run(0.5, FORWARD, jump=True)
    assert modes_of(run) == ["airborne"] and run[-1].velocity.y == pytest.approx(-0.6 * GRAVITY)


def test_a_stair_is_no_wall():
    venue = Venue(Conditions())
    venue.block((-9, 0, 1), (9, 0.38, 9))
    venue.start()
    assert not any(venue.tick(FORWARD) and venue.hero.wall for _ in range(30))


@everywhere
def test_pushing_against_a_wall_slows_a_fall(conditions):
    venue = at_wall(conditions, wall_jump=True)
    assert modes_of(venue.run(0.6)) == ["airborne"] and venue.hero.velocity.length() > 10
    venue.run(0.2, FORWARD)
    run = venue.run(0.3, FORWARD)
    assert modes_of(run) == ["sliding"]
    assert np.diff(run.heights) / venue.dt == pytest.approx(-Settings().wall_slide_speed)


@everywhere
@pytest.mark.parametrize("shape", ["wall", "pole"])
def test_one_wall_alone_cannot_be_climbed(conditions, shape):
    venue = Venue(conditions)
    venue.block(*{"wall": ((-30, 0, 0), (30, 90, 1)), "pole": ((0, 0, 0), (0.1, 90, 0.1))}[shape])
    venue.start((0, 0, -0.4), wall_jump=True, air_acceleration=200)
    held, peak, jumps = False, 0.0, 0
    while venue.time < 2.5:
        x, y, z = venue.position
        held = venue.hero.velocity.y > 0 if held else venue.hero.velocity.y <= 0
        circling = np.array((-x - 0.7 * z, -z + 0.7 * x)) / math.hypot(x, z)
        sample = venue.tick(FORWARD if shape == "wall" else circling, jump=held)
        peak, jumps = max(peak, y), jumps + sum(each.kind == "jumped" for each in sample.events)
    assert jumps >= 2 and 1.5 * JUMP < peak < 2 * JUMP + 2 * SKIN


@everywhere
def test_a_shaft_can_be_climbed(conditions):
    venue = Venue(conditions)
    for z in (-2, 1):
        venue.block((-3, 0, z), (3, 90, z + 1))
    venue.start(wall_jump=True).tick()
    for side in (1, -1) * 3:
        venue.run(1, (0, side), jump=True, until=lambda _: venue.hero.wall is not None)
        venue.tick((0, side))
    assert venue.position.y > 4.5 * JUMP


def test_a_slide_is_relative_to_a_wall_that_moves():
    venue = Venue(CONDITIONS[2], floor=False)
    wall = venue.mover((0, 0, 1.5), (9, 90, 1))
    venue.start((0, 0, 0.6), wall_jump=True)
    run = venue.run(1, FORWARD, each_tick=lambda time: venue.move(wall, (0, 5 * time, 1.5)))
    assert run[-1].velocity == pytest.approx((0, 5 - Settings().wall_slide_speed, 0), abs=1e-6)


@everywhere
@pytest.mark.parametrize("extra", [0, 1, 2])
def test_air_jumps_add_so_many_jumps_and_come_back_on_the_ground(conditions, extra):
    venue = Venue(conditions).start(air_jumps=extra)
    for _ in range(2):
        venue.until("grounded", 2)
        peak = 0.0
        for press in range(extra + 2):
            assert venue.hero.can_jump == (press <= extra)
            run = venue.run(1, jump=True, until=lambda sample: sample.velocity.y < 0.7)
            assert run.count_of("jumped") == (press <= extra)
            peak = max(peak, venue.tick().position.y)
        assert peak == pytest.approx((extra + 1) * JUMP + SKIN, abs=0.03 * (extra + 1))


def test_a_jump_in_the_coyote_time_uses_up_no_air_jump():
    venue = Venue(Conditions(), floor=False)
    venue.block((-9, -1, -9), (9, 0, 1))
    venue.start(air_jumps=1).until("airborne", 1, FORWARD)
    assert venue.run(0.2, FORWARD, jump=True).count_of("jumped") == 1 and venue.hero.can_jump


def test_an_air_jump_does_not_slow_a_launch():
    venue = Venue(Conditions()).start(air_jumps=1)
    venue.hero.add_impulse((0, 30, 0))
    venue.tick(), venue.tick(jump=True)
    assert venue.tick().velocity.y == pytest.approx(30 - 3 * GRAVITY * venue.dt)


@pytest.mark.parametrize("bad", [-1, 1.5, True, "2", 1001])
def test_air_jumps_is_a_whole_number(bad):
    with pytest.raises(ValueError, match=r"^air_jumps must be a whole number from 0 to 1,000"):
        Settings(air_jumps=bad)
