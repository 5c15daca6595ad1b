"""What the lab notes and sketches, with no window."""

import math

import numpy as np
import pytest
from scene_player import DT, EAST, NORTH, Player
from watched_player import Watched

from surefoot.controller import Intent
from surefoot.viewer.lab import observer, palette, stages
from surefoot.viewer.lab.arc import ArcPredictor
from surefoot.viewer.lab.sketch import COLOR, FINISH, START, Sketch

OPEN_FLOOR = "walls", (0, 0, -12)


def drawn(stage, player, color, *more):
    """The stage's segments in one colour, as starts and finishes in the world."""
    sketch = Sketch()
    stage(sketch, player.now, *more)
    rows = sketch.rows()
    rows = rows[(rows[:, COLOR][:, :3] == color[:3]).all(axis=1)]
    return rows[:, START] + player.feet, rows[:, FINISH] + player.feet


def test_watching_and_predicting_change_nothing():
    plain, watched = Player("playground", (0, 0, -4)), Watched("playground", (0, 0, -4))
    predictor = ArcPredictor(watched.hero)
    for tick in range(400):
        intent = {"move": (math.sin(tick / 50), math.cos(tick / 90)), "jump": tick % 70 > 40}
        plain.tick(**intent)
        watched.tick(**intent)
        predictor.predict(Intent(**intent))
    assert plain.trail == watched.trail


def test_the_capsule_has_the_bodys_size():
    player = Watched(*OPEN_FLOOR, radius=0.4, crouch_height=1.0)
    player.hold(0.1, crouch=True)
    points, _ = drawn(stages.capsule, player, palette.BODY)
    assert points.min(axis=0) - player.feet == pytest.approx([-0.4, 0, -0.4])
    assert points.max(axis=0) - player.feet == pytest.approx([0.4, 1.0, 0.4])


def test_the_probe_hits_misses_and_is_overruled():
    player = Watched("walls", (20, 0, 0), ground_check="contact")
    player.tick()
    points, _ = drawn(stages.feet_probe, player, palette.HIT)
    assert points[:, 1].min() == pytest.approx(0, abs=1e-6)
    assert np.ptp(points[:, 0]) == pytest.approx(2 * 0.9 * 0.3)
    player.hold(0.1, jump=True)
    assert len(drawn(stages.feet_probe, player, palette.MISS)[0]) > 0
    assert len(drawn(stages.feet_probe, player, palette.HIT)[0]) == 0
    player.hold(0.4, jump=True, move=EAST)
    points, _ = drawn(stages.feet_probe, player, palette.BUGGY)
    assert points[:, 0].max() == pytest.approx(21)  # on the wall


def test_the_normal_and_the_wish_on_a_slope():
    player = Watched("ramps", (-4.65, 0, 3.5))
    player.hold(0.6, move=NORTH)
    for stage, color, degrees in (
        (stages.ground_normal, palette.NORMAL, 120),
        (stages.wish, palette.WISH, 0),
        (stages.wish, palette.PROJECTED, 30),
    ):
        starts, ends = drawn(stage, player, color)
        _, up, ahead = ends[0] - starts[0]
        assert math.degrees(math.atan2(up, ahead)) == pytest.approx(degrees)


def test_the_step_rays_are_where_the_tick_cast_them_and_linger():
    player = Watched("stairs", (-1.6, 0, 2.5))
    player.until(lambda: "stepped" in player.events, move=NORTH)
    player.hold(0.5)
    (low_from, low_to), (high_from, high_to), (_, measured) = (
        drawn(stages.step_rays, player, color)
        for color in (palette.LOW, palette.HIGH, palette.MEASURING)
    )
    assert (low_from[0, 1], low_to[0, 2]) == pytest.approx((0.02, 3.5))
    assert high_from[0, 1] == pytest.approx(0.401) and high_to[0, 2] > 3.6
    assert measured[0, 1] == pytest.approx(0.3)
    player.hold(stages.LINGER)
    assert len(drawn(stages.step_rays, player, palette.LOW)[0]) == 0


