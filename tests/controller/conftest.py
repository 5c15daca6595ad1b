"""Every test here can run a second time, in a world that is turned at random with its up.

A share of them does, or with `--turned SEED` all. The mark `upright` keeps a test out of it.
"""

import zlib

import numpy as np
import pytest
from turned_worlds import random_turn, turned_worlds

SHARE = 24  # One test in this many.
INSPECTORS = ("trace_of", "wish_velocity")  # Functions that give vectors, and are not methods.


def pytest_configure(config):
    config.addinivalue_line("markers", "upright: never run in a turned world")


def pytest_generate_tests(metafunc):
    if not metafunc.definition.get_closest_marker("upright"):
        metafunc.parametrize("way_up", ["upright", "turned"], indirect=True)


def pytest_collection_modifyitems(config, items):
    def is_left_out(item):
        is_turned = hasattr(item, "callspec") and item.callspec.params.get("way_up") == "turned"
        return is_turned and _number_of(item) % SHARE != 0

    if config.getoption("turned") is None:
        items[:] = [item for item in items if not is_left_out(item)]


@pytest.fixture(autouse=True)
def way_up(request, monkeypatch):
    if getattr(request, "param", "upright") == "upright":
        yield
        return
    rng = np.random.default_rng((_number_of(request.node), request.config.getoption("turned") or 0))
    with turned_worlds(random_turn(rng)) as turner:
        for name in vars(request.module).keys() & INSPECTORS:
            monkeypatch.setattr(request.module, name, turner.wrap(getattr(request.module, name)))
        yield


def _number_of(item):
    return zlib.crc32(item.name.encode())
