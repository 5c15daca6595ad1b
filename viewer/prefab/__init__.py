"""Controllers to drop into an Ursina game."""

from .first_person import FirstPersonController

__all__ = ["FirstPersonController"]
