import math

import numpy as np
import pytest
from course import CONDITIONS, HEIGHT, REACH, SKIN, Conditions, everywhere, toward, turned
from venue import BACK, FORWARD, RIGHT, Venue, modes_of, spread_of

from surefoot.controller import Settings

TOP, SPEED = 4.0, Settings().climb_speed


def tower(conditions, *, width=0.6, proud=0.05, top=TOP, **settings):
    """A block whose face is at z = 1, with a ladder on it."""
    venue = Venue(conditions)
    venue.block((-5, 0, 1), (5, TOP, 9))
    if proud == "rungs":
        venue.ladder = venue.rungs(top, z=0.9)
    else:
        venue.ladder = venue.body((-width / 2, 0, 1 - proud), (width / 2, top, 1.1), ladder=True)
    return venue.start(**settings)


def halfway(venue):
    venue.run(3, FORWARD, until=lambda sample: sample.position.y > 1.5)
    assert venue.hero.mode == "climbing"
    return venue


@everywhere
def test_toward_climbs_away_descends_and_no_input_holds_still(conditions):
    venue = halfway(tower(conditions))
    assert venue.position.z == pytest.approx(0.95 - REACH, abs=1e-4)
    for move, speed in ((FORWARD, SPEED), ((0, -0.5), -SPEED / 2), ((0, 0), 0)):
        run = venue.run(0.3, move)
        assert np.diff(run.heights) / venue.dt == pytest.approx(speed, abs=1e-4)
        assert run[-1].velocity == pytest.approx((0, speed, 0), abs=1e-4)
        assert modes_of(run) == ["climbing"]
    hold = venue.hero.hold
    assert hold.body is venue.ladder and venue.hero.can_jump and not venue.hero.grounded
    assert hold.facing == pytest.approx(venue.vector((0, 0, 1)), abs=1e-6)
    assert hold.point == pytest.approx(venue.point((0, venue.position.y + 1.5, 0.95)), abs=1e-4)


SHAPES = [{}, {"proud": 0}, {"proud": 0.25}, {"width": 0.05}, {"proud": "rungs"}, {"top": 3.9}]
BODIES = [
    {"radius": 0.1, "height": 0.4, "step_height": 0.1},
    {"radius": 0.5, "height": 3},
    {"radius": 0.3, "height": 0.6},
    {"probe_distance": 0, "snap_distance": 0, "ledge_grab": False},
]


@everywhere
@pytest.mark.parametrize("shape", SHAPES + BODIES, ids=str)
def test_it_ends_on_top_and_walking_off_the_top_catches_it(conditions, shape):
    venue = tower(conditions, **shape)
    up = venue.run(4, FORWARD, until=lambda sample: sample.position.z > 1.6)
    assert [mode for mode in modes_of(up) if mode != "mantling"] == [
        "grounded", "climbing", "grounded",
    ]  # fmt: skip
    assert venue.position.y == pytest.approx(TOP + SKIN, abs=1e-4)
    down = venue.run(4, BACK, until=lambda sample: sample.position.z < -1)
    assert modes_of(down) == ["grounded", "climbing", "grounded"]
    assert venue.position.y == pytest.approx(SKIN, abs=1e-4) and down.count_of("landed") == 0


@everywhere
def test_it_stays_on_top_if_the_stick_is_released_there(conditions):
    venue = halfway(tower(conditions))
    venue.until("grounded", 2, FORWARD)
    assert venue.run(0.5).always_grounded
    assert venue.position.y == pytest.approx(TOP + SKIN, abs=0.005)


@everywhere
@pytest.mark.parametrize(("angle", "sprint"), [(180, True), (140, False)])
def test_any_walk_over_the_top_catches_it(conditions, angle, sprint):
    x, z = toward(angle)
    venue = tower(conditions, position=(-2 * x, TOP, 0.8 - 2 * z))
    venue.until("climbing", 1, (x, z), sprint=sprint)
    venue.run(0.4)
    assert spread_of(venue.run(0.2)) < 1e-6 and venue.hero.mode == "climbing"
    assert venue.position.z == pytest.approx(0.95 - REACH, abs=0.01)


