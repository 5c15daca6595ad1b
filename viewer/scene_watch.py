"""Notices what a game did to its colliders since the last frame.

Ursina announces no changes, and Panda3D's intervals and physics move nodes without running any
Python. So this looks at the scene graph itself, once a frame. It patches and attaches nothing.
"""

from collections import defaultdict
from collections.abc import Callable
from itertools import compress
from operator import ne
from typing import Any

from panda3d.core import NodePath, PandaNode


class _Poll:
    """One reading of each of many things. Comparing them runs no Python code for each."""

    def __init__(self, read: Callable[[Any], object]) -> None:
        self._read = read
        self._rows: dict[int, int] = {}
        self.keys: list[int] = []
        self._things: list[Any] = []
        self._readings: list[object] = []

    def add(self, key: int, thing: Any) -> None:
        self._rows[key] = len(self.keys)
        self.keys.append(key)
        self._things.append(thing)
        self._readings.append(self._read(thing))

    def remove(self, key: int) -> None:
        row = self._rows[self.keys[-1]] = self._rows[key]
        del self._rows[key]
        columns: tuple[list[Any], ...] = self.keys, self._things, self._readings
        for column in columns:
            column[row] = column[-1]
            column.pop()

    def changed(self) -> list[int]:
        differs = map(ne, map(self._read, self._things), self._readings)
        keys = [*compress(self.keys, differs)]
        for key in keys:
            row = self._rows[key]
            self._readings[row] = self._read(self._things[row])
        return keys


class _Family:
    """The watched children of one node. Ursina disables an Entity by stashing it."""

    def __init__(self, parent: PandaNode, *, is_root: bool) -> None:
        self._parent = parent
        self._is_root = is_root
        # Whatever leaves the root for another Entity gets deeper, and depth is the cheaper reading.
        self.children = _Poll(NodePath.getNumNodes if is_root else NodePath.getParent)
        self._stashed, self._tail = self._read_stashed(), self._read_tail()

    def changed(self) -> list[int]:
        """The children that were enabled, disabled or taken away."""
        stashed, tail = self._read_stashed(), self._read_tail()
        keys = list(stashed ^ self._stashed)
        # Ursina 8 touches every Entity's shader on every frame, so a touch alone proves nothing.
        if self._is_root or tail != self._tail:
            keys += self.children.changed()
        self._stashed, self._tail = stashed, tail
        return keys

    def _read_stashed(self) -> set[int]:
        return set(map(_key, self._parent.getStashed()))

    def _read_tail(self) -> tuple[int, int, int]:
        """A child that comes goes last, and one that leaves changes a count."""
        count = self._parent.getNumChildren()
        return count, self._parent.getNumStashed(), count and _key(self._parent.getChild(count - 1))


class SceneWatch:
    """Watches colliders, each under a key of the caller's, and every node above them."""

    def __init__(self, root: NodePath) -> None:
        self._root = _key(root.node())
        self._solids = _Poll(PandaNode.getBamModified)
        self._transforms = _Poll(PandaNode.getTransform)
        self._touches = _Poll(PandaNode.getBamModified)
        self._orphans = _Poll(NodePath.hasParent)
        self._families: dict[int, _Family] = {}
        self._parent_of: dict[int, int | None] = {}
        self._colliders_under: defaultdict[int, set[int]] = defaultdict(set)
        self._nodes_above: dict[int, list[int]] = {}

    def add(self, collider: int, path: NodePath) -> None:
        self._solids.add(collider, path.node())
        above = self._nodes_above[collider] = []
        while path.hasParent():
            path = path.getParent()
            node = _key(path.node())
            if node == self._root:
                break
            if node not in self._colliders_under:
                self._add_node(node, path)
            self._colliders_under[node].add(collider)
            above.append(node)

    def discard(self, collider: int) -> None:
        if collider not in self._nodes_above:
            return
        self._solids.remove(collider)
        for node in self._nodes_above.pop(collider):
            self._colliders_under[node].remove(collider)
            if not self._colliders_under[node]:
                self._remove_node(node)

    def changes(self) -> tuple[set[int], set[int]]:
        """The colliders whose transform changed, and those that changed in any other way.

        Discard all of the second kind before adding any again: they may hang somewhere new.
        """
        rearranged = self._orphans.changed() if self._orphans.keys else []
        for parent in self._touches.changed():
            rearranged += self._families[parent].changed()
        moved, altered = set(), set(self._solids.changed())
        for node in self._transforms.changed():
            moved |= self._colliders_under[node]
        for node in rearranged:
            altered.update(self._colliders_under.get(node, ()))
        return moved, altered

    def _add_node(self, node: int, path: NodePath) -> None:
        self._transforms.add(node, path.node())
        if not path.hasParent():
            self._parent_of[node] = None
            self._orphans.add(node, path)
            return
        parent_node = path.getParent().node()
        parent = self._parent_of[node] = _key(parent_node)
        if parent not in self._families:
            self._families[parent] = _Family(parent_node, is_root=parent == self._root)
            self._touches.add(parent, parent_node)
        self._families[parent].children.add(node, path)

    def _remove_node(self, node: int) -> None:
        del self._colliders_under[node]
        self._transforms.remove(node)
        parent = self._parent_of.pop(node)
        if parent is None:
            self._orphans.remove(node)
            return
        siblings = self._families[parent].children
        siblings.remove(node)
        if not siblings.keys:
            del self._families[parent]
            self._touches.remove(parent)


def _key(node: Any) -> int:
    """A node's address. Panda3D makes a new Python object each time it hands the node out."""
    return node.this
