"""Plays one episode at random, and logs it for the checker."""

import math

import numpy as np
from checker import Log, Mover
from scipy.spatial.transform import Rotation

from surefoot.controller import Intent, Settings
from surefoot.controller.data.fields import describe
from surefoot.controller.data.settings import adjusted
from surefoot.scenes import RunningScene
from surefoot.scenes.history.timeline import Timeline

RATES = (30, 30, 50, 60, 60, 120, 144, 240, 360)
NUMBERS = [field for field in describe(Settings) if field.kind == "number"]


def random_settings(rng):
    """The defaults, or some or all of the sliders moved, often right to an end.

    The naive step check is left out: it is there to misbehave.
    """
    settings, share = Settings(), rng.choice((0, 0, 0.2, 0.5, 1))
    for field in describe(Settings):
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
    turned = Rotation.from_quat(body.rotation).apply(body.triangles.reshape(-1, 3))
    return (turned + np.array(body.position)).reshape(-1, 3, 3)


class Episode:
    def __init__(self, scene, rate, settings, recorder=None):
        self.dt = 1 / float(rate)
        self.running = RunningScene(scene, settings)
        # Only a timeline can record, and without one the play is quicker.
        timeline = recorder and Timeline(self.running, recorder)
        self._scene, self._hero = timeline or self.running, timeline or self.running.hero
        bodies = self.running.world.bodies
        self._movers = [each for each in bodies if each.moving or any(each.surface_velocity)]
        self._fixed = np.vstack([triangles_of(each) for each in bodies if each not in self._movers])
        self._has_pads = any(each.user_data.launch for each in bodies)
        self._rows, self._poses, self._settings = [], [], []

    def hold(self, intent, ticks):
        for tick in range(ticks):
            self._tick(intent, tick == 0, 0.0)
        return self._log()

    def play(self, rng, ticks):
        hero = self.running.hero
        placed, impulse = True, 0.0
        while len(self._rows) < ticks:
            chance = rng.random()
            if chance < 0.04 or not self._rows:
                self._hero.teleport(self._somewhere(rng))
                placed = True
            elif chance < 0.12:
                push = rng.normal(0, 1, 3) * rng.choice((2, 8, 40), p=(0.5, 0.4, 0.1))
                self._hero.add_impulse(push)
                impulse += np.linalg.norm(push)
            elif chance < 0.14:
                hero.settings = random_settings(rng)
            intent = random_intent(rng)
            for _ in range(min(int(10 ** rng.uniform(0, 2.2)), ticks - len(self._rows))):
                placed, impulse = self._tick(intent, placed, impulse), 0.0
        return self._log()

    def _somewhere(self, rng):
        """Near any fixed triangle, and often partly inside something."""
        triangle = self._fixed[rng.integers(len(self._fixed))]
        return rng.dirichlet((1, 1, 1)) @ triangle + rng.normal(0, 0.3, 3) + (0, 0.3, 0)

    def _tick(self, intent, placed, impulse):
        hero = self.running.hero
        respawned = self._scene.tick(intent, self.dt) is not None
        kinds, mode = [event.kind for event in hero.events], hero.mode
        # A jump pad acts after the step: it leaves the character in the air, just off its ground.
        for contact in hero.contacts if self._has_pads and mode != "grounded" else ():
            impulse += math.hypot(*contact.body.user_data.launch or ())
        self._rows.append((
            hero.position, hero.velocity, hero.visual_position, hero.radius, hero.height,
            mode == "grounded", mode == "mantling", "crushed" in kinds, "jumped" in kinds,
            respawned, placed, impulse, (*intent.move, intent.jump, intent.sprint, intent.crouch),
        ))  # fmt: skip
        self._poses.append([(*body.position, *body.rotation) for body in self._movers])
        self._settings.append(hero.settings)
        return respawned

    def _log(self):
        poses = np.array(self._poses).reshape(len(self._rows), -1, 7)
        movers = [
            Mover(body.triangles, pose[:, :3], pose[:, 3:], body.surface_velocity.length())
            for body, pose in zip(self._movers, poses.transpose(1, 0, 2), strict=True)
        ]
        columns = [np.array(column) for column in zip(*self._rows, strict=True)]
        settings = {f.name: np.array([getattr(s, f.name) for s in self._settings]) for f in NUMBERS}
        return Log(self.dt, self._fixed, movers, *columns, settings)
