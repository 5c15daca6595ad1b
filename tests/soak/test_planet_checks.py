"""Each check of the planets finds a fault that is planted for it, and nothing in honest play."""

import numpy as np
import pytest
from planets import HOLD, PLANET_CHECKS, draw_orbit, planet_faults, run
from scipy.spatial.transform import Rotation
from turned_worlds import turned_worlds

from surefoot.controller import Character, Intent
from surefoot.world import World

LAST = slice(-HOLD, None)
SIGNS = (-1.0) ** np.arange(HOLD)[:, None]


@pytest.fixture(scope="module")
def log():
    """A bare planet, on which all have come to rest far apart."""
    orbit = draw_orbit(2)
    starts = np.vstack((np.eye(3), -np.eye(3))) * 8
    still = np.zeros(3)
    return run(
        orbit._replace(
            radius=8, boxes=[], solid=True, starts=starts, velocity=still, spin=still,
            moves=orbit.moves * 0, buttons=orbit.buttons & False,
        )
    )  # fmt: skip


def test_honest_play_has_no_faults(log):
    assert log.grounded[LAST].all()
    assert [name for name, check in PLANET_CHECKS.items() if any(check(log))] == []


@pytest.mark.parametrize(
    ("name", "column", "plant"),
    [
        ("planet-level", "feet", lambda feet: feet[:, 0] * 0.99),
        ("planet-through", "feet", lambda feet: feet[:, 0] * 0.5),
        ("planet-overlap", "feet", lambda feet: feet[:, 1] + (0.1, 0, 0)),
        ("planet-up", "up", lambda up: up[:, 1]),
        ("planet-flicker", "up", lambda up: up[:, 0] * SIGNS),
        ("planet-view", "seen_up", lambda up: -up[:, 0]),
        ("planet-shaking", "feet", lambda feet: feet[:, 0] + SIGNS * 1e-3),
    ],
)
def test_a_planted_fault_is_found(log, name, column, plant):
    values = getattr(log, column).copy()
    values[LAST, 0] = plant(values[LAST])
    tick, _ = next(PLANET_CHECKS[name](log._replace(**{column: values})))
    assert tick >= len(values) - HOLD


def test_a_fast_flight_through_several_zones_is_no_flicker():
    assert planet_faults(510334, ["planet-flicker"]) == []


def test_a_turned_world_is_really_turned_and_does_not_look_it():
    with turned_worlds(Rotation.from_euler("x", 90, degrees=True)):
        world = World()
        floor = world.add_box((0, -0.5, 0), (9, 1, 9))
        hero = Character(world, position=(1, 0, 2))
        hero.step(Intent(), 1 / 60)
        assert (hero.up, hero.ground.normal) == ((0, 1, 0), (0, 1, 0))
        assert hero.position == pytest.approx((1, 0.01, 2))
    assert hero.position == pytest.approx((1, -2, 0.01))
    assert floor.position == pytest.approx((0, 0, -0.5))
