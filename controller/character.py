"""The character as Python sees it: checks what comes in, and runs the compiled tick."""

import struct
from collections.abc import Callable

from ..world import Body, Contact, Vec3, World
from ..world.body import Numbers
from ..world.collision.tables import NONE
from ..world.inputs import checks
from ..world.jit.compiling import load_all
from ..world.math.transform import direction_to_world, point_to_world
from ..world.math.vec3 import ZERO, horizontal, with_y
from ..world.world import body_in, census_in, serial_in
from .data.intent import Intent
from .data.mover import MAX_CONTACTS
from .data.results import Event, EventKind, Ground, Mantle, Mode
from .data.roster import this_thread
from .data.settings import Settings
from .data.state import MANTLE, WALK, State, just_placed_state
from .moves.jump import launch, take_off
from .moves.mantle import let_go
from .query.slope import planar_velocity, project_keep_speed, rise_along
from .row_view import RowView
from .snapshots.character_snapshot import Snapshot, tables_for
from .tick import tick

MAX_SPEED = 1e5  # Metres a second.
MAX_JUMP_HEIGHT = 1e4  # Metres.
MIN_DT = 1e-9  # Seconds. A shorter one does nothing, like one of 0.


def warm_up(progress: Callable[[float], object] | None = None) -> None:
    """Compile now, or load what an earlier run compiled, and not on first use.

    While it really compiles, `progress` is called many times with a share from 0 to 1.
    """
    load_all(progress)


