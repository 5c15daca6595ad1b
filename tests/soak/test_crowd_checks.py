"""Plants a fault for each of the soak's checks of crowds."""

import pytest
from crowds import CROWD_CHECKS, crowd_faults

from surefoot.controller import Crowd

STEP = Crowd.step


def passes_through(crowd):
    for other in crowd:
        crowd[0].ignore(other.body)


def sinks(crowd):
    for member in crowd:
        if member.grounded:
            member.teleport(member.position - (0, 0.05, 0))


def stands_on_air(crowd):
    crowd[0].teleport((0, 9, 0))
    crowd[0]._state.grounded = True


def is_flung(crowd):
    crowd[0].velocity = (90, 0, 0)


def favours_the_first(crowd):
    crowd[0].add_impulse((1e-6, 0, 0))


FAULTS = {
    "crowd-overlap": passes_through,
    "crowd-level": sinks,
    "crowd-heads": stands_on_air,
    "crowd-speed": is_flung,
    "crowd-order": favours_the_first,
}


@pytest.mark.parametrize("check", CROWD_CHECKS)
def test_each_check_finds_its_fault(monkeypatch, check):
    def faulty_step(crowd, *arguments):
        STEP(crowd, *arguments)
        FAULTS[check](crowd)

    monkeypatch.setattr(Crowd, "step", faulty_step)
    assert [kind for kind, *_ in crowd_faults(0, [check])] == [check]


@pytest.mark.parametrize("seed", [0, 4, 8])
def test_a_sound_crowd_has_no_faults(seed):
    assert crowd_faults(seed, CROWD_CHECKS) == []
