"""Writes a recording as the run goes, so that a crash loses nothing that came before it."""

import dataclasses
import errno
import json
import platform
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from os import PathLike
from pathlib import Path
from typing import Any, Self

from ...controller import Character
from ...world import Vec3
from ...world.math.vec3 import UP
from ..run.actions import Edit, Impulse, Regroup, Retune, Teleport, Tick
from ..run.running import RunningScene
from .packing import pack_scene
from .recording_format import (
    BUTTONS,
    FORMAT,
    KIND,
    MAX_FILE_BYTES,
    WORLD_MOVE,
    RecordingError,
    is_recording,
)

_encode = json.JSONEncoder(separators=(",", ":")).encode


class Recorder:
    """Give it to a `Timeline`, and close it at the end. It replaces no file but a recording.

    If the disk fills up, the run goes on: `error` then says what happened, and `close` raises it.
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self.ticks = self._bytes = 0
        self.error: RecordingError | None = None
        try:
            if self.path.is_file() and self.path.stat().st_size and not is_recording(self.path):
                raise RecordingError(
                    f"{path}: this file exists and is not a recording; give another name"
                )
            self._stream = self.path.open("wb")
        except OSError as error:
            raise RecordingError(f"{path}: the file cannot be written ({error.strerror})") from None
        made_by = f"Surefoot {_version()} on {platform.system()} {platform.machine()}"
        self._write({"format": FORMAT, "kind": KIND, "made_by": made_by})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._stream.closed:
            return
        self._write({"end": self.ticks})
        with suppress(OSError):  # Every line was flushed, so `error` has it already.
            self._stream.close()
        if self.error is not None:
            raise self.error

    def enter(self, running: RunningScene) -> None:
        hero = running.hero
        if not _is_as_made(running):
            raise ValueError("a recording must start with a running scene that is as it was made")
        start = {
            "time": running.time,
            "position": hero.position,
            "up": hero.up,
            "settings": dataclasses.asdict(hero.settings),
            "scene": pack_scene(running.scene),
        }
        self._write({"enter": start})

    def tick(self, tick: Tick, position: Vec3) -> None:
        intent = tick.intent
        buttons = sum(getattr(intent, name) << bit for bit, name in enumerate(BUTTONS))
        view = round(tick.yaw, 3), round(tick.pitch, 3)
        x, *y, z = intent.move
        buttons |= WORLD_MOVE if y else 0
        self.ticks += 1
        self._write([tick.dt, x, z, buttons, intent.gravity_scale, *view, *position, *y])

    def edit(self, edit: Edit) -> None:
        match edit:
            case Teleport(position):
                self._write({"teleport": position})
            case Impulse(velocity):
                self._write({"impulse": velocity})
            case Retune(settings):
                self._write({"settings": dataclasses.asdict(settings)})
            case Regroup(index, count, mass):
                self._write({"crowd": {"index": index, "count": count, "mass": mass}})

    def rewind(self, ticks: int) -> None:
        """The run goes on from where it was when the recording held that many ticks."""
        self._write({"rewind": ticks})

    def _write(self, record: Any) -> None:
        if self.error is not None or self._stream.closed:
            return
        line = f"{_encode(record)}\n".encode()
        self._bytes += len(line)
        try:
            if self._bytes > MAX_FILE_BYTES:  # A longer file could not be read again.
                raise OSError(
                    errno.EFBIG, f"it has reached the limit of {MAX_FILE_BYTES / 1e9:g} GB"
                )
            self._stream.write(line)
            self._stream.flush()
        except OSError as error:
            stopped = f"the recording stopped at tick {self.ticks:,} ({error.strerror})"
            self.error = RecordingError(f"{self.path}: {stopped}")


def _version() -> str:
    try:
        return version("surefoot")
    except PackageNotFoundError:
        return version("surefoot-core")


def _is_as_made(running: RunningScene) -> bool:
    """Only then do the scene, the settings, the position and up say all there is about it."""
    hero = running.hero
    stand_in = Character(hero.world, hero.settings, position=hero.position, up=hero.up)
    stand_in.up = UP
    return stand_in.snapshot() == hero.snapshot() and all(
        each.is_as_made for each in running.groups
    )
