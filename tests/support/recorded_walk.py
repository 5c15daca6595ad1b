"""A short recording to alter, and the samples of each format."""

import json
from pathlib import Path

import pytest
from random_run import DT, floor

from surefoot.controller import Intent, Settings
from surefoot.scenes.history.recorder import Recorder
from surefoot.scenes.history.timeline import Timeline

# Never write these files again: they stand for those that people have kept.
FORMAT_1 = Path(__file__).parents[1] / "scenes/samples/recording-format-1.jsonl"
FORMAT_2 = FORMAT_1.with_name("recording-format-2.jsonl")
FIRST_TICK = 2  # Its index among the lines of `walk`.


@pytest.fixture
def walk(tmp_path):
    """30 ticks north, at 5 m/s from the first."""
    path = tmp_path / "a walk é.jsonl"
    with Recorder(path) as recorder:
        timeline = Timeline(floor(Settings(acceleration=1e6)), recorder)
        for _ in range(30):
            timeline.tick(Intent(move=(0, 1)), DT)
    return path


def records_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write(path, records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
