"""A solid character's body. It goes where the character does."""

from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np

from . import shapes
from .body import Body, Numbers
from .collision.capsule_grid import CHARACTER_LAYER_BIT, link_capsules, unlink_capsule
from .collision.store import Rows
from .collision.tables import NONE, CapsuleRow
from .math.transform import IDENTITY
from .math.vec3 import UP, ZERO, Vec3
from .registry import Registry

_NO_ROWS = Rows(NONE, 0, 0, 0)


class CharacterBody(Body):
    """`on_change` is called with its row of the capsules as it enters, and NONE as it leaves."""

    def __init__(
        self, registry: Registry, character: Any, on_change: Callable[[Any, int], None]
    ) -> None:
        super().__init__(registry.store, registry.goals, _NO_ROWS, ZERO, IDENTITY, 0, False)
        self._store, self._edit, self._serial = None, 0, registry.store.take_serial()
        self._registry, self._character, self._on_change = registry, character, on_change
        self._capsule = NONE

    def enter(self) -> None:
        store = self._store = self._registry.store
        if not self._registry.reclaim_rows(self):
            self._rows = store.take_slot()
        slot, (self._capsule, has_grown) = self._rows.slot, store.take_capsule()
        if has_grown:
            link_capsules.run(store.geometry.capsules, NONE)
        row, capsule = self._row(), self._capsule_row()
        row.memory[:] = bytes(row.size)
        row.layer_bit, row.is_character = CHARACTER_LAYER_BIT, True
        capsule.serial, capsule.slot = self._serial, slot
        link_capsules.run(store.geometry.capsules, self._capsule)
        self._registry.characters[slot] = self
        self._on_change(self._character, self._capsule)

    def leave(self) -> None:
        store, self._position = self._home(), self.position
        unlink_capsule.run(store.geometry.capsules, self._capsule)
        self._row().is_character = False
        store.free_capsule(self._capsule)
        self._registry.release_rows(self)
        del self._registry.characters[self._rows.slot]
        self._store, self._capsule = None, NONE
        self._on_change(self._character, NONE)

    @property
    def character(self) -> Any:
        return self._character

    @property
    def position(self) -> Vec3:
        return self._position if self._store is None else self._capsule_row().feet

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
