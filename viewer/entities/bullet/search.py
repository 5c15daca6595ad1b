"""Finds the rigid bodies in the scene graph. Nothing announces one, and a full search is slow."""

import sys
from collections.abc import Iterator
from typing import Any

from panda3d.core import NodePath
from ursina import scene

_PATTERN = "**/+BulletRigidBodyNode;+s"  # With stashed nodes, which may be enabled later.
_YOUNGEST = 64  # Children that may be new although their number has not grown, as others have left.
# The crawl takes so many nodes in one frame out of so many. Starting it costs more than a node.
_CRAWL_NODES, _CRAWL_EVERY = 16, 8


class _Nursery:
    """A node whose new children are searched at once. A child that arrives always goes last."""

    def __init__(self, parent: NodePath) -> None:
        self.parent, self._node = parent, parent.node()
        self._stamp: Any = None
        self._count = 0
        self._searched: dict[int, Any] = {}  # By address, which holding the node keeps unique.

    def arrivals(self) -> list[NodePath]:
        node, stamp = self._node, self._node.getBamModified()
        if self._stamp is not None and stamp == self._stamp:
            return []
        count = node.getNumChildren()
        first = max(min(count, self._count) - _YOUNGEST, 0)
        youngest = {child.this: child for child in map(node.getChild, range(first, count))}
        new = [child for key, child in youngest.items() if key not in self._searched]
        self._stamp, self._count, self._searched = stamp, count, youngest
        return [NodePath(self.parent, child) for child in new]


class RigidSearch:
    """It looks where rigid bodies are usually put, and crawls slowly through everything else."""

    def __init__(self) -> None:
        self._nurseries = {each.getKey(): _Nursery(each) for each in (scene.getTop(), scene)}
        self._crawl: Iterator[NodePath] = iter(())
        self._physics_entities = self._searches = 0
        self._suggested: list[NodePath] = []

    def candidates(self) -> list[NodePath]:
        """The rigid bodies that may be new."""
        if "panda3d.bullet" not in sys.modules:
            return []
        found = []
        for nursery in self._nurseries.values():
            for child in nursery.arrivals():
                found += _rigid_bodies_in(child) if child != scene else ()
        found += self._suggested + self._from_ursina()
        self._suggested.clear()
        self._searches += 1
        if self._searches % _CRAWL_EVERY == 0:
            found += self._crawl_on()
        if found:
            self._nurseries = {k: n for k, n in self._nurseries.items() if _is_rooted(n.parent)}
            for parent in map(NodePath.getParent, found):
                if parent and parent.getKey() not in self._nurseries:
                    self._nurseries[parent.getKey()] = _Nursery(parent)
        return found

    def suggest(self, thing: Any) -> None:
        """The game has asked about it, so look at it and its parent next."""
        if isinstance(thing, NodePath) and thing and thing.hasParent():
            self._suggested += filter(_is_rigid, (thing, thing.getParent()))

    def _from_ursina(self) -> list[NodePath]:
        handler = ursinas_handler()
        if not handler or handler.world.getNumRigidBodies() == self._physics_entities:
            return []
        self._physics_entities = handler.world.getNumRigidBodies()
        return [*map(NodePath.anyPath, handler.world.getRigidBodies())]

    def _crawl_on(self) -> list[NodePath]:
        found = []
        for _ in range(_CRAWL_NODES):
            path = next(self._crawl, None)
            if path is None:
                self._crawl = _descendants(scene.getTop())
                break
            if _is_rigid(path):
                found.append(path)
        return found


def ursinas_handler() -> Any:
    """What steps Ursina 8's PhysicsEntities. Importing its module would start it."""
    return getattr(sys.modules.get("ursina.physics"), "physics_handler", None)


def _rigid_bodies_in(path: NodePath) -> list[NodePath]:
    return [path] * _is_rigid(path) + [*path.findAllMatches(_PATTERN)]


def _is_rigid(path: NodePath) -> bool:
    return type(path.node()).__name__ == "BulletRigidBodyNode"


def _is_rooted(path: NodePath) -> bool:
    return scene.getTop().isAncestorOf(path)


def _descendants(parent: NodePath) -> Iterator[NodePath]:
    """The graph may change between two of them."""
    index = 0
    while index < parent.getNumChildren():
        child = parent.getChild(index)
        yield child
        yield from _descendants(child)
        index += 1
