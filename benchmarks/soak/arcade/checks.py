"""Judges the arcade's play by the distance to a box, which needs none of Surefoot's geometry."""

import itertools

import numpy as np

from .play import MEMBERS, TICKS, draw_play, run

EVERY, FIRST = 4, 3  # Which episodes have an arcade too.
UP = np.array((0, 1.0, 0))
ALONG_AXIS = np.linspace(0, 1, 41)[:, None]  # So many points measure a capsule to within 1 mm.
NEAR = 1e-3  # Metres.
GRAZE = 0.02  # Metres. A path is sampled this finely, and one that passes as near is not judged.


class Record:
    """One member's play, as arrays with a row for each tick."""

    def __init__(self, play, log, member):
        self.play, self.member, self.sights = play, member, [tick[member] for tick in log]
        self.radius, self.times = play.settings.radius, play.dt * np.arange(1, TICKS + 1)
        self.feet, self.velocity, self.height = (
            np.array([getattr(sight, name) for sight in self.sights])
            for name in ("feet", "velocity", "height")
        )

    def ticks(self):
        """Those that go on from the one before, with its sight and their own."""
        for tick, pair in enumerate(itertools.pairwise(self.sights), 1):
            if (tick, self.member) not in self.play.teleports:
                yield tick, *pair

    def gaps(self, box, times, feet, height):
        """From the capsule to a box at each of some moments. It is negative where they overlap."""
        lift = self.radius + ALONG_AXIS * (height - 2 * self.radius)
        points = feet - box.centers(times) + lift[..., None] * UP
        local = np.einsum("tji,atj->ati", box.turns(times).as_matrix(), points)
        outside = (np.abs(local) - box.size / 2).clip(0)
        return np.linalg.norm(outside, axis=2).min(axis=0) - self.radius

    def low_end_in(self, box):
        centers = self.feet + UP * self.radius - box.centers(self.times)
        return box.turns(self.times).inv().apply(centers)


def wrongly_inside(record):
    for n, box in enumerate(record.play.triggers):
        gaps = record.gaps(box, record.times, record.feet, record.height)
        gaps[record.play.removals[n] :] = np.inf
        is_inside = np.array([f"trigger {n}" in sight.inside for sight in record.sights])
        for tick in np.flatnonzero(np.where(is_inside, gaps > NEAR, gaps < -NEAR)):
            yield tick, f"inside is wrong about trigger {n}, which is {gaps[tick]:.4f} m away"


def unpaired(record):
    inside = set()
    for tick, sight in enumerate(record.sights):
        for kind, name in sight.events:
            if name and (name in inside) == (kind == "entered"):
                yield tick, f"{kind} {name} twice"
            inside ^= {name} - {None}
        if inside != sight.inside:
            yield tick, f"the events leave it in {inside}, and not in {sight.inside}"


def wrongly_swept(record):
    """A free flight or a walk on the tiles is straight, so it is known what it went through."""
    for tick, before, after in record.ticks():
        way = record.feet[tick] - record.feet[tick - 1]
        is_walk = abs(way[1]) < NEAR and all("tile" in name for name, _ in after.contacts)
        is_carried = before.ledge or "floor" in (before.ground or "")
        if (after.contacts and not is_walk) or is_carried or before.height != after.height:
            continue
        shares = np.linspace(0, 1, int((np.linalg.norm(way) + 40 * record.play.dt) / GRAZE) + 2)
        times = record.times[tick - 1] + shares * record.play.dt
        feet = record.feet[tick - 1] + np.outer(shares, way)
        for n, box in enumerate(record.play.triggers):
            name = f"trigger {n}"
            has_entered = ("entered", name) in after.events
            is_slow = np.linalg.norm(way) < record.radius and not has_entered
            if is_slow or name in before.inside or tick >= record.play.removals[n]:
                continue
            gap = record.gaps(box, times, feet, after.height).min()
            if gap > GRAZE if has_entered else gap < -GRAZE:
                yield tick, f"it passed {name} at {gap:.4f} m, with the events {after.events}"


