"""Opens a .gltf or a .glb, and refuses one that needs what is not supported."""

import json
import re
import struct

from .....world.inputs.text import decode
from ..context import EXPORT_AGAIN, ReadContext
from .extensions import check_extensions
from .json_object import JsonObject

_HEADER, _CHUNK = struct.Struct("<4sII"), struct.Struct("<I4s")


def open_document(context: ReadContext, data: bytes) -> tuple[JsonObject, memoryview | None]:
    """The JSON, and a GLB's binary chunk. The content tells which it is, not the name."""
    binary = None
    if b"glTF".startswith(data[:4]):
        data, binary = _split_glb(context, data)
    document = JsonObject(context, _parse(context, data))
    asset = document.child("asset")
    version, needed = str(asset.get("version", "2.0")), str(asset.get("minVersion", "2.0"))
    if version.partition(".")[0] != "2":
        _refuse_version(context, version[:20])
    if re.fullmatch(r"2\.[1-9]\d*", needed):  # Otherwise a later 2.x can be read as 2.0.
        _refuse_version(context, needed[:20])
    check_extensions(document)
    return document, binary


def _refuse_version(context: ReadContext, version: str) -> None:
    age = "older" if version.partition(".")[0] in ("0", "1") else "newer"
    context.fail(f"glTF version {version!r} is {age} than can be read; export it as glTF 2.0")


def _split_glb(context: ReadContext, data: bytes) -> tuple[bytes, memoryview | None]:
    if len(data) < _HEADER.size:
        context.fail(f"it is cut off in its header; {EXPORT_AGAIN}")
    _, version, length = _HEADER.unpack_from(data)
    if version != 2:
        _refuse_version(context, str(version))
    if len(data) < length:
        context.fail(f"it is cut off, at {len(data):,} of {length:,} bytes; {EXPORT_AGAIN}")
    chunks: dict[bytes, memoryview] = {}
    start = _HEADER.size
    for _ in range(2):  # JSON comes first, and the binary chunk second.
        if start + _CHUNK.size > length:
            break
        size, kind = _CHUNK.unpack_from(data, start)
        start += _CHUNK.size + size
        if start > len(data):
            context.fail(f"it is cut off in a chunk; {EXPORT_AGAIN}", f"byte {start - size:,}")
        chunks[kind] = memoryview(data)[start - size : start]
    if b"JSON" not in chunks:
        context.fail(f"it has no JSON chunk; {EXPORT_AGAIN}")
    return bytes(chunks[b"JSON"]).rstrip(b"\0"), chunks.get(b"BIN\0")


def _parse(context: ReadContext, data: bytes) -> object:
    try:
        return json.loads(str(decode(data)).rstrip("\x1a"))
    except json.JSONDecodeError as error:
        problem = f"it is cut off, or is not glTF ({error.msg}); {EXPORT_AGAIN}"
        context.fail(problem, f"line {error.lineno}, column {error.colno}")
    except (ValueError, RecursionError):
        context.fail(f"it is cut off, or is not glTF; {EXPORT_AGAIN}")
