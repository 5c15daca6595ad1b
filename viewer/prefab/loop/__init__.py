"""The one fixed tick that all of a game's characters share, and the drawing between ticks."""
