"""What the readers of one level share: its errors, warnings, progress and limits."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from ....world.inputs.text import read_bytes
from ... import limits
from ...errors import SceneError, as_scene_error

FILE_BYTES = 500_000_000
VERTICES = 3 * limits.TRIANGLES
MAX_WARNINGS = 20
EXPORT_AGAIN = "export it again"


@dataclass
class ReadContext:
    path: Path
    progress: Callable[[float], object] | None
    max_triangles: int
    other_files: list[Path]  # Materials and buffers, also ones that were missing.
    warnings: list[str] = field(default_factory=list)

    def fail(self, problem: str, place: str = "") -> NoReturn:
        raise SceneError(self._message(problem, place)) from None

    def warn(self, problem: str, place: str = "") -> None:
        """Note a small flaw. Only the first few are kept, since a file can have thousands."""
        message = self._message(problem, place)
        if len(self.warnings) < MAX_WARNINGS and message not in self.warnings:
            self.warnings.append(message)

    def report(self, share: float) -> None:
        if self.progress:
            self.progress(share)

    def report_parsed(self, share: float) -> None:
        """Parsing the format is most of the work; cleaning up is the rest."""
        self.report(0.8 * share)

    def content(self, path: Path, limit: int = FILE_BYTES) -> bytes:
        with as_scene_error():
            return read_bytes(path, limit)

    def allow_triangles(self, count: int, place: str = "") -> None:
        if count > self.max_triangles:
            total = count + limits.TRIANGLES - self.max_triangles
            self.fail(
                f"this makes at least {min(total, 10**18):,} triangles, and the limit is "
                f"{limits.TRIANGLES:,}; simplify the level or split it",
                place,
            )

    def allow_vertices(self, count: int, place: str = "") -> None:
        if count > VERTICES:
            self.fail(
                f"this makes at least {count:,} vertices, and the limit is {VERTICES:,} "
                f"(for {limits.TRIANGLES:,} triangles); simplify the level or split it",
                place,
            )

    def _message(self, problem: str, place: str) -> str:
        return ": ".join(part for part in (str(self.path), place, problem) if part)
