"""The lab's colours, and the legend that explains them."""

Rgba = tuple[float, float, float, float]

BODY: Rgba = (1.0, 1.0, 1.0, 0.8)
LOCKED: Rgba = (1.0, 0.55, 0.15, 1.0)
HIT: Rgba = (0.25, 1.0, 0.35, 1.0)
MISS: Rgba = (1.0, 0.25, 0.22, 1.0)
BUGGY: Rgba = (1.0, 0.25, 1.0, 1.0)
NORMAL: Rgba = (0.3, 0.55, 1.0, 1.0)
PLANE: Rgba = (1.0, 0.62, 0.7, 1.0)
WISH: Rgba = (1.0, 0.95, 0.2, 1.0)
PROJECTED: Rgba = (0.1, 0.9, 0.75, 1.0)
LOW: Rgba = (1.0, 0.55, 0.15, 1.0)
HIGH: Rgba = (0.25, 0.85, 1.0, 1.0)
MEASURING: Rgba = (0.78, 0.5, 1.0, 1.0)
LEDGE_RAY: Rgba = (1.0, 0.4, 0.65, 1.0)
LANDING: Rgba = (0.65, 1.0, 0.45, 1.0)
NEAR: Rgba = (0.55, 0.9, 1.0, 1.0)
FELT: Rgba = (1.0, 0.4, 0.3, 1.0)
HOLD: Rgba = (1.0, 0.55, 0.15, 1.0)
WALL: Rgba = (0.75, 1.0, 0.3, 1.0)
WATER: Rgba = (0.3, 0.9, 1.0, 1.0)
PUSH: Rgba = (1.0, 0.3, 0.55, 1.0)
TRIGGER: Rgba = (1.0, 0.85, 0.3, 1.0)
ZONE: Rgba = (0.85, 0.55, 1.0, 1.0)
ARC: Rgba = (1.0, 0.95, 0.72, 1.0)
GROUNDED: Rgba = (0.4, 0.85, 0.55, 1.0)
AIRBORNE: Rgba = (0.5, 0.75, 1.0, 1.0)
SLIDING: Rgba = (1.0, 0.45, 0.4, 1.0)
OLD_PATH: Rgba = (1.0, 1.0, 1.0, 1.0)
GHOST_PATH: Rgba = (1.0, 0.81, 0.36, 1.0)
REFUSED: Rgba = (1.0, 0.62, 0.55, 1.0)
QUIET: Rgba = (0.62, 0.68, 0.77, 1.0)

# For each stage's switch in `LabOptions`, what its colours mean.
LEGEND: dict[str, dict[str, Rgba]] = {
    "capsule": {"body": BODY, "locked": LOCKED},
    "feet_probe": {"hit": HIT, "miss": MISS, "buggy contact": BUGGY},
    "ground_normal": {"normal": NORMAL},
    "slide_planes": {"plane met": PLANE},
    "wish": {"asked": WISH, "on the ground": PROJECTED},
    "step_rays": {"low": LOW, "high": HIGH, "measuring": MEASURING},
    "ledge": {"ray": LEDGE_RAY, "landing": LANDING},
    "traversal": {"hold": HOLD, "cast": MEASURING, "wall": WALL, "water": WATER},
    "pushes": {"push": PUSH},
    "triggers": {"plain": TRIGGER, "water": WATER, "gravity": ZONE},
    "neighbors": {"near": NEAR, "can push": FELT},
    "trail": {"ground": GROUNDED, "air": AIRBORNE, "slide": SLIDING},
    "jump_arc": {"predicted": ARC},
}
GHOST_LEGEND = {"as played": OLD_PATH, "ghost": GHOST_PATH}
