"""Plants a fault for each of the soak's checks of triggers, one-way floors and friction."""

import pytest
from arcade import play
from arcade.checks import ARCADE_CHECKS, arcade_faults

from surefoot.controller import Crowd
from surefoot.world import World

SEED = 27


def told_as(change):
    """The characters move as they should, but what they report is changed."""
    sight = play._sight
    return play, "_sight", lambda member: sight(member)._replace(**change(sight(member)))


def built_with(change):
    """The world is not the one that the checks take it for."""
    add = World._add
    return World, "_add", lambda *args, **options: add(*args, **options | change(options))


def without_passes(sight):
    passed = {name for kind, name in sight.events if kind == "entered"} - sight.inside
    return {"events": [event for event in sight.events if event[1] not in passed]}


def with_sinking():
    step = Crowd.step

    def sinking_step(crowd, *arguments):
        step(crowd, *arguments)
        for member in (each for each in crowd if each.ground and each.ground.body.one_way):
            member._state.position -= (0, 0.1, 0)

    return Crowd, "step", sinking_step


FAULTS = {
    "trigger-inside": lambda: told_as(lambda sight: {"inside": set()}),
    "trigger-pairs": lambda: told_as(lambda sight: {"events": sight.events[:1]}),
    "trigger-sweep": lambda: told_as(without_passes),
    "trigger-blocks": lambda: built_with(lambda _: {"trigger": False}),
    "one-way-holds": with_sinking,
    "one-way-passes": lambda: built_with(lambda _: {"one_way": False}),
    "friction": lambda: built_with(lambda options: {"friction": options.get("friction", 1) / 2}),
}


@pytest.mark.parametrize("check", ARCADE_CHECKS)
def test_each_check_finds_its_fault(monkeypatch, check):
    monkeypatch.setattr(*FAULTS[check]())
    assert [kind for kind, *_ in arcade_faults(SEED, [check])] == [check]


def test_a_sound_arcade_has_no_faults():
    assert arcade_faults(SEED, ARCADE_CHECKS) == []
