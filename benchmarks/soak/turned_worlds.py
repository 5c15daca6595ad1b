"""Turns every world, and every character's up, behind the back of the code that uses them.

Inside `turned_worlds`, what a caller gives to Surefoot is turned on its way in, and what it gets is
turned back. So a test or a soak that knows only of +Y runs as it is, and must see what it always
does. Calls between Surefoot's own `world` and `controller` are left alone.
"""

import contextlib
import dataclasses
import functools
import inspect
import sys
from unittest import mock

import numpy as np
from scipy.spatial.transform import Rotation

from surefoot.controller import Character, Crowd, Intent, Settings, Snapshot
from surefoot.world import Body, Quaternion, Vec3, World
from surefoot.world.character_body import CharacterBody

VECTORS = {"position", "velocity", "up", "point", "origin", "direction", "center", "a", "b"}
ROWS = {"positions", "velocities", "visual_positions", "origins", "directions", "moves"}
IN_A_BODYS_FRAME = {"surface_velocity", "gravity"}
DEFAULTS = {"up": (0, 1, 0), "rotation": (0, 0, 0, 1)}  # Of what is being made.
DECIMALS = 12  # Turning there and back leaves noise beyond these, where a caller expects none.


def random_turn(rng):
    """The shortest turn from +Y to a random up, so that a move of two numbers keeps its meaning."""
    axis = rng.normal(size=3) * (1, 0, 1)
    return Rotation.from_rotvec(axis / np.linalg.norm(axis) * np.arccos(rng.uniform(-1, 1)))


@contextlib.contextmanager
def turned_worlds(turn):
    """Gives the `Turner`, whose `wrap` does the same for a function that is no method."""
    turner = Turner(turn)
    with contextlib.ExitStack() as patches:
        for kind in (World, Body, CharacterBody, Character, Crowd):
            for name in dir(kind):
                member = inspect.getattr_static(kind, name)
                if new := turner.replacement(name, getattr(member, "unturned", member)):
                    patches.enter_context(mock.patch.object(kind, name, new))
        yield turner


class _Property(property):
    """Unlike a plain property, it can be given the attribute `unturned`."""


class Turner:
    def __init__(self, turn):
        self._turn, self._matrix = turn, turn.as_matrix()
        self._columns = self._matrix.T.tolist()

    def replacement(self, name, member):
        """Every `add_` method of a world ends in `_add`, where its shape gets a pose."""
        is_shape = name.startswith("add_") and name != "add_impulse"
        is_private = name.startswith("_") and name not in ("_add", "__init__")
        if is_shape or is_private or name in IN_A_BODYS_FRAME:
            return None
        if isinstance(member, property):
            new = _Property(self.wrap(member.fget), member.fset and self.wrap(member.fset))
        elif inspect.isfunction(member):
            new = self.wrap(member)
        else:
            return None
        new.unturned = member
        return new

    def wrap(self, function):
        name, parameters = function.__name__, inspect.signature(function).parameters
        made = {"_add": ["rotation"], "__init__": {"up"} & set(parameters)}.get(name, ())

        @functools.wraps(function)
        def turning(*values, **named):
            caller = sys._getframe(1).f_globals["__name__"]
            if name != "_add" and caller.startswith(("surefoot.world", "surefoot.controller")):
                return function(*values, **named)
            named |= {key: DEFAULTS[key] for key in made if named.get(key) is None}
            values = map(self._inward, parameters, values)
            result = function(*values, **{key: self._inward(key, named[key]) for key in named})
            return self._rows_outward(result) if name in ROWS else self._outward(result)

        return turning

    def _inward(self, name, value):
        if isinstance(value, Intent) and len(value.move) == 3:
            return value.replace(move=self._inward("direction", value.move))
        if name in VECTORS or name in ROWS or name == "rotation":
            with contextlib.suppress(ValueError, TypeError), np.errstate(all="ignore"):
                # Bad input goes in as it is, for Surefoot to refuse.
                if name == "rotation":
                    return (self._turn * Rotation.from_quat(value)).as_quat()
                if np.shape(value)[-1:] == (3,):  # A matrix product rounds by the number of rows.
                    return (np.asarray(value)[..., None, :] * self._matrix).sum(axis=-1)
        return value

    def _outward(self, value):
        if isinstance(value, Vec3):
            return Vec3(*(round(value.dot(axis), DECIMALS) + 0.0 for axis in self._columns))
        if isinstance(value, Quaternion):
            return Quaternion(*(self._turn.inv() * Rotation.from_quat(value)).as_quat().tolist())
        if hasattr(value, "_make"):
            return value._make(map(self._outward, value))
        if type(value) in (tuple, list):
            return type(value)(map(self._outward, value))
        if dataclasses.is_dataclass(value) and not isinstance(value, Settings | Snapshot):
            names = (field.name for field in dataclasses.fields(value))
            return type(value)(*(self._outward(getattr(value, name)) for name in names))
        return value

    def _rows_outward(self, rows):
        turned = np.array([self._outward(Vec3(*row)) for row in rows.tolist()]).reshape(-1, 3)
        turned.flags.writeable = rows.flags.writeable
        return turned
