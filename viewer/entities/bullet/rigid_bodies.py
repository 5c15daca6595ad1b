"""Keeps a body for each of a game's rigid bodies. One that Bullet moves has a `mass`."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from panda3d.core import NodePath
from ursina import scene

from ....world import Body
from ..audience import LOOSE_TAG
from ..lasting_options import LastingOptions
from ..obstacles import Obstacle, Obstacles
from .search import RigidSearch
from .shapes import rigid_mesh

_SCALE_NOISE = 1e-4  # Bullet works a scale out anew from each pose.


@dataclass(eq=False)
class RigidNode:
    """One of Bullet's bodies."""

    path: NodePath
    node: Any
    owner: Any  # Its PhysicsEntity, the Entity that it carries, or else its own NodePath.
    look: Any  # The Entity that is disabled with it, if there is one.
    options: LastingOptions = field(default_factory=LastingOptions)
    obstacle: Obstacle | None = None
    transform: Any = None
    build: Any = None  # All that its body depends on, but for its transform and options.
    scale: Any = None

    @property
    def body(self) -> Body | None:
        return self.obstacle.body if self.obstacle else None


class RigidBodies:
    """There are seldom many, so each is read on every frame."""

    def __init__(self, obstacles: Obstacles) -> None:
        self._obstacles, self.search = obstacles, RigidSearch()
        self._known: dict[int, RigidNode] = {}  # By the node's address.
        self.loose: dict[Body, RigidNode] = {}

    def find(self, thing: Any) -> RigidNode | None:
        """The rigid body that a game means by a PhysicsEntity, an Entity, a NodePath or a node."""
        for rigid in self._known.values():
            if thing is rigid.owner or thing is rigid.look:
                return rigid
        path = getattr(thing, "node_path", thing)  # Ursina 7's RigidBody has one.
        node = path.node() if isinstance(path, NodePath) and path else path
        return self._known.get(getattr(node, "this", 0))

    def changed(self, rejudge: bool) -> list[Obstacle]:
        """Take in all that has changed, and return what has to be placed."""
        for path in self.search.candidates():
            if path.node().this not in self._known and path.hasParent():
                owner, look = _owner_and_look(path)
                self._known[path.node().this] = RigidNode(path, path.node(), owner, look)
        if not self._known:
            return []
        return [each for rigid in [*self._known.values()] if (each := self._read(rigid, rejudge))]

    def note_loose(self) -> None:
        """Call this once what has changed is placed."""
        if self._known or self.loose:
            bodies = ((rigid.body, rigid) for rigid in self._known.values())
            self.loose = {body: rigid for body, rigid in bodies if body and body.mass}

    def clear(self) -> None:
        for rigid in [*self._known.values()]:
            self._drop(rigid)
        self.loose = {}

    def _read(self, rigid: RigidNode, rejudge: bool) -> Obstacle | None:
        path, node = rigid.path, rigid.node
        if not scene.getTop().isAncestorOf(path):
            self._drop(rigid)
            return None
        if rigid.look is None and node.getNumChildren():  # It may be given its Entity later.
            rigid.owner, rigid.look = _owner_and_look(path)
        look = rigid.look
        is_on = node.getCollisionResponse() and not node.getIntoCollideMask().isZero()
        is_on = is_on and not (path.isStashed() or (look and not look.enabled))
        mass = 0.0 if node.isKinematic() else node.getMass()
        build, transform = (is_on, mass, node.getNumShapes(), look is None), path.getNetTransform()
        if build != rigid.build or not transform.getScale().almostEqual(rigid.scale, _SCALE_NOISE):
            self._forget_obstacle(rigid)
        elif not (rejudge or rigid.options.are_stale(rigid.owner)):
            has_moved, rigid.transform = transform != rigid.transform, transform
            return rigid.obstacle if has_moved else None
        rigid.build, rigid.transform = build, transform
        self._judge(rigid, is_on, mass)
        return rigid.obstacle

    def _judge(self, rigid: RigidNode, is_on: bool, mass: float) -> None:
        obstacles, path, options = self._obstacles, rigid.path, rigid.options
        obstacles.read_options(rigid.owner, path, options, rigid.obstacle)
        options.values["mass"] = mass or None
        obstacles.audience.set_loose(path, bool(mass))
        rigid.scale = rigid.transform.getScale()
        scale = np.abs(rigid.scale)
        if not (is_on and obstacles.audience.wants(rigid.owner, path, options.is_trigger)):
            self._forget_obstacle(rigid)
        elif rigid.body:
            obstacles.audience.introduce(rigid.body, path)
        elif not rigid.obstacle and scale.all() and (mesh := rigid_mesh(rigid.node, scale)):
            unscaled = mesh._replace(vertices=mesh.vertices / scale)
            rigid.obstacle = Obstacle(rigid.owner, path, unscaled, options)

    def _forget_obstacle(self, rigid: RigidNode) -> None:
        if rigid.obstacle:
            self._obstacles.remove(rigid.obstacle)
            rigid.obstacle = None

    def _drop(self, rigid: RigidNode) -> None:
        self._forget_obstacle(rigid)
        rigid.node.clearPythonTag(LOOSE_TAG)
        del self._known[rigid.node.this]


def _owner_and_look(path: NodePath) -> tuple[Any, Any]:
    tags = (each.getPythonTag("Entity") for each in (path, *path.getChildren()))
    look = next(filter(None, tags), None)
    if look is not None and path.hasPythonTag("Entity"):
        for entity in reversed(scene.entities):
            if vars(entity).get("entity") is look:
                return entity, look
    return look or path, look
