"""Each of Bullet's rigid bodies is found, and its body lies where Bullet's own rays find it."""

import itertools

import pytest
from bullet_yard import PlainYard, UrsinaYard, yard  # noqa: F401
from panda3d import bullet
from panda3d.core import PNMImage, TransformState
from ursina import Entity, Vec3, scene
from ursina_game import box, game, near  # noqa: F401

from surefoot.viewer.prefab import EntityWorld, FirstPersonController

# ruff: noqa: F811

plain_only = pytest.mark.parametrize("yard", [PlainYard], indirect=True)
CORNERS = [(-1, -1, -1), (2, -1, -1), (-1, 2, -1), (-1, -1, 2)]


def hull():
    shape = bullet.BulletConvexHullShape()
    shape.setMargin(0.001)
    for corner in CORNERS:
        shape.addPoint(corner)
    return shape


def triangles():
    mesh = bullet.BulletTriangleMesh()
    for face in itertools.combinations(CORNERS, 3):
        mesh.addTriangle(*face)
    return bullet.BulletTriangleMeshShape(mesh, dynamic=False)


def height_field(up):
    image = PNMImage(5, 4, 1)
    for x, y in itertools.product(range(5), range(4)):
        image.setGray(x, y, (x + 3 * y) / 15)
    return bullet.BulletHeightfieldShape(image, 1.5, up)


SHAPES = {
    "box": lambda: bullet.BulletBoxShape((0.5, 1, 0.7)),
    "sphere": lambda: bullet.BulletSphereShape(0.8),
    "capsule along x": lambda: bullet.BulletCapsuleShape(0.6, 1, bullet.XUp),
    "capsule along y": lambda: bullet.BulletCapsuleShape(0.6, 1, bullet.YUp),
    "cylinder along y": lambda: bullet.BulletCylinderShape(0.6, 2, bullet.YUp),
    "cylinder along z": lambda: bullet.BulletCylinderShape(0.6, 2, bullet.ZUp),
    "cone": lambda: bullet.BulletConeShape(1, 2, bullet.YUp),
    "plane": lambda: bullet.BulletPlaneShape((0, 1, 0), 0.2),
    "hull": hull,
    "triangles": triangles,
    "height field along y": lambda: height_field(bullet.YUp),
    "height field along z": lambda: height_field(bullet.ZUp),
}


@plain_only
@pytest.mark.parametrize("kind", SHAPES)
@pytest.mark.parametrize("scale", [(1, 1, 1), (2, 3, 1.5)], ids=str)
def test_a_shape_is_where_bullets_rays_find_it(game, yard, kind, scale):
    shared, shape = EntityWorld(), SHAPES[kind]()
    if kind == "cone":
        shape.setMargin(0.001)
    path = yard.add(shape, (3, 1, 2))
    path.setHpr(20, 50, -10)
    shared.body_of(path)
    path.setScale(*scale)
    game.frame()
    center, hits = Vec3(*path.getPos()), 0
    for way in itertools.product((-0.6, 0.7), (-0.5, 0.4), (-0.3, 0.8)):
        origin, direction = center - Vec3(*way) * 9, Vec3(*way).normalized()
        theirs = yard.physics.rayTestClosest(origin, origin + direction * 20)
        ours = shared.world.raycast(origin, direction, 20)
        assert theirs.hasHit() == bool(ours)
        if ours:
            hits += 1
            assert ours.point == near(tuple(theirs.getHitPos()), 0.04)
    assert hits >= 4


@plain_only
def test_the_parts_of_a_compound_keep_their_places(yard):
    path = yard.block((0, 0, 0))
    path.node().addShape(bullet.BulletSphereShape(0.5), TransformState.makePos((2, 1, 0)))
    path.setScale(2)
    assert EntityWorld().world.raycast((4, 9, 0), (0, -1, 0), 20).point == near((4, 3, 0))


@plain_only
@pytest.mark.parametrize("where", ["scene", "render", "a new Entity", "an old Entity"])
def test_a_body_is_found_wherever_it_hangs(game, yard, where):
    shared, old = EntityWorld(), Entity()
    game.frame()
    parent = {"scene": scene, "render": scene.getTop(), "a new Entity": Entity()}.get(where, old)
    path = yard.add(bullet.BulletSphereShape(1), (0, 0, 0), parent=parent)
    for _ in range(scene.getTop().countNumDescendants() + 2 if parent is old else 1):
        game.frame()
    assert [body.user_data for body in shared.world.bodies] == [path]
    path.detachNode()
    assert shared.world.bodies == ()
    path.reparentTo(Entity(parent=old))
    assert shared.body_of(path).user_data == path


def test_a_body_knows_its_entity_its_mass_and_its_options(game, yard):
    shared, path = EntityWorld(), yard.block((0, 0, 0), mass=7)
    entity = yard.entities[0] if isinstance(yard, UrsinaYard) else box(parent=path)
    entity.body_options = {"friction": 0.1}
    body = shared.body_of(entity)
    assert shared.world.bodies == (body,) and body is shared.body_of(path)
    assert body.user_data is entity and (body.mass, body.friction) == near((7, 0.1))
    entity.enabled = False
    assert shared.body_of(entity) is None
    entity.enabled = True
    path.node().setMass(0)
    assert (shared.body_of(entity).mass, shared.body_of(entity).friction) == (None, 0.1)


def test_the_players_ignore_list_counts(game, yard):
    path = yard.block((0, 0, 5))
    entity = yard.entities[0] if isinstance(yard, UrsinaYard) else Entity(parent=path)
    player = FirstPersonController(gravity=0)
    assert len(player.character.world.bodies) == 1
    player.ignore_list.append(entity)
    game.frame()
    assert player.character.world.bodies == ()
