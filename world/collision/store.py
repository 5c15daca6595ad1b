"""Owns the tables of a world: puts a body's triangles in, and takes them out again."""

import contextlib
import hashlib
import struct
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from ..jit.records import Table
from ..jit.warming import before_heavy_work
from ..math.aabb import around
from ..math.transform import IDENTITY, Quaternion, make_transform
from ..math.vec3 import ZERO, Vec3
from .body_tree import Placement, SlotRow, fit_leaves, place_bodies, remove_body
from .capsule_grid import link_capsules, unlink_capsule
from .enclosure import enclosure_of
from .face_tree import build_face_tree
from .pool import Pool
from .tables import (
    BODY_TREE,
    NONE,
    SERIAL_SHIFT,
    TRIGGER_TREE,
    BodyRow,
    Branch,
    CapsuleRow,
    Face,
    Geometry,
    Node,
)
from .volumes import mark_tops

# A triangle's height over its longest side. Below this it has no area and no normal to trust.
THINNEST = 1e-10
MANY_FACES = 10_000  # Plain Python takes seconds to build the trees of these.
CHUNK = 1 << 15  # Triangles copied at a time, to bound the memory that adding a mesh takes.
TELEPORTS = (1 << SERIAL_SHIFT) - 1  # These bits of a generation count teleports.
NO_BODY = 0  # The slot of a body that is on no layer, and that nothing can hold on to.
FINGERPRINT_GRID = 2.0**16  # Steps in a metre. Coarse enough to hide how another machine rounds.


class Rows(NamedTuple):
    """What one body holds."""

    slot: int
    first_face: int
    face_count: int
    branch_count: int


