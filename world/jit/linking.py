"""Has Numba optimise each entry point once, as a whole program.

Left alone, Numba optimises every helper and turns it into machine code together with all that
it calls, so the cast at the bottom of the tick is compiled dozens of times. Here a helper stays
plain IR until an entry point links it. That halves the first start and gives faster code.

This reaches into Numba's internals, so pyproject.toml allows only the versions that were tried.
"""

from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_WRAPPER = "_ZN7cpython"  # How the name starts of the one function that Python calls.


class _HelperLibrary(JITCodeLibrary):
    def __init__(self, codegen: Any, name: str) -> None:
        super().__init__(codegen, name)
        self.needs: list[JITCodeLibrary] = []

    def add_linking_library(self, library: Any) -> None:
        self.needs.append(library)

    def _optimize_functions(self, ll_module: Any) -> None:
        ll_module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        module = self._shared_module = self._final_module
        for function in module.functions:
            if not function.is_declaration and function.linkage == llvm.Linkage.external:
                function.linkage = "weak_odr"  # It is linked in even before a caller of it is.
        # Numba still makes machine code from `_final_module`, and needs only these names in it.
        names = (str(each) for each in module.global_variables if "NumbaEnv" in each.name)
        empty = str(self._codegen._create_empty_module(self.name))
        self._final_module = llvm.parse_assembly("\n".join((empty, *names)))


class _OutlinedLibrary(_HelperLibrary):
    def add_ir_module(self, ir_module: Any) -> None:
        # Once the module is parsed, llvmlite 0.45 would put the attribute on the return value.
        for function in ir_module.functions:
            if not function.is_declaration:
                function.attributes.add("noinline")
        super().add_ir_module(ir_module)


class _EntryLibrary(JITCodeLibrary):
    def add_linking_library(self, library: Any) -> None:
        if library not in self._linking_libraries:
            super().add_linking_library(library)
            for needed in getattr(library, "needs", ()):
                self.add_linking_library(needed)

    def _optimize_final_module(self) -> None:
        # With every caller known, LLVM drops the parts of an argument that a helper never reads.
        for function in self._final_module.functions:
            if not function.is_declaration and not function.name.startswith(_WRAPPER):
                function.linkage = "internal"
        # Each helper has an environment that few use. Their names alone would take megabytes.
        self._link_environments_as("linkonce_odr")
        super()._optimize_final_module()
        self._link_environments_as("common")

    def _link_environments_as(self, linkage: str) -> None:
        for variable in self._final_module.global_variables:
            if variable.name.startswith("_ZN08NumbaEnv"):
                variable.linkage = linkage


def _pipeline(library_class: type[JITCodeLibrary]) -> type[Compiler]:
    class Pipeline(Compiler):
        def compile_extra(self, func: Any) -> Any:
            state: Any = self.state
            state.library = library_class(state.targetctx.codegen(), func.__qualname__)
            state.library.enable_object_caching()
            return super().compile_extra(func)

    return Pipeline


HELPER_PIPELINE = _pipeline(_HelperLibrary)
OUTLINED_PIPELINE = _pipeline(_OutlinedLibrary)
ENTRY_PIPELINE = _pipeline(_EntryLibrary)
