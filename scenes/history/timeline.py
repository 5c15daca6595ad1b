"""The last half minute of a run: go back, try other settings, or play on from there."""

from collections import deque
from itertools import islice
from typing import TYPE_CHECKING

from ...controller import Intent
from ...controller.character import MAX_SPEED
from ...world.body import Numbers
from ...world.inputs import checks
from ..format.scene import Scene
from ..run.actions import Edit, Impulse, Regroup, Retune, Teleport, Tick
from ..run.running import Mishap, RunningScene, SceneSnapshot
from .ghost import Ghost, TickRecord

if TYPE_CHECKING:
    from .recorder import Recorder

SECONDS_KEPT = 30.0
MAX_TICKS = 12_000  # Bounds the memory at any tick rate. It is 30 s at 400 ticks a second.
# So does this with crowds. It is 30 s of 333 members at 60 ticks a second, or 10 s of 1,000.
MAX_MEMBER_TICKS = 600_000
# A moment between two snapshots is had by running the ticks since the earlier one again.
TICKS_PER_SNAPSHOT = 10


class Timeline:
    """Drives a running scene, and remembers what it was told. A recorder needs a new scene.

    Whatever changes the run goes through here, so that it can be rewound and recorded. Only
    settings may be assigned straight to the character. Moments are numbered by the ticks since the
    scene was entered, from `first` to `last`. Acting on an earlier one than `last` takes over.
    """

    def __init__(self, running: RunningScene, recorder: "Recorder | None" = None) -> None:
        self.recorder = recorder
        self.enter(running)

    def enter(self, running: RunningScene) -> None:
        """Go on in another running scene. What came before can no longer be sought."""
        if self.recorder is not None:
            self.recorder.enter(running)
        self.running = running
        self.first = self.now = 0
        self._settings = running.hero.settings  # As the moments and the edits have them.
        self._edits: list[Edit] = []  # Since the last tick.
        self._ghost: Ghost | None = None
        self._run_up = running.snapshot()  # One tick before the moment that was last sought.
        at_rest = Tick(Intent(), 0.0, running.scene.spawn_yaw, 0.0)
        self._moments: deque[TickRecord] = deque()
        self._moments.append(self._moment_after(at_rest, None))

    def reload(self, scene: Scene) -> None:
        """Enter a new version of the scene. The character and the platforms stay where they are."""
        hero, settings = self.running.hero, self.running.hero.settings
        # A character starts at its full size, which would not fit where this one crouches.
        height = max(hero.height, 2 * hero.radius)
        as_it_is = settings.replace(radius=hero.radius, height=height, crouch_height=height)
        time, feet = self.running.time, hero.position
        self.enter(RunningScene(scene, as_it_is, time=time, position=feet, up=hero.up))
        self.running.hero.settings = settings

    def tick(
        self, intent: Intent, dt: float, *, yaw: float = 0.0, pitch: float = 0.0
    ) -> Mishap | None:
        """As `RunningScene.tick`. `yaw` and `pitch` are where the player looks."""
        if not isinstance(intent, Intent):
            checks.refuse("intent", "an Intent", intent)
        view = checks.number("yaw", yaw), checks.number("pitch", pitch)
        tick = Tick(intent, checks.seconds(dt), *view)
        if tick.dt == 0:
            return None
        self._catch_up()
        mishap = tick.apply(self.running)
        if self.recorder is not None:
            self.recorder.tick(tick, self.running.hero.position)
        self.now += 1
        self._moments.append(self._moment_after(tick, mishap))
        self._edits.clear()
        self._forget_the_oldest()
        return mishap

    def respawn(self) -> None:
        self.teleport(self.running.respawn_point.position)

    def teleport(self, position: Numbers) -> None:
        self.apply(Teleport(checks.vector("position", position)))

    def add_impulse(self, velocity: Numbers) -> None:
        self.apply(Impulse(checks.vector("velocity", velocity, MAX_SPEED)))

    def apply(self, edit: Teleport | Impulse | Regroup) -> None:
        self._catch_up()
        self._edit(edit)

    @property
    def last(self) -> int:
        return self.first + len(self._moments) - 1

    @property
    def rewound(self) -> bool:
        return self.now < self.last

    def moment(self, number: int | None = None) -> TickRecord:
        """The present one, or another from `first` to `last`."""
        number = self.now if number is None else number
        return self._moments[checks.whole("moment", number, self.first, self.last) - self.first]

    def seek(self, number: int) -> None:
        """Put the scene as it was at that moment, or the nearest that is kept. Settings stay."""
        number = min(max(number, self.first), self.last)
        if number != self.now:
            self.now, self._ghost = number, None
            self._run_up = self._snapshot_at(max(number - 1, self.first))
            self._show()

    def ghost(self, seconds: float | None = None) -> Ghost | None:
        """The inputs from the present moment on, run with the character's present settings.

        None unless rewound. Each call works for about `seconds` at most, and goes on where the last
        one stopped, so a window can call it on every frame.
        """
        if not self.rewound:
            return None
        if self._ghost is None or self._ghost.settings != self.running.hero.settings:
            moments = list(islice(self._moments, self.now - self.first, None))
            self._ghost = Ghost(self.running, moments)
        self.grow(self._ghost, seconds)
        return self._ghost

    def grow(self, ghost: Ghost, seconds: float | None) -> None:
        """Work on a ghost for about that long, also once the present has moved past its start."""
        if not ghost.done:
            hero, chosen = self.running.hero, self.running.hero.settings
            ghost.advance(seconds)
            hero.settings = chosen
            self._show()

    def take_over(self) -> None:
        """Make the present moment the last, forgetting what came after it."""
        if not self.rewound:
            return
        while self.rewound:
            self._moments.pop()
        self._edits.clear()
        self._settings, self._ghost = self.moment().settings, None
        if self.recorder is not None:
            self.recorder.rewind(self.moment().recorded)

    def _catch_up(self) -> None:
        """Note what was done to the scene without telling: going back, and new settings."""
        self.take_over()
        settings = self.running.hero.settings
        if settings is not self._settings:
            self._settings = settings
            self._edit(Retune(settings))

    def _edit(self, edit: Edit) -> None:
        edit.apply(self.running)
        if self.recorder is not None:
            self.recorder.edit(edit)
        # Flying about while paused would pile these up, and only the last has any effect.
        if isinstance(edit, Teleport) and self._edits and isinstance(self._edits[-1], Teleport):
            self._edits.pop()
        self._edits.append(edit)

    def _moment_after(self, tick: Tick, mishap: Mishap | None) -> TickRecord:
        running = self.running
        before = self._moments[-1].member_ticks if self._moments else 0
        return TickRecord(
            edits=tuple(self._edits),
            tick=tick,
            mishap=mishap,
            time=running.time,
            feet=running.hero.visual_position,
            settings=self._settings,
            recorded=0 if self.recorder is None else self.recorder.ticks,
            member_ticks=before + running.members,
            snapshot=None if self.now % TICKS_PER_SNAPSHOT else running.snapshot(),
        )

    def _forget_the_oldest(self) -> None:
        """A snapshot and the moments that need it go together."""
        moments = self._moments
        while len(moments) > TICKS_PER_SNAPSHOT and (
            len(moments) > MAX_TICKS
            or moments[-1].member_ticks - moments[0].member_ticks > MAX_MEMBER_TICKS
            or moments[-1].time - moments[TICKS_PER_SNAPSHOT].time >= SECONDS_KEPT
        ):
            for _ in range(TICKS_PER_SNAPSHOT):
                moments.popleft()
            self.first += TICKS_PER_SNAPSHOT

    def _snapshot_at(self, number: int) -> SceneSnapshot:
        running, chosen = self.running, self.running.hero.settings
        start = number - number % TICKS_PER_SNAPSHOT
        snapshot = self.moment(start).snapshot
        assert snapshot is not None
        running.restore(snapshot)
        for later in range(start + 1, number + 1):
            self.moment(later).apply(running)
        snapshot, running.hero.settings = running.snapshot(), chosen
        return snapshot

    def _show(self) -> None:
        """Run the sought tick itself, since a snapshot does not hold the trace that is drawn."""
        running, chosen = self.running, self.running.hero.settings
        running.restore(self._run_up)
        if self.now > self.first:
            self.moment().apply(running)
        for edit in () if self.rewound else self._edits:
            edit.apply(running)
        running.hero.settings = chosen
