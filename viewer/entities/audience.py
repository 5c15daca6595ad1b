"""Who collides with what. A collider has a body only if some character could meet it."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from panda3d.core import CollisionNode, NodePath
from ursina import camera, scene

from ...controller import Character
from ...world import Body, Vec3

# On a CharacterEntity's node, this Python tag holds its Character.
CHARACTER_TAG = "surefoot character"
LOOSE_TAG = "surefoot loose body"  # On a rigid body's node, while Bullet moves it.


class PlayerFilter:
    """What a first-person player collides with. Each one has its own choice of colliders."""

    def __init__(self, entity: NodePath, character: Character) -> None:
        self.entity, self.character = entity, character
        self.has_started = False  # Games often make the level after the player, and round it.
        self.target: NodePath = scene
        self.ignored: set[int] = set()  # By `id`: a destroyed Entity equals every other one.

    def meets(self, owner: Any, path: NodePath) -> bool:
        return (
            id(owner) not in self.ignored
            and _is_in(self.target, path)
            and not self.entity.isAncestorOf(path)
        )


class Audience:
    """The first-person players, and everybody else, who collides with the whole scene."""

    def __init__(self) -> None:
        self._players: list[PlayerFilter] = []
        self._has_others = False
        self._changed: set[int] | None = set()
        self.nearest_other: Callable[[Vec3], Character | None] = lambda point: None

    def add(self, player: PlayerFilter) -> None:
        self._players.append(player)
        self._changed = None

    def remove(self, player: PlayerFilter) -> None:
        self._players.remove(player)
        self._changed = None

    def set_others(self, has_others: bool) -> None:
        if has_others != self._has_others:
            self._has_others, self._changed = has_others, None

    def choose(self, player: PlayerFilter, target: NodePath, ignored: Iterable[Any] | None) -> None:
        """Follow a player's `traverse_target` and `ignore_list`."""
        keys = set(map(id, ignored or ()))
        if target is not player.target:
            self._changed = None
        elif keys != player.ignored and self._changed is not None:
            self._changed |= keys ^ player.ignored
        player.target, player.ignored = target, keys

    def set_loose(self, path: NodePath, is_loose: bool) -> None:
        """A loose body stands for the colliders that it carries, which nobody could push."""
        if is_loose == path.hasPythonTag(LOOSE_TAG):
            return
        if is_loose:
            path.setPythonTag(LOOSE_TAG, True)
        else:
            path.clearPythonTag(LOOSE_TAG)
        if self._changed is not None:
            colliders = path.findAllMatches("**/+CollisionNode;+s")
            self._changed.update(id(each.getNetPythonTag("Entity")) for each in colliders)

    @property
    def has_changed(self) -> bool:
        return self._changed != set()

    def take_changes(self) -> set[int] | None:
        """The `id` of each Entity that has to be judged again. None stands for all of them."""
        changed, self._changed = self._changed, set()
        return changed

    def wants(self, owner: Any, path: NodePath, is_trigger: bool) -> bool:
        """A character's capsule stands for its own colliders, but it may carry a trigger about."""
        if not path.hasParent() or path.isStashed() or camera.ui.isAncestorOf(path):
            return False
        is_on_a_loose_body = path.getParent().hasNetPythonTag(LOOSE_TAG)
        if (is_on_a_loose_body or path.hasNetPythonTag(CHARACTER_TAG)) and not is_trigger:
            return False
        if any(player.meets(owner, path) for player in self._players):
            return True
        is_a_players = any(player.entity.isAncestorOf(path) for player in self._players)
        return self._has_others and _is_in(scene, path) and (is_trigger or not is_a_players)

    def introduce(self, body: Body, path: NodePath) -> None:
        """Have those who should not meet a body pass through it."""
        for player in self._players:
            player.character.ignore(body, not player.meets(body.user_data, path))
        if body.trigger and path.hasNetPythonTag(CHARACTER_TAG):
            path.getNetPythonTag(CHARACTER_TAG).ignore(body)

    def forget(self, body: Body) -> None:
        for player in self._players:
            player.character.ignore(body, False)

    def nearest(self, point: Vec3) -> Character | None:
        characters = [player.character for player in self._players if player.has_started]
        characters += filter(None, [self.nearest_other(point)])
        if len(characters) == 1:
            return characters[0]
        return min(characters, key=lambda each: math.dist(each.position, point), default=None)


def _is_in(target: NodePath, path: NodePath) -> bool:
    """Panda3D's own examples hang rigid bodies on `render`, beside the scene. That will do."""
    if target is scene and not isinstance(path.node(), CollisionNode):
        target = scene.getTop()
    return bool(target and target.isAncestorOf(path))
