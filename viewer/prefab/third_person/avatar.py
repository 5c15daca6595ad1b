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
        is_gltf_file = _is_gltf_file(entity.model)
        if is_gltf_file:  # All Entities with this file would share a skeleton, and so a pose.
            entity.model = entity.model.copyTo(NodePath())
        self.model: NodePath | None = entity.model
        self.clips = ClipPlayer(self.model or NodePath("no model"))
        self.clips.choose(clips)
        self._entity, self._root = entity, entity.attachNewNode("avatar")
        # A glTF model faces +Z, and Ursina mirrors that axis.
        self._usual_yaw = 180.0 if is_gltf_file or self.clips.names else 0.0
        self._figure: Figure | None = None
        if self.model:
            self.model.reparentTo(self._root)  # Its own transform stays the game's.
        else:
            self._figure = Figure(self._root)
            self._root.setShader(load_shader("figure"))

    def show(
        self, stance: Stance, cue: Cue, model_yaw: float | None, frame_time: float, fade_time: float
    ) -> None:
        if self._figure:
            self._figure.show(stance)
            self._root.setColorScale(self._entity.color)
        else:
            self._root.setH(-(self._usual_yaw if model_yaw is None else model_yaw))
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


def _is_gltf_file(model: NodePath | None) -> bool:
    """Ursina remembers a glTF file as a plain NodePath, and one of another format as a Mesh."""
    return bool(model) and type(imported_meshes.get(model.getName().split(".")[0])) is NodePath
