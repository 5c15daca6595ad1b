"""Plants each kind of fault in a sound controller, to show that the soak would notice it."""

import math
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest
from checker import find_faults
from player import Episode

from surefoot.controller import Character, Intent, Settings
from surefoot.controller.data.state import AIR
from surefoot.scenes import load_scene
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


def faults_with(plant, tmp_path, monkeypatch):
    ticks = iter(range(90))

    def step(hero, intent, dt):
        STEP(hero, intent, dt)
        plant(hero, next(ticks))

    monkeypatch.setattr(Character, "step", step)
    (tmp_path / "yard.toml").write_text(YARD)
    episode = Episode(load_scene(tmp_path / "yard.toml"), 60, Settings())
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
def test_a_planted_fault_is_caught(plant, kind, tmp_path, monkeypatch):
    assert kind in faults_with(plant, tmp_path, monkeypatch)


def test_with_nothing_planted_nothing_is_found(tmp_path, monkeypatch):
    assert faults_with(lambda hero, tick: None, tmp_path, monkeypatch) == set()


def test_a_failure_is_saved_as_a_recording_that_replays(tmp_path, monkeypatch):
    options = SimpleNamespace(levels=[], failures=tmp_path)
    with monkeypatch.context() as planted:
        planted.setattr(Character, "visual_position", (math.nan, 0, 0))
        kinds, _ = SOAK["soak"](3, options)
    assert kinds == ["not finite"]
    (recording,) = tmp_path.iterdir()
    assert replay(recording).matches
