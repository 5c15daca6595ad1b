"""Assigning an up, and what follows from it. conftest.py runs all other tests with any up too."""

import copy
import math
import pickle

import numpy as np
import pytest
from course import HEIGHT, RADIUS, REACH, SKIN
from oracle import overlap_of, world_triangles
from scipy.spatial.transform import Rotation

from surefoot.controller import Character, Crowd, Intent, Settings
from surefoot.world import Vec3, World

pytestmark = pytest.mark.upright
DT = 1 / 60
FLOATING = Intent(gravity_scale=0)
UPS = [(0, 0, 1), (1, 0, 0), (0, -1, 0), (0.6, -0.48, 0.64)]


def room(width=20, height=20, depth=20):
    """Its floor is at 0, and its walls are single faces, which are the easiest to get through."""
    world = World()
    corners = world_triangles(World().add_box((0, height / 2, 0), (width, height, depth)))
    world.add_mesh(corners.reshape(-1, 3)[::-1], np.arange(36).reshape(-1, 3))
    return world


def run(hero, ticks, intent=None):
    """Checks on every tick that the capsule is in nothing."""
    level = [world_triangles(body) for body in hero.world.bodies if not body.character]
    for _ in range(ticks):
        hero.world.step(DT)
        hero.step(intent or Intent(), DT)
        assert not level or overlap_of(hero, np.vstack(level)) < 1e-6


def center_of(hero):
    return hero.position + hero.up * (hero.height / 2)


def seen_up(hero):
    return Rotation.from_quat(hero.visual_rotation).apply((0, 1, 0))


@pytest.mark.parametrize("up", UPS)
def test_a_new_character_has_its_feet_and_its_up_as_given(up):
    hero = Character(World(), position=(3.1, 4.2, 5.3), up=np.multiply(up, 7))
    turn = Rotation.from_quat(hero.rotation)
    assert hero.position == hero.visual_position == (3.1, 4.2, 5.3)
    assert hero.up == pytest.approx(up) == turn.apply((0, 1, 0))
    assert turn.magnitude() == pytest.approx(math.acos(up[1]))
    assert hero.visual_rotation == hero.rotation
    run(hero, 30)
    assert hero.velocity.normalized() == pytest.approx(-hero.up)


@pytest.mark.parametrize("up", [(0, 0, 0), (0, 1), (0, math.nan, 0), "up", None])
def test_a_bad_up_is_named_and_changes_nothing(up):
    world = World()
    hero = Character(world)
    before = hero.snapshot()
    for call in (
        lambda: setattr(hero, "up", up),
        lambda: Character(world, up=up, solid=True),
        lambda: Crowd(world, [(0, 0, 0)], up=up),
    ):
        with pytest.raises(ValueError, match=r"^up must be"):
            call()
    assert (hero.snapshot(), world.bodies) == (before, ())


@pytest.mark.parametrize("up", UPS)
def test_it_turns_about_its_centre_and_keeps_its_momentum(up):
    hero = Character(World(), position=(100, 0, -50))
    hero.velocity, hero.up = (1, 2, 3), up
    start = center_of(hero)
    run(hero, 1, FLOATING)
    assert hero.up == pytest.approx(up, abs=1e-15)
    assert hero.velocity == pytest.approx((1, 2, 3))
    assert center_of(hero) == pytest.approx(start + Vec3(1, 2, 3) * DT)


def test_the_rotation_is_carried_by_shortest_arcs():
    """Round an eighth of the sphere, which turns the heading by its area: a quarter turn."""
    hero = Character(World())
    for up in ((1, 0, 0), (0, 0, 1), (0, 1, 0)):
        hero.up = up
        run(hero, 1, FLOATING)
    assert Rotation.from_quat(hero.rotation).apply((0, 0, 1)) == pytest.approx((-1, 0, 0))
    hero.teleport((1, 2, 3))
    assert (
        hero.snapshot().to_bytes() == Character(World(), position=(1, 2, 3)).snapshot().to_bytes()
    )


@pytest.mark.parametrize("heading", [(0, 1), (0.6, -0.8)])
def test_up_reverses_and_it_walks_on_the_ceiling(heading):
    hero = Character(room(height=4))
    run(hero, 5)
    hero.up = (0, -1, 0)
    run(hero, 1, Intent(jump=True))
    assert (hero.up, hero.events, hero.mode) == ((0, -1, 0), (), "airborne")
    run(hero, 60, Intent(move=heading))
    assert hero.position.y == pytest.approx(4 - SKIN)
    assert hero.ground.normal == pytest.approx((0, -1, 0))
    assert hero.velocity == pytest.approx((-5 * heading[0], 0, 5 * heading[1]))  # It has rolled.
    hero.up = (0, 1, 0)
    run(hero, 60, Intent(move=heading))
    assert hero.velocity == pytest.approx((5 * heading[0], 0, 5 * heading[1]))


