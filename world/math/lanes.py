"""Several floats that the processor works on at once (SIMD), each in a lane of its own.

In Python they are a tuple. Compiled code holds them in one register, and gives the same bits.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import repeat
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.datamodel.models import PrimitiveModel
from numba.extending import lower_builtin, register_model, type_callable

from ..jit.records import WIDTH


class Lanes(tuple[float, ...]):
    """`+`, `-` and `*` go lane by lane. A float on the right stands for itself in every lane."""

    def __add__(self, other: "Lanes | float") -> "Lanes":  # pyright: ignore
        return Lanes(map(operator.add, self, _spread(other)))

    def __sub__(self, other: "Lanes | float") -> "Lanes":
        return Lanes(map(operator.sub, self, _spread(other)))

    def __mul__(self, other: "Lanes | float") -> "Lanes":  # pyright: ignore
        return Lanes(map(operator.mul, self, _spread(other)))


def load(numbers: Sequence[float]) -> Lanes:
    """`numbers` is a record's field of `WIDTH` floats."""
    return Lanes(numbers)


def lesser(lanes: Lanes, other: Lanes | float) -> Lanes:
    return Lanes(map(min, lanes, _spread(other)))


def greater(lanes: Lanes, other: Lanes | float) -> Lanes:
    return Lanes(map(max, lanes, _spread(other)))


def at_most(lanes: Lanes, other: Lanes | float) -> int:
    """A bit for each lane, which is set if that lane is at most the other's."""
    return sum(holds << lane for lane, holds in enumerate(map(operator.le, lanes, _spread(other))))


def _spread(value: Lanes | float) -> Iterable[float]:
    return value if isinstance(value, Lanes) else repeat(value)


# The rest gives each of those its instruction.

_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_INT32, _INT64 = ir.IntType(32), ir.IntType(64)


class _LanesType(types.Type):
    pass


@register_model(_LanesType)
class _LanesModel(PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_LANES = _LanesType("Lanes")


def _share(function: Any, result: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    """Give compiled code a function of lanes, and of other lanes or a float."""

    def typer(lanes: Any, other: Any) -> Any:
        return result if lanes == _LANES and other in (_LANES, types.float64) else None

    def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        lanes, other = arguments
        if other.type != _VECTOR:
            one = builder.insert_element(_VECTOR(None), other, _INT32(0))
            other = builder.shuffle_vector(one, one, ir.VectorType(_INT32, WIDTH)(None))
        return emit(builder, lanes, other)

    type_callable(function)(lambda _: typer)
    lower_builtin(function, _LanesType, types.Any)(lower)


def _at_most(builder: Any, lanes: Any, other: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered("<=", lanes, other), ir.IntType(WIDTH))
    return builder.zext(bits, _INT64)


def _load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    array = cgutils.create_struct_proxy(signature.args[0])(context, builder, arguments[0])
    return builder.load(builder.bitcast(array.data, _VECTOR.as_pointer()), align=8)


_share(operator.add, _LANES, lambda do, a, b: do.fadd(a, b))
_share(operator.sub, _LANES, lambda do, a, b: do.fsub(a, b))
_share(operator.mul, _LANES, lambda do, a, b: do.fmul(a, b))
_share(lesser, _LANES, lambda do, a, b: do.select(do.fcmp_ordered("<", b, a), b, a))
_share(greater, _LANES, lambda do, a, b: do.select(do.fcmp_ordered(">", b, a), b, a))
_share(at_most, types.int64, _at_most)
type_callable(load)(lambda _: lambda numbers: _LANES)
lower_builtin(load, types.NestedArray)(_load)
