"""Draws a running scene from the very triangles that it collides with."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from panda3d.core import NodePath, Quat

from ...scenes import RunningScene
from ...scenes.format.colors import read_color
from ...scenes.format.scene import Solid
from ...world import Body, Vec3
from ...world.math.pose import Pose
from ...world.math.vec3 import ZERO
from ...world.unchecked import water_over
from .crowd_figures import CrowdFigures
from .daylight import FOG_DENSITY, SLOPE_TINTS, Daylight
from .fittings.finishes import apply_finish, finish_of
from .fittings.flags import Flag
from .fittings.ladders import is_slat, rails_and_rungs
from .fittings.water import MURK_DENSITY, WaterSkin
from .meshes import NO_EDGE, Triangles, Vertices, edge_distances, mesh_node, painted
from .patches import MAX_PATCH_TRIANGLES, anchored, patches
from .signs import Signs

_MAX_OUTLINED = 100_000  # triangles; finding edges in a bigger mesh would delay the start
_CLEAR_VIEW = 100.0  # metres. A scene that is wider than this has thinner fog.
# A level's own colours show through: walkable slopes are not tinted, and steep ones a little.
_LIGHT_TINTS = (0.0, 0.25)
_NO_FOOT = 10.0  # metres. Walls darken toward their foot, which one that is walked on has not.
_DEEPEST = 1000.0  # metres of water over the eye that are looked through


class Scenery:
    def __init__(
        self,
        running: RunningScene,
        daylight: Daylight,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        """`progress` is called with a rising share, but only for a solid of many triangles."""
        self._running, self._daylight = running, daylight
        self.root = NodePath("scenery")
        across = max(math.dist(*running.bounds), _CLEAR_VIEW)
        self.root.setShaderInput("fog_density", FOG_DENSITY * _CLEAR_VIEW / across)
        self.movers: list[tuple[Solid, NodePath]] = []
        self._poses: dict[NodePath, Pose] = {}  # Of every node, to put it back if the origin moves.
        self._at_ticks: dict[float, list[Pose]] = {}  # The movers' poses, by the scene's time.
        self.waters: dict[Body, WaterSkin] = {}
        self.flags: dict[Body, Flag] = {}
        self.is_under_water = False
        self._add_solids(running, progress)
        self.crowd = CrowdFigures(self.root, running, daylight) if running.groups else None
        self.signs = Signs(self.root, running.scene.signs, running.hero.settings)
        for node, pose in zip(self.signs.nodes, self.signs.poses, strict=True):
            self._place(node, pose)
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

    def show_from(self, eye: Vec3, frame_time: float = math.inf) -> None:
        """Call once a frame, after the camera has been placed."""
        running = self._running
        self.signs.update(eye, running.hero.settings, frame_time)
        self._show_water(eye)
        for body, flag in self.flags.items():
            flag.show(body in running.checkpoints.reached, frame_time)

    def remove(self) -> None:
        self.root.removeNode()

    def _add_solids(
        self, running: RunningScene, progress: Callable[[float], object] | None
    ) -> None:
        small: dict[Vec3, list[Vertices]] = defaultdict(list)  # These share a draw call.
        done, total = 0, sum(solid.shape.triangles for solid, _ in running.parts)
        for solid, body in running.parts:
            if self._add_fitting(solid, body):
                continue
            is_plain = not (solid.motion or solid.conveyor or solid.launch or finish_of(solid))
            holder = None if is_plain else self._add_holder(solid)
            for triangles, colors in _surfaces(solid, body):
                is_large = len(triangles) > MAX_PATCH_TRIANGLES
                for anchor, piece in _pieces(solid, triangles, colors, in_world=is_plain):
                    if is_plain and not is_large and _tints(solid) == SLOPE_TINTS:
                        small[anchor].append(piece)
                    else:
                        self._add_piece(solid, piece, anchor, holder)
                    done += len(piece) // 3
                    if progress and is_large:
                        progress(min(done / total, 1.0))
        for anchor, pieces in small.items():
            self._place(mesh_node(self.root, "fixed", pieces), Pose(anchor))

    def _add_fitting(self, solid: Solid, body: Body) -> bool:
        """Draw a solid that does not look like its triangles. Returns whether it is one."""
        if not (solid.drawn and (body.trigger or body.ladder) and len(triangles := body.triangles)):
            return False
        color = solid.color or read_color("white")
        if body.water:
            holder = self._add_holder(solid)
            self.waters[body] = WaterSkin(holder, triangles, color, body.surface_velocity)
        elif solid.checkpoint:
            self.flags[body] = Flag(self._add_holder(solid), triangles)
        elif body.ladder and is_slat(triangles):
            ladder = mesh_node(self._add_holder(solid), "ladder", rails_and_rungs(triangles, color))
            ladder.setShaderInput("plain", 1.0)
        else:
            return False
        return True

    def _add_holder(self, solid: Solid) -> NodePath:
        """A node in the solid's own frame, for one that moves or has marks of its own."""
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
        node.setShaderInput("slope_tints", _tints(solid))
        if holder is None:
            self._place(node, Pose(anchor))
        else:
            node.setPos(*anchor)
            apply_finish(node, solid)

    def _show_water(self, eye: Vec3) -> None:
        up = self._running.hero.up
        found = water_over(self._running.world, eye, up, _DEEPEST) if self.waters else None
        skin = None if found is None else self.waters.get(found[0])
        self.is_under_water = skin is not None
        if found is None or skin is None:
            self._daylight.set_murk((0.0, 0.0, 0.0), 0.0, eye, up)
        else:
            self._daylight.set_murk(skin.murk, MURK_DENSITY, eye + up * found[1], up)
        for each in self.waters.values():
            each.show(from_under=self.is_under_water)

    def _place(self, node: NodePath, pose: Pose) -> None:
        self._poses[node] = pose
        x, y, z, w = pose.rotation
        node.setPosQuat(self._daylight.local(pose.position), Quat(w, x, y, z))

    def _place_all(self) -> None:
        for node, pose in self._poses.items():
            self._place(node, pose)
        if self.crowd is not None:
            self.crowd.place()


