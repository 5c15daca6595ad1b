"""The character as Python sees it: checks what comes in, and runs the compiled tick."""

import struct
from collections.abc import Callable
from dataclasses import dataclass, field

from ..world import Body, Contact, Vec3, World
from ..world.body import Numbers
from ..world.collision.overlaps import ContactRow
from ..world.inputs import checks
from ..world.jit.compiling import load_all
from ..world.jit.records import Table
from ..world.math.plane_solver import Plane
from ..world.math.transform import direction_to_world, point_to_world
from ..world.math.vec3 import ZERO, horizontal, with_y
from .data.intent import Intent
from .data.results import Event, EventKind, Ground, Mantle, Mode
from .data.settings import Settings
from .data.state import LONG_AGO, NO_ANCHOR, NO_SUPPORT, Buffers, Params, State, TickResult
from .data.trace import TraceRow
from .ground.slope import planar_velocity, project_keep_speed, rise_along
from .moves.jump import launch, take_off
from .moves.mantle import let_go
from .tick import tick

MAX_SPEED = 1e5  # Metres a second.
MAX_JUMP_HEIGHT = 1e4  # Metres.
MIN_DT = 1e-9  # Seconds. A shorter one does nothing, like one of 0.
MAX_CONTACTS = 16
MAX_TRACED = 256


def warm_up(progress: Callable[[float], object] | None = None) -> None:
    """Compile now, or load what an earlier run compiled, and not on first use.

    While it really compiles, `progress` is called many times with a share from 0 to 1.
    """
    load_all(progress)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A character's whole state, but not its settings. Opaque, and not for storing in files."""

    _tables: tuple[bytes, ...] = field(repr=False)


