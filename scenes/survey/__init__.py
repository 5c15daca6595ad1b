"""Looks at a level with casts, to find where a character fits and where it should start."""
