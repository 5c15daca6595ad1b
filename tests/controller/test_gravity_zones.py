"""Gravity zones and planets, for lone characters and for crowds."""

import itertools
import math

import numpy as np
import pytest
from course import HEIGHT, RADIUS, REACH, SKIN
from oracle import hull_distance
from scipy.spatial.transform import Rotation

from surefoot.controller import Character, Crowd, Intent, Settings
from surefoot.world import Vec3, World

pytestmark = pytest.mark.upright
DT = 1 / 60
FLOATING = Intent(gravity_scale=0)


def planet(radius, center=(0, 0, 0), segments=None, **options):
    """With no `segments`, it is perfectly round."""
    world = World()
    if segments:
        world.add_sphere(center, radius, segments=segments, **options)
    else:
        world.add_capsule(center, center, radius, **options)
    world.add_sphere(center, 2 * radius + 6, gravity="center", **options)
    return world


def floor():
    world = World()
    world.add_box((0, -0.5, 0), (80, 1, 80))
    return world


def steps(hero, ticks, intent=None, dt=DT, before=None):
    for tick in range(ticks):
        if before:
            before(tick * dt + dt)
        hero.world.step(dt)
        hero.step(intent or Intent(), dt)
        yield hero


def run(*arguments, **options):
    return [hero.up for hero in steps(*arguments, **options)]


def changes_in(ups):
    return [tick for tick, (old, new) in enumerate(itertools.pairwise(ups)) if old != new]


@pytest.mark.parametrize(
    ("radius", "segments", "rate", "speed", "center"),
    [
        (10, None, 60, 5, (0, 0, 0)),
        (2, None, 30, 12, (1e5, -300, 1e5)),
        (8, 24, 60, 5, (0, 0, 0)),
        (4, 12, 144, 8, (50, 60, -70)),
        (20, 64, 30, 12, (0, 0, 0)),
    ],
)
@pytest.mark.parametrize("heading", [(0, 1), (0.6, -0.8)])
def test_walking_straight_laps_a_planet_over_both_poles(
    radius, segments, rate, speed, center, heading
):
    world = planet(radius, center, segments)
    hero = Character(world, Settings(walk_speed=speed), position=Vec3(*center) + (0, radius, 0))
    forward = np.array((heading[0], 0, heading[1]))
    ticks, places, ways = round(1.15 * math.tau * (radius + REACH) / speed * rate), [], []
    for _ in steps(hero, ticks, Intent(move=heading), 1 / rate):
        assert (hero.grounded, hero.turn) == (True, 0)
        places.append(hero.position - center)
        ways.append(Rotation.from_quat(hero.rotation).apply(forward))
    places, ways = np.array(places), np.array(ways)
    angles = np.unwrap(np.arctan2(places @ forward, places[:, 1]))
    assert np.diff(angles).min() > 0
    assert angles[-1] > math.tau
    # The path keeps to a great circle, and so does the heading.
    across = np.cross((0, 1, 0), forward)
    assert np.abs(places @ across).max() < 1e-4
    assert np.abs(ways @ across).max() < 1e-4
    assert (ways[1:] * ways[:-1]).sum(axis=1).min() > math.cos(1.2 * speed / rate / radius)


@pytest.mark.parametrize("way", [(0, -1, 0), (1, 0, 0), (0.1, 0.99, 0), (-2, -3, 1)])
def test_one_that_is_put_on_a_planet_stands_there_and_is_still(way):
    up = Vec3(*way).normalized()
    hero = Character(planet(5), position=up * 5)
    run(hero, 1)
    assert (hero.grounded, hero.visual_rotation) == (True, hero.rotation)
    assert [event.kind for event in hero.events] == ["entered"]  # It has not had to land.
    assert hero.position == pytest.approx(up * (5 + SKIN))
    assert hero.up == pytest.approx(up)
    assert len({(hero.position, hero.rotation) for _ in steps(hero, 30)}) == 1


def test_a_jump_on_a_planet_is_as_high_as_any_and_comes_down_where_it_began():
    hero = Character(planet(5), position=(3, -4, 0))
    run(hero, 2)
    highest = max(hero.position.length() for _ in steps(hero, 90, Intent(jump=True)))
    assert highest == pytest.approx(5 + SKIN + Settings().jump_height, abs=2e-3)
    assert hero.position == pytest.approx(Vec3(0.6, -0.8, 0) * (5 + SKIN))


def test_steps_and_ledges_on_a_planet_are_climbed():
    world, turn = planet(12), Rotation.from_euler("x", 180, degrees=True).as_quat()
    world.add_stairs((0, -11.9, -1), steps=4, rise=0.25, run=0.8, width=3, rotation=turn)
    ledge = world.add_box((0, -12.5, 2.5), (3, 3, 3))
    hero = Character(world, position=(0, -12, 0))
    run(hero, 1)
    assert all(hero.grounded for _ in steps(hero, 48, Intent(move=(0, 0, -1))))
    assert hero.position.y == pytest.approx(-12.9, abs=0.05)
    hero.teleport((0, -12, 0))
    climb = steps(hero, 120, Intent(move=(0, 0, 1), jump=True))
    assert any(event.kind == "mantle_finished" for _ in climb for event in hero.events)
    assert hero.ground.body is ledge


