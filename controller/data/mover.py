"""What one tick works on: the intent, the lasting state, the tick's result and scratch space."""

from typing import NamedTuple

from ...world.collision.filter import Filter
from ...world.collision.overlaps import ContactRow
from ...world.collision.passage import Passage, Waypoint
from ...world.collision.tables import Geometry
from ...world.jit.compiling import compiled
from ...world.jit.records import Record, Table
from ...world.math.plane_solver import Plane
from ...world.math.vec3 import Vec3
from .intent import Command, IntentRow
from .params import Params
from .state import State
from .trace import TraceRow

MAX_CONTACTS = 16
MAX_NEIGHBORS = 2048  # Within one tick's reach. Any more are passed through.
MAX_WAYPOINTS = 1024  # More than a tick has substeps.
MAX_CONSTRAINTS = 32  # A slide's walls times its floors.

# Bits of `TickResult.events`, in the order of `EventKind`. The last stands for all trigger events.
JUMPED, BUMPED_HEAD, LANDED, STEPPED, MANTLE_STARTED, MANTLE_FINISHED, CRUSHED, CROSSED = (
    1 << bit for bit in range(8)
)


class TickResult(Record):
    """What one tick found. The next starts afresh."""

    events: int
    landing_speed: float
    step_rise: float
    sidestep: float  # Metres that it has gone aside in order to stand up.
    turn: float
    deflection: Vec3  # The velocity at which other bodies pushed or held it, against its base.
    push_time: float  # The tick's length if it touched a loose body, and otherwise 0.
    push_velocity: Vec3  # At which it then tried to move.
    filter: Filter  # What the gate's queries see at this point of the tick.
    work: int  # Triangles that queries have tested.
    sweep_work: int  # What a sweep adds to that: as much as the last overlap query did.
    contact_count: int
    trace_count: int
    neighbor_count: int
    passage: Passage


class ContactPlane(Record):
    """Something that a slide has touched."""

    point: Vec3
    normal: Vec3
    body: int
    face: int
    velocity: Vec3  # Of that body at the point, relative to the character's base.
    kind: int  # A `SupportKind` for a floor that a walk follows. Anything else has NONE.
    max_height: float  # How high it may push the feet.


class Presence(Record):
    """Where the world keeps what it knows of a character."""

    capsule: int  # Its row of the capsules, or NONE unless it is solid.
    ignored: int  # As in `Filter`.
    tokens: int  # As in `Whereabouts`.


class NeighborRow(Record):
    capsule: int
    feet: Vec3  # Where in the world it counts as being.
    rides_along: bool  # Its base carries it as this character's does.


class CharacterRow(Record):
    state: State
    result: TickResult
    params: int  # Its row of `shared_params`.
    presence: Presence
    intent: IntentRow  # These two are for the step of a crowd.
    next: int  # The row that steps after this one.


class CharacterTables(NamedTuple):
    """Many characters. Row `n` owns the `MAX_CONTACTS` contacts from `n * MAX_CONTACTS` on."""

    rows: Table[CharacterRow]
    contacts: Table[ContactRow]


class Scratch(NamedTuple):
    """Working space that means nothing between ticks. Each thread has its own."""

    planes: Table[ContactPlane]  # The last slide's.
    overlaps: Table[ContactRow]  # The last overlap query's.
    constraints: Table[Plane]  # For the plane solver.
    neighbors: Table[NeighborRow]
    waypoints: Table[Waypoint]


class Mover(NamedTuple):
    """One character during one tick. It is the first argument of every stage."""

    intent: Command
    world: Geometry  # Only query/gate.py reads this.
    state: State
    params: Params
    presence: Presence
    result: TickResult
    contacts: Table[ContactRow]
    planes: Table[ContactPlane]
    overlaps: Table[ContactRow]
    constraints: Table[Plane]
    neighbors: Table[NeighborRow]
    waypoints: Table[Waypoint]
    trace: Table[TraceRow]  # It has no rows unless tracing is on.


@compiled
def gravity_of(mover: Mover) -> float:
    """None while crushed: the floor may be inside the capsule then, and could not stop a fall."""
    return 0.0 if mover.state.crushed else mover.params.gravity * mover.intent.gravity_scale
