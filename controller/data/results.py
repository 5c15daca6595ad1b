"""What a character reports about its last step."""

from dataclasses import dataclass
from enum import StrEnum

from ...world import Body, Vec3


class Mode(StrEnum):
    """Later versions may add members."""

    GROUNDED = "grounded"
    AIRBORNE = "airborne"
    SLIDING = "sliding"
    MANTLING = "mantling"


class EventKind(StrEnum):
    """Later versions may add members."""

    JUMPED = "jumped"
    BUMPED_HEAD = "bumped_head"
    LANDED = "landed"
    STEPPED = "stepped"
    MANTLE_STARTED = "mantle_started"
    MANTLE_FINISHED = "mantle_finished"
    CRUSHED = "crushed"


@dataclass(frozen=True, slots=True)
class Event:
    kind: EventKind
    speed: float = 0.0  # Of `landed`: how fast the character fell, relative to the ground.
    height: float = 0.0  # Of `stepped`: how much higher the new support is.


@dataclass(frozen=True, slots=True)
class Ground:
    """What the character stands on."""

    normal: Vec3  # On a stair's edge this is straight up, like the treads.
    point: Vec3
    body: Body


@dataclass(frozen=True, slots=True)
class Mantle:
    """A climb that is under way, for animating it."""

    progress: float  # 0 to 1.
    edge: Vec3  # The point on the lip in front of the character.
    facing: Vec3  # Level, of length 1, toward the wall.
    body: Body
