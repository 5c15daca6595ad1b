"""A scene in motion: its world, its character and its rules. It needs no window."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ...controller import Character, EventKind, Intent, Settings, Snapshot
from ...world import Body, Vec3, World, WorldSnapshot
from ...world.body import Numbers
from ...world.inputs import checks
from ...world.math.pose import rotated
from ...world.math.vec3 import UP
from ...world.scripted import Script, ScriptedBodies
from ...world.world import name_in_place
from .. import limits
from ..format.crowd import MASS_LIMITS
from ..format.motion import tabulate
from ..format.scene import Scene, Solid
from ..survey.spawn import Spawn
from ..tuning.suggestions import with_suggestions
from .checkpoints import Checkpoints
from .population import GroupSnapshot, RunningGroup
from .stopwatch import Stopwatch, StopwatchState

MAX_START_TIME = 1e9  # seconds
_FALL_ALLOWED = 15.0  # metres under the lowest solid, where the file gives no `respawn_below`


class Mishap(StrEnum):
    """Why `RunningScene.tick` respawned the character. Each equals its string."""

    FELL = "fell"
    """The feet went below the scene's `respawn_below`."""
    CRUSHED = "crushed"
    """A moving solid squeezed the character against something else."""


class Part(NamedTuple):
    solid: Solid
    body: Body


@dataclass(frozen=True, slots=True)
class SceneSnapshot:
    """A running scene's whole state, including the settings. It is not for storing in files."""

    _time: float
    _owner: object = field(repr=False)
    _world: WorldSnapshot = field(repr=False)
    _hero: Snapshot = field(repr=False)
    _settings: Settings = field(repr=False)
    _stopwatch: StopwatchState | None = field(repr=False)
    _groups: tuple[GroupSnapshot, ...] = field(repr=False)
    _checkpoints: tuple[Body, ...] = field(repr=False)


