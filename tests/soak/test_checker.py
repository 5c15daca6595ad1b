"""Plants each kind of fault in a sound controller, to show that the soak would notice it."""

import math
import runpy
from pathlib import Path

import pytest
from checker import find_faults
from player import Episode

from surefoot.controller import Character, Intent, Settings
from surefoot.controller.data.state import AIR
from surefoot.scenes.format.loader import scene_from_text
from surefoot.scenes.history.replay import replay

SOAK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "soak" / "__main__.py"))
STEP = Character.step

# A floor, and a thin wall that a walk along +Z reaches after half a second.
YARD = """format = 1
spawn.position = [0, 0, 0]
box = [
    { position = [0, -0.5, 0], size = [40, 1, 40] },
    { position = [0, 2, 2], size = [40, 4, 0.01] },
]
"""

# The same floor and wall, on their way along X and up.
SHIP = """format = 1
spawn.position = [0, 0.02, 0]
motions.sail.path = { points = [[0, 0, 0], [90, 9, 0]], speed = 3, ease = false }
box = [
    { position = [0, -0.5, 0], size = [40, 1, 40], motion = "sail" },
    { position = [0, 2, 2], size = [40, 4, 0.01], motion = "sail" },
]
"""


def shift(hero, by):
    hero._state.position += by


def sinks(hero, tick):
    shift(hero, (0, -0.012 * (tick == 50), 0))


def tunnels(hero, tick):
    shift(hero, (0, 0, 0.7 * (tick == 50)))


def breaks(hero, tick):
    if tick == 89:
        hero._state.velocity = (math.nan, 0, 0)


def is_flung(hero, tick):
    if tick == 50:
        hero.add_impulse((3, 0, 0))


def trembles(hero, tick):
    shift(hero, (0.0002 * (-1) ** tick, 0, 0))


def is_glued(hero, tick):
    hero._state.position = (0, 0.01, 0)


def hangs(hero, tick):
    hero._state.position, hero._state.mode = (0, 0.01, 1.685), AIR


def is_glued_to_the_deck(hero, tick):
    hero._state.position = hero.world.bodies[0].position + (0, 0.51, 0)


def faults_with(plant, monkeypatch, scene=YARD):
    ticks = iter(range(90))

    def step(hero, intent, dt):
        STEP(hero, intent, dt)
        plant(hero, next(ticks))

    monkeypatch.setattr(Character, "step", step)
    episode = Episode(scene_from_text(scene), 60, Settings())
    return {fault.kind for fault in find_faults(episode.hold(Intent(move=(0, 1)), 90))}


@pytest.mark.parametrize(
    ("plant", "kind"),
    [
        (sinks, "overlap"),
        (tunnels, "passed through"),
        (breaks, "not finite"),
        (is_flung, "speed from nowhere"),
        (trembles, "shaking"),
        (is_glued, "stuck"),
        (hangs, "stuck"),
    ],
)
def test_a_planted_fault_is_caught(plant, kind, monkeypatch):
    assert kind in faults_with(plant, monkeypatch)


@pytest.mark.parametrize(
    ("plant", "kind"), [(trembles, "shaking"), (is_glued_to_the_deck, "stuck")]
)
def test_a_fault_that_only_a_moving_body_sees_is_caught(plant, kind, monkeypatch):
    assert kind in faults_with(plant, monkeypatch, SHIP)


@pytest.mark.parametrize("scene", [YARD, SHIP], ids=["yard", "ship"])
def test_with_nothing_planted_nothing_is_found(scene, monkeypatch):
    assert faults_with(lambda hero, tick: None, monkeypatch, scene) == set()


def test_a_step_up_over_and_down_in_one_tick_does_not_count_as_passing_through():
    scene = scene_from_text(YARD.replace("[0, 2, 2]", "[0, -1.6, 2]"))
    settings = Settings(radius=0.1, step_height=1, walk_speed=15, acceleration=200)
    log = Episode(scene, 30, settings).hold(Intent(move=(0, 1)), 10)
    assert log.position[-1, 2] > 2 and log.position[:, 1].max() < 0.02
    assert find_faults(log) == []


def test_a_failure_is_shown_and_saved_as_a_recording_that_replays(tmp_path, monkeypatch, capsys):
    options = SOAK["read_options"](["--show", "3", "--failures", str(tmp_path)])
    with monkeypatch.context() as planted:
        planted.setattr(Character, "visual_position", (math.nan, 0, 0))
        kinds, _ = SOAK["soak"](options.seed, options)
    assert kinds == ["not finite"]
    headline, _, first_tick, *_ = capsys.readouterr().out.splitlines()
    assert "seed 3" in headline and "tick 0" in headline
    assert first_tick.split()[:2] == ["0", "at"]
    (recording,) = tmp_path.iterdir()
    assert replay(recording).matches


def test_a_check_that_does_not_exist_is_refused(capsys):
    with pytest.raises(SystemExit):
        SOAK["read_options"](["--checks", "stuck,stuk"])
    assert 'no check is "stuk"' in capsys.readouterr().err