def test_it_turns_onto_a_wall_that_it_touches():
    hero = Character(room(), position=(9, 0, 9))
    run(hero, 40, Intent(move=(1, 1)))
    hero.up = (-1, 0, 0)
    run(hero, 30, Intent(move=(0, 1, 0)))
    assert (hero.up, hero.grounded) == ((-1, 0, 0), True)
    assert hero.position.x == pytest.approx(10 - SKIN)
    assert hero.velocity == pytest.approx((0, 5, 0))


@pytest.mark.parametrize("degrees", [0, 37, 90])
def test_it_turns_over_along_a_narrow_corridor(degrees):
    world, turn = World(), Rotation.from_euler("y", degrees, degrees=True)
    for side in (-0.9, 0.9):
        world.add_box(turn.apply((side, 0, 0)), (1, 20, 20), rotation=turn.as_quat())
    hero = Character(world)
    hero.up = (0, -1, 0)
    run(hero, 1, FLOATING)
    assert hero.up == (0, -1, 0)


@pytest.mark.parametrize("up", [(1, 0, 0), (0, -1, 0)])
def test_with_no_room_it_waits_until_there_is(up):
    world = World()
    world.add_box((0, -0.5, 0), (40, 1, 40))
    places = ((0.9, 0), (-0.9, 0), (0, 0.9), (0, -0.9))
    walls = [world.add_box((x, 3, z), (1, 6, 1)) for x, z in places]
    hero = Character(world)
    hero.up = up
    run(hero, 30)
    held = hero.position, hero.up
    run(hero, 30)
    assert (hero.position, hero.up, hero.grounded) == (*held, True)
    # A part of the way is taken, but not of the way to the opposite, which has no one direction.
    most = math.asin((0.8 - 2 * REACH) / (HEIGHT - 2 * RADIUS)) * up[0]
    assert most - math.radians(5) < math.asin(hero.up.x) <= most
    for wall in walls:
        world.remove(wall)
    run(hero, 1)
    assert hero.up == up


def test_a_needle_turns_over_in_several_steps():
    hero = Character(World(), Settings(radius=0.01, height=10))
    hero.up = (0, -1, 0)
    run(hero, 20, FLOATING)
    assert hero.up == (0, -1, 0)


def test_ground_that_a_small_turn_makes_too_steep_leaves_coyote_time():
    hero = Character(room(), Settings(max_slope=5))
    run(hero, 2)
    hero.up = (0.2, 1, 0)
    run(hero, 2)
    assert (hero.grounded, hero.can_jump) == (False, True)


def test_a_big_turn_lets_go_of_a_ledge():
    world = room()
    world.add_box((0, 1, 3), (9, 2, 4))
    hero = Character(world)
    while hero.mode != "mantling":
        run(hero, 1, Intent(move=(0, 1), jump=True))
    hero.up = (1, 0, 0)
    run(hero, 1)
    assert (hero.mode, hero.mantle, hero.up) == ("airborne", None, (1, 0, 0))


def test_an_up_that_changes_a_little_leaves_it_standing_on_the_spot():
    hero = Character(room())
    run(hero, 2)
    for degrees in range(40):
        hero.up = (math.sin(math.radians(degrees)), math.cos(math.radians(degrees)), 0)
        run(hero, 1)
        assert (hero.grounded, hero.events) == (True, ())
        assert hero.position + hero.up * RADIUS == pytest.approx((0, REACH, 0), abs=1e-9)
        assert hero.visual_rotation == hero.rotation


@pytest.mark.parametrize("rate", [30, 60, 240])
@pytest.mark.parametrize("up", UPS)
def test_what_is_drawn_swings_smoothly_about_the_centre(up, rate):
    hero = Character(World())
    hero.up, ups = up, [seen_up(hero)]
    for _ in range(3 * rate):
        hero.step(FLOATING, 1 / rate)
        ups.append(seen_up(hero))
        drawn_center = hero.visual_position + ups[-1] * hero.visual_height / 2
        assert drawn_center == pytest.approx((0, HEIGHT / 2, 0), abs=1e-9)
    speeds = np.degrees(np.linalg.norm(np.diff(ups, axis=0), axis=1)) * rate
    assert speeds.max() < 540
    assert speeds[0] < speeds.max() / 2
    assert np.dot(ups[rate], up) > math.cos(math.radians(1))
    assert (hero.visual_rotation, hero.visual_position) == (hero.rotation, hero.position)


