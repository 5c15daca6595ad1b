"""Rigid bodies for the tests: Ursina 8's PhysicsEntity, or plain Bullet nodes on either Ursina."""

from importlib.util import find_spec

import pytest
from panda3d.bullet import BulletBoxShape, BulletRigidBodyNode, BulletWorld
from panda3d.core import PerspectiveLens
from ursina import Entity, Vec3, camera, destroy, scene, time

GRAVITY = 9.81


class PlainYard:
    def __init__(self):
        self.physics, self._paths = BulletWorld(), []
        self.physics.setGravity(0, -GRAVITY, 0)
        self.stepper = Entity(update=lambda: self.physics.doPhysics(time.dt, 12))

    def add(self, shape, position, mass=0, parent=scene):
        node = BulletRigidBodyNode("block")
        node.addShape(shape)
        node.setMass(mass)
        self._paths.append(parent.attachNewNode(node))
        self._paths[-1].setPos(*position)
        self.physics.attach(node)
        return self._paths[-1]

    def block(self, position, size=(1, 1, 1), mass=0, kinematic=None):
        """Returns the NodePath of its rigid body. Only a PhysicsEntity is ever kinematic."""
        return self.add(BulletBoxShape(Vec3(*size) / 2), position, mass)

    def floor(self, kinematic=None):
        return self.block((0, -0.5, 0), (80, 1, 80), kinematic=kinematic)

    def clear(self):
        for path in filter(None, self._paths):
            path.removeNode()


class UrsinaYard(PlainYard):
    def __init__(self):
        from ursina.physics import physics_handler

        self.physics, self.entities = physics_handler.world, []
        if not hasattr(camera, "lens"):  # A PhysicsEntity needs one, also with no window.
            camera.lens = PerspectiveLens()
        physics_handler.eternal = True  # Or the first test to use it would destroy it.

    def block(self, position, size=(1, 1, 1), mass=0, kinematic=None):
        from ursina.physics import PhysicsEntity

        entity = PhysicsEntity(
            model="cube",
            collider="box",
            position=position,
            scale=size,
            mass=mass,
            kinematic=kinematic,
        )
        self.entities.append(entity)
        return entity.rb

    def clear(self):
        for constraint in self.physics.getConstraints():
            self.physics.remove(constraint)
        for entity in self.entities:
            if entity.rb:
                destroy(entity)
            if entity in scene.entities:
                scene.entities.remove(entity)


@pytest.fixture(params=[PlainYard, UrsinaYard], ids=["plain", "PhysicsEntity"])
def yard(request, game):
    if request.param is UrsinaYard and not find_spec("ursina.physics"):
        pytest.skip("PhysicsEntity came with Ursina 8")
    yard = request.param()
    yield yard
    yard.clear()
