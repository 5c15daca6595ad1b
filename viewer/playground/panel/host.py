"""What the panel needs of the playground, which it therefore does not import."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from ....controller import Settings
from ....scenes.tuning.presets import Preset
from ...config.unsaved_tuning import UnsavedTuning
from ...config.view_options import ViewOptions
from ...devices.controls import Controls
from ...lab.lab import Lab
from ...lab.lessons import Classroom, LessonHost
from ...player.transport import Transport
from ..stage import Stage


class PanelHost(LessonHost, Protocol):
    transport: Transport
    stage: Stage
    controls: Controls
    commands: dict[str, Callable[[], object]]  # by the action's name
    options: ViewOptions
    keys_path: Path
    unsaved: UnsavedTuning
    lab: Lab
    classroom: Classroom
    preset: tuple[Preset, Settings]  # The last one chosen, and its settings as they were then.

    @property
    def is_flying(self) -> bool: ...
    def list_scenes(self) -> tuple[list[str], int]: ...
    def switch_scene(self, index: int) -> bool: ...
