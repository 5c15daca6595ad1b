"""The scenes on the number keys: loads one when asked, and again when one of its files is saved."""

import gc
from collections.abc import Callable
from typing import Any

from ...scenes import BUILT_IN_SCENES, RunningScene, Scene, SceneError, load_scene
from ...scenes.format.catalog import find_scene
from ...scenes.format.loader import reload_scene
from ...scenes.history.timeline import Timeline
from ..config.file_watch import FileWatcher
from ..ui.hud import Hud
from ..ui.loading import LoadingScreen
from .stage import Stage


class SceneSwitcher:
    """`names` are the built-in scenes, then the user's own. A broken file changes nothing."""

    def __init__(self, app: Any, timeline: Timeline, stage: Stage, hud: Hud) -> None:
        self._app, self._timeline, self._stage, self._hud = app, timeline, stage, hud
        self.names: list[str] = list(BUILT_IN_SCENES)
        self._built_in = [find_scene(name) for name in BUILT_IN_SCENES]
        self._own: Scene | None = None
        self._watcher = FileWatcher(())
        self._arrive()

    @property
    def digits(self) -> tuple[int, ...]:
        """Each scene's key. The user's own is on 0, where no new built-in scene will move it."""
        return (*range(1, len(self._built_in) + 1), 0)[: len(self.names)]

    def switch(self, index: int) -> bool:
        """Settings carry over. Returns whether it loaded."""
        timeline = self._timeline
        settings = timeline.running.hero.settings
        if not self._load(index, lambda scene: timeline.enter(RunningScene(scene, settings))):
            return False
        self._arrive()
        return True

    def update(self) -> bool:
        """Call once a frame. True after a reload, in which the character and the view stay put."""
        if self._timeline.running.scene is not self._scene:  # a recording went on to another
            self._arrive()
        elif self._watcher.poll() and self._load(self.index, self._timeline.reload):
            self._arrive(f"Reloaded {self._scene.source.path.name}")
            return True
        return False

    def _load(self, index: int, enter: Callable[[Scene], None]) -> bool:
        title = f"Loading {self.names[index]}"
        with LoadingScreen(lambda: self._app, title, within_frame=True) as screen:
            try:
                enter(self._read(index, screen.show_reading))
            except SceneError as error:
                self._hud.report("scene", f"{error}\nThe last scene that loaded stays open.")
                if index == self.index:
                    self._watcher.watch((*self._scene.files, *error.files))
                return False
            self._stage.enter(screen.show_building)
        return True

    def _read(self, index: int, progress: Callable[[float], object]) -> Scene:
        if index < len(self._built_in):
            return load_scene(self._built_in[index])
        assert self._own is not None
        return reload_scene(self._own, progress) if self._own.files else self._own

    def _arrive(self, headline: str = "") -> None:
        self._scene = scene = self._timeline.running.scene
        if scene.source.path in self._built_in:
            self.index = self._built_in.index(scene.source.path)
        else:
            replaces_own, self._own, self.index = self._own is not None, scene, len(self._built_in)
            self.names[self.index :] = [scene.name if scene.files else f"{scene.name} (recorded)"]
            if replaces_own:  # The collector counts objects, and would let large meshes pile up.
                gc.unfreeze()
                gc.collect()
                gc.freeze()
        self._watcher.watch(scene.files)
        self._hud.report("scene", None)
        self._hud.warn(headline or _introduction(scene), scene.warnings)


def _introduction(scene: Scene) -> str:
    if scene.description:
        return f"{scene.name}: {scene.description}"
    if not scene.files:
        return scene.name
    return f"{scene.source.path.name} reloads here whenever you save it."
