"""Controllers to drop into an Ursina game."""

from ..player.animation_state import AnimationState
from .character_entity import CharacterEntity
from .entity_world import EntityWorld
from .first_person import FirstPersonController
from .third_person.controller import ThirdPersonController

__all__ = [
    "AnimationState",
    "CharacterEntity",
    "EntityWorld",
    "FirstPersonController",
    "ThirdPersonController",
]
