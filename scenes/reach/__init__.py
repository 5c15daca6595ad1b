"""What can be reached, found by playing: the limits of some settings, and the audit of a level."""
