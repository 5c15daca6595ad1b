"""Checks the arrays that a crowd is given. Each error names the first bad row."""

import math
from typing import Any

import numpy as np

from ...world.inputs import checks
from ..data.intent import FULL_MOVE


def rows_of(name: str, value: Any, widths: tuple[int, ...], limit: float) -> np.ndarray:
    """Rows of finite numbers, as a float64 array."""
    numbers = f"{' or '.join(map(str, widths))} numbers"
    array = _as_array(value)
    if array.shape == (0,):
        return np.empty((0, widths[0]))
    if array.ndim != 2 or array.dtype.kind not in "iuf" or array.shape[1] not in widths:
        if isinstance(value, list | tuple) or array.ndim == 2:
            for index, row in enumerate(value):
                width = len(row) if isinstance(row, list | tuple | np.ndarray) else 0
                if width not in widths:
                    checks.refuse(f"{name}[{index}]", numbers, row)
                checks.numbers_of(f"{name}[{index}]", row, len(value[0]), limit)
        checks.refuse(name, f"rows of {numbers}", value)
    array = array.astype(np.float64, copy=False)
    if not np.abs(array).max(initial=0) <= limit:
        index = np.argmin((np.abs(array) <= limit).all(axis=1))
        checks.refuse(f"{name}[{index}]", f"finite and within ±{limit:g}", array[index].tolist())
    return array


def cut_moves(moves: np.ndarray) -> np.ndarray:
    """Rows of `Command`'s x, z, y and `world_scale`, with the very bits that `Intent` gives."""
    cut = np.zeros((len(moves), 4))
    cut[:, :2] = moves[:, :: moves.shape[1] - 1]
    if moves.shape[1] == 3:
        cut[:, 2], cut[:, 3] = moves[:, 1], 1.0
    (long,) = (cut[:, 0] * cut[:, 0] + cut[:, 1] * cut[:, 1] > FULL_MOVE).nonzero()
    if len(long):
        sizes = np.fromiter(map(math.hypot, *cut[long, :2].T.tolist()), np.float64, len(long))
        sizes = np.where(sizes > FULL_MOVE, sizes, 1.0)[:, None]
        cut[long, :3] /= sizes
        cut[long, 3:] *= sizes
    return cut


def buttons_of(name: str, value: Any, count: int) -> bool | np.ndarray:
    """One switch for all, or one for each."""
    if type(value) is bool:
        return value
    if not isinstance(value, list | tuple) and np.ndim(value) == 0:
        return checks.switch(name, value.item() if isinstance(value, np.ndarray) else value)
    array = _as_array(value)
    if array.shape != (count,):
        checks.refuse(name, f"True or False, or {count} of those, one for each member", value)
    if array.dtype != bool and not (array.dtype.kind in "iuf" and np.isin(array, (0, 1)).all()):
        for index, each in enumerate(value):
            checks.switch(f"{name}[{index}]", each)
    return array.astype(bool, copy=False)


def check_count(name: str, rows: np.ndarray, count: int) -> None:
    if len(rows) != count:
        problem = "is missing" if len(rows) < count else "has no member"
        raise ValueError(
            f"{name} must have {count} rows, one for each member, not {len(rows)}: "
            f"row {min(len(rows), count)} {problem}"
        )


def _as_array(value: Any) -> np.ndarray:
    try:
        return np.asarray(value)
    except (TypeError, ValueError):
        return np.asarray(None)
