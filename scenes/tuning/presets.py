"""Named settings: those that ship with Surefoot, and the user's own."""

import dataclasses
import json
import os
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from ...controller import Settings
from ...world.inputs.spelling import did_you_mean
from ..errors import SceneError, as_scene_error
from .config_folder import config_folder

BUILT_IN_PRESETS = ("default", "arena shooter", "platformer", "realistic")
_BUILT_IN_FOLDER = Path(__file__).parents[1] / "builtin_presets"
_MAX_NAME_LENGTH = 60
# What every system allows in a file's name, so that a preset can be passed on.
_NAME = re.compile(r"\w([\w .,+'()-]*[\w+')])?")
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


class PresetError(SceneError):
    """A preset cannot be found, read or saved. The message names the file and the cause."""


class PresetExistsError(PresetError):
    """Saving would replace a file. Ask the user, then save again with `replace=True`."""


class Preset(NamedTuple):
    name: str
    path: Path
    built_in: bool

    @property
    def is_own(self) -> bool:
        """Whether it is in the user's presets folder, where it may be renamed and deleted."""
        return self.path.parent == presets_folder()

    def load(self) -> Settings:
        """Raises PresetError for a damaged file, and leaves it as it is."""
        with as_scene_error(PresetError):
            return Settings.load(self.path)


def presets_folder() -> Path:
    return config_folder() / "presets"


def list_presets() -> list[Preset]:
    """The built-in ones, then the user's by name. No file is opened, so damaged ones are listed."""
    built_in = [
        Preset(name, _BUILT_IN_FOLDER / f"{name.replace(' ', '_')}.toml", True)
        for name in BUILT_IN_PRESETS
    ]
    try:
        files = [path for path in presets_folder().iterdir() if path.suffix.lower() == ".toml"]
    except OSError:
        files = []
    own = [Preset(path.stem, path, False) for path in files if not path.name.startswith(".")]
    return built_in + sorted(own, key=lambda preset: (_key(preset.name), preset.name))


def find_preset(name_or_path: str | os.PathLike[str]) -> Preset:
    """A preset's name wins over a file of that name, which `./name` reaches."""
    presets = list_presets()
    if isinstance(name_or_path, str) and (preset := _named(name_or_path, presets)):
        return preset
    if os.path.exists(name_or_path) and os.fspath(name_or_path):
        return Preset(Path(name_or_path).stem, Path(name_or_path), False)
    names = [preset.name for preset in presets]
    hint = did_you_mean(os.fspath(name_or_path), names) or f"; the presets are {', '.join(names)}"
    raise PresetError(f"{name_or_path}: there is no such file or preset{hint}")


def load_preset(name_or_path: str | os.PathLike[str]) -> Settings:
    return find_preset(name_or_path).load()


def save_preset(name: str, settings: Settings, *, replace: bool = False) -> Preset:
    """Save every field in the user's folder, whole or not at all."""
    name = _checked_name(name)
    old = _named(name, list_presets())
    if old and old.built_in:
        raise PresetError(f"'{old.name}' is a built-in preset; choose another name")
    if old and not replace:
        raise PresetExistsError(f"there is already a preset named '{old.name}'")
    preset = old or Preset(name, presets_folder() / f"{name}.toml", False)
    try:
        preset.path.parent.mkdir(parents=True, exist_ok=True)
        settings.save(preset.path)
    except OSError as error:
        raise PresetError(f"{preset.path}: the file cannot be saved ({error.strerror})") from None
    return preset


def rename_preset(preset: Preset, name: str) -> Preset:
    """It never replaces another preset."""
    _require_own(preset)
    name = _checked_name(name)
    if other := _named(name, [each for each in list_presets() if each.path != preset.path]):
        raise PresetError(f"there is already a preset named '{other.name}'; choose another name")
    try:
        return Preset(name, preset.path.rename(preset.path.with_name(f"{name}.toml")), False)
    except OSError as error:
        raise PresetError(f"{preset.path}: cannot be renamed ({error.strerror})") from None


def delete_preset(preset: Preset) -> None:
    _require_own(preset)
    try:
        preset.path.unlink(missing_ok=True)
    except OSError as error:
        raise PresetError(f"{preset.path}: cannot be deleted ({error.strerror})") from None


def _require_own(preset: Preset) -> None:
    if not preset.is_own:
        raise PresetError(f"'{preset.name}' is not one of the presets that you have saved")


def as_python(settings: Settings) -> str:
    """One line that makes these settings. It names the fields that are not at their defaults."""
    arguments = (
        f"{field.name}={_literal(getattr(settings, field.name))}"
        for field in dataclasses.fields(settings)
        if getattr(settings, field.name) != field.default
    )
    return f"Settings({', '.join(arguments)})"


def _literal(value: object) -> str:
    if isinstance(value, str):
        return json.dumps(value)
    return hex(value) if type(value) is int else repr(value).removesuffix(".0")


def _key(name: str) -> str:
    """Names match whatever their case, and with a space, "-" or "_" between their words."""
    return re.sub(r"[\s_-]+", " ", unicodedata.normalize("NFC", name).casefold()).strip()


def _named(name: str, presets: list[Preset]) -> Preset | None:
    matches = [preset for preset in presets if _key(preset.name) == _key(name)]
    return min(matches, key=lambda preset: preset.name != name, default=None)


def _checked_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip()
    name = re.sub(r"\.toml$", "", name, flags=re.IGNORECASE)
    if not 0 < len(name) <= _MAX_NAME_LENGTH:
        raise PresetError(f"give the preset a name of 1 to {_MAX_NAME_LENGTH} characters")
    if not _NAME.fullmatch(name) or _DEVICE.fullmatch(name):
        raise PresetError(f"{name!r} cannot name a file; use letters, digits and spaces")
    return name
