"""Describes the public API as plain data. Run it to write a new release's `api.json`."""

import argparse
import dataclasses
import enum
import inspect
import json
from importlib import import_module

from surefoot.viewer.cli import arguments as cli

PACKAGES = ("world", "controller", "scenes", "scenes.levels", "viewer.prefab")


def parameters_of(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def members_of(cls):
    """What Surefoot itself gives a class, and not what it inherits from Python or Ursina."""
    if issubclass(cls, enum.Enum):
        return {each.name: each.value for each in cls}
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    members = dict.fromkeys((each.name for each in fields), "readable")
    for base in reversed(cls.__mro__):
        for name, member in vars(base).items() if base.__module__.startswith("surefoot") else ():
            if isinstance(member, property):
                members[name] = "writable" if member.fset else "readable"
            elif inspect.isfunction(member) or isinstance(member, classmethod):
                members[name] = parameters_of(getattr(cls, name))
            else:
                members[name] = "readable"
    return {name: kind for name, kind in members.items() if name == "__init__" or name[0] != "_"}


def names():
    """Each exported name and each member of an exported class, with how it can be used."""
    found = {}
    for package in PACKAGES:
        module = import_module(f"surefoot.{package}")
        for name in module.__all__:
            value, path = getattr(module, name), f"{package}.{name}"
            found[path] = parameters_of(value) if inspect.isfunction(value) else "readable"
            if inspect.isclass(value):
                found |= {f"{path}.{each}": kind for each, kind in members_of(value).items()}
    del found["world.Body.__init__"]  # Its arguments are private types: only a World makes one.
    return found


def flags():
    """Each argument of each command, with its default and its choices."""

    class Caught(Exception):
        pass

    def catch(parser, *_):
        raise Caught(parser)

    parse_args, argparse.ArgumentParser.parse_args = argparse.ArgumentParser.parse_args, catch
    try:
        cli.main(["scenes"])
    except Caught as caught:
        parsers = [caught.args[0]]
    finally:
        argparse.ArgumentParser.parse_args = parse_args
    found = {}
    for parser in parsers:
        positions = iter(range(9))
        for action in parser._actions:
            if isinstance(action.choices, dict):
                parsers += action.choices.values()
                continue
            for name in action.option_strings or [f"argument {next(positions)}"]:
                found[f"{parser.prog} {name}"] = {
                    "required": action.required,
                    "takes_value": action.nargs != 0,
                    "default": repr(action.default),
                    "choices": list(action.choices or ()),
                }
    return found


if __name__ == "__main__":
    lines = (f" {json.dumps(key)}: {json.dumps(v)}" for key, v in (names() | flags()).items())
    print("{\n" + ",\n".join(lines) + "\n}")