def test_a_slide_plane_lies_in_the_wall():
    player = Watched("walls", (20, 0, 0))
    player.hold(0.5, move=(0.8, 0.6))
    corners, _ = drawn(stages.slide_planes, player, palette.PLANE)
    assert corners[:4, 0] == pytest.approx(21)


@pytest.mark.parametrize("ledge", ["still", "moving"])
def test_the_landing_capsule_is_where_the_mantle_ends(ledge):
    player = Watched("ledges", (0, 0, 3.5) if ledge == "still" else (9.9, 0, -7))
    move = NORTH if ledge == "still" else EAST
    assert player.until(lambda: player.hero.mantle, move=move, jump=True)
    player.until(lambda: player.hero.mantle.progress > 0.96)
    points, _ = drawn(stages.ledge, player, palette.LANDING)
    assert len(drawn(stages.capsule, player, palette.LOCKED)[0]) > 0
    player.until(lambda: player.hero.mantle is None)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    assert middle - (0, 0.9, 0) == pytest.approx(player.feet, abs=2 * 1.5 * DT)


def test_the_arc_is_the_jump_that_follows():
    player = Watched(*OPEN_FLOOR, fall_gravity_scale=2)
    player.hold(0.5, move=NORTH)
    points, lands = ArcPredictor(player.hero).predict(Intent(move=NORTH))
    flight = math.sqrt(2 * 1.2 / 20) + math.sqrt(2 * 1.2 / 40)
    assert lands and points[:, 1].max() - player.feet.y == pytest.approx(1.2, abs=0.01)
    assert points[-1, 2] - player.feet.z == pytest.approx(5 * flight, abs=5 / 30)


def test_the_arc_meets_a_ceiling():
    player = Watched("walls", (10.5, 0, 5))
    points, _ = ArcPredictor(player.hero).predict(Intent())
    assert points[:, 1].max() == pytest.approx(2.2 - 1.8 - 0.01, abs=0.01)


def test_the_strips_last_as_long_as_their_settings():
    player = Watched("walls", (-6, 4, 13), coyote_time=0.2, jump_buffer=0.15, reground_delay=0.25)
    player.until(lambda: not player.hero.grounded, move=EAST)
    player.hold(0.3)
    player.hold(1, jump=True)
    player.tick()
    player.hold(1, jump=True)
    rows = player.observer.recent(5)
    open_for = rows[:, [observer.COYOTE, observer.BUFFER, observer.REGROUND]].sum(axis=0) * DT
    assert open_for == pytest.approx([0.2, 0.15, 0.25], abs=1.01 * DT)


def test_the_trail_does_not_join_across_a_teleport():
    player = Watched(*OPEN_FLOOR)
    player.hold(0.5, move=NORTH)
    player.hero.teleport((15, 0.01, -12))
    player.observer.cut(player.running.time)
    player.hold(0.5, move=NORTH)
    starts, ends = drawn(stages.trail, player, palette.GROUNDED, player.observer.recent(5))
    assert np.ptp(starts[:, 0]) == pytest.approx(15)
    assert np.linalg.norm(ends - starts, axis=1).max() == pytest.approx(5 * DT)


def test_a_rewind_brings_back_the_notes_and_a_new_tick_drops_the_later_ones():
    player = Watched("stairs", (4.8, 0, 2))
    player.hold(1, move=NORTH)
    then, snapshot = player.now, player.running.snapshot()
    player.hold(3, move=(0, -1))
    end = player.now
    for moment in (then, end, then):
        player.observer.rewind(moment.time)
        assert player.now is moment
        assert player.observer.recent(5)[-1, observer.TIME] == moment.time
    player.running.restore(snapshot)
    player.tick()
    assert player.observer.moments[-2] is then and player.line == then.refusal.reason != ""


def test_the_notes_are_bounded_and_reach_back_thirty_seconds():
    player = Watched(*OPEN_FLOOR)
    for _ in range(2 * observer.KEPT):
        player.tick()
    assert len(player.observer.moments) == observer.KEPT + 1
    player.observer.rewind(player.observer.moments[-1 - round(30 / DT)].time)
    assert len(player.observer.recent(5)) >= 300
