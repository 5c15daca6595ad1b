"""Turns a glTF's accessors into arrays, checking each range before it is touched."""

import base64
from urllib.parse import unquote, unquote_to_bytes

import numpy as np

from ..context import FILE_BYTES
from ..sidecars import find_sidecar
from .extensions import refusal_of
from .json_object import JsonObject

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_DRACO = "KHR_draco_mesh_compression"
_BLANKS = "".join(map(chr, range(0x21)))
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}

Rows = np.ndarray | slice  # Of an accessor: those that are used.


class Arrays:
    def __init__(self, binary_chunk: memoryview | None) -> None:
        self._binary_chunk = binary_chunk
        self._buffers: dict[str, bytes | memoryview] = {}
        self._sparse: dict[str, np.ndarray] = {}
        self._bytes_read = self._sparse_rows = 0

    def indices(self, accessor: JsonObject) -> np.ndarray:
        return self._whole(accessor, self._stored(accessor, (1,)))

    def floats(
        self, accessor: JsonObject, widths: tuple[int, ...], rows: Rows = slice(None)
    ) -> np.ndarray:
        stored = self._stored(accessor, widths)
        values = stored[rows].astype(np.float64)
        if accessor.get("normalized") and stored.dtype.kind != "f":
            return np.maximum(values / np.iinfo(stored.dtype).max, -1)
        return values

    def attribute(
        self,
        primitive: JsonObject,
        owner: JsonObject,
        key: str,
        widths: tuple[int, ...],
        rows: Rows,
    ) -> np.ndarray:
        """An accessor that has a row for each vertex of a primitive."""
        accessor = owner.follow(key, "accessors")
        if accessor.whole("count") != positions_of(primitive).whole("count"):
            owner.fail("it differs in length from POSITION", key)
        return self.floats(accessor, widths, rows)

    def _whole(self, owner: JsonObject, stored: np.ndarray) -> np.ndarray:
        if stored.dtype.kind != "u":
            owner.fail("indices must be unsigned whole numbers", "componentType")
        return stored[:, 0]

    def _stored(self, accessor: JsonObject, widths: tuple[int, ...]) -> np.ndarray:
        width, count = _WIDTHS.get(accessor.text("type")), accessor.whole("count")
        if width is None or width not in widths:
            allowed = " or ".join(name for name in _WIDTHS if _WIDTHS[name] in widths)
            accessor.fail(f"it must be {allowed} here", "type")
        if "sparse" not in accessor and "bufferView" in accessor:
            return self._view(accessor, _component(accessor), count, width)
        if accessor.place not in self._sparse:
            self._sparse[accessor.place] = self._patched(accessor, count, width)
        return self._sparse[accessor.place]

    def _patched(self, accessor: JsonObject, count: int, width: int) -> np.ndarray:
        """An accessor with no buffer view is all zeros. A sparse one replaces some of its rows."""
        self._sparse_rows += count
        accessor.context.allow_vertices(self._sparse_rows, accessor.place)
        component, sparse = _component(accessor), accessor.child("sparse")
        values = np.zeros((count, width), component)
        if "bufferView" in accessor:
            values[:] = self._view(accessor, component, count, width)
        if "sparse" not in accessor:
            return values
        where, changes = sparse.child("indices"), sparse.whole("count")
        rows = self._whole(where, self._view(where, _component(where), changes, 1))
        if (rows >= count).any():
            where.fail(f"an index is past the accessor's {count:,} rows")
        values[rows] = self._view(sparse.child("values"), component, changes, width)
        return values

    def _view(self, owner: JsonObject, component: np.dtype, count: int, width: int) -> np.ndarray:
        view = owner.follow("bufferView", "bufferViews")
        buffer = self._buffer(view.follow("buffer", "buffers"))
        start, length = view.whole("byteOffset", 0), view.whole("byteLength")
        if start + length > len(buffer):
            view.fail(f"it ends past its buffer's {len(buffer):,} bytes")
        row_bytes, offset = width * component.itemsize, owner.whole("byteOffset", 0)
        stride = view.whole("byteStride", 0) or row_bytes
        if stride < row_bytes:
            view.fail(f"it must be at least {row_bytes}", "byteStride")
        if count == 0:
            return np.empty((0, width), component)
        if offset + (count - 1) * stride + row_bytes > length:
            owner.fail(f"its {count:,} rows do not fit in the {length:,} bytes of {view.place}")
        strides = (stride, component.itemsize)
        return np.ndarray((count, width), component, buffer, start + offset, strides)

    def _buffer(self, buffer: JsonObject) -> bytes | memoryview:
        if buffer.place not in self._buffers:
            data, length = self._fetch(buffer), buffer.whole("byteLength", 0)
            if len(data) < length:
                name = buffer.text("uri")
                what = repr(name) if name and not name.startswith("data:") else "its data"
                buffer.fail(f"{what} is cut off, at {len(data):,} of {length:,} bytes")
            self._buffers[buffer.place] = data
        return self._buffers[buffer.place]

    def _fetch(self, buffer: JsonObject) -> bytes | memoryview:
        uri, context = clean_uri(buffer.text("uri")), buffer.context
        if not uri:
            for name in buffer.child("extensions") if buffer.place != "buffers[0]" else ():
                context.fail(refusal_of(name), buffer.place)  # It would supply the data.
            if self._binary_chunk is None:
                buffer.fail("it has no uri, and the file has no binary chunk")
            return self._binary_chunk
        if uri[:5].lower() == "data:":
            kind, _, text = uri.partition(",")
            try:
                data = unquote_to_bytes(text)
                return base64.b64decode(data + b"==") if "base64" in kind.lower() else data
            except ValueError:
                buffer.fail("its base64 text is cut off or damaged", "uri")
        path = find_sidecar(context, unquote(uri))
        if path is None and unquote(uri) != buffer.text("uri"):  # Not every exporter escapes names.
            path = find_sidecar(context, buffer.text("uri"))
        if path is None:
            context.fail(
                f"{unquote(uri)[:200]!r} is missing from the model's folder, and no other folder "
                "and no network address is read; put it beside the model, or export it as GLB",
                buffer.place,
            )
        try:
            self._bytes_read += path.stat().st_size
            if self._bytes_read <= FILE_BYTES:
                return path.read_bytes()
        except OSError as error:
            context.fail(f"{path.name!r} cannot be read ({error.strerror})", buffer.place)
        problem = f"{path.name!r} takes the buffers over the limit of {FILE_BYTES / 1e6:g} MB"
        context.fail(f"{problem}; simplify the level or split it", buffer.place)


def positions_of(primitive: JsonObject) -> JsonObject:
    """Draco may come with a plain copy of the vertices. Without that, they would read as zeros."""
    positions = primitive.child("attributes").follow("POSITION", "accessors")
    if "bufferView" not in positions and _DRACO in primitive.child("extensions"):
        primitive.context.fail(refusal_of(_DRACO), primitive.place)
    return positions


def clean_uri(uri: str) -> str:
    """Without the stray characters that the specification advises to remove."""
    return uri.strip(_BLANKS).replace("\t", "").replace("\n", "").replace("\r", "")


def _component(owner: JsonObject) -> np.dtype:
    code = owner.whole("componentType")
    if code not in _COMPONENTS:
        owner.fail(f"{code} is not a glTF component type", "componentType")
    return np.dtype(_COMPONENTS[code])
