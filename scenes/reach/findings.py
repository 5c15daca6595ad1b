"""What an audit reports."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ...world import Vec3
from ..checking.report import point_text
from .trails import Way

REACHED, TRAPPED, NOT_REACHED, GAINED, LOST = range(5)  # The kinds of paint.
_MOST_SHOWN = 10  # Of each kind, in the text.
_IN_JSON = {
    "traps": ("position", "kind", "area", "recording"),
    "falls": ("position", "recording"),
    "unreached": ("position", "area"),
    "goals": ("position", "reached", "recording"),
}


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One trap, fall, area that was not reached, or goal. It may gain fields."""

    kind: str
    """One of "pit", "one-way area", "fall", "unreached" and "goal". The first two are traps."""
    position: Vec3
    """Where it is. The recording of a trap ends here."""
    area: float = 0.0
    """The square metres of floor in a trap, or in an area that was not reached."""
    reached: bool = True
    """Whether the character got there."""
    recording: Path | None = None
    """The file with the way there from the spawn, if it was reached and a folder was given."""
    way: Way | None = field(default=None, repr=False, compare=False)
    """Internal: what that file is made from."""


class Paint(NamedTuple):
    """Squares that cover the floor, and the triangles that a map shows with them."""

    points: np.ndarray
    normals: np.ndarray
    areas: np.ndarray
    kinds: np.ndarray
    spacing: float
    still: np.ndarray
    moving: np.ndarray  # As the scene starts.


@dataclass(frozen=True, kw_only=True)
class Audit:
    """What `audit_scene` returns. It may gain fields, and `str` gives a report for people."""

    name: str
    """The scene's name."""
    spawn: Vec3
    """Where the exploring started."""
    complete: bool
    """True if it ran out of things to try, and False if it ran out of time or was stopped."""
    reached_area: float
    """The square metres of floor that were reached, with those in traps."""
    traps: tuple[Finding, ...]
    """Where the character got to and found no way back to the spawn. The largest is first."""
    falls: tuple[Finding, ...]
    """Where it left the level. The one that was fallen into from the most places is first."""
    unreached: tuple[Finding, ...]
    """Areas that can be stood on, and that it did not get to. The largest is first."""
    goals: tuple[Finding, ...]
    """One for each goal, in the order given."""
    ticks: int = field(compare=False)
    """Internal: how many ticks were played, by all runners together."""
    paint: Paint = field(repr=False, compare=False)
    """Internal: what the map and the playground draw."""

    @property
    def passed(self) -> bool:
        """Whether it found no trap and no fall, and reached every goal."""
        return not self.traps and not self.falls and all(goal.reached for goal in self.goals)

    def __str__(self) -> str:
        ending = "complete" if self.complete else "stopped early, so there may be more to find"
        lines = [f"{self.name}: reached {self.reached_area:,.0f} m² ({ending})"]
        for title, findings in sections_of(self).items():
            if findings or title != "goals":
                lines += ["", f"{title}: {len(findings) or 'none found'}"]
            shown = findings if title == "goals" else findings[:_MOST_SHOWN]
            for label, finding in zip(labels_of(title, shown), shown, strict=True):
                recording = f"   {finding.recording}" if finding.recording else ""
                lines.append(f"  {label:<4}{describe(finding)}{recording}")
            if len(findings) > len(shown):
                lines.append(
                    f"      and {len(findings) - len(shown):,} more; --json lists them all"
                )
        return "\n".join(lines)


def sections_of(audit: Audit) -> dict[str, tuple[Finding, ...]]:
    return {
        "traps": audit.traps,
        "falls": audit.falls,
        "not reached": audit.unreached,
        "goals": audit.goals,
    }


def labels_of(title: str, findings: tuple[Finding, ...]) -> list[str]:
    """Such as T1 for the first trap. The text, the map and the panel share them."""
    return [f"{title[0].upper()}{number}" for number in range(1, len(findings) + 1)]


def describe(finding: Finding) -> str:
    where = point_text(Vec3(*(round(part, 1) for part in finding.position)))
    area = f"{finding.area:,.0f} m²" if finding.area >= 1 else "under 1 m²"
    match finding.kind:
        case "fall":
            return f"out of the level at {where}"
        case "goal":
            verdict = "reached" if finding.reached else "not reached"
            return f"{verdict} at {point_text(finding.position)}"
        case "unreached":
            return f"{area} around {where}"
    return f"{finding.kind} of {area} at {where}"


def as_json(audit: Audit) -> dict[str, Any]:
    def plain(value: Any) -> Any:
        return str(value) if isinstance(value, Path) else value

    figures = {key: getattr(audit, key) for key in ("name", "spawn", "complete", "reached_area")}
    lists = {
        name: [{key: plain(getattr(each, key)) for key in keys} for each in getattr(audit, name)]
        for name, keys in _IN_JSON.items()
    }
    return {"format": 1, **figures, **lists}
