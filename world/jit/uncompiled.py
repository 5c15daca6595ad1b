"""Stand-ins that run compiled functions as Python, and give the same bits.

A stand-in is its function's own source, with the operations in arithmetic.py put in place of
Python's. The function itself is left as it is, for Numba and for its callers in Python.
"""

import ast
import builtins
import copy
import inspect
import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, get_args, get_origin, get_type_hints

from .arithmetic import FUNCTIONS, OPERATORS, wrapped
from .sources import Sources, file_of

Function = Callable[..., Any]


def stand_ins(functions: Iterable[Function], sources: Sources) -> dict[Function, Function]:
    """One for each function. They call each other, and not the functions that they stand for."""
    by_file: dict[Path, list[Function]] = defaultdict(list)
    for function in functions:
        by_file[file_of(function)].append(function)
    made, namespaces = {}, []
    for path, group in by_file.items():
        namespace = vars(builtins) | group[0].__globals__
        namespace |= {_name_of(kind): operation for kind, operation in OPERATORS.items()}
        names = {function.__name__ for function in group}
        defined: dict[str, Function] = {}
        exec(_rewritten(sources.get(path, b""), path, names), namespace, defined)
        made |= {function: defined.get(function.__name__, function) for function in group}
        namespaces.append(namespace)

    exact_math = SimpleNamespace(**vars(math))
    swaps = {id(old): new for old, new in (FUNCTIONS | made).items()} | {id(math): exact_math}
    for namespace in (*namespaces, vars(exact_math)):
        namespace |= {name: swaps.get(id(value), value) for name, value in namespace.items()}
    return made


def as_entry(function: Function, stand_in: Function) -> Function:
    """Convert the arguments and the result to the annotated types, as compiled code does."""
    hints = get_type_hints(function)
    converters = [_converter(hints[name]) for name in inspect.signature(function).parameters]
    finish = _converter(hints.get("return"))
    return lambda *arguments: finish(stand_in(*_converted(converters, arguments)))


def _rewritten(source: bytes, path: Path, names: set[str]) -> Any:
    """Code that defines only these functions. Tracebacks still point to the right lines."""
    module = ast.parse(source)
    module.body = [
        _OperatorsToCalls().visit(node)
        for node in module.body
        if isinstance(node, ast.FunctionDef) and node.name in names
    ]
    return compile(module, path, "exec")


class _OperatorsToCalls(ast.NodeTransformer):
    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.decorator_list, node.returns = [], None
        for argument in node.args.args:
            argument.annotation = None
        return self.generic_visit(node)

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        return _call(node, node.left, node.right) if type(node.op) in OPERATORS else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        self.generic_visit(node)
        if type(node.op) not in OPERATORS:
            return node
        old_value = copy.copy(node.target)
        old_value.ctx = ast.Load()
        assignment = ast.Assign([node.target], _call(node, old_value, node.value))
        return ast.copy_location(assignment, node)


def _call(node: ast.BinOp | ast.AugAssign, left: ast.expr, right: ast.expr) -> ast.Call:
    operation = ast.copy_location(ast.Name(_name_of(type(node.op)), ast.Load()), node)
    return ast.copy_location(ast.Call(operation, [left, right], []), node)


def _name_of(kind: type[ast.operator]) -> str:
    return f"<{kind.__name__}>"  # No source can hold such a name.


@cache
def _converter(kind: Any) -> Function:
    if kind is int:
        return lambda number: wrapped(int(number))
    if kind in (float, bool):
        return kind
    if get_origin(kind) is tuple and ... not in get_args(kind):
        parts = [_converter(part) for part in get_args(kind)]
        return lambda value: tuple(_converted(parts, value))
    if hasattr(kind, "_fields"):
        parts = [_converter(part) for part in get_type_hints(kind).values()]
        return lambda value: tuple.__new__(kind, _converted(parts, value))
    return lambda value: value  # A table, or None.


def _converted(converters: list[Function], values: Iterable[Any]) -> list[Any]:
    return [convert(value) for convert, value in zip(converters, values, strict=True)]
