"""Keeps the running playground and the user's config folder in step."""

from collections.abc import Callable

from ...controller import Settings
from ...scenes.tuning.config_folder import config_folder
from ..config.bindings import Bindings
from ..config.file_watch import FileWatcher
from ..config.files import RememberedOptions, offer_bindings, read_bindings
from ..config.lab_options import LabOptions
from ..config.unsaved_tuning import UnsavedTuning
from ..config.view_options import ViewOptions
from ..ui.hud import Hud

_SECONDS_BETWEEN_SAVES = 1.0  # A dragged slider changes on every frame.


class Preferences:
    """A damaged file never stops the playground: it is reported, and left as it is."""

    def __init__(self, hud: Hud) -> None:
        self._hud = hud
        self.view, self.lab = ViewOptions(), LabOptions()
        self.bindings = Bindings()
        self.keys_path = config_folder() / "config.toml"
        self._options = RememberedOptions(
            config_folder() / "view.toml", view=self.view, lab=self.lab
        )
        self.unsaved = UnsavedTuning(config_folder() / "unsaved.toml")
        self._since_saving = 0.0
        offer_bindings(self.keys_path)
        self._watcher = FileWatcher([self.keys_path])
        self._attempt("keys", self._read_keys)
        self._attempt("options", self._options.load)
        self._attempt("tuning", self.unsaved.load)

    def update(self, frame_time: float) -> bool:
        """Returns whether it is time to call `save`."""
        if self._watcher.poll() and self._attempt("keys", self._read_keys):
            self._hud.say(f"The keys in {self.keys_path.name} are now in use.")
        self._since_saving += frame_time
        return self._since_saving >= _SECONDS_BETWEEN_SAVES

    def save(self, tuning: Settings | None) -> None:
        """`tuning` is the user's settings, unless a preset holds them."""
        self._since_saving = 0.0
        try:
            self.unsaved.store(tuning)
            self._options.save_changes()
        except ValueError as error:
            self._hud.say(str(error))

    def _read_keys(self) -> None:
        self.bindings = read_bindings(self.keys_path)

    def _attempt(self, subject: str, job: Callable[[], None]) -> bool:
        try:
            job()
        except ValueError as error:
            self._hud.report(subject, str(error))
            return False
        self._hud.report(subject, None)
        return True
