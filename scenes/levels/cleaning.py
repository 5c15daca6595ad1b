"""Finds the faces that add nothing: those with no area, and second copies."""

import numpy as np

from ...world.collision.store import CHUNK, THINNEST


def has_area(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """By the world's own rule, so that what is counted is what is collided with."""
    result = np.empty(len(faces), bool)
    for start in range(0, len(faces), CHUNK):
        a, b, c = vertices.take(faces[start : start + CHUNK].T, axis=0)
        areas = np.sqrt(_squares(np.cross(b - a, c - b)))
        longest = np.maximum.reduce([_squares(side) for side in (b - a, c - b, a - c)])
        result[start : start + CHUNK] = areas > THINNEST * longest
    return result


def _squares(vectors: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", vectors, vectors)


def is_repeat(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """Whether an earlier face has its corners in the same places, in any order."""
    prints = _fingerprints(vertices)[faces].sum(axis=1)
    order = np.argsort(prints, kind="stable")
    suspects = np.flatnonzero(np.diff(prints[order]) == 0)
    result = np.zeros(len(faces), bool)
    for start in range(0, len(suspects), CHUNK):
        some = suspects[start : start + CHUNK]
        earlier, later = vertices[faces[order[some]]], vertices[faces[order[some + 1]]]
        matches = (later[:, :, None] == earlier[:, None]).all(axis=3)
        result[order[some + 1]] = matches.any(axis=2).all(axis=1)
    return result


def without_unused(vertices: np.ndarray, faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    used = np.zeros(len(vertices), bool)
    used[faces] = True
    if used.all():
        return vertices, faces
    return vertices[used], (np.cumsum(used, dtype=np.int32) - 1)[faces]


def _fingerprints(vertices: np.ndarray) -> np.ndarray:
    """A hash of each position. Sorting these is many times quicker than sorting the positions."""
    prints = np.zeros(len(vertices), np.uint64)
    for coordinate in vertices.T:
        prints ^= (coordinate + 0.0).view(np.uint64)  # The sum turns -0 into 0.
        for _ in range(2):
            prints ^= prints >> np.uint64(32)
            prints *= np.uint64(0x9E3779B97F4A7C15)
    return prints ^ prints >> np.uint64(32)
