"""What stands for the player on the screen: the Entity's model, or else the default figure."""

from typing import Any

from panda3d.core import NodePath
from ursina.mesh_importer import imported_meshes

from ...player.stance import Stance
from ...render.daylight import load_shader
from ...render.figure import Figure
from .clip_names import ClipMap
from .clip_player import ClipPlayer, Cue


class Avatar:
    def __init__(self, entity: Any, clips: ClipMap | None) -> None:
        _unshare_skeleton(entity)
        self.model: NodePath | None = entity.model
        self.clips = ClipPlayer(self.model or NodePath("no model"))
        self.clips.choose(clips)
        self._entity, self._root = entity, entity.attachNewNode("avatar")
        self._figure: Figure | None = None
        if self.model:
            self.model.reparentTo(self._root)  # Its own transform stays the game's.
        else:
            self._figure = Figure(self._root)
            self._root.setShader(load_shader("figure"))

    @property
    def is_gltf(self) -> bool:
        """Ursina keeps no note of a model's format, but only glTF brings it a skeleton."""
        model = self.model
        return bool(model) and (
            bool(self.clips.names) or model.getName().lower().endswith((".glb", ".gltf"))
        )

    def show(
        self, stance: Stance, cue: Cue, model_yaw: float | None, frame_time: float, fade_time: float
    ) -> None:
        if self._figure:
            self._figure.show(stance)
            self._root.setColorScale(self._entity.color)
        else:
            # A glTF model faces +Z, and Ursina mirrors that axis.
            self._root.setH(180 * self.is_gltf if model_yaw is None else -model_yaw)
            self.clips.play(cue, frame_time, fade_time)

    def set_hidden(self, hidden: bool) -> None:
        (self._root.hide if hidden else self._root.show)()

    def successor(self) -> "Avatar":
        """For the Entity's new model. It keeps the choices of clips that the model has too."""
        self._root.removeNode()
        avatar = Avatar(self._entity, None)
        known = (None, *avatar.clips.names)
        avatar.clips.choose(
            {role: name for role, name in self.clips.chosen.items() if name in known}
        )
        return avatar


def _unshare_skeleton(entity: Any) -> None:
    """All Entities that Ursina has given one file share a skeleton, and so a pose."""
    model = entity.model
    if model and model.getName().split(".")[0] in imported_meshes and model.find("**/+Character"):
        entity.model = model.copyTo(NodePath())
