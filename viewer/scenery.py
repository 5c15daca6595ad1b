"""Draws a running scene from the very triangles that it collides with."""

from panda3d.core import NodePath, Quat

from ..scenes import RunningScene
from ..scenes.pose import Pose
from ..scenes.scene import Solid
from .daylight import SHADOW_CASTERS
from .meshes import mesh_node, painted
from .signs import draw_sign


class Scenery:
    def __init__(self, running: RunningScene, parent: NodePath) -> None:
        self.root = parent.attachNewNode("scenery")
        self.movers: list[tuple[Solid, NodePath]] = []
        fixed = []
        for solid, body in running.parts:
            if solid.motion is None and solid.conveyor is None and solid.launch is None:
                fixed.append(painted(solid.rest.apply(body.triangles), solid.color))
                continue
            node = mesh_node(solid.name, [painted(body.triangles, solid.color)])
            node.reparentTo(self.root)
            node.setShaderInput("flow", (*(solid.conveyor or (0, 0, 0)), solid.launch is not None))
            _place(node, solid.rest)
            if solid.motion is not None:
                self.movers.append((solid, node))
        mesh_node("fixed", fixed).reparentTo(self.root)

        signs = self.root.attachNewNode("signs")
        for sign in running.scene.signs:
            draw_sign(sign, signs)
        signs.flattenStrong()
        signs.setShaderOff()
        signs.hide(SHADOW_CASTERS)
        self.show_between(running.time, running.time, 0.0)

    def show_between(self, earlier: float, later: float, blend: float) -> None:
        """Put moving solids between their poses at two ticks' times, just as a rider is put."""
        self.root.setShaderInput("scene_time", earlier + (later - earlier) * blend)
        for solid, node in self.movers:
            _place(node, solid.pose_at(earlier).toward(solid.pose_at(later), blend))

    def remove(self) -> None:
        self.root.removeNode()
        self.movers.clear()


def _place(node: NodePath, pose: Pose) -> None:
    x, y, z, w = pose.rotation
    node.setPosQuat(tuple(pose.position), Quat(w, x, y, z))
