"""Reads Wavefront OBJ."""

import numpy as np

from .context import EXPORT_AGAIN, ReadContext
from .lines import Block, at, blocks, plain_text
from .mtl import Materials
from .polygons import MAX_CORNERS, triangulate
from .raw_mesh import PLAIN, RawMesh, RawNode, color_bytes

_READ = (b"v", b"f", b"fo", b"l", b"p", b"usemtl", b"mtllib", b"o", b"g")
_HARMLESS = (b"vt", b"vn", b"vp", b"s", b"mg", b"lod", b"usemap", b"maplib")
_CUT_OFF = f"the file is cut off in this line; {EXPORT_AGAIN} (if it is whole, add a line end)"


def read_obj(context: ReadContext, data: bytes) -> RawMesh:
    text = plain_text(context, data)
    _check_limits(context, text)
    last_line = _unfinished_line(text)
    if _is_broken_off(last_line):
        context.fail(_CUT_OFF, _last_place(text))
    parser = _Parser(context)
    for block in blocks(context, text):
        parser.read(block)
        context.report_parsed(0.9 * block.share)
    model = parser.model()
    # Either may be the sign of a cut, but whole files have both.
    unused = parser.unused_vertices()
    if last_line:
        problem = "the last line has no line end, so check that the file is not cut off"
        context.warn(problem, _last_place(text))
    if unused and len(model.faces):
        context.warn(f"no face uses {unused:,} of its vertices; check that it is not cut off")
    return model


def _check_limits(context: ReadContext, text: bytes) -> None:
    """Counting is much quicker than parsing, and keeps nothing."""
    if len(text) < 2 * context.max_triangles:  # A triangle takes two bytes at the least.
        return
    context.allow_triangles(text.count(b"\nf "))
    triangles = vertices = 0
    for block in blocks(context, text):
        triangles += int(np.maximum(block.counts[block.rows(b"f", b"fo")] - 2, 0).sum())
        vertices += len(block.rows(b"v"))
        context.allow_triangles(triangles)
        context.allow_vertices(vertices)
        context.report(0.0)


def _unfinished_line(text: bytes) -> list[bytes]:
    """The words after the last line end."""
    line = text[max(text.rfind(b"\n"), text.rfind(b"\r")) + 1 :][:10_000]
    return line.partition(b"#")[0].replace(b"\x1a", b"").lower().split()


def _last_place(text: bytes) -> str:
    return at(max(text.count(b"\n"), text.count(b"\r")) + 1)


def _is_broken_off(words: list[bytes]) -> bool:
    if not words or words[0] not in (b"v", b"f"):
        return False
    unlike_the_first = len(words) > 1 and words[-1].count(b"/") < words[1].count(b"/")
    return len(words) < 4 or unlike_the_first or words[-1].endswith((b"/", b"-", b"\\"))


