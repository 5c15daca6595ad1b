"""The playground: joins the input, the timeline and the drawing, and does what the user asks."""

import gc
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from ursina import Entity

from ...controller import Settings
from ...scenes import BUILT_IN_SCENES, RunningScene
from ...scenes.history.playback import Playback
from ...scenes.history.timeline import Timeline
from ...scenes.tuning.presets import Preset, find_preset
from ...world import Vec3
from ..devices.controls import Controls
from ..lab.lessons import Classroom
from ..player.clock import MAX_FRAME_TIME
from ..player.transport import Transport
from ..render.engine import toggle_fullscreen
from ..ui.hud import Hud
from . import guidance
from .preferences import Preferences
from .scene_switcher import SceneSwitcher
from .stage import Stage
from .suggested import SuggestedSettings

if TYPE_CHECKING:
    from .panel.panel import Panel

_NO_PANEL = "There is no panel: it needs imgui-bundle and panda3d-imgui, which older Macs lack."


class Playground:
    def __init__(
        self,
        app: Any,
        timeline: Timeline,
        *,
        preset: Preset | None = None,
        playback: Playback | None = None,
        progress: Callable[[float], object] | None = None,
    ) -> None:
        self._app = app
        self.timeline = timeline
        self.hud = Hud(app)
        self.preferences = Preferences(self.hud)
        self.options, self.keys_path = self.preferences.view, self.preferences.keys_path
        self.stage = Stage(app, timeline, self.hud, self.preferences.lab, progress)
        self.player, self.lab = self.stage.player, self.stage.lab
        self.transport = Transport(timeline, self.player.clock, self.stage, playback)
        self.panel: Panel | None = None  # made on first use, to keep ImGui out of the start
        self._has_imgui = None not in (find_spec("imgui_bundle"), find_spec("p3dimgui"))
        self.preset = (preset, self.settings) if preset else (find_preset("default"), Settings())
        self.unsaved = self.preferences.unsaved
        self._tuned = self.preset[1]  # The user's own: not a lesson's, nor a recording's.
        self._suggested = SuggestedSettings(self.running.scene if playback else None)
        self._windowed_size = tuple(app.win.getSize())
        self.scenes = SceneSwitcher(app, timeline, self.stage, self.hud)
        self.classroom = Classroom(self, self.lab.options, self.lab.camera)

        self.commands = self._commands()
        self.controls = Controls(app, self.player, self.options, self.commands, self._on_digit)
        self._was_playing: bool | None = None
        Entity(update=lambda: self.advance(app.clock.getDt()))
        if self.unsaved.offer == self._tuned:
            self.unsaved.offer = None
        if self.unsaved.offer is not None and self._has_imgui:
            self.hud.say(guidance.offer(self.preferences.bindings), also=True)
        # A full collection of all that was imported would stall the game for several frames.
        gc.freeze()

    @property
    def running(self) -> RunningScene:
        return self.timeline.running

    @property
    def settings(self) -> Settings:
        return self.running.hero.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.running.hero.settings = settings
        if self.classroom.lesson is None:
            self._tuned = self._suggested.users_own(settings)

    @property
    def is_flying(self) -> bool:
        return self.stage.flying is not None

    def list_scenes(self) -> tuple[list[str], int]:
        """Their keys and names, and the index of the one that is open."""
        keyed = zip(self.scenes.digits, self.scenes.names, strict=True)
        return [f"{digit}   {name}" for digit, name in keyed], self.scenes.index

    def _commands(self) -> dict[str, Callable[[], object]]:
        """What each action of bindings.py does, beyond those that are held."""
        transport, lab, scenes = self.transport, self.lab, self.scenes
        return {
            "respawn": self.respawn,
            "next_scene": lambda: self.switch_scene((scenes.index + 1) % len(scenes.names)),
            "third_person": lab.toggle_third_person,
            "closer": partial(lab.zoom, 1),
            "further": partial(lab.zoom, -1),
            "fly": self.toggle_flying,
            "debug_view": partial(_toggle, lab.options, "debug_view"),
            "plots": partial(_toggle, lab.options, "plots"),
            "pause": transport.toggle_pause,
            "tick_back": transport.tick_back,
            "tick_forward": transport.tick_forward,
            "slow_motion": transport.next_speed,
            "take_over": self.take_over,
            "panel": self.toggle_panel,
            "free_mouse": lambda: self.controls.pointer.capture(False),
            "help": partial(_toggle, self.options, "key_help"),
            "readout": partial(_toggle, self.options, "readout"),
            "fullscreen": self.toggle_fullscreen,
            "quit": self._app.taskMgr.stop,
        }

    def switch_scene(self, index: int) -> bool:
        if not self.scenes.switch(index):
            return False
        lesson = self.classroom.lesson
        if lesson is not None and self.scenes.index != BUILT_IN_SCENES.index(lesson.scene):
            self.classroom.leave()
            self.hud.say("The lesson has ended, and your own settings are back.", also=True)
        self.take_over()
        self.stage.face(self.running.scene.spawn_yaw)
        return True

    def respawn(self) -> None:
        self._put_at(*self.running.respawn_point)

    def go_to(self, scene_name: str, position: Vec3, yaw: float) -> None:
        """To a lesson's place in a built-in scene."""
        index = BUILT_IN_SCENES.index(scene_name)
        if index == self.scenes.index or self.switch_scene(index):
            self._put_at(position, yaw)
            self.hud.say("")  # The lesson's banner says more than the scene's description.

    def toggle_flying(self) -> None:
        """Time goes on as it did, so that a paused moment can be looked at from all sides."""
        stage = self.stage
        if stage.flying is None:
            stage.start_flying()
        elif self.transport.is_live:
            self._put_at(stage.flying.landing(self.running.world, self.settings))
        else:  # A drop would cost the user the rest of the timeline.
            stage.stop_flying()

    def take_over(self) -> None:
        """The player plays on from the tick shown."""
        self.transport.take_over()
        self.stage.stop_flying()
        self.player.keys.drop_taps()

    def toggle_panel(self) -> None:
        if (panel := self._open_imgui()) is None:
            self.hud.say(_NO_PANEL)
            return
        panel.toggle()
        self._choose_pointer()

    def toggle_fullscreen(self) -> None:
        if not self._app.win.isFullscreen():
            self._windowed_size = tuple(self._app.win.getSize())
        self.controls.pointer.expect_resize()
        toggle_fullscreen(self._app, self._windowed_size)

    def close(self) -> None:
        self.classroom.leave()
        self._save()

    def advance(self, frame_time: float) -> None:
        """One frame: take input, run the ticks that are due, and draw."""
        frame_time = min(frame_time, MAX_FRAME_TIME)
        controls = self.controls
        self.lab.in_lesson = self.classroom.lesson is not None
        if self.preferences.update(frame_time) and not self.lab.in_lesson:
            self._save()  # A lesson's view is not the one to remember.
        if controls.bindings is not self.preferences.bindings:
            controls.rebind(self.preferences.bindings)
        if self.scenes.update() and self.transport.playback is not None:
            self.transport.take_over()  # The way to a finding is not true of the new level.
        controls.poll(frame_time)
        self._take_suggestions()
        self.player.turn_with_keys(frame_time)
        self._run_ticks(frame_time)
        self.stage.draw(frame_time, self.options.field_of_view, self.transport.ghost)
        self._draw_interface(frame_time)

    def _take_suggestions(self) -> None:
        """Once for each scene that is entered. A lesson and a replay have their own settings."""
        suggested, running = self._suggested, self.running
        if running.scene is suggested.scene or self.classroom.lesson or not self.transport.is_live:
            return
        running.hero.settings = suggested.enter(running.scene, self.settings)
        if suggested.news:
            self.hud.say(suggested.news, also=True)

    def _save(self) -> None:
        self.preferences.save(None if self._tuned == self.preset[1] else self._tuned)

    def _on_digit(self, digit: int) -> None:
        if digit in self.scenes.digits:
            self.switch_scene(self.scenes.digits.index(digit))

    def _run_ticks(self, frame_time: float) -> None:
        transport, is_held = self.transport, self.controls.is_held
        transport.advance(frame_time, is_held("fast_forward") - is_held("rewind"))
        is_playing = transport.is_live and not transport.paused
        if is_playing != self._was_playing:
            self._was_playing = is_playing
            self._choose_pointer()
        recorder = self.timeline.recorder
        if recorder is not None and recorder.error is not None:
            self.hud.report("recording", str(recorder.error))

    def _choose_pointer(self) -> None:
        """The mouse is free while there is something to click."""
        if not self._was_playing:
            self._open_imgui()
        panel = self.panel
        is_clear = panel is None or (bool(self._was_playing) and not panel.visible)
        self.controls.pointer.capture(is_clear)

    def _open_imgui(self) -> "Panel | None":
        if self.panel is None and self._has_imgui:
            from .panel.panel import Panel

            self.controls.interface = self.panel = Panel(self._app, self)
        return self.panel

    def _draw_interface(self, frame_time: float) -> None:
        hud, panel, transport, controls = self.hud, self.panel, self.transport, self.controls
        bindings, flying, overlay = controls.bindings, self.is_flying, hud.overlay
        overlay.zoom = self.options.interface_size
        if panel is not None:
            panel.update(overlay.scale)
            overlay.covered = panel.covered
        shows_help = self.options.key_help and not overlay.covered.left
        scenes = self.scenes.digits
        hud.set_help(guidance.key_help(bindings, transport, scenes, flying) if shows_help else ())
        mouse_is_free = not controls.pointer.captured
        hud.hint.show(guidance.hint(bindings, transport, mouse_is_free=mouse_is_free))
        hud.status.show(guidance.status(transport, flying=flying, has_time_bar=panel is not None))
        hud.banner.show(guidance.banner(self.classroom))
        aims = self.options.readout
        hud.readout.show(guidance.readout(self.running, self.stage.view) if aims else "")
        hud.crosshair.show() if self.stage.is_first_person or aims else hud.crosshair.hide()
        hud.update(frame_time, self.running.stopwatch)

    def _put_at(self, position: Vec3, yaw: float | None = None) -> None:
        self.take_over()
        self.timeline.teleport(position)
        self.stage.cut() if yaw is None else self.stage.face(yaw)


def _toggle(options: object, name: str) -> None:
    setattr(options, name, not getattr(options, name))
