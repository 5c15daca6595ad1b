"""Gives a mesh the shape that its morph targets and its skin have when no animation plays."""

from itertools import count

import numpy as np

from .accessors import Arrays, Rows
from .json_object import JsonObject


def morphed(
    vertices: np.ndarray, primitive: JsonObject, owner: JsonObject, arrays: Arrays, rows: Rows
) -> np.ndarray:
    """`owner` is the node or the mesh that has the weights."""
    targets = primitive.children("targets")
    weights = owner.numbers("weights", (0.0,) * len(targets)) if targets else []
    for target, weight in zip(targets, weights, strict=True):
        if weight and "POSITION" in target:
            shifts = arrays.attribute(primitive, target, "POSITION", (3,), rows)
            vertices = vertices + weight * shifts
    return vertices


def is_skinned(primitive: JsonObject) -> bool:
    return "JOINTS_0" in primitive.child("attributes")


def skinned(
    vertices: np.ndarray, primitive: JsonObject, joints: np.ndarray, arrays: Arrays, rows: Rows
) -> np.ndarray:
    """Linear blend skinning. `joints` has a matrix for each joint, from the bind pose."""
    attributes, result = primitive.child("attributes"), np.zeros_like(vertices)
    for number in count():  # Each set gives a vertex four more joints.
        if f"JOINTS_{number}" not in attributes:
            break
        indices, weights = (
            arrays.attribute(primitive, attributes, f"{name}_{number}", (4,), rows)
            for name in ("JOINTS", "WEIGHTS")
        )
        if not ((indices >= 0) & (indices < len(joints))).all():
            attributes.fail(f"the skin has only {len(joints)} joints", f"JOINTS_{number}")
        for index, weight in zip(indices.T.astype(np.intp), weights.T, strict=True):
            moved = np.einsum("vij,vj->vi", joints[index, :3, :3], vertices) + joints[index, :3, 3]
            result += weight[:, None] * moved
    return result


def joint_matrices(skin: JsonObject, nodes: dict[int, np.ndarray], arrays: Arrays) -> np.ndarray:
    """`nodes` has the global transform of each node in the scene."""
    joints = skin.indices("joints", "nodes")
    if not joints or not nodes.keys() >= set(joints):
        skin.fail("they must be nodes of the scene", "joints")
    matrices = np.array([nodes[joint] for joint in joints])
    if "inverseBindMatrices" not in skin:
        return matrices
    accessor = skin.follow("inverseBindMatrices", "accessors")
    if accessor.whole("count") < len(joints):
        skin.fail("there are fewer matrices than joints", "inverseBindMatrices")
    columns = arrays.floats(accessor, (16,), slice(len(joints)))
    return matrices @ columns.reshape(-1, 4, 4).transpose(0, 2, 1)
