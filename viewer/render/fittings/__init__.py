"""How the things that body options make are drawn: water, ladders and checkpoints."""
