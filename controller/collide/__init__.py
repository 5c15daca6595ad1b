"""How the capsule moves through the world: sliding, finding ground and leaving overlaps."""
