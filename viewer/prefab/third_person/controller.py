"""A player seen from behind: a CharacterEntity with input, a camera and animation."""

import math
from typing import Any, NamedTuple, Self

from panda3d.core import Quat
from ursina import camera, destroy, scene, time
from ursina.vec2 import Vec2

from ....controller import Character, EventKind, Intent, Settings
from ....world import Quaternion, Vec3
from ....world.inputs import checks
from ....world.math.pose import about_axis, compose, yaw_of
from ....world.math.vec3 import UP
from ...player.animation_state import AnimationState
from ...player.chase_camera import ChaseCamera
from ...player.first_person import View
from ...player.frames import between, to_frame
from ...player.look import MAX_PITCH, limit_pitch
from ...player.poses import FIGURE_HEIGHT
from ...player.stance import Animator, Stance
from ..character_entity import CharacterEntity
from ..first_person import FirstPersonController
from ..keys import KeyMap
from ..loop.callbacks import ask_for_intent
from ..startup import lock_mouse
from .avatar import Avatar
from .camera_mount import CameraMount
from .clip_names import ClipMap
from .clip_player import Cue
from .player_input import PlayerInput

_FIELD_OF_VIEW = 80  # Degrees across.
_DISTANCE = 5.0  # Metres, behind a character of the usual height.


class _Number:
    """An attribute that refuses anything but a number in its range."""

    def __init__(self, low: float = -math.inf, high: float = math.inf) -> None:
        self._range = low, high

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type) -> Any:
        return self if instance is None else vars(instance)[self._name]

    def __set__(self, instance: Any, value: float) -> None:
        vars(instance)[self._name] = checks.number(self._name, value, *self._range)


_number: Any = _Number  # So that an attribute can be declared as the float that it reads as.


class _Shown(NamedTuple):
    """What is drawn of one tick."""

    stance: Stance
    horizon: Quaternion
    height: float
    mantle_progress: float

    def toward(self, later: Self, blend: float) -> "_Shown":
        # A new mantle must not be blended with the end of the last one.
        progress = min(self.mantle_progress, later.mantle_progress)
        return _Shown(
            self.stance.toward(later.stance, blend),
            between(self.horizon, later.horizon, blend),
            self.height + (later.height - self.height) * blend,
            progress + (later.mantle_progress - progress) * blend,
        )


