"""Many characters that are stepped in one call."""
