"""Writes small level files. Triangles are arrays shaped (count, 3, 3), in the file's axes."""

import base64
import json
import struct

import numpy as np
from scipy.spatial import ConvexHull

# No turn makes this its own mirror image. Its faces are wound outward.
LOPSIDED = np.array([(1, 0, 2), (9, 0, 2), (1, 3, 2), (1, 0, 7)], float)[
    [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)],
]


def block(center, size):
    corners = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])
    triangles = corners[ConvexHull(corners).simplices]
    inward = np.linalg.det(triangles) < 0
    triangles[inward] = triangles[inward, ::-1]
    return triangles * np.divide(size, 2) + center


def obj_text(triangles):
    lines = ["v {:g} {:g} {:g}".format(*point) for point in triangles.reshape(-1, 3)]
    lines += [f"f {3 * n + 1} {3 * n + 2} {3 * n + 3}" for n in range(len(triangles))]
    return "\n".join(lines) + "\n"


def stl_text(triangles):
    facet = "facet normal 0 0 0\n outer loop\n" + "  vertex {:g} {:g} {:g}\n" * 3
    facets = (facet.format(*each.ravel()) + " endloop\nendfacet\n" for each in triangles)
    return f"solid level\n{''.join(facets)}endsolid level\n"


def stl_binary(triangles, color=0):
    facets = (struct.pack("<12fH", 0, 0, 0, *each.ravel(), color) for each in triangles)
    return b"solid, but binary".ljust(80) + struct.pack("<I", len(triangles)) + b"".join(facets)


class Gltf:
    """One mesh, placed once unless `document` is given other entries."""

    def __init__(self, triangles=LOPSIDED, **entries):
        self.data = b""
        self.document = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}
        points = triangles.reshape(-1, 3)
        self.primitive = {
            "attributes": {"POSITION": self.add(points)},
            "indices": self.add(np.arange(len(points))[:, None], "<u2"),
        }
        self.document |= {"meshes": [{"primitives": [self.primitive]}], "nodes": [{"mesh": 0}]}
        self.document |= {"scene": 0, "scenes": [{"nodes": [0]}], **entries}

    def add(self, rows, kind="<f4", **more):
        rows, index = np.asarray(rows, kind), len(self.document["accessors"])
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": rows.nbytes}
        self.data += rows.tobytes() + bytes(-rows.nbytes % 4)
        self.document["bufferViews"].append(view)
        self.document["accessors"].append(
            {
                "bufferView": index,
                "componentType": {"<f4": 5126, "<u2": 5123, "u1": 5121}[kind],
                "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[rows.shape[1]],
                "count": len(rows),
                **more,
            }
        )
        return index

    def text(self, uri=None):
        uri = uri or "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        buffers = [{"byteLength": len(self.data), "uri": uri}]
        return json.dumps(self.document | {"buffers": buffers}, indent=1)

    def glb(self):
        text = json.dumps(self.document | {"buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN\0") + self.data
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def parts_glb(*nodes):
    """Each node has a cube of 1 m, unless its `mesh` is None. `children` are nodes too."""
    flat = []

    def add(node):
        entry = {key: value for key, value in {"mesh": 0, **node}.items() if value is not None}
        flat.append(entry)
        index = len(flat) - 1
        entry["children"] = [add(child) for child in node.get("children", ())]
        return index

    roots = [add(node) for node in nodes]
    return Gltf(block(0, 1), nodes=flat, scenes=[{"nodes": roots}]).glb()


def obj_of_parts(parts, keyword="o"):
    """`parts` has the triangles of each name."""
    lines = []
    for name, triangles in parts.items():
        lines.append(f"{keyword} {name}")
        for triangle in triangles:
            lines += [*("v {:g} {:g} {:g}".format(*point) for point in triangle), "f -3 -2 -1"]
    return "\n".join(lines) + "\n"


def in_each_format(triangles=LOPSIDED):
    return {
        "a.obj": obj_text(triangles).encode(),
        "text.stl": stl_text(triangles).encode(),
        "binary.stl": stl_binary(triangles),
        "b.gltf": Gltf(triangles).text().encode(),
        "c.glb": Gltf(triangles).glb(),
    }


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def triangles_of(level):
    return level.vertices[level.faces]


def volume(level):
    """Positive if the faces are wound outward."""
    return np.linalg.det(triangles_of(level)).sum() / 6


def normals(level):
    """Each is as long as its face's area."""
    a, b, c = triangles_of(level).transpose(1, 0, 2)
    return np.cross(b - a, c - a) / 2
