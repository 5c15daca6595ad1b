"""Scene files, and a running scene that needs no window."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .catalog import BUILT_IN_SCENES
from .errors import SceneError

if TYPE_CHECKING:
    from .levels import LoadedLevel, load_level
    from .loader import load_scene
    from .running import RunningScene
    from .scene import Scene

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
    "RunningScene": ".running",
    "Scene": ".scene",
    "load_scene": ".loader",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name], __name__), name)
