"""The one error that a bad scene raises."""


class SceneError(ValueError):
    """A scene cannot be used. The message names the file, the place and the mend."""
