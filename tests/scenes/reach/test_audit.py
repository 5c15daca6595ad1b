"""Planted faults are found, their mended twins are clean, and the recordings lead there."""

import math

import pytest
from planted import (
    blocks_in_one_mesh,
    box,
    floor_round,
    ground,
    level,
    lift,
    pit,
    table,
    walls,
    widest_gap,
    write_level,
    yard,
)

from surefoot.controller import Settings
from surefoot.scenes import Mishap, audit_scene, load_scene
from surefoot.scenes.history.playback import Playback
from surefoot.scenes.history.recording_reader import read_recording
from surefoot.scenes.reach.comparing import compare

DEFAULT = Settings()
LEDGE = DEFAULT.jump_height + DEFAULT.ledge_reach
GAP = widest_gap(DEFAULT, DEFAULT.sprint_speed)
LIFT = lift((0, 2), (-0.3, 0.05), (0, 2), to=(0, 8, 0))
TOWER = yard(height=20) + ground() + LIFT + box((2.1, 6), (7.7, 8), (-2, 6))


@pytest.fixture
def audit(tmp_path):
    def audit(solids, spawn=(-4, 0, -4), settings=None, **options):
        scene = level(tmp_path, solids, spawn)
        found = audit_scene(scene, settings, out=tmp_path / "out", seconds=600, **options)
        assert found.complete
        return found

    return audit


def replayed(finding):
    """Where its recording ends, and the mishap of its last tick."""
    playback = Playback(read_recording(finding.recording))
    assert playback.running.hero.position == playback.running.scene.spawn
    while not playback.done:
        played = playback.step()
    assert playback.result().matches
    return playback.running.hero.position, played.mishap


def test_a_pit_just_too_deep_is_one_trap(audit):
    found = audit(pit(1.07 * LEDGE))
    (trap,) = found.traps
    assert (trap.kind, found.falls, found.unreached, found.passed) == ("pit", (), (), False)
    assert (trap.area, found.reached_area) == (pytest.approx(9), pytest.approx(144))
    assert 0 < trap.position.x < 3 and 0 < trap.position.z < 3 and trap.position.y < -LEDGE
    assert replayed(trap) == (pytest.approx(trap.position, abs=1e-3), None)


MENDED = {
    "shallow": pit(0.93 * LEDGE),
    "ladder": pit(5) + box((1, 2), (-5, 0), (2.9, 3), ladder=True),
    "lift": pit(6) + lift((0, 1.5), (-6.2, -5.9), (0, 1.5), to=(0, 6, 0)),
    "water": pit(6) + box((0, 3), (-6, -0.3), (0, 3), water=True),
    "pad": pit(6) + box((0, 1), (-6.2, -5.9), (0, 1), launch=[0, 17, 0]),
}


@pytest.mark.parametrize("name", MENDED)
def test_a_pit_with_a_way_out_is_clean(audit, name):
    found = audit(MENDED[name])
    assert found.passed and found.unreached == ()


def test_a_thin_wall_hides_no_trap_although_cells_lie_across_it(audit):
    pen = walls((1.3, 4.3), (0, 4), (1.3, 4.3), thickness=0.05)
    ramp = table("ramp", position=[2.8, 0, -4], width=2, rise=4, run=5.25)
    (trap,) = audit(yard(height=14) + ground() + pen + ramp).traps
    assert 1.3 < trap.position.x < 4.3 and 1.3 < trap.position.z < 4.3


def test_a_large_area_behind_a_drop_is_told_from_a_pit(audit):
    floors = box((-6, 6), (-6, 0), (-6, 0)) + box((-6, 6), (-6, -5), (0, 6))
    (trap,) = audit(walls((-6, 6), (-6, 9), (-6, 6)) + floors).traps
    assert (trap.kind, trap.area) == ("one-way area", pytest.approx(72))


def test_each_hole_is_one_fall_and_so_is_the_rim(audit):
    two_holes = floor_round((-1, 4), (0, 1), depth=0.3) + box((0, 3), (-0.3, 0), (0, 1))
    found = audit(two_holes)
    rim, *holes = found.falls
    assert max(abs(rim.position.x), abs(rim.position.z)) > 6 and not found.traps
    assert sorted(math.floor(hole.position.x) for hole in holes) == [-1, 3]
    assert [replayed(fall)[1] for fall in found.falls] == [Mishap.FELL] * 3


@pytest.mark.parametrize("share", [0.93, 1.07])
def test_a_gap_is_crossed_only_inside_the_limit(audit, share):
    far = share * GAP
    islands = box((-1, 1), (-1, 0), (-6, 0)) + box((-1, 1), (-1, 0), (far, far + 3))
    found = audit(islands, spawn=(0, 0, -4), goals=[(0, 0, far + 1.5)])
    assert found.goals[0].reached == (share < 1)
    assert [each.area for each in found.unreached] == ([] if share < 1 else [pytest.approx(6)])


@pytest.mark.parametrize("share", [0.93, 1.07])
def test_a_ledge_is_climbed_only_inside_the_limit(audit, share):
    top = share * LEDGE
    found = audit(yard(height=12) + ground() + box((2, 4), (0, top), (2, 4)), goals=[(2.2, top, 3)])
    assert found.goals[0].reached == found.passed == (share < 1)
    assert len(found.unreached) == (share > 1)


