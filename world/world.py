"""The world: bodies to add, move and remove, and the questions to ask about them."""

import threading
from collections.abc import Callable
from typing import Any, TypedDict, Unpack

from . import shapes
from .body import SHORTEST_MOVE, Body, Numbers, checked_pose
from .character_body import CharacterBody
from .collision.capsule_grid import CHARACTER_LAYER_BIT, cast_at_characters, overlap_characters
from .collision.casts import Capsule, Cast, run_cast
from .collision.overlaps import ContactRow, RawContact, run_overlap
from .collision.store import Store
from .collision.tables import FIRST_CHARACTER, NONE
from .inputs import checks
from .inputs.checks import ALL_LAYERS, MAX_COORDINATE
from .inputs.spelling import did_you_mean
from .jit.records import Table
from .math.tolerances import SLOP
from .math.transform import IDENTITY
from .math.vec3 import ZERO, Vec3
from .registry import Registry
from .results import Contact, Hit
from .snapshots.census import Census, census_of
from .snapshots.values import WorldSnapshot, restore_world, save_world

MIN_RADIUS = 100 * SLOP


class _PerThread(threading.local):
    """Each thread has its own table for an overlap's contacts, so that several can ask at once."""

    def __init__(self) -> None:
        self.contacts = Table.of(ContactRow, 64)


_this_thread = _PerThread()


class BodyOptions(TypedDict, total=False):
    """What every `add_` method takes."""

    name: str | None  # Unique in the world.
    rotation: Numbers | None  # A quaternion (x, y, z, w), about the body's position.
    layer: int  # 0 to 31.
    moving: bool  # Allows `Body.move_to`.


