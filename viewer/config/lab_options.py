"""What the lab shows. None of it changes how the character moves."""

from dataclasses import dataclass

from ...controller.data.fields import number, switch

MIN_CAMERA_DISTANCE, MAX_CAMERA_DISTANCE = _DISTANCES = 1.0, 15.0  # metres


# fmt: off
@dataclass(kw_only=True)
class LabOptions:
    third_person: bool = switch(False, "camera",
        "Shows the character from behind.")
    camera_distance: float = number(3.5, "camera", "m", _DISTANCES, (1.0, 10),
        "How far the camera stays behind a character 1.8 m tall. Walls bring it closer.")

    refusals: bool = switch(True, "show",
        "In the debug view and in lessons, says why a step, a jump or a ledge grab was refused.")
    plots: bool = switch(False, "show",
        "Plots the speed, the height and the jump's timers over the last five seconds.")
    debug_view: bool = switch(False, "show",
        "Draws what the controller tested and decided, for each stage that is ticked below.")

    capsule: bool = switch(True, "stage",
        "Draws the capsule, the only shape that collides. A mantle locks it where the climb began.")
    feet_probe: bool = switch(True, "stage",
        "Draws the sphere that is cast down to find the ground, at the place where it stopped.")
    ground_normal: bool = switch(True, "stage",
        "Draws the normal of the ground plane that the character moves along.")
    slide_planes: bool = switch(True, "stage",
        "Draws a square on each surface that the capsule hit and slid along.")
    wish: bool = switch(True, "stage",
        "Draws the velocity that the player asks for, both level and projected onto the ground.")
    step_rays: bool = switch(True, "stage",
        "Draws the rays that test a step. Two level rays find it, and a third measures its top.")
    ledge: bool = switch(True, "stage",
        "Draws the ray that looks for a ledge, and the capsule that must fit on top of it.")
    traversal: bool = switch(True, "stage",
        "Draws the hold on a ladder or a ledge, the wall that can be kicked, and the water level.")
    pushes: bool = switch(True, "stage",
        "Draws an arrow where the character pushes a loose body, or stands on one.")
    triggers: bool = switch(True, "stage",
        "Outlines the triggers nearby, in bold if you are inside. Arrows show a zone's gravity.")
    neighbors: bool = switch(True, "stage",
        "Marks the solid characters nearby, with their velocities, and those near enough to push.")
    trail: bool = switch(True, "stage",
        "Draws the path of the feet over the last five seconds.")
    jump_arc: bool = switch(True, "stage",
        "Draws where a jump would go, or where this one will, if the keys stay as they are.")
# fmt: on
