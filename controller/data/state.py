"""What the tick works on. The command, the lasting state and one tick's report are kept apart."""

import math
from typing import TYPE_CHECKING, NamedTuple

from ...world.collision.overlaps import ContactRow
from ...world.collision.tables import NONE, Geometry
from ...world.jit.records import Record, Table
from ...world.math.plane_solver import Plane
from ...world.math.vec3 import UP, ZERO, Vec3
from .fields import describe
from .intent import Command
from .settings import Settings
from .trace import TraceRow

LONG_AGO = 1e9  # Seconds since something that has not happened, or has been used up.

# Bits of `TickResult.events`, in the order of `EventKind`.
JUMPED, BUMPED_HEAD, LANDED, STEPPED, MANTLE_STARTED, MANTLE_FINISHED, CRUSHED = (
    1 << bit for bit in range(7)
)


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


class Climb(NamedTuple):
    """A mantle's places, in the frame of the ledge."""

    landing: Vec3
    edge: Vec3
    facing: Vec3


NO_SUPPORT = Support(ZERO, UP, NONE)
NO_ANCHOR = Anchor(NONE, 0, ZERO, ZERO)


class State(Record):
    """All that lasts from one tick to the next."""

    position: Vec3
    velocity: Vec3  # Relative to `base_velocity`.
    base_velocity: Vec3  # Of the ground, until the end of the tick that leaves it.
    radius: float
    height: float
    current_skin: float  # The skin, or less where the character was put into a tighter place.
    just_placed: bool
    crushed: bool
    seen_moves: int  # The world's counts at the last tick.
    seen_edits: int

    supported: bool  # What movement goes by.
    grounded: bool  # What is reported, and permits a jump. Only the naive check parts the two.
    ground: Support
    anchor: Anchor
    stairs_left: float  # Metres to walk before the last riser is forgotten.
    on_edge: bool  # Resting on an edge, with the centre over a real drop.
    sink_speed: float  # How fast gravity lets it roll off that edge.
    sliding: bool  # In the air, on a face that cannot be stood on.
    barrier: Vec3  # The level normals of the last two faces that it slid on, or zero.
    other_barrier: Vec3
    other_barrier_age: float

    air_time: float
    since_jump_press: float
    since_takeoff: float
    jump_held: bool
    jump_pending: bool  # `Character.jump` was called since the last tick.
    can_cut: bool
    cut_floor: float  # The upward speed that a lift gave, which releasing jump leaves alone.

    mantling: bool
    mantle_progress: float
    climb: Climb
    grab_wait: float
    since_wall_contact: float
    run_up_speed: float  # Before the last wall was touched.

    step_lag: float  # How far what is drawn trails the body: see smoothing.py.
    body_lag: Vec3
    head_lag: float
    mantle_offset: Vec3
    visual_position: Vec3


class TickResult(Record):
    """What one tick found. The next starts afresh."""

    events: int
    landing_speed: float
    step_rise: float
    turn: float
    touch_count: int
    head_start: Vec3  # How far moving bodies pushed before the character's own move.
    tracing: bool
    trace_count: int


if TYPE_CHECKING:
    _PlainSettings = Settings
else:

    class _PlainSettings:
        __annotations__ = {
            field.name: type(field.default)
            for field in describe(Settings)
            if field.kind != "choice"
        }


class Params(Record, _PlainSettings):
    """The settings as compiled code sees them: all numbers and switches, and these."""

    min_ground_y: float  # The least upward part of a walkable normal.
    min_ledge_y: float
    any_touch_grounds: bool
    equal_step_rays: bool
    keeps_platform_rise: bool
    keeps_platform_velocity: bool

    def take(self, settings: Settings) -> None:
        # The slack lets a face pass that was built at exactly the limit.
        values = vars(settings) | {
            "min_ground_y": math.cos(math.radians(settings.max_slope)) - 1e-9,
            "min_ledge_y": math.cos(math.radians(settings.ledge_max_slope)) - 1e-9,
            "any_touch_grounds": settings.ground_check == "contact",
            "equal_step_rays": settings.step_check == "equal_rays",
            "keeps_platform_rise": settings.platform_velocity != "none",
            "keeps_platform_velocity": settings.platform_velocity == "all",
        }
        for name, field in self.fields.items():
            field.__set__(self, values[name])


class Buffers(NamedTuple):
    """One character's tables. Python allocates them, and the tick only fills them."""

    state: Table[State]
    params: Table[Params]
    result: Table[TickResult]
    touched: Table[ContactRow]
    found: Table[ContactRow]
    planes: Table[Plane]
    trace: Table[TraceRow]


class Mover(NamedTuple):
    """The one argument that every stage takes."""

    world: Geometry
    intent: Command
    state: State
    params: Params
    result: TickResult
    touched: Table[ContactRow]  # For `Character.contacts`.
    found: Table[ContactRow]  # Scratch: the last overlap's contacts, or the last walk's walls.
    planes: Table[Plane]  # Scratch for the solver.
    trace: Table[TraceRow]
