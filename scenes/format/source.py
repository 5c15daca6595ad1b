"""Names a place in a scene file. tomllib keeps no line numbers, so they are looked up here."""

import re
from dataclasses import dataclass, field
from pathlib import Path

# The keys and list indices that lead to a value: ("box", 2, "size").
Address = tuple[str | int, ...]

_HEADER = re.compile(r"\s*(\[\[?)([\w.\-\s]+)\]\]?\s*(#.*)?$")
_KEY = re.compile(r"\s*([\w.\-]+)\s*=")


@dataclass(frozen=True)
class Source:
    path: Path
    text: str = field(repr=False)
    # What was asked for, if the path is a mesh.
    scale: float = 1.0
    up: str = "y"

    def describe(self, address: Address) -> str:
        """Such as "yard.toml, line 12, box 3, size"."""
        line = self._line_of(address)
        steps = (f" {step + 1}" if isinstance(step, int) else f", {step}" for step in address)
        return f"{self.path}{f', line {line}' if line else ''}{''.join(steps)}"

    def _line_of(self, address: Address) -> int | None:
        lines = _index_lines(self.text)
        while address and address not in lines:
            address = address[:-1]
        return lines.get(address)


def _index_lines(text: str) -> dict[Address, int]:
    """The first line of each header, and of each key that starts a line."""
    lines: dict[Address, int] = {}
    latest_index: dict[str, int] = {}
    table: Address = ()
    for number, line in enumerate(text.split("\n"), start=1):
        if header := _HEADER.match(line):
            first, *rest = (part.strip() for part in header[2].split("."))
            if header[1] == "[[" and not rest:
                latest_index[first] = latest_index.get(first, -1) + 1
            index = (latest_index[first],) if first in latest_index else ()
            address = table = (first, *index, *rest)
        elif key := _KEY.match(line):
            address = (*table, *key[1].split("."))
        else:
            continue
        for length in range(1, len(address) + 1):
            lines.setdefault(address[:length], number)
    return lines
