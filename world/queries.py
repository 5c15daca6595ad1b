"""The questions that a world answers: ray, sphere and capsule casts, and overlaps."""

import threading

from .body import Body
from .collision.capsule_grid import CHARACTER_LAYER_BIT, cast_at_characters, overlap_characters
from .collision.casts import Capsule, Cast, run_cast
from .collision.filter import ONLY_TRIGGERS, Filter
from .collision.overlaps import ContactRow, RawContact, run_overlap
from .collision.store import Store
from .collision.tables import FIRST_CHARACTER, NONE
from .inputs import checks
from .inputs.checks import ALL_LAYERS, MAX_COORDINATE
from .jit.records import Table
from .math.tolerances import SLOP
from .math.vec3 import Vec3
from .options import Numbers
from .registry import Registry
from .results import Contact, Hit

MIN_RADIUS = 100 * SLOP


class _PerThread(threading.local):
    """Each thread has its own table for an overlap's contacts, so that several can ask at once."""

    def __init__(self) -> None:
        self.contacts = Table.of(ContactRow, 64)


_this_thread = _PerThread()


class Queries:
    """The half of `World` that only reads."""

    _store: Store
    _registry: Registry

    def raycast(
        self,
        origin: Numbers,
        direction: Numbers,
        distance: float,
        *,
        mask: int = ALL_LAYERS,
        triggers: bool = False,
    ) -> Hit | None:
        """The first hit along a ray, or None if there is none within `distance`."""
        start = checks.vector("origin", origin)
        return self._cast(Capsule(start, start, 0.0), direction, distance, mask, triggers)

    def sphere_cast(
        self,
        center: Numbers,
        radius: float,
        direction: Numbers,
        distance: float,
        *,
        mask: int = ALL_LAYERS,
        triggers: bool = False,
    ) -> Hit | None:
        """The first hit of a moving sphere, or None. One that only grazes a surface misses it."""
        return self._cast(_sphere(center, radius), direction, distance, mask, triggers)

    def capsule_cast(
        self,
        a: Numbers,
        b: Numbers,
        radius: float,
        direction: Numbers,
        distance: float,
        *,
        mask: int = ALL_LAYERS,
        triggers: bool = False,
    ) -> Hit | None:
        """The first hit of a moving capsule whose ends are centred on `a` and `b`, or None."""
        return self._cast(checked_capsule(a, b, radius), direction, distance, mask, triggers)

    def overlap_sphere(
        self, center: Numbers, radius: float, *, mask: int = ALL_LAYERS, triggers: bool = False
    ) -> list[Contact]:
        """The surfaces inside a sphere, deepest first. A flat face gives one contact."""
        return self._overlap(_sphere(center, radius), mask, triggers)

    def overlap_capsule(
        self,
        a: Numbers,
        b: Numbers,
        radius: float,
        *,
        mask: int = ALL_LAYERS,
        triggers: bool = False,
    ) -> list[Contact]:
        """The surfaces inside a capsule whose ends are centred on `a` and `b`, deepest first."""
        return self._overlap(checked_capsule(a, b, radius), mask, triggers)

    def _cast(
        self, shape: Capsule, direction: Numbers, distance: float, mask: int, triggers: bool
    ) -> Hit | None:
        heading = Vec3(*checks.normalized("direction", direction, 3))
        distance, mask = checks.number("distance", distance, 0), checks.mask(mask)
        # A little further, so that a shape that only just arrives has sunk in enough to count.
        reach = min(distance, 10 * MAX_COORDINATE) + 2 * SLOP
        cast, geometry = Cast(shape, heading, reach, False), self._store.geometry
        hit = run_cast.run(geometry, cast, Filter(mask, NONE, 0, NONE))
        if triggers is not False and checks.switch("triggers", triggers):
            cast = cast if hit.body == NONE else cast._replace(distance=hit.distance)
            nearer = run_cast.run(geometry, cast, Filter(mask, NONE, ONLY_TRIGGERS, NONE))
            hit = hit if nearer.body == NONE else nearer
        if self._registry.characters and mask & CHARACTER_LAYER_BIT:
            cast = cast if hit.body == NONE else cast._replace(distance=hit.distance)
            nearer = cast_at_characters.run(geometry, cast)
            hit = hit if nearer.body == NONE else nearer
        if hit.body == NONE:
            return None
        travelled, face = min(hit.distance, distance), None if hit.face == NONE else hit.face
        return Hit(travelled, hit.point, hit.normal, hit.face_normal, self._body_at(hit.body), face)

    def _overlap(self, shape: Capsule, mask: int, triggers: bool) -> list[Contact]:
        mask = checks.mask(mask)
        raws = self._raw_contacts(shape, mask, 0)
        if triggers is not False and checks.switch("triggers", triggers):
            raws += self._raw_contacts(shape, mask, ONLY_TRIGGERS)
        if len(raws) > 1:
            raws.sort(key=lambda raw: (-raw.depth, self._rank(raw.body), raw.point))
        return [Contact(raw.point, raw.normal, raw.depth, self._body_at(raw.body)) for raw in raws]

    def _raw_contacts(self, shape: Capsule, mask: int, flags: int) -> list[RawContact]:
        geometry, found = self._store.geometry, _this_thread.contacts
        while True:
            count = run_overlap.run(geometry, shape, mask, flags, found)
            if self._registry.characters and mask & CHARACTER_LAYER_BIT and flags != ONLY_TRIGGERS:
                count = overlap_characters.run(geometry, shape, found, count)
            # Half full at most: a table that overflowed may have been thinned out afterwards.
            if count <= len(found) // 2:
                return [found[index].contact for index in range(count)]
            found = _this_thread.contacts = Table.of(ContactRow, 4 * len(found))

    def _rank(self, slot: int) -> int:
        return self._store.rank(slot) if slot < FIRST_CHARACTER else NONE

    def _body_at(self, slot: int) -> Body:
        return self._registry.bodies.get(slot) or self._registry.characters[slot]


def _sphere(center: Numbers, radius: float) -> Capsule:
    middle = checks.vector("center", center)
    return Capsule(middle, middle, _radius(radius))


def checked_capsule(a: Numbers, b: Numbers, radius: float) -> Capsule:
    return Capsule(checks.vector("a", a), checks.vector("b", b), _radius(radius))


def _radius(radius: float) -> float:
    return checks.number("radius", radius, MIN_RADIUS, MAX_COORDINATE)
