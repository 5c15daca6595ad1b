"""The world: bodies to add, move and remove. It answers queries as `Queries` does."""

from collections.abc import Callable
from typing import Any, Unpack

from . import shapes
from .body import SHORTEST_MOVE, Body, checked_pose
from .character_body import CharacterBody
from .collision.store import Rows, Store
from .inputs import checks
from .inputs.checks import MAX_DT
from .inputs.spelling import did_you_mean
from .math.transform import IDENTITY
from .math.vec3 import ZERO
from .options import (
    DEFAULT_OPTIONS,
    AddOptions,
    BodyOptions,
    Numbers,
    checked_options,
    is_trigger,
    write_options,
)
from .queries import Queries, checked_radius
from .registry import Registry
from .snapshots.census import Census, census_of
from .snapshots.values import WorldSnapshot, restore_world, save_world


class World(Queries):
    """Everything that characters collide with. Every shape but a capsule is two-sided triangles.

    Each `add_` method returns the new `Body`. It also takes `rotation` (a quaternion), `layer` (0
    to 31, default 0), `moving` (True allows `Body.move_to`; the default is False unless there is a
    `mass`), and the options that `Body` explains: `name`, `trigger`, `water`, `gravity`, `ladder`,
    `one_way`, `friction`, `mass` and `surface_velocity`.

    Each query takes a `mask` of the layers that it sees, and a direction of any length. It skips
    triggers unless it is given `triggers=True`. Queries see surfaces and not volumes, so a sphere
    that is wholly inside a box overlaps nothing.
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

    def add_box(self, center: Numbers, size: Numbers, **options: Unpack[AddOptions]) -> Body:
        """Add a box whose `size` is its width, height and depth."""
        return self._add(shapes.box(size), checks.vector("center", center), **options)

    def add_sphere(
        self, center: Numbers, radius: float, *, segments: int = 24, **options: Unpack[AddOptions]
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
        **options: Unpack[AddOptions],
    ) -> Body:
        """Add an upright cylinder with `segments` sides."""
        mesh = shapes.cylinder(radius, height, segments)
        return self._add(mesh, checks.vector("center", center), **options)

    def add_capsule(
        self, a: Numbers, b: Numbers, radius: float, **options: Unpack[AddOptions]
    ) -> Body:
        """Add a true capsule whose ends are centred on `a` and `b`. Its position is its middle.

        A sphere or a capsule that is wholly inside it does overlap it.
        """
        a, b, radius = checks.vector("a", a), checks.vector("b", b), checked_radius(radius)
        return self._add(shapes.capsule((b - a) / 2, radius), (a + b) / 2, **options)

    def add_ramp(self, position: Numbers, size: Numbers, **options: Unpack[AddOptions]) -> Body:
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
        **options: Unpack[AddOptions],
    ) -> Body:
        """Add steps that climb toward +Z from the middle of their foot.

        With a `tread_thickness`, the treads float and the risers are open.
        """
        mesh = shapes.stairs(steps, rise, run, width, tread_thickness)
        return self._add(mesh, position, **options)

    def add_hull(
        self, points: Any, *, position: Numbers = ZERO, **options: Unpack[AddOptions]
    ) -> Body:
        """Add the convex hull of some points."""
        return self._add(shapes.hull(points), position, **options)

    def add_height_field(
        self,
        heights: Any,
        *,
        spacing: float = 1.0,
        position: Numbers = ZERO,
        **options: Unpack[AddOptions],
    ) -> Body:
        """Add terrain centred on `position`. `heights[row][column]` has its rows along Z."""
        return self._add(shapes.height_field(heights, spacing), position, **options)

    def add_mesh(
        self, vertices: Any, faces: Any, *, position: Numbers = ZERO, **options: Unpack[AddOptions]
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
        if type(dt) is not float or not (dt >= 0.0 and dt <= MAX_DT):
            dt = checks.seconds(dt)
        if (self._goals or self._registry.under_way) and dt > 0:
            self._store.moves += self._registry.move_to_goals(max(dt, SHORTEST_MOVE))

    def snapshot(self) -> WorldSnapshot:
        """Save which bodies there are, with their poses and velocities, for `restore`."""
        return save_world(self._registry)

    def restore(self, snapshot: WorldSnapshot | bytes) -> None:
        """Go to a snapshot, or to its bytes. Restore the characters after this.

        Bodies added since are removed, and those removed since come back. If a body is missing or
        has another shape, or the bytes are damaged, this raises ValueError and changes nothing.
        """
        restore_world(self._registry, snapshot)

    def _add(self, mesh: shapes.Mesh, position: Numbers, **given: Unpack[AddOptions]) -> Body:
        for key in given.keys() - AddOptions.__optional_keys__:
            hint = did_you_mean(key, AddOptions.__optional_keys__)
            raise TypeError(f'"{key}" is not an option of a body{hint}')
        options = checked_options({key: given.get(key) for key in given if key in DEFAULT_OPTIONS})
        position = checks.vector("position", position)
        pose = checked_pose(None, given.get("rotation"), position, IDENTITY)
        layer, name = checks.whole("layer", given.get("layer", 0), 0, 31), options.get("name")
        moving = checks.switch("moving", given.get("moving", options.get("mass") is not None))
        self._registry.check_name(name)
        rows = self._add_shape(mesh, layer, options)
        self._store.edits += 1
        body = Body(self._store, self._goals, rows, layer, moving)
        body._serial = self._store.last_serial
        body._name, body._row().rank = name, self._registry.take_rank(name)
        write_options(body._row(), options)
        self._registry.enter(body)
        body._place(*pose)
        return body

    def _add_shape(self, mesh: shapes.Mesh, layer: int, options: BodyOptions) -> Rows:
        rows = self._store.add(mesh.vertices, mesh.faces, layer, mesh.solid)
        if mesh.capsule:
            self._store.make_capsule(rows.slot, *mesh.capsule)
        try:
            self._store.prepare(rows, is_trigger(options), options.get("one_way", False))
        except ValueError:
            self._store.free(rows)
            raise
        return rows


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


def token_in(body: Body) -> int:
    """See `BodyRow.token`. This is not public."""
    return body._any_row().token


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
