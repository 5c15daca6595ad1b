import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from surefoot.world.inputs import saving as module
from surefoot.world.inputs.saving import saving

# It dies with no cleaning up, as a killed program does, just before the draft would be renamed.
DIE_WHILE_SAVING = """
import os, runpy, sys
os.fsync = lambda _: os._exit(9)
with runpy.run_path(sys.argv[1])["saving"](sys.argv[2]) as stream:
    stream.write(b"never whole")
"""


def save(path, content):
    with saving(path) as stream:
        stream.write(content)


@pytest.mark.parametrize("next_name", ["a.toml", "b.csv"])
def test_a_killed_save_loses_nothing_and_the_next_leaves_no_litter(tmp_path, next_name):
    save(tmp_path / "a.toml", b"old")
    command = [sys.executable, "-c", DIE_WHILE_SAVING, module.__file__, tmp_path / "a.toml"]
    assert [subprocess.run(command).returncode for _ in range(2)] == [9, 9]
    assert (tmp_path / "a.toml").read_bytes() == b"old" and len(os.listdir(tmp_path)) == 3
    save(tmp_path / next_name, b"new")
    assert set(os.listdir(tmp_path)) == {"a.toml", next_name}


def test_an_earlier_versions_litter_goes_and_other_files_stay(tmp_path):
    others = {".a.toml.mine.tmp", ".b.txt.123.tmp", "a.toml.123.tmp", ".surefoot-notes.tmp"}
    for name in (*others, ".a.toml.123.tmp"):
        (tmp_path / name).touch()
    save(tmp_path / "a.toml", b"")
    assert set(os.listdir(tmp_path)) == {"a.toml", *others}


def test_saves_at_the_same_time_all_succeed_and_never_mix(tmp_path):
    def save_and_read(letter):
        save(tmp_path / "a", bytes([letter]) * 10_000)
        content = (tmp_path / "a").read_bytes()
        return len(content), len(set(content))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(save_and_read, range(40))) == {(10_000, 1)}
    assert os.listdir(tmp_path) == ["a"]


def test_an_error_in_the_block_keeps_the_old_file(tmp_path):
    save(tmp_path / "a", b"old")
    with pytest.raises(KeyboardInterrupt), saving(tmp_path / "a") as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert os.listdir(tmp_path) == ["a"] and (tmp_path / "a").read_bytes() == b"old"


@pytest.mark.skipif(os.name != "posix", reason="it needs named pipes")
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with ThreadPoolExecutor(1) as pool:
        received = pool.submit((tmp_path / "pipe").read_bytes)
        save(tmp_path / "pipe", b"rows")
    assert received.result() == b"rows" and (tmp_path / "pipe").is_fifo()
