"""A scene file's [[crowd]] tables."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import PlainValidator, StrictBool

from ...world import Vec3
from ...world.inputs import checks
from ...world.math.vec3 import ZERO
from .. import limits
from .colors import Color, read_color
from .schema import Invalid, Length, Schema, Text, Vector, choice, entries, number, whole

MASS_LIMITS = (1.0, 100_000.0)  # kilograms
_OWN_KEYS = {"distance": "follow", "sight": "follow", "points": "stream", "loop": "stream"}


def _read_area(value: object) -> tuple[float, float]:
    x, z = (
        checks.number("each side", side, limits.MIN_SIZE, limits.COORDINATE)
        for side in checks.numbers_of("it", value, 2)
    )
    return x, z


class CrowdTable(Schema):
    """Solid characters that start in one area, and share a behaviour."""

    name: Text = ""
    behavior: Annotated[str, choice(("wander", "follow", "stream"))] = "wander"
    count: Annotated[int, whole(0, limits.CROWD_MEMBERS)]
    position: Vector = ZERO
    size: Annotated[tuple[float, float], PlainValidator(_read_area)] = (10.0, 10.0)
    speed: Annotated[float, number(0, limits.SPEED)] = 1.5
    mass: Annotated[float, number(*MASS_LIMITS)] = 80.0
    color: Annotated[Color, PlainValidator(read_color)] = read_color("teal")
    seed: Annotated[int, whole(0, 2**32 - 1)] = 0
    distance: Length | None = None
    sight: Length | None = None
    points: Annotated[tuple[Vector, ...], entries(limits.STREAM_POINTS, least=2)] | None = None
    loop: StrictBool | None = None

    def __post_init__(self) -> None:
        for key, behavior in _OWN_KEYS.items():
            if getattr(self, key) is not None and self.behavior != behavior:
                raise Invalid(f'this key needs behavior = "{behavior}"', key)
        if self.behavior == "stream":
            self._check_points()
        x, _, z = self.position
        if max(abs(x) + self.size[0] / 2, abs(z) + self.size[1] / 2) > limits.COORDINATE:
            raise Invalid(
                f"the area reaches over {limits.COORDINATE:,.0f} m from the origin", "size"
            )

    @property
    def corners(self) -> tuple[Vec3, ...]:
        """A stream's points. Those of a loop end with the first again."""
        if not (points := self.points):
            return ()
        return (*points, points[0]) if self.loop and points[0] != points[-1] else points

    def _check_points(self) -> None:
        if self.points is None:
            raise Invalid("a stream needs 'points', a list of two or more places to walk through")
        for index in range(1, len(self.points)):
            if (self.points[index] - self.points[index - 1]).length() < limits.MIN_SIZE:
                raise Invalid("it must differ from the point before it", "points", index)
        if self.loop and len(set(self.points)) < 3:
            raise Invalid("a loop needs three or more different points", "points")


def check_groups(groups: Sequence[CrowdTable], respawn_below: float | None) -> None:
    members = 0
    for index, group in enumerate(groups):
        members += group.count
        if members > limits.CROWD_MEMBERS:
            problem = f"this makes {members:,} members in all, over the limit of"
            raise Invalid(f"{problem} {limits.CROWD_MEMBERS:,}", "crowd", index, "count")
        if respawn_below is not None and group.position.y <= respawn_below:
            problem = f"it must be above respawn_below, which is {respawn_below:g}"
            raise Invalid(problem, "crowd", index, "position")
