"""A World that holds a body for each of a game's colliders, and keeps up with them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from panda3d.core import NodePath
from ursina import camera, scene

from ...controller import Character
from ...world import Body, Vec3, World
from ...world.math.pose import Pose
from ...world.math.vec3 import ZERO
from ...world.shapes import Mesh
from ...world.unchecked import add_moving_mesh
from ..player.clock import MAX_FRAME_TIME
from .collider_mesh import collider_mesh
from .collider_watch import ColliderWatch
from .decompose import Decomposer, ScaleShear
from .interpolation import Interpolator
from .small_colliders import MovingBounds


@dataclass
class _Obstacle:
    """A collider that is in the player's way."""

    path: NodePath
    solid_count: int
    mesh: Mesh
    decomposer: Decomposer = field(default_factory=Decomposer)
    scale: ScaleShear | None = None
    bounds: MovingBounds = field(default_factory=MovingBounds)
    body: Body | None = None  # None while it is scaled to nothing, or passes through the player.


class EntityWorld:
    """Call `follow` once a frame and `step` once a tick.

    Entities are known by their `id`, since a destroyed one equals every other destroyed one.
    """

    def __init__(self, player: NodePath) -> None:
        self.world = World()
        self.character: Character | None = None  # Small colliders never shove it.
        self._player = player
        self._watch = ColliderWatch(scene)
        self._collidables: set[Any] = set()
        self._entities: dict[int, Any] = {}
        self._obstacles: dict[int, _Obstacle] = {}
        self._moving: dict[Body, Interpolator] = {}
        self._passable: set[int] = set()
        self._target: NodePath = scene
        self._ignored: set[int] = set()
        self._now = self._tick_start = 0.0

    @property
    def in_motion(self) -> bool:
        return bool(self._moving)

    def follow(
        self, frame_time: float, target: NodePath, ignore_list: Iterable[Any] | None
    ) -> None:
        """Take in all that the game has changed since the last call."""
        frame_time = min(max(frame_time, 0.0), MAX_FRAME_TIME)
        self._now += frame_time
        moved, altered = self._watch.changes()
        if self._collidables != scene.collidables:
            altered |= self._sync_collidables()
        ignored = set(map(id, ignore_list or ()))
        if ignored != self._ignored:
            altered |= ignored ^ self._ignored
        if target is not self._target:
            altered |= self._entities.keys()
        self._target, self._ignored = target, ignored

        if altered:
            self._rescan(altered)
        if moved or altered or self._passable:
            for key in self._obstacles.keys() & (moved | altered | self._passable):
                self._place(key, frame_time)
        if self._moving:
            now = self._now
            self._moving = {b: i for b, i in self._moving.items() if not i.has_stopped(now)}

    def step(self, dt: float) -> None:
        for interpolator in self._moving.values():
            interpolator.step(self._tick_start, dt)
        self._tick_start += dt
        self.world.step(dt)

    def lead(self, body: Body | None, point: Vec3, blend: float) -> Vec3:
        """Bodies trail their Entities by up to a tick. Add this to draw a rider where it stands."""
        interpolator = body and self._moving.get(body)
        return interpolator.lead(point, blend) if interpolator else ZERO

    def motion(self, body: Body, point: Vec3) -> tuple[Vec3, float] | None:
        """How far a body's Entity has taken a point in this frame, and by what yaw."""
        interpolator = self._moving.get(body)
        return interpolator and interpolator.motion(point, self._now)

    def clear(self) -> None:
        """Let go of every Entity."""
        keys = set(self._entities)
        self._entities.clear()
        self._collidables.clear()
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

    def _rescan(self, keys: set[int]) -> None:
        for key in keys:
            self._watch.forget_ancestors(key)
        for key in sorted(keys):  # By address, which makes polling kinder to the memory cache.
            entity = self._entities.get(key)
            path = entity.collider.node_path if entity and entity.collider else None
            if path:
                self._watch.add(key, path)
            else:
                self._watch.discard(key)
            if path and self._is_in_the_way(key, path):
                self._read(key, path)
            else:
                self._forget(key)

    def _is_in_the_way(self, key: int, path: NodePath) -> bool:
        return (
            key not in self._ignored
            and bool(self._target and self._target.isAncestorOf(path))
            and not (self._player.isAncestorOf(path) or camera.ui.isAncestorOf(path))
            and not (path.isStashed() or path.getCollideMask().isZero())
        )

    def _read(self, key: int, path: NodePath) -> None:
        known, solid_count = self._obstacles.get(key), path.node().getNumSolids()
        if known and known.path == path and known.solid_count == solid_count:
            return
        self._forget(key)
        if mesh := collider_mesh(self._entities[key]):
            self._obstacles[key] = _Obstacle(NodePath(path), solid_count, mesh)

    def _forget(self, key: int) -> None:
        self._passable.discard(key)
        if obstacle := self._obstacles.pop(key, None):
            self._remove_body(obstacle)

    def _remove_body(self, obstacle: _Obstacle) -> None:
        if obstacle.body:
            self.world.remove(obstacle.body)
            self._moving.pop(obstacle.body, None)
            obstacle.body = None

    def _place(self, key: int, frame_time: float) -> None:
        obstacle = self._obstacles[key]
        self._passable.discard(key)
        parts = obstacle.decomposer.decompose(obstacle.path.getMat(scene))
        if parts is None:
            self._remove_body(obstacle)
            return
        pose, scale = parts
        if obstacle.scale is None or not scale.matches(obstacle.scale):
            self._remove_body(obstacle)
            obstacle.scale = scale
            obstacle.bounds.resize(scale.applied_to(obstacle.mesh))
        body = obstacle.body
        if self._passes_through(obstacle, pose, frame_time):
            self._remove_body(obstacle)
            self._passable.add(key)
        elif body is None:
            obstacle.body = add_moving_mesh(self.world, scale.applied_to(obstacle.mesh), pose)
            obstacle.body.user_data = self._entities[key]
        else:
            if body not in self._moving:
                self._moving[body] = Interpolator(body, self._now - frame_time)
            self._moving[body].aim(pose, self._now, frame_time)

    def _passes_through(self, obstacle: _Obstacle, pose: Pose, frame_time: float) -> bool:
        bounds, character = obstacle.bounds, self.character
        if character and not bounds.is_small(character):
            return False
        bounds.move(pose, self._now, frame_time)
        return character is not None and bounds.passes_through(character, obstacle.body, self._now)
