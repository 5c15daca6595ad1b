"""Which of a model's clips is played for what."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from ....world.inputs import checks
from ....world.inputs.spelling import did_you_mean

ClipMap: TypeAlias = Mapping[str, str | None]

# Each animation state is a role, and so is moving in a crouch. A role has other names that a clip
# is known by, and the roles whose clips stand in for it, the best first.
_ROLES = {
    "idle": (("stand", "standing"), ()),
    "walk": (("walking",), ("run",)),
    "run": (("running", "sprint"), ("walk",)),
    "crouch": (("crouching", "crouch idle"), ()),
    "crouch_walk": (("crouch walk", "crouch walking", "sneak"), ("crouch", "walk", "run")),
    "jump": (("jumping", "jump start"), ("fall",)),
    "fall": (("falling", "falling idle"), ("jump",)),
    "land": (("landing", "jump land"), ()),
    "slide": (("sliding",), ("fall", "jump")),
    "mantle": (("mantling", "climb up", "vault"), ("jump", "fall")),
    "hang": (("hanging", "hanging idle"), ("climb", "fall", "jump")),
    "climb": (("climbing", "climb ladder"), ("walk", "run")),
    "swim": (("swimming",), ("walk", "run")),
}
_LAST_RESORTS = ("idle", "walk", "run")
_FILLERS = {"loop", "cycle"}


def match_clips(names: Iterable[str], chosen: ClipMap | None) -> dict[str, str]:
    """The clip of each role that has one of its own. `chosen` overrides the matching by name."""
    if not isinstance(chosen, Mapping | None):
        checks.refuse("clips", 'a dict such as {"walk": "Stroll"}', chosen)
    names = list(names)
    by_words = {_words(name): name for name in reversed(names)}
    matched: dict[str, str | None] = {
        role: next((by_words[each] for each in (role, *aliases) if each in by_words), None)
        for role, (aliases, _) in _ROLES.items()
    }
    for role, name in (chosen or {}).items():
        if role not in _ROLES:
            hint = did_you_mean(str(role), _ROLES)
            raise ValueError(f'clips names the state "{role}", which does not exist{hint}')
        if name is not None and name not in names:
            raise ValueError(f'clips["{role}"] is "{name}", but {describe_clips(names)}')
        matched[role] = name
    return {role: name for role, name in matched.items() if name is not None}


def stand_in(role: str, clips: Mapping[str, str]) -> str | None:
    """The role itself if it has a clip, or else the most like it that has."""
    return next((each for each in (role, *_ROLES[role][1], *_LAST_RESORTS) if each in clips), None)


def describe_clips(names: Iterable[str]) -> str:
    listed = ", ".join(f'"{name}"' for name in names)
    return f"the model's clips are {listed}" if listed else "the model has no clips"


def _words(name: str) -> str:
    """Exporters dress a name up, as in "Armature|CrouchWalk_Loop.001"."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name.rpartition("|")[2])
    return " ".join(word for word in map(str.lower, words) if word not in _FILLERS)
