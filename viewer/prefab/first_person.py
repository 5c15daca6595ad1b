"""Ursina's FirstPersonController, walking with Surefoot. Change the import and nothing else."""

from typing import Any

from direct.task.TaskManagerGlobal import taskMgr
from ursina import camera, color, destroy, scene
from ursina.entity import Entity as _Entity
from ursina.vec2 import Vec2
from ursina.vec3 import Vec3

from ...controller import Character, Intent, Mode, Settings
from ...world import Vec3 as WorldVec3
from ...world.math.pose import rotated
from ...world.math.vec3 import horizontal
from ..player.frames import own_velocity, set_own_velocity
from ..player.look import key_turn
from .driver import Driver
from .keys import KeyMap, PrefabKeys, along_the_view
from .loop.callbacks import ask_for_intent, report
from .loop.simulation import Player, Simulation
from .mouse_motion import MouseMotion
from .rig import CameraRig
from .startup import lock_mouse, start_compiling
from .stock_adapter import StockAdapter
from .stock_rules import Rulebook, Rules

Entity: Any = _Entity  # Its properties are generated, so a type checker cannot see them.


class FirstPersonController(Entity):
    """A replacement for Ursina's controller of this name. It is an Entity at the player's feet.

    `height` is the height of the camera, 2 by default. `settings` replaces the stock way of moving,
    and keywords such as `speed` override both. `keys` changes the bindings, as in
    `{"sprint": "left shift"}`. Any other keyword becomes an attribute, as in the stock controller.
    You can assign `speed`, `height`, `gravity`, `jump_height`, `jump_up_duration` and `fall_after`
    at any time.
    """

    cursor: Any
    """The Entity that marks the centre of the screen."""
    camera_pivot: Any
    """The Entity that holds the camera, and pitches with the mouse."""
    mouse_sensitivity: Any
    """The degrees of pitch and of yaw for a mouse motion as long as the window is high."""
    direction: Any
    """The direction in the world in which the keys ask to walk, or zero."""
    traverse_target: Any
    """The player collides only with the colliders under this node. It is the scene at first."""
    ignore_list: Any
    """The Entities whose colliders the player passes through."""
    grounded: bool
    """Whether the player is on the ground. Set it to True to allow a jump in mid-air."""
    jumping: bool
    """Whether the player is on the way up in a jump."""
    air_time: float
    """Grows by a quarter of `gravity` for each second in the air. Lower it to slow a fall."""

    def __init__(
        self,
        height: float | None = None,
        *,
        settings: Settings | None = None,
        keys: KeyMap | None = None,
        **kwargs: Any,
    ) -> None:
        if height is not None:
            kwargs["height"] = height
        # Bad arguments are refused before anything is added to the scene.
        rulebook, prefab_keys = Rulebook(settings), PrefabKeys(keys)
        rulebook.take_rules({name: kwargs[name] for name in Rules._fields if name in kwargs})
        start_compiling()

        self.cursor = Entity(
            parent=camera.ui, model="quad", color=color.pink, scale=0.008, rotation_z=45
        )
        self._mouse_motion = MouseMotion()
        super().__init__()
        self._simulation = simulation = Simulation.shared()
        self._driver = driver = Driver(self, rulebook.settings, simulation)
        self._player = Player(self, driver.character)
        simulation.add_player(self._player)
        self._stock = StockAdapter(self, driver, rulebook, prefab_keys)
        self._prefab_keys, self._directed_by = prefab_keys, None

        self.camera_pivot = Entity(parent=self, y=self.height, on_destroy=self._free_camera)
        self._rig = CameraRig(self, self.camera_pivot, driver.character)
        camera.parent = self.camera_pivot
        camera.position = camera.rotation = (0, 0, 0)
        camera.fov = 90
        lock_mouse(True)
        self.mouse_sensitivity = Vec2(40, 40)

        self.direction = Vec3(0, 0, 0)
        self.traverse_target = scene
        self.ignore_list = [self]
        for name, value in kwargs.items():
            setattr(self, name, value)

        simulation.choose_colliders(self._player)
        simulation.bodies.catch_up()
        driver.begin_frame(0.0)
        self._take_changes()
        if self.gravity:
            driver.find_ground(may_drop=True)
            self._rig.eye.cut()
            self._draw(0.0)
        taskMgr.add(self._take_setup, "place the player", sort=-1)

    @property
    def character(self) -> Character:
        """The player's `Character`. In its world, each body's `user_data` is its Entity."""
        self._take_changes()
        return self._driver.character

    def before_tick(self, intent: Intent, dt: float) -> Intent:
        """Override this to add moves. It runs before each tick and returns the intent to use."""
        return intent

    def update(self) -> None:
        """Read the input, run the ticks that are due and place the camera. Ursina calls this."""
        self._simulation.update_player(self._player)

    def input(self, key: str) -> None:
        """Take a key event, and call `jump` if it is the press of a jump key. Ursina calls this."""
        if self._prefab_keys.notice(key):
            self.jump()

    def jump(self) -> None:
        """Jump, if the player is on the ground, has just left it, or is just about to land."""
        self._take_changes()
        self._stock.jump()

    def start_fall(self) -> None:
        """This is called at the peak of a jump. Call it sooner to end the rise."""
        character = self._driver.character
        if self.jumping and own_velocity(character).y > 0 and not character.grounded:
            set_own_velocity(character, horizontal(own_velocity(character)))
        self.jumping = False

    def land(self) -> None:
        """This is called on landing. An override can read `air_time` before this resets it."""
        self.air_time = 0.0
        self.grounded = True

    def on_enable(self) -> None:
        """Lock the mouse, show the cursor and take the camera back. Ursina calls this."""
        lock_mouse(True)
        self._mouse_motion.reset()
        self.cursor.enabled = True
        if hasattr(self, "_original_camera_transform"):
            camera.parent = self.camera_pivot
            camera.transform = self._original_camera_transform

    def on_disable(self) -> None:
        """Free the mouse, hide the cursor and leave the camera where it is. Ursina calls this."""
        lock_mouse(False)
        if self.cursor:
            self.cursor.enabled = False
        self._free_camera()

    def on_window_ready(self) -> None:
        """Point the camera straight ahead once the window has opened. Ursina calls this."""
        camera.rotation = (0, 0, 0)

    def on_destroy(self) -> None:
        """Free the mouse and the camera, unless a newer player has them. Ursina calls this."""
        owner = getattr(camera.parent, "parent", None)
        if owner is self or not isinstance(owner, FirstPersonController):
            self.on_disable()

    def removeNode(self) -> None:
        """Destroy the cursor and the pivot too. This is the last step of Ursina's `destroy`."""
        # The cleaning up is here because games replace `on_destroy`.
        if self.isEmpty():
            return
        for part in filter(None, (self.cursor, self.camera_pivot)):
            part.eternal = False
            destroy(part)
        self._simulation.remove_player(self._player)
        super().removeNode()

    # The simulation calls the next five in this order, and the middle three once for each tick.

    def _begin_frame(self, frame_time: float) -> None:
        self._driver.begin_frame(frame_time)
        self._take_changes()
        if not self._player.has_started:
            self._player.has_started = True
            if self.gravity:
                self._driver.find_ground(may_drop=False)
                self._rig.eye.cut()
        self._look(frame_time)

    def _plan_tick(self, dt: float) -> Intent:
        intent = self._prefab_keys.take_intent(self._driver.yaw)
        character, rotation = self._driver.character, self._driver.character.rotation
        if (intent, rotation) != self._directed_by:
            self._directed_by, (x, z) = (intent, rotation), intent.move
            self.direction = Vec3(*rotated(rotation, WorldVec3(x, 0.0, z)))
        if self.speed < 0:
            intent = intent.replace(move=[-part for part in intent.move])
        if getattr(self.before_tick, "__func__", None) is not FirstPersonController.before_tick:
            intent = ask_for_intent(self, intent, dt)
            self._take_changes()
        if not self.grounded and character.mode is Mode.SWIMMING:
            pitch = self.camera_pivot.rotation_x
            intent = along_the_view(character, intent, self._driver.yaw, pitch)
        return self._stock.before_step(intent, dt)

    def _step(self, intent: Intent, dt: float) -> None:
        self._driver.step(intent, dt)
        self._rig.step(dt)

    def _finish_tick(self, dt: float) -> None:
        events, was_grounded = self._driver.character.events, self.grounded
        self._stock.after_step(events, dt)
        report(self, events)
        if events or not was_grounded:  # The game's code may have run.
            self._take_changes()

    def _end_frame(self, frame_time: float) -> None:
        self._draw(frame_time)
        if self._driver.should_update_last and scene.entities[-1] is not self:
            taskMgr.add(self._update_last, "update the player last", sort=1)

    def _take_changes(self) -> None:
        """Act on what the game has assigned to this Entity or to its character."""
        self._stock.take_rules()
        if self._driver.take_move(self._stock.limit_push):
            self._stock.reset()
            self._rig.eye.cut()

    def _teleport(self, position: Any) -> None:
        self.character.teleport(position)
        self._take_changes()
        self._draw(0.0)

    def _look(self, frame_time: float) -> None:
        right, up = self._mouse_motion.take()
        if right or up:
            self._driver.turn(right * self.mouse_sensitivity[1])
            self._rig.pitch(up * self.mouse_sensitivity[0])
        if self._prefab_keys.can_look:
            right, up = key_turn(self._prefab_keys.look_direction(), frame_time)
            self._driver.turn(right)
            self._rig.pitch(up)

    def _draw(self, frame_time: float) -> None:
        blend = self._driver.clock.blend
        self._driver.draw(frame_time, self._rig.eye.horizon(blend))
        self._rig.draw(blend, self.height)

    def _free_camera(self) -> None:
        if camera.parent is self.camera_pivot:
            self._original_camera_transform = camera.transform
            camera.world_parent = scene

    def _take_setup(self, task: Any) -> None:
        """Where a game puts a new player must not be taken for a move in its first frame."""
        if not (self._player.has_started or self.isEmpty()):
            self._take_changes()
            self._draw(0.0)

    def _update_last(self, task: Any) -> None:
        scene.entities.sort(key=lambda entity: entity is self)
