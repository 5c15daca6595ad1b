"""Surefoot in plain Panda3D, where Z is up. W and S walk, A and D turn, and Space jumps.

Panda3D's coordinates go in and come out as they are. All that it takes is `up=(0, 0, 1)`.
"""

from direct.showbase.ShowBase import ShowBase
from panda3d.core import AmbientLight, ClockObject, DirectionalLight, KeyboardButton, Point3

from surefoot.controller import Character, Intent
from surefoot.world import World

DT = 1 / 60
TURN_SPEED, TABLE_SPEED = 150, 30  # Degrees a second.

base, world = ShowBase(), World()
hero = Character(world, position=(0, 0, 0), up=(0, 0, 1))


def drawn_box(parent, center, size, color):
    node = parent.attach_new_node("box")
    node.set_pos(center)
    model = base.loader.load_model("models/box")  # It reaches from (0, 0, 0) to (1, 1, 1).
    model.reparent_to(node)
    model.set_scale(size)
    model.set_pos(-Point3(size) / 2)
    model.set_texture_off(1)
    model.set_color(color, 1)
    return node


def add_box(center, size, color, moving=False):
    body = world.add_box(center, size, moving=moving)
    body.user_data = drawn_box(base.render, center, size, color)
    return body


add_box((0, 6, -0.5), (24, 28, 1), (0.45, 0.62, 0.42, 1))
for step in range(1, 6):
    add_box((0, 3.75 + step / 2, step / 8), (3, 0.5, step / 4), (0.85, 0.78, 0.62, 1))
add_box((0, 8, 0.625), (5, 3, 1.25), (0.85, 0.78, 0.62, 1))
ledge = add_box((0, 11, 1.75), (5, 3, 3.5), (0.45, 0.58, 0.85, 1))
table = add_box((-5.5, 5, 0.1), (4, 4, 0.2), (0.85, 0.45, 0.4, 1), moving=True)

player = base.render.attach_new_node("player")  # At the feet. It faces its own +Y.
drawn_box(player, (0, 0, 0.7), (0.5, 0.3, 1.4), (1, 0.65, 0.2, 1))
drawn_box(player, (0, 0, 1.62), (0.3, 0.3, 0.36), (1, 0.85, 0.7, 1))
base.disable_mouse()
base.camera.reparent_to(player)
base.camera.set_pos_hpr((0, -6, 3.5), (0, -14, 0))
base.camLens.set_fov(70)
base.set_background_color(0.62, 0.78, 0.93)

sun, sky = DirectionalLight("sun"), AmbientLight("sky")
sun.direction, sun.color, sky.color = (1, 0.8, -2), (0.65, 0.62, 0.55, 1), (0.45, 0.45, 0.5, 1)
for light in (sun, sky):
    base.render.set_light(base.render.attach_new_node(light))


def is_held(key):
    return base.mouseWatcherNode.is_button_down(KeyboardButton.ascii_key(key))


def tick():
    table.user_data.set_h(table.user_data, TABLE_SPEED * DT)
    w, x, y, z = table.user_data.get_quat()  # Panda3D puts w first, and Surefoot puts it last.
    table.move_to(rotation=(x, y, z, w))
    world.step(DT)

    # Three numbers are a direction in the world, so the node's own forward will do.
    move = player.get_quat().get_forward() * (is_held("w") - is_held("s"))
    hero.step(Intent(move=move, jump=is_held(" ")), DT)
    if hero.position.z < -20:
        hero.teleport((0, 0, 0))

    # In right-handed coordinates `turn` goes to the left, as Panda3D's heading does.
    steering = (is_held("a") - is_held("d")) * TURN_SPEED * DT
    player.set_h(player.get_h() + hero.turn + steering)


def update(task):
    global behind, earlier
    behind += min(ClockObject.get_global_clock().dt, 0.25)
    while behind >= DT:
        behind, earlier = behind - DT, hero.visual_position
        tick()
    # Drawn between the last two ticks, it is smooth at any frame rate.
    player.set_pos(*(earlier + (hero.visual_position - earlier) * (behind / DT)))
    return task.cont


behind, earlier = 0.0, hero.visual_position
base.task_mgr.add(update)

if __name__ == "__main__":
    base.run()
