"""The user's key bindings and view options, and the files that keep them."""
