"""Characters report their pushes on bodies with a mass, and such bodies never crush them."""

import numpy as np
import pytest

from surefoot.controller import Character, Crowd, Intent, Settings
from surefoot.world import Vec3, World

DT, SKIN = 1 / 60, 0.01
AHEAD = Intent(move=(0, 1))


def near(value, within=1e-6):
    return pytest.approx(value, abs=within)


def yard(mass=10):
    """A floor, and a crate whose near face is at z = 0.5."""
    world = World()
    world.add_box((0, -0.5, 0), (80, 1, 80))
    return world, world.add_box((0, 0.5, 1), (1, 1, 1), mass=mass, name="crate")


def play(hero, seconds, intent=AHEAD, dt=DT, before=lambda: None):
    for _ in range(round(seconds / dt)):
        before()
        hero.world.step(dt)
        hero.step(intent, dt)
        assert "crushed" not in [event.kind for event in hero.events]


@pytest.mark.parametrize("dt", [1 / 30, 1 / 60, 1 / 240])
@pytest.mark.parametrize(
    ("mass", "speed", "push_force", "force"),
    [(1, 5, 400, 50), (2, 5, 400, 100), (2, 1, 400, 20), (1000, 5, 400, 400), (10, 5, 30, 30)],
)
def test_a_push_grows_with_mass_and_closing_speed_up_to_push_force(
    mass, speed, push_force, force, dt
):
    world, crate = yard(mass)
    hero = Character(world, Settings(walk_speed=speed, push_force=push_force), position=(0.2, 0, 0))
    play(hero, 0.5, dt=dt)
    (push,) = hero.pushes
    assert push.body is crate and push.impulse == near((0, 0, force * dt))
    assert push.point == near((0, 0.5, 0.5))  # On the face, in line with the centre.


def test_a_push_near_a_corner_is_off_centre():
    world, _ = yard()
    hero = Character(world, position=(0.45, 0, 0))
    play(hero, 0.5)
    assert hero.pushes[0].point == near((0.45 - hero.radius, 0.5, 0.5))


@pytest.mark.parametrize("case", ["no mass", "no strength", "standing beside it", "teleported"])
def test_there_is_no_push(case):
    world, _ = yard(None if case == "no mass" else 10)
    hero = Character(world, Settings(push_force=0 if case == "no strength" else 400))
    play(hero, 0.5)
    if case == "standing beside it":
        play(hero, DT, Intent())
    if case == "teleported":
        hero.teleport((5, 0, 0))
        play(hero, DT)
    assert hero.pushes == ()


def test_two_crates_share_the_strength():
    world, crate = yard(100)
    crate.teleport((-0.5, 0.5, 1))
    world.add_box((0.5, 0.5, 1), (1, 1, 1), mass=100)
    hero = Character(world)
    play(hero, 0.5)
    assert sum(push.impulse.z for push in hero.pushes) == near(400 * DT)


