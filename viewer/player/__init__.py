"""Turns input into intents, and a character into a camera view. Nothing here draws."""
