"""Takes the arrays of `World.raycast_many` into a table of rays, and its answers out again."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .body import Body
from .collision.tables import NONE
from .inputs import checks
from .jit.records import Table
from .query_entries import RayRow
from .results import Hits

_AT = {name: field.offset // 8 for name, field in RayRow.fields.items()}


def rays_of(origins: Any, directions: Any, distance: Any) -> tuple[Table[RayRow], tuple[int, ...]]:
    """The rays, and the shape that the arguments broadcast to. Raises ValueError."""
    origins, directions = _array("origins", origins, 3), _array("directions", directions, 3)
    distance = _array("distance", distance, None)
    limit = checks.MAX_COORDINATE
    _require("origins", origins, np.abs(origins) <= limit, f"finite and within ±{limit:g}")
    _require("directions", directions, np.isfinite(directions), "finite")
    is_zero = (directions[..., 0] == 0) & (directions[..., 1] == 0) & (directions[..., 2] == 0)
    _require("directions", directions, ~is_zero, "3 numbers that are not all 0")
    _require("distance", distance, (distance >= 0) & (distance < np.inf), "finite and 0 or more")
    try:
        shape = np.broadcast_shapes(origins.shape[:-1], directions.shape[:-1], distance.shape)
    except ValueError:
        shapes = f"{origins.shape}, {directions.shape} and {distance.shape}"
        raise ValueError(
            f"origins, directions and distance must broadcast to one for each ray, not {shapes}"
        ) from None
    rays = Table.of(RayRow, int(np.prod(shape)))
    numbers = _columns(rays, shape)
    _vectors(numbers, "origin")[...], _vectors(numbers, "direction")[...] = origins, directions
    numbers[..., _AT["distance"]] = distance
    return rays, shape


def hits_of(rays: Table[RayRow], shape: tuple[int, ...], body_at: Callable[[int], Body]) -> Hits:
    numbers = _columns(rays, shape)
    slots, faces = (numbers.view(np.int64)[..., _AT[name]].copy() for name in ("body", "face"))
    met = np.unique(slots)
    bodies = np.array([None if slot == NONE else body_at(slot) for slot in met.tolist()], object)
    return Hits(
        np.asarray(slots != NONE),
        numbers[..., _AT["distance"]].copy(),
        _vectors(numbers, "point").copy(),
        _vectors(numbers, "normal").copy(),
        bodies[met.searchsorted(slots.ravel())].reshape(shape),
        faces,
    )


def _array(name: str, value: Any, width: int | None) -> np.ndarray:
    allowed = f"numbers with a last axis of {width}" if width else "a number or an array of them"
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        checks.refuse(name, allowed, value)
    if width and array.shape == (0,):  # An empty list.
        array = array.reshape(0, width)
    if array.dtype.kind not in "iuf" or (width and array.shape[-1:] != (width,)):
        checks.refuse(name, allowed, value)
    return array.astype(np.float64, copy=False)


def _require(name: str, array: np.ndarray, is_good: np.ndarray, allowed: str) -> None:
    if not is_good.all():
        place = tuple(np.argwhere(~np.atleast_1d(is_good))[0].tolist())[: is_good.ndim]
        index = f"[{', '.join(map(str, place))}]" if place else ""
        checks.refuse(name + index, allowed, array[place].tolist())


def _columns(rays: Table[RayRow], shape: tuple[int, ...]) -> np.ndarray:
    return np.frombuffer(rays.memory, np.float64).reshape(*shape, RayRow.size // 8)


def _vectors(numbers: np.ndarray, name: str) -> np.ndarray:
    return numbers[..., _AT[name] : _AT[name] + 3]
