"""All that a character keeps from one tick to the next. Each mode has a record of its own.

Its places and directions are in the character's frame, unless a comment says otherwise.
"""

from typing import NamedTuple

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.jit.records import Record, Table
from ...world.math.transform import IDENTITY, Quaternion
from ...world.math.vec3 import UP, ZERO, Vec3
from .frame import WORLD_FRAME, FrameState

# The values of `State.mode`. Each has a file of its own, and a line in the dispatch in tick.py.
WALK, AIR, MANTLE, HANG, CLIMB, SWIM = range(6)
# The values of `State.passing`: which loose bodies it passes through. See loose/passing.py.
PASSES_NONE, PASSES_BUT_GROUND, PASSES_ALL = range(3)

LONG_AGO = 1e9  # Seconds since something that has not happened, or has been used up.
INSTANT = 1e-9  # Seconds. Sums of ticks round, and a window must not gain or lose a tick by it.


class Support(NamedTuple):
    point: Vec3
    normal: Vec3  # Of the plane that the velocity lies in.
    body: int


class Anchor(NamedTuple):
    """The character's place on the body that carries it, in that body's frame."""

    body: int
    generation: int
    point: Vec3  # The centre of the capsule's lower end, which a tilting deck leaves in place.
    forward: Vec3  # Where the +Z of the character's frame was.


NO_SUPPORT = Support(ZERO, UP, NONE)
NO_ANCHOR = Anchor(NONE, 0, ZERO, ZERO)


class WalkState(Record):
    foothold: Support  # The last ground that was not the flank of an obstacle.
    on_flank: bool
    stairs_left: float  # Metres to walk before the last riser is forgotten.
    sinking: bool  # Gravity, and not snapping, takes it down to its ground. See moves/sink.py.
    sink_speed: float
    face: int  # Of the ground.


class ProgressState(Record):
    """How a walk has fared under its present push. See moves/progress.py."""

    wish: Vec3
    last_stride: Vec3  # Level. Standing still is no stride.
    speed: float  # What the walk itself has left it with.
    travel: Vec3  # The sum of the strides since `reversals` was 0.
    reversals: int


class AirState(Record):
    sliding: bool  # On a face that cannot be stood on.
    tuck: float  # How far crouching has lifted the feet since the ground was left.


class JumpState(Record):
    since_grounded: float
    since_press: float
    since_takeoff: float
    held: bool
    pending: bool  # `Character.jump` was called since the last tick.
    can_cut: bool
    air_jumps_used: int


class WallState(Record):
    """The wall beside the character, and the last kick off one. See moves/wall.py."""

    touch: Support
    since_touch: float
    sliding: bool
    kicked_at: Vec3
    kick_normal: Vec3  # It is zero if there has been no kick since the ground was left.


class MantleState(Record):
    """Hanging and climbing also keep their hold in `edge` and `facing`. See moves/hold.py."""

    progress: float
    landing: Vec3  # These three are in the frame of the ledge.
    edge: Vec3
    facing: Vec3
    crouch_held: bool
    grab_wait: float
    since_wall_contact: float
    run_up_speed: float  # Before the last wall was touched.


class ClimbState(Record):
    lead: float  # Metres that it may still go down from a top, to get to the ladder below.


class SearchState(Record):
    """How far the search for a way out has got. See collide/unstick.py."""

    attempt: int
    direction: int
    distance: float
    closed: int  # A bit for each direction that is done with.
    found: bool
    way: Vec3  # The best so far.
    shortest: float


class VisualState(Record):
    """How far what is drawn trails the capsule. See smoothing.py."""

    position: Vec3
    step_lag: float
    body_lag: Vec3
    head_lag: float
    mantle_offset: Vec3


class PushState(Record):
    """How a solid character presses on its neighbours."""

    wish: Vec3  # The level velocity that its player asked for.
    shove: Vec3  # What its neighbours add to that.
    claim: Vec3  # What walls and those in front leave of both. Those behind make way for it.
    backing: float  # The mass of the heaviest that shoves it, directly or through others.
    parting_ticks: int  # For how long it has been inside another, or on top of one.
    held_back: float  # The share of its base's last move that it could not follow.
    taken_out: bool  # Its body has been removed from the world.


class UpState(Record):
    """Which up the frame should have, and how what is drawn follows it. See moves/turn_up.py."""

    assigned: Vec3  # In the world. It holds outside gravity zones.
    body: int  # The gravity zone that it is in.
    lag: Vec3  # The turn from the capsule to what is drawn: the axis, as long as the angle.
    lag_rate: Vec3
    visual_rotation: Quaternion  # In the world.


class State(Record):
    mode: int
    position: Vec3
    velocity: Vec3  # Relative to `base_velocity`.
    base_velocity: Vec3  # Of the ground. In the air, what was kept of it on leaving.
    radius: float
    height: float
    current_skin: float  # The skin, or less where the character was put into a tighter place.
    grounded: bool  # Permits a jump. It differs from the walk mode only with the naive check.
    ground: Support
    anchor: Anchor
    just_placed: bool
    crushed: bool
    passing: int
    seen_moves: int  # The world's counts at the last tick.
    seen_edits: int

    frame: FrameState
    up: UpState
    walk: WalkState
    progress: ProgressState
    air: AirState
    jump: JumpState
    wall: WallState
    mantle: MantleState
    climb: ClimbState
    search: SearchState
    visual: VisualState
    push: PushState


@compiled
def is_holding(state: State) -> bool:
    """Do the hands hold on to the anchor's body?"""
    return state.mode == MANTLE or state.mode == HANG or state.mode == CLIMB


def just_placed_state() -> bytes:
    """The state of a character that was put somewhere at rest, and remembers nothing."""
    state = Table.of(State)[0]
    state.mode, state.just_placed, state.ground, state.anchor = AIR, True, NO_SUPPORT, NO_ANCHOR
    state.jump.since_grounded = state.jump.since_press = state.jump.since_takeoff = LONG_AGO
    state.walk.foothold = state.wall.touch = NO_SUPPORT
    state.mantle.since_wall_contact = LONG_AGO
    state.walk.face = NONE
    state.frame.transform, state.frame.rotation = WORLD_FRAME, IDENTITY
    state.up.assigned, state.up.body, state.up.visual_rotation = UP, NONE, IDENTITY
    return bytes(state.memory)
