"""The checks for refusing what is low, and for climbing what is not.

The faults are planted by letting the character step with other settings than it shows.
"""

import math

import pytest
import tomli_w
from checker import find_faults
from player import Episode

from surefoot.controller import Character, Intent, Settings
from surefoot.scenes.format.loader import scene_from_text

STEP = Character.step
TIMID = {"step_height": 0, "max_slope": 20, "ledge_grab": False}


def bar(*outline, left=-30, right=30):
    """Across the way, from its outline in (z, y). The walk starts at z = -1."""
    return {"points": [[x, y, z] for z, y in outline for x in (left, right)]}


def block(start, end, top, bottom=0, **sides):
    return bar((start, bottom), (start, top), (end, top), (end, bottom), **sides)


LOW = {
    "rail": [block(0, 0.01, 0.38)],
    "step": [block(0, 9, 0.3)],
    "ridge": [bar((0, 0), (0.07, 0.12), (0.14, 0))],
    "step under a lintel": [block(0, 9, 0.18), block(0, 9, 3, bottom=2.1)],
}
REFUSED = {
    "high rail": [block(0, 0.01, 0.42)],
    "high step": [block(0, 9, 0.42)],
    "high ridge": [bar((0, 0), (0.2, 0.5), (0.4, 0))],
    "steep slope": [bar((0, 0), (3, 5), (3, 0))],
    "shallow treads": [block(0.08 * step, 9, 0.2 * (step + 1)) for step in range(9)],
    "step with no headroom": [block(0, 9, 0.3), block(0, 9, 3, bottom=2.05)],
    "step with no room": [block(0, 9, 0.3), block(0.2, 9, 3)],
    "narrow gap": [block(0, 0.1, 0.45, right=-0.28), block(0, 0.1, 0.45, left=0.28)],
}


def faults_at(obstacles, monkeypatch, degrees=0, **secretly):
    def step(hero, intent, dt):
        shown, hero.settings = hero.settings, secret
        STEP(hero, intent, dt)
        hero.settings = shown

    secret = Settings(**secretly)
    monkeypatch.setattr(Character, "step", step)
    floor = {"position": [0, -0.5, 0], "size": [60, 1, 60]}
    scene = {"format": 1, "spawn": {"position": [0, 0, -1]}, "box": [floor], "hull": obstacles}
    move = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    episode = Episode(scene_from_text(tomli_w.dumps(scene)), 60, Settings())
    return [fault.kind for fault in find_faults(episode.hold(Intent(move=move), 70))]


@pytest.mark.parametrize("degrees", [0, 40])
@pytest.mark.parametrize("name", LOW)
def test_refusing_something_low_is_being_stuck(name, degrees, monkeypatch):
    assert faults_at(LOW[name], monkeypatch, degrees, **TIMID) == ["stuck"]


@pytest.mark.parametrize("degrees", [0, 40])
@pytest.mark.parametrize("name", ["rail", "step", "step under a lintel"])
def test_walking_over_it_is_no_fault(name, degrees, monkeypatch):
    assert faults_at(LOW[name], monkeypatch, degrees) == []


@pytest.mark.parametrize("degrees", [0, 40])
@pytest.mark.parametrize("name", REFUSED)
def test_what_may_be_refused_is_no_fault(name, degrees, monkeypatch):
    assert faults_at(REFUSED[name], monkeypatch, degrees, **TIMID) == []


@pytest.mark.parametrize("name", ["high rail", "high step", "high ridge", "steep slope"])
def test_getting_up_something_high_or_steep_is_caught(name, monkeypatch):
    bold = {"step_height": 0.6, "max_slope": 80, "walk_speed": 3}
    assert "climbed" in faults_at(REFUSED[name], monkeypatch, **bold)


@pytest.mark.parametrize(
    "obstacles",
    [
        [block(0.25 * step, 9, 0.39 * (step + 1)) for step in range(9)],
        [bar((0, 0), (9, 10), (9, 0))],
    ],
    ids=["steep stairs", "walkable slope"],
)
def test_a_long_fair_climb_is_no_fault(obstacles, monkeypatch):
    assert faults_at(obstacles, monkeypatch) == []


def test_flying_off_the_top_of_a_walkable_slope_is_no_climb():
    scene = {"format": 1, "spawn": {"position": [0, 0.02, -1]}}
    scene["hull"] = [block(-9, 9, 0, bottom=-1), bar((0, 0), (1, 1.2), (1, 0))]
    settings = Settings(max_slope=55, step_height=0, snap_distance=0, probe_distance=0.3, gravity=5)
    episode = Episode(scene_from_text(tomli_w.dumps(scene)), 120, settings)
    log = episode.hold(Intent(move=(0, 1), sprint=True), 90)
    assert log.position[log.grounded, 1].max() > 1.4
    assert find_faults(log) == []
