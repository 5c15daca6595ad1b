"""The part of a character that is only read. It gives everything in the world's coordinates."""

from ..world import Body, Contact, Quaternion, Vec3, World
from ..world.collision.tables import NONE
from ..world.jit.compiling import entry
from ..world.jit.records import Table
from ..world.math.transform import direction_to_world, point_to_world
from ..world.math.vec3 import horizontal
from ..world.world import body_in
from .data.frame import frame_vector, world_point, world_vector
from .data.mover import CROSSED, MAX_CONTACTS, CharacterRow
from .data.results import Event, EventKind, Ground, Hold, Mantle, Mode, Push
from .data.state import AIR, CLIMB, HANG, MANTLE, SWIM, WALK
from .loose.pushes import Pusher, pushes_of
from .moves.jump import can_jump
from .row_view import RowView


class Readings(RowView):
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
    def position(self) -> Vec3:
        """Where the feet are. On the ground they rest `skin` above it."""
        return _feet_of.run(self._rows, self._index)

    @property
    def rotation(self) -> Quaternion:
        """The rotation that takes +Y to `up`. Each change of up adds the shortest turn to it.

        A move of two numbers is in its frame, so a heading carries on over a planet's poles.
        """
        return self._frame.rotation

    @property
    def grounded(self) -> bool:
        """Whether it stood on the ground at the end of the last step."""
        return self._memory[self._grounded_at] != 0

    @property
    def mode(self) -> Mode:
        """What the character is doing."""
        state = self._state
        if state.mode == AIR and (state.air.sliding or state.wall.sliding):
            return Mode.SLIDING
        return _MODES[state.mode]

    @property
    def ground(self) -> Ground | None:
        """What it stands on, or None."""
        support, face = self._state.ground, self._state.walk.face
        frame, body = self._frame, self._body(support.body)
        return body and Ground(
            world_vector(frame, support.normal),
            world_point(frame, support.point),
            body,
            None if face == NONE else face,
        )

    @property
    def mantle(self) -> Mantle | None:
        """The climb onto a ledge that is under way, or None."""
        hold = self._hold() if self._state.mode == MANTLE else None
        return hold and Mantle(self._state.mantle.progress, hold.point, hold.facing, hold.body)

    @property
    def hold(self) -> Hold | None:
        """Where it holds on while it is hanging or climbing, or else None."""
        return self._hold() if self._state.mode in (HANG, CLIMB) else None

    @property
    def wall(self) -> Contact | None:
        """The wall that it has touched and is still beside, or None.

        A wall that it has left is remembered for `coyote_time`. Another character is no wall.
        """
        frame, (point, normal, slot) = self._frame, self._state.wall.touch
        body = self._body(slot)
        return body and Contact(world_point(frame, point), world_vector(frame, normal), 0.0, body)

    @property
    def can_jump(self) -> bool:
        """Whether a press in the next step would jump: off ground, a wall, a ladder or the air."""
        return can_jump(self._state, self._params)

    @property
    def contacts(self) -> tuple[Contact, ...]:
        """What the last step touched, the ground included."""
        frame, rows, first = self._frame, self._tables.contacts, self._index * MAX_CONTACTS
        touched = (rows[first + each].contact for each in range(self._result.contact_count))
        return tuple(
            Contact(
                world_point(frame, each.point), world_vector(frame, each.normal), each.depth, body
            )
            for each in touched
            if (body := self._body(each.body))
        )

    @property
    def pushes(self) -> tuple[Push, ...]:
        """What the last step did to bodies with a `mass`: one push for each, or its weight."""
        state, frame, dt = self._state, self._frame, self._result.push_time
        if not dt:
            return ()
        velocity = world_vector(frame, self._result.push_velocity)
        carrier = self._body(state.walk.foothold.body if state.mode == AIR else state.anchor.body)
        capsule = self.position, frame.transform.up, state.radius, state.height
        pusher = Pusher(self._settings, *capsule, velocity, self.ground, carrier, dt)
        return pushes_of(pusher, self.contacts)

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in the last step. Those with triggers come last, in their order."""
        result, bits = self._result, self._result.events
        if not bits:
            return ()
        own = tuple(
            Event(
                kind,
                speed=result.landing_speed if kind is EventKind.LANDED else 0.0,
                height=result.step_rise if kind is EventKind.STEPPED else 0.0,
            )
            for bit, kind in enumerate(EventKind)
            if (bits & ~CROSSED) >> bit & 1
        )
        return own + self._whereabouts.events if bits & CROSSED else own

    @property
    def inside(self) -> tuple[Body, ...]:
        """The triggers that some of the capsule was in after the last step, the latest last."""
        return self._whereabouts.inside

    @property
    def turn(self) -> float:
        """The degrees by which the ground turned it to the right in the last step.

        Add them to your camera's yaw. They are about `up`, from the frame's +Z toward its +X.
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
        return _visual_feet_of.run(self._rows, self._index)

    @property
    def visual_rotation(self) -> Quaternion:
        """How to turn what is drawn, and the view: `rotation`, with its sudden changes eased."""
        return self._state.up.visual_rotation

    @property
    def visual_height(self) -> float:
        """How tall to draw it, above `visual_position`: eased while crouching and rising."""
        return self._state.height + self._state.visual.head_lag

    def _hold(self) -> Hold | None:
        state = self._state
        body = self._body(state.anchor.body)
        if body is None:
            return None
        transform = self._store.geometry.bodies[state.anchor.body].transform
        facing = frame_vector(self._frame, direction_to_world(transform, state.mantle.facing))
        facing = world_vector(self._frame, horizontal(facing).normalized())
        return Hold(point_to_world(transform, state.mantle.edge), facing, body)

    def _body(self, slot: int) -> Body | None:
        """The body that the last step met in this row, unless it has been removed since."""
        return body_in(self._world, slot, self._state.seen_edits)


_MODES = {
    WALK: Mode.GROUNDED,
    AIR: Mode.AIRBORNE,
    MANTLE: Mode.MANTLING,
    HANG: Mode.HANGING,
    CLIMB: Mode.CLIMBING,
    SWIM: Mode.SWIMMING,
}


@entry
def _feet_of(rows: Table[CharacterRow], index: int) -> Vec3:
    """It is read on every tick, and compiled code makes a `Vec3` sooner than Python does."""
    state = rows[index].state
    return world_point(state.frame, state.position)


@entry
def _visual_feet_of(rows: Table[CharacterRow], index: int) -> Vec3:
    state = rows[index].state
    return world_point(state.frame, state.visual.position)
