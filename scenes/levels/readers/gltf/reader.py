"""Reads glTF 2 and GLB."""

from collections import Counter
from urllib.parse import unquote

import numpy as np

from ..context import ReadContext
from ..raw_mesh import PLAIN, RawMesh, color_bytes
from ..sidecars import check_texture
from .accessors import Arrays, Rows, clean_uri, positions_of
from .container import open_document
from .deforming import is_skinned, joint_matrices, morphed, skinned
from .json_object import JsonObject
from .nodes import MeshUse, NodeTree

POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = range(7)
_WHITE = (1.0, 1.0, 1.0, 1.0)


def read_gltf(context: ReadContext, data: bytes) -> RawMesh:
    document, binary_chunk = open_document(context, data)
    tree, arrays = NodeTree(document), Arrays(binary_chunk)
    totals: Counter[str] = Counter()
    surfaces: list[tuple[MeshUse, JsonObject]] = []
    for use, copies in tree.mesh_counts.items():
        for primitive in document.child_at("meshes", use.mesh).children("primitives"):
            if "POSITION" not in primitive.child("attributes"):
                context.warn("it has no positions, so it is left out", primitive.place)
                continue
            kind, count = _content_of(primitive)
            totals[kind] += copies * count
            context.allow_triangles(totals["triangles"], primitive.place)
            if kind == "triangles" and count:
                surfaces.append((use, primitive))

    transforms, spawn = tree.place(arrays)
    parts, owners, done = [], [np.empty(0, np.int32)], 0
    for use, primitive in surfaces:
        part, rows = _read_primitive(primitive, arrays)
        is_placed = _deform(part, rows, primitive, use, tree, arrays)
        parts.append(part if is_placed else _placed(part, transforms[use]))
        of_copies = np.array(tree.owners[use][: 1 if is_placed else None], np.int32)
        owners.append(of_copies.repeat(len(part.faces)))
        done += len(parts[-1].faces)
        context.report_parsed(done / totals["triangles"])
    _check_textures(document)
    model = _joined(parts)
    model.spawn, model.lines, model.points = spawn, totals["lines"], totals["points"]
    if tree.placed_nodes:
        model.nodes, model.owners = tree.placed_nodes, np.concatenate(owners)
    return model


