"""What a character reports about its last step."""

from dataclasses import dataclass, field
from enum import StrEnum

from ...world import Body, Vec3


class Mode(StrEnum):
    """What a character is doing. Each member is also a string. Later versions may add members."""

    GROUNDED = "grounded"
    """It stands or walks on the ground."""
    AIRBORNE = "airborne"
    """It is jumping or falling."""
    SLIDING = "sliding"
    """It is falling along a face that cannot be stood on, or sliding down a wall."""
    MANTLING = "mantling"
    """It is climbing onto a ledge."""
    HANGING = "hanging"
    """It hangs from a ledge, and may shimmy along it."""
    CLIMBING = "climbing"
    """It is on a ladder."""
    SWIMMING = "swimming"
    """It is in water that is deeper than its chest."""


class EventKind(StrEnum):
    """What can happen in a step. Each member is also a string. Later versions may add members."""

    JUMPED = "jumped"
    """The character took off in a jump."""
    BUMPED_HEAD = "bumped_head"
    """A ceiling ended its rise."""
    LANDED = "landed"
    """It came down on the ground."""
    STEPPED = "stepped"
    """It was lifted onto a step."""
    MANTLE_STARTED = "mantle_started"
    """It caught a ledge."""
    MANTLE_FINISHED = "mantle_finished"
    """It stands on top of the ledge. Letting go has no event: `mode` changes."""
    CRUSHED = "crushed"
    """A moving body leaves it no room. This comes on every such tick, and only then may the capsule
    overlap something. Respawn the character, or move the body back.
    """
    ENTERED = "entered"
    """Some part of the capsule has come into a trigger."""
    EXITED = "exited"
    """It is no longer in a trigger, whatever the cause. Every `entered` gets one in the end."""


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a step."""

    kind: EventKind
    """What happened."""
    speed: float = 0.0
    """For `landed`, how fast the character fell, relative to the ground."""
    height: float = 0.0
    """For `stepped`, how much higher the new ground is."""
    body: Body | None = None
    """For `entered` and `exited`, the trigger. It may have been removed from the world."""


@dataclass(frozen=True, slots=True)
class Ground:
    """What the character stands on."""

    normal: Vec3
    """The ground's normal. On the edge of a step it points straight up, as on the treads."""
    point: Vec3
    """The point where the capsule rests."""
    body: Body
    """The body that is stood on."""
    face: int | None = field(default=None, compare=False)
    """The index of the triangle that is stood on, as in `Hit`."""


@dataclass(frozen=True, slots=True)
class Mantle:
    """A climb that is under way, for animating it."""

    progress: float
    """How much of the climb is done, from 0 to 1."""
    edge: Vec3
    """The point on the ledge's edge in front of the character."""
    facing: Vec3
    """The horizontal direction toward the wall, with length 1."""
    body: Body
    """The body that is climbed."""


@dataclass(frozen=True, slots=True)
class Hold:
    """Where a character holds on to a ledge or a ladder, for animating it."""

    point: Vec3
    """The point between the hands: on the ledge's edge, or on the ladder at shoulder height."""
    facing: Vec3
    """The horizontal direction toward the ledge or the ladder, with length 1."""
    body: Body
    """The body that is held."""


@dataclass(frozen=True, slots=True)
class Push:
    """What a character did in a step to a body with a `mass`, for the engine that moves it."""

    body: Body
    """The body that was pushed, or stood on."""
    point: Vec3
    """Where in the world the impulse acts."""
    impulse: Vec3
    """The impulse on the body, in newton-seconds."""
