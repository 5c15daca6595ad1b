"""The scenes on the number keys: the built-in ones, then the user's own."""

from collections.abc import Callable

from ..scenes import BUILT_IN_SCENES, Scene, load_scene
from ..scenes.catalog import find_scene
from ..scenes.loader import reload_scene


class SceneList:
    def __init__(self) -> None:
        self.names = list(BUILT_IN_SCENES)
        self.index = 0
        self._built_in = [find_scene(name) for name in BUILT_IN_SCENES]
        self._own: Scene | None = None

    def select(self, scene: Scene) -> None:
        """Note the scene that was entered."""
        if scene.source.path in self._built_in:
            self.index = self._built_in.index(scene.source.path)
        else:
            self._own, self.index = scene, len(self._built_in)
            self.names[self.index :] = [scene.name if scene.files else f"{scene.name} (recorded)"]

    def load(self, index: int, progress: Callable[[float], object]) -> Scene:
        """Read its files again. Raises SceneError."""
        if index < len(self._built_in):
            return load_scene(self._built_in[index])
        assert self._own is not None
        return reload_scene(self._own, progress) if self._own.files else self._own
