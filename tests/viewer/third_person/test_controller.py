"""ThirdPersonController in an Ursina with no window: its input, its turning and its camera."""

import math
from itertools import product

import numpy as np
import pytest
from panda3d.core import PerspectiveLens, Point2, Point3
from ursina import Entity, Vec3, camera, destroy, held_keys, mouse, scene, time
from ursina_game import box, floor, game, near, standing  # noqa: F401

from surefoot.controller import Intent, Settings
from surefoot.viewer.prefab import CharacterEntity, ThirdPersonController

# ruff: noqa: F811

AIM = 0.6 * 1.8


def third(game, **options):
    return standing(game, ThirdPersonController, **options)


def boom(player):
    return math.dist(camera.world_position, player.world_position + player.up * AIM)


@pytest.fixture
def lens(monkeypatch):
    """A camera with no window has none."""
    lens = PerspectiveLens()
    for name, value in {"lens": lens, "perspective_lens": lens, "_clip_plane_near": 0.1}.items():
        monkeypatch.setattr(camera, name, value, raising=False)
    lens.setNearFar(0.1, 100)
    return lens


def test_it_starts_with_the_usual_settings_a_figure_and_the_camera_behind(game):
    player = third(game, rotation_y=90)
    assert player.character.settings == Settings() and player.animation_state == "idle"
    low, high = player.getTightBounds(scene)
    assert (low.y, high.y) == near((0.01, 1.8), 0.03)
    tilt = math.radians(18)
    assert tuple(camera.forward) == near((math.cos(tilt), -math.sin(tilt), 0))
    assert tuple(camera.position + camera.forward * 5) == near((0, AIM + 0.01, 0))


@pytest.mark.parametrize(("key", "way"), [("w", 0), ("d", 90), ("s", 180), ("a", -90)])
def test_keys_lead_relative_to_the_camera_and_the_player_faces_its_way(game, key, way):
    player = third(game, camera_yaw=30)
    game.keys(key)
    turns = np.diff(np.unwrap(game.play(0.8, watch=lambda: player.rotation_y), period=360))
    ahead = np.array((math.sin(math.radians(30 + way)), 0, math.cos(math.radians(30 + way))))
    assert player.character.velocity == near(5 * ahead) and tuple(player.forward) == near(ahead)
    assert abs(turns).max() < 1080 / 60 + 1e-3 and camera.rotation_y == near(30)


def test_the_gamepad_walks_by_its_tilt_looks_and_jumps(game):
    player = third(game)
    held_keys["gamepad left stick x"] = 0.1
    game.play(0.2)
    assert player.x == 0
    held_keys["gamepad left stick x"] = 0.55  # Half way from the dead zone to full tilt.
    game.play(0.3)
    assert player.character.velocity == near((2.5, 0, 0))
    held_keys["gamepad right stick x"] = 1
    game.keys("gamepad a")
    game.play(0.25)
    assert camera.rotation_y == near(48) and player.animation_state == "jump"


def test_the_mouse_orbits_and_a_tap_between_ticks_jumps(game):
    jumps = []
    player = third(game, on_jump=jumps.append, keys={"jump": "j"})
    mouse.velocity = Vec3(0.5, -0.2, 0)
    game.keys("space", "j", "j up")
    game.frame(1 / 1000)
    mouse.velocity = Vec3(0, 0, 0)
    assert (camera.rotation_x, camera.rotation_y) == near((30, 45))
    game.play(1)
    assert len(jumps) == 1 and player.rotation_y == near(0)


def test_a_lasting_intent_steers_until_a_key_does_and_before_tick_has_the_last_word(game):
    player = third(game, intent=Intent(move=(1, 0)))
    game.play(0.4)
    assert player.character.velocity == near((5, 0, 0))
    game.keys("w")
    player.before_tick = lambda intent, dt: intent.replace(sprint=True)
    game.play(0.4)
    assert player.character.velocity == near((0, 0, 8)) and player.animation_state == "run"


def test_the_game_may_turn_it(game):
    player = third(game)
    player.rotation_y = 120
    assert game.play(0.2, watch=lambda: player.rotation_y) == near([120] * 12)
    player.turn_speed = 0
    game.keys("a")
    game.play(0.2)
    assert player.rotation_y == near(120) and camera.rotation_y == near(0)


