"""All that a character keeps from one tick to the next. Each mode has a record of its own."""

from typing import NamedTuple

from ...world.collision.tables import NONE
from ...world.jit.records import Record
from ...world.math.vec3 import UP, ZERO, Vec3

# The values of `State.mode`. Each has a file in moves/, and a line in the dispatch in tick.py.
WALK, AIR, MANTLE = range(3)

LONG_AGO = 1e9  # Seconds since something that has not happened, or has been used up.


class Support(NamedTuple):
    point: Vec3
    normal: Vec3  # Of the plane that the velocity lies in.
    body: int


class Anchor(NamedTuple):
    """The character's place on the body that carries it, in that body's frame."""

    body: int
    generation: int
    point: Vec3  # The centre of the capsule's lower end, which a tilting deck leaves in place.
    forward: Vec3  # Where the world's +Z was.


NO_SUPPORT = Support(ZERO, UP, NONE)
NO_ANCHOR = Anchor(NONE, 0, ZERO, ZERO)


class WalkState(Record):
    stairs_left: float  # Metres to walk before the last riser is forgotten.
    on_edge: bool  # Resting on an edge, with the centre over a real drop.
    sink_speed: float  # How fast gravity lets it roll off that edge.


class AirState(Record):
    sliding: bool  # On a face that cannot be stood on.
    wall_normal: Vec3  # The horizontal normals of the last two faces that it slid on, or zero.
    other_wall_normal: Vec3
    since_other_wall: float


class JumpState(Record):
    since_grounded: float
    since_press: float
    since_takeoff: float
    held: bool
    pending: bool  # `Character.jump` was called since the last tick.
    can_cut: bool
    cut_floor: float  # The upward speed that a lift gave, which releasing jump leaves alone.


class MantleState(Record):
    progress: float
    landing: Vec3  # These three are in the frame of the ledge.
    edge: Vec3
    facing: Vec3
    grab_wait: float
    since_wall_contact: float
    run_up_speed: float  # Before the last wall was touched.


class VisualState(Record):
    """How far what is drawn trails the capsule. See smoothing.py."""

    position: Vec3
    step_lag: float
    body_lag: Vec3
    head_lag: float
    mantle_offset: Vec3


class State(Record):
    mode: int
    position: Vec3
    velocity: Vec3  # Relative to `base_velocity`.
    base_velocity: Vec3  # Of the ground, until the end of the tick that leaves it.
    radius: float
    height: float
    current_skin: float  # The skin, or less where the character was put into a tighter place.
    grounded: bool  # Permits a jump. It differs from the walk mode only with the naive check.
    ground: Support
    anchor: Anchor
    just_placed: bool
    crushed: bool
    seen_moves: int  # The world's counts at the last tick.
    seen_edits: int

    walk: WalkState
    air: AirState
    jump: JumpState
    mantle: MantleState
    visual: VisualState
