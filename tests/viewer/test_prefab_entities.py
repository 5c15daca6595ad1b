"""The prefab collides with a game's Entities, follows them, and rides them."""

import itertools
import math
import random

import pytest
from panda3d.core import CollisionPlane, NodePath, Plane
from scipy.spatial.transform import Rotation
from ursina import (
    BoxCollider,
    Button,
    Entity,
    Mesh,
    Vec3,
    camera,
    curve,
    destroy,
    held_keys,
    raycast,
    scene,
    time,
)
from ursina.collider import Collider
from ursina_game import JUMP_GRAVITY, JUMP_RISE, SKIN, box, floor, game, near  # noqa: F401

from surefoot.controller import Character
from surefoot.viewer.entities.audience import PlayerFilter
from surefoot.viewer.entities.scene_bodies import SceneBodies
from surefoot.viewer.prefab import FirstPersonController

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811


def obstacles(player):
    return {id(body.user_data) for body in player.character.world.bodies}


def bounds(body):
    corners = Rotation.from_quat(body.rotation).apply(body.triangles.reshape(-1, 3)) + body.position
    return [*corners.min(axis=0), *corners.max(axis=0)]


@pytest.mark.parametrize("collider", ["box", "sphere", "capsule", "mesh"])
@pytest.mark.parametrize("scale", [(2, 2, 2), (1, 3, 2), (-2, 1, 3)])
def test_colliders_are_where_ursinas_own_rays_find_them(collider, scale):
    parent = Entity(position=(3, 1, 2), rotation=(20, 50, -10), scale=scale)
    entity = Entity(parent=parent, model="cube", collider=collider, rotation=(40, 10, 70), y=1)
    entity.scale = (1, 2, 1.5)
    world = FirstPersonController(gravity=0, x=100).character.world
    if collider == "mesh":
        entity.collider = "box"  # Ursina's rays see a polygon from one side only.
    inside = Vec3(*scene.getRelativePoint(entity, (0, 0.4 * (collider == "capsule"), 0)))
    for way in itertools.product((-0.6, 0.7), (-0.5, 0.4), (-0.3, 0.8)):
        origin, direction = inside - Vec3(*way) * 30, Vec3(*way).normalized()
        ours, theirs = world.raycast(origin, direction, 99), raycast(origin, direction)
        assert ours.body.user_data is entity
        # Round shapes have faces, within 1% of the radius.
        round_slack = 0.01 * math.dist(theirs.world_point, inside) * 2
        assert ours.distance == near(
            theirs.distance, 1e-3 if collider in "box mesh" else round_slack
        )


def test_a_loaded_models_collider_has_every_triangle_where_it_is_drawn():
    model = NodePath("loaded")
    Entity(model="cube").model.copyTo(model).setPos(5, 0, 0)
    Entity(model=model, collider="mesh")
    (body,) = FirstPersonController(gravity=0).character.world.bodies
    assert len(body.triangles) == 12 and bounds(body) == near([4.5, -0.5, -0.5, 5.5, 0.5, 0.5])


@pytest.mark.parametrize("mode", ["line", "point"])
@pytest.mark.parametrize("count", [2, 3, 4, 7])
@pytest.mark.parametrize("first", [True, False])
def test_lines_and_points_in_a_loaded_model_change_nothing(mode, count, first):
    model = NodePath("loaded")
    marks = Mesh(vertices=[(index, index**2, 9) for index in range(count)], mode=mode)
    for part in (marks, Entity(model="cube").model)[:: 1 if first else -1]:
        part.copyTo(model).setPos(5, 0, 0)
    Entity(model=model, collider="mesh")
    (body,) = FirstPersonController(gravity=0).character.world.bodies
    assert len(body.triangles) == 12 and bounds(body) == near([4.5, -0.5, -0.5, 5.5, 0.5, 0.5])


