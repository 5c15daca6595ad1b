"""Reads a recording, and checks all of it before any of it is played."""

import json
from array import array
from enum import Enum, auto
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import PlainValidator

from ...controller import Settings
from ...controller.character import MAX_SPEED, checked_up
from ...world import Vec3
from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from ...world.inputs.text import check_file
from ...world.inputs.toml_file import check_format
from ...world.math.vec3 import UP
from .. import limits
from ..errors import SceneError, as_scene_error
from ..format.crowd import MASS_LIMITS
from ..format.schema import Schema, checked, number, validate, whole
from ..run.actions import Edit, Impulse, Regroup, Retune, Teleport
from ..run.running import MAX_START_TIME
from .packing import PackedScene, unpack_scene
from .recording import Change, Enter, Recording, Rewind
from .recording_format import (
    FORMAT,
    KIND,
    MAX_FILE_BYTES,
    MAX_HEADER_LENGTH,
    RecordingError,
    open_text,
)
from .recording_lines import pieces
from .tick_lines import WIDTH, Ticks, read_alike_ticks, read_one_tick

_LARGE_FILE_BYTES = 50_000_000  # One of these is checked before any of it is kept in memory.
_RECORDS = ("enter", "settings", "teleport", "impulse", "crowd", "rewind", "end")
_DAMAGED = object()


class _Depth(Enum):
    """How far one pass over the file goes."""

    SKIM = auto()  # Only the shape of each line. It finds most damage, and is many times quicker.
    CHECK = auto()  # Every value too, but it keeps nothing.
    KEEP = auto()


def read_recording(path: str | PathLike[str]) -> Recording:
    """Raises RecordingError. A file that only lacks its end is no error: see `cut_off`."""
    try:
        with as_scene_error(RecordingError):
            file = check_file(path, MAX_FILE_BYTES)
        if file.stat().st_size > _LARGE_FILE_BYTES:
            _Reader(file, _Depth.SKIM).read()
            _Reader(file, _Depth.CHECK).read()
        return _Reader(file, _Depth.KEEP).read().recording()
    except OSError as error:
        raise RecordingError(f"{path}: the file cannot be read ({error.strerror})") from None


def _read_header(file: Path, line: str) -> str:
    header = _parse(line)
    if not isinstance(header, dict) or header.get("kind") != KIND:
        what = "this is not a recording, or its first line is damaged" if line else "it is empty"
        raise RecordingError(f"{file}: {what}; make one with `surefoot play --record FILE`")
    with as_scene_error(RecordingError):
        format, rule = header.get("format"), f'it must hold "format": 1 or {FORMAT}'
        check_format(format, f"{file}, line 1", rule, 1 if format == 1 else FORMAT)
    made_by = header.get("made_by")
    return made_by if isinstance(made_by, str) and made_by.isprintable() else "an unknown version"


