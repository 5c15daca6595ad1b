"""The checks of the crates' episodes pass on real play, and notice what they are meant to."""

import pytest
from crates import CRATE_CHECKS, FIRST, play


@pytest.fixture(scope="module")
def log():
    return play(FIRST)


def test_real_play_has_pushes_and_no_fault(log):
    assert log.force.max() > 0
    assert [name for name, check in CRATE_CHECKS.items() if any(check(log))] == []


@pytest.mark.parametrize(
    ("name", "field", "value"),
    [
        ("crate-crush", "crushed", True),
        ("crate-level", "feet", -0.1),
        ("crate-force", "force", 1e5),
    ],
)
def test_a_planted_fault_is_found(log, name, field, value):
    spoiled = getattr(log, field).copy()
    spoiled[100, 1] = value
    assert [tick for tick, _ in CRATE_CHECKS[name](log._replace(**{field: spoiled}))] == [100]
