"""What the shared tick knows of one CharacterEntity."""

from dataclasses import dataclass
from typing import Any

from ursina import scene

from ....controller import Character, Intent
from ....controller.crowd.open_crowd import set_solid
from .tilt import Tilt


@dataclass(eq=False, slots=True)
class Member:
    entity: Any
    character: Character
    intent: Intent
    turn_speed: float | None
    plain_before_tick: Any  # The one that does nothing, and so need not be called.
    has_hooks: bool  # It overrides `_plan_tick`, `_after_tick` or `_after_draw`.
    tilt: Tilt
    drawn: Any = None  # Where the Entity was left. If it is elsewhere, the game has moved it.
    is_shown: bool = True

    def show(self, on: bool) -> None:
        self.is_shown = on
        set_solid(self.character, on)

    def take_move(self) -> None:
        entity = self.entity
        if entity and (self.drawn is None or entity.getPos() != self.drawn):
            self.drawn = entity.getPos()
            self.character.teleport(tuple(entity.getPos(scene)))