def test_walking_off_beside_it_or_jumping_over_it_does_not():
    beside = tower(CONDITIONS[0], position=(0.7, TOP, 3))
    assert "climbing" not in modes_of(beside.run(1.5, BACK))
    over = tower(CONDITIONS[0], position=(0, TOP, 1.5))
    assert "climbing" not in modes_of(over.run(1.5, BACK, jump=True))


@everywhere
def test_a_slanted_push_stays_on_a_narrow_ladder_and_a_sideways_one_steps_off(conditions):
    venue = halfway(tower(conditions, width=0.2))
    assert np.ptp(venue.run(0.3, toward(50)).positions[:, 0]) < 1e-6
    assert modes_of(venue.run(1.5, RIGHT)) == ["climbing", "airborne", "grounded"]


def test_walking_past_a_ladder_does_not_catch_it():
    venue = tower(CONDITIONS[0], position=(-2, 0, 0.6))
    assert venue.run(1, toward(75)).always_grounded and venue.position.x > 2


@everywhere
@pytest.mark.parametrize("air_acceleration", [15, 1000])
def test_a_jump_leaps_clear_and_does_not_catch_it_again_at_once(conditions, air_acceleration):
    venue = halfway(tower(conditions, air_acceleration=air_acceleration, ledge_grab=False))
    start, run = venue.position, venue.run(0.36, FORWARD, jump=True)
    assert modes_of(run) == ["airborne"] and run.count_of("jumped") == 1
    assert run.heights.max() - start.y == pytest.approx(1.2, abs=0.01)
    assert run.positions[:, 2].min() < start.z - 0.5 or air_acceleration == 1000
    venue.until("climbing", 1, FORWARD)


@everywhere
@pytest.mark.parametrize("degrees", [-20, 10, 35])
@pytest.mark.parametrize("rungs", [False, True])
def test_a_leaning_ladder_is_followed(conditions, degrees, rungs):
    venue, lean = Venue(conditions), math.tan(math.radians(degrees))
    if rungs:
        venue.rungs(8, lean=lean, z=2)
    else:
        venue.body((-0.4, -9, 1.98), (0.4, 9, 2.02), turned(x=degrees), ladder=True)
    venue.start().until("climbing", 1, FORWARD)
    up = venue.run(1.2, FORWARD)
    assert modes_of(up) == ["climbing"]
    rise = 1.2 * SPEED * math.cos(math.radians(degrees))
    assert venue.position.y == pytest.approx(rise, rel=0.15 if rungs else 0.01, abs=SKIN)
    venue.run(0.3)
    assert spread_of(venue.run(0.2)) < 1e-6
    assert modes_of(venue.run(1.8, BACK)) == ["climbing", "grounded"]


@everywhere
def test_a_ladder_that_moves_and_turns_carries_it(conditions):
    venue = Venue(conditions, floor=False)
    mast = venue.body((-1, -20, -1), (1, 20, 1), ladder=True, moving=True)
    venue.start((0, 0, -1 - REACH)).until("climbing", 0.2, FORWARD)
    start, began = venue.position, venue.time

    def drive(time):
        venue.move(mast, np.multiply((4, -3, 1), time - began), turned(y=90 * (time - began)))

    assert modes_of(venue.run(1, each_tick=drive)) == ["climbing"]
    assert venue.position == pytest.approx((4 - 1 - REACH, start.y - 3, 1), abs=1e-3)
    assert venue.hero.velocity.length() < 1e-6


@everywhere
@pytest.mark.parametrize("block", ["ceiling", "low roof", "wall"])
def test_it_stops_at_a_blocked_top(conditions, block):
    venue = Venue(conditions)
    venue.block((-5, 0, 1), (5, TOP, 9))
    venue.body((-0.3, 0, 0.95), (0.3, TOP, 1), ladder=True)
    low = {"ceiling": (-5, TOP, -3), "low roof": (-5, TOP + 1, -3), "wall": (-5, TOP, 1)}[block]
    venue.block(low, (5, 9, 9))
    assert modes_of(venue.start().run(2.2, FORWARD)) == ["grounded", "climbing"]
    held = venue.run(0.3, FORWARD)
    assert spread_of(held) < 1e-4 and modes_of(held) == ["climbing"]
    if block != "wall":
        assert venue.position.y == pytest.approx(low[1] - HEIGHT - SKIN, abs=1e-3)
    assert modes_of(venue.run(2, BACK)) == ["climbing", "grounded"]


