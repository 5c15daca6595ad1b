"""Turns a function into bytes of machine code, and such bytes into a function that Python can call.

Numba's own cache loads most of the compiler along with the code, which would stall a running game.
This loads the code alone. Like linking.py, it reaches into Numba's internals.
"""

import gc
import inspect
import pickle
import sys
from collections.abc import Callable
from typing import Any, get_type_hints

import llvmlite
import llvmlite.binding as llvm
import numba
from numba.core import config
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps

from .boxing import quick_boxing
from .calling import builtin_at, fast_call
from .linking import ENTRY_PIPELINE, HELPER_PIPELINE
from .records import numba_type

# Kernels never allocate, so they go without reference counts, which cost more than the maths.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
# Unless it says so, a helper of an inlined helper is inlined too, and compiled again for that.
HELPER_OPTIONS: Any = _OPTIONS | {"pipeline_class": HELPER_PIPELINE, "forceinline": False}
ENTRY_OPTIONS: Any = _OPTIONS | {"pipeline_class": ENTRY_PIPELINE}


def target() -> str:
    """All that the machine code depends on, besides the sources."""
    versions = sys.version, numba.__version__, llvmlite.__version__
    context: Any = cpu_target.target_context
    processor = context.codegen().magic_tuple()
    return repr((versions, processor, getattr(config, "BOUNDSCHECK", None)))


def compile_function(function: Callable[..., Any]) -> bytes:
    """For the types in its annotations."""
    hints = get_type_hints(function)
    signature = tuple(numba_type(hints[name]) for name in inspect.signature(function).parameters)
    dispatcher: Any = numba.njit(**ENTRY_OPTIONS)(function)
    collecting = gc.isenabled()
    gc.disable()  # Compiling makes millions of objects, and searching them for garbage is slow.
    try:
        with quick_boxing(), fast_call(function):
            dispatcher.compile(signature)
    finally:
        if collecting:
            gc.enable()
    result = dispatcher.overloads[signature]
    if result.library.has_dynamic_globals:
        raise ValueError(
            f"{function.__name__} reads a global whose address would not last to the next start, "
            "such as an array of over a megabyte. Pass it as an argument."
        )
    # An environment holds the Python objects that a function uses, such as the class it returns.
    # Numba's own helpers use none, and loading theirs would import their modules.
    found = result._find_referenced_environments()
    ours = [each for each in found if not each.globals["__name__"].startswith("numba.")]
    environments = [result.environment, *ours]
    symbol = result.fndesc.llvm_cpython_wrapper_name
    return dumps((result.library._get_compiled_object(), symbol, environments))


def load_function(function: Callable[..., Any], code: bytes) -> Callable[..., Any]:
    """`code` is what `compile_function` made of `function`, in this process or another."""
    object_file, symbol, environments = pickle.loads(code)
    with global_compiler_lock:
        context: Any = cpu_target.target_context
        if b"NRT_" in object_file:  # Numba's runtime is slow to start, and seldom needed.
            rtsys.initialize(context)
        codegen = context.codegen()
        engine = codegen._engine._ee
        engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
        engine.finalize_object()
        for environment in environments:
            codegen.set_env(environment.env_name, environment)
        address = engine.get_function_address(symbol)
    return builtin_at(address, function.__name__, environments)
