"""Draws scenes, signs and the character's figure and hands."""
