"""Ride the lift, then jump at the golden ledge and keep holding W to climb it."""

from ursina import Entity, Sky, Text, Ursina, color, time

from surefoot.controller import Settings
from surefoot.viewer.prefab import FirstPersonController

app = Ursina()
block = {"model": "cube", "collider": "box", "texture": "white_cube", "origin_y": 0.5}
Entity(**block, scale=(40, 1, 40), texture_scale=(40, 40), color=color.hex("#7fa86b"))
Entity(**block, position=(0, 3, 11), scale=(6, 3, 5), texture_scale=(6, 3), color=color.light_gray)
ledge = Entity(**block, position=(0, 5.5, 15.5), scale=(6, 5.5, 4), color=color.gold)
lift = Entity(**block, z=7, scale=(3, 0.3, 3), color=color.azure, phase=0)
sign = Text("Ride the lift, then jump at the gold ledge", origin=(0, 0), y=0.45, color=color.black)
player = FirstPersonController(settings=Settings(), keys={"sprint": "left shift"})
player.on_mantle_finish = lambda: player.y > 5 and setattr(sign, "text", "You made it!")


def update():
    lift.phase = (lift.phase + time.dt) % 8
    lift.y = min(max(4 - 1.25 * abs(lift.phase - 4), 0.1), 3)  # It waits at both ends.


Sky()
app.run()
