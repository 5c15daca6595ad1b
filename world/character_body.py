"""A solid character's body. It goes where the character does."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from . import shapes
from .body import Body, Numbers
from .collision.store import Rows
from .collision.tables import FIRST_CHARACTER, NONE, CapsuleRow
from .inputs import checks
from .math.transform import IDENTITY, Quaternion
from .math.vec3 import UP, ZERO, Vec3
from .registry import Registry

_NO_ROWS = Rows(NONE, 0, 0, 0)


class CharacterBody(Body):
    """`on_change` is called with its row of the capsules as it enters, and NONE as it leaves."""

    def __init__(
        self, registry: Registry, character: Any, on_change: Callable[[Any, int], None]
    ) -> None:
        super().__init__(registry.store, registry.goals, _NO_ROWS, 0, False)
        self._position, self._rotation = ZERO, IDENTITY  # While it is out of the world.
        self._store, self._edit, self._serial = None, 0, registry.store.take_serial()
        self._registry, self._character, self._on_change = registry, character, on_change
        self._capsule = NONE

    def enter(self) -> None:
        self._store = self._registry.store
        self._capsule = self._store.take_capsule(self._serial)
        self._registry.characters[FIRST_CHARACTER + self._serial] = self
        self._registry.census = None
        self._on_change(self._character, self._capsule)

    def leave(self) -> None:
        self._position, self._rotation = self.position, self.rotation
        self._home().free_capsule(self._capsule)
        del self._registry.characters[FIRST_CHARACTER + self._serial]
        self._registry.census = None
        self._store, self._capsule = None, NONE
        self._on_change(self._character, NONE)

    @property
    def character(self) -> Any:
        return self._character

    @property
    def position(self) -> Vec3:
        return self._position if self._store is None else self._capsule_row().feet

    @property
    def rotation(self) -> Quaternion:
        return self._rotation if self._store is None else self._character.rotation

    @property
    def triangles(self) -> np.ndarray:
        row = self._capsule_row()
        mesh = shapes.capsule(UP * (row.height / 2 - row.radius), row.radius)
        corners = (mesh.vertices + np.array((0, row.height / 2, 0)))[mesh.faces]
        return corners[np.cross(*(corners[:, 1:] - corners[:, :1]).transpose(1, 0, 2)).any(axis=1)]

    @property
    def surface_velocity(self) -> Vec3:
        return ZERO

    @surface_velocity.setter
    def surface_velocity(self, velocity: Numbers) -> None:
        _refuse("surface_velocity")

    def velocity_at(self, point: Numbers) -> Vec3:
        checks.vector("point", point)
        return self._capsule_row().velocity

    def move_to(self, position: Numbers | None = None, rotation: Numbers | None = None) -> None:
        _refuse("move_to")

    def teleport(self, position: Numbers | None = None, rotation: Numbers | None = None) -> None:
        _refuse("teleport")

    def __repr__(self) -> str:
        return f"<Body of a character at {tuple(self.position)}>"

    def _capsule_row(self) -> CapsuleRow:
        return self._home().geometry.capsules[self._capsule]


def _refuse(member: str) -> NoReturn:
    raise ValueError(f"{member} is not for a character's body, which goes where its character does")
