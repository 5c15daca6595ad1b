"""Saves and restores, to the bit, everything that moving bodies change in a world.

Poses alone are not enough. The shape of the tree over the bodies depends on how they have moved,
and it decides the order of equally deep contacts.
"""

from typing import NamedTuple

import numpy as np

from .body import Body
from .collision.tables import BODY_TREE, NONE
from .jit.records import Table
from .math.transform import Quaternion
from .math.vec3 import Vec3
from .world import World


class WorldState(NamedTuple):
    owner: "WorldHistory"
    moves: int
    moved: tuple[Body, ...]
    poses: tuple[tuple[Vec3, Quaternion], ...]
    body_rows: np.ndarray
    changed: np.ndarray  # Which nodes differ from the start. In a large scene, few do.
    changed_nodes: np.ndarray


class WorldHistory:
    """For a world to which no more bodies are added."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._movers = [body for body in world.bodies if body.moving]
        self._slots = np.array([body._rows.slot for body in self._movers], np.intp)
        self._tree = np.array(_body_tree(world) if self._movers else [], np.intp)
        self._first_nodes = self._nodes()[self._tree]
        self._first_edits = self._edits()

    def save(self) -> WorldState:
        world, nodes = self._world, self._nodes()[self._tree]
        changed = np.flatnonzero((nodes != self._first_nodes).any(axis=1))
        poses = tuple((body.position, body.rotation) for body in self._movers)
        return WorldState(
            self, world._store.moves, tuple(world._moved), poses,
            self._body_rows()[self._slots], changed, nodes[changed],
        )  # fmt: skip

    def restore(self, state: WorldState) -> None:
        if state.owner is not self:
            raise ValueError("the snapshot is of another running scene")
        if self._edits() != self._first_edits:
            raise ValueError("a scene cannot be restored once bodies were added or removed")
        world, nodes = self._world, self._nodes()
        nodes[self._tree] = self._first_nodes
        nodes[self._tree[state.changed]] = state.changed_nodes
        self._body_rows()[self._slots] = state.body_rows
        for body, pose in zip(self._movers, state.poses, strict=True):
            body._position, body._rotation = pose
        world._store.moves, world._moved = state.moves, list(state.moved)

    def _edits(self) -> tuple[int, int]:
        return self._world._store.edits, len(self._world._bodies)

    def _nodes(self) -> np.ndarray:
        return _as_words(self._world._store.geometry.nodes)

    def _body_rows(self) -> np.ndarray:
        return _as_words(self._world._store.geometry.bodies)


def _as_words(table: Table) -> np.ndarray:
    return np.frombuffer(table.memory, np.int64).reshape(len(table), -1)


def _body_tree(world: World) -> list[int]:
    """The nodes of the tree over the bodies. Moves rearrange them, and bring in no others."""
    nodes = world._store.geometry.nodes
    found = [nodes[BODY_TREE].left]
    for index in found:
        node = nodes[index]
        if node.left != NONE:
            found += node.left, node.right
    return [BODY_TREE, *found]
