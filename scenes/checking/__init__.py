"""Checks on a scene that need no window: the report on it, and the walk along its route."""
