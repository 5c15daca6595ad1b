"""Walks up some stairs and jumps a gap, with no engine: only a World and a Character."""

from surefoot.controller import Character, Intent
from surefoot.world import World

DT = 1 / 60

world = World()
world.add_box(center=(0, -0.5, 0), size=(10, 1, 40))
world.add_stairs((0, 0, 2), steps=4, rise=0.25, run=0.5, width=3)
platform = world.add_box(center=(0, 0.5, 8), size=(3, 1, 4))

hero = Character(world, position=(0, 0, 0))
for tick in range(120):
    z = hero.position.z
    world.step(DT)
    hero.step(Intent(move=(0, 1) if z < 8 else (0, 0), jump=z > 3.7), DT)
    for event in hero.events:
        print(f"{tick * DT:4.2f} s: {event.kind} at z = {hero.position.z:.2f}")

if hero.ground and hero.ground.body is platform:
    print(f"Standing on the platform, {hero.position.y:.2f} m up.")
