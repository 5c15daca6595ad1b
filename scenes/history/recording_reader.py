"""Reads a recording, and checks all of it before any of it is played."""

import json
import math
from array import array
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, TextIO

import numpy as np
from pydantic import PlainValidator

from ...controller import Settings
from ...controller.character import MAX_SPEED
from ...controller.data.intent import MAX_GRAVITY_SCALE
from ...world import Vec3
from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from ...world.inputs.text import check_file
from ...world.inputs.toml_file import check_format
from ..errors import SceneError, as_scene_error
from ..format.schema import Invalid, Schema, checked, number, validate
from ..run.actions import Edit, Impulse, Retune, Teleport
from ..run.running import MAX_START_TIME
from .packing import PackedScene, unpack_scene
from .recording import Change, Enter, Recording, Rewind
from .recording_format import BUTTONS, FORMAT, KIND, MAX_HEADER_LENGTH, RecordingError, open_text

MAX_FILE_BYTES = 2_000_000_000  # Bytes. Over 50 hours at 60 ticks a second.
_TICK = ("dt", "move_x", "move_z", "buttons", "gravity_scale", "yaw", "pitch", "x", "y", "z")
_RECORDS = ("enter", "settings", "teleport", "impulse", "rewind", "end")
_ALL_BUTTONS = 2 ** len(BUTTONS) - 1
_NUMBERS = {int, float}
_DAMAGED = object()


def read_recording(path: str | PathLike[str]) -> Recording:
    """Raises RecordingError. A file that only lacks its end is no error: see `cut_off`."""
    try:
        with as_scene_error(RecordingError):
            file = check_file(path, MAX_FILE_BYTES)
            with open_text(file) as stream:
                made_by = _read_header(file, stream.readline(MAX_HEADER_LENGTH))
                return _Reader(file).read(stream, made_by)
    except OSError as error:
        raise RecordingError(f"{path}: the file cannot be read ({error.strerror})") from None


def _read_header(file: Path, line: str) -> str:
    header = _parse(line)
    if not isinstance(header, dict) or header.get("kind") != KIND:
        what = "this is not a recording, or its first line is damaged" if line else "it is empty"
        raise RecordingError(f"{file}: {what}; make one with `surefoot play --record FILE`")
    check_format(
        header.get("format"), f"{file}, line 1", f'it must hold "format": {FORMAT}', FORMAT
    )
    made_by = header.get("made_by")
    return made_by if isinstance(made_by, str) and made_by.isprintable() else "an unknown version"


def _parse(line: str) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return _DAMAGED


class _Reader:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._numbers = array("d")
        self._changes: list[Change] = []
        self._entered_at = 0  # The ticks before the present scene.
        self._ended = False

    def read(self, stream: TextIO, made_by: str) -> Recording:
        for line, record in self._records(stream):
            try:
                self._take(line, record)
            except SceneError as error:
                cause = str(error).removeprefix(str(self._file)).lstrip(":, ")
                raise RecordingError(f"{self._file}, line {line}, in its scene: {cause}") from None
            except Invalid as error:
                place = "".join(f", {step}" for step in error.address)
                raise RecordingError(f"{self._file}, line {line}{place}: {error}") from None
            except (ValueError, OverflowError) as error:
                raise RecordingError(f"{self._file}, line {line}: {error}") from None
        start = self._changes[0].what if self._changes else None
        if not isinstance(start, Enter):
            raise RecordingError(
                f"{self._file}: it is cut off before its scene, so there is nothing to play"
            )
        return Recording(
            path=self._file,
            made_by=made_by,
            start=start,
            changes=tuple(self._changes[1:]),
            cut_off=not self._ended,
            rows=np.frombuffer(self._numbers).reshape(-1, len(_TICK)),
        )

    def _records(self, stream: TextIO) -> Iterator[tuple[int, Any]]:
        """A crash can leave half a line, or zeros, but only at the very end."""
        damaged = None
        for line, text in enumerate(stream, start=2):
            if text.isspace():
                continue
            if damaged is not None:
                advice = "delete it and all after it, to play what came before"
                raise RecordingError(
                    f"{self._file}, line {damaged}: this line is damaged; {advice}"
                )
            record = _parse(text)
            if record is _DAMAGED:
                damaged = line
            else:
                yield line, record

    @property
    def _ticks(self) -> int:
        return len(self._numbers) // len(_TICK)

    def _take(self, line: int, record: Any) -> None:
        if self._ended:
            raise ValueError("there is more after the end; keep one recording to a file")
        if not self._changes and not (isinstance(record, dict) and "enter" in record):
            raise ValueError('the first record must be "enter", which holds the scene')
        if type(record) is list:
            _check_tick(record)
            self._numbers.extend(record)
            return
        if not isinstance(record, dict) or len(record) != 1:
            checks.refuse("a line", "a tick's list, or an object with one key", record)
        [(kind, value)] = record.items()
        if kind != "end":
            self._changes.append(Change(self._ticks, line, self._change(kind, value)))
        elif value != self._ticks:
            checks.refuse("end", f"the number of ticks in the file ({self._ticks})", value)
        else:
            self._ended = True

    def _change(self, kind: str, value: Any) -> Enter | Rewind | Edit:
        match kind:
            case "enter":
                self._entered_at = self._ticks
                enter = validate(_EnterRecord, value)
                scene = unpack_scene(enter.scene, self._file)
                return Enter(scene, enter.settings, enter.time, enter.position)
            case "settings":
                return Retune(_settings(value))
            case "teleport":
                return Teleport(checks.vector(kind, value))
            case "impulse":
                return Impulse(checks.vector(kind, value, MAX_SPEED))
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
    settings: Annotated[Settings, PlainValidator(_settings)]
    scene: PackedScene


def _check_tick(row: list[Any]) -> None:
    """The position may be anything: a run that went wrong is the one most worth replaying."""
    if len(row) != len(_TICK) or not _NUMBERS.issuperset(map(type, row)):
        checks.refuse("a tick", f"{len(_TICK)} numbers ({', '.join(_TICK)})", row)
    dt, move_x, move_z, buttons, gravity_scale, yaw, pitch = row[:7]
    if not 0 < dt <= checks.MAX_DT:
        checks.refuse("dt", f"over 0 and at most {checks.MAX_DT:g}", dt)
    if not (0 <= buttons <= _ALL_BUTTONS and buttons % 1 == 0):
        checks.refuse("buttons", f"a whole number from 0 to {_ALL_BUTTONS}", buttons)
    if not 0 <= gravity_scale <= MAX_GRAVITY_SCALE:
        checks.refuse("gravity_scale", f"from 0 to {MAX_GRAVITY_SCALE:g}", gravity_scale)
    if not all(map(math.isfinite, (move_x, move_z, yaw, pitch))):
        checks.refuse("the move and the view", "finite", [move_x, move_z, yaw, pitch])
