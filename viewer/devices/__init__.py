"""Reads the keyboard, the mouse and the gamepad."""
