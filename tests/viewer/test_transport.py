"""Pausing, winding and watching, with no window."""

import pytest

from surefoot.controller import Intent
from surefoot.scenes import RunningScene
from surefoot.scenes.format.loader import scene_from_text
from surefoot.scenes.history.playback import Playback
from surefoot.scenes.history.recorder import Recorder
from surefoot.scenes.history.recording_reader import read_recording
from surefoot.scenes.history.timeline import Timeline
from surefoot.viewer.player.clock import TickClock
from surefoot.viewer.player.transport import Transport

FLOOR = (
    "format = 1\n[spawn]\nposition = [0, 0, 0]\n[[box]]\nposition = [0, -1, 0]\nsize = [99, 2, 99]"
)


class Walker:
    """An listener that holds forward."""

    def __init__(self):
        self.news = []

    def take_input(self):
        return Intent(move=(0, 1)), 0.0, 0.0

    def ticked(self, **_):
        pass

    def seeked(self):
        pass

    def tell(self, news):
        self.news.append(news)


def floor(recorder=None):
    return Timeline(RunningScene(scene_from_text(FLOOR)), recorder)


def run(transport, seconds, winding=0, rate=100):
    for _ in range(round(seconds * rate)):
        transport.advance(1 / rate, winding)


@pytest.fixture
def transport():
    """After two seconds of walking."""
    transport = Transport(floor(), TickClock(), Walker())
    run(transport, 2)
    return transport


@pytest.mark.parametrize(("presses", "ticks"), [(0, 60), (1, 30), (2, 15), (3, 6), (4, 60)])
def test_slow_motion_runs_fewer_ticks_of_the_same_length(transport, presses, ticks):
    for _ in range(presses):
        transport.next_speed()
    run(transport, 1)
    assert transport.timeline.running.time == pytest.approx((120 + ticks) / 60)


@pytest.mark.parametrize("rate", [20, 60, 240])
def test_a_second_of_rewinding_goes_as_far_at_any_frame_rate(transport, rate):
    run(transport, 1, winding=-1, rate=rate)
    assert transport.seconds_back == pytest.approx(0.5 + 2 / 2, abs=0.051)
    assert transport.paused


@pytest.mark.parametrize("winding", [0, 1])
def test_the_past_plays_up_to_the_present_and_waits_there(transport, winding):
    end = transport.timeline.running.hero.position
    transport.seek(90)
    transport.toggle_pause()
    run(transport, 2, winding)
    assert (transport.paused, transport.timeline.last) == (True, 120)
    assert transport.timeline.running.hero.position == end


def test_a_ghost_needs_other_settings_and_is_whole_while_the_past_plays(transport):
    hero = transport.timeline.running.hero
    transport.seek(60)
    run(transport, 0.01)
    assert transport.ghost is None
    hero.settings = hero.settings.replace(walk_speed=6, acceleration=1e6)
    transport.toggle_pause()
    run(transport, 0.5)
    assert transport.ghost.new[0][-1].z - transport.ghost.old[0][-1].z == pytest.approx(1, abs=0.02)
    transport.take_over()
    run(transport, 0.01)
    assert transport.ghost is None


def test_resuming_does_not_wait_for_the_ghost_which_leaves_the_past_as_it_was(transport):
    hero, timeline = transport.timeline.running.hero, transport.timeline
    transport.seek(60)
    hero.settings = tuned = hero.settings.replace(walk_speed=6)
    transport.toggle_pause()
    assert not transport.ghost.done
    transport.advance(1 / 60)
    assert timeline.now > 60 and hero.settings == tuned
    assert hero.visual_position == timeline.moment().feet


def test_a_recording_is_watched_at_its_own_tick_rate_and_then_taken_over(tmp_path):
    with Recorder(tmp_path / "run.jsonl") as recorder:
        timeline = floor(recorder)
        for _ in range(240):
            timeline.tick(Intent(move=(1, 0)), 1 / 240)
    playback, listener = Playback(read_recording(recorder.path)), Walker()
    transport = Transport(playback.timeline, TickClock(), listener, playback)
    run(transport, 0.5)
    assert playback.running.time == pytest.approx(0.5)
    run(transport, 1)
    assert transport.paused
    assert len(listener.news) == 1 and "matches" in listener.news[0]

    transport.take_over()
    run(transport, 1)
    assert playback.running.time == pytest.approx(2, abs=1.01 / 60)
    assert playback.running.hero.velocity == pytest.approx((0, 0, 5))
