"""Saving a world and putting it back: as a value in this process, and as bytes for any other."""