class Character:
    """An upright capsule that walks, jumps and climbs in a `World`. Its position is its feet."""

    def __init__(
        self, world: World, settings: Settings | None = None, *, position: Numbers = ZERO
    ) -> None:
        if not isinstance(world, World):
            checks.refuse("world", "a World", world)
        self._world = world
        self._memory = Buffers(
            state=Table.of(State),
            params=Table.of(Params),
            result=Table.of(TickResult),
            touched=Table.of(ContactRow, MAX_CONTACTS),
            found=Table.of(ContactRow, MAX_CONTACTS),
            planes=Table.of(Plane, MAX_CONTACTS),
            trace=Table.of(TraceRow, MAX_TRACED),
        )
        self._state, self._result = self._memory.state[0], self._memory.result[0]
        self._state_bytes = self._memory.state.memory
        self.settings = Settings() if settings is None else settings
        self._state.radius, self._state.height = self._settings.radius, self._settings.height
        self.teleport(position)

    def step(self, intent: Intent, dt: float) -> None:
        """Advance by `dt` seconds. Call `World.step` first."""
        if type(intent) is not Intent and not isinstance(intent, Intent):
            checks.refuse("intent", "an Intent", intent)
        if type(dt) is not float or not MIN_DT <= dt <= checks.MAX_DT:
            dt = checks.seconds(dt)
            if dt < MIN_DT:
                return
        world = self._world
        tick.run(
            world._store.geometry, self._memory, intent._command, dt, world._moves, world._edits
        )

    @property
    def world(self) -> World:
        return self._world

    @property
    def settings(self) -> Settings:
        """Assign new ones between steps. They take effect on the next."""
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        if not isinstance(settings, Settings):
            checks.refuse("settings", "a Settings", settings)
        self._memory.params[0].take(settings)
        self._settings = settings

    @property
    def position(self) -> Vec3:
        return _new(Vec3, _read_vector(self._state_bytes, _POSITION))

    @property
    def grounded(self) -> bool:
        return self._state_bytes[_GROUNDED] != 0

    @property
    def velocity(self) -> Vec3:
        """Relative to the ground while on it. Assigning one that rises more leaves the ground."""
        return self._state.velocity

    @velocity.setter
    def velocity(self, velocity: Numbers) -> None:
        new = checks.vector("velocity", velocity, MAX_SPEED)
        self._set_velocity(new, lifts_off=new.y > max(self.velocity.y, 0))

    @property
    def mode(self) -> Mode:
        state = self._state
        if state.mantling:
            return Mode.MANTLING
        if state.supported:
            return Mode.GROUNDED
        return Mode.SLIDING if state.sliding else Mode.AIRBORNE

    @property
    def ground(self) -> Ground | None:
        support = self._state.ground
        body = self._body(support.body)
        return body and Ground(support.normal, support.point, body)

    @property
    def mantle(self) -> Mantle | None:
        state = self._state
        body = self._body(state.anchor.body) if state.mantling else None
        if body is None:
            return None
        transform, climb = body._row().transform, state.climb
        facing = horizontal(direction_to_world(transform, climb.facing)).normalized()
        return Mantle(state.mantle_progress, point_to_world(transform, climb.edge), facing, body)

    @property
    def contacts(self) -> tuple[Contact, ...]:
        """What the last step touched, the ground included."""
        touched = (self._memory.touched[row].contact for row in range(self._result.touch_count))
        return tuple(
            Contact(each.point, each.normal, each.depth, body)
            for each in touched
            if (body := self._body(each.body))
        )

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in the last step."""
        result, bits = self._result, self._result.events
        if not bits:
            return ()
        return tuple(
            Event(
                kind,
                speed=result.landing_speed if kind is EventKind.LANDED else 0.0,
                height=result.step_rise if kind is EventKind.STEPPED else 0.0,
            )
            for bit, kind in enumerate(EventKind)
            if bits >> bit & 1
        )

    @property
    def turn(self) -> float:
        """The degrees by which the ground turned it in the last step. Positive is to the right."""
        return self._result.turn

    @property
    def radius(self) -> float:
        """The capsule's now. It follows the settings as soon as there is room."""
        return self._state.radius

    @property
    def height(self) -> float:
        """The capsule's now. It follows the settings and the crouch as soon as there is room."""
        return self._state.height

    @property
    def crouched(self) -> bool:
        return self._state.height < self._settings.height

    @property
    def visual_position(self) -> Vec3:
        """Where to draw the feet: smooth over steps, and moving during a mantle."""
        return self._state.visual_position

    @property
    def visual_height(self) -> float:
        """How tall to draw it, above `visual_position`: eased while crouching and rising."""
        return self._state.height + self._state.head_lag

    def add_impulse(self, velocity: Numbers) -> None:
        """Add to the velocity. An upward impulse leaves the ground."""
        change = checks.vector("velocity", velocity, MAX_SPEED)
        total = checks.vector("velocity after the impulse", self.velocity + change, MAX_SPEED)
        self._set_velocity(total, lifts_off=change.y > 0)

    def jump(self, height: float | None = None) -> None:
        """Jump now, even in the air. It uses up a buffered press, and one in the next step."""
        height = self._settings.jump_height if height is None else height
        height = checks.number("height", height, 0, MAX_JUMP_HEIGHT)
        let_go(self._state)
        take_off(self._state, self._memory.params[0], height)
        self._state.jump_pending = True

    def teleport(self, position: Numbers) -> None:
        """Put the feet there, at rest. The next step gets it out of anything that is in the way."""
        state = self._state
        state.position = state.visual_position = checks.vector("position", position)
        launch(state)
        state.velocity = state.base_velocity = ZERO
        state.mantle_offset = state.body_lag = ZERO
        state.step_lag = state.head_lag = state.stairs_left = state.grab_wait = 0.0
        state.since_jump_press = state.since_takeoff = state.since_wall_contact = LONG_AGO
        state.ground, state.anchor, state.current_skin = NO_SUPPORT, NO_ANCHOR, self._settings.skin
        state.mantling = state.sliding = state.crushed = state.jump_pending = False
        state.just_placed, state.seen_moves = True, self._world._moves

    def snapshot(self) -> Snapshot:
        return Snapshot(tuple(bytes(memory) for memory in self._saved_memory()))

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot. In the same world, the same intents then give the same bits."""
        if not isinstance(snapshot, Snapshot):
            checks.refuse("snapshot", "what snapshot() returned", snapshot)
        tracing = self._result.tracing
        for memory, saved in zip(self._saved_memory(), snapshot._tables, strict=True):
            memory[:] = saved
        self._result.tracing, self._result.trace_count = tracing, 0

    def _saved_memory(self) -> tuple[memoryview, ...]:
        return self._memory.state.memory, self._memory.result.memory, self._memory.touched.memory

    def _set_velocity(self, velocity: Vec3, *, lifts_off: bool) -> None:
        state = self._state
        if velocity == state.velocity:
            return
        let_go(state)
        if lifts_off:
            launch(state)
        elif state.supported:  # The ground takes up whatever does not go along it.
            normal = state.ground.normal
            low, high = sorted((0.0, rise_along(normal, velocity)))
            velocity = project_keep_speed(
                normal, planar_velocity(with_y(velocity, min(max(velocity.y, low), high)))
            )
        state.velocity = velocity

    def _body(self, slot: int) -> Body | None:
        """The body that the last step met in this row, unless it has been removed since."""
        body = self._world._bodies.get(slot)
        return body if body and body._edit <= self._state.seen_edits else None


# These two are read on every tick, so they go straight to the bytes.
_POSITION, _GROUNDED = State.fields["position"].offset, State.fields["grounded"].offset
_read_vector = struct.Struct("=3d").unpack_from
_new = tuple.__new__
