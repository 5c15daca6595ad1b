"""Decides whether a glTF's geometry can be read without the extensions that it requires."""

from collections.abc import Iterator
from typing import Any

from .json_object import JsonObject

_SUPPORTED = ("KHR_mesh_quantization", "EXT_mesh_gpu_instancing")
# An extension with one of these words in its name is about something else than the triangles.
_OTHER_SUBJECTS = {
    *("materials", "material", "texture", "textures", "image", "techniques", "packing", "blend"),
    *("lights", "lightmap", "environment", "camera", "outline", "lod", "splatting"),
    *("animation", "interactivity", "behavior", "visibility", "selectability", "hoverability"),
    *("audio", "haptic", "physics", "collider", "collision", "shapes", "articulations"),
    *("xmp", "metadata", "features", "bim", "manifold", "ngon", "root"),
}
# So is one that the file uses only in these lists.
_OTHER_LISTS = ("materials", "textures", "images", "samplers", "animations", "cameras", "asset")
_GEOMETRY_LISTS = ("buffers", "bufferViews", "accessors", "meshes", "skins", "nodes", "scenes")
_COMPRESSIONS = {"draco": "Draco", "meshopt": "meshopt"}


def check_extensions(document: JsonObject) -> None:
    """Refuses a file that would be misread."""
    unknown = [
        name
        for name in map(str, document.items("extensionsRequired"))
        if name not in _SUPPORTED and _OTHER_SUBJECTS.isdisjoint(name.lower().split("_")[1:])
    ]
    if not unknown:
        return
    harmless = _used_in(document, _OTHER_LISTS) - _used_in(document, _GEOMETRY_LISTS)
    for name in unknown:
        if name not in harmless:
            document.context.fail(refusal_of(name), "extensionsRequired")


def refusal_of(name: str) -> str:
    for word, compression in _COMPRESSIONS.items():
        if word in name.lower():
            what = f"{compression} compression ({name[:80]!r})"
            return f"{what} is not supported; export it with compression off"
    return f"the extension {name[:80]!r} is not supported; export it without that extension"


def _used_in(document: JsonObject, keys: tuple[str, ...]) -> set[str]:
    """Every key, at any depth. An extension's name is a key of the object that it extends."""
    return {name for key in keys for name in _keys_in(document.get(key))}


def _keys_in(value: Any) -> Iterator[str]:
    values = [value]
    while values:
        value = values.pop()
        if isinstance(value, dict):
            yield from value
            values += value.values()
        elif isinstance(value, list):
            values += value
