"""Controllers to drop into an Ursina game."""

from .character_entity import CharacterEntity
from .entity_world import EntityWorld
from .first_person import FirstPersonController

__all__ = ["CharacterEntity", "EntityWorld", "FirstPersonController"]