def test_a_turntable_turns_it_and_the_camera_evenly(game):
    table = box(scale=(9, 1, 9), y=-0.5)
    table.update = lambda: setattr(table, "rotation_y", table.rotation_y + 60 * time.dt)
    player = ThirdPersonController()
    game.play(0.3, fps=144)
    yaws = game.play(0.5, fps=144, watch=lambda: (player.rotation_y, camera.rotation_y))
    assert np.diff(yaws, axis=0) == near(60 / 144, 0.02)


def test_a_teleport_cuts_and_a_guard_is_not_in_the_way(game):
    box(position=(0, 2, -1.5), scale=(9, 4, 1))
    CharacterEntity(position=(30, 0, -1), model="cube", collider="box", scale=(1, 4, 1))
    player = third(game, camera_pitch=0)
    assert boom(player) == near(0.8)
    player.position = (30, 0.01, 0)
    game.frame(1 / 500)
    assert boom(player) == near(5)


def test_when_up_reverses_the_camera_and_the_figure_turn_over_smoothly(game):
    box(scale=(50, 1, 50), y=8.5)
    player = third(game, y=0.01)
    player.character.up = (0, -1, 0)
    ups = np.array(game.play(2.5, 144, lambda: (camera.up, player.up, camera.position / 10)))
    assert np.linalg.norm(np.diff(ups, axis=0), axis=2).max() < 0.12
    assert ups[-1, 1] == near((0, -1, 0)) and ups[-1, 0, 1] == near(-math.cos(math.radians(18)))
    assert player.y == near(7.99) and player.animation_state == "idle"


@pytest.mark.parametrize(("fov", "aspect"), [(80, 16 / 9), (150, 32 / 9), (110, 9 / 16)])
@pytest.mark.parametrize("fps", [30, 144])
def test_the_near_plane_stays_in_a_moving_cabin(game, lens, fov, aspect, fps):
    cabin = Entity()
    for axis, side in product(range(3), (-1, 1)):
        box(parent=cabin, position=(np.eye(3)[axis] * side * 3 + (0, 1.5, 0)).tolist(), scale=3)
    cabin.update = lambda: setattr(cabin, "position", cabin.position + Vec3(9, 4, 0) * time.dt)
    player = ThirdPersonController()
    lens.setAspectRatio(aspect)
    camera.fov, reaches = fov, []
    for frame in range(fps):
        player.camera_yaw, player.camera_pitch = 37 * frame, 80 * math.sin(frame)
        game.frame(1 / fps)
        for corner in product((-1, 1), repeat=2):
            point = Point3()
            lens.extrude(Point2(*corner), point, Point3())
            reaches.append(max(map(abs, cabin.getRelativePoint(camera, point) - (0, 1.5, 0))))
    assert 1.2 < max(reaches) < 1.5
    assert (camera.clip_plane_near == 0.1) == (fov == 80)
    destroy(player)
    assert camera.clip_plane_near == 0.1


def test_a_disabled_player_leaves_the_camera_alone(game):
    player = third(game)
    player.enabled, camera.position = False, (7, 7, 7)
    game.play(0.1)
    assert camera.position == (7, 7, 7)
    player.enabled = True
    game.frame()
    assert boom(player) == near(5)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"camera_distance": -1}, "camera_distance must be"),
        ({"camera_pitch": 120}, "camera_pitch must be"),
        ({"camera_yaw": math.nan}, "camera_yaw must be"),
        ({"fade_time": "slow"}, "fade_time must be"),
        ({"keys": {"jmp": "j"}}, 'did you mean "jump"'),
        ({"keys": "wasd"}, "keys must be a dict"),
        ({"settings": {}}, "settings must be a Settings"),
        ({"clips": {"walk": "Walk"}}, "the model has no clips"),
        ({"model": "nobody.glb"}, "nobody.glb"),
    ],
)
def test_a_bad_argument_is_refused_and_leaves_nothing_behind(game, options, message):
    world = CharacterEntity().character.world
    nodes = scene.getNumChildren()
    with pytest.raises(ValueError, match=message):
        ThirdPersonController(**options)
    game.frame()
    assert scene.getNumChildren() == nodes and len(world.bodies) == 1