class World:
    """Everything that characters collide with. Every shape but a capsule is two-sided triangles.

    Each `add_` method returns the new `Body`, and also takes `rotation` (a quaternion), `layer` (0
    to 31, default 0), `moving` (default False; True allows `Body.move_to`) and `name` (unique in
    the world). Each query takes a `mask` of the layers that it sees, and a direction of any length.
    Queries see surfaces and not volumes, so a sphere that is wholly inside a box overlaps nothing.
    """

    def __init__(self) -> None:
        self._store = Store()
        self._registry = Registry(self._store)
        self._bodies, self._goals = self._registry.bodies, self._registry.goals

    @property
    def bodies(self) -> tuple[Body, ...]:
        """Every body, in the order in which they were added, and then those of solid characters."""
        return (*self._bodies.values(), *self._registry.characters.values())

    def body(self, name: str) -> Body:
        """The body that was added with this `name`. Raises ValueError if there is none."""
        names = self._registry.names
        if not isinstance(name, str) or name not in names:
            checks.refuse("name", "that of a body", name, did_you_mean(str(name), names))
        return names[name]

    def add_box(self, center: Numbers, size: Numbers, **options: Unpack[BodyOptions]) -> Body:
        """Add a box whose `size` is its width, height and depth."""
        return self._add(shapes.box(size), checks.vector("center", center), **options)

    def add_sphere(
        self, center: Numbers, radius: float, *, segments: int = 24, **options: Unpack[BodyOptions]
    ) -> Body:
        """Add a sphere with `segments` sides round its equator."""
        mesh = shapes.sphere(radius, segments)
        return self._add(mesh, checks.vector("center", center), **options)

    def add_cylinder(
        self,
        center: Numbers,
        radius: float,
        height: float,
        *,
        segments: int = 24,
        **options: Unpack[BodyOptions],
    ) -> Body:
        """Add an upright cylinder with `segments` sides."""
        mesh = shapes.cylinder(radius, height, segments)
        return self._add(mesh, checks.vector("center", center), **options)

    def add_capsule(
        self, a: Numbers, b: Numbers, radius: float, **options: Unpack[BodyOptions]
    ) -> Body:
        """Add a true capsule whose ends are centred on `a` and `b`. Its position is its middle.

        A sphere or a capsule that is wholly inside it does overlap it.
        """
        a, b, radius = _capsule(a, b, radius)
        return self._add(shapes.capsule((b - a) / 2, radius), (a + b) / 2, **options)

    def add_ramp(self, position: Numbers, size: Numbers, **options: Unpack[BodyOptions]) -> Body:
        """Add a wedge (width, rise, run) that climbs toward +Z from the middle of its low edge."""
        return self._add(shapes.ramp(size), position, **options)

    def add_stairs(
        self,
        position: Numbers,
        *,
        steps: int,
        rise: float,
        run: float,
        width: float,
        tread_thickness: float | None = None,
        **options: Unpack[BodyOptions],
    ) -> Body:
        """Add steps that climb toward +Z from the middle of their foot.

        With a `tread_thickness`, the treads float and the risers are open.
        """
        mesh = shapes.stairs(steps, rise, run, width, tread_thickness)
        return self._add(mesh, position, **options)

    def add_hull(
        self, points: Any, *, position: Numbers = ZERO, **options: Unpack[BodyOptions]
    ) -> Body:
        """Add the convex hull of some points."""
        return self._add(shapes.hull(points), position, **options)

    def add_height_field(
        self,
        heights: Any,
        *,
        spacing: float = 1.0,
        position: Numbers = ZERO,
        **options: Unpack[BodyOptions],
    ) -> Body:
        """Add terrain centred on `position`. `heights[row][column]` has its rows along Z."""
        return self._add(shapes.height_field(heights, spacing), position, **options)

    def add_mesh(
        self, vertices: Any, faces: Any, *, position: Numbers = ZERO, **options: Unpack[BodyOptions]
    ) -> Body:
        """Add triangles, each as three indices into `vertices`. Those with no area are dropped."""
        return self._add(shapes.mesh(vertices, faces), position, **options)

    def remove(self, body: Body) -> None:
        """Take a body out. This works at any time, also from under a character's feet."""
        if not isinstance(body, Body) or body._store is not self._store:
            checks.refuse("body", "a body that is in this world", body)
        if isinstance(body, CharacterBody):
            body.leave()
            return
        self._registry.leave(body)
        self._store.edits += 1  # So that characters notice if a restore brings it back.

    def step(self, dt: float) -> None:
        """Take bodies where `move_to` sent them. Call it once a tick, before characters step."""
        if type(dt) is not float or not 0 <= dt <= checks.MAX_DT:
            dt = checks.seconds(dt)
        if (self._goals or self._registry.moved) and dt > 0:
            self._move_bodies(max(dt, SHORTEST_MOVE))

    def snapshot(self) -> WorldSnapshot:
        """Save which bodies there are, with their poses and velocities, for `restore`."""
        return save_world(self._registry)

    def restore(self, snapshot: WorldSnapshot | bytes) -> None:
        """Go to a snapshot, or to its bytes. Restore the characters after this.

        Bodies added since are removed, and those removed since come back. If a body is missing or
        has another shape, or the bytes are damaged, this raises ValueError and changes nothing.
        """
        restore_world(self._registry, snapshot)

    def raycast(
        self, origin: Numbers, direction: Numbers, distance: float, *, mask: int = ALL_LAYERS
    ) -> Hit | None:
        """The first hit along a ray, or None if there is none within `distance`."""
        start = checks.vector("origin", origin)
        return self._cast(Capsule(start, start, 0.0), direction, distance, mask)

    def sphere_cast(
        self,
        center: Numbers,
        radius: float,
        direction: Numbers,
        distance: float,
        *,
        mask: int = ALL_LAYERS,
    ) -> Hit | None:
        """The first hit of a moving sphere, or None. One that only grazes a surface misses it."""
        return self._cast(_sphere(center, radius), direction, distance, mask)

    def capsule_cast(
        self,
        a: Numbers,
        b: Numbers,
        radius: float,
        direction: Numbers,
        distance: float,
        *,
        mask: int = ALL_LAYERS,
    ) -> Hit | None:
        """The first hit of a moving capsule whose ends are centred on `a` and `b`, or None."""
        return self._cast(_capsule(a, b, radius), direction, distance, mask)

    def overlap_sphere(
        self, center: Numbers, radius: float, *, mask: int = ALL_LAYERS
    ) -> list[Contact]:
        """The surfaces inside a sphere, deepest first. A flat face gives one contact."""
        return self._overlap(_sphere(center, radius), mask)

    def overlap_capsule(
        self, a: Numbers, b: Numbers, radius: float, *, mask: int = ALL_LAYERS
    ) -> list[Contact]:
        """The surfaces inside a capsule whose ends are centred on `a` and `b`, deepest first."""
        return self._overlap(_capsule(a, b, radius), mask)

    def _add(
        self,
        mesh: shapes.Mesh,
        position: Numbers,
        *,
        rotation: Numbers | None = None,
        layer: int = 0,
        moving: bool = False,
        name: str | None = None,
    ) -> Body:
        pose = checked_pose(None, rotation, checks.vector("position", position), IDENTITY)
        layer, moving = checks.whole("layer", layer, 0, 31), checks.switch("moving", moving)
        if name is not None:
            self._registry.check_name(name)
        rows = self._store.add(mesh.vertices, mesh.faces, layer, mesh.solid)
        if mesh.capsule:
            self._store.make_capsule(rows.slot, *mesh.capsule)
        self._store.edits += 1
        body = Body(self._store, self._goals, rows, *pose, layer, moving)
        body._serial = self._store.last_serial
        body._name, body._row().rank = name and str(name), self._registry.take_rank(name)
        self._registry.enter(body)
        body._place(*pose, 0.0)
        return body

    def _move_bodies(self, dt: float) -> None:
        goals = {b: goal for b, goal in self._goals.items() if goal != (b.position, b.rotation)}
        for body in self._registry.moved:
            if body._store is not None and body not in goals:
                body._place(body.position, body.rotation, 0.0)  # It has stopped.
        for body, goal in goals.items():
            body._place(*goal, dt)
        self._store.moves += bool(goals)
        self._registry.moved = list(goals)
        self._goals.clear()

    def _cast(self, shape: Capsule, direction: Numbers, distance: float, mask: int) -> Hit | None:
        heading = Vec3(*checks.normalized("direction", direction, 3))
        distance = checks.number("distance", distance, 0)
        # A little further, so that a shape that only just arrives has sunk in enough to count.
        reach = min(distance, 10 * MAX_COORDINATE) + 2 * SLOP
        cast = Cast(shape, heading, reach, False)
        hit = run_cast.run(self._store.geometry, cast, checks.mask(mask))
        if self._registry.characters and mask & CHARACTER_LAYER_BIT:
            cast = cast if hit.body == NONE else cast._replace(distance=hit.distance)
            nearer = cast_at_characters.run(self._store.geometry, cast, self._store.widest)
            hit = hit if nearer.body == NONE else nearer
        if hit.body == NONE:
            return None
        travelled = min(hit.distance, distance)
        return Hit(travelled, hit.point, hit.normal, hit.face_normal, self._body_at(hit.body))

    def _overlap(self, shape: Capsule, mask: int) -> list[Contact]:
        mask, found = checks.mask(mask), _this_thread.contacts
        while True:
            # Half full at most: a table that overflowed may have been thinned out afterwards.
            count = run_overlap.run(self._store.geometry, shape, mask, found)
            if self._registry.characters and mask & CHARACTER_LAYER_BIT:
                geometry, widest = self._store.geometry, self._store.widest
                count = overlap_characters.run(geometry, shape, widest, found, count)
            if count <= len(found) // 2:
                break
            found = _this_thread.contacts = Table.of(ContactRow, 4 * len(found))
        raws = [found[index].contact for index in range(count)]
        if count > 1:
            raws.sort(key=lambda raw: (-raw.depth, self._rank(raw.body), raw.point))
        return [self._contact(raw) for raw in raws]

    def _contact(self, raw: RawContact) -> Contact:
        return Contact(raw.point, raw.normal, raw.depth, self._body_at(raw.body))

    def _rank(self, slot: int) -> int:
        return self._store.rank(slot) if slot < FIRST_CHARACTER else NONE

    def _body_at(self, slot: int) -> Body:
        return self._bodies.get(slot) or self._registry.characters[slot]


