"""The character as Python sees it: checks what comes in, and runs the compiled tick."""

import math
from collections.abc import Callable

from ..world import Body, Vec3, World
from ..world.body import Numbers
from ..world.collision.tables import NONE
from ..world.inputs import checks
from ..world.inputs.checks import MAX_DT
from ..world.jit.warming import load_all, start_loading
from ..world.math.vec3 import UP, ZERO, with_y
from ..world.world import census_in, serial_in
from .data.frame import frame_vector, start_frame, world_vector
from .data.intent import Intent
from .data.params import shared_params
from .data.roster import this_thread
from .data.settings import Settings
from .data.state import WALK, just_placed_state
from .moves.hold import let_go
from .moves.jump import launch, take_off
from .query.slope import planar_velocity, project_keep_speed, rise_along
from .readings import Readings
from .snapshots.character_snapshot import Snapshot, tables_for
from .tick import tick

MAX_SPEED = 1e5  # Metres a second.
MAX_JUMP_HEIGHT = 1e4  # Metres.
LEVEL_SHARE = 1e-6  # Wide enough for an engine that works out its directions in 32 bits.
MIN_DT = 1e-9  # Seconds. A shorter one does nothing, like one of 0.


def warm_up(progress: Callable[[float], object] | None = None, *, wait: bool = True) -> bool:
    """Compile now, or load what an earlier run compiled, and not on first use.

    While it really compiles, `progress` is called many times with a share from 0 to 1.

    With `wait=False`, another process compiles, and `progress` is called from another thread.
    Until that is done, everything runs as plain Python, slowly but with the same results.
    Returns whether the compiled code is in use, so you can call it again to ask.
    """
    if not checks.switch("wait", wait):
        return start_loading(progress)
    load_all(progress)
    return True


def checked_up(up: Numbers) -> Vec3:
    """One that has length 1 keeps its bits, so assigning what was read changes nothing."""
    unit, given = Vec3(*checks.normalized("up", up, 3)), Vec3(*checks.numbers_of("up", up, 3))
    return given if abs(math.hypot(*given) - 1) < 1e-15 else unit


class Character(Readings):
    """An upright capsule that walks, jumps and climbs in a `World`.

    Characters that are `solid` block and push each other. One that is not ignores them all.
    `position` is where the feet are, and `up` is the direction from them to the head.
    """

    def __init__(
        self,
        world: World,
        settings: Settings | None = None,
        *,
        position: Numbers = ZERO,
        solid: bool = False,
        up: Numbers = UP,
    ) -> None:
        if not isinstance(world, World):
            checks.refuse("world", "a World", world)
        super().__init__(world, checks.switch("solid", solid))
        self.settings = Settings() if settings is None else settings
        self._state.radius, self._state.height = self._settings.radius, self._settings.height
        self._state.up.assigned = checked_up(up)
        self.teleport(position)
        self._add_body()

    def step(self, intent: Intent, dt: float) -> None:
        """Advance by one tick of `dt` seconds. Call `World.step` first."""
        if type(intent) is not Intent and not isinstance(intent, Intent):
            checks.refuse("intent", "an Intent", intent)
        if type(dt) is not float or not (dt >= MIN_DT and dt <= MAX_DT):
            dt = checks.seconds(dt)
            if dt < MIN_DT:
                return
        store = self._store
        has_crossed = tick.run(
            store.geometry, self._tables, shared_params.table, self._index, 0, this_thread.scratch,
            self._trace, intent._command, dt, store.moves, store.edits, 0.0,
        )  # fmt: skip
        if has_crossed:
            self._note_crossing()

    @property
    def settings(self) -> Settings:
        """How it is shaped and how it moves. Settings that you assign apply from the next step."""
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        if not isinstance(settings, Settings):
            checks.refuse("settings", "a Settings", settings)
        self._set_settings(settings)
        self._publish()

    @property
    def up(self) -> Vec3:
        """The direction from the feet to the head now. Gravity pulls the other way.

        Assigning sets the up that holds outside gravity zones. In the next step the capsule turns
        to it about its centre, as far as there is room, and it goes on when there is more.
        """
        return self._frame.transform.up

    @up.setter
    def up(self, up: Numbers) -> None:
        self._state.up.assigned = checked_up(up)

    @property
    def velocity(self) -> Vec3:
        """The velocity: relative to the ground or the ledge that holds it, or else in the world.

        If you assign one with more upward speed than it has, the character leaves the ground.
        """
        return world_vector(self._frame, self._frame_velocity())

    @velocity.setter
    def velocity(self, velocity: Numbers) -> None:
        new = checks.vector("velocity", velocity, MAX_SPEED)
        if new != self.velocity:
            new = frame_vector(self._frame, new)
            rise = max(self._frame_velocity().y, 0)
            self._set_velocity(new, lifts_off=new.y > rise + self._rounding(new))

    def add_impulse(self, velocity: Numbers) -> None:
        """Add to the velocity. This lets go of a ledge, and an upward impulse leaves the ground."""
        change = checks.vector("velocity", velocity, MAX_SPEED)
        checks.vector("velocity after the impulse", self.velocity + change, MAX_SPEED)
        change = frame_vector(self._frame, change)
        total = self._frame_velocity() + change
        self._set_velocity(total, lifts_off=change.y > self._rounding(change))

    def jump(self, height: float | None = None) -> None:
        """Jump now, even in the air. The next step reports `jumped`.

        This lets go of a ledge, and uses up a buffered press and a press in the next step.
        """
        height = self._settings.jump_height if height is None else height
        height = checks.number("height", height, 0, MAX_JUMP_HEIGHT)
        let_go(self._state)
        take_off(self._state, self._params, height)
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
        """Put the feet there, at rest. The next step gets it out of anything that is in the way.

        It stands there with the assigned `up`, and its `rotation` is that of a new character.
        """
        state, feet = self._state, checks.vector("position", position)
        kept = state.radius, state.height, state.jump.held, state.seen_edits
        taken_out, up = state.push.taken_out, state.up.assigned
        state.memory[:] = _JUST_PLACED
        state.push.taken_out, state.up.assigned = taken_out, up
        state.radius, state.height, state.jump.held, state.seen_edits = kept
        state.position = state.visual.position = start_frame(self._frame, feet, up)
        state.up.visual_rotation = self._frame.rotation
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
        if velocity == self._frame_velocity():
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

    def _frame_velocity(self) -> Vec3:
        state = self._state
        return state.velocity if state.mode == WALK else state.velocity + self._drift()

    def _rounding(self, velocity: Vec3) -> float:
        """How much of a level velocity may seem to go along up, once it has been turned."""
        return LEVEL_SHARE * velocity.length() if self._frame.is_turned else 0.0

    def _drift(self) -> Vec3:
        """The tick's velocity is always relative to the base, but in flight `velocity` is not."""
        state = self._state
        return state.base_velocity if state.anchor.body == NONE else ZERO


_JUST_PLACED = just_placed_state()
