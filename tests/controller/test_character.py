import math
import subprocess
import sys

import numpy as np
import pytest

from surefoot.controller import Character, Intent, Settings, warm_up
from surefoot.world import World

DT = 1 / 60


@pytest.fixture
def hero():
    world = World()
    world.add_box((0, -0.5, 0), (12, 1, 12))
    world.add_stairs((0, 0, 1), steps=4, rise=0.3, run=0.3, width=3)
    for x, z in ((5, 0), (-5, 0), (0, 5), (0, -5)):
        world.add_box((x, 1, z), (2 if x else 12, 2, 2 if z else 12))
    hero = Character(world)
    hero.step(Intent(), DT)
    return hero


def report_of(hero):
    names = "position velocity visual_position visual_height grounded ground mode events contacts"
    return [getattr(hero, name) for name in names.split()]


def play(hero, seed):
    rng, reports = np.random.default_rng(seed), []
    for _ in range(40):
        intent = Intent(
            move=rng.normal(0, 1, 2), jump=rng.random() < 0.5, crouch=rng.random() < 0.1
        )
        for _ in range(rng.integers(1, 20)):
            hero.step(intent, DT)
            reports.append(report_of(hero))
    return reports


@pytest.mark.parametrize("seed", range(5))
def test_a_snapshot_gives_the_same_bits(hero, seed):
    play(hero, seed)
    snapshot, then = hero.snapshot(), report_of(hero)
    first = play(hero, seed + 100)
    for each in (hero, Character(hero.world)):
        each.restore(snapshot)
        assert report_of(each) == then
        assert play(each, seed + 100) == first


def test_a_snapshot_from_a_bigger_world_is_safe(hero):
    world = World()
    for x in range(500):
        world.add_box((x, -0.5, 0), (1, 1, 1))
    other = Character(world, position=(499, 0, 0))
    other.step(Intent(), DT)
    hero.restore(other.snapshot())
    hero.step(Intent(), DT)
    assert not hero.grounded


def test_no_time_does_nothing(hero):
    before = hero.snapshot()
    hero.step(Intent(move=(1, 0), jump=True), 0)
    assert hero.snapshot() == before


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("dt", lambda hero: hero.step(Intent(), -DT)),
        ("dt", lambda hero: hero.step(Intent(), math.nan)),
        ("dt", lambda hero: hero.step(Intent(), math.inf)),
        ("intent", lambda hero: hero.step((0, 1), DT)),
        ("move", lambda hero: Intent(move=(math.nan, 0))),
        ("move", lambda hero: Intent(move=(0, 0, 1, 0))),
        ("move", lambda hero: Intent(move=("0", "1"))),
        ("move", lambda hero: Intent(move=(10**400, 0.5))),
        ("move", lambda hero: Intent(move=[True, 0])),
        ("jump", lambda hero: Intent(jump="no")),
        ("gravity_scale", lambda hero: Intent(gravity_scale=math.inf)),
        ("position", lambda hero: hero.teleport((0, math.inf, 0))),
        ("position", lambda hero: Character(hero.world, position=(0, 0))),
        ("velocity", lambda hero: hero.add_impulse((0, math.nan, 0))),
        ("velocity", lambda hero: setattr(hero, "velocity", (1e300, 0, 0))),
        ("height", lambda hero: hero.jump(-1)),
        ("settings", lambda hero: setattr(hero, "settings", {"radius": 1})),
        ("snapshot", lambda hero: hero.restore(b"")),
        ("world", lambda hero: Character(None)),
    ],
)
def test_bad_input_is_named_and_changes_nothing(hero, name, call):
    before = hero.snapshot()
    with pytest.raises(ValueError, match=f"^{name} must be"):
        call(hero)
    assert (hero.snapshot(), hero.settings) == (before, Settings())


def test_an_intent_is_a_value():
    intent = Intent(move=np.array((3, 4)), jump=1)
    assert (intent.move, intent.jump) == (pytest.approx((0.6, 0.8)), True)
    assert intent.replace(jump=False) == Intent(move=intent.move)
    assert Intent(move=(1e308, 0)).move == Intent(move=(10**200, 0.0)).move == (1, 0)
    with pytest.raises(AttributeError):
        intent.jump = False


def test_a_small_move_is_a_slow_walk(hero):
    hero.step(Intent(move=(0.01, 0)), DT)
    assert hero.velocity == pytest.approx((0.05, 0, 0))


def test_contacts_are_the_wall_and_the_ground(hero):
    for _ in range(60):
        hero.step(Intent(move=(1, 0)), DT)
    wall, floor = hero.contacts
    assert (*wall.normal, wall.point.x) == pytest.approx((-1, 0, 0, 4))
    assert floor.body is hero.ground.body is hero.world.bodies[0]


def test_a_teleport_ends_all_motion(hero):
    hero.add_impulse((5, 5, 0))
    hero.teleport((-2, 0, -2))
    hero.step(Intent(), DT)
    assert hero.visual_position == pytest.approx((-2, 0.01, -2))
    assert (hero.grounded, hero.events) == (True, ())


@pytest.mark.parametrize("dt", [1e-300, 1e-9, 1, 3600])
def test_extreme_ticks_end_inside_the_walls(hero, dt):
    hero.world.add_box((0, 2.5, 0), (12, 1, 12))
    hero.settings = Settings(walk_speed=1e4, acceleration=1e9, air_acceleration=1e9)
    for tick in range(20):
        hero.step(Intent(move=(1, -0.3), jump=tick % 2), dt)
        assert max(map(abs, hero.position)) < 4


@pytest.mark.upright
def test_a_second_start_loads_the_compiled_code_from_disk():
    warm_up()
    code = "from surefoot.controller import warm_up; warm_up(print); print('ready')"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stdout == "ready\n", run.stderr  # Compiling would print its progress first.


def test_each_keeps_its_own_settings_while_others_come_and_go(hero):
    """Equal settings share a row of one table, which grows, and hands out again what is freed."""
    walkers = [Character(hero.world, Settings(walk_speed=0.1 * (n % 50))) for n in range(100)]
    del walkers[:25], walkers[25:60]
    for index, walker in enumerate(walkers[::2]):
        walker.settings = Settings(walk_speed=1 + index / 7)
    for walker in walkers:
        for _ in range(6):
            walker.step(Intent(move=(1, 0)), DT)
        assert walker.velocity.x == pytest.approx(walker.settings.walk_speed)
