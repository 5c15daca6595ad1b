"""Notices when files are saved. It polls, which works on every system and kind of drive."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

# Seconds between looks. A file must look the same twice running, so that a save has finished.
INTERVAL = 0.2

_Stamp = tuple[int, ...] | None  # None is a missing file.


class FileWatcher:
    def __init__(self, files: Iterable[Path], clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._next_look = clock() + INTERVAL
        self._reported: dict[Path, _Stamp] = {}
        self.watch(files)

    def watch(self, files: Iterable[Path]) -> None:
        """Watch these instead. Of those watched before, a save since `poll` still counts."""
        known = self._reported
        self._reported = {file: known[file] if file in known else _stamp(file) for file in files}
        self._seen = self._reported

    def poll(self) -> bool:
        """Call every frame. True once for each change, when the files have come to rest."""
        now = self._clock()
        if now < self._next_look:
            return False
        self._next_look = now + INTERVAL
        before, self._seen = self._seen, {file: _stamp(file) for file in self._reported}
        if self._seen != before or self._seen == self._reported:
            return False
        self._reported = self._seen
        return True


def _stamp(file: Path) -> _Stamp:
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    # Editors that save by renaming a new file can keep the time and the size.
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