@pytest.mark.parametrize("up", [(0, 1, 0), *UPS])
@pytest.mark.parametrize("size", [0.5, 1, 30])
def test_a_move_in_the_world_counts_without_its_part_along_up(up, size):
    hero = Character(World(), Settings(air_acceleration=1e4), up=up)
    level = Rotation.from_quat(hero.rotation).apply((0.6, 0, -0.8))
    run(hero, 1, FLOATING.replace(move=np.multiply(up, 3)))
    assert hero.velocity == (0, 0, 0)
    run(hero, 1, FLOATING.replace(move=level * size + np.multiply(up, 3)))
    assert hero.velocity == pytest.approx(level * 5 * min(size, 1))


def test_a_move_of_three_numbers_is_a_value_and_with_the_default_up_has_the_bits_of_two():
    intent = Intent(move=np.array((3, 7, -1)))
    assert intent.move == (3, 7, -1)
    assert intent.replace(jump=False) == intent != Intent(move=(3, 0, -1))
    heroes = Character(room()), Character(room())
    run(heroes[0], 20, intent)
    run(heroes[1], 20, Intent(move=(3, -1)))
    assert heroes[0].position == heroes[1].position


@pytest.mark.parametrize("up", UPS)
def test_only_an_impulse_along_up_leaves_the_ground(up):
    world = World()
    hero = Character(world, up=up)
    world.add_box(np.multiply(up, -0.5), (40, 1, 40), rotation=hero.rotation)
    run(hero, 2)
    for angle in range(12):
        hero.add_impulse(Rotation.from_quat(hero.rotation).apply((np.sin(angle), 0, np.cos(angle))))
        hero.velocity = hero.velocity * 1.5
        assert hero.grounded
    hero.add_impulse(np.multiply(up, 0.1))
    assert not hero.grounded


@pytest.mark.parametrize("first_up", [(0, 1, 0), *UPS[:2]])
def test_characters_with_different_ups_block_each_other(first_up):
    """The first character decides how the world files them all, which must not show."""
    world = World()
    Crowd(world, [(x, 50, 50) for x in range(200)], up=first_up)
    post = Character(world, Settings(height=12), solid=True)
    flier = Character(world, position=(-0.9, 11, -3), up=(1, 0, 0), solid=True)
    flier.velocity = (0, 0, 6)
    run(flier, 60, FLOATING)
    assert flier.position == pytest.approx((-0.9, 11, -2 * RADIUS - SKIN))
    assert world.raycast((5, 11.5, 0), (-1, 0, 0), 5).body is post.body


def test_queries_hit_the_turned_capsule():
    world = World()
    hero = Character(world, position=(0, -HEIGHT / 2, 0), solid=True)
    for x in range(20):  # So many that a query looks only at the cells near it.
        Character(world, position=(x, 0, 50), solid=True)
    hero.settings = Settings(height=12)
    hero.up = (1, 0, 0)
    run(hero, 3, FLOATING)
    head = hero.position + (12 - RADIUS, 0, 0)
    hit = world.raycast(head + (0, 5, 0), (0, -1, 0), 9)
    assert (hit.body, hit.distance) == (hero.body, pytest.approx(5 - RADIUS))
    assert [contact.body for contact in world.overlap_sphere(head, 0.1)] == [hero.body]
    corners = world_triangles(hero.body).reshape(-1, 3) - hero.position
    assert (corners[:, 0].min(), corners[:, 0].max()) == pytest.approx((0, 12), abs=1e-9)


@pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda hero: pickle.loads(pickle.dumps(hero)), "snapshot", "bytes"],
)
def test_a_turn_that_is_under_way_is_saved(duplicate):
    hero = Character(room(), solid=True, up=(0, 0.8, 0.6))
    hero.up = (1, 0, 0)
    run(hero, 4, Intent(move=(1, 0)))
    hero.up = (0, -1, 0)
    if callable(duplicate):
        twin = duplicate(hero)
    else:
        twin = Character(room(), solid=True)
        twin.restore(hero.snapshot() if duplicate == "snapshot" else hero.snapshot().to_bytes())
    assert twin.body.rotation == hero.rotation
    for each in (hero, twin):
        run(each, 20, Intent(move=(0, 1)))
    for name in ("position", "velocity", "up", "rotation", "visual_position", "visual_rotation"):
        assert getattr(twin, name) == getattr(hero, name)
