"""A small third-person game: gather coins on the way to the gem at the top of the tower."""

import math
from pathlib import Path
from typing import Literal

import msgspec
from panda3d.bullet import BulletBoxShape, BulletRigidBodyNode, BulletWorld
from ursina import Entity, Sky, Text, Ursina, Vec3, camera, color, scene, time
from ursina.lights import DirectionalLight
from ursina.shaders import lit_with_shadows_shader

from surefoot.controller import Intent, Settings
from surefoot.viewer.prefab import CharacterEntity, EntityWorld, ThirdPersonController

GRASS, STONE, SAND, ICE, WOOD = "#5a9a3a", "#ffe3b8", "#c9a868", "#68b0dc", "#a86a38"
TRIGGER = {"collider": "box", "body_options": {"trigger": True}}
SAVE_FILE = Path("sky-islands.json")


class Progress(msgspec.Struct):
    format: Literal[1]  # The version of the save file, which holds these fields.
    seconds: float
    checkpoint: Literal[0, 1, 2, 3]
    taken: set[int]  # The numbers of the coins that have been picked up.
    actors: dict  # Surefoot's own record of the player, the guards and the crate.


class Guard(CharacterEntity):
    """It patrols across the court, and moves to block a player who comes near."""

    def __init__(self, z):
        super().__init__(position=(-6, 2.5, z), settings=Settings(radius=0.5, walk_speed=3.5))
        shape("sphere", "#d9483b", parent=self, y=0.85, scale=(1.1, 1.7, 1.1))
        shape("sphere", "#202030", parent=self, position=(0, 1.2, 0.3), scale=(0.7, 0.3, 0.5))
        Entity(parent=self, y=0.8, scale=1.3, name="guard", **TRIGGER)

    def before_tick(self, intent, dt):
        patrol = -6 + 3 * math.sin(progress.seconds + self.z)
        goal = min(max(player.x, -9), -3) if abs(player.z - self.z) < 2.5 else patrol
        return Intent(move=(goal - self.x, 0))


def shape(model, paint, **more):
    return Entity(model=model, color=color.hex(paint), shader=lit_with_shadows_shader, **more)


def block(top, size, paint=GRASS, **options):
    """A solid box of bricks, placed by the middle of its painted top."""
    box = shape("cube", STONE, position=top, scale=size, origin_y=0.5, collider="box")
    box.texture, box.texture_scale, box.body_options = "brick", (size[0] / 3, size[1] / 3), options
    turf = shape("cube", paint, position=top, origin_y=0.47, texture="grass_tintable")
    turf.scale, turf.texture_scale = (size[0] + 0.1, 0.3, size[2] + 0.1), (size[0] / 9, size[2] / 9)


def rigid(center, size, paint, mass=0):
    """A box that Bullet knows too. With a mass it can be pushed, and without one it is a floor."""
    path = scene.attachNewNode(BulletRigidBodyNode("box"))
    path.setPos(center)
    path.node().addShape(BulletBoxShape(Vec3(*size) / 2))
    path.node().setMass(mass)
    path.node().setFriction(1)
    path.node().setAngularFactor(0)
    physics.attach(path.node())
    tiles = (math.ceil(size[0] / 2), math.ceil(size[2] / 2))
    return shape("cube", paint, parent=path, scale=size, texture="white_cube", texture_scale=tiles)


def touch(event):
    thing = event.body.user_data
    if thing.name == "guard":
        respawn("A guard caught you. Feint, sprint or jump past.")
    elif thing in coins:
        progress.taken.add(coins.index(thing))
    elif thing in flags[progress.checkpoint + 1 :]:
        progress.checkpoint, message.text = flags.index(thing), thing.hint
    elif thing is gem:
        message.text, gem.enabled = f"You win, in {progress.seconds:.0f} seconds!", False


def respawn(reason):
    player.position, message.text = flags[progress.checkpoint].position, reason


def update():
    physics.doPhysics(time.dt, 12)
    progress.seconds += time.dt if gem.enabled else 0
    tally = f"Coins {len(progress.taken)}/{len(coins)}     Time {progress.seconds:.0f}"
    if score.text != tally:  # Laying out a text is slow.
        score.text = tally
    gem.rotation_y = 90 * progress.seconds
    for number, coin in enumerate(coins):
        coin.visible, coin.rotation_y = number not in progress.taken, 2 * gem.rotation_y
    is_submerged = all(abs(part) < 0.5 for part in camera.getPos(pool))
    camera.overlay.color = pool.color if is_submerged else color.clear
    if player.y < -12:
        respawn("You fell.")
    if crate.world_y < -12:
        EntityWorld().load([crate], crate_at_first)


def input(key):
    global progress
    try:
        if key == "k":
            progress.actors = EntityWorld().save(actors)
            SAVE_FILE.with_suffix(".new").write_bytes(msgspec.json.encode(progress))
            SAVE_FILE.with_suffix(".new").replace(SAVE_FILE)  # A failed save leaves the old one.
            message.text = "Saved."
        elif key == "l":
            saved = msgspec.json.decode(SAVE_FILE.read_bytes(), type=Progress)
            EntityWorld().load(actors, saved.actors)
            progress, message.text, gem.enabled = saved, "Loaded.", True
        elif key == "escape":
            app.userExit()
    except (OSError, ValueError) as error:
        message.text = f"{SAVE_FILE} cannot be used: {error}"


