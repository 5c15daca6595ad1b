import os
from itertools import count

import pytest

from surefoot.viewer.config.file_watch import FileWatcher


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a").write_text("old")
    return tmp_path / "a"


@pytest.fixture
def watcher(file):
    return FileWatcher([file], clock=count().__next__)  # A second passes at each look.


def polls(watcher):
    return [watcher.poll() for _ in range(3)]


def test_a_slow_save_is_reported_once_when_it_has_finished(watcher, file):
    assert not any(polls(watcher))
    for size in range(4, 8):
        file.write_text("x" * size)
        assert not watcher.poll()
    assert polls(watcher) == [True, False, False]


def test_a_replacement_of_the_same_size_and_time(watcher, file):
    draft = file.with_name("draft")
    draft.write_text("new")
    os.utime(draft, ns=(0, file.stat().st_mtime_ns))
    draft.replace(file)
    assert polls(watcher) == [False, True, False]


def test_a_file_that_goes_and_comes_back(watcher, file):
    file.unlink()
    assert polls(watcher) == [False, True, False]
    file.write_text("back")
    assert polls(watcher) == [False, True, False]


def test_a_save_during_the_reload_is_not_lost(watcher, file):
    file.write_text("first")
    assert any(polls(watcher))
    file.write_text("the second")
    watcher.watch([file, file.with_name("missing")])
    assert polls(watcher) == [False, True, False]