@pytest.mark.parametrize("inward", [False, True])
def test_the_insides_of_overlapping_shapes_are_no_floor_but_a_sealed_room_is(audit, inward):
    slab = ((-6, 6), (-2, 0), (-6, 6))
    heap = [((0, 5), (-1, 2), (0, 3)), ((2, 5), (0, 2.5), (0, 5)), ((1, 4), (1.5, 2.8), (1, 4))]
    room = [((x, x + 0.5), (0, 2), (1, 5)) for x in (-5.5, -2)]
    room += [((-5.5, -1.5), (0, 2), (z, z + 0.5)) for z in (1, 4.5)]
    room += [((-5.5, -1.5), (2, 2.5), (1, 5))]
    (inside,) = audit(blocks_in_one_mesh(slab, *heap, *room, inward=inward)).unreached
    assert inside.position == pytest.approx((-3.5, 0, 3), abs=0.5) and inside.area > 4


def test_floor_with_no_room_on_it_is_not_listed(audit):
    slot = box((-5, -2.56), (0, 2), (0, 5)) + box((-1.95, -1), (0, 2), (0, 5))
    turntable = table("cylinder", position=[3, 0.5, 3], radius=2.5, height=1)
    assert audit(ground() + slot + turntable + "motion.spin.speed = 30\n").unreached == ()


def test_a_high_tread_that_shares_its_cells_with_the_floor_is_reached(audit):
    steps = box((-5, 5), (0, 0.6), (1.5, 2)) + box((-5, 5), (0, 1.2), (2, 4))
    found = audit(ground() + steps)
    assert (found.unreached, found.reached_area) == ((), pytest.approx(144))


def test_a_long_low_tunnel_is_crawled_through_and_back(audit):
    hall = walls((-6, 6), (-1, 9), (-6, 16)) + box((-6, 6), (-1, 0), (-6, 16))
    rock = box((-6, 2), (0, 9), (0, 12)) + box((2.8, 6), (0, 9), (0, 12))
    found = audit(hall + rock + box((2, 2.8), (1.2, 9), (0, 12)), goals=[(-3, 0, 14)])
    assert found.passed and [each.position.y for each in found.unreached] == [9]  # The rock's top.


def test_a_recording_meets_the_lift_that_the_runner_met(audit):
    cell = walls((3.5, 5.8), (8, 8.2), (3.5, 5.8))
    found = audit(TOWER + cell, goals=[(4.5, 8, 4.5)])
    feet, mishap = replayed(found.goals[0])
    assert found.passed and mishap is None and math.dist(feet, (4.5, 8, 4.5)) < 1


def test_a_planet_is_explored_all_round(audit):
    zone = table("sphere", position=[0, 0, 0], radius=14, gravity="center")
    planet = table("sphere", position=[0, 0, 0], radius=4)
    found = audit(zone + planet, spawn=(0, 4, 0), goals=[(0, -4, 0)])
    assert found.passed and found.reached_area == pytest.approx(4 * math.pi * 4**2, rel=0.1)
    assert math.dist(replayed(found.goals[0])[0], (0, -4, 0)) < 1


def test_crowds_are_sent_away_in_the_recording(audit):
    crowd = table("crowd", position=[0, 0, 0], size=[8, 8], count=20, behavior="wander")
    (goal,) = audit(yard() + ground() + crowd, goals=[(5, 0, 5)]).goals
    assert math.dist(replayed(goal)[0], (5, 0, 5)) < 1


def test_a_spawn_over_nothing_is_a_fall(audit):
    found = audit(ground(), spawn=(60, 0, 0))
    assert (len(found.falls), found.reached_area, found.unreached[0].area) == (1, 0, 144)


def test_a_seed_gives_one_report_and_another_seed_other_ways(audit):
    first, again, other = (audit(ground(3), (0, 0, 0), seed=seed) for seed in (5, 5, 6))
    assert first == again and first.ticks == again.ticks != other.ticks


def test_an_audit_that_is_stopped_blames_no_place_that_it_has_not_tried(tmp_path):
    shares = []
    scene = level(tmp_path, ground(40))
    found = audit_scene(scene, progress=shares.append, stop=lambda: len(shares) > 5)
    assert not found.complete and not found.traps and 0 < found.reached_area < 6400
    assert shares == sorted(shares) and 0 < shares[-1] < 1


def test_two_audits_show_what_a_higher_jump_gains(audit):
    solids = yard(height=14) + ground() + box((2, 4), (0, 4), (2, 4))
    low, high = (audit(solids, settings=Settings(jump_height=jump)).paint for jump in (1.2, 2.5))
    assert compare(low, high)[1:] == pytest.approx((4, 0))
    assert compare(high, low)[1:] == pytest.approx((0, 4))


def test_a_top_that_is_raised_out_of_reach_is_lost(audit):
    low, high = (audit(yard() + ground() + box((2, 4), (0, top), (2, 5))).paint for top in (2, 4))
    assert compare(low, high)[1:] == pytest.approx((0, 6))
    assert compare(high, low)[1:] == pytest.approx((6, 0))


def test_floor_under_the_height_of_respawning_is_not_listed(tmp_path):
    path = write_level(tmp_path, pit(30))
    path.write_text("respawn_below = -10\n" + path.read_text())
    found = audit_scene(load_scene(path), seconds=600)
    assert (len(found.falls), found.traps, found.unreached) == (1, (), ())


def test_a_chimney_is_left_with_wall_jumps(audit):
    found = audit(pit(7, (0, 2), (0, 2)), settings=Settings(wall_jump=True), goals=[(1, -7, 1)])
    assert found.goals[0].reached and found.traps == ()