def _parse(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return _DAMAGED


class _Reader:
    def __init__(self, file: Path, depth: _Depth) -> None:
        self._file, self._depth = file, depth
        self._made_by = ""
        self._numbers = array("d")
        self._changes: list[Change] = []
        self._ticks = 0
        self._entered_at = -1  # The ticks before the present scene, once there is one.
        self._damaged_line: int | None = None
        self._ended = False

    def read(self) -> Self:
        with open_text(self._file) as stream:
            self._made_by = _read_header(self._file, stream.readline(MAX_HEADER_LENGTH))
            for line, text, is_ticks in pieces(stream, line=2):
                if not is_ticks:
                    self._read_line(line, text)
                elif not self._read_ticks(text):
                    for offset, one_line in enumerate(text.split("\n")):
                        self._read_line(line + offset, one_line)
        return self

    def recording(self) -> Recording:
        start = self._changes[0].what if self._changes else None
        if not isinstance(start, Enter):
            problem = "it is cut off before its scene, so there is nothing to play"
            raise RecordingError(f"{self._file}: {problem}")
        return Recording(
            path=self._file,
            made_by=self._made_by,
            start=start,
            changes=tuple(self._changes[1:]),
            cut_off=not self._ended,
            rows=np.frombuffer(self._numbers).reshape(-1, WIDTH),
        )

    def _read_ticks(self, text: str) -> bool:
        """Many lines at once. False if `_read_line` must take them, or name what is wrong."""
        if self._ended or self._entered_at < 0 or self._damaged_line is not None:
            return False
        if self._depth is _Depth.SKIM:
            self._ticks += text.count("]")
            return True
        ticks = read_alike_ticks(text)
        if ticks is not None:
            self._add_ticks(ticks)
        return ticks is not None

    def _add_ticks(self, ticks: Ticks) -> None:
        self._ticks += len(ticks)
        if self._depth is _Depth.KEEP:
            rows = np.array(ticks)
            self._numbers.frombytes(np.pad(rows, ((0, 0), (0, WIDTH - rows.shape[1]))).tobytes())

    def _read_line(self, line: int, text: str) -> None:
        if not text or text.isspace():
            return
        # A crash can leave half a line, or zeros, but only at the very end.
        if self._damaged_line is not None:
            advice = "delete it and all after it, to play what came before"
            place = f"{self._file}, line {self._damaged_line}"
            raise RecordingError(f"{place}: this line is damaged; {advice}")
        try:
            self._take(line, _parse(text))
        except SceneError as error:
            cause = str(error).removeprefix(str(self._file)).lstrip(":, ")
            raise RecordingError(f"{self._file}, line {line}, in its scene: {cause}") from None
        except ValueError as error:
            keys = "".join(f", {str(key)[:40]}" for key in getattr(error, "address", ()))
            raise RecordingError(f"{self._file}, line {line}{keys}: {error}") from None

    def _take(self, line: int, record: Any) -> None:
        if record is _DAMAGED:
            self._damaged_line = line
        elif self._ended:
            raise ValueError("there is more after the end; keep one recording to a file")
        elif self._entered_at < 0 and not (isinstance(record, dict) and "enter" in record):
            raise ValueError('the first record must be "enter", which holds the scene')
        elif isinstance(record, list):
            self._add_ticks(read_one_tick(record))
        elif not isinstance(record, dict) or len(record) != 1:
            checks.refuse("a line", "a tick's list, or an object with one key", record)
        else:
            self._take_object(line, *record.popitem())

    def _take_object(self, line: int, kind: str, value: Any) -> None:
        if kind == "enter":
            self._entered_at = self._ticks
        if kind == "end":
            if value != self._ticks:
                checks.refuse("end", f"the number of ticks in the file ({self._ticks})", value)
            self._ended = True
        elif self._depth is not _Depth.SKIM:
            change = Change(self._ticks, line, self._change(kind, value))
            if self._depth is _Depth.KEEP:
                self._changes.append(change)

    def _change(self, kind: str, value: Any) -> Enter | Rewind | Edit:
        match kind:
            case "enter":
                enter = validate(_EnterRecord, value)
                scene = unpack_scene(enter.scene, self._file)
                return Enter(scene, enter.settings, enter.time, enter.position, enter.up)
            case "settings":
                return Retune(_settings(value))
            case "teleport":
                return Teleport(checks.vector(kind, value))
            case "impulse":
                return Impulse(checks.vector(kind, value, MAX_SPEED))
            case "crowd":
                crowd = validate(_CrowdRecord, value)
                return Regroup(crowd.index, crowd.count, crowd.mass)
            case "rewind":
                return Rewind(checks.whole(kind, value, self._entered_at, self._ticks))
        raise ValueError(f"there is no record {kind[:40]!r}{did_you_mean(kind[:40], _RECORDS)}")


def _settings(values: Any) -> Settings:
    """A setting that is newer than the recording gets its default."""
    if not isinstance(values, dict) or "self" in values:
        checks.refuse("settings", "an object of names and values", values)
    return Settings().replace(**values)


class _EnterRecord(Schema):
    time: Annotated[float, number(0, MAX_START_TIME)]
    position: Annotated[Vec3, checked(checks.vector)]
    up: Annotated[Vec3, PlainValidator(checked_up)] = UP
    settings: Annotated[Settings, PlainValidator(_settings)]
    scene: PackedScene


class _CrowdRecord(Schema):
    index: Annotated[int, whole(0, limits.CROWDS - 1)]
    count: Annotated[int, whole(0, limits.CROWD_MEMBERS)]
    mass: Annotated[float, number(*MASS_LIMITS)]
