"""Plays a whole recording with no window."""

import codecs
from csv import writer
from os import PathLike
from pathlib import Path

from ...world.inputs.saving import saving
from .playback import Playback, ReplayResult
from .recording_format import BUTTONS, RecordingError, is_recording
from .recording_reader import read_recording

COLUMNS = (
    *("tick", "x", "y", "z", "vx", "vy", "vz", "time", "grounded", "mode", "events"),
    *("move_x", "move_z", *BUTTONS, "yaw", "pitch", "difference", "move_y"),
)


def replay(path: str | PathLike[str], csv: str | PathLike[str] | None = None) -> ReplayResult:
    """Play to the end, also past a difference. `csv` is a file to write, with a row a tick.

    Raises RecordingError if the recording cannot be read, or the table cannot be written.
    """
    playback = Playback(read_recording(path))
    if csv is None:
        while playback.step():
            pass
    else:
        try:
            _play_into(Path(csv), playback)
        except OSError as error:
            raise RecordingError(f"{csv}: the file cannot be written ({error.strerror})") from None
    return playback.result()


def _play_into(file: Path, playback: Playback) -> None:
    if file.is_file() and is_recording(file):
        raise RecordingError(f"{file}: this is a recording; give the CSV file another name")
    with saving(file) as stream:
        table = writer(codecs.getwriter("utf-8")(stream), lineterminator="\n")
        table.writerow(COLUMNS)
        while played := playback.step():
            hero, tick = playback.running.hero, played.tick
            move_x, *move_y, move_z = tick.intent.move
            table.writerow((
                playback.ticks, *hero.position, *hero.velocity, playback.running.time,
                int(hero.grounded), hero.mode, " ".join(event.kind for event in hero.events),
                move_x, move_z, *(int(getattr(tick.intent, name)) for name in BUTTONS),
                tick.yaw, tick.pitch, played.distance, *(move_y or [""]),
            ))  # fmt: skip