class Character(RowView):
    """An upright capsule that walks, jumps and climbs in a `World`.

    Characters that are `solid` block and push each other. One that is not ignores them all.
    """

    def __init__(
        self,
        world: World,
        settings: Settings | None = None,
        *,
        position: Numbers = ZERO,
        solid: bool = False,
    ) -> None:
        if not isinstance(world, World):
            checks.refuse("world", "a World", world)
        super().__init__(world, checks.switch("solid", solid))
        self.settings = Settings() if settings is None else settings
        self._state.radius, self._state.height = self._settings.radius, self._settings.height
        self.teleport(position)
        self._add_body()

    def step(self, intent: Intent, dt: float) -> None:
        """Advance by one tick of `dt` seconds. Call `World.step` first."""
        if type(intent) is not Intent and not isinstance(intent, Intent):
            checks.refuse("intent", "an Intent", intent)
        if type(dt) is not float or not MIN_DT <= dt <= checks.MAX_DT:
            dt = checks.seconds(dt)
            if dt < MIN_DT:
                return
        store = self._store
        tick.run(
            store.geometry, self._tables, self._index, 0, this_thread.scratch, self._trace,
            intent._command, dt, store.moves, store.edits, store.widest,
        )  # fmt: skip

    @property
    def world(self) -> World:
        """The world that the character moves in."""
        return self._world

    @property
    def body(self) -> Body | None:
        """A solid character's capsule, which queries hit. It is on layer 0.

        This is None if the character is not solid, or once `World.remove` has taken the body out.
        """
        return None if self._presence[0] == NONE else self._capsule

    @property
    def settings(self) -> Settings:
        """How it is shaped and how it moves. Settings that you assign apply from the next step."""
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        if not isinstance(settings, Settings):
            checks.refuse("settings", "a Settings", settings)
        self._row.params.take(settings)
        self._settings = settings
        self._publish()

    @property
    def position(self) -> Vec3:
        """Where the feet are. On the ground they rest `skin` above it."""
        return _new(Vec3, _read_vector(self._memory, self._start + _POSITION))

    @property
    def grounded(self) -> bool:
        """Whether it stood on the ground at the end of the last step."""
        return self._memory[self._start + _GROUNDED] != 0

    @property
    def velocity(self) -> Vec3:
        """The velocity: relative to the ground or the ledge that holds it, or else in the world.

        If you assign one with more upward speed than it has, the character leaves the ground.
        """
        state = self._state
        return state.velocity if state.mode == WALK else state.velocity + self._drift()

    @velocity.setter
    def velocity(self, velocity: Numbers) -> None:
        new = checks.vector("velocity", velocity, MAX_SPEED)
        self._set_velocity(new, lifts_off=new.y > max(self.velocity.y, 0))

    @property
    def mode(self) -> Mode:
        """What the character is doing."""
        state = self._state
        if state.mode == MANTLE:
            return Mode.MANTLING
        if state.mode == WALK:
            return Mode.GROUNDED
        return Mode.SLIDING if state.air.sliding else Mode.AIRBORNE

    @property
    def ground(self) -> Ground | None:
        """What it stands on, or None."""
        support = self._state.ground
        body = self._body(support.body)
        return body and Ground(support.normal, support.point, body)

    @property
    def mantle(self) -> Mantle | None:
        """The climb onto a ledge that is under way, or None."""
        state = self._state
        body = self._body(state.anchor.body) if state.mode == MANTLE else None
        if body is None:
            return None
        transform, climb = self._store.geometry.bodies[state.anchor.body].transform, state.mantle
        facing = horizontal(direction_to_world(transform, climb.facing)).normalized()
        return Mantle(state.mantle.progress, point_to_world(transform, climb.edge), facing, body)

    @property
    def contacts(self) -> tuple[Contact, ...]:
        """What the last step touched, the ground included."""
        rows, first = self._tables.contacts, self._index * MAX_CONTACTS
        touched = (rows[first + each].contact for each in range(self._result.contact_count))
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
        """The degrees by which the ground turned it to the right in the last step.

        Add them to your camera's yaw.
        """
        return self._result.turn

    @property
    def radius(self) -> float:
        """The capsule's radius now. It follows the settings as soon as there is room."""
        return self._state.radius

    @property
    def height(self) -> float:
        """The capsule's height now. It follows the settings and the crouch when there is room."""
        return self._state.height

    @property
    def crouched(self) -> bool:
        """Whether the capsule is shorter than its standing height."""
        return self._state.height < self._settings.height

    @property
    def visual_position(self) -> Vec3:
        """Where to draw the feet: smooth over steps, and moving during a mantle."""
        return self._state.visual.position

    @property
    def visual_height(self) -> float:
        """How tall to draw it, above `visual_position`: eased while crouching and rising."""
        return self._state.height + self._state.visual.head_lag

    def add_impulse(self, velocity: Numbers) -> None:
        """Add to the velocity. This lets go of a ledge, and an upward impulse leaves the ground."""
        change = checks.vector("velocity", velocity, MAX_SPEED)
        total = checks.vector("velocity after the impulse", self.velocity + change, MAX_SPEED)
        self._set_velocity(total, lifts_off=change.y > 0)

    def jump(self, height: float | None = None) -> None:
        """Jump now, even in the air. The next step reports `jumped`.

        This lets go of a ledge, and uses up a buffered press and a press in the next step.
        """
        height = self._settings.jump_height if height is None else height
        height = checks.number("height", height, 0, MAX_JUMP_HEIGHT)
        let_go(self._state)
        take_off(self._state, self._row.params, height)
        self._state.jump.pending = True
        self._publish()

    def ignore(self, body: Body, on: bool = True) -> None:
        """Have this character alone pass through a body, or with `on` False be blocked again.

        If it is another character's body, the two pass through each other.
        """
        on = checks.switch("on", on)
        serial = {serial_in(self._world, body, may_be_removed=not on)}
        ignored = tuple(sorted({*self._ignored} | serial if on else {*self._ignored} - serial))
        if ignored != self._ignored:
            self._set_ignored(ignored)
            self._store.edits += not on  # It may be inside the body now.
            self._publish()

    def teleport(self, position: Numbers) -> None:
        """Put the feet there, at rest. The next step gets it out of anything that is in the way."""
        state, feet = self._state, checks.vector("position", position)
        kept = state.radius, state.height, state.jump.held, state.seen_edits
        taken_out = state.push.taken_out
        state.memory[:] = _JUST_PLACED
        state.push.taken_out = taken_out
        state.radius, state.height, state.jump.held, state.seen_edits = kept
        state.position = state.visual.position = feet
        state.current_skin, state.seen_moves = self._settings.skin, self._store.moves
        self._publish()

    def snapshot(self) -> Snapshot:
        """Save the character's state for `restore`. The settings and the world are not in it."""
        return Snapshot(self._saved_tables(), census_in(self._world))

    def restore(self, snapshot: Snapshot | bytes) -> None:
        """Go back to a snapshot, or to its bytes. The same intents then give the same bits.

        Restore the world first. Damaged bytes, or ones that name a body which this world lacks,
        raise ValueError and change nothing.
        """
        self._load_tables(*tables_for(self._world, snapshot))

    def _set_velocity(self, velocity: Vec3, *, lifts_off: bool) -> None:
        state = self._state
        if velocity == self.velocity:
            return
        velocity -= self._drift()
        let_go(state)
        if lifts_off:
            launch(state)
        elif state.mode == WALK:  # The ground takes up whatever does not go along it.
            normal = state.ground.normal
            low, high = sorted((0.0, rise_along(normal, velocity)))
            along = with_y(velocity, min(max(velocity.y, low), high))
            velocity = project_keep_speed(normal, planar_velocity(along))
        state.velocity = velocity
        self._publish()

    def _drift(self) -> Vec3:
        """The tick's velocity is always relative to the base, but in flight `velocity` is not."""
        state = self._state
        return state.base_velocity if state.anchor.body == NONE else ZERO

    def _body(self, slot: int) -> Body | None:
        """The body that the last step met in this row, unless it has been removed since."""
        return body_in(self._world, slot, self._state.seen_edits)


_JUST_PLACED = just_placed_state()
# These two are read on every tick, so they go straight to the bytes. A row starts with its state.
_POSITION, _GROUNDED = State.fields["position"].offset, State.fields["grounded"].offset
_read_vector = struct.Struct("=3d").unpack_from
_new = tuple.__new__
