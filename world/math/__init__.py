"""Vectors, transforms, bounding boxes and the plane solver. Nothing here knows about a world."""
