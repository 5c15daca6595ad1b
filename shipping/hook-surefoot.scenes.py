"""The built-in scenes and presets."""

from pathlib import Path

_package = Path(__file__).parents[1] / "scenes"

datas = [
    (str(_package / name), f"surefoot/scenes/{name}") for name in ("builtin", "builtin_presets")
]
