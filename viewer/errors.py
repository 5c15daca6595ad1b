"""Errors that the command line reports in one message, with no traceback."""


class UsageError(ValueError):
    """An argument cannot be used."""


class GraphicsError(RuntimeError):
    """This machine cannot open a window or render."""
