"""An Entity that a solid character carries: a guard, a villager, or a player of your own."""

from typing import Any

from ursina import scene
from ursina.entity import Entity as _Entity

from ...controller import Character, Intent, Settings
from ...world.inputs import checks
from ..entities.audience import CHARACTER_TAG
from .loop.callbacks import ask_for_intent
from .loop.member import Member
from .loop.simulation import Simulation
from .loop.tilt import Tilt
from .startup import start_compiling

Entity: Any = _Entity  # Its properties are generated, so a type checker cannot see them.

_HOOKS = ("_plan_tick", "_after_tick", "_after_draw")


class CharacterEntity(Entity):
    """An Entity at the feet of a solid character, which walks where its `intent` says.

    It takes every keyword of an Entity, such as `position` and `model`, and callbacks such as
    `on_land` and `on_enter`. Assigning its position teleports it. While it is disabled it stands
    in nobody's way. Its own collider and those of its children block no character.
    """

    def __init__(
        self,
        *,
        settings: Settings | None = None,
        intent: Intent | None = None,
        turn_speed: float | None = 720.0,
        **kwargs: Any,
    ) -> None:
        # Bad arguments are refused before anything is added to the scene.
        if not isinstance(settings, Settings | None):
            checks.refuse("settings", "a Settings", settings)
        intent = Intent() if intent is None else _checked_intent(intent)
        turn_speed = _checked_turn_speed(turn_speed)
        start_compiling()

        super().__init__(**kwargs)
        self._simulation = simulation = Simulation.shared()
        character = Character(simulation.bodies.world, settings, solid=True)
        assert character.body
        character.body.user_data = self
        self.setPythonTag(CHARACTER_TAG, character)
        kind, base = type(self), CharacterEntity
        has_hooks = any(getattr(kind, name) is not getattr(base, name) for name in _HOOKS)
        self._member = Member(
            self, character, intent, turn_speed, base.before_tick, has_hooks, Tilt(self)
        )
        simulation.add_member(self._member)
        self._member.take_move()
        simulation.bodies.catch_up()

    @property
    def character(self) -> Character:
        """The `Character` that does the moving. The `user_data` of its `body` is this Entity."""
        self._member.take_move()
        return self._member.character

    @property
    def intent(self) -> Intent:
        """What it tries to do in every tick, until you assign another `Intent`."""
        return self._member.intent

    @intent.setter
    def intent(self, intent: Intent) -> None:
        self._member.intent = _checked_intent(intent)

    @property
    def turn_speed(self) -> float | None:
        """The degrees a second at which the Entity turns to face the way that it tries to go.

        With 0 it turns only with its ground and its up. With None its rotation is all yours.
        """
        return self._member.turn_speed

    @turn_speed.setter
    def turn_speed(self, speed: float | None) -> None:
        self._member.turn_speed = _checked_turn_speed(speed)

    def before_tick(self, intent: Intent, dt: float) -> Intent:
        """Override this to steer. It is given `intent` before each tick, and returns one to use."""
        return intent

    def removeNode(self) -> None:
        """Take the character out of the world. This is the last step of Ursina's `destroy`."""
        if self.isEmpty():
            return
        if hasattr(self, "_member"):  # Ursina may have refused one of its keywords.
            self.clearPythonTag(CHARACTER_TAG)
            self._simulation.remove_member(self._member)
        super().removeNode()

    def _teleport(self, position: Any) -> None:
        self.setPos(scene, *position)
        self.character.teleport(position)  # The Entity's own position is rounded.

    def _plan_tick(self, dt: float) -> Intent:
        """For a subclass: the intent for the next tick."""
        return ask_for_intent(self, self._member.intent, dt)

    def _after_tick(self, dt: float) -> None:
        """For a subclass: the character has stepped, and the callbacks are yet to be called."""

    def _after_draw(self, frame_time: float, blend: float) -> None:
        """For a subclass: the Entity has been put `blend` of the way between the last two ticks."""

    def _after_teleport(self) -> None:
        """For a subclass: the character has jumped to a new place, or is about to start."""


def _checked_intent(intent: Intent) -> Intent:
    if not isinstance(intent, Intent):
        checks.refuse("intent", "an Intent", intent)
    return intent


def _checked_turn_speed(speed: float | None) -> float | None:
    return None if speed is None else checks.number("turn_speed", speed, 0)
