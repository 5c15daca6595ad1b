"""A dash, a double jump and a wall jump, added from outside the controller.

Each move looks at the character before its step, may change its velocity, and returns the intent
to step with. Run this file to see how far each one gets.
"""

from surefoot.controller import Character, Intent
from surefoot.world import Vec3, World


class Dash:
    """A burst at a fixed speed, with no steering and no gravity."""

    def __init__(self, speed=18.0, seconds=0.2):
        self.speed, self.seconds = speed, seconds
        self.left = None

    def start(self, hero, direction):
        hero.velocity = Vec3(direction[0], 0, direction[1]).normalized() * self.speed
        self.left = self.seconds

    def apply(self, hero, intent, dt):
        if self.left is None:
            return intent
        if self.left < dt / 2:  # The air has no braking, so the dash has to end its own speed.
            self.left = None
            hero.velocity = hero.velocity * (hero.settings.walk_speed / self.speed)
            return intent
        self.left -= dt
        return intent.replace(steer=False, gravity_scale=0)


class DoubleJump:
    """One more jump in the air, after the controller's own."""

    def __init__(self):
        self.was_held = self.is_spent = False
        self.coyote_left = 0.0

    def apply(self, hero, intent, dt):
        pressed, self.was_held = intent.jump and not self.was_held, intent.jump
        if hero.grounded:
            self.is_spent, self.coyote_left = False, hero.settings.coyote_time
        elif any(event.kind == "jumped" for event in hero.events):
            self.coyote_left = 0.0
        if pressed and hero.mode == "airborne" and self.coyote_left <= 0 and not self.is_spent:
            self.is_spent = True
            hero.jump()
        self.coyote_left -= dt
        return intent


class WallJump:
    """Kicks off a wall that the character is pushing against in the air."""

    def __init__(self, push=6.0):
        self.push = push
        self.was_held = False

    def apply(self, hero, intent, dt):
        pressed, self.was_held = intent.jump and not self.was_held, intent.jump
        walls = [contact for contact in hero.contacts if abs(contact.normal.y) < 0.2]
        if pressed and walls and hero.mode == "airborne":
            hero.jump()
            hero.add_impulse(Vec3(walls[0].normal.x, 0, walls[0].normal.z) * self.push)
        return intent


def main():
    world = World()
    world.add_box(center=(0, -0.5, 0), size=(40, 1, 40))
    world.add_box(center=(0, 5, 2), size=(4, 10, 1))
    dt = 1 / 60
    for move in (Dash(), DoubleJump(), WallJump()):
        hero, peak = Character(world), 0.0
        hero.step(Intent(), dt)  # Finds the ground.
        if isinstance(move, Dash):
            move.start(hero, (1, 0))
        for tick in range(60):
            intent = Intent(move=(0, 1), jump=tick != 22)  # Jump, and press again at the top.
            world.step(dt)
            hero.step(move.apply(hero, intent, dt), dt)
            peak = max(peak, hero.position.y)
        print(f"{type(move).__name__}: {peak:.2f} m up, {hero.position.x:.2f} m to the side")


if __name__ == "__main__":
    main()
