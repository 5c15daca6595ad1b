"""Characters run, jump and are flung through a yard of triggers, one-way floors and ice."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from surefoot.controller import Crowd, Settings
from surefoot.world import World

MEMBERS, TICKS = 4, 360
HALF_WIDTH = 4.0  # Metres.
ROLLBACK_EVERY = 37  # Ticks. One of these is played, undone from bytes, and played again.


class Box(NamedTuple):
    """A box that swings to and fro, and spins about Y."""

    size: np.ndarray
    center: np.ndarray
    swing: np.ndarray
    tilt: Rotation
    spin: float  # Radians a second.
    is_mesh: bool  # Loose triangles that are wound inward.

    def centers(self, times):
        return self.center + np.multiply.outer(np.sin(2 * times), self.swing)

    def turns(self, times):
        return Rotation.from_rotvec(np.multiply.outer(times, (0, self.spin, 0))) * self.tilt

    def add_to(self, world, **options):
        pose = {"rotation": self.tilt.as_quat(), "moving": True}
        if not self.is_mesh:
            return world.add_box(self.center, self.size, **pose, **options)
        corners = World().add_box((0, 0, 0), self.size).triangles[:, ::-1].reshape(-1, 3)
        faces = np.arange(len(corners)).reshape(-1, 3)
        return world.add_mesh(corners, faces, position=self.center, **pose, **options)


class Play(NamedTuple):
    """Everything that is drawn from the seed."""

    dt: float
    settings: Settings
    frictions: np.ndarray  # Of the floor's four quarters, by the signs of X and Z.
    blocks: list
    floors: list
    triggers: list
    removals: np.ndarray  # The tick before which each trigger is removed.
    moves: np.ndarray
    buttons: np.ndarray
    teleports: dict  # By tick and member, as are the flings.
    flings: dict


class Sight(NamedTuple):
    """One character after one tick. Bodies are given by their names."""

    feet: tuple
    velocity: tuple
    height: float
    ground: str | None
    contacts: list  # Each is a body and a normal.
    events: list  # Each is a kind and a body.
    inside: set
    ledge: str | None


def draw_play(seed):
    rng = np.random.default_rng([seed, 7])

    def places(*shape, low=0.0, high=3.0):
        reach = HALF_WIDTH - 0.6
        return rng.uniform((-reach, low, -reach), (reach, high, reach), (*shape, 3))

    def box(size, center, swing, tilt, spin):
        moves, turn = (
            rng.random(2) < 0.4,
            (rng.uniform(0, 360), rng.choice((0, tilt)) * rng.random()),
        )
        return Box(
            size, center, rng.normal(0, swing, 3) * moves[0], Rotation.from_euler("YX", turn, True),
            rng.uniform(-spin, spin) * moves[1], rng.random() < 0.3,
        )  # fmt: skip

    def sometimes(chance, values):
        return {tuple(at): values[tuple(at)] for at in np.argwhere(rng.random(each) < chance)}

    each, thin = (TICKS, MEMBERS), (0.01, 1, 1)
    settings = Settings(
        radius=rng.uniform(0.2, 0.4), jump_height=rng.uniform(0.8, 2.5),
        acceleration=rng.choice((10, 50)), braking=rng.choice((5, 40)),
    )  # fmt: skip
    blocks = [box(rng.uniform(0.4, 2.5, 3), places(high=0), 0, 0, 0) for _ in range(2)]
    floors = [box(rng.uniform((2, 0.01, 2), (6, 0.5, 6)), places(), 0.7, 30, 1) for _ in range(5)]
    triggers = [
        box(rng.uniform(0.3, 5, 3) * (thin if n % 2 else 1), places(), 3, 90, 6) for n in range(8)
    ]
    spells = TICKS // 20, MEMBERS
    moves = rng.normal(size=(*spells, 2)) * (rng.random((*spells, 1)) < 0.7)
    flings = rng.uniform((-300, -30, -300), (300, 8, 300), (*each, 3))
    flings[..., ::2] *= rng.uniform(0.1, 1, (*each, 1))  # Most end short of a wall.
    starts = {(0, member): places(low=1.5) for member in range(MEMBERS)}
    return Play(
        1 / rng.choice((30, 60, 144)), settings, rng.choice((0, 0.1, 1, 3), (2, 2)),
        blocks, floors, triggers, rng.integers(4 * TICKS, size=len(triggers)),
        moves.repeat(20, axis=0),
        (rng.random((TICKS // 15, 3, MEMBERS)) < [[0.4], [0.3], [0.2]]).repeat(15, axis=0),
        sometimes(0.005, places(*each, low=1.5, high=4)) | starts,
        sometimes(0.03, flings),
    )  # fmt: skip


def run(play, with_triggers=True):
    """A `Sight` for each tick and each member."""
    world, log = _yard(play), []
    boxes = {f"floor {n}": box for n, box in enumerate(play.floors)}
    for name, box in boxes.items():
        box.add_to(world, name=name, one_way=True)
    for n, box in enumerate(play.triggers if with_triggers else ()):
        boxes[box.add_to(world, name=f"trigger {n}", trigger=True).name] = box
    times = play.dt * np.arange(1, TICKS + 1)
    poses = {
        world.body(name): (box.centers(times).tolist(), box.turns(times).as_quat().tolist())
        for name, box in boxes.items()
    }
    crowd = Crowd(world, np.zeros((MEMBERS, 3)), play.settings, solid=False)
    for tick in range(TICKS):
        for n in np.flatnonzero((play.removals == tick) & with_triggers):
            del poses[gone := world.body(f"trigger {n}")]
            world.remove(gone)
        for n, member in enumerate(crowd):
            if (tick, n) in play.teleports:
                member.teleport(play.teleports[tick, n])
            if (tick, n) in play.flings:
                member.velocity = play.flings[tick, n]
        for body, (centers, turns) in poses.items():
            body.move_to(centers[tick], turns[tick])
        world.step(play.dt)
        if tick % ROLLBACK_EVERY == 0:
            saved = crowd.snapshot().to_bytes()
            crowd.step(-play.moves[tick], play.dt)
            crowd.restore(saved)
        crowd.step(play.moves[tick], play.dt, *play.buttons[tick])
        log.append([_sight(member) for member in crowd])
    return log


def _yard(play):
    world = World()
    for (x, z), friction in np.ndenumerate(play.frictions):
        center = (20 * x - 10, -1, 20 * z - 10)
        world.add_box(center, (20, 2, 20), friction=friction, name=f"tile {x} {z}")
    for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        world.add_box((x * (HALF_WIDTH + 5), 0, z * (HALF_WIDTH + 5)), (10, 1e4, 10))
    for block in play.blocks:
        block._replace(is_mesh=False).add_to(world)
    return world


def _sight(member):
    def name(part):
        return part and part.body and (part.body.name or "solid")

    return Sight(
        member.position, member.velocity, member.height, name(member.ground),
        [(name(contact), contact.normal) for contact in member.contacts],
        [(str(event.kind), name(event)) for event in member.events],
        {body.name for body in member.inside}, name(member.mantle),
    )  # fmt: skip
