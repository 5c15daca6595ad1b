"""All that the playground needs to know of the lab."""

from typing import Any

from ...controller import Intent, Mode
from ...scenes import RunningScene
from ...world import Vec3
from ...world.math.pose import rotated
from ...world.math.vec3 import UP
from ..config.lab_options import MAX_CAMERA_DISTANCE, MIN_CAMERA_DISTANCE, LabOptions
from ..player.chase_camera import ChaseCamera
from ..player.drawn_world import poses_between_ticks
from ..player.first_person import View
from ..player.look import limit_pitch
from ..player.probe import probe
from ..render.daylight import Daylight
from ..render.figure import Figure
from ..render.overlay import Overlay
from . import palette
from .boards import PLOT_SECONDS, Legend, Plots
from .debug_view import DebugView, Points
from .observer import Observer

_PLOT_INTERVAL = 0.04  # seconds, in which the plots move by two pixels
_SHADOW_REACH = 3.0  # heights of the character, over which its contact shadow fades
_ZOOM = 1.15  # times a notch of the wheel
_TILT = 14.0  # degrees down in third person, so that a level look shows the feet


class Lab:
    def __init__(
        self,
        app: Any,
        daylight: Daylight,
        overlay: Overlay,
        running: RunningScene,
        options: LabOptions,
    ) -> None:
        self.options = options
        self.camera = ChaseCamera()
        self.debug_view = DebugView(app, daylight)
        self._daylight, self._overlay = daylight, overlay
        self.figure: Figure | None = None  # Made on first use, as are the plots.
        self.plots: Plots | None = None
        self.legend = Legend(overlay.root)
        overlay.boards.append(self.legend)
        self.refusal = overlay.add_label(17, palette.REFUSED, at_top=False)
        self.in_lesson = False
        self._plots_are_stale, self._plots_age = False, _PLOT_INTERVAL
        self.enter(running)

    def enter(self, running: RunningScene) -> None:
        self._running = running
        self.observer = Observer(running.hero, running.time)
        self.debug_view.enter(self.observer)
        self.cut()

    def after_tick(self, intent: Intent, dt: float) -> None:
        self.observer.after_tick(intent, self._running.time, dt)
        self._drawn = None

    def cut(self) -> None:
        """Call after a respawn or a teleport."""
        self.observer.cut(self._running.time)
        self.camera.cut()
        self._drawn: object = None
        self._faces_the_view = True

    def rewound(self) -> None:
        """Call after the scene has been put back to another of its ticks."""
        self.observer.rewind(self._running.time)
        self._drawn = None

    def set_ghost_paths(self, old: Points, new: Points) -> None:
        self.debug_view.set_ghost_paths(old, new)
        self._drawn = None

    def toggle_third_person(self) -> None:
        self.options.third_person = not self.options.third_person
        self.camera.side_angle = 0.0

    def zoom(self, notches: float) -> None:
        """Positive is closer."""
        distance = self.options.camera_distance / _ZOOM**notches
        self.options.camera_distance = min(max(distance, MIN_CAMERA_DISTANCE), MAX_CAMERA_DISTANCE)

    def draw(
        self, view: View, pitch: float, blend: float, frame_time: float, *,
        from_outside: bool = False,
    ) -> View:  # fmt: skip
        """Draw a frame, and return the view to look through.

        `view` is the first-person one, and `pitch` the player's own, without a mantle's nod.
        """
        observer, options, hero = self.observer, self.options, self._running.hero
        if self._faces_the_view:
            observer.face(view.yaw)
            self._faces_the_view = False
        before, now = observer.before, observer.now
        feet, shows_figure = view.feet, from_outside
        if options.third_person and not from_outside:
            height = before.visual_height + (now.visual_height - before.visual_height) * blend
            distance = options.camera_distance * now.stance.scale
            look = view._replace(pitch=limit_pitch(pitch + _TILT))
            poses = poses_between_ticks(hero.world, blend)
            view = self.camera.view(hero, look, height, distance, frame_time, poses)
            shows_figure = not self.camera.is_in_the_figure(hero)

        if shows_figure:
            self.figure = self.figure or Figure(self._daylight.near)
            self.figure.root.show()
            stance = before.stance.toward(now.stance, blend)
            self.figure.place(self._daylight.local(feet), view.horizon, stance.yaw)
            self.figure.show(stance)
        elif self.figure is not None:
            self.figure.root.hide()
        self._shade_the_floor(feet, shows_figure)

        wanted = (*vars(options).values(), shows_figure, hero.settings, self.in_lesson)
        if wanted != self._drawn:
            self._drawn = wanted
            self.debug_view.sketch(observer, options, from_inside=not shows_figure)
            self._fill_boards()
        self._refresh_plots(frame_time)
        # The capsule is drawn where the body is: in a mantle, that is not where the feet are.
        is_smooth = (before.mode == Mode.MANTLING) == (now.mode == Mode.MANTLING)
        earlier = before.position if is_smooth else now.position
        self._overlay.fit()
        self.debug_view.place(earlier + (now.position - earlier) * blend, self._overlay.scale)
        return view

    def _shade_the_floor(self, feet: Vec3, shows_figure: bool) -> None:
        """Indoors the sun casts no shadow, and without one the figure would seem to float."""
        hero, floor = self._running.hero, None
        up = rotated(hero.visual_rotation, UP)
        if shows_figure:
            start, reach = feet + up * (hero.height / 2), _SHADOW_REACH * hero.height
            mask = hero.settings.collision_mask
            floor = probe(hero.world, start, hero.radius / 2, -up * reach, mask)
        if floor is None:
            self._daylight.set_contact_shadow(feet, hero.radius, 0.0)
        else:
            strength = 1.0 - floor.distance / (_SHADOW_REACH * hero.height)
            centre = feet + up * (floor.point - feet).dot(up)
            self._daylight.set_contact_shadow(centre, 2 * hero.radius, strength, up)

    def _fill_boards(self) -> None:
        options, now = self.options, self.observer.now
        explains = options.refusals and (options.debug_view or self.in_lesson)
        self.refusal.show(now.refusal.text_at(now.time) if explains else "")
        self._plots_are_stale = options.plots
        if options.plots and self.plots is None:
            self.plots = Plots(self._overlay.root)
            self._overlay.boards.insert(0, self.plots)
        if self.plots is not None:
            self.plots.height = Plots.HEIGHT * options.plots
        keys = palette.LEGEND.items() if options.debug_view else ()
        rows = {name: colors for name, colors in keys if getattr(options, name)}
        if len(self.debug_view.ghosts.rows):
            rows["path"] = palette.GHOST_LEGEND
        self.legend.show(rows)

    def _refresh_plots(self, frame_time: float) -> None:
        self._plots_age += frame_time
        if self.plots and self._plots_are_stale and self._plots_age >= _PLOT_INTERVAL:
            self.plots.show(self.observer.recent(PLOT_SECONDS))
            self._plots_are_stale, self._plots_age = False, 0.0
