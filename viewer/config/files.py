"""The two files in the user's config folder.

A person writes config.toml, so it is never rewritten. The playground writes view.toml.
"""

import contextlib
import dataclasses
import json
import os
from pathlib import Path
from typing import Any

from ...controller.data.fields import describe
from ...world.inputs.saving import saving
from ...world.inputs.spelling import did_you_mean
from ...world.inputs.toml_file import FORMAT, read_toml, write_toml
from .bindings import ACTIONS, BUTTON_NAMES, Bindings

_MAX_FILE_SIZE = 1_000_000  # bytes
_INTRODUCTION = f"""\
format = {FORMAT}

# Surefoot's keys. To change one, take the # off its line, edit it and save.
# A running playground follows at once. [] leaves an action with no key.
# Keys have names such as "j", "5", ";", "f1", "space", "shift", "left alt", "up arrow",
# "page down", "middle mouse" and "scroll up". Each names a place on a US keyboard.
"""


def read_bindings(path: Path) -> Bindings:
    """The defaults if there is no such file. Raises ValueError, naming the file."""
    tables = _read_tables(path, ("keys", "gamepad"))
    try:
        return Bindings(**tables)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def offer_bindings(path: Path) -> None:
    """Unless the file exists, write one that lists every action and changes none."""
    lines = [_INTRODUCTION, "[keys]"]
    for name, action in ACTIONS.items():
        lines.append(f"# {name} = {json.dumps(action.keys)}".ljust(52) + f" # {action.meaning}")
    lines += ["", f"# The same actions, with: {', '.join(BUTTON_NAMES)}.", "[gamepad]"]
    for name, action in ACTIONS.items():
        if action.gamepad:
            lines.append(f"# {name} = {json.dumps(action.gamepad)}")
    # The playground works without it, so a folder that cannot be written is no error.
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not os.path.lexists(path):
            with saving(path) as stream:
                stream.write(("\n".join(lines) + "\n").encode())


class RememberedOptions:
    """Keeps dataclasses of options in one file, each as the table of its keyword."""

    def __init__(self, path: Path, **options: Any) -> None:
        self.path = path
        self._options = options
        self._saved = self._values()
        self._damaged = False

    def load(self) -> None:
        """Raises ValueError for a damaged file, which then changes nothing and is left as it is."""
        try:
            tables = _read_tables(self.path, tuple(self._options))
            checked = {name: self._checked(name, table) for name, table in tables.items()}
        except ValueError as error:
            self._damaged = True
            mend = "Options are not remembered until you fix or delete this file and restart."
            raise ValueError(f"{error}\n{mend}") from None
        for name, values in checked.items():
            vars(self._options[name]).update(values)
        self._saved = self._values()

    def save_changes(self) -> None:
        """Raises ValueError if the file cannot be written."""
        values = self._values()
        if self._damaged or values == self._saved:
            return
        self._saved = values
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_toml(self.path, values)
        except OSError as error:
            raise ValueError(f"{self.path}: options cannot be saved ({error.strerror})") from None

    def _values(self) -> dict[str, dict[str, Any]]:
        return {name: dataclasses.asdict(each) for name, each in self._options.items()}

    def _checked(self, name: str, table: dict[str, Any]) -> dict[str, Any]:
        fields = {field.name: field for field in describe(type(self._options[name]))}
        try:
            for key in table:
                if key not in fields:
                    raise ValueError(f"{key}: there is no such option{did_you_mean(key, fields)}")
            return {key: fields[key].check(value) for key, value in table.items()}
        except ValueError as error:
            raise ValueError(f"{self.path}: [{name}] {error}") from None


def _read_tables(path: Path, names: tuple[str, ...]) -> dict[str, dict[str, Any]]:
    if not os.path.lexists(path):
        return {}
    document = read_toml(path, _MAX_FILE_SIZE)
    del document["format"]
    tables = {}
    for written, table in document.items():
        name = written.lower()
        if not isinstance(table, dict):
            places = " or ".join(f"[{each}]" for each in names)
            raise ValueError(f"{path}: {written} must be in the table {places}")
        if name not in names:
            raise ValueError(f"{path}: there is no table [{written}]{did_you_mean(name, names)}")
        if name in tables:
            raise ValueError(f"{path}: [{name}] is there twice")
        tables[name] = table
    return tables
