"""The prefab keeps the stock controller's interface and rules."""

import math

import pytest
from ursina import Entity, Vec3, camera, destroy, held_keys, mouse
from ursina_game import SKIN, box, floor, game, near, standing, stock_kind  # noqa: F401

from surefoot.controller import Settings
from surefoot.viewer.prefab import FirstPersonController

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811


def test_it_has_the_stock_attributes_and_methods(game, stock_kind):
    stock, player = stock_kind(), FirstPersonController(health=3)
    for name in vars(stock).keys() | vars(stock_kind).keys():
        assert name.startswith("_") or hasattr(player, name), name
    same = "speed height mouse_sensitivity gravity grounded jump_height jump_up_duration fall_after"
    for name in (*same.split(), "jumping", "air_time", "traverse_target"):
        assert getattr(player, name) == getattr(stock, name), name
    destroy(stock)
    assert (player.health, player.ignore_list, camera.fov) == (3, [player], 90)
    assert player.camera_pivot.parent is player


@pytest.mark.parametrize("fps", [20, 60, 144])
def test_it_walks_where_it_faces_at_its_speed(game, fps):
    player = standing(game, speed=8, rotation_y=90)
    held_keys["w"] = 1
    game.play(0.25, fps)
    start = player.position
    game.play(1, fps)
    assert tuple(player.position - start) == near((8, 0, 0))
    assert tuple(player.direction) == near((1, 0, 0))
    player.speed = 2
    game.play(0.1, fps)
    assert player.character.velocity.x == near(2)


def test_a_negative_speed_walks_backward(game):
    player = standing(game, speed=-3)
    held_keys["w"] = 1
    game.play(0.1)
    assert player.character.velocity == near((0, 0, -3)) and player.direction.z == 1
    player.character.settings = player.character.settings.replace(step_height=0.2)
    assert player.character.settings.step_height == 0.2 and player.speed == -3
    player.speed *= -1
    game.play(0.1)
    assert player.character.velocity == near((0, 0, 3))


def test_look_keys_turn_it_once_bound(game):
    player = standing(game, keys={"look_right": "e"})
    game.keys("e")
    game.play(0.5)
    assert player.rotation_y == near(60)


def test_the_mouse_turns_it_as_it_turns_the_stock_one(game):
    player = standing(game, mouse_sensitivity=(10, 20))
    mouse.velocity = Vec3(0.5, -2, 0)
    game.frame()
    assert (player.rotation_y, player.camera_pivot.rotation_x) == near((10, 20))
    game.play(0.1)
    assert player.camera_pivot.rotation_x == near(90)


def test_keywords_beat_settings_and_later_changes_hold(game):
    player = standing(game, settings=Settings(walk_speed=7, jump_height=3), speed=9)
    assert (player.speed, player.jump_height, player.character.settings.walk_speed) == (9, 3, 9)
    player.character.settings = player.character.settings.replace(walk_speed=4, gravity=10)
    player.jump_height = 1
    settings = player.character.settings
    assert (player.speed, settings.gravity, settings.jump_height) == (4, 10, 1)


@pytest.mark.parametrize("height", [0.5, 1, 2, 3])
def test_it_walks_a_tunnel_as_high_as_its_camera(game, height):
    player = standing(game, height=height)
    assert camera.world_y - player.y == near(height)
    for x, y in ((-1, 0), (1, 0), (0, height)):
        box(position=(x, y, 4), scale=(1, height, 4), origin_y=-0.5)
    held_keys["w"] = 1
    views = game.play(2, watch=lambda: camera.world_position)
    assert player.z == near(10, 0.1) and camera.world_y - player.y == near(height)
    assert max(y for _, y, z in views if 2 < z < 6) < height - 0.12  # The near plane stays under.


@pytest.mark.parametrize("speed", [1, 5, 8])
@pytest.mark.parametrize("start", [0, 0.03, 0.06])
def test_it_drops_down_a_shaft_of_one_block(game, speed, start):
    for x, z in ((0, 0), (0, 2), (0, 3), (-1, 1), (1, 1)):
        box(position=(x, -2, z), scale_y=4)
    floor(top=-4)
    player = FirstPersonController(speed=speed, z=start)
    held_keys["w"] = 1
    game.play(2)
    assert player.y == near(SKIN - 4) and 0.5 < player.z < 1.5