def test_a_crouched_climber_gets_under_a_low_roof():
    venue = tower(CONDITIONS[0])
    venue.body((-5, TOP + 1.2, -3), (5, 9, 9))
    venue.run(2, FORWARD)
    venue.until("grounded", 1, FORWARD, crouch=True)
    assert venue.position.y == pytest.approx(TOP + SKIN, abs=0.01)


def test_it_drops_off_the_foot_of_a_ladder_that_hangs():
    venue = Venue(CONDITIONS[0])
    venue.body((-0.3, 4, 1), (0.3, 9, 1.05), ladder=True)
    venue.start((0, 5, 0.6)).until("climbing", 1, FORWARD)
    assert modes_of(venue.run(2, BACK)) == ["climbing", "airborne", "grounded"]


def test_a_ladder_that_stands_free_is_climbed_over():
    venue = Venue(CONDITIONS[2])
    venue.body((-0.3, 0, 1), (0.3, 3, 1.05), ladder=True)
    run = venue.start().run(3, FORWARD)
    assert modes_of(run) == ["grounded", "climbing", "grounded", "climbing", "grounded"]
    assert venue.position.z > 2


@everywhere
@pytest.mark.parametrize("shape", ["round bars", "pole", "plate"])
def test_a_ladder_need_not_be_a_box(conditions, shape):
    venue = Venue(conditions)
    venue.block((-5, 0, 1), (5, TOP, 9))
    bars = [((x, 0, 0.85), (x, TOP, 0.85)) for x in (-0.25, 0.25)]
    bars += [((-0.25, y, 0.85), (0.25, y, 0.85)) for y in np.arange(TOP, 0, -0.3)]
    for ends in {"round bars": bars, "pole": [((0, 0, 0.85), (0, TOP, 0.85))], "plate": []}[shape]:
        venue.world.add_capsule(*map(venue.point, ends), 0.025, ladder=True)
    if shape == "plate":
        corners = [venue.point((x, y, 0.99)) for x in (-0.3, 0.3) for y in (0, TOP)]
        venue.world.add_mesh(corners, [(0, 1, 2), (1, 3, 2)], ladder=True)
    venue.start((0.06, 0, 0))
    for move, height in ((FORWARD, TOP), (BACK, 0)):
        run = venue.run(
            3, move, until=lambda sample, z=move[1]: z * (sample.position.z - 0.5) > 1.5
        )
        assert modes_of(run[1:]) == ["grounded", "climbing", "grounded"]
        assert venue.position.y == pytest.approx(height + SKIN, abs=1e-4)


def test_ladders_in_a_stack_are_one():
    venue = Venue(CONDITIONS[2])
    for y in range(6):
        venue.body((-0.3, y, 1), (0.3, y + 0.98, 1.05), ladder=True)
    assert modes_of(venue.start().run(1.6, FORWARD)) == ["grounded", "climbing"]
    assert venue.position.y > 4


ENDINGS = {
    "removed": lambda venue: venue.world.remove(venue.ladder),
    "no ladder": lambda venue: setattr(venue.ladder, "ladder", False),
    "switched off": lambda venue: setattr(venue.hero, "settings", Settings(climb_speed=0)),
    "impulse": lambda venue: venue.hero.add_impulse((0, 0, -1)),
    "jump": lambda venue: venue.hero.jump(),
    "teleport": lambda venue: venue.hero.teleport(venue.hero.position),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_it_falls_when_the_hold_is_ended_from_outside(ending):
    venue = halfway(tower(Conditions()))
    ENDINGS[ending](venue)
    assert modes_of(venue.run(1.2)) == ["airborne", "grounded"] and venue.hero.hold is None