@pytest.mark.parametrize("scale", [1, 0.001, (100, 1, 100)], ids=str)
def test_a_collision_plane_is_a_floor_with_no_end(game, scale):
    ground = Entity(y=2, scale=scale)
    ground.collider = Collider(ground, CollisionPlane(Plane((0, 1, 0), (0, -1, 0))))
    player = FirstPersonController(position=(900, 5, -700))
    held_keys["w"] = 1
    game.play(0.5)
    assert player.y == near(2 - ground.scale_y + SKIN) and player.grounded
    assert player.character.position.z == near(-697.5)


def test_it_ignores_ui_itself_its_children_and_the_ignore_list(game):
    ground, ghost = floor(), box(z=3)
    Button()
    player = FirstPersonController(model="cube", collider="box")
    box(parent=player), box(parent=camera)
    game.frame()
    assert obstacles(player) == {id(ground), id(ghost)}
    player.ignore_list.append(ghost)
    game.frame()
    assert obstacles(player) == {id(ground)}
    player.ignore_list, player.traverse_target = [], ghost
    game.frame()
    assert obstacles(player) == {id(ghost)}


@pytest.mark.parametrize("crowd", [0, 70])
def test_it_misses_no_change_in_a_random_game(game, crowd):
    """After each frame, the bodies must be what a controller made just then would find."""
    rng = random.Random(4)
    player = FirstPersonController(gravity=0, x=50, height=0)  # No collider is smaller.
    plain = scene.attachNewNode("not an Entity")
    groups = [Entity(), Entity(rotation_y=30), Entity(x=2)]
    groups[2].parent = groups[1]
    things = []
    for index in range(crowd):  # A large family is watched in another way.
        box(z=index)

    def place():
        return tuple(rng.uniform(0.5, 9) for _ in range(3))

    def anywhere():
        return rng.choice([scene, scene, player, *groups])

    changes = [
        lambda e: things.append(box(parent=anywhere(), position=place())),
        lambda e: e in groups or (things.remove(e), destroy(e)),
        lambda e: setattr(e, "enabled", rng.random() < 0.7),
        lambda e: setattr(e, rng.choice(["position", "rotation", "scale"]), place()),
        lambda e: NodePath.setPos(e, place()),
        lambda e: plain.setX(rng.random()),
        lambda e: e in groups or setattr(e, rng.choice(["parent", "world_parent"]), anywhere()),
        lambda e: e in groups or e.reparentTo(rng.choice([plain, scene])),
        lambda e: e in groups or e.detachNode(),
        lambda e: setattr(e, "collider", rng.choice(["box", "sphere", None])),
        lambda e: e.collider and setattr(e, "collider", BoxCollider(e, place(), place())),
        lambda e: setattr(e, "collision", rng.random() < 0.7),
    ]

    for _ in range(120 if crowd else 250):
        for _ in range(rng.randint(1, 4)):
            rng.choice(changes[:1] if len(things) < 4 else changes)(rng.choice(things + groups))
        game.frame()
        fresh = SceneBodies()
        fresh.audience.add(PlayerFilter(player, Character(fresh.world)))
        fresh.follow(0)
        expected = {id(body.user_data): body for body in fresh.world.bodies}
        assert obstacles(player) == expected.keys()
        for body in player.character.world.bodies:
            if body.user_data in things + groups:
                wanted = bounds(expected[id(body.user_data)])
                assert bounds(body) == pytest.approx(wanted, rel=1e-4, abs=0.01)
        fresh.clear()
    plain.removeNode()


@pytest.mark.parametrize("how", [destroy, Entity.disable, lambda e: destroy(e.parent)])
def test_it_falls_when_the_ground_goes(game, how):
    floor(top=-3)
    block = box(parent=Entity(), y=-0.5)
    player = FirstPersonController()
    game.play(0.1)
    assert player.character.ground.body.user_data is block
    how(block)
    game.play(1)
    assert player.y == near(SKIN - 3)


def test_a_growing_pillar_lifts_it(game):
    pillar = box(origin_y=-0.5, scale=(2, 1, 2))
    player = FirstPersonController(y=1)
    pillar.animate_scale_y(3, duration=1, curve=curve.linear)
    game.play(1.2)
    assert player.y == near(3 + SKIN)


