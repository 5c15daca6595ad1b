"""Lends the open scene the settings that it suggests, and gives the user's own back afterwards."""

import json
from typing import Any

from ...controller import Settings
from ...scenes import Scene
from ...scenes.tuning.suggestions import with_suggestions


class SuggestedSettings:
    def __init__(self, scene: Scene | None = None) -> None:
        self.scene = scene  # Whose suggestions have been dealt with.
        self._own: dict[str, Any] = {}  # The user's values of the settings that it changed.
        self._lent: dict[str, Any] = {}

    def enter(self, scene: Scene, settings: Settings) -> Settings:
        """Take the last scene's suggestions out of the settings, and put this one's in."""
        own, wanted = self.users_own(settings), dict(scene.settings)
        if self.scene is not None and self.scene.source.path == scene.source.path:
            for name, value in self.scene.settings.items():  # A reload keeps what was overruled.
                if wanted.get(name) == value != getattr(settings, name):
                    del wanted[name]
        lent = with_suggestions(own, wanted)
        changed = [name for name in wanted if getattr(lent, name) != getattr(own, name)]
        self.scene = scene
        self._own = {name: getattr(own, name) for name in changed}
        self._lent = {name: getattr(lent, name) for name in changed}
        return lent

    def users_own(self, settings: Settings) -> Settings:
        """A setting that the user has changed since the scene did is theirs from then on."""
        for name, value in list(self._lent.items()):
            if getattr(settings, name) != value:
                del self._own[name], self._lent[name]
        return with_suggestions(settings, self._own)

    @property
    def news(self) -> str:
        """What the scene has changed, or an empty string."""
        changes = ", ".join(f"{name} = {json.dumps(value)}" for name, value in self._lent.items())
        return changes and f"This scene sets {changes} until you leave it."
