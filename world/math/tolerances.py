"""The tolerances that the collision queries and the controller share, each with its reason."""

# Metres. Only what a cast would sink this far into stops it, so a shape glides over flat seams.
SLOP = 1e-7
# Metres. This near counts as touching, so that no ray slips between two triangles.
DISTANCE_EPSILON = 1e-9
# Metres by which a ray passes above or beyond an edge that it must not hit.
RAY_OFFSET = 1e-3
# Metres. A capsule that has moved less than this still touches what it touched.
SAME_PLACE = 1e-5
# A normal with a smaller upward part is a wall's.
UPRIGHT = 1e-6