def _tints(solid: Solid) -> tuple[float, float]:
    if not solid.tint:
        return 0.0, 0.0
    return _LIGHT_TINTS if solid.color is None else SLOPE_TINTS


def _surfaces(solid: Solid, body: Body) -> Iterator[tuple[Triangles, np.ndarray | None]]:
    """What is seen of it: triangles in its own frame, and their own colours if they show them."""
    mesh, level = solid.shape.mesh, solid.shape.level
    if not solid.drawn:
        return
    if mesh is None:
        yield body.triangles, None
    for each in (mesh, level and level.decoration):
        if each is not None:
            yield each.vertices.take(each.faces, 0), None if solid.color else each.colors


def _pieces(
    solid: Solid, triangles: Triangles, colors: np.ndarray | None, *, in_world: bool
) -> Iterator[tuple[Vec3, Vertices]]:
    """Each with the anchor that it is measured from, in the world or in the solid's own frame."""
    is_globe = finish_of(solid) == "GLOBE"
    if in_world and solid.rest != Pose(ZERO):
        triangles = solid.rest.apply(triangles)
    lowest = float(triangles[:, :, 1].min(initial=math.inf))
    edges = edge_distances(triangles) if len(triangles) <= _MAX_OUTLINED else None
    for members in patches(triangles):
        # At each corner: its position, its colour, and its distances to the outlines.
        corners = np.empty((len(members), 3, 9))
        corners[..., :3] = triangles.take(members, 0)
        corners[..., 3:6] = solid.color if colors is None else colors[members] / 255
        corners[..., 6:] = NO_EDGE if edges is None else edges[members]
        for anchor, part in anchored(corners):
            places, color, outline = part[..., :3] - anchor, part[..., 3:6], part[..., 6:]
            normals = part[..., :3] / solid.shape.reach if is_globe else None
            base = lowest - anchor.y - (0.0 if solid.tint else _NO_FOOT)
            yield anchor, painted(places, color, normals, base=base, edges=outline)
