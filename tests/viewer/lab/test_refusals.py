import math

import pytest
from scene_player import EAST, NORTH, WEST
from watched_player import Watched

from surefoot.viewer.lab.verdicts import beyond


def heading(degrees):
    return math.sin(math.radians(degrees)), math.cos(math.radians(degrees))


def block(height):
    return f"[[box]]\nposition = [0, {height / 2}, 3]\nsize = [40, {height}, 4]\n"


@pytest.fixture
def yard(tmp_path):
    """A floor with more on it, and a player at the origin."""

    def make(*solids, **settings):
        path = tmp_path / "yard.toml"
        floor = "[[box]]\nposition = [0, -1, 0]\nsize = [60, 2, 60]\n"
        path.write_text("format = 1\n[spawn]\nposition = [0, 0, 0]\n" + floor + "".join(solids))
        return Watched(path, (0, 0, 0), **settings)

    return make


@pytest.mark.parametrize("angle", [0, 35, 70])
@pytest.mark.parametrize("height", [0.41, 0.46, 1.5])
def test_a_high_step_is_measured(yard, height, angle):
    player = yard(block(height))
    player.hold(1.5, move=heading(angle))
    assert player.lines == [f"step {height:.2f} m is over step_height 0.40"]
    assert player.now.step.verdict == "too high"


def test_the_line_goes_away(yard):
    player = yard(block(0.46))
    player.hold(1, move=NORTH)
    player.hold(2)
    assert player.line
    player.hold(1)
    assert not player.line


def test_the_line_goes_when_the_step_is_then_taken(yard):
    player = yard(block(0.46))
    player.hold(1, move=NORTH)
    player.hero.settings = player.hero.settings.replace(step_height=0.5)
    player.hold(0.3, move=NORTH)
    assert (player.line, player.now.step.verdict) == ("", "step 0.46 m")


def test_a_wall_has_a_verdict_and_no_line(yard):
    player = yard(block(8))
    player.hold(1, move=NORTH)
    assert player.now.step.verdict == "wall: both rays hit"
    player.leap(NORTH)
    assert (player.lines, player.now.grab.verdict) == ([], "no top in reach")


def test_a_step_under_a_low_roof(yard):
    player = yard(block(0.3), "[[box]]\nposition = [0, 2.5, 3]\nsize = [40, 1, 4]\n")
    player.hold(1, move=NORTH)
    assert player.line == "step has no room for the capsule on top"


@pytest.mark.parametrize("rise", [0.15, 0.3])
def test_shallow_treads(yard, rise):
    player = yard(
        f"[[stairs]]\nposition = [0, 0, 1]\nsteps = 9\nrise = {rise}\nrun = 0.08\nwidth = 3"
    )
    player.hold(1, move=NORTH)
    assert player.line == "tread 0.08 m is under step_min_depth 0.10"


@pytest.mark.parametrize("angle", [51, 70, 85])
def test_steep_slopes(yard, angle):
    player = yard(f"[[ramp]]\nposition = [0, 0, 1]\nwidth = 9\nrise = 4\nangle = {angle}")
    player.hold(1, move=NORTH)
    assert player.lines == [f"slope {angle}° is over max_slope 50"]


@pytest.mark.parametrize("sprint", [False, True])
@pytest.mark.parametrize("angle", [0, 40, 75])
@pytest.mark.parametrize(("rise", "run"), [(0.1, 0.3), (0.2, 0.25), (0.39, 0.3)])
def test_good_stairs_are_never_refused(yard, rise, run, angle, sprint):
    flight = f"[[stairs]]\nposition = [0, 0, 1]\nsteps = 40\nrise = {rise}\nrun = {run}\nwidth = 50"
    player = yard(flight)
    player.hold(1.2, move=heading(angle), sprint=sprint)
    assert player.feet.y > rise and player.lines == []


@pytest.mark.parametrize(
    ("x", "settings", "line"),
    [
        (6, {}, "ledge 1.99 m up is over ledge_reach 1.90"),  # 3.2, less the jump and the skin
        (-13.4, {}, "ledge's top 15° is over ledge_max_slope 5"),
        (10.2, {}, "ledge has no room for the capsule"),
        (10.2, {"ledge_reach": 1.3}, "ledge has no room for the capsule"),
        (13.6, {}, "ledge is too shallow for radius 0.30"),
        (-3, {"ledge_grab": False}, "ledge is in reach, but ledge_grab is off"),
        (0, {}, ""),
    ],
)
def test_grabs(x, settings, line):
    player = Watched("ledges", (x, 0, 3.6), **settings)
    player.leap(NORTH)
    player.hold(0.2, move=NORTH)
    assert player.line == line


def test_a_late_jump():
    player = Watched("walls", (-6, 4, 13))
    player.until(lambda: not player.hero.grounded, move=EAST)
    player.hold(8 / 60, move=EAST)
    player.hold(0.2, move=WEST, jump=True)
    assert player.lines == ["jump 0.13 s after the edge is past coyote_time 0.10"]


def test_an_early_jump(yard):
    player = yard()
    player.hold(30 / 60, jump=True)
    player.tick()
    player.hold(
        0.4, jump=True
    )  # The flight of 0.693 s ends on its 42nd tick, and this is the 32nd.
    assert player.line == "jump 0.18 s before landing is over jump_buffer 0.10"


def test_a_press_that_the_buffer_honours_is_no_refusal(yard):
    player = yard()
    player.hold(37 / 60, jump=True)
    player.tick()
    player.hold(0.3, jump=True)
    assert player.events.count("jumped") == 2 and player.lines == []


def test_a_jump_on_a_steep_slope(yard):
    player = yard("[[ramp]]\nposition = [0, 0, 1]\nwidth = 9\nrise = 30\nangle = 60")
    player.place((0, 18.2, 11.2))
    player.hold(0.6)
    player.hold(0.2, jump=True)
    assert player.line == "jump needs ground, and 60° is over max_slope 50"


def test_a_ledge_that_passes_too_fast(yard):
    player = yard(block(2), ledge_max_speed=2, air_acceleration=0)
    player.place((0, 1, 0.69))
    player.hero.add_impulse((3, 0, 0))
    player.hold(0.1, move=heading(0))
    assert player.line == "ledge passing at 3.0 m/s is over ledge_max_speed 2.0"


def test_a_steep_slope_is_no_ledge(yard):
    player = yard("[[ramp]]\nposition = [0, 0, 1]\nwidth = 9\nrise = 30\nangle = 60")
    player.leap(NORTH)
    assert player.now.grab.verdict == "no ledge"
    assert not any("ledge" in line for line in player.lines)


def test_close_numbers_get_the_decimals_that_part_them():
    assert beyond(0.403, 0.4, "over step_height") == "0.403 m is over step_height 0.400"
