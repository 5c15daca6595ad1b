"""A scene in motion: its world, its character, its rules and its stopwatch."""
