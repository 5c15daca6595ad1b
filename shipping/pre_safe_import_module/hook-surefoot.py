"""Shows PyInstaller where the packages are, which it cannot see after `pip install -e`."""

from pathlib import Path
from typing import Any


def pre_safe_import_module(api: Any) -> None:
    api.add_runtime_package("surefoot")
    api.module_graph.find_node("surefoot").packagepath = [str(Path(__file__).parents[2])]
