"""A glTF's tree of nodes: how often each mesh is placed, and where."""

from collections import Counter, defaultdict
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

import numpy as np

from ..raw_mesh import RawNode
from .accessors import Arrays
from .json_object import JsonObject

MAX_PLACEMENTS = 1_000_000  # Nodes and instances. Each takes a matrix.
_NO_MOVE, _NO_TURN, _NO_SCALE = (0.0, 0.0, 0.0), (0.0, 0.0, 0.0, 1.0), (1.0, 1.0, 1.0)
_PARTS = {"TRANSLATION": _NO_MOVE, "ROTATION": _NO_TURN, "SCALE": _NO_SCALE}


class MeshUse(NamedTuple):
    """Nodes that give a mesh the same shape share one of these."""

    mesh: int
    deformed_by: int | None = None  # The node, if it has a skin or morph weights of its own.


class NodeTree:
    """Counting comes apart from placing, so that the limits are checked before memory is spent."""

    def __init__(self, document: JsonObject) -> None:
        self.document, self._nodes = document, document.children("nodes")
        self._children = [node.indices("children", "nodes") for node in self._nodes]
        self._roots = self._find_roots()
        self._order = self._parents_first()
        self.mesh_counts: Counter[MeshUse] = Counter()
        self.global_transforms: dict[int, np.ndarray] = {}  # Filled in only if there are skins.
        # `place` fills these in: the nodes of the scene, and the one that each copy belongs to.
        self.placed_nodes: list[RawNode] = []
        self.owners: dict[MeshUse, list[int]] = defaultdict(list)
        self._placements = 0
        visits = Counter(self._roots)  # More than one, where a node has several parents.
        for index in self._order:
            node, count = self._nodes[index], min(visits[index], 2**63)
            for child in self._children[index]:
                visits[child] += count
            if count and "mesh" in node:
                count *= _instance_count(node)
                self.mesh_counts[_use_of(node, index)] += count
            self._placements += count
        if not self._nodes:
            self.mesh_counts.update(map(MeshUse, range(len(document.items("meshes")))))

    def place(self, arrays: Arrays) -> tuple[dict[MeshUse, np.ndarray], np.ndarray | None]:
        """The transforms of each mesh, and that of the spawn node."""
        if self._placements > MAX_PLACEMENTS:
            problem = f"nodes and instances are over the limit of {MAX_PLACEMENTS:,}"
            self.document.context.fail(f"{problem}; join some meshes", "nodes")
        if not self._nodes:
            return {mesh: np.eye(4)[None] for mesh in self.mesh_counts}, None
        own_transforms = _transforms(self._nodes)
        of_parents = defaultdict(list, {root: [np.eye(4)[None]] for root in self._roots})
        of_meshes, spawns, parents = defaultdict(list), {}, {}
        for index in self._order:
            if index not in of_parents:
                continue
            node = self._nodes[index]
            transforms = np.concatenate(of_parents.pop(index)) @ own_transforms[index]
            number = len(self.placed_nodes)
            described = _described(node, index, parents.pop(index, None), transforms[0])
            self.placed_nodes.append(described)
            for child in self._children[index]:
                of_parents[child].append(transforms)
                parents.setdefault(child, number)
            if "skins" in self.document:
                self.global_transforms[index] = transforms[0]
            if _is_hidden(node) and ("mesh" in node or self._children[index]):
                node.context.warn("it is hidden, but any mesh in it is still solid", node.place)
            if str(node.get("name")).strip().lower() == "spawn":
                spawns[index] = transforms[0]
            if "mesh" in node:
                use, copies = _use_of(node, index), _instanced(node, transforms, arrays)
                of_meshes[use].append(copies)
                self.owners[use] += [number] * len(copies)
        return {mesh: np.concatenate(each) for mesh, each in of_meshes.items()}, self._first(spawns)

    def _first(self, spawns: dict[int, np.ndarray]) -> np.ndarray | None:
        if not spawns:
            return None
        node = self._nodes[min(spawns)]
        if len(spawns) > 1:
            node.context.warn('several nodes are named "spawn", and this one is used', node.place)
        if "mesh" in node:
            problem = 'the mesh of "spawn" is solid like any other; use an empty node as a marker'
            node.context.warn(problem, node.place)
        return spawns[min(spawns)]

    def _find_roots(self) -> list[int]:
        document = self.document
        scenes = document.children("scenes")
        if not scenes:
            return sorted(set(range(len(self._nodes))).difference(*self._children))
        scene = document.follow("scene", "scenes") if "scene" in document else scenes[0]
        if len(scenes) > 1:
            document.context.warn(f"of the file's {len(scenes)} scenes, only {scene.place} is read")
        return scene.indices("nodes", "nodes")

    def _parents_first(self) -> list[int]:
        try:
            return list(TopologicalSorter(dict(enumerate(self._children))).static_order())[::-1]
        except CycleError as error:
            index: int = error.args[1][0]
        self.document.fail("it is its own descendant, in a cycle of nodes", f"nodes[{index}]")


