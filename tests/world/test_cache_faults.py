"""A compile cache that is damaged, full or read-only never stops a start."""

import os
import shutil
import subprocess
import sys

import pytest
from numba.core import config

from surefoot.world.jit import caching

MAIN = """
from surefoot.world.jit.compiling import ENTRIES, entry
from surefoot.world.jit.warming import load_all

ENTRIES.clear()

@entry
def answer(start: float) -> float:
    return start + 41

compiles = []
load_all(compiles.append)
print(answer.run(1), bool(compiles))
"""
# No file may grow past 200 bytes, which fails a write as a full disk does.
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))\n"
# Permissions do not stop root, so this refuses the writes themselves.
READ_ONLY = """
import errno, sys
def refuse(event, arguments):
    if event == "open" and ".nb" in str(arguments[0]) and "w" in str(arguments[1]):
        raise OSError(errno.EROFS, "Read-only file system")
sys.addaudithook(refuse)
"""


def start(folder, first=""):
    """Whether it had to compile, and whether it said that it could not save."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache"), "NUMBA_DISABLE_JIT": "0"}
    command = [sys.executable, "-B", "-c", f"{first}\nimport main"]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    answer, compiled = done.stdout.split()
    assert answer == "42.0"
    return compiled == "True", "NUMBA_CACHE_DIR" in done.stderr


@pytest.fixture(scope="module")
def started_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("started")
    (folder / "main.py").write_text(MAIN)
    start(folder)
    return folder


@pytest.fixture
def with_cache(started_once, tmp_path):
    return shutil.copytree(started_once, tmp_path / "copy")


def zero_the_machine_code(data):
    """The file still unpickles."""
    code = data.index(b"answer") if b"\x7fELF" not in data else data.index(b"\x7fELF") + 64
    return data[:code] + bytes(200) + data[code + 200 :]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], zero_the_machine_code],
    ids=["an empty file", "half of the data", "a hole in the code"],
)
def test_a_damaged_cache_is_compiled_again_once(with_cache, damage):
    (file,) = with_cache.rglob("*.nbc")
    file.write_bytes(damage(file.read_bytes()))
    assert [start(with_cache), start(with_cache)] == [(True, False), (False, False)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_full_disk_is_reported_and_spoils_no_later_start(tmp_path):
    (tmp_path / "main.py").write_text(MAIN)
    assert [start(tmp_path, FULL_DISK), start(tmp_path)] == [(True, True), (True, False)]


def test_a_read_only_cache_is_used_if_it_is_whole_and_passed_over_if_not(with_cache):
    assert start(with_cache, READ_ONLY) == (False, False)
    (file,) = with_cache.rglob("*.nbc")
    file.write_bytes(b"damaged")
    assert start(with_cache, READ_ONLY) == (True, True)


def test_only_the_newest_versions_of_a_function_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    caching.save("tick.other-0.nbc", b"other")
    for version in range(12):
        caching.save(f"tick-{version}.nbc", b"code")
        os.utime(tmp_path / "surefoot" / f"tick-{version}.nbc", (version, version))
    kept = [version for version in range(12) if caching.read(f"tick-{version}.nbc")]
    assert kept == list(range(12))[-caching.KEPT_VERSIONS :]
    assert caching.read("tick.other-0.nbc") == b"other"