@pytest.mark.parametrize(("rate", "speed"), [(30, 8), (60, 5), (240, 1)])
def test_a_ramp_on_a_planet_is_walked_up_to_where_it_is_too_steep(rate, speed):
    world, normal = planet(7), np.array((0, math.cos(math.pi / 4), -math.sin(math.pi / 4)))
    world.add_ramp((0, 6, -1.5), (9, 5, 5))
    hero = Character(world, Settings(walk_speed=speed), position=(0, 6.8, -2))
    run(hero, 4 * rate, Intent(move=(0, 1)), 1 / rate)
    stood = [(h.position, h.grounded) for h in steps(hero, rate, Intent(move=(0, 1)), 1 / rate)]
    assert np.ptp([feet for feet, _ in stood], axis=0).max() < 1e-6
    assert all(grounded for _, grounded in stood)
    assert 48.5 < math.degrees(math.acos(normal @ hero.up)) <= Settings().max_slope
    assert all(h.grounded for h in steps(hero, rate // 2, Intent(move=(0.6, 0.8)), 1 / rate))
    assert hero.position.x > 0.6 * speed / 4


def test_a_planet_that_flies_and_spins_carries_it():
    world, spin = planet(6, moving=True), np.array((0.3, 0.5, -0.2))

    def move(time):
        for body in world.bodies:
            body.move_to((8 * time, 3 * time, 0), Rotation.from_rotvec(spin * time).as_quat())

    hero = Character(world, position=(6, 0, 0))
    run(hero, 2)
    turned = sum(hero.turn for _ in steps(hero, 240, before=move))
    up = Rotation.from_rotvec(spin * 4).apply((1, 0, 0))
    assert hero.position == pytest.approx(up * (6 + SKIN) + (32, 12, 0), abs=1e-6)
    assert (hero.up, hero.grounded) == (pytest.approx(up), True)
    # As for Foucault's pendulum. Summing it by ticks is off by about the turn of one.
    assert turned == pytest.approx(math.degrees(0.3 * 4), rel=np.linalg.norm(spin) * DT)


def test_a_room_that_rolls_over_with_its_zone_keeps_it_on_the_floor():
    world = World()
    world.add_box((0, 0, 0), (9, 1, 9), moving=True)
    world.add_box((0, 0, 0), (9, 9, 9), moving=True, gravity=(0, -1, 0))

    def roll(time):
        for body in world.bodies:
            body.move_to(rotation=Rotation.from_rotvec((0, 0, time * math.pi / 2)).as_quat())

    hero = Character(world, position=(2, 0.5, 1))
    run(hero, 2)
    assert all(hero.grounded for _ in steps(hero, 120, before=roll))
    assert hero.position == pytest.approx((-2, -0.5 - SKIN, 1), abs=1e-6)
    assert hero.up == pytest.approx((0, -1, 0))


@pytest.mark.parametrize("order", [1, -1])
def test_the_smallest_zone_wins_and_the_assigned_up_holds_outside(order):
    world = World()
    for size, down in [(10, (1, 0, 0)), (30, (0, 1, 0))][::order]:
        world.add_box((0, 0, 0), (size, size, size), gravity=down)
    hero = Character(world, position=(0, 0, -20), up=(0, 0.6, 0.8))
    hero.velocity = (0, 0, 20)
    ups = run(hero, 10, FLOATING) + run(hero, 120, FLOATING)
    seen = [up for up, _ in itertools.groupby(ups)]
    assert seen == [(0, 0.6, 0.8), (0, -1, 0), (-1, 0, 0), (0, -1, 0), (0, 0.6, 0.8)]


@pytest.mark.parametrize("end", ["remove", "switch off", "ignore", "teleport"])
def test_a_zone_that_is_gone_lets_go_at_once(end):
    world = World()
    world.add_box((50, 0, 0), (1, 1, 1), trigger=True)
    zone = world.add_box((0, 0, 0), (2.2, 2.2, 2.2), gravity=(1, 0, 0))
    hero = Character(world)
    assert run(hero, 2, FLOATING)[-1] == (-1, 0, 0)
    hero.up = (0, 0, 1)
    assert run(hero, 1, FLOATING) == [(-1, 0, 0)]
    {
        "remove": lambda: world.remove(zone),
        "switch off": lambda: setattr(zone, "gravity", None),
        "ignore": lambda: hero.ignore(zone),
        "teleport": lambda: zone.teleport((0, 9, 0)),
    }[end]()
    assert run(hero, 1, FLOATING) == [(0, 0, 1)]


@pytest.mark.parametrize("rate", [30, 240])
@pytest.mark.parametrize("down", [(0, 1, 0), (0, 0, -1), (1, 0, 0), (0, -1, -1)])
@pytest.mark.parametrize("speed", [0.3, 5])
def test_nothing_flickers_at_a_border(down, speed, rate):
    """Some of these zones throw it back out, again and again. Even then each stay is a long one."""
    world = floor()
    world.add_box((0, 0, 20.2), (40, 2.5, 40), gravity=down)
    hero = Character(world, Settings(walk_speed=speed))
    changes = changes_in(run(hero, 3 * rate, Intent(move=(0, 0, 1)), 1 / rate))
    assert changes
    assert np.diff(changes).min(initial=rate) > 0.15 * rate


def test_a_zone_that_is_thinner_than_the_character_holds_it_on_a_wall():
    world = floor()
    world.add_box((0, 10, 2.5), (20, 20, 1))
    world.add_box((0, 10, 1.75), (20, 20, 0.5), gravity=(0, 0, 1))
    hero = Character(world)
    ups = run(hero, 40, Intent(move=(0, 1))) + run(hero, 60, Intent(move=(0, 1)))
    assert (len(changes_in(ups)), hero.up, hero.grounded) == (1, (0, 0, -1), True)
    assert hero.velocity == pytest.approx((0, 5, 0))  # Forward has become up the wall.


def test_one_that_is_put_on_a_thin_floor_in_a_reversed_zone_stays_above_it():
    world = World()
    world.add_mesh([(-9, 0, -9), (9, 0, -9), (0, 0, 9)], [(0, 1, 2)])
    world.add_box((0, 0, 0), (20, 20, 20), gravity=(0, 1, 0))
    hero = Character(world)
    assert run(hero, 2)[-1] == (0, -1, 0)
    assert hero.position.y == pytest.approx(HEIGHT, abs=0.05)


def test_the_very_centre_of_a_zone_has_no_up_of_its_own():
    world = World()
    world.add_sphere((0, 0, 0), 9, gravity="center")
    for feet in ((0, 0, 0), (0, -HEIGHT / 2, 0)):
        hero = Character(world, position=feet)
        ups = np.array(run(hero, 240))
        assert np.linalg.norm(ups, axis=1) == pytest.approx(1)
        assert np.diff(changes_in(ups[1:, 1] > 0)).min() > 0.15 / DT


def throng(count, order=slice(None), threads=1):
    """All over a planet, with a reversed zone on it, and all making for one point."""
    world, rng = planet(9, segments=32), np.random.default_rng(count)
    world.add_box((9, 0, 0), (6, 4, 4), gravity=(0, 0, 1))
    starts = rng.normal(size=(count, 3))
    starts *= 9.2 / np.linalg.norm(starts, axis=1, keepdims=True)
    return Crowd(world, starts[order], threads=threads)


def converge(crowd, ticks):
    for tick in range(ticks):
        crowd.step((7, 0, -7) - crowd.positions, DT, jump=tick % 40 > 30)
    names = ("positions", "velocities", "visual_positions", "rotations", "visual_rotations")
    return np.hstack([getattr(crowd, name) for name in names])


def test_on_a_planet_neither_order_nor_threads_change_a_bit():
    expected = converge(throng(300), 60)
    order = np.random.default_rng(0).permutation(300)
    crowd = throng(300, order, threads=3)
    assert converge(crowd, 60).tobytes() == expected[order].tobytes()
    names = ("position", "velocity", "visual_position", "rotation", "visual_rotation")
    own = [np.hstack([getattr(member, name) for name in names]) for member in crowd]
    assert np.array(own).tobytes() == expected[order].tobytes()


def test_a_crowd_on_a_planet_is_restored_from_bytes():
    crowd, other = throng(40), throng(40)
    converge(crowd, 100)
    other.restore(crowd.snapshot().to_bytes())
    assert converge(other, 60).tobytes() == converge(crowd, 60).tobytes()


def test_members_with_different_ups_keep_out_of_each_other():
    crowd = throng(60)
    for _ in range(12):
        converge(crowd, 20)
        axes = np.array(
            [[m.position + m.up * at for at in (RADIUS, HEIGHT - RADIUS)] for m in crowd]
        )
        for a, b in itertools.combinations(axes, 2):
            if np.linalg.norm(a[0] - b[0]) < 2 * HEIGHT:
                assert hull_distance((a[:, None] - b).reshape(-1, 3)) > 2 * RADIUS - 0.005
    assert min(member.up.dot(crowd[0].up) for member in crowd) < 0.5


def test_a_packed_crowd_turns_over_together():
    world = floor()
    world.add_box((0, 6.5, 0), (80, 1, 80))
    crowd = Crowd(world, [(0.62 * x, 0, 0.62 * z) for x, z in np.ndindex(5, 5)])
    crowd.step(np.zeros((25, 2)), DT)
    world.add_box((0, 3, 0), (40, 6, 40), gravity=(0, 1, 0))
    for _ in range(240):
        crowd.step(np.zeros((25, 2)), DT)
    assert crowd.grounded.all()
    assert crowd.positions[:, 1] == pytest.approx(6 - SKIN)
