"""Where the player looks."""

from dataclasses import dataclass

from .clock import MAX_FRAME_TIME

MAX_PITCH = 89.0
_KEY_TURN_RATE = 120.0  # Degrees a second.


def limit_pitch(pitch: float) -> float:
    return min(max(pitch, -MAX_PITCH), MAX_PITCH)


def key_turn(direction: tuple[float, float], frame_time: float) -> tuple[float, float]:
    """The degrees right and up by which the look keys turn the view in one frame."""
    degrees = _KEY_TURN_RATE * min(frame_time, MAX_FRAME_TIME)
    return direction[0] * degrees, direction[1] * degrees


@dataclass
class Look:
    """Degrees, as Ursina's `rotation_y` and `rotation_x`: yaw turns right, pitch looks down."""

    yaw: float = 0.0
    pitch: float = 0.0

    def turn(self, right: float, up: float) -> None:
        self.yaw += right
        self.pitch = limit_pitch(self.pitch - up)
