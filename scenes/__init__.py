"""Scene files, and a running scene that needs no window."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import SceneError
from .format.catalog import BUILT_IN_SCENES

if TYPE_CHECKING:
    from .format.loader import load_scene
    from .format.scene import Scene, Solid
    from .levels import LoadedLevel, load_level
    from .reach.audit import audit_scene
    from .reach.findings import Audit, Finding
    from .reach.limits import Limits, measure_limits
    from .run.running import Mishap, RunningScene, SceneSnapshot

__all__ = [
    "BUILT_IN_SCENES", "Audit", "Finding", "Limits", "LoadedLevel", "Mishap", "RunningScene",
    "Scene", "SceneError", "SceneSnapshot", "Solid", "audit_scene", "load_level", "load_scene",
    "measure_limits",
]  # fmt: skip

# These import Numba, which listing the scenes should not wait for.
_MODULES = (
    ".levels", ".format.scene", ".format.loader", ".run.running", ".reach.limits", ".reach.audit",
)  # fmt: skip


def __getattr__(name: str) -> Any:
    for module in _MODULES if name in __all__ else ():
        if value := getattr(import_module(module, __name__), name, None):
            return value
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
