"""The scene file: what it describes, and how it is read and checked."""
