import gc
import random
import tracemalloc

import pytest
from random_run import DT, FLOOR, all_of, floor, play

from surefoot.controller import Intent, Settings
from surefoot.controller.inspection import set_tracing, trace_of
from surefoot.scenes import RunningScene, SceneError, load_scene
from surefoot.scenes.format.loader import scene_from_text
from surefoot.scenes.history.timeline import MAX_TICKS, TICKS_PER_SNAPSHOT, Timeline

FORWARD = Intent(move=(0, 1))


def hold(timeline, intent, ticks, dt=DT):
    for _ in range(ticks):
        timeline.tick(intent, dt)


@pytest.mark.parametrize("name", ["platforms", "ledges"])
def test_every_moment_comes_back_to_the_bit_in_any_order(name):
    timeline, chance = Timeline(RunningScene(load_scene(name))), random.Random(name)
    seen = [all_of(timeline.running)]
    seen += (all_of(timeline.running) for _ in play(timeline, chance, 600, rates=(30, 60, 240)))
    for number in [0, 1, 600, *chance.sample(range(601), 60)]:
        timeline.seek(number)
        assert all_of(timeline.running) == seen[number]


def test_equally_deep_contacts_keep_their_order_after_a_restore():
    decks = "".join(
        f"[[box]]\nposition = [{x}, 1, 0]\nsize = [3, 1, 3]\n"
        f"motion.path = {{ points = [[0, 0, 0], [{-2 * x}, 0, 0.1]], speed = {3 + x / 3} }}\n"
        for x in (-6, -4, -2, 1, 3, 5)
    )
    running = floor(more=decks)

    def decks_met():
        running.tick(Intent(), DT)
        touched = (running.world.overlap_sphere((x, 1.6, 0), 0.3) for x in range(-4, 5))
        return [contact.body for contacts in touched for contact in contacts]

    snapshots, met = zip(*((running.snapshot(), decks_met()) for _ in range(300)), strict=True)
    for number in range(299, 0, -7):
        running.restore(snapshots[number])
        assert decks_met() == met[number]


def test_the_stopwatch_goes_back_too():
    course = (
        "[course]\nstart = { position = [0, 0, 0], size = [2, 2, 2] }\n"
        "finish = { position = [0, 0, 7], size = [2, 2, 2] }\n"
    )
    timeline = Timeline(floor(Settings(acceleration=1e6), course))
    hold(timeline, FORWARD, 100)
    watch = timeline.running.stopwatch
    assert watch.best.seconds == pytest.approx(1, abs=2 * DT)
    timeline.seek(42)
    assert (watch.best, watch.current.seconds) == (None, pytest.approx(0.5, abs=2 * DT))


def test_a_snapshot_is_refused_where_it_cannot_hold():
    one, other = floor(), floor()
    with pytest.raises(ValueError, match="another running scene"):
        other.restore(one.snapshot())
    with pytest.raises(ValueError, match="snapshot"):
        one.restore(one.hero.snapshot())
    before = one.snapshot()
    bodies = one.world.bodies
    one.world.add_box((5, 0, 0), (1, 1, 1))
    one.restore(before)
    assert one.world.bodies == bodies


@pytest.mark.parametrize("rate", [30, 144])
def test_thirty_seconds_are_kept(rate):
    timeline = Timeline(floor())
    hold(timeline, FORWARD, 35 * rate, 1 / rate)
    timeline.seek(-5)
    assert timeline.now == timeline.first
    assert 30 - 1e-9 <= 35 - timeline.running.time <= 30 + (TICKS_PER_SNAPSHOT + 1) / rate


def test_memory_stops_growing_even_at_absurd_rates():
    timeline = Timeline(floor())
    hold(timeline, FORWARD, MAX_TICKS + 500, 1e-5)
    assert timeline.last - timeline.first <= MAX_TICKS

    timeline, sizes = Timeline(floor()), []
    gc.collect()  # It empties the free lists, whose objects would be used and not be counted.
    tracemalloc.start()
    for _ in range(3):
        hold(timeline, FORWARD, 1000, 1 / 30)
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[-1] < 1.05 * sizes[0]


def test_seeking_keeps_the_view_the_trace_and_the_chosen_settings():
    timeline = Timeline(floor())
    hero = timeline.running.hero
    set_tracing(hero, True)
    traces = [None]
    for number in range(1, 41):
        timeline.tick(FORWARD, DT, yaw=number, pitch=-number)
        traces.append(trace_of(hero))
    hero.settings = chosen = Settings(walk_speed=1)
    for number in (20, 21, 9):
        timeline.seek(number)
        assert timeline.moment().tick[2:] == (number, -number)
        assert trace_of(hero) == traces[number] != traces[number + 1]
        assert hero.settings is chosen