app = Ursina(title="Sky islands", size=(1280, 720), editor_ui_enabled=False)
physics = BulletWorld()
physics.setGravity(0, -20, 0)
block((0, 0, 0), (10, 4, 10))
block((0, 2.5, 7), (6, 6.5, 4))  # The ledge.
for x, z, width, length in [(0, 13, 2.4, 8), (-3, 18.2, 8.4, 2.4), (-6, 22, 2.4, 5.2)]:
    block((x, 2.5, z), (width, 0.25, length), ICE, friction=0.12)
block((-6, 2.5, 37), (8, 5, 20))  # The guards' court.
for y, z, height, length in [(2.5, 41.5, 5, 1), (-1.5, 44, 1, 4), (2.5, 46.5, 5, 1)]:
    block((4, y, z), (12, height, length), SAND)  # The pool's sides and floor.
block((4, 6, 44), (1, 5.3, 6.4), SAND)  # The wall to dive under.
pool = Entity(model="cube", position=(4, 0.2, 44), scale=(12.2, 4, 4.2), double_sided=True)
pool.color, pool.collider, pool.body_options = (0.1, 0.55, 0.85, 0.5), "box", {"water": True}
rigid((16, 0, 41), (12, 5, 12), SAND)  # The yard, its kerb, and the cliff that needs the crate.
rigid((18, 2.65, 39), (8, 0.3, 0.5), WOOD)
rigid((13, 2, 32), (6, 8.8, 6), SAND)
crate = rigid((19, 3.2, 43), (1.4, 1.4, 1.4), WOOD, mass=12)
for x, z, side in [(13, 25.5, 2.5), (15, 20.5, 2.5), (13, 13, 7)]:
    block((x, 6.4, z), (side, side, side))
block((13, 12.4, 11.5), (4, 6, 4))  # The tower, and its ladder.
Entity(position=(13, 9.4, 13.55), scale=(1, 6, 0.1), collider="box", body_options={"ladder": True})
for rung in range(15):
    shape("cube", WOOD, position=(13, 6.7 + 0.4 * rung, 13.6), scale=(1, 0.09, 0.12))
for x, y, z in [(-4, 0, 3), (4, 0, -4), (-9, 2.5, 45.5), (10.3, 6.4, 15.7)]:  # Trees.
    shape("cube", WOOD, position=(x, y + 1.8, z), scale=(0.3, 3.6, 0.3), collider="box")
    shape("sphere", "#3c8a46", position=(x, y + 4.2, z), scale=(3, 2.4, 3), collider="sphere")

places = [(3, 1, 2), (0, 3.5, 8), (0, 3.5, 18), (-6, 4.8, 26), (-9, 3.5, 34), (-3, 3.5, 37)]
places += [(4, -0.5, 44), (20.5, 6.2, 45.5), (13, 7.4, 32), (15, 7.4, 20.5)]
coins = [shape("sphere", "#f5b400", position=at, scale=(0.8, 0.8, 0.2), **TRIGGER) for at in places]
gem = shape("diamond", "#e0409a", position=(13, 13.6, 11.5), scale=(1.2, 1.6, 1.2), **TRIGGER)
hints = {
    (0, 0, -2): "WASD moves, Space jumps, Shift sprints, K saves and L loads. Jump at the ledge!",
    (-6, 2.5, 28.5): "Checkpoint! Do not let the guards touch you.",
    (-4, 2.5, 44): "Checkpoint! Hold C to dive under the wall.",
    (11.5, 2.5, 44): "Checkpoint! The cliff is too high, but the crate can be pushed.",
}
flags = [Entity(position=at, scale=(3, 5, 3), hint=hint, **TRIGGER) for at, hint in hints.items()]
for flag in flags:
    shape("cube", WOOD, position=flag.position + (-1.2, 1.2, 1.2), scale=(0.08, 2.4, 0.08))
    shape("cube", "#2f7fe0", position=flag.position + (-0.75, 2.1, 1.2), scale=(0.9, 0.5, 0.04))

player = ThirdPersonController(position=flags[0].position, on_enter=touch)
actors = [player, crate, Guard(32), Guard(35.5), Guard(39)]
progress, crate_at_first = Progress(1, 0, 0, set(), {}), EntityWorld().save([crate])
Entity(parent=camera.ui, model="quad", y=-0.45, scale=(9, 0.12), z=1, color=(0, 0, 0, 0.6))
score = Text(origin=(0, 0), y=-0.42, scale=1.3, color=color.gold)
message = Text(flags[0].hint, origin=(0, 0), y=-0.465, scale=1.1)
DirectionalLight(shadow_map_resolution=(2048, 2048)).look_at(Vec3(0.6, -1, 0.45))
Sky(texture="sky_sunset")
app.run()
