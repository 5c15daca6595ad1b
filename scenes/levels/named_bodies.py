"""Finds the bodies of a level's parts by name."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from ...world import Body
from ...world.inputs.spelling import did_you_mean
from .level import LevelPart


class NamedBodies(Mapping[str, Body]):
    """Each body is listed once. "Wall" also finds "Wall-colonly", if it can mean nothing else."""

    def __init__(self, parts: Sequence[LevelPart], bodies: Sequence[Body]) -> None:
        self._bodies = {part.name: body for part, body in zip(parts, bodies, strict=True)}
        self._meanings: dict[str, list[str]] = defaultdict(list)
        for part in parts:
            for name in part.other_names:
                self._meanings[name].append(part.name)

    def __getitem__(self, name: str) -> Body:
        name = unicodedata.normalize("NFC", str(name))
        meanings = [name] if name in self._bodies else self._meanings.get(name, [])
        if len(meanings) > 1:
            raise KeyError(f"{name!r} is several bodies, so ask for one of {meanings}")
        if not meanings:
            hint = did_you_mean(name, self._bodies) or "; only marked parts become bodies"
            raise KeyError(f"the level has no body named {name!r}{hint}")
        return self._bodies[meanings[0]]

    def __iter__(self) -> Iterator[str]:
        return iter(self._bodies)

    def __len__(self) -> int:
        return len(self._bodies)

    def __repr__(self) -> str:
        return repr(self._bodies)
