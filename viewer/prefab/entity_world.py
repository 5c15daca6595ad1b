"""A game's handle on the world that all its characters share."""

from collections.abc import Iterable
from typing import Any, ClassVar, Self

from ursina.entity import Entity as _Entity

from ...world import Body, World
from .loop import saving
from .loop.simulation import Simulation
from .startup import start_compiling

Entity: Any = _Entity  # Its properties are generated, so a type checker cannot see them.


class EntityWorld(Entity):
    """Keeps a `World` in step with the scene's colliders, and runs the tick for all characters.

    There is only one, and every call of `EntityWorld()` gives it. Characters need no such call.
    Once you have made it, it goes on with or without characters until it is destroyed.
    """

    _instance: ClassVar[Any] = None

    def __new__(cls) -> Self:
        return EntityWorld._instance or super().__new__(cls)

    def __init__(self) -> None:
        if self is not EntityWorld._instance:
            start_compiling()
            super().__init__()
            EntityWorld._instance, self._is_listed = self, False
            self._simulation = Simulation.shared()
            self._simulation.keep(True)
        self._simulation.bodies.catch_up()

    def __post_init__(self) -> None:
        """Ursina runs this after every call of the class, and it would list the Entity again."""
        if not self._is_listed:
            self._is_listed = True
            super().__post_init__()

    @property
    def world(self) -> World:
        """The world of all the characters. Each body's `user_data` is the Entity it stands for."""
        self._simulation.bodies.catch_up()
        return self._simulation.bodies.world

    def body_of(self, entity: Any) -> Body | None:
        """The body that stands for an Entity now, or None. A character's is its capsule.

        An Entity gets a new body when it is rescaled or enabled again, so do not keep this one.
        """
        character = self._simulation.character_of(entity)
        return character.body if character else self._simulation.bodies.body_of(entity)

    def save(self, things: Iterable[Any]) -> dict[str, Any]:
        """Where some characters, rigid bodies and other Entities are, and how they are moving.

        The result is plain data, which `json` can write and any later run can load.
        """
        return saving.save(self._simulation, things)

    def load(self, things: Iterable[Any], saved: dict[str, Any]) -> None:
        """Put things back as `save` found them. They are matched by their order.

        If they do not match what was saved, this raises ValueError and changes nothing.
        """
        saving.load(self._simulation, things, saved)

    def removeNode(self) -> None:
        """Let the world end with its last character. This is the last step of `destroy`."""
        if self is EntityWorld._instance:
            EntityWorld._instance = None
            self._simulation.keep(False)
        super().removeNode()
