"""A few metres of a scene to play a short stretch in, and the twins that can be made of it."""

from typing import NamedTuple

import numpy as np
import tomli_w
from measure import Surfaces, length

from surefoot.controller import Character, Intent, Settings
from surefoot.scenes import RunningScene
from surefoot.scenes.format.loader import scene_from_text
from surefoot.scenes.history.recorder import Recorder
from surefoot.scenes.history.timeline import Timeline
from surefoot.world import Vec3, World

SETTLING = 3  # Ticks with no input in a still room, which come before every stretch.
FASTEST_ROOM = 10.0  # Metres a second.
CUTS = 10  # Rounds in which each triangle by the path is cut in two,
SMALLEST_CUT = 0.4  # unless its longest side has fewer metres than this,
THINNEST_CUT = 0.01  # or it is thinner than this. Rounding would tilt the halves of a sliver.
MOST_CUT = 80  # Triangles in a round, which bounds the cost.


class Stretch(NamedTuple):
    dt: float
    settings: Settings
    start: np.ndarray
    intents: list  # One for each tick.

    def turned(self, radians):
        matrix = _about_y(radians)
        moves = {each: matrix[::2, ::2] @ each.move for each in set(self.intents)}
        turned = {each: each.replace(move=move) for each, move in moves.items()}
        intents = [turned[each] for each in self.intents]
        return self._replace(start=matrix @ self.start, intents=intents)


class Outcome(NamedTuple):
    """A row for each tick, as the plain room would see it."""

    position: np.ndarray
    velocity: np.ndarray
    mode: np.ndarray
    events: np.ndarray
    impact: np.ndarray  # The speed of a landing.

    @property
    def started_at_rest(self):
        settling = slice(SETTLING)
        is_still = length(np.ptp(self.position[settling], axis=0)) < 1e-6
        return is_still and (self.mode[settling] == "grounded").all()

    def describe(self, tick):
        """One line."""
        position = " ".join(f"{each:11.6f}" for each in self.position[tick])
        velocity = " ".join(f"{each:8.3f}" for each in self.velocity[tick])
        return f"at {position}  velocity {velocity}  {self.mode[tick]:8} {self.events[tick]}"


class Room(NamedTuple):
    bodies: list  # The triangles of each, before the room is turned.
    velocity: Vec3 = Vec3(0.0, 0.0, 0.0)
    turn: float = 0.0  # Radians about Y.

    @classmethod
    def of(cls, surfaces, rng):
        """One body or two, so that contacts with a body other than the ground are played too."""
        parts = np.split(surfaces.triangles, [rng.integers(len(surfaces) + 1)])
        return cls([each for each in parts if len(each)])

    def __str__(self):
        if any(self.velocity):
            return "moving at ({:.2f}, {:.2f}, {:.2f})".format(*self.velocity)
        if self.turn:
            return f"turned by {np.degrees(self.turn):.1f}°"
        return f"cut into {sum(map(len, self.bodies))} triangles"

    def play(self, stretch):
        stretch, world, rows = stretch.turned(self.turn), World(), []
        bodies = [world.add_mesh(*mesh, moving=True) for mesh in self._meshes()]
        hero = Character(world, stretch.settings, position=stretch.start)
        intents, dt = [Intent()] * SETTLING + stretch.intents, stretch.dt
        shifts = np.outer(np.maximum(np.arange(len(intents)) + 1 - SETTLING, 0) * dt, self.velocity)
        for intent, shift in zip(intents, shifts.tolist(), strict=True):
            for body in bodies if any(shift) else ():
                body.move_to(shift)
            world.step(dt)
            hero.step(intent, dt)
            kinds, impact = "", 0.0
            if events := hero.events:
                kinds = " ".join(each.kind for each in events)
                impact = sum(each.speed for each in events)
            rows.append((hero.position, hero.velocity, hero.mode.value, kinds, impact))

        position, velocity, mode, events, impact = map(np.array, zip(*rows, strict=True))
        velocity[mode != "grounded"] -= self.velocity
        velocity[mode == "mantling"] = 0  # The manual does not say what it is relative to.
        back = _about_y(self.turn)
        return Outcome((position - shifts) @ back, velocity @ back, mode, events, impact)

    def record(self, stretch, path):
        """The same play as a recording. A moving room rounds a little differently in it."""
        stretch = stretch.turned(self.turn)
        speed, motion = self.velocity.length(), {}
        if speed:
            points = [[0, 0, 0], list(self.velocity * (2 * len(stretch.intents) * stretch.dt))]
            trip = {"points": points, "speed": speed, "pause": SETTLING * stretch.dt, "ease": False}
            motion = {"motion": {"path": trip}}
        meshes = [
            {"vertices": vertices.tolist(), "faces": faces.tolist(), **motion}
            for vertices, faces in self._meshes()
        ]
        spawn = {"position": stretch.start.tolist()}
        text = tomli_w.dumps({"format": 1, "respawn_below": -1e4, "spawn": spawn, "mesh": meshes})
        with Recorder(path) as recorder:
            running = RunningScene(scene_from_text(text, "room"), stretch.settings)
            timeline = Timeline(running, recorder)
            for intent in [Intent()] * SETTLING + stretch.intents:
                timeline.tick(intent, stretch.dt)

    def _meshes(self):
        for triangles in self.bodies:
            vertices = triangles.reshape(-1, 3) @ _about_y(self.turn).T
            yield vertices, np.arange(len(vertices)).reshape(-1, 3)


def _about_y(radians):
    sine, cosine = np.sin(radians), np.cos(radians)
    return np.array(((cosine, 0, sine), (0, 1, 0), (-sine, 0, cosine)))


def _moving(room, plain, rng):
    direction = rng.normal(0, 1, 3)
    if rng.random() < 0.4:  # A lift or a level deck.
        direction *= (0, 1, 0) if rng.random() < 0.5 else (1, 0, 1)
    velocity = direction / length(direction) * rng.uniform(0.3, FASTEST_ROOM)
    return room._replace(velocity=Vec3(*velocity.tolist()))


def _turned(room, plain, rng):
    return room._replace(turn=rng.uniform(0, 2 * np.pi))


def _recut(room, plain, rng):
    """Smaller triangles by the path, in another order, and shared out anew between the bodies."""
    triangles, finished = np.vstack(room.bodies), []
    path_box = plain.position.min(axis=0), plain.position.max(axis=0)
    for _ in range(CUTS):
        sides = length(np.roll(triangles, -1, axis=1) - triangles)
        # The longest side then runs from a to b.
        order = (sides.argmax(axis=1)[:, None] + np.arange(3)) % 3
        a, b, c = triangles[np.arange(len(order))[:, None], order].swapaxes(0, 1)
        longest = sides.max(axis=1)
        is_cut = Surfaces(triangles).are_near(path_box, 1.0) & (longest > SMALLEST_CUT)
        is_cut &= length(np.cross(b - a, c - a)) > THINNEST_CUT * longest
        is_cut &= rng.random(len(triangles)) * is_cut.sum() < MOST_CUT
        finished.append(triangles[~is_cut])
        a, b, c = a[is_cut], b[is_cut], c[is_cut]
        cut = a + (b - a) * rng.uniform(0.3, 0.7, (len(a), 1))
        triangles = np.vstack((np.stack((a, cut, c), axis=1), np.stack((cut, b, c), axis=1)))
    return Room.of(Surfaces(rng.permutation(np.vstack((*finished, triangles)))), rng)


TWINS = {"moving": _moving, "turned": _turned, "recut": _recut}
