"""How the capsule meets the world: queries, sliding, depenetration and moving platforms."""
