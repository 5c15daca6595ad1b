"""The state of some bodies: as rows to put back as they are, and as named fields to store."""

from functools import cached_property

import numpy as np

from ..body import SHORTEST_MOVE, Body
from ..collision.body_tree import fit_leaf, fit_leaves, set_pose
from ..collision.store import TELEPORTS, Store
from ..collision.tables import BodyRow, Geometry
from ..inputs.checks import MAX_COORDINATE, MAX_DT
from ..jit.compiling import entry
from ..jit.records import Record, Table
from ..math.transform import IDENTITY, Quaternion
from ..math.vec3 import Vec3
from ..options import MAX_FRICTION, MAX_MASS, MAX_SURFACE_SPEED
from .census import Census, Roll
from .columns import UNIT, Columns
from .envelope import damaged


class BodyState(Record):
    """What is stored of a body. Its velocities follow from its last move, to the bit."""

    slot: int
    teleports: int
    position: Vec3
    rotation: Quaternion
    surface_velocity: Vec3
    trigger: bool
    water: bool
    gravity: Vec3
    pulls_to_center: bool
    ladder: bool
    one_way: bool
    friction: float
    mass: float
    move_seconds: float  # 0 if it stood still in the last step. The rest is then at its default.
    previous_position: Vec3
    previous_rotation: Quaternion


def _default() -> bytes:
    state = Table.of(BodyState)[0]
    state.rotation = state.previous_rotation = IDENTITY
    state.friction = 1.0
    return bytes(state.memory)


_RANGES = {
    "teleports": (0, TELEPORTS - 1),
    "position": (-MAX_COORDINATE, MAX_COORDINATE),
    "previous_position": (-MAX_COORDINATE, MAX_COORDINATE),
    "surface_velocity": (-MAX_SURFACE_SPEED, MAX_SURFACE_SPEED),
    "gravity": UNIT,
    "friction": (0, MAX_FRICTION),
    "mass": (0, MAX_MASS),
    "move_seconds": (0, MAX_DT),
}
_STATES = Columns(BodyState, _default(), _RANGES, ("slot",))
_AT_REST, _SPANS, _SECONDS = _STATES.words(_default()), _STATES.spans, _STATES.at("move_seconds")
# For each number of a `BodyState`, where a `BodyRow` has it. A transform starts with its position.
_SOURCE_OF = {
    "slot": "generation", "teleports": "generation",
    "position": "transform", "previous_position": "previous_transform",
}  # fmt: skip
_SOURCES = [
    BodyRow.fields[_SOURCE_OF.get(name, name)].offset // 8 + part
    for name, field in BodyState.fields.items()
    for part in range(field.size // 8)
]


class Group:
    """Some bodies, and the state that they were in when this was made."""

    def __init__(self, roll: Roll) -> None:
        self.roll, self._rows = roll, roll.store.body_words()[roll.slots]

    def put_back(self) -> None:
        roll = self.roll
        roll.store.body_words()[roll.slots] = self._rows
        fit_leaves.run(roll.store.geometry, roll.table)

    @cached_property
    def fields(self) -> dict[str, bytes]:
        states = self._rows[:, _SOURCES]
        states[:, _STATES.at("teleports")] &= TELEPORTS
        states[states[:, _SECONDS] == 0, _SECONDS:] = _AT_REST[:, _SECONDS:]
        return _STATES.store(states)


def still_group(census: Census) -> Group:
    """The bodies that are not `moving`, as they are now. Most often they are as they were."""
    edits = census.registry.store.still_edits
    if census.last_still is None or census.last_still[0] != edits:
        census.last_still = edits, Group(census.still)
    return census.last_still[1]


def read_states(fields: dict[str, bytes], count: int, moving: bool) -> np.ndarray:
    """Rows of `BodyState`, with no slots yet. Raises ValueError."""
    states = _STATES.load(fields, count)
    numbers = states.view(np.float64)
    check_rotations(numbers[:, _SPANS["rotation"]])
    check_rotations(numbers[:, _SPANS["previous_rotation"]])
    seconds = numbers[:, _SECONDS]
    if ((seconds > 0) & (seconds < (SHORTEST_MOVE if moving else np.inf))).any():
        damaged("a body makes a move that it cannot")
    _check_options(states)
    return states


def _check_options(states: np.ndarray) -> None:
    trigger, water, to_center, ladder, one_way = (
        states[:, _STATES.at(name)] != 0
        for name in ("trigger", "water", "pulls_to_center", "ladder", "one_way")
    )
    pull = np.linalg.norm(states.view(np.float64)[:, _SPANS["gravity"]], axis=1)
    if ((pull != 0) & (np.abs(pull - 1) > 1e-6)).any():
        damaged("a direction of gravity is not of length 1")
    if np.where(trigger, ladder | one_way, water | to_center | (pull != 0)).any():
        damaged("a body has options that contradict each other")


def prepare_bodies(store: Store, bodies: list[Body], states: np.ndarray) -> None:
    """For the options that they are about to get. Raises ValueError for an open trigger."""
    trigger, one_way = (states[:, _STATES.at(name)] != 0 for name in ("trigger", "one_way"))
    for index in np.flatnonzero(trigger | one_way).tolist():
        store.prepare(bodies[index]._rows, trigger[index], one_way[index])


def check_rotations(rotations: np.ndarray) -> None:
    if not (np.abs(np.einsum("ij,ij->i", rotations, rotations) - 1) < 1e-6).all():
        damaged("a rotation is not of length 1")


def apply_states(roll: Roll, states: np.ndarray) -> list[Body]:
    """Returns the bodies that moved in the last step."""
    states[:, 0], table = roll.slots, Table.of(BodyState, len(states))
    table.memory[:] = states.tobytes()
    _place_all.run(roll.store.geometry, table)
    seconds = states.view(np.float64)[:, _SECONDS]
    return [roll.bodies[index] for index in np.flatnonzero(seconds).tolist()]


@entry
def _place_all(geometry: Geometry, states: Table[BodyState]) -> None:
    for index in range(len(states)):
        state = states[index]
        body = geometry.bodies[state.slot]
        body.trigger, body.water, body.gravity = state.trigger, state.water, state.gravity
        body.pulls_to_center, body.ladder = state.pulls_to_center, state.ladder
        body.one_way, body.friction, body.mass = state.one_way, state.friction, state.mass
        body.surface_velocity = state.surface_velocity
        body.generation = body.generation & ~TELEPORTS | state.teleports
        set_pose(geometry, state.slot, state.previous_position, state.previous_rotation, 0.0)
        set_pose(geometry, state.slot, state.position, state.rotation, state.move_seconds)
        fit_leaf(geometry, state.slot)
