"""The prefab keeps the stock controller's interface and rules."""

import gc
import math
import weakref

import pytest
from panda3d.core import ClockObject
from ursina import Entity, Vec3, application, camera, destroy, held_keys, mouse, scene
from ursina_game import JUMP_GRAVITY, JUMP_RISE, SKIN, box, floor, game  # noqa: F401

from surefoot.controller import Character, Settings
from surefoot.viewer import prefab
from surefoot.viewer.first_person import FirstPerson
from surefoot.viewer.prefab import FirstPersonController
from surefoot.world import World

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811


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


def tapped_jump(game, player):
    """The height after each frame in the air."""
    start, arc = player.y, []
    game.keys("space", "space up")
    while len(arc) < 3 or not player.grounded:  # The stock one may land as it takes off.
        game.frame()
        arc.append(player.y - start)
    return arc


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"jump_height": 1},
        {"jump_height": 4},
        {"gravity": 0.2},
        {"gravity": 2},
        {"jump_up_duration": 0.2},
        {"fall_after": 0.6},
        {"jump_up_duration": 1, "fall_after": 1},
    ],
    ids=str,
)
@pytest.mark.parametrize("drop", [0, 3, 12])
def test_a_tap_jumps_for_as_long_as_the_stock_one(game, stock_kind, options, drop):
    floor(top=-drop)
    arcs = []
    for kind in (stock_kind, FirstPersonController):
        perch, player = box(y=-0.5), kind(**options)
        game.play(0.1)
        destroy(perch)
        arcs.append(tapped_jump(game, player))
        player.enabled = False
    stock, ours = arcs
    assert len(ours) == pytest.approx(len(stock), abs=2, rel=0.03)
    assert max(ours) == near(options.get("jump_height", 2), 0.01)


def test_the_jump_is_a_smooth_arc(game):
    arc = tapped_jump(game, standing(game))
    triples = zip(arc[1:], arc[2:], arc[3:], strict=False)
    pulls = [(2 * middle - before - after) * 60**2 for before, middle, after in triples]
    assert min(pulls[:-1]) > 25 - 0.1 and max(pulls) == near(JUMP_GRAVITY, 0.1)


def test_after_a_jump_it_falls_off_an_edge_at_the_stock_rate(game):
    ground, player = floor(), FirstPersonController()
    game.play(0.1)
    tapped_jump(game, player)
    destroy(ground)
    speeds = game.play(0.2, watch=lambda: player.character.velocity.y)
    assert (speeds[1] - speeds[-1]) * 60 / 10 == near(25)


def test_with_settings_their_gravity_times_the_jump(game):
    arc = tapped_jump(game, standing(game, settings=Settings(jump_cut=1), jump_height=2.5))
    assert max(arc) == near(2.5, 0.01) and len(arc) == near(60, 1)


@pytest.mark.parametrize("held", [0.1, 1])
def test_the_jump_arc_is_the_playgrounds(game, held):
    settings = Settings(jump_height=1.5, gravity=17, fall_gravity_scale=1.4)
    player = standing(game, settings=settings)
    assert player.character.settings == settings
    world = World()
    world.add_box((0, -0.5, 0), (200, 1, 200))
    hero = Character(world, settings, position=player.character.position)
    playground = FirstPerson(world, hero)
    playground.advance(0.1, hero.step)
    heights = []
    for events, seconds in ((("space", "w"), held), (("space up",), 1)):
        for event in events:
            game.keys(event)
            playground.keys.handle(event)
        for _ in range(round(seconds * 60)):
            game.frame()
            playground.advance(1 / 60, hero.step)
            assert tuple(player.position) == near(playground.view().feet, 1e-5)
            heights.append(player.y)
    assert (max(heights) > 1.49) == (held == 1) and max(heights) > 0.5


def test_keywords_beat_settings_and_later_changes_hold(game):
    player = standing(game, settings=Settings(walk_speed=7, jump_height=3), speed=9)
    assert (player.speed, player.jump_height, player.character.settings.walk_speed) == (9, 3, 9)
    player.character.settings = player.character.settings.replace(walk_speed=4, gravity=10)
    player.jump_height = 1
    settings = player.character.settings
    assert (player.speed, settings.gravity, settings.jump_height) == (4, 10, 1)


def test_letting_go_stops_it_in_the_air_but_an_impulse_is_kept(game):
    player = standing(game)
    game.keys("w", "space")
    game.play(0.1)
    game.keys("w up")
    game.play(0.05)
    assert player.character.velocity.z == near(0)
    player.character.add_impulse((3, 0, 0))
    game.play(0.1)
    assert player.character.velocity.x == near(3)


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


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"keys": {"sprnt": "q"}}, "sprint"),
        ({"keys": {"jump": 3}}, "jump"),
        ({"keys": "wasd"}, "keys"),
        ({"settings": {"gravity": 3}}, "settings"),
        ({"speed": "fast"}, "speed"),
        ({"gravity": -1}, "gravity"),
    ],
)
def test_bad_arguments_are_named_and_add_nothing(options, words):
    count = len(scene.entities)
    with pytest.raises(ValueError, match=words):
        FirstPersonController(**options)
    assert len(scene.entities) == count