def store_of(world: World) -> Store:
    """The world's tables, for the other packages of Surefoot. This is not public."""
    return world._store


def new_character_body(
    world: World, character: Any, on_change: Callable[[Any, int], None]
) -> CharacterBody:
    """It has yet to `enter` the world. This is not public."""
    return CharacterBody(world._registry, character, on_change)


def serial_in(world: World, body: Body, may_be_removed: bool) -> int:
    """The number by which a character ignores a body. This is not public."""
    is_ours = isinstance(body, Body) and body._goals is world._goals
    if not is_ours or (body._store is None and not may_be_removed):
        checks.refuse("body", "a body that is in this world", body)
    return body._serial


def census_in(world: World) -> Census:
    """The bodies that it has now, for a character's snapshot. This is not public."""
    return census_of(world._registry)


def name_in_place(world: World, body: Body, name: str) -> None:
    """Name a body unless the name is taken. It keeps its rank, so it wins the ties that it did."""
    registry = world._registry
    if name not in registry.names:
        registry.names[name], body._name, registry.census = body, name, None


def body_in(world: World, slot: int, edits: int) -> Body | None:
    """The body that had this slot when `Store.edits` had that value, unless it was removed."""
    body = world._bodies.get(slot) or world._registry.characters.get(slot)
    return body if body and body._edit <= edits else None


def _sphere(center: Numbers, radius: float) -> Capsule:
    middle = checks.vector("center", center)
    return Capsule(middle, middle, _radius(radius))


def _capsule(a: Numbers, b: Numbers, radius: float) -> Capsule:
    return Capsule(checks.vector("a", a), checks.vector("b", b), _radius(radius))


def _radius(radius: float) -> float:
    return checks.number("radius", radius, MIN_RADIUS, MAX_COORDINATE)
