"""What can be stood on, and how the capsule stays on it."""
