"""Left click digs and right click places. Shift sprints, C crouches and Escape quits."""

import math
import random

from ursina import Entity, Sky, Text, Ursina, Vec3, application, camera, color, destroy

from surefoot.viewer.prefab import FirstPersonController

SIZE, REACH = 12, 8
GRASS, EARTH, BRICK = color.hex("#7fb069"), color.hex("#9c7a5b"), color.hex("#d9825b")


def add_block(position, tint):
    return Entity(model="cube", collider="box", texture="white_cube", position=position, color=tint)


def aimed_at():
    """The player's world holds every collider, and `user_data` leads back to the Entity."""
    return player.character.world.raycast(camera.world_position, camera.forward, REACH)


def is_clear_of_the_player(cell):
    capsule = player.character
    aside = max(abs(cell.x - player.x), abs(cell.z - player.z))
    return aside > 0.5 + capsule.radius or not -0.5 < cell.y - player.y < capsule.height + 0.5


def input(key):
    if key == "escape":
        application.quit()
    elif key == "left mouse down" and (hit := aimed_at()):
        destroy(hit.body.user_data)
    elif key == "right mouse down" and (hit := aimed_at()):
        cell = hit.body.user_data.position + Vec3(*map(round, hit.surface_normal))
        if is_clear_of_the_player(cell):
            add_block(cell, BRICK)


def update():
    if player.y < -30:
        player.position = (SIZE // 2, 8, 1)


app = Ursina()
for x in range(SIZE):
    for z in range(SIZE):
        top = round(1.2 * math.sin(x / 2.5) * math.sin(z / 4) ** 2)
        for y in range(-2, top + 1):
            shade = 0.1 * y + random.uniform(-0.04, 0.04)
            add_block((x, y, z), (GRASS if y == top else EARTH).tint(shade))

keys = {"sprint": "left shift", "crouch": "c"}
player = FirstPersonController(position=(SIZE // 2, 8, 1), jump_height=1.25, keys=keys)
Text("Left click digs. Right click places.", origin=(0, 0), y=0.45, color=color.black)
Sky()
app.run()