def _content_of(primitive: JsonObject) -> tuple[str, int]:
    """What it draws, and how many, by the counts that it declares."""
    if "indices" in primitive:
        corners = primitive.follow("indices", "accessors").whole("count")
    else:
        corners = positions_of(primitive).whole("count")
    mode = primitive.whole("mode", TRIANGLES)
    if mode == POINTS:
        return "points", corners
    if mode in (LINES, LINE_LOOP, LINE_STRIP):
        return "lines", {LINES: corners // 2, LINE_LOOP: corners}.get(mode, max(corners - 1, 0))
    if mode not in (TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN):
        primitive.fail(f"{mode} is not a glTF mode", "mode")
    return "triangles", -(-corners // 3) if mode == TRIANGLES else max(corners - 2, 0)


def _read_primitive(primitive: JsonObject, arrays: Arrays) -> tuple[RawMesh, Rows]:
    """Its triangles, and which of its vertices they keep."""
    positions = positions_of(primitive)
    count, rows = positions.whole("count"), slice(None)
    if "indices" in primitive:
        corners = arrays.indices(primitive.follow("indices", "accessors"))
        if corners.max() >= count:
            primitive.fail(f"there is no vertex {corners.max():,}, as it has {count:,}", "indices")
        if count > len(corners):  # Primitives may share one large pool of vertices.
            rows, corners = np.unique(corners, return_inverse=True)
    else:
        corners = np.arange(count)
    vertices = arrays.floats(positions, (3,), rows)
    for bad in np.flatnonzero(~np.isfinite(vertices).all(axis=1)):
        number = bad if isinstance(rows, slice) else rows[bad]
        problem = f"vertex {number} is NaN or infinite; delete or correct it in the model"
        primitive.context.fail(problem, primitive.place)
    faces = _faces(primitive, corners.astype(np.int32))
    colors = _vertex_colors(primitive, arrays, rows)
    if colors is not None:
        colors = np.broadcast_to(colors, vertices.shape)[faces]
    return RawMesh(vertices=vertices, faces=faces, colors=colors), rows


def _deform(
    part: RawMesh, rows: Rows, primitive: JsonObject, use: MeshUse, tree: NodeTree, arrays: Arrays
) -> bool:
    """Returns whether a skin has placed it, in which case its node's transform does not count."""
    mesh = tree.document.child_at("meshes", use.mesh)
    node = mesh if use.deformed_by is None else tree.document.child_at("nodes", use.deformed_by)
    try:
        owner = node if "weights" in node else mesh
        part.vertices = morphed(part.vertices, primitive, owner, arrays, rows)
        if "skin" in node and is_skinned(primitive):
            joints = joint_matrices(node.follow("skin", "skins"), tree.global_transforms, arrays)
            part.vertices = skinned(part.vertices, primitive, joints, arrays, rows)
            return True
    except ValueError:
        problem = "its skin or its morph targets are damaged, so they are ignored"
        primitive.context.warn(problem, primitive.place)
    return False


def _faces(primitive: JsonObject, corners: np.ndarray) -> np.ndarray:
    mode = primitive.whole("mode", TRIANGLES)
    if mode == TRIANGLES:
        if len(corners) % 3:
            primitive.fail(f"its {len(corners):,} corners do not make whole triangles")
        return corners.reshape(-1, 3)
    faces = np.stack((corners[:-2], corners[1:-1], corners[2:]), axis=1)
    if mode == TRIANGLE_FAN:
        faces[:, 0] = corners[0]
    else:
        faces[1::2] = faces[1::2, ::-1]
    return faces


def _vertex_colors(primitive: JsonObject, arrays: Arrays, rows: Rows) -> np.ndarray | None:
    """One sRGB colour for each vertex, or one for all. The file's are linear."""
    linear, attributes = _base_color(primitive), primitive.child("attributes")
    if "COLOR_0" in attributes:
        tints = arrays.attribute(primitive, attributes, "COLOR_0", (3, 4), rows)
        linear = tints[:, :3] * (1 if linear is None else linear)
    if linear is None:
        return None
    curved = 1.055 * np.abs(linear) ** (1 / 2.4) - 0.055
    return color_bytes(np.where(linear <= 0.0031308, 12.92 * linear, curved))


def _base_color(primitive: JsonObject) -> np.ndarray | None:
    if "material" not in primitive:
        return None
    try:
        material = primitive.follow("material", "materials")
        glossy = material.child("extensions").child("KHR_materials_pbrSpecularGlossiness")
        metallic = material.child("pbrMetallicRoughness")
        for model, key in ((metallic, "baseColorFactor"), (glossy, "diffuseFactor")):
            if key in model:
                return np.array(model.numbers(key, _WHITE)[:3])
    except ValueError:
        primitive.context.warn(
            "its material is missing or damaged, so it is plain", primitive.place
        )
    return None


def _check_textures(document: JsonObject) -> None:
    images = document.get("images")
    for image in images[:1000] if isinstance(images, list) else ():
        uri = image.get("uri") if isinstance(image, dict) else None
        if isinstance(uri, str) and uri.lstrip()[:5].lower() != "data:":
            check_texture(document.context, unquote(clean_uri(uri)))


def _placed(model: RawMesh, transforms: np.ndarray) -> RawMesh:
    """A copy for each transform. One that mirrors would turn its faces inside out."""
    linear, moves = transforms[:, :3, :3], transforms[:, None, :3, 3]
    vertices = model.vertices @ linear.transpose(0, 2, 1)
    vertices += moves
    mirrors = (np.linalg.det(linear) < 0)[:, None, None]
    faces = np.where(mirrors, model.faces[:, ::-1], model.faces)
    faces += (np.arange(len(transforms), dtype=np.int32) * len(model.vertices))[:, None, None]
    colors = model.colors
    if colors is not None:
        colors = np.where(mirrors[..., None], colors[:, ::-1], colors).reshape(-1, 3, 3)
    return RawMesh(vertices=vertices.reshape(-1, 3), faces=faces.reshape(-1, 3), colors=colors)


def _joined(parts: list[RawMesh]) -> RawMesh:
    vertices, faces, count = [np.empty((0, 3))], [np.empty((0, 3), np.int32)], 0
    for part in parts:
        vertices.append(part.vertices)
        faces.append(part.faces + count)
        count += len(part.vertices)
    model = RawMesh(vertices=np.concatenate(vertices), faces=np.concatenate(faces))
    if any(part.colors is not None for part in parts):
        plain = color_bytes(PLAIN)
        model.colors = np.concatenate(
            [
                np.broadcast_to(plain, (len(part.faces), 3, 3))
                if part.colors is None
                else part.colors
                for part in parts
            ]
        )
    return model
