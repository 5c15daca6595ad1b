"""Running on while another process compiles. Each program here has one tiny entry."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

# The compiling process imports this too, and is held there for as long as the file `hold` exists.
KERNEL = """
import os, sys, time
from pathlib import Path
from surefoot.world.jit.compiling import ENTRIES, compiled, entry

ENTRIES.clear()
if "compiler_script" in sys.argv[0]:
    print("a learner's own printing", end="")
    Path("compiler.pid").write_text(str(os.getpid()))
    while Path("hold").exists():
        time.sleep(0.01)

@compiled
def third(x):
    return x / 3

@entry
def answer(x: float) -> float:
    return third(x) + 1 / x
"""
# It has no `__main__` guard.
PROGRAM = """
import os, time
from pathlib import Path
from kernel import answer
from surefoot.world.jit.warming import Warming, before_heavy_work, load_all, start_loading

def until(condition):
    while not condition():
        time.sleep(0.01)

def is_machine_code():
    return type(answer.run).__name__.startswith("builtin")

def compiler_has_started():
    return Path("compiler.pid").exists() and Path("compiler.pid").read_text()

shares = []
is_ready = start_loading(shares.append)
"""
SWITCH = """
before = answer.run(3), answer.run(0)
assert not is_ready and not is_machine_code()
Path("hold").unlink()
until(lambda: 1.0 in shares and start_loading())
assert is_machine_code() and before == (answer.run(3), answer.run(0)) == (1 + 1 / 3, float("inf"))
"""
posix = pytest.mark.skipif(os.name != "posix", reason="it needs fork and signals")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "kernel.py").write_text(KERNEL)
    (tmp_path / "game" / "hold").touch()
    return tmp_path / "game"


def start(folder, rest, cache="cache"):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / cache), "NUMBA_DISABLE_JIT": "0"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-B", "-c", PROGRAM + rest]
    return subprocess.Popen(command, cwd=folder, env=environment, text=True, **pipes)


def finish(program):
    """Returns what it said on standard error."""
    _, said = program.communicate(timeout=300)
    assert program.returncode == 0, said
    return said


def is_running(pid):
    """A process whose parent was killed may stay listed as a zombie."""
    try:
        os.kill(pid, 0)
        status = Path(f"/proc/{pid}/stat")
        return not (status.exists() and ") Z " in status.read_text())
    except OSError:
        return False


def test_it_switches_over_and_the_next_start_needs_no_process(folder):
    assert finish(start(folder, SWITCH)) == ""
    finish(start(folder, "assert is_ready and is_machine_code() and not shares"))


def test_with_no_writable_cache_it_still_switches_over_and_says_so(folder):
    assert "NUMBA_CACHE_DIR" in finish(start(folder, SWITCH, cache="kernel.py/cache"))


def test_heavy_work_waits_and_shows_progress(folder):
    rest = """
from contextlib import nullcontext
Warming.current.waiting_screen = lambda: nullcontext(lambda _: Path("hold").unlink(missing_ok=True))
before_heavy_work(answer)
assert answer.loaded
load_all()
assert is_machine_code()
"""
    finish(start(folder, rest))


@posix
@pytest.mark.parametrize("ending", ["pass", "os.kill(os.getpid(), 9)"])
def test_quitting_early_leaves_no_process_even_if_a_fork_lives_on(folder, ending):
    rest = f"until(compiler_has_started)\nif os.fork() == 0:\n    os.read(0, 1)\n{ending}"
    program = start(folder, rest)
    program.wait(300)
    pid, give_up = int((folder / "compiler.pid").read_text()), time.monotonic() + 60
    while is_running(pid):
        assert time.monotonic() < give_up
        time.sleep(0.02)
    assert "could not" not in program.communicate()[1]


def test_a_second_program_uses_what_the_first_is_compiling(folder):
    rest = """
import threading
from surefoot.world.jit import caching, machine_code
told = threading.Event()
caching.log.addFilter(lambda record: told.set() or True)
with caching.turn_to_compile(answer.file, print):  # This process plays the first program.
    Path("hold").unlink()
    told.wait()
    caching.save(answer.file, machine_code.compile_function(answer.function))
until(start_loading)
assert answer.run(3) == 1 + 1 / 3 and shares == [1.0]
"""
    assert "Another program is compiling" in finish(start(folder, rest))


def test_a_compile_error_is_told_and_it_runs_on(folder):
    (folder / "hold").unlink()
    (folder / "kernel.py").write_text(KERNEL.replace("x / 3", "x / 3 + 0 * os.getpid()"))
    rest = """
until(lambda: Warming.current.has_failed)
before_heavy_work(answer)
assert answer.run(3) == 1 + 1 / 3 and not start_loading()
try:
    load_all()
except Exception as error:
    assert "third" in str(error)
else:
    assert False
"""
    said = finish(start(folder, rest))
    assert "return x / 3 + 0 * os.getpid()" in said and said.count("\n") < 15
    assert said.endswith("It goes on as plain Python, which is much slower.\n")


def test_code_from_sources_that_were_edited_meanwhile_is_never_used(folder):
    rest = """
Path("kernel.py").write_text(Path("kernel.py").read_text().replace("/ 3", "/ 4"))
Path("hold").unlink()
until(lambda: Warming.current.has_failed)
assert answer.run(3) == 1 + 1 / 3
"""
    assert "Start it again" in finish(start(folder, rest))
    assert not list(folder.rglob("*.nbc"))
