"""Keeps a world in step with the colliders of a game's Ursina Entities."""
