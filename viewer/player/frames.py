"""Converts between the world and a character's frame, in which its up is +Y."""

from ...controller import Character
from ...world import Quaternion, Vec3
from ...world.math.pose import Pose, rotated
from ...world.math.transform import IDENTITY
from ...world.math.vec3 import ZERO


def to_frame(character: Character, vector: Vec3) -> Vec3:
    rotation = character.rotation
    return vector if rotation == IDENTITY else Pose(ZERO, rotation).to_local(vector)


def from_frame(character: Character, vector: Vec3) -> Vec3:
    rotation = character.rotation
    return vector if rotation == IDENTITY else rotated(rotation, vector)


def own_velocity(character: Character) -> Vec3:
    return to_frame(character, character.velocity)


def set_own_velocity(character: Character, velocity: Vec3) -> None:
    character.velocity = from_frame(character, velocity)


def across(vector: Vec3, up: Vec3) -> Vec3:
    """The part of a vector that is level for a character with this up."""
    return vector - up * vector.dot(up)


def between(earlier: Quaternion, later: Quaternion, blend: float) -> Quaternion:
    """A frame as it is drawn between two ticks."""
    if earlier == later:
        return later
    return Pose(ZERO, earlier).toward(Pose(ZERO, later), blend).rotation
