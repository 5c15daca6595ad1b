"""The character as Python sees it: checks what comes in, and runs the compiled tick."""

import struct
from collections.abc import Callable
from typing import Any

from ..world import Body, Contact, Vec3, World
from ..world.body import Numbers
from ..world.character_body import CharacterBody
from ..world.collision.overlaps import ContactRow
from ..world.collision.tables import NONE
from ..world.inputs import checks
from ..world.jit.compiling import load_all
from ..world.math.transform import direction_to_world, point_to_world
from ..world.math.vec3 import ZERO, horizontal, with_y
from ..world.world import body_in, census_in, new_character_body, serial_in, store_of
from .collide.slope import planar_velocity, project_keep_speed, rise_along
from .data.intent import Intent
from .data.mover import MAX_CONTACTS, CharacterTables
from .data.results import Event, EventKind, Ground, Mantle, Mode
from .data.roster import take_row, this_thread
from .data.settings import Settings
from .data.state import MANTLE, WALK, State, just_placed_state
from .data.trace import NO_TRACE
from .moves.jump import launch, take_off
from .moves.mantle import let_go
from .presence import publish
from .snapshots.character_snapshot import SavedTables, Snapshot, tables_for
from .snapshots.columns import ROWS, SavedRow
from .tick import tick

MAX_SPEED = 1e5  # Metres a second.
MAX_JUMP_HEIGHT = 1e4  # Metres.
MIN_DT = 1e-9  # Seconds. A shorter one does nothing, like one of 0.


def warm_up(progress: Callable[[float], object] | None = None) -> None:
    """Compile now, or load what an earlier run compiled, and not on first use.

    While it really compiles, `progress` is called many times with a share from 0 to 1.
    """
    load_all(progress)


class Character:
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
        self._solid = checks.switch("solid", solid)
        self._world, self._store = world, store_of(world)
        self._capsule: CharacterBody | None = None
        self._presence = NONE, NONE  # As in its row.
        self._ignored: tuple[int, ...] = ()  # The serials of bodies.
        self._take_row()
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
        return _new(Vec3, _read_vector(self._state_bytes, _POSITION))

    @property
    def grounded(self) -> bool:
        """Whether it stood on the ground at the end of the last step."""
        return self._state_bytes[_GROUNDED] != 0

    @property
    def velocity(self) -> Vec3:
        """The velocity: relative to the ground while on it, and in the world otherwise.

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
        self._state_bytes[:] = _JUST_PLACED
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

    def __getstate__(self) -> dict[str, Any]:
        """A copy takes a row of its own."""
        state = {name: value for name, value in vars(self).items() if name not in _VIEWS}
        return state | {"_tables": self._saved_tables()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._take_row()
        self._row.params.take(self._settings)
        self._write_tables(*state["_tables"][:2])  # The copy of the world shows it already.

    def __copy__(self) -> "Character":
        """Another character in the same world, so it needs a body of its own."""
        twin = object.__new__(type(self))
        presence = NONE, self._store.relist(NONE, self._ignored)
        twin.__setstate__(self.__getstate__() | {"_capsule": None, "_presence": presence})
        twin._add_body()
        return twin

    def _add_body(self) -> None:
        if self._solid:
            self._capsule = new_character_body(self._world, self, Character._note_capsule)
            self._publish()

    def _note_capsule(self, capsule: int) -> None:
        """Its body has entered the world, or left it."""
        self._set_presence(capsule, self._presence[1])
        if capsule == NONE:
            push = self._state.push
            push.memory[:], push.taken_out = bytes(push.size), True
        else:
            self._state.push.taken_out = False
            self._publish()

    def _set_ignored(self, serials: tuple[int, ...]) -> None:
        self._ignored, (capsule, first) = serials, self._presence
        self._set_presence(capsule, self._store.relist(first, serials))

    def _set_presence(self, capsule: int, ignored: int) -> None:
        presence = self._row.presence
        presence.capsule, presence.ignored = self._presence = capsule, ignored

    def _publish(self) -> None:
        """Show the world a change that was made from Python. It does nothing unless solid."""
        body, store, settings = self._capsule, self._store, self._settings
        if body is None:
            return
        if self._state.push.taken_out:
            if self.body:
                body.leave()
            return
        if not self.body:
            body.enter()  # It calls back, and that publishes.
            return
        store.widest = max(store.widest, max(self.radius, settings.radius) + settings.skin)
        publish.run(store.geometry, self._tables, self._index)

    def _move_row(self, place: tuple[CharacterTables, int] | None) -> None:
        """Into a crowd's tables, or with None back to a row of its own."""
        row, contacts, trace = self._row, self._contact_bytes, self._trace
        self._take_row(place)
        self._row.memory[:], self._contact_bytes[:] = row.memory, contacts
        self._trace = trace

    def _take_row(self, place: tuple[CharacterTables, int] | None = None) -> None:
        taken = take_row(self._world) if place is None else (*place, place[0].rows[place[1]])
        self._tables, self._index, self._row = taken
        self._set_presence(*self._presence)
        self._state, self._result = self._row.state, self._row.result
        self._state_bytes, self._trace = self._state.memory, NO_TRACE

    @property
    def _contact_bytes(self) -> memoryview:
        size = MAX_CONTACTS * ContactRow.size
        return self._tables.contacts.memory[self._index * size : (self._index + 1) * size]

    def _saved_tables(self) -> SavedTables:
        row = bytearray(self._row.memory[: SavedRow.size])
        for start in _PASSING:
            row[start : start + 8] = bytes(8)
        contacts = self._contact_bytes[: self._result.contact_count * ContactRow.size]
        return bytes(row), bytes(contacts), self._ignored

    def _load_tables(self, row: bytes, contacts: bytes, ignored: tuple[int, ...]) -> None:
        self._write_tables(row, contacts)
        if ignored != self._ignored:
            self._set_ignored(ignored)
        self._publish()

    def _write_tables(self, row: bytes, contacts: bytes) -> None:
        self._row.memory[: len(row)], self._contact_bytes[: len(contacts)] = row, contacts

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
_VIEWS = ("_index", "_row", "_state", "_result", "_state_bytes", "_trace")
_PASSING = [8 * word for word, is_passing in enumerate(ROWS.passing) if is_passing]
# These two are read on every tick, so they go straight to the bytes.
_POSITION, _GROUNDED = State.fields["position"].offset, State.fields["grounded"].offset
_read_vector = struct.Struct("=3d").unpack_from
_new = tuple.__new__
