"""The settings in the form that compiled code reads."""

import math
import threading
import weakref
from typing import TYPE_CHECKING

from ...world.jit.records import Record, Table
from .fields import describe
from .settings import Settings

LEVEL = 0.5  # Degrees. A floor that was modelled flat can tilt a little by rounding.

if TYPE_CHECKING:
    _PlainSettings = Settings
else:

    class _PlainSettings:
        __annotations__ = {
            field.name: {"number": float, "count": int, "switch": bool, "mask": int}[field.kind]
            for field in describe(Settings)
            if field.kind != "choice"
        }


class Params(Record, _PlainSettings):
    """The settings as compiled code sees them: all numbers and switches, and these."""

    min_ground_y: float  # The least upward part of a walkable normal.
    min_ledge_y: float
    any_touch_grounds: bool
    equal_step_rays: bool
    keeps_platform_rise: bool
    keeps_platform_velocity: bool

    def take(self, settings: Settings) -> None:
        # The slack lets a face pass that was built at exactly the limit.
        values = vars(settings) | {
            "min_ground_y": math.cos(math.radians(max(settings.max_slope, LEVEL))) - 1e-9,
            "min_ledge_y": math.cos(math.radians(settings.ledge_max_slope)) - 1e-9,
            "any_touch_grounds": settings.ground_check == "contact",
            "equal_step_rays": settings.step_check == "equal_rays",
            "keeps_platform_rise": settings.platform_velocity != "none",
            "keeps_platform_velocity": settings.platform_velocity == "all",
        }
        for name, field in self.fields.items():
            field.__set__(self, values[name])


class SharedParams:
    """One row for all characters whose settings are equal, which keeps a crowd's members small."""

    def __init__(self) -> None:
        self.table = Table.of(Params, 0)
        self._free: list[int] = []
        self._views: weakref.WeakValueDictionary[Settings, Params] = weakref.WeakValueDictionary()
        self._lock = threading.Lock()

    def row_for(self, settings: Settings) -> tuple[Params, int]:
        """A view to read, and its index in `table`. The row is free again when the view is gone."""
        with self._lock:
            view = self._views.get(settings)
            if view is None:
                if not self._free:
                    count = len(self.table)
                    self.table = self.table.grown(2 * count + 8, count)
                    self._free += range(count, len(self.table))
                index = self._free.pop()
                view = self._views[settings] = self.table[index]
                view.take(settings)
                weakref.finalize(view, self._free.append, index)
            return view, view.row_number


shared_params = SharedParams()
