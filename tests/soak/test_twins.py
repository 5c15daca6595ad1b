"""Plants a fault that only one twin can see, for each twin."""

import numpy as np
import pytest
from measure import Surfaces
from player import triangles_of
from rooms import TWINS, Room, Stretch
from twins import compare

from surefoot.controller import Character, Intent, Settings
from surefoot.scenes.history.replay import replay
from surefoot.world import World

STEP = Character.step
WALK = [Intent(move=(0, 1))] * 25 + [Intent(move=(0.6, -0.8), sprint=True)] * 25
STRETCH = Stretch(1 / 60, Settings(), np.array((0, 0.01, 0)), WALK)


def weakened(intent):
    return intent.replace(move=np.multiply(intent.move, 0.98))


def feels_the_motion(hero, intent):
    body = hero.world.bodies[0]
    return weakened(intent) if any(body.velocity_at(hero.position)) else intent


def favours_an_axis(hero, intent):
    return intent.replace(move=(0.98 * intent.move[0], intent.move[1]))


def feels_the_seams(hero, intent):
    return (
        weakened(intent) if sum(len(each.triangles) for each in hero.world.bodies) > 12 else intent
    )


def has_a_knife_edge(hero, intent):
    return weakened(intent) if intent.move[0] == 0 else intent


PLANTS = {"moving": feels_the_motion, "turned": favours_an_axis, "recut": feels_the_seams}


def play_twins(name, plant, monkeypatch):
    """The fault, and the twin."""
    monkeypatch.setattr(
        Character, "step", lambda hero, intent, dt: STEP(hero, plant(hero, intent), dt)
    )
    rng = np.random.default_rng(1)
    room = Room.of(Surfaces(triangles_of(World().add_box((0, -0.5, 0), (20, 1, 20)))), rng)
    plain = room.play(STRETCH)
    assert plain.started_at_rest
    twin = TWINS[name](room, plain, rng)
    return compare(name, STRETCH, room, twin, plain, rng), twin


@pytest.mark.parametrize("planted", [*PLANTS, None])
@pytest.mark.parametrize("name", TWINS)
def test_each_twin_catches_its_own_fault_and_no_other(name, planted, monkeypatch):
    fault, _ = play_twins(name, PLANTS.get(planted, lambda hero, intent: intent), monkeypatch)
    assert (fault is not None) == (name == planted)


def test_a_knife_edge_is_no_fault(monkeypatch):
    fault, twin = play_twins("turned", has_a_knife_edge, monkeypatch)
    plain = twin._replace(turn=0.0)
    assert abs(twin.play(STRETCH).position - plain.play(STRETCH).position).max() > 0.01
    assert fault is None


@pytest.mark.parametrize("name", TWINS)
def test_a_twin_is_saved_as_a_recording_of_the_same_play(name, tmp_path, monkeypatch):
    _, twin = play_twins(name, lambda hero, intent: intent, monkeypatch)
    path = []

    def step(hero, intent, dt):
        STEP(hero, intent, dt)
        path.append(hero.position)

    monkeypatch.setattr(Character, "step", step)
    twin.play(STRETCH)
    played, path[:] = np.array(path), []
    twin.record(STRETCH, tmp_path / "twin.recording")
    assert np.array(path) == pytest.approx(played, abs=1e-9)
    assert replay(tmp_path / "twin.recording").matches
