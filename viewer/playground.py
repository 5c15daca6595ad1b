"""The playground: one running scene, one player, and everything that draws them."""

from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from direct.showbase.DirectObject import DirectObject
from ursina import Entity

from ..controller import Intent, Settings
from ..scenes import BUILT_IN_SCENES, RunningScene, Scene, SceneError, load_scene
from ..scenes.catalog import find_scene
from ..scenes.running import Mishap
from .camera import look_through, set_lens
from .clock import LONGEST_FRAME
from .daylight import Daylight
from .first_person import FirstPerson
from .hands import Hands
from .hud import Hud
from .options import ViewOptions
from .pointer import Pointer
from .scenery import Scenery

if TYPE_CHECKING:
    from .panel import Panel

_MISHAP_NOTICES = {Mishap.FELL: "You fell", Mishap.CRUSHED: "You were crushed"}
_NO_PANEL = "There is no panel: it needs imgui-bundle and panda3d-imgui, which Intel Macs lack."
_ERROR_SECONDS = 12.0


class Playground:
    def __init__(self, app: Any, scene: Scene) -> None:
        self._app = app
        self.options = ViewOptions()
        self.daylight = Daylight(app)
        self.hands = Hands(self.daylight.root)
        self.hud = Hud(app)
        self.pointer = Pointer(app.win)
        self.panel: Panel | None = None  # made on first use, to keep ImGui out of the start

        self._scenes = [*map(find_scene, BUILT_IN_SCENES)]
        if scene.source.path not in self._scenes:
            self._scenes.append(scene.source.path)
        self.running = RunningScene(scene)
        self.player = FirstPerson(self.running.world, self.running.hero)
        self._enter_scene()

        # What each key does, beyond moving and looking.
        self.commands: dict[str, Callable[[], None]] = {
            "r": self.respawn,
            "h": self.hud.toggle_help,
            "tab": self.toggle_panel,
            "escape": partial(self.pointer.capture, False),
            **{str(i + 1): partial(self.switch_scene, i) for i in range(len(self._scenes))},
        }
        self.hud.set_help(self._help_rows())
        self._focused = False
        self._events = DirectObject()
        self._events.accept("window-event", self._on_window_event)
        self._entity = Entity(name="playground", update=self._on_frame, input=self._on_key)
        self.pointer.capture(True)

    @property
    def settings(self) -> Settings:
        return self.running.hero.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self.running.hero.settings = settings

    @property
    def scene_names(self) -> list[str]:
        return [path.stem for path in self._scenes]

    @property
    def scene_index(self) -> int:
        return self._scenes.index(self.running.scene.source.path)

    def switch_scene(self, index: int) -> None:
        """Settings carry over. If the file is now broken, say so and keep the present scene."""
        try:
            running = RunningScene(load_scene(self._scenes[index]), self.settings)
        except SceneError as error:
            self.hud.say(str(error), _ERROR_SECONDS)
            return
        self.scenery.remove()
        self.running = running
        self._enter_scene()

    def respawn(self) -> None:
        self.running.respawn()
        self._look_from_spawn()

    def toggle_panel(self) -> None:
        if self.panel is None:
            if find_spec("imgui_bundle") is None or find_spec("p3dimgui") is None:
                self.hud.say(_NO_PANEL, _ERROR_SECONDS)
                return
            from .panel import Panel

            self.panel = Panel(self._app, self)
        self.panel.visible = not self.panel.visible
        self.pointer.capture(not self.panel.visible)

    def _enter_scene(self) -> None:
        running = self.running
        self.scenery = Scenery(running, self.daylight.root)
        self.player.attach(running.world, running.hero)
        self._look_from_spawn()
        self.hud.say(f"{running.scene.name}: {running.scene.description}".removesuffix(": "))

    def _look_from_spawn(self) -> None:
        self.player.look.yaw, self.player.look.pitch = self.running.scene.spawn_yaw, 0.0
        self.player.cut()
        self.hands.drop()

    def _help_rows(self) -> list[tuple[str, str]]:
        return [
            ("W A S D", "move"),
            ("Space", "jump"),
            ("Shift", "sprint"),
            ("Ctrl, C", "crouch"),
            ("R", "respawn"),
            (f"1 to {len(self._scenes)}", "scenes"),
            ("Tab", "settings panel"),
            ("Esc", "free the mouse"),
            ("H", "hide this"),
        ]

    def _on_frame(self) -> None:
        self.advance(self._app.clock.getDt())

    def advance(self, frame_time: float) -> None:
        """One frame: look, run the ticks that are due, and draw."""
        right, up = self.pointer.take_motion()
        degrees = self.options.sensitivity
        self.player.look.turn(right * degrees, up * (-degrees if self.options.invert else degrees))
        self.player.advance(frame_time, self._tick)
        self._draw(min(frame_time, LONGEST_FRAME))

    def _tick(self, intent: Intent, dt: float) -> None:
        mishap = self.running.tick(intent, dt)
        self.hands.follow(self.running.hero, dt)
        if mishap is not None:
            self.hud.say(_MISHAP_NOTICES[mishap], seconds=2.0)
            self._look_from_spawn()

    def _draw(self, frame_time: float) -> None:
        clock, now = self.player.clock, self.running.time
        view = self.player.view()
        self.scenery.show_between(now - clock.dt, now, clock.blend)
        self.hands.show(view, clock.blend)
        set_lens(self._app, self.options.field_of_view)
        look_through(view, self.daylight)
        self.daylight.set_max_slope(self.settings.max_slope)
        self.hud.hint.show("" if self.pointer.captured else "Click the scene to look around")
        self.hud.update(frame_time, self.running.stopwatch)

    def _on_key(self, event: str) -> None:
        panel = self.panel
        if event == "right mouse up":
            self.pointer.dragging = False
        elif event.endswith("mouse down") and not (panel and panel.has_mouse):
            if event == "left mouse down":
                self.pointer.capture(True)
            self.pointer.dragging = event == "right mouse down"

        if panel and panel.has_keyboard:
            self.player.keys.release_all()
        elif event in self.commands:
            self.commands[event]()
        else:
            self.player.keys.handle(event)

    def _on_window_event(self, window: Any) -> None:
        if window != self._app.win:
            return
        focused = window.getProperties().getForeground()
        if self._focused and not focused:
            self.player.keys.release_all()
            self.pointer.dragging = False
            self.pointer.capture(False)
        self._focused = focused
