"""Notices what a game did to its colliders since the last frame.

Ursina announces no changes, and Panda3D's intervals and physics move nodes without running any
Python. So this looks at the scene graph itself, once a frame. It patches nothing.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from itertools import compress
from operator import ne
from typing import Any

from panda3d.core import NodePath, PandaNode

_BATCH = 64  # Nodes that are few enough to read outright.
_REFRESH_EVERY = 8  # Polls, for as long as every one of them finds stale bounds.
_YOUNGEST = 12  # The children among which a large family looks for arrivals.


class _Poll:
    """One reading of each of many things. Comparing them runs no Python code for each."""

    def __init__(self, read: Callable[[Any], object]) -> None:
        self._read = read
        self._rows: dict[int, int] = {}
        self.keys: list[int] = []
        self._things: list[Any] = []
        self._readings: list[object] = []

    def __getitem__(self, key: int) -> Any:
        return self._things[self._rows[key]]

    def add(self, key: int, thing: Any) -> None:
        self._rows[key] = len(self.keys)
        self.keys.append(key)
        self._things.append(thing)
        self._readings.append(self._read(thing))

    def remove(self, key: int) -> None:
        row = self._rows[self.keys[-1]] = self._rows[key]
        del self._rows[key]
        columns: list[list[Any]] = [self.keys, self._things, self._readings]
        for column in columns:
            column[row] = column[-1]
            column.pop()

    def changed(self) -> list[int]:
        old, new = self._readings, [*map(self._read, self._things)]
        if new == old:
            return []
        self._readings = new
        return [*compress(self.keys, map(ne, old, new))]


class _LazyPoll:
    """A poll of nodes, in batches. Each batch also hangs under a holder outside the scene.

    Panda3D marks a holder's bounds as stale when a node under it changes, and nothing but this
    class refreshes them. So only a stale holder's batch needs reading.
    """

    def __init__(self, read: Callable[[PandaNode], object]) -> None:
        self._read = read
        self._top = PandaNode("watched nodes")
        self._holders: list[PandaNode] = []
        self._batches: list[_Poll] = []
        self._with_room: set[int] = set()
        self._stale_polls = 0  # In a row.
        self._places: dict[int, tuple[int, PandaNode]] = {}

    def add(self, key: int, node: PandaNode) -> None:
        if key in self._places and self._places[key][1] == node:
            return  # Hanging it anew would look like a change to a second player's watch.
        self.discard(key)
        if not self._with_room:
            self._with_room.add(len(self._holders))
            self._holders.append(PandaNode("watched batch"))
            self._top.addChild(self._holders[-1])
            self._batches.append(_Poll(self._read))
        index = min(self._with_room)
        self._holders[index].addChild(node)
        node.getBounds()  # Working these out later would count as a change.
        self._batches[index].add(key, node)
        self._places[key] = index, node
        if len(self._batches[index].keys) == _BATCH:
            self._with_room.remove(index)

    def discard(self, key: int) -> None:
        if key not in self._places:
            return
        index, node = self._places.pop(key)
        self._holders[index].removeChild(node)
        self._batches[index].remove(key)
        self._with_room.add(index)

    def changed(self) -> list[int]:
        if not self._top.isBoundsStale():
            self._stale_polls = 0
            return []
        stale = compress(self._batches, map(PandaNode.isBoundsStale, self._holders))
        keys = [key for batch in stale for key in batch.changed()]
        # A refresh costs more than a reading, and Ursina 8's shader inputs undo it on every frame.
        if self._stale_polls % _REFRESH_EVERY == 0:
            self._top.getBounds()
        self._stale_polls += 1
        return keys


class _Family:
    """The watched children of one node. Ursina disables an Entity by stashing it."""

    def __init__(self, parent: PandaNode, *, is_root: bool) -> None:
        self._parent = parent
        # Whatever leaves the root for another Entity gets deeper, and depth is the cheaper reading.
        self.children = _Poll(NodePath.getNumNodes if is_root else NodePath.getParent)
        self._stashed = set(map(_key, parent.getStashed()))
        self._size = 0
        self._youngest: dict[int, PandaNode] = {}

    def changed(self, destroyed: int) -> list[int]:
        """The children that were enabled, disabled or taken away, but for those destroyed."""
        stashed = set(map(_key, self._parent.getStashed()))
        keys = list(stashed ^ self._stashed)
        self._stashed = stashed
        if len(self.children.keys) <= _BATCH:
            self._youngest = {}
        elif self._max_departures() <= destroyed:
            return keys
        return keys + self.children.changed()

    def _max_departures(self) -> float:
        """Counting spares reading a large family. A child that arrives always goes last."""
        parent, known, old_size = self._parent, self._youngest, self._size
        shown = parent.getNumChildren()
        youngest = [parent.getChild(i) for i in range(max(shown - 2 * _YOUNGEST, 0), shown)]
        self._youngest = {_key(node): node for node in youngest}
        self._size = shown + len(self._stashed)
        arrivals = sum(_key(node) not in known for node in youngest[-_YOUNGEST:])
        return old_size + arrivals - self._size if known and arrivals < _YOUNGEST / 2 else math.inf


class ColliderWatch:
    """Watches colliders, each under a key of the caller's, and every node above them."""

    def __init__(self, root: NodePath) -> None:
        self._root = _key(root.node())
        self._solids = _LazyPoll(PandaNode.getBamModified)
        # Given a bare node, Panda3D's physics finds its place through any one of its parents.
        # So only the root's children get a holder, under which they are in the same place.
        self._top_transforms = _LazyPoll(PandaNode.getTransform)
        self._deep_transforms = _Poll(PandaNode.getTransform)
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
        self._solids.discard(collider)
        self.forget_ancestors(collider)

    def forget_ancestors(self, collider: int) -> None:
        for node in self._nodes_above.pop(collider, ()):
            self._colliders_under[node].remove(collider)
            if not self._colliders_under[node]:
                self._remove_node(node)

    def changes(self) -> tuple[set[int], set[int]]:
        """The colliders whose transform changed, and those that changed in any other way.

        Forget the ancestors of all of the second kind before adding any of them again.
        """
        rearranged = self._orphans.changed() if self._orphans.keys else []
        moved, altered = set(), set(self._solids.changed())
        for parent in self._touches.changed():
            rearranged += self._families[parent].changed(self._count_detached(altered, parent))
        for node in self._top_transforms.changed() + self._deep_transforms.changed():
            moved |= self._colliders_under[node]
        for node in rearranged:
            altered.update(self._colliders_under.get(node, ()))
        return moved, altered

    def _count_detached(self, colliders: set[int], parent: int) -> int:
        """How many of these colliders' Entities were children of `parent`, and now have none."""
        entities = {node for collider in colliders for node in self._nodes_above[collider][:1]}
        children = self._families[parent].children
        return sum(
            self._parent_of[node] == parent and not children[node].hasParent() for node in entities
        )

    def _add_node(self, node: int, path: NodePath) -> None:
        parent_node = path.getParent().node() if path.hasParent() else None
        parent = self._parent_of[node] = None if parent_node is None else _key(parent_node)
        transforms = self._top_transforms if parent == self._root else self._deep_transforms
        transforms.add(node, path.node())
        if parent is None or parent_node is None:
            self._orphans.add(node, path)
            return
        if parent not in self._families:
            self._families[parent] = _Family(parent_node, is_root=parent == self._root)
            self._touches.add(parent, parent_node)
        self._families[parent].children.add(node, path)

    def _remove_node(self, node: int) -> None:
        del self._colliders_under[node]
        parent = self._parent_of.pop(node)
        if parent == self._root:
            self._top_transforms.discard(node)
        else:
            self._deep_transforms.remove(node)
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
