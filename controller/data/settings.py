"""Everything that can be tuned."""

import dataclasses
from os import PathLike
from typing import Any, Literal

from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from ...world.inputs.toml_file import read_toml, write_toml
from .fields import choice, count, describe, mask, number, switch

MAX_FILE_SIZE = 1_000_000  # Bytes.


class _NotGiven(float):
    """A default that can be told from the same number given by a caller."""


_CROUCH_HEIGHT = _NotGiven(1.1)


# fmt: off
@dataclasses.dataclass(frozen=True, kw_only=True)
class Settings:
    """How a character is shaped and how it moves. Frozen: use `replace` to get a changed copy."""

    radius: float = number(0.3, "body", "m", (0.01, 50), (0.1, 1),
        "The capsule's radius. The capsule grows only when there is room.")
    height: float = number(1.8, "body", "m", (0.02, 200), (0.5, 3),
        "The capsule's height when standing. It must be at least twice the radius.")
    crouch_height: float = number(_CROUCH_HEIGHT, "body", "m", (0.02, 200), (0.3, 2),
        "The capsule's height when crouching, from twice the radius up to the height. If you "
        "do not give it and 1.1 does not fit, it follows those two.")
    skin: float = number(0.01, "body", "m", (0, 1), (0.001, 0.05),
        "The gap that is kept between the capsule and everything else.")
    mass: float = number(70, "body", "kg", (0.001, 1e9), (10, 1000),
        "Solid characters push each other in proportion to their masses.")
    push_force: float = number(400, "body", "N", (0, 1e12), (0, 2000),
        "The most force with which the character pushes a loose body, which is one with a mass.")
    collision_mask: int = mask("body",
        "The layers that block the capsule, with one bit for each layer.")
    ground_mask: int = mask("body",
        "The layers that can be stood on, among those that block the capsule.")

    walk_speed: float = number(5, "move", "m/s", (0, 1e4), (0, 15),
        "The speed along the ground when the move is at full length.")
    sprint_speed: float = number(8, "move", "m/s", (0, 1e4), (0, 25),
        "The speed that replaces walk_speed while sprint is held.")
    crouch_speed: float = number(2.5, "move", "m/s", (0, 1e4), (0, 10),
        "The speed that replaces walk_speed while crouched on the ground.")
    acceleration: float = number(50, "move", "m/s²", (0, 1e9), (1, 200),
        "How quickly the velocity on the ground approaches the one that is asked for.")
    braking: float = number(60, "move", "m/s²", (0, 1e9), (0, 200),
        "How quickly the character stops on the ground with no input. Low values feel like ice.")
    air_acceleration: float = number(15, "move", "m/s²", (0, 1e9), (0, 100),
        "How quickly input steers in the air. With 0, a jump cannot be steered.")
    air_strafe: float = number(0, "move", "factor", (0, 1), (0, 1),
        "The share of sideways speed that steering in the air keeps. With 1, turning gains speed.")

    ground_check: Literal["probe", "contact"] = choice(("probe", "contact"), "ground",
        'With "contact", any touch permits a jump: the classic bug that climbs walls.')
    probe_distance: float = number(0.05, "ground", "m", (0, 10), (0, 0.3),
        "Ground that is this far under the feet still counts as being stood on.")
    probe_width: float = number(0.9, "ground", "share of radius", (0, 1), (0, 1),
        "The size of the sphere that feels for ground. Wider stands further past an edge.")
    max_slope: float = number(50, "ground", "°", (0, 89), (0, 85),
        "The steepest walkable slope. Anything steeper blocks a walk, and is slid down. Half a "
        "degree always counts as level.")
    snap_distance: float = number(0.5, "ground", "m", (0, 100), (0, 1),
        "How far down the feet follow the ground on stairs and crests. 0 turns this off.")
    platform_velocity: Literal["all", "upward", "none"] = choice(
        ("all", "upward", "none"), "ground",
        "How much of a moving body's velocity is kept on leaving it.")

    gravity: float = number(20, "jump", "m/s²", (0, 1e4), (1, 60),
        "The downward acceleration. With more, a jump of the same height is quicker.")
    jump_height: float = number(1.2, "jump", "m", (0, 1e3), (0, 4),
        "The height of a jump when the button is held.")
    jump_cut: float = number(0.5, "jump", "factor", (0, 1), (0, 1),
        "The share of a jump's upward speed that is kept when the button is released early.")
    fall_gravity_scale: float = number(1, "jump", "factor", (0, 100), (0.5, 3),
        "The factor on gravity while the character is on its way down.")
    coyote_time: float = number(0.1, "jump", "s", (0, 60), (0, 0.5),
        "A jump still works this long after walking off an edge.")
    jump_buffer: float = number(0.1, "jump", "s", (0, 60), (0, 0.5),
        "A press this long before landing still jumps, as soon as the character lands.")
    air_jumps: int = count(0, "jump", 1000, 5,
        "How many more jumps there are in the air. With 1, the character has a double jump.")
    auto_jump: bool = switch(False, "jump",
        "Holding the button jumps again on landing, before the ground can brake.")
    reground_delay: float = number(0.1, "jump", "s", (0, 60), (0, 0.5),
        "For this long after take-off, a character that is still rising cannot land.")
    max_fall_speed: float = number(55, "jump", "m/s", (0, 1e4), (5, 100),
        "Gravity adds no speed beyond this.")

    wall_jump: bool = switch(False, "wall",
        "The character can jump off walls, and slides slowly down one that it pushes against.")
    wall_jump_speed: float = number(5, "wall", "m/s", (0, 1e4), (0, 15),
        "The speed away from the wall in a wall jump, and in a leap off a ladder.")
    wall_slide_speed: float = number(3, "wall", "m/s", (0, 1e4), (0, 15),
        "With wall_jump, the fastest fall while the character pushes against a wall.")

    step_height: float = number(0.4, "step", "m", (0, 100), (0, 1),
        "The highest step or obstacle that is walked over.")
    step_min_depth: float = number(0.1, "step", "m", (0, 100), (0, 0.5),
        "The free space that a tread needs before the next riser.")
    step_check: Literal["measured", "equal_rays"] = choice(("measured", "equal_rays"), "step",
        'With "equal_rays", two rays of one length decide: the classic bug that climbs slopes.')
    step_smoothing: float = number(0.12, "step", "s", (0, 10), (0, 0.4),
        "How long the view takes to catch up with a step. 0 turns this off.")

    ledge_grab: bool = switch(True, "ledge",
        "The character climbs onto a flat top that a jump would miss.")
    ledge_reach: float = number(1.9, "ledge", "m", (0, 200), (0, 3),
        "The highest top that can be grabbed, measured from the feet.")
    ledge_max_slope: float = number(5, "ledge", "°", (0, 89), (0, 45),
        "The steepest top that can be grabbed.")
    ledge_max_speed: float = number(10, "ledge", "m/s", (0, 1e4), (0, 25),
        "A ledge that passes sideways faster than this cannot be grabbed.")
    mantle_time: float = number(0.6, "ledge", "s", (0.01, 60), (0.2, 2),
        "How long the climb onto a ledge takes.")
    mantle_speed_kept: float = number(0.3, "ledge", "factor", (0, 1), (0, 1),
        "The share of the speed before the wall that is left after the climb.")
    ledge_hang: bool = switch(False, "ledge",
        "The character hangs from a ledge that it catches. Jump then climbs, and crouch drops.")
    shimmy_speed: float = number(1.5, "ledge", "m/s", (0, 1e4), (0, 5),
        "The speed along a ledge that the character hangs from.")

    climb_speed: float = number(3, "ladder", "m/s", (0, 1e4), (0, 10),
        "The speed on a ladder. With 0, ladders are like any other wall.")

    swim_speed: float = number(3, "water", "m/s", (0, 1e4), (0, 10),
        "The speed through the water, also when diving and rising.")
    swim_acceleration: float = number(12, "water", "m/s²", (0, 1e9), (1, 60),
        "How quickly a swimmer speeds up, slows down and takes on the speed of a current.")
    float_speed: float = number(1.5, "water", "m/s", (0, 1e4), (0, 5),
        "How fast a swimmer drifts up to the surface. With 0, it stays at its depth.")
    # fmt: on

    def __post_init__(self) -> None:
        follows = isinstance(self.crouch_height, _NotGiven)
        for field in describe(Settings):
            object.__setattr__(self, field.name, field.check(getattr(self, field.name)))
        if follows:
            object.__setattr__(self, "crouch_height", self._default_crouch_height())
        diameter = 2 * self.radius
        if self.height < diameter:
            checks.refuse("height", f"at least twice the radius ({diameter:g})", self.height)
        if not diameter <= self.crouch_height <= self.height:
            allowed = f"from twice the radius ({diameter:g}) to the height ({self.height:g})"
            checks.refuse("crouch_height", allowed, self.crouch_height)

    def replace(self, **changes: Any) -> "Settings":
        """A copy with some fields changed."""
        _check_names(changes)
        if self.crouch_height == self._default_crouch_height():
            changes.setdefault("crouch_height", _CROUCH_HEIGHT)
        return dataclasses.replace(self, **changes)

    def save(self, path: str | PathLike[str]) -> None:
        """Write every field as TOML. An old file is replaced whole or not at all."""
        write_toml(path, dataclasses.asdict(self))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Settings":
        """Read a file that `save` or a person wrote. Fields left out get their defaults."""
        table = read_toml(path, MAX_FILE_SIZE)
        del table["format"]
        try:
            _check_names(table)
            return cls(**table)
        except ValueError as error:
            raise ValueError(f"{path}: {error}") from None

    def _default_crouch_height(self) -> float:
        usual = float(_CROUCH_HEIGHT)
        lowered = usual if usual <= self.height else self.height * usual / Settings.height
        return max(lowered, 2 * self.radius)


def adjusted(settings: Settings, name: str, value: Any) -> Settings:
    """Change one field as a slider does: clamped, and dragging along the sizes that must follow."""
    field = next(field for field in describe(Settings) if field.name == name)
    if field.kind == "number":
        low, high = field.valid
        value = min(max(value, low), high) if value == value else field.default
    sizes = {"radius": 2 * settings.radius, "crouch_height": settings.crouch_height}
    sizes["height"] = settings.height
    if name not in sizes:
        return settings.replace(**{name: value})
    # The diameter, the crouched height and the height must stay in that order.
    size, limit = 2 * value if name == "radius" else value, min
    for each in sizes:
        sizes[each], limit = (size, max) if each == name else (limit(sizes[each], size), limit)
    return settings.replace(**sizes | {"radius": sizes["radius"] / 2})


def _check_names(values: dict[str, Any]) -> None:
    names = [field.name for field in describe(Settings)]
    for name in values:
        if name not in names:
            raise ValueError(f'there is no setting "{name}"{did_you_mean(name, names)}')