class Store:
    def __init__(self) -> None:
        self._bodies, self._nodes, self._faces = Pool(BodyRow), Pool(Node), Pool(Face)
        self._branches, self._capsules = Pool(Branch), Pool(CapsuleRow)
        self._placements = Table.of(Placement)  # It means nothing between calls.
        self._grid_size = 0
        self.last_serial = 0
        # Characters compare these counts with the ones they last saw, to learn what is new.
        self.moves = 0  # Steps in which a body moved.
        self.edits = 0  # Bodies added, removed or teleported.
        self.still_edits = 0  # Changes to bodies that are not `moving`. It never goes back.
        nobody = self._bodies.table[self._bodies.take(1)]
        nobody.transform, nobody.friction = make_transform(ZERO, IDENTITY), 1.0
        self._nodes.take(2)
        self._nodes.table[BODY_TREE].left = self._nodes.table[TRIGGER_TREE].left = NONE
        self._publish()

    def add(self, vertices: np.ndarray, faces: np.ndarray, layer: int, solid: bool) -> Rows:
        """Store a mesh. It joins the world at its first `place`."""
        first = self._faces.take(len(faces))
        if first + len(faces) > MANY_FACES:
            before_heavy_work(build_face_tree)
        count = self._copy_faces(vertices, faces, first)
        if solid:  # Nobody has seen these faces, so they are numbered as `triangles` lists them.
            self._face_words()[first : first + count, _NUMBER] = np.arange(count)
        self._faces.give_back(first + count, len(faces) - count)

        most = max(count, 1)
        slot, root = self._bodies.take(1), self._branches.take(most)
        leaf, spare = self._nodes.take(1), self._nodes.take(1)
        self._publish()
        row, node = self.geometry.bodies[slot], self.geometry.nodes[leaf]
        node.left, node.right = leaf, spare
        row.root, row.leaf, row.layer_bit, row.solid = root, leaf, 1 << layer, solid
        used = build_face_tree.run(self.geometry, slot, first, count)
        self._branches.give_back(root + used, most - used)

        row.radius, row.volume, row.has_tops = 0.0, 0.0, False
        row.generation = self.take_serial() << SERIAL_SHIFT
        row.token = _token_of(self.last_serial)
        return Rows(slot, first, count, used)

    def make_capsule(self, slot: int, half_axis: Vec3, radius: float) -> None:
        """Have a body that was just added collide as a true capsule, and not as its faces."""
        row = self.geometry.bodies[slot]
        row.half_axis, row.radius = half_axis, radius
        row.box = around(-half_axis, half_axis, radius)

    def prepare(self, rows: Rows, trigger: bool, one_way: bool) -> None:
        """Work out what a body needs for these options. Raises ValueError for an open trigger."""
        row = self.geometry.bodies[rows.slot]
        if trigger:
            self._enclose(rows)
        if one_way and not row.has_tops:
            if not row.solid:
                with contextlib.suppress(ValueError):  # An open mesh just has no undersides.
                    self._enclose(rows)
            mark_tops.run(self.geometry, rows.slot, rows.first_face, rows.face_count)

    def take_serial(self) -> int:
        self.last_serial += 1
        return self.last_serial

    def take_capsule(self, serial: int) -> int:
        """A row in the grid, for a solid character."""
        self.reserve_capsules(1)
        index = self._capsules.take(1)
        self.geometry.capsules[index].serial = serial
        link_capsules.run(self.geometry.capsules, index)
        return index

    def reserve_capsules(self, count: int) -> None:
        """Make room at once, which takes less memory than doubling again and again."""
        self._capsules.give_back(self._capsules.take(count), count)
        if self._grid_size != len(self._capsules.table):
            self._grid_size = len(self._capsules.table)
            link_capsules.run(self._capsules.table, NONE)
            self._publish()

    def free_capsule(self, index: int) -> None:
        unlink_capsule.run(self.geometry.capsules, index)
        self._capsules.give_back(index, 1)

    def relist(self, link: int, serials: Iterable[int]) -> int:
        """Free the list that starts at `link`, and make a new one. See `Filter.ignored`."""
        while link != NONE:
            self._nodes.give_back(link, 1)
            link = self._nodes.table[link].skip
        for serial in serials:
            rest, link = link, self._nodes.take(1)
            self._nodes.table[link].first, self._nodes.table[link].skip = serial, rest
        self._publish()
        return link

    def place(self, placements: list[tuple[int, Vec3, Quaternion, float]]) -> bool:
        """Each has the fields of a `Placement`. Returns whether any of the bodies has moved."""
        if len(placements) > len(self._placements):
            self._placements = Table.of(Placement, 2 * len(placements))
        memory, size, pack = self._placements.memory, Placement.size, _PLACEMENT.pack_into
        for index, (slot, (x, y, z), (i, j, k, w), seconds) in enumerate(placements):
            pack(memory, index * size, slot, x, y, z, i, j, k, w, seconds)
        return place_bodies.run(self.geometry, self._placements, len(placements))

    def refit(self, slot: int) -> None:
        """Move a body to the other tree, if it has become a trigger or ceased to be one."""
        slots = Table.of(SlotRow)
        slots[0].slot = slot
        fit_leaves.run(self.geometry, slots)

    def renew(self, slot: int) -> None:
        """Make whoever holds on to this body let go."""
        self.geometry.bodies[slot].generation += 1

    def generation(self, slot: int) -> int:
        return self.geometry.bodies[slot].generation

    def rank(self, slot: int) -> int:
        return self.geometry.bodies[slot].rank

    def take_out(self, slot: int) -> None:
        """Hide a body from every query. Until its rows are freed, `place` brings it back."""
        remove_body.run(self.geometry, slot)
        row = self.geometry.bodies[slot]
        row.generation |= TELEPORTS
        self.geometry.nodes[row.leaf].left = row.leaf

    def free(self, rows: Rows) -> None:
        row = self.geometry.bodies[rows.slot]
        self._nodes.give_back(self.geometry.nodes[row.leaf].right, 1)
        self._nodes.give_back(row.leaf, 1)
        self._branches.give_back(row.root, rows.branch_count)
        self._faces.give_back(rows.first_face, rows.face_count)
        self._bodies.give_back(rows.slot, 1)

    def triangles(self, rows: Rows) -> np.ndarray:
        """In the order in which they were given."""
        numbers = self._face_words()[rows.first_face :][: rows.face_count, _NUMBER]
        return self._face_vectors()[rows.first_face + np.argsort(numbers), :3]

    def fingerprint(self, rows: Rows) -> int:
        """A number for a body's shape, whatever the order of its faces. Snapshots store it."""
        numbers, total = self._face_vectors()[rows.first_face :][: rows.face_count, :3], 0
        for start in range(0, len(numbers), CHUNK):
            grid = np.rint(numbers[start : start + CHUNK] * FINGERPRINT_GRID).astype(np.int64)
            x, y, z = grid.view(np.uint64).T
            total += int(_scrambled(_scrambled(_scrambled(_scrambled(x) + y) + z).sum(0)).sum())
        return total % 2**63

    def body_words(self) -> np.ndarray:
        """The bodies' rows as one array, with a column for each number."""
        return np.frombuffer(self._bodies.table.memory, np.int64).reshape(-1, BodyRow.size // 8)

    def _enclose(self, rows: Rows) -> None:
        row = self.geometry.bodies[rows.slot]
        if row.volume == 0:
            row.volume, row.center, row.is_wound_alike = enclosure_of(self.triangles(rows))

    def _publish(self) -> None:
        pools: Any = self._bodies, self._nodes, self._branches, self._faces, self._capsules
        self.geometry = Geometry(*(pool.table for pool in pools))

    def _face_words(self) -> np.ndarray:
        return np.frombuffer(self._faces.table.memory, np.int64).reshape(-1, Face.size // 8)

    def _face_vectors(self) -> np.ndarray:
        """A view of the faces as one array: three corners and a normal each."""
        return self._face_words()[:, :_NUMBER].view(np.float64).reshape(-1, 4, 3)

    def _copy_faces(self, vertices: np.ndarray, faces: np.ndarray, first: int) -> int:
        """Write the faces that have an area from row `first` on, and count them."""
        numbers, end = self._face_vectors(), first
        for start in range(0, len(faces), CHUNK):
            corners = vertices[faces[start : start + CHUNK]]
            sides = corners[:, (1, 2, 0)] - corners
            normals = np.cross(sides[:, 0], sides[:, 1])
            areas = np.linalg.norm(normals, axis=1)
            keep = areas > THINNEST * np.maximum.reduce(np.einsum("fsk,fsk->sf", sides, sides))
            rows = numbers[end : end + np.count_nonzero(keep)]
            rows[:, :3] = corners[keep]
            rows[:, 3] = normals[keep] / areas[keep, None]
            self._face_words()[end : end + len(rows), _NUMBER] = start + np.flatnonzero(keep)
            end += len(rows)
        return end - first


_NUMBER = Face.fields["number"].offset // 8
_PLACEMENT = struct.Struct("=q8d")


def _token_of(serial: int) -> int:
    """See `BodyRow.token`."""
    digest = hashlib.blake2b(serial.to_bytes(8), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def _scrambled(numbers: np.ndarray) -> np.ndarray:
    numbers = (numbers + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    return numbers ^ numbers >> np.uint64(29)