def _use_of(node: JsonObject, index: int) -> MeshUse:
    is_deformed = "skin" in node or "weights" in node
    return MeshUse(node.index("mesh", "meshes"), index if is_deformed else None)


def _described(node: JsonObject, index: int, parent: int | None, transform: np.ndarray) -> RawNode:
    """A node's name and extras come before those of its mesh. Either may be of any type."""
    sources = (node.follow("mesh", "meshes"), node) if "mesh" in node else (node,)
    name, extras = "", {}
    for source in sources:
        if isinstance(text := source.get("name"), str) and text.strip():
            name = text
        if isinstance(values := source.get("extras"), dict):
            extras |= values
    return RawNode(
        name=name,
        place=node.place,
        order=index,
        parent=parent,
        is_piece=not node.get("name"),
        has_faces="mesh" in node,
        extras=extras or None,
        transform=transform,
    )


def _is_hidden(node: JsonObject) -> bool:
    match node.get("extensions"):
        case {"KHR_node_visibility": {"visible": False}}:
            return True
    return False


def _instance_accessors(node: JsonObject) -> dict[str, JsonObject]:
    if "extensions" not in node:
        return {}
    given = node.child("extensions").child("EXT_mesh_gpu_instancing").child("attributes")
    return {part: given.follow(part, "accessors") for part in _PARTS if part in given}


def _instance_count(node: JsonObject) -> int:
    counts = {accessor.whole("count") for accessor in _instance_accessors(node).values()}
    if len(counts) > 1 or 0 in counts:
        node.fail("its instance attributes are empty or differ in length")
    return counts.pop() if counts else 1


def _instanced(node: JsonObject, transforms: np.ndarray, arrays: Arrays) -> np.ndarray:
    accessors = _instance_accessors(node)
    if not accessors:
        return transforms
    parts = (
        arrays.floats(accessors[part], (len(default),))
        if part in accessors
        else np.tile(default, (_instance_count(node), 1))
        for part, default in _PARTS.items()
    )
    instances = _compose(*parts)
    if not np.isfinite(instances).all():
        node.fail("an instance's transform is NaN or infinite")
    return (transforms[:, None] @ instances).reshape(-1, 4, 4)


def _transforms(nodes: list[JsonObject]) -> np.ndarray:
    parts = (
        np.array([node.numbers(part.lower(), default) for node in nodes])
        for part, default in _PARTS.items()
    )
    transforms = _compose(*parts)
    for node, transform in zip(nodes, transforms, strict=True):
        if "matrix" in node:
            transform[:3] = np.reshape(node.numbers("matrix", (0.0,) * 16), (4, 4)).T[:3]
    return transforms


def _compose(moves: np.ndarray, turns: np.ndarray, scales: np.ndarray) -> np.ndarray:
    from scipy.spatial.transform import Rotation

    lengths = np.linalg.norm(turns, axis=1, keepdims=True)
    usable = np.isfinite(lengths) & (lengths > 0)  # Some exporters write all zeros for no turn.
    rotations = Rotation.from_quat(np.where(usable, turns, _NO_TURN)).as_matrix()
    transforms = np.tile(np.eye(4), (len(moves), 1, 1))
    transforms[:, :3, :3] = np.where(np.isfinite(lengths), scales, np.nan)[:, None] * rotations
    transforms[:, :3, 3] = moves
    return transforms
