"""Hands the characters' pushes to Bullet, which does all the moving of loose bodies."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from panda3d.core import LVector3f
from ursina import time

from ....controller import Character
from ....controller.loose.pushes import RESPONSE_TIME
from ....world import Body
from .rigid_bodies import RigidNode
from .search import ursinas_handler

# Bullet does not know that a rider has inertia, so a whole weight would fling a light body about.
_MAX_ACCELERATION = 60.0  # Metres a second squared.
# Bullet's friction overlooks a torque, and a crate would crawl away under its rider. So each turn
# is given as an impulse, and to keep pace with that, so is a weight but for this share.
_WEIGHT_AS_FORCE = 0.01
_MAX_SUBSTEPS = 12  # Enough for the longest frame.


class _Load(NamedTuple):
    body: Body
    arm: LVector3f
    force: LVector3f
    is_weight: bool


class _Given(NamedTuple):
    node: Any
    force: LVector3f
    impulse: LVector3f
    twist: LVector3f


class Forces:
    """Bullet steps by its own clock, so an impulse for each tick would reach it in fits and starts.

    Instead, the mean force of a frame's ticks acts in every frame, until more ticks have run.
    """

    def __init__(self) -> None:
        self._loads: list[_Load] = []
        self._ticks, self._is_spent = 0, False
        self._given: list[_Given] = []
        self._handler: Any = None

    def add_tick(self, characters: Iterable[Character], dt: float) -> None:
        if self._is_spent:
            self._loads, self._ticks, self._is_spent = [], 0, False
        self._ticks += 1
        for character in characters:
            for push in character.pushes:
                body, ground = push.body, character.ground
                arm, force = LVector3f(*push.point - body.position), LVector3f(*push.impulse / dt)
                self._loads.append(_Load(body, arm, force, bool(ground and ground.body is body)))

    def apply(self, loose: dict[Body, RigidNode], frame_time: float) -> None:
        """Call this once a frame, after its ticks."""
        self._is_spent = True
        if self._given:
            self._withdraw()
        if loose and self._handler is None:
            self._take_over_stepping()
        for body, arm, force, is_weight in self._loads:
            if body not in loose:
                continue
            node = loose[body].node
            limit = min(node.getMass() * _MAX_ACCELERATION / (force.length() or 1.0), 1.0)
            if not is_weight:  # Held through a very long frame, a push would overshoot.
                limit *= RESPONSE_TIME / max(frame_time, RESPONSE_TIME)
            force, share = force * (limit / self._ticks), _WEIGHT_AS_FORCE if is_weight else 1.0
            impulse = force * frame_time
            given = _Given(node, force * share, impulse * (1 - share), arm.cross(impulse))
            node.setActive(True, True)
            _give(given, 1.0)
            self._given.append(given)

    def close(self) -> None:
        self._withdraw()
        if self._handler is not None:
            vars(self._handler).pop("update", None)

    def _withdraw(self) -> None:
        """Bullet clears forces as it steps. While a game does not step it, they would pile up."""
        for given in [each for each in self._given if any(each.node.getTotalForce())]:
            _give(given, -1.0)
        self._given.clear()

    def _take_over_stepping(self) -> None:
        """Ursina 8 allows Bullet one step a frame, so it runs slow below 60 frames a second."""
        handler = ursinas_handler()
        if handler and "update" not in vars(handler):
            self._handler = handler
            handler.update = _step_ursinas_world


def _give(given: _Given, sign: float) -> None:
    given.node.applyCentralForce(given.force * sign)
    given.node.applyCentralImpulse(given.impulse * sign)
    given.node.applyTorqueImpulse(given.twist * sign)


def _step_ursinas_world() -> None:
    handler, frame_time = ursinas_handler(), time.dt  # pyright: ignore[reportAttributeAccessIssue]
    if handler.active:
        handler.world.doPhysics(frame_time, _MAX_SUBSTEPS)
