"""The questions that a world answers: ray, sphere and capsule casts, and overlaps."""

import threading
from typing import Any

from .body import Body
from .collision.overlaps import ContactRow
from .collision.store import Store
from .inputs import checks
from .inputs.checks import ALL_LAYERS, MAX_COORDINATE
from .jit.records import Table
from .jit.warming import before_heavy_work
from .many_rays import blank_answers, hits_of, rays_of
from .math.tolerances import SLOP
from .math.vec3 import Triple
from .options import Numbers
from .query_entries import cast_one, cast_rays, contact_in, overlap_one
from .registry import Registry
from .results import Contact, Hit, Hits, OpenContact, OpenHit

MIN_RADIUS = 100 * SLOP
MANY_RAYS = 2000  # Plain Python takes about a second to cast these.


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
        start = checks.point("origin", origin)
        return self._cast(start, start, 0.0, direction, distance, mask, triggers)

    def raycast_many(
        self,
        origins: Any,
        directions: Any,
        distance: Any,
        *,
        mask: int = ALL_LAYERS,
        triggers: bool = False,
    ) -> Hits:
        """The first hit of each of many rays, in one call.

        `origins` and `directions` have a last axis of 3. Their other axes and those of `distance`
        broadcast as in NumPy, so one origin serves a whole fan of directions.
        """
        mask, triggers = checks.mask(mask), checks.switch("triggers", triggers)
        rays, shape = rays_of(origins, directions, distance)
        answers = blank_answers(len(rays.distances))
        if len(rays.distances) > MANY_RAYS:
            before_heavy_work(cast_rays)
        cast_rays.run(self._store.geometry, rays, mask, triggers, answers)
        return hits_of(answers, shape, self._body_at)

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
        middle, radius = checks.point("center", center), checked_radius(radius)
        return self._cast(middle, middle, radius, direction, distance, mask, triggers)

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
        start, end = checks.point("a", a), checks.point("b", b)
        return self._cast(start, end, checked_radius(radius), direction, distance, mask, triggers)

    def overlap_sphere(
        self, center: Numbers, radius: float, *, mask: int = ALL_LAYERS, triggers: bool = False
    ) -> list[Contact]:
        """The surfaces inside a sphere, deepest first. A flat face gives one contact."""
        middle = checks.point("center", center)
        return self._overlap(middle, middle, checked_radius(radius), mask, triggers)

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
        start, end = checks.point("a", a), checks.point("b", b)
        return self._overlap(start, end, checked_radius(radius), mask, triggers)

    def _cast(
        self,
        a: Triple,
        b: Triple,
        radius: float,
        direction: Numbers,
        distance: float,
        mask: int,
        triggers: bool,
    ) -> Hit | None:
        heading = checks.direction("direction", direction)
        if not (type(distance) in checks.PLAIN and 0.0 <= distance <= MAX_COORDINATE):
            distance = checks.number("distance", distance, 0)
        if mask is not ALL_LAYERS or triggers is not False:
            mask, triggers = checks.mask(mask), checks.switch("triggers", triggers)
        found = cast_one.run(self._store.geometry, a, b, radius, heading, distance, mask, triggers)
        if found is None:
            return None
        hit = OpenHit()
        hit.distance, hit.point, hit.normal, face_normal, slot, hit.face = found
        hit.surface_normal = face_normal or hit.normal
        hit.body = self._registry.bodies.get(slot) or self._body_at(slot)
        hit.__class__ = Hit
        return hit

    def _overlap(
        self, a: Triple, b: Triple, radius: float, mask: int, triggers: bool
    ) -> list[Contact]:
        if mask is not ALL_LAYERS or triggers is not False:
            mask, triggers = checks.mask(mask), checks.switch("triggers", triggers)
        while True:
            found = _this_thread.contacts
            count = overlap_one.run(self._store.geometry, a, b, radius, mask, triggers, True, found)
            # Half full at most: a table that overflowed may have been thinned out afterwards.
            if count <= len(found) // 2:
                break
            _this_thread.contacts = Table.of(ContactRow, 4 * len(found))
        contacts = []
        for index in range(count):
            contact = OpenContact()
            contact.point, contact.normal, contact.depth, slot = contact_in.run(found, index)
            contact.body = self._registry.bodies.get(slot) or self._body_at(slot)
            contact.__class__ = Contact
            contacts.append(contact)
        return contacts

    def _body_at(self, slot: int) -> Body:
        """The single queries try the first look-up themselves, which spares most a call."""
        return self._registry.bodies.get(slot) or self._registry.characters[slot]


def checked_radius(radius: float) -> float:
    if type(radius) is float and MIN_RADIUS <= radius <= MAX_COORDINATE:
        return radius
    return checks.number("radius", radius, MIN_RADIUS, MAX_COORDINATE)
