"""The one error that a bad scene raises."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class SceneError(ValueError):
    """A scene or a level cannot be used. The message names the file, the line and how to fix it."""

    files: tuple[Path, ...] = ()
    """The files that the failed load tried to read. A change to any of them may fix it."""


@contextmanager
def as_scene_error(kind: type[SceneError] = SceneError) -> Iterator[None]:
    """For the readers in `world.inputs`, whose ValueErrors already name the file."""
    try:
        yield
    except ValueError as error:
        raise kind(str(error)) from None
