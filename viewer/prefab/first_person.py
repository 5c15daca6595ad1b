"""Ursina's FirstPersonController, walking with Surefoot. Change the import and nothing else."""

import inspect
import sys
from collections.abc import Callable
from operator import attrgetter
from typing import Any

from direct.task.TaskManagerGlobal import taskMgr
from panda3d.core import ClockObject
from ursina import application, camera, color, destroy, mouse, scene, time
from ursina.entity import Entity as _Entity
from ursina.vec2 import Vec2
from ursina.vec3 import Vec3

from ...controller import Character, Event, EventKind, Intent, Settings, warm_up
from ...world.inputs import checks
from ...world.math.vec3 import with_y
from ..entities.entity_world import EntityWorld
from .keys import KeyMap, PrefabKeys
from .rig import Rig
from .stock_rules import Rulebook, Rules, headroom
from .walker import Walker

Entity: Any = _Entity  # Its properties are generated, so a type checker cannot see them.

_CALLBACKS = {
    EventKind.JUMPED: "on_jump",
    EventKind.LANDED: "on_land",
    EventKind.STEPPED: "on_step",
    EventKind.BUMPED_HEAD: "on_bump_head",
    EventKind.MANTLE_STARTED: "on_mantle_start",
    EventKind.MANTLE_FINISHED: "on_mantle_finish",
    EventKind.CRUSHED: "on_crush",
}
# The stock `air_time` grows by this much a second, and the fall is this many times as fast as it.
_AIR_TIME_RATE, _FALL_PER_AIR_TIME = 0.25, 100.0
_read_rules = attrgetter(*Rules._fields)


