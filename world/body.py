"""One shape in a world."""

import struct
from typing import Any, Literal

import numpy as np

from .collision.store import Rows, Store
from .collision.tables import NONE, BodyRow, velocity_at
from .inputs import checks
from .math.transform import Quaternion
from .math.vec3 import Vec3
from .options import (
    DEFAULT_OPTIONS,
    Numbers,
    check_option,
    checked_options,
    is_trigger,
    read_option,
    read_options,
    write_options,
)

SHORTEST_MOVE = 1e-9  # Seconds. A move in less would have no finite velocity.

_POSITION, _ROTATION = BodyRow.fields["transform"].offset, BodyRow.fields["rotation"].offset
_THREE, _FOUR = struct.Struct("=3d").unpack_from, struct.Struct("=4d").unpack_from


class Body:
    """One shape in a world, as `World.add_box` and the other `add_` methods return it.

    Its options can be assigned, but for `name`, and can still be read once it has been removed.
    """

    def __init__(
        self,
        store: Store,
        goals: "dict[Body, tuple[Vec3, Quaternion]]",
        rows: Rows,
        layer: int,
        moving: bool,
    ) -> None:
        self._store: Store | None = store  # None once it has been removed.
        self._goals = goals  # The world's moves for its next step.
        self._rows = rows
        self._edit = store.edits  # Tells it from an earlier body that had the same row.
        self._layer, self._moving = layer, moving
        self._serial = 0  # No other body of its world ever has the same.
        self._name: str | None = None
        self._shape: int | None = None  # Its fingerprint, once a snapshot has needed it.
        self._last_row = b""  # As it was when it was removed.
        self.user_data: Any = None
        """Anything that you want to keep with the body. Surefoot's world never reads it."""

    @property
    def name(self) -> str | None:
        """The name that it was added with. `World.body` and stored snapshots know it by this."""
        return self._name

    @property
    def character(self) -> Any:
        """The solid `Character` whose capsule this is, or None."""
        return None

    @property
    def position(self) -> Vec3:
        """Where the body's origin is in the world."""
        return tuple.__new__(Vec3, _THREE(*self._find(_POSITION)))

    @property
    def rotation(self) -> Quaternion:
        """How the body is turned about its origin."""
        return tuple.__new__(Quaternion, _FOUR(*self._find(_ROTATION)))

    @property
    def layer(self) -> int:
        """The collision layer, from 0 to 31."""
        return self._layer

    @property
    def moving(self) -> bool:
        """Whether the body was added with `moving=True`, which allows `move_to`."""
        return self._moving

    @property
    def trigger(self) -> bool:
        """Whether it is a closed shape that blocks nothing, and reports who is inside it."""
        return self._option("trigger")

    @trigger.setter
    def trigger(self, value: bool) -> None:
        self._set_option("trigger", value)

    @property
    def water(self) -> bool:
        """Whether it is a trigger to swim in. Its `surface_velocity` is then a current."""
        return self._option("water")

    @water.setter
    def water(self, value: bool) -> None:
        self._set_option("water", value)

    @property
    def gravity(self) -> Vec3 | Literal["center"] | None:
        """Which way is down inside this trigger: a direction in its own frame, or to its middle.

        Of several that a character is in, the smallest counts.
        """
        return self._option("gravity")

    @gravity.setter
    def gravity(self, value: Numbers | Literal["center"] | None) -> None:
        self._set_option("gravity", value)

    @property
    def ladder(self) -> bool:
        """Whether its steep faces can be climbed."""
        return self._option("ladder")

    @ladder.setter
    def ladder(self, value: bool) -> None:
        self._set_option("ladder", value)

    @property
    def one_way(self) -> bool:
        """Whether it blocks only characters that come down on it, along its own -Y."""
        return self._option("one_way")

    @one_way.setter
    def one_way(self, value: bool) -> None:
        self._set_option("one_way", value)

    @property
    def friction(self) -> float:
        """It scales the `acceleration` and `braking` of those who walk on it. 0.1 is ice."""
        return self._option("friction")

    @friction.setter
    def friction(self, value: float) -> None:
        self._set_option("friction", value)

    @property
    def mass(self) -> float | None:
        """The kilograms of a loose body, which some other engine moves, or None."""
        return self._option("mass")

    @mass.setter
    def mass(self, value: float | None) -> None:
        self._set_option("mass", value)

    @property
    def triangles(self) -> np.ndarray:
        """A copy of what is collided with, in the body's own frame, shaped (count, 3, 3).

        They are in the order in which they were given, without those that have no area.
        A capsule is perfectly round, and its triangles only stand for it in a drawing.
        """
        return self._home().triangles(self._rows)

    @property
    def surface_velocity(self) -> Vec3:
        """Assign this to make a conveyor belt, or a current. It is in the body's own frame."""
        return self._option("surface_velocity")

    @surface_velocity.setter
    def surface_velocity(self, velocity: Numbers) -> None:
        self._row().surface_velocity = check_option("surface_velocity", velocity)
        self._home().still_edits += not self._moving

    def velocity_at(self, point: Numbers) -> Vec3:
        """How fast the surface moved at a point of the world, in the last `World.step`."""
        return velocity_at(self._row(), checks.vector("point", point))

    def move_to(self, position: Numbers | None = None, rotation: Numbers | None = None) -> None:
        """Have the next `World.step` take the body there, carrying and pushing characters."""
        self._home()
        if not self._moving:
            raise ValueError("move_to needs a body that was added with moving=True")
        # What is left out stays as in the last goal, or else as it is. `checked_pose` would need
        # the present pose on every call, and that is slow to read.
        goal = self._goals.get(self)
        if position is None:
            place = goal[0] if goal else self.position
        else:
            place = checks.vector("position", position)
        if rotation is None:
            self._goals[self] = place, goal[1] if goal else self.rotation
        else:
            self._goals[self] = place, _checked_rotation(rotation)

    def teleport(self, position: Numbers | None = None, rotation: Numbers | None = None) -> None:
        """Put the body there now. It carries and pushes nobody on the way."""
        store = self._home()
        self._place(*checked_pose(position, rotation, self.position, self.rotation))
        self._goals.pop(self, None)
        store.renew(self._rows.slot)
        store.edits += 1
        store.still_edits += not self._moving

    def __repr__(self) -> str:
        return f"<Body of {self._rows.face_count} triangles at {tuple(self.position)}>"

    def _option(self, key: str) -> Any:
        if self._rows.slot == NONE:  # A character's body has no row.
            return DEFAULT_OPTIONS[key]
        return read_option(self._any_row(), key)

    def _set_option(self, key: str, value: Any) -> None:
        if self._rows.slot == NONE:
            raise ValueError(f"{key} cannot be set on a character's body")
        store, row = self._home(), self._row()
        old = read_options(row)
        new: dict[str, Any] = old | checked_options({key: value})
        if new == old:
            return
        checked_options(new)  # It may contradict another.
        if key == "trigger" and is_trigger(new) and not value:
            raise ValueError("trigger cannot be False while the body has water or gravity")
        store.prepare(self._rows, is_trigger(new), new["one_way"])
        write_options(row, new)
        if row.trigger != old["trigger"]:
            store.refit(self._rows.slot)
            store.renew(self._rows.slot)
        store.edits += key in ("trigger", "one_way")  # A character may be inside it now.
        store.still_edits += not self._moving

    def _place(self, position: Vec3, rotation: Quaternion) -> None:
        self._home().place([(self._rows.slot, position, rotation, 0.0)])

    def _home(self) -> Store:
        if self._store is None:
            raise ValueError("this body has been removed from its world")
        return self._store

    def _find(self, offset: int) -> tuple[Any, int]:
        """Where a field of its row is. Games read poses often, and a whole row is slow to make."""
        if self._store is None:
            return self._last_row, offset
        return self._store.geometry.bodies.memory, self._rows.slot * BodyRow.size + offset

    def _any_row(self) -> BodyRow:
        return self._row() if self._store else BodyRow(memoryview(self._last_row), 0)

    def _row(self) -> BodyRow:
        return self._home().geometry.bodies[self._rows.slot]


def checked_pose(
    position: Numbers | None, rotation: Numbers | None, old_position: Vec3, old_rotation: Quaternion
) -> tuple[Vec3, Quaternion]:
    """The pose that a caller gave. What they left out stays as it was."""
    if position is not None:
        old_position = checks.vector("position", position)
    if rotation is not None:
        old_rotation = _checked_rotation(rotation)
    return old_position, old_rotation


def _checked_rotation(rotation: Numbers) -> Quaternion:
    return tuple.__new__(Quaternion, checks.normalized("rotation", rotation, 4))