def test_sprint_crouch_and_ledge_grab_are_opt_in(game):
    box(position=(0, 1.5, 3), scale=(2, 3, 2))
    player = standing(game)
    game.keys("left shift", "c", "w")
    game.play(0.1)
    assert player.character.velocity.z == near(5) and not player.character.crouched
    game.keys("space")
    game.play(1.5)
    assert player.y == near(SKIN)


def test_keys_are_an_argument(game):
    player = standing(game, keys={"forward": ["up arrow", "i"], "sprint": "q", "crouch": "c"})
    game.keys("w")
    game.play(0.1)
    assert player.z == 0
    game.keys("i", "q")
    game.play(0.1)
    assert player.character.velocity.z == near(8)
    game.keys("c")
    game.play(1.5)
    assert camera.world_y - player.y == near(1.1 + 0.03, 0.01) and player.camera_pivot.y == 2


def test_setting_the_position_teleports(game):
    player = standing(game)
    box(position=(0, 2, 3), scale=(20, 4, 1))
    player.z = 6
    assert player.character.position.z == 6
    player.x, player.y = 4, 50
    game.play(1)
    player.position = (1, 3, 9)
    assert player.character.velocity == (0, 0, 0)
    game.frame()
    assert tuple(player.position) == near((1, 3, 9), 0.01)
    player.character.teleport((5, SKIN, 5))
    game.frame()
    assert tuple(player.position) == near((5, SKIN, 5))


def test_a_push_on_every_frame_leaves_walking_and_jumping_whole(game):
    player = standing(game)
    Entity(update=lambda: setattr(player, "x", player.x + 0.01))
    game.keys("w", "space")
    assert max(game.play(1, watch=lambda: player.y)) == near(2 + SKIN, 0.01)
    assert (player.x, player.z) == near((0.6, 5), 0.1) and player.grounded


def test_animating_the_player_carries_it_there(game):
    player = standing(game)
    player.animate_position((4, 5, 5), duration=0.5, curve=lambda t: t)
    path = game.play(0.6, watch=lambda: player.position)
    assert min(math.dist(point, (4, 5, 5)) for point in path) < 0.01


@pytest.mark.parametrize(("off", "on"), [(0, 1), (False, True), (None, 1)])
def test_without_gravity_it_floats_and_stops(game, off, on):
    player = standing(game, gravity=off, y=3)
    game.keys("d", "space")
    game.play(1)
    game.keys("d up")
    game.play(0.5)
    assert tuple(player.position) == near((5, 3, 0)) and not player.grounded
    player.gravity = on
    game.play(1)
    assert player.y == near(SKIN)


def test_the_game_may_move_the_pivot_and_change_the_height(game):
    player = standing(game)
    player.height = 1.5
    game.play(1.5)
    assert camera.world_y - player.y == near(1.5) and player.character.height == near(1.47)
    player.camera_pivot.y = 1
    game.play(0.1)
    assert camera.world_y - player.y == near(1)


def test_before_tick_decides_the_intent(game):
    class Runner(FirstPersonController):
        def before_tick(self, intent, dt):
            return intent.replace(move=(1, 0), jump=False)

    player = standing(game, Runner)
    game.keys("space")
    game.play(0.1)
    assert tuple(player.character.position) == near((1, SKIN, 0)) and player.grounded
    player.before_tick = lambda intent, dt: None
    with pytest.raises(ValueError, match="before_tick"):
        player.update()


def test_events_reach_callbacks_with_or_without_an_argument(game):
    heard = []
    player = standing(game, on_land=heard.append, on_bump_head=lambda: heard.append("bump"))
    box(y=3.5)
    player.jump()
    assert max(game.play(1, watch=lambda: camera.world_y)) < 3 - 0.12
    assert heard[0] == "bump" and heard[1].speed == near(
        math.sqrt(2 * 25 / (1 - 0.75**2) * 1.01), 0.45
    )


def test_a_mantle_moves_the_camera_smoothly_onto_the_ledge(game):
    box(position=(0, 1.25, 6), scale=(4, 2.5, 10))
    heard = []
    player = standing(game, settings=Settings(), on_mantle_finish=heard.append)
    game.keys("w", "space")
    views = game.play(2, watch=lambda: camera.world_position)
    assert heard and player.y == near(2.5 + SKIN)
    assert max(map(math.dist, views, views[1:])) < 12 / 60
