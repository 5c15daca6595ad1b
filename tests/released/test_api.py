"""A program that was written against a release keeps working. Each release has a folder here."""

import json
from pathlib import Path

import public_api
import pytest

RELEASED = [
    pytest.param(name, promised, id=f"{path.parent.name}-{name}")
    for path in Path(__file__).parent.glob("*/api.json")
    for name, promised in json.loads(path.read_text("utf-8")).items()
]
TODAY = public_api.names() | public_api.flags()
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def accepts_every_old_call(old, new):
    """Parameters keep their names, places and defaults, and any that were added are optional."""
    old_places, new_places = ([p[0] for p in each if p[1] in POSITIONAL] for each in (old, new))
    added = [each for each in new if each not in old]
    return (
        new_places[: len(old_places)] == old_places
        and all(each in new for each in old)
        and all(default is not None or kind.startswith("VAR") for _, kind, default in added)
    )


@pytest.mark.parametrize(("name", "promised"), RELEASED)
def test_a_released_name_or_flag_still_works(name, promised):
    today = TODAY[name]
    if isinstance(promised, list):
        assert accepts_every_old_call(promised, today), today
    elif isinstance(promised, dict):
        assert set(promised["choices"]) <= set(today["choices"])
        assert today | {"choices": None} == promised | {"choices": None}
    else:
        assert today == promised or (promised, today) == ("readable", "writable")


@pytest.mark.parametrize(
    ("changed", "accepted"),
    [
        (lambda a, b=1, c=2, *, d=3: None, True),
        (lambda a, c=2, b=1: None, False),
        (lambda a, b=2: None, False),
        (lambda x, b=1: None, False),
        (lambda a, *, b=1: None, False),
        (lambda a, b=1, *, c: None, False),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(changed, accepted):
    old, new = (public_api.parameters_of(each) for each in (lambda a, b=1: None, changed))
    assert accepts_every_old_call(old, new) == accepted
