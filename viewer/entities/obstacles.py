"""Gives a shape in the scene graph a body in a World, and moves the body as the shape moves."""

from dataclasses import dataclass, field
from typing import Any

from panda3d.core import NodePath
from ursina import scene

from ...world import Body, Vec3, World
from ...world.math.pose import Pose
from ...world.math.vec3 import ZERO
from ...world.shapes import Mesh
from ...world.unchecked import add_moving_mesh
from .audience import Audience
from .decompose import Decomposer, ScaleShear
from .interpolation import Interpolator
from .lasting_options import LastingOptions
from .small_colliders import MovingBounds


@dataclass(eq=False)
class Obstacle:
    """A collider or a rigid body that some character can meet."""

    owner: Any  # It becomes the body's `user_data`.
    path: NodePath
    mesh: Mesh
    options: LastingOptions
    decomposer: Decomposer = field(default_factory=Decomposer)
    scale: ScaleShear | None = None
    bounds: MovingBounds = field(default_factory=MovingBounds)
    body: Body | None = None  # None while it is scaled to nothing, or passes through characters.


class Obstacles:
    """The bodies of all obstacles. It is told which have changed, and does not look for them."""

    def __init__(self) -> None:
        self.world, self.audience = World(), Audience()
        self._moving: dict[Body, Interpolator] = {}
        self._waiting: set[Obstacle] = set()  # To be placed in the next frame, changed or not.
        self._mistakes: list[ValueError] = []
        self._now = self._tick_start = self._frame_time = 0.0

    @property
    def in_motion(self) -> bool:
        return bool(self._moving)

    def advance(self, frame_time: float, changed: list[Obstacle]) -> None:
        """Start a frame, in which these have been added or moved."""
        self._now, self._frame_time = self._now + frame_time, frame_time
        if changed or self._waiting:
            for obstacle in [*changed, *self._waiting.difference(changed)]:
                self._place(obstacle)
        if self._moving:
            now = self._now
            self._moving = {b: i for b, i in self._moving.items() if not i.has_stopped(now)}

    def add_new(self, changed: list[Obstacle]) -> None:
        """Between frames, give bodies to those that lack one. A move needs a frame to take."""
        for obstacle in changed:
            if obstacle.body is None:
                self._place(obstacle)
            else:
                self._waiting.add(obstacle)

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

    def drawn_poses(self) -> dict[Body, Pose]:
        """Where the bodies that are in motion are drawn in this frame."""
        return {body: interpolator.goal for body, interpolator in self._moving.items()}

    def remove(self, obstacle: Obstacle) -> None:
        """Take its body out of the world, until it is placed again."""
        if obstacle.body:
            obstacle.options.keep(obstacle.body)
        self._drop_body(obstacle)

    def read_options(
        self, owner: Any, path: NodePath, options: LastingOptions, obstacle: Obstacle | None
    ) -> None:
        try:
            if options.read(owner, obstacle.body if obstacle else None) and obstacle:
                self._drop_body(obstacle)
        except ValueError as error:
            self._note_mistake(owner, path, error)

    def raise_mistakes(self) -> None:
        """They wait until all else has been followed, so that one bad Entity spoils no others."""
        if self._mistakes:
            first, self._mistakes = self._mistakes[0], []
            raise first

    def _place(self, obstacle: Obstacle) -> None:
        """Give it a body, or send its body to where it is now."""
        self._waiting.discard(obstacle)
        parts = obstacle.decomposer.decompose(obstacle.path.getMat(scene))
        if parts is None:
            self.remove(obstacle)
            return
        pose, scale = parts
        if obstacle.scale is None or not scale.matches(obstacle.scale):
            self.remove(obstacle)
            obstacle.scale = scale
            obstacle.bounds.resize(scale.applied_to(obstacle.mesh))
        body = obstacle.body
        if self._passes_through(obstacle, pose):
            self.remove(obstacle)
            self._waiting.add(obstacle)
        elif body is None:
            self._add_body(obstacle, scale.applied_to(obstacle.mesh), pose)
        else:
            if body not in self._moving:
                self._moving[body] = Interpolator(body, self._now - self._frame_time)
            self._moving[body].aim(pose, self._now, self._frame_time)

    def _note_mistake(self, owner: Any, path: NodePath, error: ValueError) -> None:
        x, y, z = path.getPos(scene)
        where = f'"{getattr(owner, "name", "")}" at ({x:g}, {y:g}, {z:g})'
        self._mistakes.append(ValueError(f"in the body_options of {where}, {error}"))

    def _add_body(self, obstacle: Obstacle, mesh: Mesh, pose: Pose) -> None:
        options = obstacle.options.values
        try:
            body = obstacle.body = add_moving_mesh(self.world, mesh, pose, **options)
        except ValueError as error:  # A name may be taken, or a trigger's shape may be open.
            self._note_mistake(obstacle.owner, obstacle.path, error)
            return
        body.user_data = obstacle.owner
        self.audience.introduce(body, obstacle.path)

    def _drop_body(self, obstacle: Obstacle) -> None:
        self._waiting.discard(obstacle)
        if body := obstacle.body:
            self.audience.forget(body)
            self.world.remove(body)
            self._moving.pop(body, None)
            obstacle.body = None

    def _passes_through(self, obstacle: Obstacle, pose: Pose) -> bool:
        """Whether it is a small collider that would shove the character who is nearest to it."""
        bounds, options = obstacle.bounds, obstacle.options
        if options.is_trigger or options.values["mass"]:
            return False
        character = self.audience.nearest(pose.position)
        if character and not bounds.is_small(character):
            return False
        bounds.move(pose, self._now, self._frame_time)
        return character is not None and bounds.passes_through(character, obstacle.body, self._now)
