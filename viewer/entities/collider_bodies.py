"""Keeps a body for each of a game's colliders, and keeps up with what the game does to them."""

from collections import defaultdict
from typing import Any

from panda3d.core import NodePath
from ursina import scene

from ...world import Body
from .collider_mesh import collider_mesh
from .collider_watch import ColliderWatch
from .lasting_options import LastingOptions
from .obstacles import Obstacle, Obstacles

_ROUND = 64  # So many Entities are asked in each frame whether they have gained `body_options`.


class ColliderBodies:
    """Entities are known by their `id`, since a destroyed one equals every other destroyed one."""

    def __init__(self, obstacles: Obstacles) -> None:
        self._obstacles = obstacles
        self._watch = ColliderWatch(scene)
        self._collidables: set[Any] = set()
        self._entities: dict[int, Any] = {}
        self._known: dict[int, Obstacle] = {}
        self._solid_counts: dict[int, int] = {}
        self._options: defaultdict[int, LastingOptions] = defaultdict(LastingOptions)
        self._with_options: set[int] = set()
        self._yet_to_ask: list[Any] = []

    def body_of(self, entity: Any) -> Body | None:
        obstacle = self._known.get(id(entity))
        return obstacle.body if obstacle else None

    def ask_next(self, entity: Any) -> None:
        if id(entity) in self._entities:
            self._yet_to_ask.append(entity)

    def changed(self, rejudged: set[int] | None) -> list[Obstacle]:
        """Take in all that the game has changed, and return what has to be placed."""
        moved, altered = self._watch.changes()
        if self._collidables != scene.collidables:
            altered |= self._sync_collidables()
        altered |= self._entities.keys() if rejudged is None else rejudged
        altered |= self._with_new_options()
        if altered:
            self._rescan(altered)
        elif not moved:
            return []
        return [self._known[key] for key in self._known.keys() & (moved | altered)]

    def clear(self) -> None:
        """Let go of every Entity."""
        keys = set(self._entities)
        self._entities.clear()
        self._collidables.clear()
        self._yet_to_ask.clear()
        self._rescan(keys)

    def _sync_collidables(self) -> set[int]:
        # Sets are compared whole, by the hashes that they stored: a destroyed Entity's has changed.
        known, live = self._collidables, scene.collidables
        if len(live) > len(known):
            new = live - known
            gone = known - live if len(known) + len(new) > len(live) else set()
        else:
            gone = known - live
            new = live - known if len(known) - len(gone) < len(live) else set()
        known -= gone
        known |= new
        for entity in gone:
            del self._entities[id(entity)]
        self._entities.update((id(entity), entity) for entity in new)
        return {*map(id, gone), *map(id, new)}

    def _with_new_options(self) -> set[int]:
        """Asking thousands of Entities on every frame would be slow, so they take turns."""
        asked = self._yet_to_ask[-_ROUND:]
        del self._yet_to_ask[-_ROUND:]
        if not self._yet_to_ask:
            self._yet_to_ask = list(self._entities.values())
        gained = [id(entity) for entity in asked if "body_options" in entity.__dict__]
        if not (gained or self._with_options):
            return set()
        keys = self._with_options.union(gained) & self._entities.keys()
        return {key for key in keys if self._options[key].are_stale(self._entities[key])}

    def _rescan(self, keys: set[int]) -> None:
        for key in keys:
            self._watch.forget_ancestors(key)
        for key in sorted(keys):  # By address, which makes polling kinder to the memory cache.
            entity = self._entities.get(key)
            path = entity.collider.node_path if entity and entity.collider else None
            if path:
                self._watch.add(key, path)
                self._read(key, entity, path)
            else:
                self._watch.discard(key)
                self._forget(key)
            if entity is None:
                self._options.pop(key, None)
                self._with_options.discard(key)

    def _read(self, key: int, entity: Any, path: NodePath) -> None:
        known, options = self._known.get(key), self._options[key]
        audience = self._obstacles.audience
        self._obstacles.read_options(entity, path, options, known)
        if hasattr(entity, "body_options"):
            self._with_options.add(key)
        solid_count = path.node().getNumSolids()
        if path.getCollideMask().isZero() or not audience.wants(entity, path, options.is_trigger):
            self._forget(key)
        elif not (known and known.path == path and self._solid_counts[key] == solid_count):
            self._forget(key)
            if mesh := collider_mesh(entity):
                self._known[key] = Obstacle(entity, NodePath(path), mesh, options)
                self._solid_counts[key] = solid_count
        elif known.body:
            audience.introduce(known.body, path)

    def _forget(self, key: int) -> None:
        if obstacle := self._known.pop(key, None):
            del self._solid_counts[key]
            self._obstacles.remove(obstacle)