class FirstPersonController(Entity):
    """An Entity at the player's feet. Other keywords become attributes, as in the stock one.

    `settings` replaces the stock defaults, and keywords such as `speed` override both.
    `keys` changes what actions are bound to, as in `{"sprint": "left shift"}`.
    """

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
        _compile()

        self.cursor = Entity(
            parent=camera.ui, model="quad", color=color.pink, scale=0.008, rotation_z=45
        )
        super().__init__()
        self._rulebook, self._prefab_keys = rulebook, prefab_keys
        self._stops_in_the_air = settings is None
        self._walker = Walker(EntityWorld(self), rulebook.settings, prefab_keys)
        self._is_new, self._was_grounded, self._counted_air_time = True, False, 0.0
        self._keyed_intent: Intent | None = None
        self._publish_rules()

        self.camera_pivot = Entity(parent=self, y=self.height, on_destroy=self._free_camera)
        self._rig = Rig(self, self.camera_pivot)
        camera.parent = self.camera_pivot
        camera.position = camera.rotation = (0, 0, 0)
        camera.fov = 90
        _lock_mouse(True)
        self.mouse_sensitivity = Vec2(40, 40)

        self.grounded = self.jumping = False
        self.air_time = 0.0
        self.direction = Vec3(0, 0, 0)
        self.traverse_target = scene
        self.ignore_list = [self]
        for name, value in kwargs.items():
            setattr(self, name, value)

        self._follow_the_game(0.0)
        if self.gravity:
            self._walker.find_ground(may_drop=True)
            self._show(0.0)

    @property
    def character(self) -> Character:
        """The capsule. Its `world` has a body per collider, with the Entity as `user_data`."""
        self._take_changes()
        return self._walker.hero

    def before_tick(self, intent: Intent, dt: float) -> Intent:
        """Override this for a game's own moves. It returns the intent that the tick will use."""
        return intent

    def update(self) -> None:
        frame_time: float = time.dt  # pyright: ignore[reportAttributeAccessIssue]
        walker, rig, look = self._walker, self._rig, self._walker.look
        self._follow_the_game(frame_time)
        if self._is_new and self.gravity:  # Games often make the ground after the player.
            walker.find_ground(may_drop=False)
        self._is_new = False

        motion = mouse.velocity
        if motion[0] or motion[1]:
            rig.turn(motion[0] * self.mouse_sensitivity[1], -motion[1] * self.mouse_sensitivity[0])
        # The Entities hold the look, so that a game can set it. The ticks only add to it.
        yaw = rig.yaw
        look.yaw, look.pitch = yaw + walker.unseen_turn, 0.0
        self._prefab_keys.poll()
        walker.advance(frame_time, self._tick)
        if self.isEmpty():  # A callback has destroyed it.
            return
        rig.turn(look.yaw - walker.unseen_turn - yaw, look.pitch)
        self._show(frame_time)
        if walker.entities.in_motion and scene.entities[-1] is not self:
            taskMgr.add(self._update_last, "update the player last", sort=1)

    def input(self, key: str) -> None:
        if self._prefab_keys.notice(key):
            self.jump()

    def jump(self) -> None:
        """Jump from the ground, or just after leaving it, or on landing in a moment."""
        hero = self.character
        if not self.gravity:
            return
        if self.grounded and not hero.grounded:  # How games made for the stock one double jump.
            hero.jump()
        elif self.jumping and self._prefab_keys.jump_held:
            return
        self._prefab_keys.press_jump()
        self.grounded = False

    def start_fall(self) -> None:
        """Called at the top of a jump. Calling it sooner ends the rise."""
        hero = self._walker.hero
        if self.jumping and hero.velocity.y > 0 and not hero.grounded:
            hero.velocity = with_y(hero.velocity, 0.0)
        self.jumping = False

    def land(self) -> None:
        """Called on reaching the ground, while `air_time` still tells of the fall."""
        self.air_time = 0.0
        self.grounded = True

    def on_enable(self) -> None:
        _lock_mouse(True)
        self.cursor.enabled = True
        if hasattr(self, "_original_camera_transform"):
            camera.parent = self.camera_pivot
            camera.transform = self._original_camera_transform

    def on_disable(self) -> None:
        _lock_mouse(False)
        if self.cursor:
            self.cursor.enabled = False
        self._free_camera()

    def on_window_ready(self) -> None:
        camera.rotation = (0, 0, 0)

    def on_destroy(self) -> None:
        # A level's new player is often made before the old one goes, and has the mouse by now.
        owner = getattr(camera.parent, "parent", None)
        if owner is self or not isinstance(owner, FirstPersonController):
            self.on_disable()

    def removeNode(self) -> None:
        """The last step of Ursina's `destroy`. Unlike `on_destroy`, games do not replace it."""
        if self.isEmpty():
            return
        for part in (self.cursor, self.camera_pivot):
            if part:
                part.eternal = False
                destroy(part)
        self._walker.entities.clear()
        super().removeNode()

    def _follow_the_game(self, frame_time: float) -> None:
        self._walker.entities.follow(frame_time, self.traverse_target, self.ignore_list)
        self._take_changes()

    def _take_changes(self) -> None:
        """Act on what the game has assigned to this Entity or to its character."""
        walker = self._walker
        if _read_rules(self) != self._rules or walker.hero.settings is not self._rulebook.settings:
            self._take_rules()
        walker.notice_teleport()
        move = None if self.isEmpty() else self._rig.take_move()
        if move and walker.move(*move):
            self.grounded = self.jumping = False
            self.air_time = self._counted_air_time = 0.0

    def _take_rules(self) -> None:
        rulebook, hero, old = self._rulebook, self._walker.hero, self._rules
        values = zip(Rules._fields, _read_rules(self), old, strict=True)
        changes = {name: value for name, value, was in values if value != was}
        if hero.settings is not rulebook.settings:
            rulebook.take_settings(hero.settings)
        rulebook.take_rules(changes)
        hero.settings = rulebook.settings
        self._walker.eye.below_crown = -headroom(hero.settings)
        self._publish_rules()
        if abs(self.camera_pivot.y - old.height) < 1e-4:  # Or the game has placed it.
            self.camera_pivot.y = self.height

    def _publish_rules(self) -> None:
        self._rules = self._rulebook.rules
        for name, value in self._rules._asdict().items():
            setattr(self, name, value)

    def _tick(self, intent: Intent, dt: float) -> None:
        walker = self._walker
        if self.isEmpty():
            return
        if intent is not self._keyed_intent:
            self._keyed_intent, (x, z) = intent, intent.move
            self.direction = Vec3(x, 0, z)
        if self.speed < 0:
            intent = intent.replace(move=[-part for part in intent.move])
        if getattr(self.before_tick, "__func__", None) is not FirstPersonController.before_tick:
            intent = self.before_tick(intent, dt)
            if not isinstance(intent, Intent):
                checks.refuse("what before_tick returns", "an Intent", intent)
            self._take_changes()
        if not self.gravity:
            intent = walker.floating(intent)
        elif self._stops_in_the_air:
            walker.stop_in_the_air(intent)
        if walker.is_descending:
            intent = walker.descending(intent, self._rulebook.descent)
        walker.step(intent, dt)
        self._report(dt)

    def _report(self, dt: float) -> None:
        """Bring the stock attributes up to date, and call the game's hooks."""
        hero = self._walker.hero
        events, was_grounded = hero.events, self._was_grounded
        self._was_grounded = hero.grounded
        if self._was_grounded and was_grounded and not (events or self.jumping):
            self.grounded = True
            return
        kinds = {event.kind for event in events}
        if EventKind.LANDED in kinds or (hero.grounded and not was_grounded):
            self.jumping = False
            self.land()
            self._counted_air_time = 0.0
        self.grounded = hero.grounded
        if not hero.grounded:
            self._count_air_time(dt)
        if EventKind.JUMPED in kinds:
            self.jumping = True
        elif self.jumping and hero.velocity.y <= 0:
            self._prefab_keys.release_jump()
            self._walker.is_descending = True
            self.start_fall()
        for event in events:
            callback = getattr(self, _CALLBACKS.get(event.kind, ""), None)
            if callback and not self.isEmpty():
                _call(callback, event)
        self._take_changes()

    def _count_air_time(self, dt: float) -> None:
        hero = self._walker.hero
        if self.air_time < self._counted_air_time:  # How games made for the stock one slow a fall.
            self._walker.is_descending = False
            fastest_fall = -self.air_time * _FALL_PER_AIR_TIME
            hero.velocity = with_y(hero.velocity, max(hero.velocity.y, fastest_fall))
        self._counted_air_time = self.air_time = self.air_time + _AIR_TIME_RATE * self.gravity * dt

    def _show(self, frame_time: float) -> None:
        walker = self._walker
        view = walker.view()
        self._rig.show(view, walker.lead(frame_time), self.height, view.pitch - walker.look.pitch)

    def _free_camera(self) -> None:
        if camera.parent is self.camera_pivot:
            self._original_camera_transform = camera.transform
            camera.world_parent = scene

    def _update_last(self, task: Any) -> None:
        """A platform that moved after its rider would be drawn a frame ahead of it."""
        entities = scene.entities
        for index in reversed(range(len(entities))):
            if entities[index] is self:
                entities.append(entities.pop(index))
                return


def _lock_mouse(locked: bool) -> None:
    if application.window_type == "onscreen":  # Otherwise Ursina raises AttributeError.
        mouse.locked = locked


def _call(callback: Callable[..., object], event: Event) -> None:
    """Ursina's callbacks take no argument, so the event goes only to one that asks for it."""
    try:
        parameters = inspect.signature(callback).parameters.values()
    except ValueError:  # Some built-in functions do not say.
        parameters = ()
    if any(p.default is p.empty and p.kind < p.KEYWORD_ONLY for p in parameters):
        callback(event)
    else:
        callback()


def _compile() -> None:
    """The wait is taken off the clock, or the game's first `time.dt` would fling things about."""
    clock = ClockObject.getGlobalClock()
    start = clock.getRealTime()
    notices = ["Compiling the character controller. Only the first start does this."]
    warm_up(lambda share: notices and print(notices.pop(), file=sys.stderr))
    clock.setRealTime(start)
