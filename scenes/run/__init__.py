"""A scene in motion: its world, its characters, its rules and its stopwatch."""
