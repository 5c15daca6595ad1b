"""Shares a level's faces out among its main body, its parts and its decoration."""

from collections import Counter
from dataclasses import replace
from itertools import count

import numpy as np

from ...world import Quaternion, Vec3, shapes
from ...world.math.pose import Pose
from .. import limits
from .cleaning import is_repeat, without_unused
from .grouping import NodeGroup
from .level import Level, LevelMesh, LevelPart
from .marks import Role
from .readers.context import ReadContext

_MAIN, _DECORATION, _FIRST_PART = range(3)
_FLAT = 1e-9  # An axis that is this short beside the longest gives no direction.


def split(
    context: ReadContext,
    whole: LevelMesh,
    owners: np.ndarray,
    groups: list[NodeGroup | None],
    to_world: np.ndarray,
) -> tuple[Level, int]:
    """The level, and how many doubled faces it lost. `owners` has the node of each face.

    A face is doubled only within one body: a pool's water may share faces with its basin.
    """
    kept = [group for group in dict.fromkeys(groups) if group and not group.is_left_out]
    bodies = sorted((each for each in kept if each.collides), key=lambda group: group.node.order)
    numbers = dict.fromkeys(kept, _DECORATION) | dict(zip(bodies, count(_FIRST_PART)))
    of_node = [numbers.get(group, _MAIN) if group else _MAIN for group in groups]
    if len(bodies) >= limits.SOLIDS:
        problem = f"it has {len(bodies):,} parts, and the limit is {limits.SOLIDS - 1:,}"
        context.fail(f"{problem}; join some of them")
    meshes = [whole]
    if any(of_node):
        of_face = np.array(of_node)[owners]
        ends = np.cumsum(np.bincount(of_face, minlength=_FIRST_PART + len(bodies)))
        members = np.split(np.argsort(of_face, kind="stable"), ends[:-1])
        meshes = [_some_of(whole, faces) for faces in members]
    main, *others = meshes = [_without_repeats(mesh) for mesh in meshes]
    decoration = others.pop(0) if others else None
    names: Counter[str] = Counter()
    level = Level(
        vertices=main.vertices,
        faces=main.faces,
        colors=main.colors,
        decoration=decoration if decoration and len(decoration.faces) else None,
        undrawn=tuple({g.node.name: None for g in groups if g and g.node.name and not g.is_drawn}),
        parts=tuple(
            _part(group, mesh, _unique(group.name, names), to_world)
            for group, mesh in zip(bodies, others, strict=True)
            if len(mesh.faces)
        ),
    )
    return level, len(whole.faces) - sum(len(mesh.faces) for mesh in meshes)


def _some_of(mesh: LevelMesh, faces: np.ndarray) -> LevelMesh:
    used, corners = np.unique(mesh.faces[faces].ravel(), return_inverse=True)
    return LevelMesh(
        vertices=mesh.vertices[used],
        faces=corners.reshape(-1, 3).astype(np.int32),
        colors=None if mesh.colors is None else mesh.colors[faces],
    )


def _without_repeats(mesh: LevelMesh) -> LevelMesh:
    kept = ~is_repeat(mesh.vertices, mesh.faces)
    vertices, faces = without_unused(mesh.vertices, mesh.faces[kept])
    colors = None if mesh.colors is None else mesh.colors[kept]
    return LevelMesh(vertices=vertices, faces=faces, colors=colors)


def _unique(name: str, uses: Counter[str]) -> str:
    """A glTF may give several nodes one name. They are numbered as Blender would."""
    unique = name
    while unique in uses:
        unique = f"{name}.{uses[name]:03}"
        uses[name] += 1
    uses[unique] += 1
    return unique


def _part(group: NodeGroup, mesh: LevelMesh, name: str, to_world: np.ndarray) -> LevelPart:
    pose = _pose_of(group.node.transform, mesh, to_world)
    mesh = replace(mesh, vertices=(mesh.vertices - pose.position) @ _axes_of(pose).T)
    options = {key: value for key, value in group.options.items() if key != "collides"}
    if group.role in (Role.COLLISION, Role.HULL):
        options["drawn"] = False
    return LevelPart(
        name=name,
        mesh=_hull_of(mesh) if group.role == Role.HULL else mesh,
        pose=pose,
        options=options,
        other_names=tuple({each: None for each in group.other_names if each and each != name}),
    )


def _hull_of(mesh: LevelMesh) -> LevelMesh:
    try:
        hull = shapes.hull(mesh.vertices)
    except ValueError:  # It is flat, so its own faces serve.
        return mesh
    vertices, faces = without_unused(hull.vertices, hull.faces)
    return LevelMesh(vertices=vertices, faces=faces, colors=None, convex=True)


def _axes_of(pose: Pose) -> np.ndarray:
    return Pose(Vec3(0.0, 0.0, 0.0), pose.rotation).apply(np.eye(3))


def _pose_of(transform: np.ndarray | None, mesh: LevelMesh, to_world: np.ndarray) -> Pose:
    """A node's origin and turn. Its scale and any mirroring stay in its vertices."""
    from scipy.spatial.transform import Rotation

    position = None if transform is None else to_world @ transform[:3, 3]
    if transform is None or position is None or not np.abs(position).max() <= limits.COORDINATE:
        low, high = mesh.bounds
        return Pose((low + high) / 2)
    origin = Vec3(*(position + 0.0).tolist())
    # The node's up is kept exactly, since one-way floors depend on it.
    _, up, ahead = (to_world @ transform[:3, :3] @ np.linalg.inv(to_world)).T
    right = np.cross(up, ahead)
    if not np.linalg.norm(right) > _FLAT * max(up @ up, ahead @ ahead):
        return Pose(origin)
    axes = np.array((right, up, np.cross(right, up)))
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    turn = Rotation.from_matrix(axes.T).as_quat(canonical=True) + 0.0
    return Pose(origin, Quaternion(*turn.tolist()))