@pytest.mark.parametrize("dt", [1 / 30, 1 / 60, 1 / 240])
def test_a_crate_with_friction_settles_at_a_steady_speed(dt):
    world, crate = yard()
    hero, speed, speeds = Character(world), 0.0, []

    def slide_the_crate():
        nonlocal speed
        speed += sum(push.impulse.z for push in hero.pushes) / crate.mass
        speed = max(speed - 4 * dt, 0.0)
        crate.move_to(crate.position + Vec3(0, 0, speed * dt))
        speeds.append(hero.velocity.z)

    play(hero, 3, dt=dt, before=slide_the_crate)
    assert speeds[len(speeds) // 2 :] == near([5 - 4 * 0.1] * (len(speeds) // 2), 1e-3)


def test_a_rider_presses_with_its_weight_and_cannot_push_its_cart():
    world = World()
    deck = world.add_box((0, -0.5, 0), (9, 1, 9)).triangles - (0, 0.5, 0)
    corners = np.vstack((deck, deck[..., [0, 2, 1]] + (0, 0, 2.5))).reshape(-1, 3)
    world = World()
    cart = world.add_mesh(corners, np.arange(len(corners)).reshape(-1, 3), mass=30)
    hero = Character(world, Settings(mass=50, gravity=20))
    for tick in range(120):
        play(hero, DT, AHEAD.replace(jump=tick > 60))
        weight = [(0, -50 * 20 * DT, 0)] if hero.grounded else []
        assert [push.impulse for push in hero.pushes] == [*map(near, weight)]
    assert hero.position.z == near(1.5 - 0.3 - SKIN) and hero.pushes[0].body is cart


def test_pushing_one_loose_body_from_another_adds_no_momentum():
    world = World()
    world.add_box((0, -0.5, 0), (9, 1, 9), mass=50)
    world.add_box((0, 0.5, 1), (1, 1, 1), mass=10)
    hero = Character(world)
    play(hero, 0.5)
    assert [push.impulse.z for push in hero.pushes] == near([400 * DT, -400 * DT])


def test_a_crowds_member_pushes_in_any_up():
    world = World()
    world.add_box((-0.5, 0, 0), (1, 80, 80))
    crate = world.add_box((0.5, 0, 1), (1, 1, 1), mass=1000)
    crowd = Crowd(world, [(0, 0.2, 0), (0, 5, 0)], up=(1, 0, 0))
    for _ in range(30):
        crowd.step([(0, 0, 1)] * 2, DT)
    (push,) = crowd[0].pushes
    assert push.body is crate and crowd[1].pushes == ()
    assert (*push.point, *push.impulse) == near((0.5, 0, 0.5, 0, 0, 400 * DT))


def test_pushes_come_back_with_a_snapshot():
    world, _ = yard()
    hero = Character(world)
    play(hero, 0.5)
    saved, pushes = hero.snapshot().to_bytes(), hero.pushes
    play(hero, 0.5, Intent(move=(0, -1)))
    hero.restore(saved)
    assert hero.pushes == pushes != ()


@pytest.mark.parametrize("speed", [0.5, 8, 60])
@pytest.mark.parametrize("size", [(3, 3, 3), (3, 0.05, 3), (1, 1, 1)], ids=str)
@pytest.mark.parametrize("tilt", [0, 0.04])
@pytest.mark.parametrize("floor_mass", [None, 10])
def test_a_falling_crate_passes_through_and_can_be_walked_out_of(speed, size, tilt, floor_mass):
    world = World()
    floor = world.add_box((0, -0.5, 0), (80, 1, 80), mass=floor_mass)
    crate = world.add_box((0, 2.2 + size[1] / 2, 0), size, mass=1000, rotation=(0, 0, tilt, 1))
    hero = Character(world)

    play(hero, DT, Intent())

    def lower():
        crate.move_to((0, max(crate.position.y - speed * DT, size[1] / 2), 0))

    for _ in range(round((2.2 / speed + 0.1) / DT)):
        before = hero.position
        play(hero, DT, Intent(), before=lower)
        assert hero.ground.body is floor and (hero.position - before).length() < speed * DT + 0.2
    play(hero, 1)
    assert hero.position.z > 4 and hero.position.y == near(SKIN)
    if size[1] >= 1 and not tilt:  # It is solid again.
        play(hero, 1.5, Intent(move=(0, -1)))
        assert hero.position.z == near(size[2] / 2 + 0.3 + SKIN)


@pytest.mark.parametrize("speed", [1, 20])
def test_a_sliding_crate_shoves_as_far_as_a_wall_and_no_further(speed):
    world, crate = yard(1000)
    world.add_box((0, 1, -2.05), (9, 2, 0.1))
    hero = Character(world)
    slide = lambda: crate.move_to((0, 0.5, max(crate.position.z - speed * DT, -1.5)))  # noqa: E731
    play(hero, 3, Intent(), before=slide)
    assert hero.position == near((0, SKIN, -2 + 0.3 + SKIN), 0.011)


def test_a_body_without_a_mass_still_crushes_beside_one_with():
    world, _ = yard()
    press, hero, kinds = world.add_box((0, 3, 0), (3, 1, 3), moving=True), Character(world), set()
    for _ in range(60):
        press.move_to(press.position - Vec3(0, 0.02, 0))
        world.step(DT)
        hero.step(AHEAD, DT)
        kinds |= {event.kind for event in hero.events}
    assert "crushed" in kinds
