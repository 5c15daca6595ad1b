"""A dash and a stomp, added from outside the controller.

Each move looks at the character before its step, may change its velocity, and returns the intent
to step with. Run this file to see how far each one gets. A double jump and a wall jump need no
code: they are the settings `air_jumps` and `wall_jump`.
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


class Stomp:
    """Crouch in the air plunges straight down, and the landing bounces higher than a jump."""

    def __init__(self, speed=20.0, bounce=2.5):
        self.speed, self.bounce = speed, bounce
        self.was_held = self.is_plunging = False

    def apply(self, hero, intent, dt):
        pressed, self.was_held = intent.crouch and not self.was_held, intent.crouch
        if pressed and hero.mode == "airborne":
            self.is_plunging, hero.velocity = True, hero.up * -self.speed
        elif self.is_plunging and hero.mode != "airborne":  # Water or a steep face ends it too.
            self.is_plunging = False
            if hero.grounded:
                hero.jump(self.bounce)
        return Intent(gravity_scale=0) if self.is_plunging else intent


def main():
    world = World()
    world.add_box(center=(0, -0.5, 0), size=(40, 1, 40))
    dt = 1 / 60
    for move in (Dash(), Stomp()):
        hero, peak = Character(world), 0.0
        hero.step(Intent(), dt)  # Finds the ground.
        if isinstance(move, Dash):
            move.start(hero, (1, 0))
        for tick in range(60):
            intent = Intent(jump=tick < 20, crouch=tick == 20)  # Jump, and crouch at the top.
            world.step(dt)
            hero.step(move.apply(hero, intent, dt), dt)
            peak = max(peak, hero.position.y)
        print(f"{type(move).__name__}: {peak:.2f} m up, {hero.position.x:.2f} m to the side")


if __name__ == "__main__":
    main()
