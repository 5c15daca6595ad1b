"""Plays one episode at random, and logs it for the checker."""

import functools
import itertools
import math

import numpy as np
from clutter import random_clutter
from logbook import Log, Mover
from measure import UP, Surfaces, length
from scipy.spatial.transform import Rotation

from surefoot.controller import Intent, Settings
from surefoot.controller.data.fields import describe
from surefoot.controller.data.settings import adjusted
from surefoot.scenes import RunningScene, load_scene
from surefoot.scenes.format.loader import scene_from_text
from surefoot.scenes.history.timeline import Timeline

RATES = (30, 30, 50, 60, 60, 120, 144, 240, 360)
# The checks of a plain episode know of nothing but solids. A seed's scene depends on this order.
PLAIN_SCENES = ("playground", "ramps", "stairs", "walls", "platforms", "ledges")
CLUTTER_SHARE = 0.6
LOW = 1.0  # Metres. A steep triangle that is no taller may be the side of an obstacle.
# These are drawn only by the episodes that check them, so that other seeds keep their meaning.
TRAVERSAL_SETTINGS = (
    "air_jumps", "wall_jump", "wall_jump_speed", "wall_slide_speed", "ledge_hang", "shimmy_speed",
    "climb_speed", "swim_speed", "swim_acceleration", "float_speed",
)  # fmt: skip
LEFT_OUT = (*TRAVERSAL_SETTINGS, "push_force")
FIELDS = [field for field in describe(Settings) if field.name not in LEFT_OUT]
NUMBERS = [field for field in FIELDS if field.kind == "number"]


cached_scene = functools.cache(load_scene)


def play_episode(seed, levels, ticks, recorder=None):
    """The scene's name, and the log."""
    rng = np.random.default_rng(seed)
    if rng.random() >= CLUTTER_SHARE:
        names = [*PLAIN_SCENES, *levels]
        scene = cached_scene(names[rng.integers(len(names))])
    else:
        scene = scene_from_text(random_clutter(rng), "clutter")
    episode = Episode(scene, rng.choice(RATES), random_settings(rng), recorder)
    return scene.name, episode.play(rng, ticks)


def random_settings(rng):
    """The defaults, or some or all of the sliders moved, often right to an end.

    The naive step check is left out: it is there to misbehave.
    """
    settings, share = Settings(), rng.choice((0, 0, 0.2, 0.5, 1))
    for field in FIELDS:
        if rng.random() >= share or field.kind == "mask" or field.name == "step_check":
            continue
        if field.kind == "number":
            value = rng.choice(field.slider) if rng.random() < 0.2 else rng.uniform(*field.slider)
        else:
            value = rng.choice(field.choices or (True, False)).item()
        settings = adjusted(settings, field.name, value)
    return settings


def random_intent(rng):
    angle = rng.uniform(0, 2 * np.pi) if rng.random() < 0.8 else rng.integers(8) * np.pi / 4
    length = rng.choice((0, 0.2, 1), p=(0.1, 0.1, 0.8))
    jump, sprint, crouch = (rng.random(3) < (0.3, 0.3, 0.15)).tolist()
    move = (length * np.sin(angle), length * np.cos(angle))
    return Intent(move=move, jump=jump, sprint=sprint, crouch=crouch)


def triangles_of(body):
    return body.triangles @ Rotation.from_quat(body.rotation).as_matrix().T + body.position


