"""Draws a running scene from the very triangles that it collides with."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from panda3d.core import NodePath, Quat

from ...scenes import RunningScene
from ...scenes.format.scene import Solid
from ...world import Body, Vec3
from ...world.math.pose import Pose
from ...world.math.vec3 import ZERO
from .crowd_figures import CrowdFigures
from .daylight import FOG_DENSITY, Daylight
from .meshes import NO_EDGE, Triangles, Vertices, edge_distances, mesh_node, painted
from .patches import MAX_PATCH_TRIANGLES, anchored, patches
from .signs import Signs

_MAX_OUTLINED = 100_000  # triangles; finding edges in a bigger mesh would delay the start
_CLEAR_VIEW = 100.0  # metres. A scene that is wider than this has thinner fog.
# A level's own colours show through: walkable slopes are not tinted, and steep ones a little.
_LIGHT_TINTS = (0.0, 0.25)


class Scenery:
    def __init__(
        self,
        running: RunningScene,
        daylight: Daylight,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        """`progress` is called with a rising share, but only for a solid of many triangles."""
        self._daylight = daylight
        self.root = NodePath("scenery")
        across = max(math.dist(*running.bounds), _CLEAR_VIEW)
        self.root.setShaderInput("fog_density", FOG_DENSITY * _CLEAR_VIEW / across)
        self.movers: list[tuple[Solid, NodePath]] = []
        self._poses: dict[NodePath, Pose] = {}  # Of every node, to put it back if the origin moves.
        self._at_ticks: dict[float, list[Pose]] = {}  # The movers' poses, by the scene's time.
        self._add_solids(running, progress)
        self.crowd = CrowdFigures(self.root, running, daylight) if running.groups else None
        self.signs = Signs(self.root, running.scene.signs, running.hero.settings)
        for sign, node in zip(running.scene.signs, self.signs.nodes, strict=True):
            self._place(node, Pose(sign.position))
        self.root.reparentTo(daylight.near)  # Only now, or a loading screen would draw it too.
        daylight.on_origin_moved = self._place_all
        self.show_between(running.time, running.time, 1.0)

    def show_between(self, earlier: float, later: float, blend: float) -> None:
        """Put moving solids between their poses at two ticks' times, just as a rider is put."""
        now = earlier + (later - earlier) * blend
        self.root.setShaderInput("scene_time", now)
        if self.crowd is not None:
            self.crowd.show(now, blend)
        # One frame's later tick is the next one's earlier, so its poses are kept.
        self._at_ticks = {
            time: self._at_ticks.get(time) or [solid.pose_at(time) for solid, _ in self.movers]
            for time in (earlier, later)
        }
        ends = zip(self.movers, self._at_ticks[earlier], self._at_ticks[later], strict=True)
        for (_, node), start, end in ends:
            pose = end if start == end else start.toward(end, blend)
            if pose != self._poses[node]:
                self._place(node, pose)

    def remove(self) -> None:
        self.root.removeNode()

    def _add_solids(
        self, running: RunningScene, progress: Callable[[float], object] | None
    ) -> None:
        small: dict[Vec3, list[Vertices]] = defaultdict(list)  # These share a draw call.
        done, total = 0, sum(solid.shape.triangles for solid, _ in running.parts)
        for solid, body in running.parts:
            is_plain = solid.motion is None and solid.conveyor is None and solid.launch is None
            is_large = solid.shape.triangles > MAX_PATCH_TRIANGLES
            holder = None if is_plain else self._add_holder(solid)
            for anchor, piece in _pieces(solid, body, in_world=is_plain):
                if is_plain and not is_large and solid.color is not None:
                    small[anchor].append(piece)
                else:
                    self._add_piece(solid, piece, anchor, holder)
                done += len(piece) // 3
                if progress and is_large:
                    progress(min(done / total, 1.0))
        for anchor, pieces in small.items():
            self._place(mesh_node(self.root, "fixed", pieces), Pose(anchor))

    def _add_holder(self, solid: Solid) -> NodePath:
        """A node in the solid's own frame, for one that moves or has moving marks."""
        holder = self.root.attachNewNode(solid.name)
        self._place(holder, solid.rest)
        holder.setShaderInput("flow", (*(solid.conveyor or ZERO), solid.launch is not None))
        if solid.motion is not None:
            self.movers.append((solid, holder))
        return holder

    def _add_piece(
        self, solid: Solid, piece: Vertices, anchor: Vec3, holder: NodePath | None
    ) -> None:
        node = mesh_node(holder or self.root, solid.name, [piece])
        if solid.color is None:
            node.setShaderInput("slope_tints", _LIGHT_TINTS)
        if holder is None:
            self._place(node, Pose(anchor))
        else:
            node.setPos(*anchor)

    def _place(self, node: NodePath, pose: Pose) -> None:
        self._poses[node] = pose
        x, y, z, w = pose.rotation
        node.setPosQuat(self._daylight.local(pose.position), Quat(w, x, y, z))

    def _place_all(self) -> None:
        for node, pose in self._poses.items():
            self._place(node, pose)
        if self.crowd is not None:
            self.crowd.place()


def _pieces(solid: Solid, body: Body, *, in_world: bool) -> Iterator[tuple[Vec3, Vertices]]:
    """Each with the anchor that it is measured from, in the world or in the solid's own frame."""
    level = solid.shape.level
    # A body does not keep its faces in their order, which a level's colours follow.
    triangles: Triangles = body.triangles if level is None else level.vertices.take(level.faces, 0)
    if in_world and solid.rest != Pose(ZERO):
        triangles = solid.rest.apply(triangles)
    lowest = float(triangles[:, :, 1].min(initial=math.inf))
    colors = level.colors if level is not None and solid.color is None else None
    edges = edge_distances(triangles) if len(triangles) <= _MAX_OUTLINED else None
    for members in patches(triangles):
        # At each corner: its position, its colour, and its distances to the outlines.
        corners = np.empty((len(members), 3, 9))
        corners[..., :3] = triangles.take(members, 0)
        corners[..., 3:6] = solid.color if colors is None else colors[members] / 255
        corners[..., 6:] = NO_EDGE if edges is None else edges[members]
        for anchor, part in anchored(corners):
            places, color, outline = part[..., :3] - anchor, part[..., 3:6], part[..., 6:]
            yield anchor, painted(places, color, base=lowest - anchor.y, edges=outline)
