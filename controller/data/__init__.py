"""What goes into a tick, what lasts between ticks, and what comes out."""
