"""What an artist says about a part of a level: by its name, and by its glTF `extras`."""

import re
from collections.abc import Callable, Container, Mapping
from difflib import get_close_matches
from enum import Enum, auto
from typing import Any

from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from ...world.options import DEFAULT_OPTIONS, check_option, checked_options, is_trigger

# What a part takes besides the options of a body. Each with its check.
_OWN_OPTIONS: dict[str, Callable[[str, Any], Any]] = {
    "layer": lambda key, value: checks.whole_in_file(key, value, 0, 31),
    "moving": checks.switch,
    "drawn": checks.switch,
    "collides": checks.switch,
}
PART_OPTIONS = (*DEFAULT_OPTIONS, *_OWN_OPTIONS)
_OTHER_TOOLS_USE = ("name", "layer")  # So a value that does not fit is theirs, and no mistake.
_SLIP = 0.8  # How alike a key and an option must be. "master" is not a slip for "water".


class Role(Enum):
    """What a part's name makes of it."""

    PLAIN = auto()
    LEFT_OUT = auto()
    COLLISION = auto()  # Collided with, and not drawn.
    HULL = auto()  # The same, as its convex hull.
    DECORATION = auto()  # Drawn only, since hulls stand in for it.


_GODOT_ROLES = {"noimp": Role.LEFT_OUT, "colonly": Role.COLLISION, "convcolonly": Role.HULL}
# After the suffix may come the number of a copy. Older Blenders add the mesh's name in an OBJ.
_GODOT_SUFFIX = re.compile(
    r"[-_$](noimp|colonly|convcolonly)(?:(?=[\s\d._]*$)|_(?=[^\W\d]).*)", re.IGNORECASE
)
_UNREAL_PREFIX = re.compile(r"(?:(?i:UCX)|UBX|USP|UCP)_(.*?)((?:_\d+)?)((?:\.\d+)?)")


def role_of(name: str) -> Role:
    if suffix := _GODOT_SUFFIX.search(name):
        return _GODOT_ROLES[suffix[1].lower()]
    return Role.HULL if _UNREAL_PREFIX.fullmatch(name) else Role.PLAIN


def without_marks(name: str) -> str:
    """Such as "Wall.001" for "Wall-colonly.001", and "Wall_01" for "UCX_Wall_01"."""
    prefixed = _UNREAL_PREFIX.fullmatch(name)
    return "".join(prefixed.groups()) if prefixed else _GODOT_SUFFIX.sub("", name)


def stands_in_for(name: str, names: Container[str]) -> str | None:
    """The part that a hull such as "UCX_Wall_01.002" is the collision of, if there is one."""
    prefixed = _UNREAL_PREFIX.fullmatch(name)
    if prefixed is None or role_of(name) != Role.HULL:
        return None
    stem, piece, copy = prefixed.groups()
    guesses = (stem + piece + copy, stem + copy, stem + piece, stem)
    return next((guess for guess in guesses if guess in names), None)


def options_in(extras: Mapping[str, Any], warn: Callable[[str], None]) -> dict[str, Any]:
    """Any tool may write extras, so what is not nearly an option is passed over in silence."""
    options = {}
    for key, value in extras.items():
        if isinstance(value, dict):
            continue
        if key in PART_OPTIONS:
            try:
                options[key] = check_part_option(key, value)
            except ValueError as error:
                if key not in _OTHER_TOOLS_USE:
                    warn(f"{error}, so it is ignored")
        elif meant := _meant_by(key):
            warn(f'the option {key[:40]!r} is unknown, so it is ignored; did you mean "{meant}"?')
    return options


def check_part_option(key: str, value: Any) -> Any:
    """The value as its plain type. Raises a ValueError that names the key."""
    if key not in PART_OPTIONS:
        hint = did_you_mean(str(key), PART_OPTIONS) or f"; they are {', '.join(PART_OPTIONS)}"
        raise ValueError(f"{key!r} is not an option of a part{hint}")
    return _OWN_OPTIONS.get(key, check_option)(key, value)


def body_options_of(options: Mapping[str, Any]) -> dict[str, Any]:
    """Those that are a body's. Raises ValueError if they contradict each other."""
    return dict(checked_options({key: options[key] for key in options if key in DEFAULT_OPTIONS}))


def is_drawn_by_default(options: Mapping[str, Any]) -> bool:
    return bool(options.get("water")) or not is_trigger(options)


def inheriting(inherited: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """A part that contradicts its parent, such as a ladder in a pool, keeps only its own."""
    options = {**inherited, **own}
    try:
        body_options_of(options)
    except ValueError:
        return dict(own)
    return options


def _meant_by(key: str) -> str | None:
    word = re.sub(r"^is(?=[_A-Z])|[\s_-]", "", key[:40]).lower()
    # A slip seldom changes the first letter, and "player" is not meant for "layer".
    spellings = {
        option.replace("_", ""): option
        for option in PART_OPTIONS
        if option[0] == word[:1] and option not in _OTHER_TOOLS_USE
    }
    matches = get_close_matches(word, spellings, n=1, cutoff=_SLIP)
    return spellings[matches[0]] if matches else None
