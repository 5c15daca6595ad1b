"""Keeps settings that were tuned but not saved as a preset, to offer them at the next start."""

import os
from pathlib import Path

from ...controller import Settings


class UnsavedTuning:
    """The file is a preset like any other. It exists only while there is something to offer."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.offer: Settings | None = None  # from an earlier run. Set it to None once answered.
        self._stored: Settings | None = None
        self._damaged = False

    def load(self) -> None:
        """Raises ValueError for a damaged file, which is then left as it is."""
        if not os.path.lexists(self.path):
            return
        try:
            self.offer = self._stored = Settings.load(self.path)
        except ValueError as error:
            self._damaged = True
            advice = "Unsaved tuning is not kept until you fix or delete this file and restart."
            raise ValueError(f"{error}\n{advice}") from None

    def store(self, tuning: Settings | None) -> None:
        """With no tuning of this run's own, an unanswered offer stays. Raises ValueError."""
        settings = tuning or self.offer
        if self._damaged or settings == self._stored:
            return
        self._stored = settings
        try:
            if settings is None:
                self.path.unlink(missing_ok=True)
            else:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                settings.save(self.path)
        except OSError as error:
            raise ValueError(f"{self.path}: tuning cannot be saved ({error.strerror})") from None