class _Parser:
    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._materials = Materials(context)
        self._material = 0  # The one in use.
        self._vertex_count = self._lines = self._points = 0
        self._highest = (-1, "")  # The highest index and its place: it may name a later vertex.
        self._warned = False
        # Objects and groups, by the object and the name. A name may come up again, and go on.
        self._nodes = [RawNode()]
        self._node_numbers: dict[tuple[int | None, str], int] = {}
        self._object: int | None = None
        self._node = 0  # The one that faces go to.
        # One array a block.
        self._vertices: list[np.ndarray] = []
        self._tints: list[np.ndarray] = []  # NaN where a vertex has no colour.
        self._corners: list[np.ndarray] = []
        self._sizes: list[np.ndarray] = []
        self._face_materials: list[np.ndarray] = []
        self._face_nodes: list[np.ndarray] = []
        self._loose_corners: list[np.ndarray] = []  # Of lines and points.

    def read(self, block: Block) -> None:
        vertex_rows, face_rows = block.rows(b"v"), block.rows(b"f", b"fo")
        self._read_vertices(block, vertex_rows)
        sizes = block.counts[face_rows]
        for row in face_rows[sizes > MAX_CORNERS]:
            block.fail(f"this face is over the limit of {MAX_CORNERS:,} corners; split it", row)
        self._corners.append(self._indices(block, face_rows, vertex_rows))
        self._sizes.append(sizes)
        self._loose_corners.append(self._indices(block, block.rows(b"l", b"p"), vertex_rows))
        self._lines += int(np.maximum(block.counts[block.rows(b"l")] - 1, 0).sum())
        self._points += int(block.counts[block.rows(b"p")].sum())
        self._vertex_count += len(vertex_rows)
        self._read_materials(block, face_rows)
        self._read_nodes(block, face_rows)
        self._warn_of_unknown(block)

    def model(self) -> RawMesh:
        highest, place = self._highest
        if highest >= self._vertex_count:
            problem = f"there is no vertex {highest + 1:,}, as the file has {self._vertex_count:,}"
            self._context.fail(f"{problem}; it may be cut off, so {EXPORT_AGAIN}", place)
        vertices, sizes = np.concatenate(self._vertices), np.concatenate(self._sizes)
        faces, polygons = triangulate(vertices, np.concatenate(self._corners), sizes)
        owners = np.concatenate(self._face_nodes)[polygons]
        for number in np.flatnonzero(np.bincount(owners)):
            self._nodes[number].has_faces = True
        return RawMesh(
            vertices=vertices,
            faces=faces,
            colors=self._colors(faces, np.concatenate(self._face_materials)[polygons]),
            nodes=self._nodes,
            owners=owners,
            lines=self._lines + int((sizes == 2).sum()),
            points=self._points + int((sizes == 1).sum()),
        )

    def unused_vertices(self) -> int:
        unused = np.ones(self._vertex_count, bool)
        for corners in self._corners + self._loose_corners:
            unused[corners] = False
        return int(unused.sum())

    def _read_vertices(self, block: Block, rows: np.ndarray) -> None:
        numbers, counts = block.numbers(rows), block.counts[rows]
        for row in rows[counts < 3]:
            block.fail(f"a vertex needs 3 numbers; correct the line or {EXPORT_AGAIN}", row)
        starts = (np.cumsum(counts) - counts)[:, None]
        self._vertices.append(numbers[starts + np.arange(3)])
        tints = np.full((len(rows), 3), np.nan, np.float32)
        tints[counts >= 6] = numbers[starts[counts >= 6] + np.arange(3, 6)]
        self._tints.append(tints)

    def _indices(self, block: Block, rows: np.ndarray, vertex_rows: np.ndarray) -> np.ndarray:
        """Counted from 0. The file counts from 1, or back from the latest vertex."""
        written, row_of = block.indices(rows), np.repeat(rows, block.counts[rows])
        so_far = self._vertex_count + np.searchsorted(vertex_rows, row_of)
        indices = np.where(written < 0, so_far + written, written - 1)
        for bad in np.flatnonzero(indices < 0):
            problem = f"there is no vertex {written[bad]}; count from 1, or back from -1"
            block.fail(problem, row_of[bad])
        if len(indices) and indices.max() > self._highest[0]:
            self._highest = int(indices.max()), block.place(row_of[indices.argmax()])
        return indices.astype(np.int32)

    def _read_materials(self, block: Block, face_rows: np.ndarray) -> None:
        for row in block.rows(b"mtllib"):
            self._materials.read_library(block.name(row), block.place(row))
        changes = block.rows(b"usemtl")
        used = [self._material, *(self._materials.number_of(block.name(row)) for row in changes)]
        self._face_materials.append(np.array(used, np.int32)[np.searchsorted(changes, face_rows)])
        self._material = used[-1]

    def _read_nodes(self, block: Block, face_rows: np.ndarray) -> None:
        changes, used = block.rows(b"o", b"g"), [self._node]
        for row in changes:
            is_group = block.keys[row] == b"g"
            parent, name = self._object if is_group else None, block.name(row)
            self._node = self._node_numbers.setdefault((parent, name), len(self._nodes))
            if self._node == len(self._nodes):
                node = RawNode(name=name, place=block.place(row), parent=parent, is_piece=is_group)
                self._nodes.append(node)
            self._object = self._object if is_group else self._node
            used.append(self._node)
        self._face_nodes.append(np.array(used, np.int32)[np.searchsorted(changes, face_rows)])

    def _warn_of_unknown(self, block: Block) -> None:
        unknown = np.flatnonzero(~np.isin(block.keys, _READ + _HARMLESS))
        if len(unknown) and not self._warned:
            self._warned, word = True, block.keys.item(unknown[0]).decode(errors="replace")
            problem = f"{word!r} and other unknown lines are skipped; export surfaces as polygons"
            self._context.warn(problem, block.place(unknown[0]))

    def _colors(self, faces: np.ndarray, materials: np.ndarray) -> np.ndarray | None:
        """A vertex's own colour comes before its material's."""
        palette, tints = self._materials.palette(), np.concatenate(self._tints)
        tinted = ~np.isnan(tints[:, 0])
        if palette is None and not tinted.any():
            return None
        base = color_bytes([PLAIN] if palette is None else palette)
        colors = np.repeat(base.take(materials, axis=0, mode="clip")[:, None], 3, axis=1)
        if tinted.any():
            full = 255 if tints[tinted].max() > 2 else 1  # Scanners write 0 to 255.
            np.copyto(colors, color_bytes(tints / full)[faces], where=tinted[faces, None])
        return colors
