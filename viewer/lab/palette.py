"""The lab's colours, and the legend that explains them."""

Color = tuple[float, float, float, float]

BODY: Color = (1.0, 1.0, 1.0, 0.8)
LOCKED: Color = (1.0, 0.55, 0.15, 1.0)
HIT: Color = (0.25, 1.0, 0.35, 1.0)
MISS: Color = (1.0, 0.25, 0.22, 1.0)
BUGGY: Color = (1.0, 0.25, 1.0, 1.0)
NORMAL: Color = (0.3, 0.55, 1.0, 1.0)
PLANE: Color = (1.0, 0.62, 0.7, 1.0)
WISH: Color = (1.0, 0.95, 0.2, 1.0)
PROJECTED: Color = (0.1, 0.9, 0.75, 1.0)
LOW: Color = (1.0, 0.55, 0.15, 1.0)
HIGH: Color = (0.25, 0.85, 1.0, 1.0)
MEASURING: Color = (0.78, 0.5, 1.0, 1.0)
LEDGE_RAY: Color = (1.0, 0.4, 0.65, 1.0)
LANDING: Color = (0.65, 1.0, 0.45, 1.0)
ARC: Color = (1.0, 0.95, 0.72, 1.0)
GROUNDED: Color = (0.4, 0.85, 0.55, 1.0)
AIRBORNE: Color = (0.5, 0.75, 1.0, 1.0)
SLIDING: Color = (1.0, 0.45, 0.4, 1.0)
OLD_PATH: Color = (1.0, 1.0, 1.0, 1.0)
GHOST_PATH: Color = (1.0, 0.81, 0.36, 1.0)
REFUSED: Color = (1.0, 0.62, 0.55, 1.0)
QUIET: Color = (0.62, 0.68, 0.77, 1.0)

# For each stage's switch in `LabOptions`, what its colours mean.
LEGEND: dict[str, dict[str, Color]] = {
    "capsule": {"body": BODY, "locked": LOCKED},
    "feet_probe": {"hit": HIT, "miss": MISS, "buggy contact": BUGGY},
    "ground_normal": {"normal": NORMAL},
    "slide_planes": {"plane met": PLANE},
    "wish": {"asked": WISH, "on the ground": PROJECTED},
    "step_rays": {"low": LOW, "high": HIGH, "measuring": MEASURING},
    "ledge": {"ray": LEDGE_RAY, "landing": LANDING},
    "trail": {"ground": GROUNDED, "air": AIRBORNE, "slide": SLIDING},
    "jump_arc": {"predicted": ARC},
}
GHOST_LEGEND = {"as played": OLD_PATH, "ghost": GHOST_PATH}
