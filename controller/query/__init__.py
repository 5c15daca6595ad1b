"""The questions that a tick asks about the world. Nothing here moves the character."""
