"""Reads STL, binary and text."""

import numpy as np

from ....world.inputs.text import decode
from .context import EXPORT_AGAIN, ReadContext
from .lines import blocks, plain_text
from .polygons import MAX_CORNERS, triangulate
from .raw_mesh import PLAIN, RawMesh, color_bytes

_HEADER_BYTES = 84
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("color", "<u2")])
_PADDING = b"\0\xff\x1a \t\r\n"
_KEYS = (b"solid", b"facet", b"outer", b"vertex", b"endloop", b"endfacet", b"endsolid", b"color")


def read_stl(context: ReadContext, data: bytes) -> RawMesh:
    count = int.from_bytes(data[_HEADER_BYTES - 4 : _HEADER_BYTES], "little")
    size = _HEADER_BYTES + count * _FACET.itemsize
    # A binary file may start with "solid" too, so its length is asked first.
    if not 0 <= len(data) - size < _FACET.itemsize:
        if _is_text(data):
            return _read_text(context, plain_text(context, data))
        _check_length(context, data, count, size)
    context.allow_triangles(count, "header")
    facets = np.frombuffer(data, _FACET, count, _HEADER_BYTES)
    for bad in np.flatnonzero(~np.isfinite(facets["corners"]).all(axis=(1, 2))):
        problem = "a vertex is NaN or infinite; delete or correct it in the model"
        context.fail(problem, f"triangle {bad + 1}")
    return RawMesh(
        vertices=facets["corners"].astype(np.float64).reshape(-1, 3),
        faces=np.arange(3 * count, dtype=np.int32).reshape(-1, 3),
        colors=_colors(data[: _HEADER_BYTES - 4], facets["color"]),
    )


def _check_length(context: ReadContext, data: bytes, count: int, size: int) -> None:
    """Some programs pad a file to whole blocks, or put a note after its triangles."""
    if len(data) < _HEADER_BYTES:
        context.fail(f"it is cut off in its header, or is not an STL file; {EXPORT_AGAIN}")
    context.allow_triangles(count, "header")
    sizes = f"{count:,} triangles take {size:,} bytes, but the file has {len(data):,}"
    if len(data) < size:
        context.fail(f"{sizes}; it is cut off, so {EXPORT_AGAIN}", "header")
    if not data[size:].strip(_PADDING):
        return
    # Whole triangles are left over if the count is too low, and leaving them out would make holes.
    is_note = 0 not in data[size:].rstrip(b"\0")
    if not count or not (is_note or (len(data) - size) % _FACET.itemsize):
        context.fail(f"{sizes}; it is damaged, so {EXPORT_AGAIN}", "header")
    context.warn(f"{sizes}; the rest is ignored", "header")


def _is_text(data: bytes) -> bool:
    start = str(decode(data[:1000])).lstrip().lower()
    return "\0" not in start and (start.startswith("solid") or "facet" in start)


def _colors(header: bytes, codes: np.ndarray) -> np.ndarray | None:
    """Five bits a channel. Magics and VisCAM disagree on their order, and on the top bit."""
    _, magics, rest = header.partition(b"COLOR=")
    has_own = (codes >> 15) == (0 if magics else 1)
    if not magics and not has_own.any():
        return None
    shifts = np.array((0, 5, 10) if magics else (10, 5, 0), np.uint16)
    own = color_bytes(np.arange(32) / 31)[codes[:, None] >> shifts & 31]
    default = np.frombuffer(rest[:3], np.uint8) if len(rest) >= 3 else color_bytes(PLAIN)
    return np.repeat(np.where(has_own[:, None], own, default)[:, None], 3, axis=1)


def _read_text(context: ReadContext, text: bytes) -> RawMesh:
    if b"endsolid" not in text[-1000:].lower().replace(b" ", b""):
        context.fail(f'it does not end with "endsolid", so it is cut off; {EXPORT_AGAIN}')
    context.allow_triangles(text.count(b"endfacet"))
    points, loop_ends, loop_lines, count, last_key = [], [], [], 0, b""
    for block in blocks(context, text):
        for row in np.flatnonzero(~np.isin(block.keys, (*_KEYS, b"end"))):
            block.fail(f"this line is not STL; correct it or {EXPORT_AGAIN}", int(row))
        rows, ends = block.rows(b"vertex"), block.rows(b"endloop")
        numbers = block.numbers(rows)
        for row in rows[block.counts[rows] != 3]:
            block.fail(f"a vertex needs 3 numbers; correct the line or {EXPORT_AGAIN}", row)
        points.append(numbers.reshape(-1, 3))
        loop_ends.append(count + np.searchsorted(rows, ends))
        loop_lines.append(block.line_numbers(ends))
        count += len(rows)
        last_key = block.keys[-1] if len(block.keys) else last_key
        context.allow_vertices(count)
        context.report_parsed(0.9 * block.share)
    sizes: np.ndarray = np.diff(np.concatenate(loop_ends), prepend=0)
    if sizes.sum() != count or not last_key.startswith(b"end"):
        context.fail(f"its last facet or solid has no end, so it is cut off; {EXPORT_AGAIN}")
    for line in np.concatenate(loop_lines)[(sizes < 3) | (sizes > MAX_CORNERS)]:
        context.fail(f"a facet needs 3 vertices; correct it or {EXPORT_AGAIN}", f"line {line}")
    context.allow_triangles(int((sizes - 2).sum()))
    vertices = np.concatenate(points)
    faces, _ = triangulate(vertices, np.arange(count, dtype=np.int32), sizes)
    return RawMesh(vertices=vertices, faces=faces)
