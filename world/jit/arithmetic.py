"""Arithmetic in Python that gives the bits that machine code gives.

The two agree on `+`, `-` and `*` of floats. But Python raises where machine code goes on with an
infinity or a NaN, its ints have no width, and it rounds `**` and `hypot` in its own way.
"""

import ast
import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

Operation = Callable[..., Any]

_INT_LIMIT = 2**63


def wrapped(number: Any) -> Any:
    """An int as 64 bits hold it. Wrapping once, after any `+`, `-` and `*`, is enough."""
    if type(number) is not int or -_INT_LIMIT <= number < _INT_LIMIT:
        return number
    return (number + _INT_LIMIT) % (2 * _INT_LIMIT) - _INT_LIMIT


def _never_raising(in_python: Operation, in_numpy: Operation) -> Operation:
    def operation(*numbers: Any) -> Any:
        try:
            return in_python(*numbers)
        except (ArithmeticError, ValueError):
            with np.errstate(all="ignore"):
                result = in_numpy(*numbers).tolist()
            return numbers[0]._make(result) if isinstance(result, list) else result  # A vector.

    return operation


def _in_64_bits(operation: Operation) -> Operation:
    return lambda a, b: wrapped(operation(wrapped(a), wrapped(b)))


def _to_int(rounding: Operation) -> Operation:
    def operation(number: Any) -> int:
        if -_INT_LIMIT <= (number := wrapped(number)) < _INT_LIMIT:
            return rounding(number)
        with np.errstate(all="ignore"):  # What comes of it depends on the processor.
            return int(np.float64(number).astype(np.int64))

    return operation


_divide = _never_raising(operator.truediv, np.divide)
_real_power = _never_raising(math.pow, np.power)


def _power(base: Any, exponent: Any) -> Any:
    """A whole exponent is worked out by multiplying, and that rounds at each step."""
    if not isinstance(exponent, int):
        return _real_power(base, exponent)
    result, left = type(base)(1), abs(exponent)
    while left:
        if left & 1:
            result = wrapped(result * base)
        base, left = wrapped(base * base), left >> 1
    return result if exponent >= 0 else _divide(1.0, result)


OPERATORS: dict[type[ast.operator], Operation] = {
    ast.Div: _divide,
    ast.Pow: _power,
    ast.FloorDiv: _in_64_bits(_never_raising(operator.floordiv, np.floor_divide)),
    ast.Mod: _in_64_bits(_never_raising(operator.mod, np.mod)),
    ast.LShift: _in_64_bits(operator.lshift),
    ast.RShift: _in_64_bits(operator.rshift),
}

_ALSO_IN_NUMPY = "sqrt exp expm1 log log2 log10 log1p sin cos tan sinh cosh"
FUNCTIONS: dict[Operation, Operation] = {
    **{
        getattr(math, name): _never_raising(getattr(math, name), getattr(np, name))
        for name in _ALSO_IN_NUMPY.split()
    },
    **{rounding: _to_int(rounding) for rounding in (int, math.floor, math.ceil, math.trunc)},
    math.asin: _never_raising(math.asin, np.arcsin),
    math.acos: _never_raising(math.acos, np.arccos),
    math.pow: _real_power,
    math.hypot: lambda x, y: float(np.hypot(x, y)),
}
