"""The one error that a bad scene raises."""

from pathlib import Path


class SceneError(ValueError):
    """A scene cannot be used. The message names the file, the place and the mend."""

    files: tuple[Path, ...] = ()  # What the failed load tried to read. A save may mend it.
