"""Each check of the gym finds a fault that is planted for it, and nothing in honest play."""

import numpy as np
import pytest
from gym import play_in_gym
from gym_checks import GYM_CHECKS, MODES, gym_faults

from surefoot.controller import Character, Intent

SPAN = 10  # Ticks that a fault is planted in.
SIGNS = (-1.0) ** np.arange(SPAN)[:, None]


@pytest.fixture(scope="module")
def log():
    """In this gym it swims between opposing currents, among other things."""
    return play_in_gym(157)


def test_honest_play_has_no_faults(log):
    assert np.isin(log.mode, MODES).any()
    assert [name for name, check in GYM_CHECKS.items() if any(check(log))] == []


AWKWARD_GYMS = {
    "a ladder that ends at a brink": 413186,
    "a ladder that one stride leaves": 417366,
    "a ladder that two strides leave": 503902,
    "a ladder that leads back onto the perch that it was caught from": 521278,
    "a ladder that is caught from a floor at its side": 520762,
    "two ladders that meet at an angle": 503998,
    "a sloping edge at the limit of a swimmer's reach": 502738,
    "a current that washes a swimmer ashore under an overhang": 523118,
    "a low edge beside a wall in a pool": 425666,
    "a slope that leads up into hanging water": 502270,
}


@pytest.mark.parametrize("name", AWKWARD_GYMS)
def test_nothing_shakes_or_flickers_in_an_awkward_gym(name):
    assert gym_faults(AWKWARD_GYMS[name], ["gym-shake", "gym-flicker"]) == []


def sunk(feet, log, ticks):
    """Its centre goes down through the floor's top, a centimetre a tick."""
    heights = 0.005 - log.height[ticks] / 2 + 0.01 * (SPAN // 2 - np.arange(SPAN))
    return feet * (1, 0, 1) + heights[:, None] * (0, 1, 0)


@pytest.mark.parametrize(
    ("name", "column", "plant"),
    [
        ("gym-finite", "velocity", lambda velocity, *_: velocity * np.nan),
        ("gym-level", "feet", lambda feet, *_: feet * (1, 0, 1) - (0, 0.002, 0)),
        ("gym-through", "feet", sunk),
        ("gym-flicker", "mode", lambda modes, *_: np.where(SIGNS[:, 0] > 0, modes, "airborne")),
        ("gym-shake", "feet", lambda feet, *_: feet[0] + SIGNS * 1e-3),
        ("gym-pop", "visual", lambda visual, *_: visual + (0, 1, 0)),
    ],
)
def test_a_planted_fault_is_found(log, name, column, plant):
    hold = next(
        each
        for each in log.holds
        if each.end - each.start > SPAN + 2 and set(log.mode[each.start : each.end]) == {"swimming"}
    )
    ticks, values = slice(hold.start + 2, hold.start + 2 + SPAN), getattr(log, column).copy()
    values[ticks] = plant(values[ticks], log, ticks)
    tick, _ = next(GYM_CHECKS[name](log._replace(**{column: values})))
    assert hold.start <= tick < hold.end


def test_a_character_that_cannot_move_is_stuck(log, monkeypatch):
    monkeypatch.setattr(Character, "step", lambda *_: None)
    assert any(GYM_CHECKS["gym-stuck"](log))


def test_a_replay_that_goes_another_way_is_found(log, monkeypatch):
    step = Character.step
    monkeypatch.setattr(Character, "step", lambda hero, _, dt: step(hero, Intent(), dt))
    assert any(GYM_CHECKS["gym-replay"](log))
