"""How an entry's arguments get from Python into machine code, and its result back out.

Numba calls these unboxing and boxing. Its own versions check and convert whatever they are given,
which takes longer than a ray does. These rely on the caller, who has checked the arguments.
Like linking.py, this reaches into Numba's internals.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba.core import boxing, cgutils, pythonapi, types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.pythonapi import NativeValue
from numba.np.arrayobj import populate_array

_BYTE, _INT = ir.IntType(8), ir.IntType(32)
_HEADER = object.__basicsize__
_CLASS_OFFSET = _HEADER - tuple.__itemsize__  # An object's class ends its header.
# Numba tells the linker where None is, and so this does for the other objects that it needs.
llvm.add_symbol("PyFloat_Type", id(float))
llvm.add_symbol("_Py_FalseStruct", id(False))


@contextmanager
def quick_boxing() -> Iterator[None]:
    """Use these for what is compiled meanwhile. The lock keeps other Numba code from them."""
    boxers, unboxers = pythonapi._boxers, pythonapi._unboxers
    with global_compiler_lock:
        numbas = boxers.functions, unboxers.functions
        boxers.functions = numbas[0] | dict.fromkeys(_NAMED_TUPLES, _box_named_tuple)
        unboxers.functions = numbas[1] | _UNBOXERS
        try:
            yield
        finally:
            boxers.functions, unboxers.functions = numbas


def _unbox_table(kind: Any, table: Any, c: Any) -> NativeValue:
    """Read the address and the length from the start of NumPy's `PyArrayObject`."""
    size = c.context.get_value_type(types.intp)
    header = ir.ArrayType(_BYTE, _HEADER)
    layout = ir.LiteralStructType([header, _BYTE.as_pointer(), _INT, size.as_pointer()])
    fields = c.builder.load(c.builder.bitcast(table, layout.as_pointer()))
    _, data, _, shape = cgutils.unpack_tuple(c.builder, fields, 4)
    array, row_size = c.context.make_array(kind)(c.context, c.builder), size(kind.dtype.size)
    data = c.builder.bitcast(data, array.data.type)
    populate_array(array, data, [c.builder.load(shape)], [row_size], row_size, None)
    return NativeValue(array._getvalue())


def _unbox_tuple(kind: Any, given: Any, c: Any) -> NativeValue:
    builder, size = c.builder, c.pyapi.tuple_size(given)
    value = cgutils.alloca_once(builder, c.context.get_value_type(kind))
    failed = cgutils.alloca_once_value(builder, cgutils.true_bit)
    fits = builder.icmp_signed("==", size, size.type(len(kind)))
    with builder.if_else(fits, likely=True) as (then, otherwise):
        with then:
            items = _after(tuple.__basicsize__, given, c.pyapi.pyobj, c)
            parts = [
                c.unbox(part, builder.load(builder.gep(items, [_INT(index)])))
                for index, part in enumerate(kind)
            ]
            builder.store(c.context.make_tuple(builder, kind, [p.value for p in parts]), value)
            builder.store(reduce(builder.or_, [part.is_error for part in parts]), failed)
        with otherwise:
            c.pyapi.err_set_string("PyExc_TypeError", f"expected a tuple of {len(kind)}")
    return NativeValue(builder.load(value), builder.load(failed))


def _unbox_float(_: Any, number: Any, c: Any) -> NativeValue:
    """Read a float in place, and have Python convert anything else."""
    builder, value = c.builder, cgutils.alloca_once(c.builder, c.pyapi.double)
    cls = builder.load(_after(_CLASS_OFFSET, number, c.pyapi.pyobj, c))
    is_float = builder.icmp_unsigned("==", cls, c.pyapi.get_c_object("PyFloat_Type"))
    with builder.if_else(is_float, likely=True) as (then, otherwise):
        with then:
            builder.store(builder.load(_after(_HEADER, number, c.pyapi.double, c)), value)
        with otherwise:
            builder.store(c.pyapi.float_as_double(number), value)
    value = builder.load(value)
    is_minus_one = builder.fcmp_ordered("==", value, value.type(-1))
    return _unless_failed(value, builder.and_(builder.not_(is_float), is_minus_one), c)


def _unbox_int(_: Any, number: Any, c: Any) -> NativeValue:
    value = c.pyapi.long_as_longlong(number)
    return _unless_failed(value, c.builder.icmp_signed("==", value, value.type(-1)), c)


def _unbox_bool(_: Any, switch: Any, c: Any) -> NativeValue:
    """Only False is told at a glance, since most switches are off."""
    truth, false = cgutils.alloca_once_value(c.builder, _INT(0)), "_Py_FalseStruct"
    with c.builder.if_then(c.builder.icmp_unsigned("!=", switch, c.pyapi.get_c_object(false))):
        c.builder.store(c.pyapi.object_istrue(switch), truth)
    truth = c.builder.load(truth)
    value = c.builder.icmp_signed(">", truth, _INT(0))
    return NativeValue(value, c.builder.icmp_signed("<", truth, _INT(0)))


def _unless_failed(value: Any, is_minus_one: Any, c: Any) -> NativeValue:
    """Python's conversions return -1 when they fail, so only then is it asked for an error."""
    failed = cgutils.alloca_once_value(c.builder, cgutils.false_bit)
    with c.builder.if_then(is_minus_one, likely=False):
        c.builder.store(c.pyapi.c_api_error(), failed)
    return NativeValue(value, c.builder.load(failed))


def _box_named_tuple(kind: Any, value: Any, c: Any) -> Any:
    """Make a plain tuple and change its class. A `NamedTuple` adds nothing to a tuple's memory."""
    result = boxing.box_tuple(kind, value, c)
    cls = c.env_manager.read_const(c.env_manager.add_const(kind.instance_class))
    c.pyapi.incref(cls)
    c.builder.store(cls, _after(_CLASS_OFFSET, result, c.pyapi.pyobj, c))
    return result


def _after(offset: int, thing: Any, kind: Any, c: Any) -> Any:
    """The address of a field of a Python object."""
    return cgutils.pointer_add(c.builder, thing, offset, kind.as_pointer())


_NAMED_TUPLES = types.NamedTuple, types.NamedUniTuple
_UNBOXERS = {
    **dict.fromkeys((types.Tuple, types.UniTuple, *_NAMED_TUPLES), _unbox_tuple),
    types.Array: _unbox_table,
    types.Float: _unbox_float,
    types.Integer: _unbox_int,
    types.Boolean: _unbox_bool,
}
