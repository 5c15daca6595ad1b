"""Says when a level's shape suggests other units or another up axis. It changes nothing."""

import numpy as np

MAX_FACES = 20_000  # A sample this large tells as much as the whole.
MIN_LEVEL_SIZE = 2.0  # Metres. No character fits on less.
# In centimetres, even a cupboard is hundreds wide and a stair's riser is over this much.
WIDE, COARSE = 300.0, 8.0
VAST = 2_000.0  # Metres. Suspect even with finer faces.


def advise(vertices: np.ndarray, faces: np.ndarray, scale: float, up: str) -> list[str]:
    if len(faces) > MAX_FACES:
        faces = faces[np.random.default_rng(0).integers(len(faces), size=MAX_FACES)]
    corners, low, high = vertices[faces], vertices.min(axis=0), vertices.max(axis=0)
    size = " x ".join(f"{side:,.0f}" if side >= 100 else f"{side:.3g}" for side in high - low)
    advice = []
    if _is_too_large(corners, (high - low).max()):
        advice.append(
            f"it measures {size} m, which suggests centimetres; if so, give --scale "
            f"{scale * 0.01:g} (millimetres: {scale * 0.001:g}, inches: {scale * 0.0254:g})"
        )
    elif (high - low).max() < MIN_LEVEL_SIZE:
        advice.append(
            f"it measures only {size} m; if it was shrunk on export, give --scale {scale * 100:g}"
        )
    if _lies_on_its_side(corners, low, high):
        other = "z" if up == "y" else "y"
        advice.append(
            f"it measures {size} m and seems to lie on its side; "
            f"if {other.upper()} is up in the file, give --up {other}"
        )
    return advice


def _is_too_large(corners: np.ndarray, whole_width: float) -> bool:
    """Small faces must be coarse too, so that a skybox or a ground plane alone does not count."""
    low, high = np.percentile(corners.reshape(-1, 3), (10, 90), axis=0)
    shortest_sides = np.linalg.norm(corners - corners[:, (1, 2, 0)], axis=2).min(axis=1)
    bulk_width, detail = (high - low).max(), np.percentile(shortest_sides, 25)
    return bool(
        (bulk_width >= WIDE and detail >= COARSE)
        or (whole_width >= VAST and detail >= COARSE / 2)
        or (bulk_width >= VAST and detail >= COARSE / 4)
    )


def _lies_on_its_side(corners: np.ndarray, low: np.ndarray, high: np.ndarray) -> bool:
    """Levels have more floor than wall, are wider than tall, and tend to stand on zero."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    _, facing_y, facing_z = np.abs(normals).sum(axis=0)
    _, height, depth = high - low
    # A cave faces all ways alike, but its floors are exactly level.
    is_square_on = np.abs(normals) > 0.999 * np.linalg.norm(normals, axis=1, keepdims=True)
    _, level_y, level_z = (np.abs(normals) * is_square_on).sum(axis=0)
    has_floors_on_z = facing_z > 1.3 * facing_y or level_z > max(1.5 * level_y, 0.2 * facing_z)
    is_slab = has_floors_on_z and depth < 0.75 * height
    stands_on_z = min(abs(low[2]), abs(high[2])) <= 0.05 * depth
    straddles_y = min(-low[1], high[1]) > 0.25 * height
    return bool(is_slab or (stands_on_z and straddles_y and facing_z > 0.5 * facing_y))
