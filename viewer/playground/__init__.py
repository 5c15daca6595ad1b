"""The playground application, which puts all the other parts in one window."""
