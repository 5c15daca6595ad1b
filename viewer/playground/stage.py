"""Draws a timeline's present moment: the scene, the hands and the lab, through any camera."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from ...controller import Intent
from ...scenes.history.ghost import Ghost
from ...scenes.history.timeline import Timeline
from ...scenes.run.running import Mishap
from ...world import Vec3
from ...world.math.transform import IDENTITY
from ...world.math.vec3 import UP
from ..config.lab_options import LabOptions
from ..lab.lab import Lab
from ..player.eye import EYE_RADIUS, NEAR_PLANE
from ..player.first_person import FirstPerson, View
from ..player.fly_camera import FlyCamera
from ..player.grips import Grips
from ..player.look import Look, gaze, limit_pitch
from ..player.probe import probe
from ..render.camera import look_through, set_lens
from ..render.daylight import Daylight
from ..render.hands import Hands
from ..render.scenery import Scenery
from ..ui.hud import Hud

_MISHAP_NOTICES = {Mishap.FELL: "You fell", Mishap.CRUSHED: "You were crushed"}
_GROWING_GHOST_INTERVAL = 0.08  # seconds between redraws of a ghost that is not yet whole
_NEWS_SECONDS = 15.0
_OVERLOOK_PITCH, _OVERLOOK_DISTANCE = 35.0, 7.0  # degrees and metres
_STANDING_STILL = Intent()


class Stage:
    """It is the transport's listener."""

    def __init__(
        self,
        app: Any,
        timeline: Timeline,
        hud: Hud,
        options: LabOptions,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        self._app, self._timeline, self._hud = app, timeline, hud
        self.running = running = timeline.running
        self.daylight = Daylight(app)
        self.hands, self._grips = Hands(self.daylight), Grips()
        self.player = FirstPerson(running.world, running.hero)
        self.lab = Lab(app, self.daylight, hud.overlay, running, options)
        self.scenery = Scenery(running, self.daylight, progress)
        self.flying: FlyCamera | None = None
        self._ghost_drawn: tuple[Ghost | None, int] = (None, 0)  # and its length then
        self._since_ghost_drawn = 0.0
        self.face(running.scene.spawn_yaw)
        self.view = self.player.view()  # as last drawn

    def enter(self, progress: Callable[[float], object] | None = None) -> None:
        """Show the timeline's new scene."""
        self.running = running = self._timeline.running
        scenery = Scenery(running, self.daylight, progress)
        self.scenery.remove()
        self.scenery = scenery
        self.player.attach(running.world, running.hero)
        self.lab.enter(running)
        self.cut()

    def face(self, yaw: float) -> None:
        """Look level, from where the character has just been put."""
        self.player.face(yaw)
        self.cut()

    def start_flying(self) -> None:
        self.flying = FlyCamera(self.view.eye)
        self.flying.leave_frame(self.view.horizon, self.player.look)

    def fly_to(self, floor: Vec3) -> None:
        """Look down at a point of the floor, from as far back as there is room."""
        self.start_flying()
        look, mask = self.player.look, self.running.hero.settings.collision_mask
        look.pitch, start = _OVERLOOK_PITCH, floor + UP * 2 * EYE_RADIUS
        back = -gaze(look.yaw, look.pitch)
        hit = probe(self.running.world, start, EYE_RADIUS, back * _OVERLOOK_DISTANCE, mask)
        self.flying = FlyCamera(start + back * (hit.distance if hit else _OVERLOOK_DISTANCE))

    def stop_flying(self) -> None:
        if self.flying is not None:
            self.flying = None
            self.player.carry_look(IDENTITY)

    def cut(self) -> None:
        self._stop_gliding()
        self.lab.cut()
        self._played_look = (self.player.look.yaw, self.player.look.pitch)

    def take_input(self) -> tuple[Intent, float, float]:
        look = self.player.look
        intent = _STANDING_STILL if self.flying else self.player.take_intent()
        return intent, look.yaw, look.pitch

    def ticked(self, *, live: bool, new: bool, cut: bool) -> None:
        if self._timeline.running is not self.running:  # a recording went on to another scene
            self.enter()
        moment = self._timeline.moment()
        if new:
            self.lab.after_tick(moment.tick.intent, moment.tick.dt)
        else:
            self.lab.rewound()
        if live:
            self._played_look, self._turned = (moment.tick.yaw, moment.tick.pitch), (0.0, 0.0)
        else:
            self._look_as_played()
        self._grips.follow(self.running.hero, Look(*self._played_look), moment.tick.dt)
        # The ground's turn is in a played look already, and is nothing to a camera that flies.
        self.player.follow_tick(moment.tick.dt, turning=live and not self.flying)

        if new and moment.mishap is not None:
            self._hud.say(_MISHAP_NOTICES[moment.mishap], seconds=2.0)
        if live and moment.mishap is not None and not self.flying:
            self.face(self.running.respawn_point.yaw)
        elif cut:
            self._stop_gliding()
            if new:
                self.lab.cut()

    def seeked(self) -> None:
        self.lab.rewound()
        self._look_as_played()
        self._stop_gliding()
        for _ in range(2):  # The hands are drawn between two ticks.
            self._grips.follow(self.running.hero, Look(*self._played_look), 0.0)

    def tell(self, news: str) -> None:
        self._hud.say(news, seconds=_NEWS_SECONDS)

    def draw(self, frame_time: float, field_of_view: float, ghost: Ghost | None) -> None:
        player, running, flying = self.player, self.running, self.flying
        timeline, blend = self._timeline, player.clock.blend
        self._show_ghost(ghost, frame_time)
        # A look that was played is known only at each tick, so its turn is spread over the tick.
        yaw_lag, pitch_lag = (turn * (1.0 - blend) for turn in self._turned)
        eyes = player.view()
        eyes = eyes._replace(yaw=eyes.yaw - yaw_lag, pitch=eyes.pitch - pitch_lag)
        if flying:
            flying.advance(player.keys.take_intent(player.look.yaw), player.look, frame_time)
        pitch = player.look.pitch - pitch_lag
        view = self.lab.draw(eyes, pitch, blend, frame_time, from_outside=flying is not None)
        self.view: View = flying.view(player.look) if flying else view
        clearance = EYE_RADIUS if flying or self.is_first_person else self.lab.camera.clearance
        set_lens(self._app, field_of_view, NEAR_PLANE * min(clearance / EYE_RADIUS, 1.0))
        look_through(self.view, self.daylight)
        self.daylight.set_max_slope(running.hero.settings.max_slope)
        earlier = timeline.moment(max(timeline.now - 1, timeline.first)).time
        self.scenery.show_between(earlier, running.time, blend)
        self.scenery.show_from(self.view.eye, frame_time)
        self.hands.show(eyes, self._grips.at(blend) if self.is_first_person else {})

    @property
    def is_first_person(self) -> bool:
        return not (self.flying or self.lab.options.third_person)

    def _stop_gliding(self) -> None:
        self.player.cut()
        self._grips.drop()
        self._turned = (0.0, 0.0)

    def _look_as_played(self) -> None:
        """From outside, whatever the user has turned the view by is kept on top of it."""
        timeline, look = self._timeline, self.player.look
        # Moment 0 is before any tick, so it has no look of its own.
        tick = timeline.moment(min(max(timeline.now, 1), timeline.last)).tick
        before, self._played_look = self._played_look, (tick.yaw, tick.pitch)
        if self.flying:
            self._turned = (0.0, 0.0)
            return
        if self.is_first_person:
            look.yaw, look.pitch = before
        self._turned = ((tick.yaw - before[0] + 180.0) % 360.0 - 180.0, tick.pitch - before[1])
        look.yaw += tick.yaw - before[0]
        look.pitch = limit_pitch(look.pitch + self._turned[1])

    def _show_ghost(self, ghost: Ghost | None, frame_time: float) -> None:
        self._since_ghost_drawn += frame_time
        if ghost and not ghost.done and self._since_ghost_drawn < _GROWING_GHOST_INTERVAL:
            return
        state = (ghost, sum(map(len, ghost.new)) if ghost else 0)
        if state != self._ghost_drawn:
            self._ghost_drawn, self._since_ghost_drawn = state, 0.0
            old, new = (ghost.old, ghost.new) if ghost else ((), ())
            self.lab.set_ghost_paths(list(chain(*old)), list(chain(*new)))
