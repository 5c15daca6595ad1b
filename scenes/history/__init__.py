"""A run's past: rewinding it, recording it to a file, and playing it back."""
