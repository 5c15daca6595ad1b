"""How characters push loose bodies, which another engine moves."""
