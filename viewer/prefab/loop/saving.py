"""Saves where a game's characters and crates are, as plain data that lasts between runs."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

import msgspec
from panda3d.core import LQuaternionf, LVector3f, NodePath
from ursina import scene

from ....controller.character import MAX_SPEED
from ....world.inputs import checks
from .simulation import Simulation

FORMAT = 1

_Coordinate = Annotated[float, msgspec.Meta(ge=-checks.MAX_COORDINATE, le=checks.MAX_COORDINATE)]
_Speed = Annotated[float, msgspec.Meta(ge=-MAX_SPEED, le=MAX_SPEED)]
_Part = Annotated[float, msgspec.Meta(ge=-1.001, le=1.001)]
_Velocity = tuple[_Speed, _Speed, _Speed]


class SavedThing(msgspec.Struct, omit_defaults=True):
    kind: Literal["character", "rigid body", "entity"]
    position: tuple[_Coordinate, _Coordinate, _Coordinate]
    rotation: tuple[_Part, _Part, _Part, _Part]  # x, y, z and w.
    velocity: _Velocity = (0.0, 0.0, 0.0)
    spin: _Velocity = (0.0, 0.0, 0.0)
    up: tuple[_Part, _Part, _Part] | None = None  # None in a gravity zone, which sets it.

    def __post_init__(self) -> None:
        checks.normalized("rotation", self.rotation, 4)
        if self.up is not None:
            checks.normalized("up", self.up, 3)


class SavedThings(msgspec.Struct):
    format: int
    things: list[SavedThing]


def save(simulation: Simulation, things: Iterable[Any]) -> dict[str, Any]:
    saved = [_save(kind, thing) for kind, thing in _sorted_out(simulation, things)]
    return msgspec.to_builtins(SavedThings(FORMAT, saved))


def load(simulation: Simulation, things: Iterable[Any], data: Any) -> None:
    """All is checked before anything is changed."""
    found = _sorted_out(simulation, things)
    if isinstance(data, dict) and data.get("format", FORMAT) != FORMAT:
        raise ValueError(f"saved has format {data['format']!r}, and this Surefoot reads {FORMAT}")
    try:
        records = msgspec.convert(data, SavedThings).things
    except msgspec.ValidationError as error:
        raise ValueError(f"saved is not what EntityWorld.save returns: {error}") from None
    if len(records) != len(found):
        raise ValueError(f"{len(records)} things were saved, but {len(found)} are to be loaded")
    for index, ((kind, _), record) in enumerate(zip(found, records, strict=True)):
        if kind != record.kind:
            raise ValueError(
                f'things[{index}] is of the kind "{kind}", but "{record.kind}" was saved'
            )
    for (_, thing), record in zip(found, records, strict=True):
        _load(thing, record)
    simulation.bodies.catch_up()


def _sorted_out(simulation: Simulation, things: Iterable[Any]) -> list[tuple[Any, Any]]:
    """Each thing's kind, with its Entity or its RigidNode."""
    if not isinstance(things, Iterable):
        checks.refuse("things", "a list", things)
    simulation.bodies.catch_up()
    found = []
    for index, thing in enumerate(things):
        if simulation.character_of(thing):
            found.append(("character", thing))
        elif rigid := simulation.bodies.rigid.find(thing):
            found.append(("rigid body", rigid))
        elif isinstance(thing, NodePath) and not thing.isEmpty():
            found.append(("entity", thing))
        else:
            wanted = "a character, a rigid body or an Entity that has not been destroyed"
            raise ValueError(f"things[{index}] must be {wanted}")
    return found


def _save(kind: Any, thing: Any) -> SavedThing:
    path = thing.path if kind == "rigid body" else thing
    w, x, y, z = path.getQuat(scene)
    saved = SavedThing(kind, tuple(path.getPos(scene)), (x, y, z, w))
    if kind == "rigid body":
        saved.velocity = tuple(thing.node.getLinearVelocity())
        saved.spin = tuple(thing.node.getAngularVelocity())
    elif kind == "character":
        hero = thing.character
        saved.position, saved.velocity = tuple(hero.position), tuple(hero.velocity)
        saved.up = None if any(body.gravity for body in hero.inside) else tuple(hero.up)
    return saved


def _load(thing: Any, saved: SavedThing) -> None:
    x, y, z, w = saved.rotation
    path = thing.path if saved.kind == "rigid body" else thing
    if saved.kind == "character":
        path.setQuat(scene, LQuaternionf(w, x, y, z))
        if saved.up:
            thing.character.up = saved.up
        thing._teleport(saved.position)
        thing.character.velocity = saved.velocity
        return
    path.setPosQuat(scene, LVector3f(*saved.position), LQuaternionf(w, x, y, z))
    if saved.kind == "rigid body":
        thing.node.setLinearVelocity(LVector3f(*saved.velocity))
        thing.node.setAngularVelocity(LVector3f(*saved.spin))
        thing.build = None  # A new body shoves nobody on its way there.
