"""Several boxes that are tested at once. The tests are those of aabb.py, lane by lane."""

from ..jit.compiling import compiled, inlined
from ..jit.records import PerLane, Record
from .aabb import PADDING, Aabb, SweptAabb, passed_box
from .lanes import Lanes, at_most, greater, lesser, load
from .vec3 import Vec3


class Boxes(Record):
    low_x: PerLane[float]
    low_y: PerLane[float]
    low_z: PerLane[float]
    high_x: PerLane[float]
    high_y: PerLane[float]
    high_z: PerLane[float]


@compiled
def box_in(boxes: Boxes, lane: int) -> Aabb:
    return Aabb(
        Vec3(boxes.low_x[lane], boxes.low_y[lane], boxes.low_z[lane]),
        Vec3(boxes.high_x[lane], boxes.high_y[lane], boxes.high_z[lane]),
    )


@compiled
def set_box(boxes: Boxes, lane: int, box: Aabb) -> None:
    boxes.low_x[lane], boxes.low_y[lane], boxes.low_z[lane] = box.low
    boxes.high_x[lane], boxes.high_y[lane], boxes.high_z[lane] = box.high


@inlined
def lanes_touched(swept: SweptAabb, distance: float, boxes: Boxes) -> int:
    """A bit for each box that the shape may touch within `distance`."""
    if swept.radius == PADDING:
        return _slabs_overlap(swept, distance, boxes)
    low, high = passed_box(swept, distance)
    x = _gap(load(boxes.low_x), load(boxes.high_x), low.x, high.x)
    y = _gap(load(boxes.low_y), load(boxes.high_y), low.y, high.y)
    z = _gap(load(boxes.low_z), load(boxes.high_z), low.z, high.z)
    near = at_most(x * x + y * y + z * z, swept.radius * swept.radius)
    return near if distance <= 2 * swept.radius else near & _slabs_overlap(swept, distance, boxes)


@inlined
def _gap(lows: Lanes, highs: Lanes, low: float, high: float) -> Lanes:
    """How far a span is from each of several others."""
    return greater(lows - high, lesser(highs - low, 0.0) * -1.0)


@inlined
def _slabs_overlap(swept: SweptAabb, distance: float, boxes: Boxes) -> int:
    (low, high), rate = swept.box, swept.inverse_direction
    enter_x, leave_x = _slab(load(boxes.low_x) - high.x, load(boxes.high_x) - low.x, rate.x)
    enter_y, leave_y = _slab(load(boxes.low_y) - high.y, load(boxes.high_y) - low.y, rate.y)
    enter_z, leave_z = _slab(load(boxes.low_z) - high.z, load(boxes.high_z) - low.z, rate.z)
    enter = greater(greater(enter_x, enter_y), greater(enter_z, 0.0))
    return at_most(enter, lesser(lesser(leave_x, leave_y), lesser(leave_z, distance)))


@inlined
def _slab(to_low: Lanes, to_high: Lanes, rate: float) -> tuple[Lanes, Lanes]:
    first, second = to_low * rate, to_high * rate
    return lesser(first, second), greater(first, second)
