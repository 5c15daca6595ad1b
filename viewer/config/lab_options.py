"""What the lab shows. None of it changes how the character moves."""

from dataclasses import dataclass

from ...controller.data.fields import number, switch

NEAREST, FARTHEST = 1.0, 15.0  # metres, for the camera


# fmt: off
@dataclass(kw_only=True)
class LabOptions:
    third_person: bool = switch(False, "camera",
        "Look at the character from behind.")
    camera_distance: float = number(3.5, "camera", "m", (NEAREST, FARTHEST), (NEAREST, 10),
        "For a character 1.8 m tall. Walls bring the camera closer.")

    refusals: bool = switch(True, "show",
        "Say why a step, a jump or a grab was refused.")
    plots: bool = switch(False, "show",
        "Speed, height and the jump's time windows over the last five seconds.")
    debug_view: bool = switch(False, "show",
        "Draw what the tick cast and decided, for the stages that are switched on.")

    capsule: bool = switch(True, "stage",
        "All that collides. In a mantle it stays locked where the climb began.")
    feet_probe: bool = switch(True, "stage",
        "The sphere that feels for ground, where its cast ended.")
    ground_normal: bool = switch(True, "stage",
        "Of the plane that the velocity lies in.")
    slide_planes: bool = switch(True, "stage",
        "What the capsule's sweeps met, and slid along.")
    wish: bool = switch(True, "stage",
        "The level velocity that the player asks for, and the same laid along the ground.")
    step_rays: bool = switch(True, "stage",
        "Cast when a walk is blocked. Both level rays hitting is a wall; the third measures.")
    ledge: bool = switch(True, "stage",
        "The ray that looks for a top to grab, and the capsule that must fit on it.")
    trail: bool = switch(True, "stage",
        "Where the feet were in the last five seconds.")
    jump_arc: bool = switch(True, "stage",
        "Where a jump would go, or this one will, if the keys stay as they are.")
# fmt: on
