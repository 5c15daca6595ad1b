"""How the things that body options make are drawn: water, ladders, ice and checkpoints."""
