"""The API reference, made from the signatures and docstrings in the source."""

from collections.abc import Iterator
from typing import Any

from griffe import ParameterKind
from public_names import (
    PUBLIC_MODULES,
    ROOT,
    exports,
    is_setting,
    members,
    parts_of,
    result_type,
    source,
    unexported_types,
)

PATH = ROOT / "docs/reference/api.md"
LONGEST_LINE = 100
# Names from inside the source that would mean nothing to a reader.
SHOWN_AS = {"ZERO": "(0, 0, 0)", "ALL_LAYERS": "0xFFFFFFFF", "StrictBool": "bool"}

INTRODUCTION = """\
<!-- Made by `python docs/generate`. To change this page, edit the docstrings. -->

# API reference

This page lists every public name. Anything that is not listed here may change in a later release. \
For a first example, and for the units, axes and limits that hold everywhere, see \
[Use the controller with no engine](../how-to/no-engine.md).

In a signature, the arguments after `*` have to be given by keyword. Where the type is `Numbers`, \
any sequence of numbers will do, such as a tuple, a `Vec3` or a NumPy array."""

ARGUMENT_TYPES = """\
## Types of arguments

These names appear in the signatures above. They describe what to pass, and are not exported."""


def page() -> str:
    blocks = [INTRODUCTION, _table(("module", "names"), [_contents(m) for m in PUBLIC_MODULES])]
    for module in PUBLIC_MODULES:
        blocks += [f"## surefoot.{module}", _docstring(source()[module])]
        blocks += [block for item in _in_order(module) for block in _section(item)]
    blocks.append(ARGUMENT_TYPES)
    blocks += [block for item in _argument_types() for block in _section(item)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _in_order(module: str) -> list[Any]:
    """The classes that a program makes come first, since the rest is what they take and return."""
    return sorted(exports(module), key=lambda item: (not _constructor(item), item.name.lower()))


def _contents(module: str) -> tuple[str, str]:
    names = (f"[`{item.name}`](#{item.name.lower()})" for item in _in_order(module))
    return f"[`surefoot.{module}`](#surefoot{module.replace('.', '')})", ", ".join(names)


def _section(item: Any) -> Iterator[str]:
    yield f"### {item.name}"
    yield _declaration(item)
    yield _docstring(item)
    attributes = [member for member in members(item) if member.is_attribute]
    if any(map(is_setting, attributes)):
        yield "Each field is a keyword with a default. [Settings](settings.md) lists them all."
    elif item.is_class and any(str(base).endswith("Enum") for base in item.bases):
        rows = [(f"`{each.name}`", _code(each.value), _docstring(each)) for each in attributes]
        yield _table(("member", "value", "meaning"), rows)
    elif attributes:
        yield _table(("attribute", "type", "meaning"), [_attribute(each) for each in attributes])
    for method in members(item):
        if method.is_function:
            yield from (f"#### {item.name}.{method.name}", _declaration(method), _docstring(method))


def _attribute(member: Any) -> tuple[str, str, str]:
    note = " (assignable)" if "writable" in member.labels else ""
    return f"`{member.name}`{note}", _code(_result(member)), _docstring(member)


def _declaration(item: Any) -> str:
    if item.is_function:
        decorator = "@classmethod\n" if "classmethod" in item.labels else ""
        text = decorator + _signature(f"def {item.name}", item, f" -> {_result(item)}")
    elif constructor := _constructor(item):
        text = _signature(item.name, constructor, "")
    elif item.is_class:
        text = f"class {item.name}({', '.join(map(str, item.bases))})".removesuffix("()")
    else:
        text = f"{item.name} = {item.value}".replace("'", '"')  # Ruff formats this page too.
        if len(text) > LONGEST_LINE:
            elements = "".join(f"    {each},\n" for each in item.value.elements)
            text = f"{item.name} = (\n{elements})".replace("'", '"')
    return f"```pyi\n{text}\n```"


def _constructor(item: Any) -> Any:
    """None for a class that programs only receive: a result, or a body, which a world makes."""
    if item.is_class and "dataclass" not in item.labels and item.name != "Body":
        return item.members.get("__init__")
    return None


def _signature(start: str, function: Any, end: str) -> str:
    parts = []
    for parameter in function.parameters:
        if parameter.kind is ParameterKind.keyword_only and not any(p[0] == "*" for p in parts):
            parts.append("*")
        if parameter.name not in ("self", "cls"):
            parts.append(_parameter(parameter))
    line = f"{start}({', '.join(parts)}){end}"
    if len(line) <= LONGEST_LINE:
        return line
    return "\n".join([f"{start}(", *(f"    {part}," for part in parts), f"){end}"])


def _parameter(parameter: Any) -> str:
    stars = {ParameterKind.var_positional: "*", ParameterKind.var_keyword: "**"}
    text = f"{stars.get(parameter.kind, '')}{parameter.name}: {parameter.annotation}"
    if parameter.kind in stars or parameter.default is None:
        return text
    return f"{text} = {_shown(parameter.default)}"


def _result(member: Any) -> str:
    return "".join(map(_shown, result_type(member.annotation)))


def _shown(name: Any) -> str:
    return SHOWN_AS.get(str(name), str(name))


def _argument_types() -> list[Any]:
    items = [item for module in PUBLIC_MODULES for item in exports(module)]
    callables = [each for item in items for each in (item, _constructor(item), *members(item))]
    found = {
        kind.name: kind
        for function in callables
        if function and function.is_function
        for parameter in function.parameters
        for kind in unexported_types(parts_of(parameter.annotation))
    }
    return [found[name] for name in sorted(found)]


def _docstring(item: Any) -> str:
    return item.docstring.value if item.docstring else ""


def _code(expression: Any) -> str:
    return f"`{expression}`" if expression else ""


def _table(header: tuple[str, ...], rows: list[Any]) -> str:
    def line(cells: Any) -> str:
        return f"| {' | '.join(map(_cell, cells))} |"

    return "\n".join([line(header), "|---" * len(header) + "|", *map(line, rows)])


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")
