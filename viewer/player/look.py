"""Where the player looks."""

from dataclasses import dataclass

STEEPEST_PITCH = 89.0


def limit_pitch(pitch: float) -> float:
    return min(max(pitch, -STEEPEST_PITCH), STEEPEST_PITCH)


@dataclass
class Look:
    """Degrees, as Ursina's `rotation_y` and `rotation_x`: yaw turns right, pitch looks down."""

    yaw: float = 0.0
    pitch: float = 0.0

    def turn(self, right: float, up: float) -> None:
        self.yaw += right
        self.pitch = limit_pitch(self.pitch - up)
