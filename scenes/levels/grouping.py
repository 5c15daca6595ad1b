"""Decides which nodes of a level file make which bodies, and what options each body has."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...world.inputs import checks
from ...world.inputs.spelling import did_you_mean
from .marks import (
    Role,
    body_options_of,
    check_part_option,
    inheriting,
    is_drawn_by_default,
    options_in,
    role_of,
    stands_in_for,
    without_marks,
)
from .readers.context import ReadContext
from .readers.raw_mesh import RawNode

# Options for parts, by their names. They come before those that the file gives.
GivenParts = Mapping[str, Mapping[str, Any]]


@dataclass(eq=False)
class NodeGroup:
    """A marked node, with the nodes under it that are pieces of it."""

    node: RawNode
    role: Role
    name: str
    options: dict[str, Any]  # With those that it inherits.
    other_names: list[str] = field(default_factory=list)

    @property
    def is_rigid(self) -> bool:
        """What is under it has to move with it."""
        return bool(self.options.get("moving") or self.options.get("mass"))

    @property
    def collides(self) -> bool:
        has_body = self.role not in (Role.LEFT_OUT, Role.DECORATION)
        return has_body and self.options.get("collides", True)

    @property
    def is_drawn(self) -> bool:
        is_seen = self.role in (Role.PLAIN, Role.DECORATION)
        return is_seen and self.options.get("drawn", is_drawn_by_default(self.options))

    @property
    def is_left_out(self) -> bool:
        return not (self.collides or self.is_drawn)


def checked_parts(parts: Any) -> GivenParts:
    """Raises a ValueError that names the part and the option."""
    if not isinstance(parts, Mapping):
        checks.refuse("parts", 'options by name, such as {"Pool": {"water": True}}', parts)
    checked = {}
    for name, options in parts.items():
        if not isinstance(options, Mapping):
            checks.refuse(f"the options of the part {name!r}", "a table of keys", options)
        try:
            checked[name] = {key: check_part_option(key, value) for key, value in options.items()}
        except ValueError as error:
            raise ValueError(f"the part {name!r}: {error}") from None
    return checked


def group_nodes(
    context: ReadContext, nodes: Sequence[RawNode], given: GivenParts
) -> list[NodeGroup | None]:
    """The group of each node. None is for what stays in the level's main body."""
    names = {node.name for node in nodes if node.name}
    for name in given:
        if name not in names:
            context.fail(f"it has no part named {name!r}{did_you_mean(str(name), names)}")
    roles = _roles(nodes)
    holds_faces = _hold_faces(nodes, roles)
    filled = {node.name for node, holds in zip(nodes, holds_faces, strict=True) if holds}
    replaced = {stands_in_for(name, filled) for name in filled}
    groups: list[NodeGroup | None] = []
    for node, role, holds in zip(nodes, roles, holds_faces, strict=True):
        if role == Role.LEFT_OUT:
            groups.append(NodeGroup(node, role, node.name, {}))
            continue
        if role == Role.PLAIN and node.name in replaced:
            role = Role.DECORATION
        own = _own_options(context, node) | dict(given.get(node.name, {}))
        if own and not holds:
            context.warn("it has options but no mesh, so it makes no body", node.title)
        parent = None if node.parent is None else groups[node.parent]
        is_marked = bool(own) or role != Role.PLAIN or node.name in given
        joins_parent = not is_marked and (parent is None or node.is_piece or parent.is_rigid)
        groups.append(parent if joins_parent else _new_group(context, node, role, own, parent))
    _hand_options_to_hulls([group for group in dict.fromkeys(groups) if group])
    return groups


def _roles(nodes: Sequence[RawNode]) -> list[Role]:
    """By their names. All that is under a node that is left out goes with it."""
    roles: list[Role] = []
    for node in nodes:
        is_orphan = node.parent is not None and roles[node.parent] == Role.LEFT_OUT
        roles.append(Role.LEFT_OUT if is_orphan else role_of(node.name))
    return roles


def _hold_faces(nodes: Sequence[RawNode], roles: list[Role]) -> list[bool]:
    """Whether each node has faces that are not left out, in it or under it."""
    holds = [False] * len(nodes)
    for index, node in reversed(list(enumerate(nodes))):
        holds[index] |= node.has_faces and roles[index] != Role.LEFT_OUT
        if node.parent is not None:
            holds[node.parent] |= holds[index]
    return holds


def _own_options(context: ReadContext, node: RawNode) -> dict[str, Any]:
    if not node.extras:
        return {}
    options = options_in(node.extras, lambda problem: context.warn(problem, node.title))
    if "name" in options and _repeats(options["name"] or node.name, node.name):
        del options["name"]
    return options


def _repeats(name: str, node_name: str) -> bool:
    """three.js keeps each node's name in its extras, and gives the node a plainer, numbered one."""
    plain = re.sub(r"[\[\].:/]", "", re.sub(r"\s", "_", name))
    return name == node_name or bool(re.fullmatch(rf"{re.escape(plain)}(_\d+)?", node_name))


def _new_group(
    context: ReadContext, node: RawNode, role: Role, own: dict[str, Any], parent: NodeGroup | None
) -> NodeGroup:
    name = own.pop("name", None) or node.name or node.place
    other_names = [node.name, without_marks(node.name)]
    # A name speaks for the node's own mesh. If it has none, it must mean those under it.
    if parent is not None and not parent.node.has_faces:
        role = parent.role if role == Role.PLAIN else role
        other_names += [parent.name, parent.node.name, without_marks(parent.node.name)]
    try:
        body_options_of(own)
    except ValueError as error:
        context.fail(str(error), node.title)
    options = inheriting({} if parent is None else parent.options, own)
    return NodeGroup(node, role, name, options, other_names)


def _hand_options_to_hulls(groups: list[NodeGroup]) -> None:
    """The artist sets options on the mesh that is seen, but its hulls are what is touched."""
    decorations = {group.node.name: group for group in groups if group.role == Role.DECORATION}
    for group in groups:
        if name := stands_in_for(group.node.name, decorations):
            shown = decorations[name]
            group.options = inheriting(shown.options, group.options)
            group.other_names += [name, shown.name]
