"""A whole tick from Python in each engine: take a move, step, read the position and the ground.

Each function builds a course and returns `lap`, which walks it once from the start and returns
the highest point reached and the share of ticks on the ground.
"""

import math

import numpy as np
from courses import RATE, SPEED

from surefoot.controller import Character, Intent, Settings
from surefoot.world import World

DT = 1 / RATE
RADIUS, HEIGHT, STEP, SLOPE, GRAVITY = 0.3, 1.8, 0.4, 50, 20


def indexed(course, dtype):
    vertices, faces = np.unique(course.triangles.reshape(-1, 3), axis=0, return_inverse=True)
    return vertices.astype(dtype), faces.reshape(-1, 3).astype(np.uint32)


def surefoot_hero(course):
    world = World()
    world.add_mesh(*indexed(course, np.float64))
    # The peers have no acceleration, so this walks the same path.
    return Character(world, Settings(acceleration=1e6), position=course.start)


def surefoot(course):
    hero = surefoot_hero(course)
    world = hero.world

    def lap():
        hero.teleport(course.start)
        top, on_ground = -math.inf, 0
        for move in course.moves:
            world.step(DT)
            hero.step(Intent(move=move), DT)
            position = hero.position
            on_ground += hero.grounded
            if position[1] > top:
                top = position[1]
        return top, on_ground / len(course.moves)

    return lap


def jolt(course):
    import culverin

    world = culverin.PhysicsWorld()
    vertices, faces = indexed(course, np.float32)
    world.create_mesh_body((0, 0, 0), (0, 0, 0, 1), vertices.tobytes(), faces.tobytes())
    world.step(DT)
    start = tuple(np.add(course.start, (0, HEIGHT / 2, 0)).tolist())
    hero = world.create_character(start, HEIGHT, RADIUS, STEP, SLOPE)

    def lap(keep_alive=world):
        hero.set_position(start)
        top, on_ground, rise = -math.inf, 0, 0.0
        for x, z in course.moves:
            rise -= GRAVITY * DT
            hero.move((x * SPEED, rise, z * SPEED), DT)
            position = hero.get_position()
            if hero.is_grounded():
                on_ground, rise = on_ground + 1, 0.0
            if position[1] > top:
                top = position[1]
        return top - HEIGHT / 2, on_ground / len(course.moves)

    return lap


def rapier(course):
    import rapier3d as r

    world = r.PhysicsWorld()
    world.add_collider(r.Collider.trimesh(*indexed(course, np.float32)))
    world.step()
    world.update_query_pipeline()
    metres = r.CharacterLength.absolute
    controller = r.KinematicCharacterController(
        offset=metres(0.01),
        autostep=r.CharacterAutostep(metres(STEP), metres(0.1), False),
        max_slope_climb_angle=math.radians(SLOPE),
        min_slope_slide_angle=math.radians(SLOPE),
        snap_to_ground=metres(0.5),
    )
    shape = r.SharedShape.capsule_y(HEIGHT / 2 - RADIUS, RADIUS)
    scene = world.rigid_bodies, world.colliders, world.query_pipeline

    def lap():
        position = r.Vec3(*np.add(course.start, (0, HEIGHT / 2, 0)).tolist())
        top, on_ground, rise = -math.inf, 0, 0.0
        for x, z in course.moves:
            motion = (x * SPEED * DT, rise * DT, z * SPEED * DT)
            moved = controller.move_shape(DT, *scene, shape, r.Isometry3(position), motion)
            position = position + moved.translation
            # It behaves best with almost no push into the ground.
            on_ground, rise = (
                (on_ground + 1, -0.01) if moved.grounded else (on_ground, rise - GRAVITY * DT)
            )
            if position.y > top:
                top = position.y
        return top - HEIGHT / 2, on_ground / len(course.moves)

    return lap
