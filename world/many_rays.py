"""Takes the arrays of `World.raycast_many` into tables, and its answers out again."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .body import Body
from .collision.tables import NONE
from .inputs import checks
from .jit.records import Table
from .query_entries import Answers, FloatRow, IntRow, Rays, VectorRow
from .results import Hits


def rays_of(origins: Any, directions: Any, distance: Any) -> tuple[Rays, tuple[int, ...]]:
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
    rays = Rays(
        Table.over(VectorRow, _spread(origins, (*shape, 3))),
        Table.over(VectorRow, _spread(directions, (*shape, 3))),
        Table.over(FloatRow, _spread(distance, shape)),
    )
    return rays, shape


def blank_answers(count: int) -> Answers:
    records: Any = FloatRow, VectorRow, VectorRow, IntRow, IntRow
    return Answers(*(Table.of(record, count) for record in records))


def hits_of(answers: Answers, shape: tuple[int, ...], body_at: Callable[[int], Body]) -> Hits:
    slots = _numbers(answers.bodies, np.int64, (-1,))
    in_order = np.sort(slots)  # This way takes a fraction of the time of `np.unique`.
    met = np.append(in_order[:1], in_order[1:][in_order[1:] != in_order[:-1]])
    bodies = np.array([None if slot == NONE else body_at(slot) for slot in met.tolist()], object)
    return Hits(
        (slots != NONE).reshape(shape),
        _numbers(answers.distances, np.float64, shape),
        _numbers(answers.points, np.float64, (*shape, 3)),
        _numbers(answers.normals, np.float64, (*shape, 3)),
        bodies[met.searchsorted(slots)].reshape(shape),
        _numbers(answers.faces, np.int64, shape),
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


def _spread(array: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """A flat copy, broadcast to a shape."""
    whole = np.empty(shape)
    whole[...] = array
    return whole.ravel()


def _numbers(table: Table[Any], kind: type, shape: tuple[int, ...]) -> np.ndarray:
    return table.view(kind, np.ndarray).reshape(shape)
