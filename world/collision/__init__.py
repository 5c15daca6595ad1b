"""The broad phase (two bounding volume hierarchies) and the narrow phase (casts and overlaps)."""