class Episode:
    def __init__(self, scene, rate, settings, recorder=None, time=0.0):
        self.dt = 1 / float(rate)
        self.running = RunningScene(scene, settings, time=time)
        # Only a timeline can record, and without one the play is quicker.
        timeline = recorder and Timeline(self.running, recorder)
        self._scene, self._hero = timeline or self.running, timeline or self.running.hero
        bodies = self.running.world.bodies
        self._movers = [each for each in bodies if each.moving or any(each.surface_velocity)]
        self._row_of = {body: row for row, body in enumerate(self._movers)}
        fixed = [triangles_of(each) for each in bodies if each not in self._row_of]
        self._fixed = Surfaces(np.vstack([np.empty((0, 3, 3)), *fixed]))
        self._has_pads = any(each.user_data.launch for each in bodies)
        self._rows, self._poses, self._holds = [], [], []

    def hold(self, intent, ticks):
        self._hold(intent, ticks, True, 0.0)
        return self._log()

    def play(self, rng, ticks):
        hero = self.running.hero
        placed, impulse = True, 0.0
        while len(self._rows) < ticks:
            chance, intent = rng.random(), random_intent(rng)
            count = int(10 ** rng.uniform(0, 2.2))
            if chance < 0.04 or not self._rows:
                self._hero.teleport(self._somewhere(rng))
                placed = True
            elif chance < 0.12:
                push = rng.normal(0, 1, 3) * rng.choice((2, 8, 40), p=(0.5, 0.4, 0.1))
                self._hero.add_impulse(push)
                impulse += np.linalg.norm(push)
            elif chance < 0.14:
                hero.settings = random_settings(rng)
            elif chance < 0.26 and len(self._low_sides):
                start, move = self._run_up(rng)
                self._hero.teleport(start)
                placed, intent, count = True, intent.replace(move=move, jump=False), 56
            count = min(count, ticks - len(self._rows))
            placed, impulse = self._hold(intent, count, placed, impulse), 0.0
        return self._log()

    def _somewhere(self, rng):
        """Near any triangle, and often partly inside something."""
        triangles = self._fixed.triangles
        if self._movers and rng.random() < 0.6:
            triangles = triangles_of(self._movers[rng.integers(len(self._movers))])
        triangle = triangles[rng.integers(len(triangles))]
        return rng.dirichlet((1, 1, 1)) @ triangle + rng.normal(0, 0.3, 3) + (0, 0.3, 0)

    @functools.cached_property
    def _low_sides(self):
        heights = self._fixed.triangles[:, :, 1]
        return self._fixed[(self._fixed.slopes > 45) & (np.ptp(heights, axis=1) < LOW)]

    def _run_up(self, rng):
        """A place just short of a low side, and a move at it. Random play seldom pushes on one."""
        sides, settings = self._low_sides, self.running.hero.settings
        spans = length(np.ptp(sides.triangles[:, :, ::2], axis=1))
        row = rng.choice(len(sides), p=spans / spans.sum())
        outward = sides.normals[row] * (1, 0, 1)
        outward /= length(outward)
        start = rng.dirichlet((1, 1, 1)) @ sides.triangles[row]
        start += outward * (settings.radius + settings.skin + rng.uniform(0, 0.15))
        floor = self._fixed.near((start, start - UP * LOW), 0.0)
        if len(floor):
            start[1] = max(floor.heights_under(start[None])[0][0], start[1] - LOW) + settings.skin
        angle = np.arctan2(*-outward[::2]) + rng.normal(0, rng.choice((0, 0.1, 0.6)))
        return start, (np.sin(angle), np.cos(angle))

    def _hold(self, intent, ticks, placed, impulse):
        """Returns whether the last tick respawned the character."""
        hero, movers = self.running.hero, self._movers
        self._holds.append((ticks, intent, hero.settings))
        for _ in range(ticks):
            respawned = self._scene.tick(intent, self.dt) is not None
            mode, events, carrier = hero.mode.value, hero.events, -1
            # A jump pad acts after the step: it leaves the character just off its ground.
            for contact in hero.contacts if self._has_pads and mode != "grounded" else ():
                impulse += math.hypot(*contact.body.user_data.launch or ())
            if movers:
                self._poses += [each for body in movers for each in (body.position, body.rotation)]
                if ground := hero.ground:
                    carrier = self._row_of.get(ground.body, -1)
            self._rows.append((
                hero.position, hero.velocity, hero.visual_position, hero.radius, hero.height, mode,
                " ".join([each.kind for each in events]), carrier, respawned, placed, impulse,
            ))  # fmt: skip
            placed, impulse = respawned, 0.0
        return placed

    def _log(self):
        count = len(self._rows)
        poses = _numbers(self._poses).reshape(count, -1, 7).swapaxes(0, 1)
        movers = [_mover(body, pose) for body, pose in zip(self._movers, poses, strict=True)]
        columns = list(zip(*self._rows, strict=True))
        vectors = [_numbers(column).reshape(count, 3) for column in columns[:3]]
        others = [np.array(column) for column in columns[3:]]

        lengths, intents, tunings = zip(*self._holds, strict=True)
        intent = [(*each.move, each.jump, each.sprint, each.crouch) for each in intents]
        settings = {
            field.name: np.repeat([getattr(each, field.name) for each in tunings], lengths)
            for field in NUMBERS
        }
        held = np.repeat(intent, lengths, axis=0), np.repeat(tunings, lengths), settings
        return Log(self.dt, self._fixed, movers, *vectors, *others, *held)


def _numbers(tuples):
    """Several times quicker than `np.array`, which is slow on subclasses of tuple."""
    return np.fromiter(itertools.chain.from_iterable(tuples), float)


def _mover(body, poses):
    rotations = Rotation.from_quat(poses[:, 3:]).as_matrix()
    return Mover(Surfaces(body.triangles), poses[:, :3], rotations, body.surface_velocity.length())