def test_what_was_done_since_the_last_tick_survives_a_look_back():
    timeline = Timeline(floor())
    hold(timeline, FORWARD, 15)
    timeline.teleport((9, 9, 9))
    timeline.teleport((3, 4, 5))
    timeline.add_impulse((1, 0, 0))
    timeline.seek(2)
    timeline.seek(timeline.last)
    hero = timeline.running.hero
    assert (hero.position, hero.velocity) == ((3, 4, 5), (1, 0, 0))


def test_a_ghost_jumps_as_high_as_the_new_settings_say_and_changes_nothing():
    timeline = Timeline(floor())
    hold(timeline, FORWARD, 25)
    hold(timeline, FORWARD.replace(jump=True), 90)
    assert timeline.ghost() is None
    running, end = timeline.running, all_of(timeline.running)
    timeline.seek(13)
    shown = all_of(running)
    assert timeline.ghost().new == timeline.ghost().old

    running.hero.settings = Settings(jump_height=2.5)
    [old], [new] = timeline.ghost().old, timeline.ghost().new
    assert len(old) == len(new) == 115 - 13 + 1
    assert max(point.y for point in old) - old[0].y == pytest.approx(1.2, abs=0.01)
    assert max(point.y for point in new) - new[0].y == pytest.approx(2.5, abs=0.01)
    assert all_of(running) == shown
    timeline.seek(timeline.last)
    assert all_of(running) == end


def test_a_ghost_made_in_pieces_is_the_path_that_taking_over_would_give():
    timeline = Timeline(RunningScene(load_scene("platforms")))
    timeline.teleport(
        next(b for b in timeline.running.world.bodies if b.moving).position + (0, 1, 0)
    )
    intents = [Intent(move=(0.1, 0), jump=number % 40 > 25) for number in range(120)]
    for intent in intents:
        timeline.tick(intent, DT)
    timeline.seek(17)
    timeline.running.hero.settings = Settings(gravity=9)
    calls = 1
    while not (ghost := timeline.ghost(0)).done:
        calls += 1
    assert calls == 120 - 17

    path = [timeline.running.hero.visual_position]
    for intent in intents[17:]:
        timeline.tick(intent, DT)
        path.append(timeline.running.hero.visual_position)
    assert [point for stroke in ghost.new for point in stroke] == path
    assert ghost.new != ghost.old


def test_paths_break_at_a_teleport():
    timeline = Timeline(floor())
    hold(timeline, FORWARD, 10)
    timeline.teleport((50, 0.01, 0))
    hold(timeline, FORWARD, 5)
    timeline.seek(0)
    ghost = timeline.ghost()
    assert [*map(len, ghost.old)] == [*map(len, ghost.new)] == [11, 5]


def test_taking_over_forgets_the_future():
    timeline = Timeline(floor())
    hold(timeline, FORWARD, 60)
    timeline.seek(24)
    timeline.take_over()
    assert (timeline.last, timeline.rewound, timeline.ghost()) == (24, False, None)
    assert timeline.running.time == pytest.approx(24 * DT)


def test_a_reload_leaves_a_crouched_rider_where_it_is():
    tunnel = (
        "[motions.east]\npath = { points = [[0, 0, 0], [90, 0, 0]], speed = 2, ease = false }\n"
        '[[box]]\nposition = [0, 1, 5]\nsize = [4, 0.2, 4]\nmotion = "east"\n'
        "[[box]]\nposition = [25, 2.5, 5]\nsize = [44, 0.2, 4]\n"
    )
    timeline = Timeline(floor(more=tunnel))
    timeline.teleport((0, 1.11, 5))
    hold(timeline, Intent(crouch=True), 180)
    timeline.reload(scene_from_text(FLOOR + tunnel))
    hold(timeline, Intent(), 60)
    hero = timeline.running.hero
    assert (hero.height, hero.settings) == (1.1, Settings())
    assert hero.position == pytest.approx((8, 1.11, 5), abs=0.1)


def test_bad_input_changes_nothing():
    timeline = Timeline(floor())
    hold(timeline, FORWARD, 20)
    timeline.seek(5)
    flat = "[[hull]]\npoints = [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]\n"
    for attempt, error, cause in [
        (lambda: timeline.tick(FORWARD, -1), ValueError, "dt"),
        (lambda: timeline.tick((0, 1), DT), ValueError, "intent"),
        (lambda: timeline.tick(FORWARD, DT, yaw=float("nan")), ValueError, "yaw"),
        (lambda: timeline.teleport((1, 2)), ValueError, "position"),
        (lambda: timeline.add_impulse((1e9, 0, 0)), ValueError, "velocity"),
        (lambda: timeline.add_impulse((1e6, 0, 0)), ValueError, "velocity"),
        (lambda: timeline.reload(scene_from_text(FLOOR + flat)), SceneError, "hull"),
    ]:
        with pytest.raises(error, match=cause):
            attempt()
        assert (timeline.now, timeline.last) == (5, 20)