class ThirdPersonController(CharacterEntity):
    """A player that the keys and the gamepad steer relative to a camera that follows it.

    With no `model` it shows a jointed figure. A skinned glTF model's clips are played by their
    names, and `clips` names those that differ, as in `{"walk": "Stroll"}`. `keys` changes the
    bindings, as in `{"sprint": "q"}`. It takes every other keyword of a CharacterEntity.
    """

    camera_distance: float = _number(0, 1e4)
    """The metres from the player to the camera, when nothing is in the way."""
    camera_yaw: float = _number()
    """The degrees by which the camera is turned to the right. Forward is the way that it looks."""
    camera_pitch: float = _number(-MAX_PITCH, MAX_PITCH)
    """The degrees by which the camera looks down."""
    fade_time: float = _number(0)
    """The seconds that one of the model's clips takes to fade into the next."""
    mouse_sensitivity: Any
    """The degrees of pitch and of yaw for a mouse motion as long as the window is high."""

    def __init__(
        self,
        *,
        settings: Settings | None = None,
        keys: KeyMap | None = None,
        clips: ClipMap | None = None,
        model_yaw: float | None = None,
        fade_time: float = 0.15,
        camera_distance: float | None = None,
        camera_yaw: float | None = None,
        camera_pitch: float = 18.0,
        turn_speed: float | None = 1080.0,
        **kwargs: Any,
    ) -> None:
        self._input, self._mount, self._camera = PlayerInput(keys), CameraMount(), ChaseCamera()
        self.fade_time, self.camera_pitch, self.model_yaw = fade_time, camera_pitch, model_yaw
        self.turn_speed, self.mouse_sensitivity = turn_speed, Vec2(60, 90)
        super().__init__(settings=settings, turn_speed=None, **kwargs)
        try:
            if isinstance(name := kwargs.get("model"), str) and name and not self.model:
                raise ValueError(f'Ursina finds no model "{name}" in the asset folder')
            self._avatar = Avatar(self, clips)
            size = self.character.settings.height / FIGURE_HEIGHT
            self.camera_distance = _DISTANCE * size if camera_distance is None else camera_distance
            self._animator = Animator(self._yaw_of_entity(), self.character.settings)
            self.camera_yaw = self._animator.stance.yaw if camera_yaw is None else camera_yaw
        except ValueError:
            destroy(self)
            raise
        camera.fov = _FIELD_OF_VIEW
        self._tick_intent, self._drawn_rotation = Intent(), self.getQuat()
        self._after_teleport()

    @property
    def animation_state(self) -> AnimationState:
        """What the player is shown doing."""
        return self._animator.stance.state

    @property
    def clips(self) -> dict[str, str]:
        """The model's clip for each state that has one. Assign a dict to name others."""
        return dict(self._current_avatar().clips.matched)

    @clips.setter
    def clips(self, clips: ClipMap | None) -> None:
        self._current_avatar().clips.choose(clips)

    @property
    def model_yaw(self) -> float | None:
        """The degrees to turn the model to the right for it to face forward.

        None means 180 for a glTF model, which Ursina loads facing backward, and 0 for any other.
        """
        return self._model_yaw

    @model_yaw.setter
    def model_yaw(self, yaw: float | None) -> None:
        self._model_yaw = None if yaw is None else checks.number("model_yaw", yaw)

    @property
    def turn_speed(self) -> float | None:
        """The most degrees a second at which it turns to face its way, a ladder or a ledge.

        With 0 it turns only with its ground and its up. With None its rotation is all yours.
        """
        return self._turn_speed

    @turn_speed.setter
    def turn_speed(self, speed: float | None) -> None:
        self._turn_speed = None if speed is None else checks.number("turn_speed", speed, 0)

    def update(self) -> None:
        """Turn the camera by the mouse, the look keys and the right stick. Ursina calls this."""
        frame_time: float = time.dt  # pyright: ignore[reportAttributeAccessIssue]
        right, up = self._input.take_turn(self.mouse_sensitivity, frame_time)
        self.camera_yaw += right
        self.camera_pitch = limit_pitch(self.camera_pitch - up)

    def input(self, key: str) -> None:
        """Take a key event. Ursina calls this."""
        self._input.notice(key)

    def on_enable(self) -> None:
        """Lock the mouse. The camera comes back in the next frame. Ursina calls this."""
        lock_mouse(True)
        self._input.mouse.reset()
        self._camera.cut()

    def on_disable(self) -> None:
        """Leave the camera where it is, and free the mouse unless another player has it."""
        self._mount.release()
        players = (ThirdPersonController, FirstPersonController)
        others = (each for each in scene.entities if isinstance(each, players) and each is not self)
        if not any(each and each.enabled for each in others):
            lock_mouse(False)

    def removeNode(self) -> None:
        """Free the mouse and the camera too. This is the last step of Ursina's `destroy`."""
        if not self.isEmpty() and self.enabled:
            ThirdPersonController.on_disable(self)
        super().removeNode()

    def _plan_tick(self, dt: float) -> Intent:
        intent = self._input.take_intent(self.camera_yaw, self.intent)
        self._tick_intent = ask_for_intent(self, intent, dt)
        return self._tick_intent

    def _after_tick(self, dt: float) -> None:
        hero = self._member.character
        self._take_rotation()
        self._animator.follow(hero, self._tick_intent, dt, self._turn_speed or 0.0)
        progress = hero.mantle.progress if hero.mantle else self._later.mantle_progress
        if any(event.kind == EventKind.MANTLE_FINISHED for event in hero.events):
            progress = 1.0
        self._earlier, self._later = self._later, self._show(hero, progress)
        self._last_turn = hero.turn
        self.camera_yaw += hero.turn

    def _after_teleport(self) -> None:
        self._animator = Animator(self._animator.stance.yaw, self._member.character.settings)
        self._earlier = self._later = self._show(self._member.character, 0.0)
        self._last_turn = 0.0
        self._camera.cut()
        self._avatar.clips.cut()

    def _after_draw(self, frame_time: float, blend: float) -> None:
        hero, animator = self._member.character, self._animator
        self._take_rotation()
        stance, horizon, height, progress = self._earlier.toward(self._later, blend)
        if self._turn_speed is not None:
            x, y, z, w = compose(horizon, about_axis(UP, stance.yaw))
            self.setQuat(scene, Quat(w, x, y, z))
            self._drawn_rotation = self.getQuat()

        # The mouse acts at once, but the ground's turn is spread over the tick, as the ground is.
        feet, yaw = Vec3(*self.getPos(scene)), self.camera_yaw - self._last_turn * (1 - blend)
        look = View(feet, feet, self.camera_pitch, yaw, 0.0, horizon)
        poses = self._simulation.bodies.drawn_poses()
        view = self._camera.view(hero, look, height, self.camera_distance, frame_time, poses)
        self._mount.place(view, self._camera.clearance)

        velocity = animator.velocity * stance.scale
        cue = Cue(stance.state, animator.chooser.is_moving, velocity, progress, hero.settings)
        avatar = self._current_avatar()
        avatar.show(stance, cue, self._model_yaw, frame_time, self.fade_time)
        avatar.set_hidden(self._camera.is_in_the_figure(hero))

    def _show(self, hero: Character, mantle_progress: float) -> _Shown:
        stance = self._animator.stance
        return _Shown(stance, hero.visual_rotation, hero.visual_height, mantle_progress)

    def _take_rotation(self) -> None:
        """If the game has turned the Entity, the player faces that way from now on."""
        if self.getQuat() != self._drawn_rotation:
            self._drawn_rotation = self.getQuat()
            self._animator.stance = stance = self._animator.stance._replace(
                yaw=self._yaw_of_entity()
            )
            self._earlier = self._later = self._later._replace(stance=stance)

    def _yaw_of_entity(self) -> float:
        ahead = Vec3(*self.getQuat(scene).getForward())
        return yaw_of(to_frame(self._member.character, ahead))

    def _current_avatar(self) -> Avatar:
        if self.model is not self._avatar.model:
            self._avatar = self._avatar.successor()
        return self._avatar
