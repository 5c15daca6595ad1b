"""Scene files, and a running scene that needs no window."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import SceneError
from .format.catalog import BUILT_IN_SCENES

if TYPE_CHECKING:
    from .format.loader import load_scene
    from .format.scene import Scene
    from .levels import LoadedLevel, load_level
    from .run.running import RunningScene

__all__ = [
    "BUILT_IN_SCENES",
    "LoadedLevel",
    "RunningScene",
    "Scene",
    "SceneError",
    "load_level",
    "load_scene",
]

# These import Numba, which listing the scenes should not wait for.
_MODULE_OF = {
    "LoadedLevel": ".levels",
    "load_level": ".levels",
    "RunningScene": ".run.running",
    "Scene": ".format.scene",
    "load_scene": ".format.loader",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name], __name__), name)