@pytest.mark.parametrize(
    ("collider", "thickness"),
    [*(("box", each) for each in (0.002, 1, 2, 3, 10)), ("mesh", 1), ("mesh", 3)],
)
@pytest.mark.parametrize("ground_first", [True, False])
def test_made_inside_the_ground_it_stands_on_it(game, thickness, collider, ground_first):
    player = None if ground_first else FirstPersonController()
    Entity(model="cube", collider=collider, scale=(50, thickness, 50))
    player = player or FirstPersonController()
    game.play(0.1)
    assert tuple(player.position) == near((0, thickness / 2 + SKIN, 0)) and player.grounded


def test_made_in_the_air_it_starts_on_the_ground_like_the_stock_one():
    floor()
    assert FirstPersonController(y=30).y == near(SKIN)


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


def test_a_pause_freezes_it_and_loses_no_release(game):
    player = standing(game)
    game.keys("w")
    game.play(0.2)
    application.paused, start = True, player.z
    game.keys("w up")
    game.play(0.2)
    assert player.z == start
    application.paused = False
    game.play(0.5)
    assert player.z == near(1)


def test_disabled_it_gives_up_the_camera_and_takes_it_back(game):
    player = standing(game, x=3, enabled=False)
    assert camera.parent is scene and not player.cursor.enabled
    held_keys["w"] = 1
    game.play(0.1)
    assert player.z == 0
    player.enabled = True
    assert tuple(camera.world_position) == near((3, 2 + SKIN, 0)) and player.cursor.enabled


def test_the_game_may_move_the_pivot_and_change_the_height(game):
    player = standing(game)
    player.height = 1.5
    game.play(1.5)
    assert camera.world_y - player.y == near(1.5) and player.character.height == near(1.47)
    player.camera_pivot.y = 1
    game.play(0.1)
    assert camera.world_y - player.y == near(1)


def test_a_subclass_made_for_the_stock_one_can_double_jump_and_time_its_fall(game):
    class Player(FirstPersonController):
        def __init__(self):
            super().__init__()
            self.settings, self.keys, self.falls = "its own", 3, []

        def jump(self):
            self.grounded = True
            super().jump()

        def land(self):
            self.falls.append(self.air_time)
            super().land()

    player = standing(game, Player)
    game.keys("space", "space up")
    game.play(JUMP_RISE)
    game.keys("space", "space up")
    assert max(game.play(2, watch=lambda: player.y)) == near(4 + SKIN, 0.02)
    second_jump = math.sqrt(0.35**2 + 2 * 4 / 25)  # As long as the stock one's from 2 m up.
    assert player.falls == near([0, 0.25 * (JUMP_RISE + second_jump)], 0.01)


def test_a_jump_pressed_just_before_landing_counts_and_one_in_mid_air_does_not(game):
    jumps = []
    player = standing(game, on_jump=jumps.append)
    for wait in (0.2, 0.3, 0.2):
        game.keys("space", "space up")
        game.play(wait)
    assert len(jumps) == 2 and player.jumping


@pytest.mark.parametrize("hindrance", ["no height", "a ceiling"])
def test_a_jump_that_never_leaves_the_ground_does_not_block_the_next(game, hindrance):
    player = standing(game, jump_height=0 if hindrance == "no height" else 2)
    ceiling = box(y=2.5, enabled=hindrance == "a ceiling")
    player.jump()
    game.play(0.3)
    assert player.grounded and not player.jumping
    player.jump_height, ceiling.enabled = 2, False
    player.jump()
    assert max(game.play(0.5, watch=lambda: player.y)) == near(2 + SKIN, 0.01)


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


@pytest.mark.parametrize("how", ["plainly", "with its own on_destroy", "in a callback"])
def test_destroyed_it_leaves_nothing_behind(game, how):
    ground = floor()
    game.frame()

    def census():
        nodes = (scene.findAllMatches("**;+s"), camera.ui.findAllMatches("**;+s"))
        tasks = game.app.taskMgr.getTasks()
        return [len(each) for each in (scene.entities, *nodes, tasks, vars(Entity), vars(ground))]

    before = census()
    player = FirstPersonController(x=2)
    world = weakref.ref(player.character.world)
    game.frame()
    if how == "in a callback":
        player.on_land = lambda player=player: destroy(player)
        player.jump()
        game.play(1, fps=10)
    else:
        if how == "with its own on_destroy":
            player.on_destroy = lambda: None
        destroy(player)
    game.frame()
    assert census() == before and ground.collider.node_path.node().getNumParents() == 1
    assert ground.node().getNumParents() == 1
    assert camera.parent is scene and camera.world_x == near(2)
    del player
    Entity()  # Ursina 8's default shader holds on to the last Entity that was made.
    gc.collect()
    assert world() is None


def test_destroying_the_old_player_leaves_the_new_one_its_camera(game):
    old, new = FirstPersonController(), FirstPersonController()
    destroy(old)
    assert camera.parent is new.camera_pivot


def test_compiling_does_not_count_toward_the_games_first_frame(monkeypatch):
    clock = ClockObject.getGlobalClock()
    monkeypatch.setattr(prefab, "warm_up", lambda _: clock.setRealTime(clock.getRealTime() + 900))
    start = clock.getRealTime()
    FirstPersonController()
    assert clock.getRealTime() - start < 450
