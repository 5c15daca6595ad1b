"""Keeps the tests away from the user's own files, and keeps every core busy in a parallel run."""

import gc
import os
from functools import cache

import pytest

# Nothing here multiplies large matrices, and starting BLAS's threads slows every new process.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Or each of a hundred processes would turn all of Surefoot into bytecode again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
gc.set_threshold(50_000)

# These need none of Surefoot's machine code, so one worker runs them while another compiles it.
WHILE_COMPILING = (
    "test_install.py",
    "test_layout.py",
    "test_warming.py",
    "test_cache_faults.py",
    "test_the_cache_notices",
    "test_the_diagrams",
    "test_the_steps_for_adding_a_mode",
)


def pytest_addoption(parser):
    parser.addoption(
        "--turned",
        type=int,
        metavar="SEED",
        help="run every test of the controller in a randomly turned world too, not only a share",
    )


@pytest.hookimpl(wrapper=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One worker more than there are cores, because the tests of windows mostly wait."""
    workers = yield
    return workers + ("PYTEST_XDIST_AUTO_NUM_WORKERS" not in os.environ)


def pytest_collection_modifyitems(items):
    items.sort(key=needs_machine_code)


def pytest_collection_finish():
    gc.freeze()  # The collector would search the thousands of tests again and again.


def pytest_runtest_setup(item):
    """Or workers, and the processes that they start, would each compile a part of the same code."""
    if "PYTEST_XDIST_WORKER" in os.environ and needs_machine_code(item):
        compile_once()


@cache
def compile_once():
    from surefoot.controller import warm_up

    warm_up()


def needs_machine_code(test):
    return not any(name in test.nodeid for name in WHILE_COMPILING)


@pytest.fixture(scope="session", autouse=True)
def no_real_config_folder(tmp_path_factory):
    """Neither a test nor a process that it starts may see the user's own presets and keys."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SUREFOOT_CONFIG_DIR", str(tmp_path_factory.mktemp("config")))
        yield
