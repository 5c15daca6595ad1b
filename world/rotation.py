"""Rotations from Euler angles."""

from .inputs.checks import number
from .math.transform import Quaternion


def rotation_from_degrees(x: float = 0, y: float = 0, z: float = 0) -> Quaternion:
    """The quaternion for an Ursina Entity's `rotation`: +x tips down, +y turns right."""
    from scipy.spatial.transform import Rotation

    pitch, yaw, roll = number("x", x), number("y", y), number("z", z)
    turn = Rotation.from_euler("YXZ", (yaw, pitch, -roll), degrees=True)
    return Quaternion(*turn.as_quat(canonical=False).tolist())