def fell_through(record):
    """Only a press of jump with crouch held, or a squeeze, may take the feet down through a top."""
    for n, box in enumerate(record.play.floors):
        low_end = record.low_end_in(box)
        over = low_end[:, 1] - box.size[1] / 2 - record.radius
        to_rim = (box.size[::2] / 2 - np.abs(low_end[:, ::2])).min(axis=1)
        is_within = to_rim > 0
        ups = box.turns(record.times).apply(UP)
        for tick, before, after in record.ticks():
            # A very fast tick can go off the rim, and along a wall back in under the floor.
            touches = [normal for body, normal in after.contacts if body == f"floor {n}"]
            if any(ups[tick] @ normal < 1 - NEAR for normal in touches):
                continue
            way = np.linalg.norm((low_end[tick] - low_end[tick - 1])[::2])
            if way > to_rim[tick - 1] and any(body == "solid" for body, _ in after.contacts):
                continue
            has_sunk = over[tick - 1] > record.play.settings.skin - NEAR / 10 and over[tick] < -NEAR
            may_drop = record.play.buttons[tick, 2, record.member] and before.ground
            is_held_down = any(normal[1] < -0.01 for _, normal in after.contacts)
            if has_sunk and is_within[tick - 1 : tick + 1].all() and not (may_drop or is_held_down):
                yield tick, f"its feet went from over floor {n} to {-over[tick]:.3f} m under it"


def blocked(record):
    for n, box in enumerate(record.play.floors):
        name, ups = f"floor {n}", box.turns(record.times).apply(UP)
        over = record.low_end_in(box)[:, 1] - box.size[1] / 2
        for tick, sight in enumerate(record.sights):
            if any(body == name and ups[tick] @ normal < 0.8 for body, normal in sight.contacts):
                yield tick, f"it touched {name} from below or from the side"
            if sight.ledge == name or (sight.ground == name and over[tick] < 0.8 * record.radius):
                yield tick, f"it holds on to {name} without being on top"


def wrong_friction(record):
    play, settings = record.play, record.play.settings
    for tick, before, after in record.ticks():
        touched = [name for sight in (before, after) for name, _ in sight.contacts]
        is_on_tiles = before.ground and after.ground and all("tile" in name for name in touched)
        if not is_on_tiles or after.events or (tick, record.member) in play.flings:
            continue
        if abs(record.feet[tick - 1 : tick + 1, ::2]).min() < 1e-3:
            continue  # Right on a seam, either side's friction will do.
        move, (_, sprint, crouch) = (
            play.moves[tick, record.member],
            play.buttons[tick, :, record.member],
        )
        speed = settings.sprint_speed if sprint else settings.walk_speed
        speed = settings.crouch_speed if crouch or after.height < settings.height else speed
        wanted = move / max(np.linalg.norm(move), 1) * speed - record.velocity[tick - 1, ::2]
        friction = play.frictions[int(before.feet[0] > 0), int(before.feet[2] > 0)]
        most = (settings.acceleration if move.any() else settings.braking) * friction * play.dt
        change = np.linalg.norm(record.velocity[tick] - record.velocity[tick - 1])
        if abs(change - min(most, np.linalg.norm(wanted))) > 1e-6:
            yield tick, f"its velocity changed by {change:.4f} m/s on a friction of {friction}"


MEMBER_CHECKS = {
    "trigger-inside": wrongly_inside,
    "trigger-pairs": unpaired,
    "trigger-sweep": wrongly_swept,
    "one-way-holds": fell_through,
    "one-way-passes": blocked,
    "friction": wrong_friction,
}
ARCADE_CHECKS = [*MEMBER_CHECKS, "trigger-blocks"]


def arcade_faults(seed, names):
    """The kind, the tick and the detail of the first fault that each check finds."""
    if seed % EVERY != FIRST or not set(names) & set(ARCADE_CHECKS):
        return []
    log = run(play := draw_play(seed))
    records = [Record(play, log, member) for member in range(MEMBERS)]
    faults = []
    for name in (name for name in MEMBER_CHECKS if name in names):
        found = (
            (name, tick, f"member {each.member}: {text}")
            for each in records
            for tick, text in MEMBER_CHECKS[name](each)
        )
        faults += itertools.islice(found, 1)
    if "trigger-blocks" in names:
        without = [[sight.feet for sight in tick] for tick in run(play, with_triggers=False)]
        differs = np.argwhere(np.stack([each.feet for each in records], axis=1) != without)
        faults += [
            ("trigger-blocks", t, f"{n} goes elsewhere with no triggers") for t, n, _ in differs[:1]
        ]
    return faults