def drive(how, velocity):
    """A platform with its top at 0, and its rider."""
    parent = Entity()
    platform = box(parent=parent, scale=(6, 1, 6), y=-0.5)
    mover = parent if "parent" in how else platform
    player = FirstPersonController() if "later" in how else None
    if "animate" in how:
        mover.animate_position(mover.position + velocity * 4, duration=4, curve=curve.linear)
    else:
        Entity(update=lambda: setattr(mover, "position", mover.position + velocity * time.dt))
    return platform, player or FirstPersonController()


@pytest.mark.parametrize("how", ["update", "later update", "parent", "animate", "animate parent"])
@pytest.mark.parametrize("frames", [[60], [144], [13], [30, 200, 45, 90, 61]], ids=str)
@pytest.mark.parametrize("velocity", [(3, 0, 1), (0, 10, 0), (2, -6, 0)], ids=str)
def test_it_rides_without_a_tremor_and_keeps_the_velocity(game, how, frames, velocity):
    platform, player = drive(how, Vec3(*velocity))
    rates = itertools.cycle(frames)
    for _ in range(10):
        game.frame(1 / next(rates))
    for _ in range(20):
        game.frame(1 / next(rates))
        assert player.grounded
        assert tuple(player.position - platform.world_position) == near((0, 0.5 + SKIN, 0))
    take_offs = []
    player.on_jump = lambda: take_offs.append(player.character.velocity)
    player.jump()
    while not take_offs:
        game.frame(1 / next(rates))
    rise = JUMP_GRAVITY * (JUMP_RISE - 1 / 60)
    assert take_offs[0] == near(tuple(Vec3(*velocity) + Vec3(0, rise, 0)), 0.02)


def test_a_turntable_turns_it(game):
    table = box(scale=(8, 1, 8), y=-0.5)
    table.update = lambda: setattr(table, "rotation_y", table.rotation_y + 90 * time.dt)
    player = FirstPersonController(z=2)
    game.play(0.1, fps=100)
    spot, yaw = player.getPos(table), player.rotation_y
    game.play(1, fps=100)
    assert tuple(player.getPos(table)) == near(tuple(spot))
    assert player.rotation_y - yaw == near(90, 0.01)


def test_the_slightest_turn_of_a_model_in_millimetres_is_followed(game):
    table = Entity(scale=0.001)
    table.collider = BoxCollider(table, size=(8000, 1000, 8000))
    (body,) = FirstPersonController(gravity=0, y=5).character.world.bodies
    table.rotation_y = 0.02
    game.play(0.1)
    assert Rotation.from_quat(body.rotation).as_rotvec(degrees=True) == near((0, 0.02, 0))


def test_a_move_is_seen_though_drawing_has_refreshed_the_bounds(game):
    crates = [box(x=index) for index in range(150)]
    player = FirstPersonController(gravity=0, y=9)
    bodies = {id(body.user_data): body for body in player.character.world.bodies}
    for crate in crates[::49]:
        crate.y = 0.25
        scene.getBounds()
        game.play(0.05)
        assert bodies[id(crate)].position.y == 0.25


def test_a_platform_set_far_away_drags_nobody(game):
    floor(top=-2)
    platform, player = drive("update", Vec3(1, 0, 0))
    game.play(0.5)
    start = player.x
    platform.z += 3.9
    platform.x += 20
    game.play(0.5)
    assert player.y == near(SKIN - 2) and player.z == near(0) and player.x - start < 0.5


def test_a_moving_wall_pushes_and_a_still_one_stops(game):
    floor()
    wall = box(z=2, y=1, scale=(4, 2, 0.02))
    player = FirstPersonController()
    held_keys["w"] = 1
    game.play(0.5)
    assert player.z == near(2 - 0.01 - 0.3 - SKIN)
    wall.animate_z(-6, duration=0.4, curve=curve.linear)
    game.play(0.6)
    assert player.z == near(-6 - 0.01 - 0.3 - SKIN)


def test_two_players_do_not_disturb_each_others_bodies(game):
    ground, first = floor(), FirstPersonController()
    bodies = first.character.world.bodies
    FirstPersonController(x=3)
    ground.world_parent = Entity()
    game.play(0.1)
    assert first.character.world.bodies == bodies
