"""Lets Python call an entry the quick way, with its arguments left where they are on its stack.

Numba's own wrapper takes a tuple of them, which is made for each call and then taken apart.
Like linking.py, this reaches into Numba's internals.
"""

import ctypes
import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba.core import cpu
from numba.core.callwrapper import PyCallWrapper
from numba.core.compiler_lock import global_compiler_lock

_METH_FASTCALL = 0x80
_new_function = ctypes.PYFUNCTYPE(
    ctypes.py_object, ctypes.c_char_p, ctypes.py_object, ctypes.c_void_p
)(("PyCFunction_NewEx", ctypes.pythonapi))


@contextmanager
def fast_call(function: Callable[..., Any]) -> Iterator[None]:
    """Compile `function` meanwhile, and it can be called through `builtin_at` and no other way."""

    def wrapper(context: Any, module: Any, callee: Any, about: Any, *rest: Any, **more: Any) -> Any:
        is_ours = (about.modname, about.qualname) == (function.__module__, function.__qualname__)
        kind = _FastWrapper if is_ours else PyCallWrapper
        return kind(context, module, callee, about, *rest, **more)

    target: Any = cpu
    with global_compiler_lock:
        numbas, target.PyCallWrapper = target.PyCallWrapper, wrapper
        try:
            yield
        finally:
            target.PyCallWrapper = numbas


def builtin_at(address: int, name: str, needs: object) -> Callable[..., Any]:
    """The function whose wrapper is at `address`. It keeps `needs` alive."""
    text = name.encode()
    text_address = ctypes.cast(ctypes.c_char_p(text), ctypes.c_void_p).value
    definition = struct.pack("PPiP", text_address, address, _METH_FASTCALL, 0)  # A `PyMethodDef`.
    return _new_function(definition, (definition, text, needs), None)


class _FastWrapper(PyCallWrapper):
    """It gets an array and a count, where Numba's gets a tuple and a dict."""

    def build_wrapper(self, api: Any, builder: Any, closure: Any, args: Any, kws: Any) -> None:
        def unpack(array: Any, name: str, count: int, _: int, *places: Any) -> Any:
            given = builder.ptrtoint(kws, api.py_ssize_t)
            with builder.if_then(builder.icmp_signed("!=", given, given.type(count)), likely=False):
                api.err_set_string("PyExc_TypeError", f"{name} takes {count} arguments")
                builder.ret(api.get_null_object())
            array = builder.bitcast(array, api.pyobjptr)
            for index, place in enumerate(places):
                builder.store(builder.load(builder.gep(array, [given.type(index)])), place)
            return given.type(1)  # Success.

        api.unpack_tuple = unpack
        super().build_wrapper(api, builder, closure, args, kws)
