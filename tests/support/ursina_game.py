"""An Ursina with no window, stepped by hand. There is one for each process, so tests share it."""

from functools import cache

import pytest
from ursina import Entity, Ursina, application, destroy, held_keys, mouse, scene, time
from ursina import Vec3 as UrsinaVec3

from surefoot.controller import warm_up
from surefoot.viewer.prefab import FirstPersonController

SKIN = 0.01
JUMP_RISE = 0.75 * 0.35  # Seconds. The default jump peaks at three quarters of `fall_after`.
JUMP_GRAVITY = 2 * 2 / JUMP_RISE**2

at_each_rate = pytest.mark.parametrize("fps", [30, 60, 144])


@cache
def _app():
    warm_up()  # Or the prefab would start as plain Python, which is slow.
    app = Ursina(window_type="none", development_mode=False)
    application.calculate_dt = False
    return app


class Game:
    def __init__(self):
        self.app = _app()

    def frame(self, seconds=1 / 60):
        time.dt = time.dt_unscaled = seconds
        self.app.step()

    def play(self, seconds, fps=60, watch=lambda: None):
        """Returns what `watch` gave after each frame."""
        return [self.frame(1 / fps) or watch() for _ in range(round(seconds * fps))]

    def keys(self, *events):
        for event in events:
            self.app.input(event, is_raw=True)


@pytest.fixture
def game():
    game = Game()
    before = set(map(id, scene.entities))
    yield game
    application.paused, mouse.velocity = False, UrsinaVec3(0, 0, 0)
    held_keys.clear()
    for entity in reversed(scene.entities.copy()):
        if entity and id(entity) not in before:
            destroy(entity)
    application.sequences.clear()
    game.frame()


def box(**options):
    return Entity(model="cube", collider="box", **options)


def floor(top=0):
    return box(scale=(200, 1, 200), y=top - 0.5)


@pytest.fixture
def stock_kind(monkeypatch):
    from ursina.prefabs.first_person_controller import FirstPersonController as Stock

    monkeypatch.setattr(type(mouse), "locked", False)
    yield Stock
    for entity in scene.entities.copy():  # While it can still unlock the mouse.
        if entity and isinstance(entity, Stock):
            destroy(entity)


def near(value, within=1e-3):
    return pytest.approx(value, abs=within)


def standing(game, kind=FirstPersonController, **options):
    floor()
    player = kind(**options)
    game.play(0.1)
    return player


def on_each_frame(player, velocity):
    def move():
        player.position += UrsinaVec3(*velocity) * time.dt

    return Entity(update=move)