class RunningScene:
    """A scene in motion, with a world, the player's character and any crowds. It needs no window.

    With no `settings`, the character has the defaults and what the scene suggests. `time` starts
    the scene's clock part of the way in, and `position` replaces the spawn. `up` is which way
    the character stands at first, for a start in a gravity zone.
    """

    def __init__(
        self,
        scene: Scene,
        settings: Settings | None = None,
        *,
        time: float = 0.0,
        position: Numbers | None = None,
        up: Numbers = UP,
    ) -> None:
        self.scene: Scene = scene
        """The scene that it plays."""
        self.time: float = checks.number("time", time, 0, MAX_START_TIME)
        """The scene's clock, in seconds. It decides where the moving solids are."""
        self.world: World = World()
        """It has one body for each solid, and that body's `user_data` is the `Solid`.

        In a scene with crowds it also has the characters' bodies, whose `user_data` is None.
        """
        self.parts = tuple(Part(solid, self._add(solid)) for solid in scene.solids)
        """Internal: each solid with its body."""
        self.movers = [part for part in self.parts if part.solid.motion is not None]
        """Internal: those that have a motion."""
        self.scripted = _scripted(self.world, self.movers)
        """Internal: it moves those, and has them in the same order."""
        self.bounds = _bounds(self.parts)
        """Internal: the low and high corners of the scene as it starts."""
        # Under a planet, whatever is in its zone is on its way back.
        zones = tuple(part for part in self.parts if part.body.gravity is not None)
        lowest = min(self.bounds[0].y, _bounds(zones)[0].y, scene.spawn.y)
        given = scene.respawn_below
        self.respawn_below = lowest - _FALL_ALLOWED if given is None else given
        """Internal: the height under which the feet have fallen."""
        feet = scene.spawn if position is None else position
        settings = settings or with_suggestions(Settings(), scene.settings)
        self.hero: Character = Character(
            self.world, settings, position=feet, solid=bool(scene.groups), up=up
        )
        """The player's character. It is solid if the scene has crowds."""
        self.hero.up = UP  # Outside the zones.
        self.groups = tuple(
            RunningGroup(self.world, group, index) for index, group in enumerate(scene.groups)
        )
        """Internal: the members of each [[crowd]] table."""
        self._has_pads = any(solid.launch is not None for solid in scene.solids)
        self.stopwatch = None if scene.course is None else Stopwatch(scene.course)
        """Internal: it times the scene's course, if there is one."""
        self.checkpoints = Checkpoints(body for solid, body in self.parts if solid.checkpoint)
        """Internal: those that the character has reached."""
        self._identity = object()  # Its snapshots hold this, and not the whole scene.

    def tick(self, intent: Intent, dt: float) -> Mishap | None:
        """Move the solids and the characters on by `dt`. Returns why `hero` respawned, or None."""
        if not isinstance(intent, Intent):
            checks.refuse("intent", "an Intent", intent)
        dt = checks.seconds(dt)
        if dt == 0.0:
            return None
        self.time += dt
        self.scripted.step(self.time, dt)
        self.hero.step(intent, dt)
        for group in self.groups:
            self._step_group(group, dt)

        self.launch_from_pad(self.hero)
        if self.stopwatch is not None:
            self.stopwatch.tick(self.hero, dt)
        self.checkpoints.tick(self.hero)
        mishap = self._mishap()
        if mishap is not None:
            self.respawn()
        return mishap

    @property
    def respawn_point(self) -> Spawn:
        """Internal: the checkpoint that was touched last, or else the spawn."""
        latest = self.checkpoints.latest(self.world, self.hero.settings.collision_mask)
        return latest or Spawn(self.scene.spawn, self.scene.spawn_yaw)

    def respawn(self) -> None:
        """Put the character back at its last checkpoint, or at the spawn. The clock runs on."""
        self.teleport(self.respawn_point.position)

    def teleport(self, position: Numbers) -> None:
        """Put the feet at a position, at rest. A timed run that is under way no longer counts."""
        self.hero.teleport(position)
        if self.stopwatch is not None:
            self.stopwatch.abandon()

    def regroup(self, index: int, count: int, mass: float) -> None:
        """Internal: give one of the `groups` another number of members, or another mass."""
        if not self.groups:
            raise ValueError("the scene has no crowd")
        group = self.groups[checks.whole("the crowd's index", index, 0, len(self.groups) - 1)]
        count = checks.whole("count", count, 0, self.room_in(group))
        group.regroup(count, checks.number("mass", mass, *MASS_LIMITS))

    def room_in(self, group: RunningGroup) -> int:
        """Internal: the most members that a group may have beside the others."""
        return limits.CROWD_MEMBERS - self.members + group.count

    @property
    def members(self) -> int:
        """Internal: how many there are in all the crowds."""
        return sum(group.count for group in self.groups)

    def snapshot(self) -> SceneSnapshot:
        """Save the clock, the world, the characters and their settings, for `restore`."""
        state = None if self.stopwatch is None else self.stopwatch.snapshot()
        hero, world = self.hero, self.world.snapshot()
        groups = tuple(group.snapshot() for group in self.groups)
        reached = self.checkpoints.reached
        return SceneSnapshot(
            self.time, self._identity, world, hero.snapshot(), hero.settings, state, groups, reached
        )

    def restore(self, snapshot: SceneSnapshot) -> None:
        """Go back, or forward, to a snapshot. The same ticks then give the same results."""
        if not isinstance(snapshot, SceneSnapshot):
            checks.refuse("snapshot", "what snapshot() returned", snapshot)
        if snapshot._owner is not self._identity:
            raise ValueError("the snapshot is of another running scene")
        self.world.restore(snapshot._world)
        self.time, self.checkpoints.reached = snapshot._time, snapshot._checkpoints
        for group, saved in zip(self.groups, snapshot._groups, strict=True):
            group.restore(saved)
        self.hero.restore(snapshot._hero)
        if self.hero.settings is not snapshot._settings:
            self.hero.settings = snapshot._settings
        if self.stopwatch is not None and snapshot._stopwatch is not None:
            self.stopwatch.restore(snapshot._stopwatch)

    def _add(self, solid: Solid) -> Body:
        body = solid.add_to(self.world, self.scene.source)
        if solid.motion is not None and self.time > 0:
            body.teleport(*solid.pose_at(self.time))
        body.user_data = solid
        if solid.name:  # Several solids may have one name. The first gives it to its body.
            name_in_place(self.world, body, solid.name)
        if solid.conveyor is not None:
            body.surface_velocity = solid.conveyor
        return body

    def _step_group(self, group: RunningGroup, dt: float) -> None:
        """The scene's rules hold for members too. Each is asked only where a rule can apply."""
        group.step(self.time, self.hero.position, dt)
        for member in group.crowd if self._has_pads else ():
            self.launch_from_pad(member)
        at_risk = enumerate(group.crowd if self.movers else ())
        group.start_again([row for row, each in at_risk if _is_crushed(each)], self.respawn_below)

    def launch_from_pad(self, character: Character) -> None:
        """Internal: if the character stands on a jump pad, give it the pad's velocity."""
        ground = character.ground
        solid = None if ground is None else ground.body.user_data
        if isinstance(solid, Solid) and solid.launch is not None:
            character.add_impulse(rotated(solid.pose_at(self.time).rotation, solid.launch))

    def _mishap(self) -> Mishap | None:
        if _is_crushed(self.hero):
            return Mishap.CRUSHED
        return Mishap.FELL if self.hero.position.y < self.respawn_below else None


def _scripted(world: World, parts: list[Part]) -> ScriptedBodies:
    # Copies share a motion. It goes by `id`, because a long path is slow to hash.
    motions = {id(solid.motion): solid.motion for solid, _ in parts if solid.motion}
    rows = {key: row for row, key in enumerate(motions)}
    scripts = [Script(body, rows[id(solid.motion)], solid.rest) for solid, body in parts]
    return ScriptedBodies(world, tabulate(list(motions.values())), scripts)


def _is_crushed(character: Character) -> bool:
    events = character.events
    return bool(events) and any(event.kind == EventKind.CRUSHED for event in events)


def _bounds(parts: tuple[Part, ...]) -> tuple[Vec3, Vec3]:
    low, high = np.full(3, np.inf), np.full(3, -np.inf)
    # A zone may reach far beyond all that is seen, and a level's main body may be empty.
    tangible = [part for part in parts if part.solid.drawn or not part.body.trigger]
    for solid, body in [part for part in tangible if part.solid.shape.triangles] or parts:
        pose, mesh = solid.pose_at(0.0), solid.shape.mesh
        corners = pose.apply(body.triangles if mesh is None else mesh.vertices).reshape(-1, 3)
        if len(corners) == 0:
            corners = np.array([pose.position])
        # Column by column, since NumPy reduces a long array along its first axis slowly.
        low = np.minimum(low, [column.min() for column in corners.T])
        high = np.maximum(high, [column.max() for column in corners.T])
    return Vec3(*low.tolist()), Vec3(*high.tolist())
