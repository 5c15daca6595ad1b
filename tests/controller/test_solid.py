"""Solid characters among each other. Most cases run both as lone characters and as a crowd."""

import numpy as np
import pytest
from course import toward
from scipy.spatial.distance import pdist

from surefoot.controller import Character, Crowd, Intent, Settings
from surefoot.world import World

APART = 0.61  # Two radii and a skin.
TOLERATED = 0.005


class Group:
    """Every run checks that nobody is crushed and, unless told not to, that none overlap."""

    def __init__(self, as_crowd, rate=60):
        self.world, self.dt, self.members = World(), 1 / rate, []
        self.world.add_box((0, -0.5, 0), (4000, 1, 4000))
        self.crowd = Crowd(self.world, []) if as_crowd else None

    def add(self, position, **changes):
        settings = Settings(**changes)
        if self.crowd is None:
            self.members.append(Character(self.world, settings, position=position, solid=True))
        else:
            self.members.append(self.crowd.add(position, settings))
        return self.members[-1]

    def run(self, seconds, moves=(0, 0), *, jump=False, crouch=False, apart=True, before=None):
        """The positions after each tick. `moves` may be a function of the positions."""
        count, path = len(self.members), [np.array([each.position for each in self.members])]
        jump, crouch = np.broadcast_to(jump, count), np.broadcast_to(crouch, count)
        for _ in range(round(seconds / self.dt)):
            if before:
                before()
            self.world.step(self.dt)
            now = np.broadcast_to(moves(path[-1]) if callable(moves) else moves, (count, 2))
            if self.crowd is None:
                for each, move, jumps, ducks in zip(self.members, now, jump, crouch, strict=True):
                    each.step(Intent(move=move, jump=jumps, crouch=ducks), self.dt)
            else:
                self.crowd.step(now, self.dt, jump=jump, crouch=crouch)
            path.append(np.array([each.position for each in self.members]))
            assert not any(e.kind == "crushed" for each in self.members for e in each.events)
            assert not apart or self.overlap() < TOLERATED
        return np.array(path[1:])

    def overlap(self):
        feet = np.array([each.position for each in self.members])
        radius, height = np.array([(each.radius, each.height) for each in self.members]).T
        low, high = feet[:, 1] + radius, feet[:, 1] + height - radius
        a, b = np.triu_indices(len(feet), 1)
        rise = np.maximum(np.maximum(low[a] - high[b], low[b] - high[a]), 0)
        return (radius[a] + radius[b] - np.hypot(pdist(feet[:, ::2]), rise)).max()


@pytest.fixture(params=["lone", "crowd"])
def make(request):
    return lambda rate=60: Group(request.param == "crowd", rate)


def ahead(degrees, distance):
    x, z = toward(degrees)
    return x * distance, 0, z * distance


@pytest.mark.parametrize(("rate", "heading"), [(30, 0), (60, 37), (144, 217)])
@pytest.mark.parametrize("speed", [0.3, 5, 40, 600])
def test_head_on_both_come_to_rest(make, rate, heading, speed):
    group, forward = make(rate), np.array(toward(heading))
    for distance in (0, 0.7 + speed / 3):
        group.add(ahead(heading, distance), walk_speed=speed, acceleration=speed * 20)
    path = group.run(6, [forward, -forward])
    assert ((path[:, 1, ::2] - path[:, 0, ::2]) @ forward).min() == pytest.approx(APART, abs=1e-5)
    assert np.ptp(path[rate:], axis=0).max() < 1e-6
    assert max(each.velocity.length() for each in group.members) < 1e-6


def test_one_that_stands_up_and_sprints_in_one_tick_is_still_blocked(make):
    for gap in np.linspace(0.7, 1.6, 10):
        group = make(30)
        group.add((0, 0, 0), walk_speed=25, acceleration=1000)
        group.add((0, 0, gap), mass=1e9)
        group.run(0.1, crouch=[True, False])
        assert group.run(1 / 30, [(0, 1), (0, 0)])[0, 0, 2] < gap - APART + 1e-6


def test_a_glancing_contact_slides_past(make):
    group = make()
    walker, post = group.add((0.4, 0, 0)), group.add((0, 0, 3), mass=1e9)
    path = group.run(1.5, [(0, 1), (0, 0)])
    assert walker.position.z > 6.5
    assert APART - 1e-6 <= walker.position.x < 0.9
    assert np.diff(path[:, 0, 2]).min() > 0
    assert (post.position - (0, 0.01, 3)).length() < 1e-4


@pytest.mark.parametrize("heading", [0, 37, 180])
@pytest.mark.parametrize(("mass", "resists"), [(700, True), (700, False), (70, False), (7, False)])
def test_pushing_is_shared_by_mass(make, heading, mass, resists):
    group, forward = make(), np.array(toward(heading))
    group.add((0, 0, 0), mass=mass)
    group.add(ahead(heading, 1))
    path = group.run(4, [forward, -forward * resists])
    speeds = np.diff(path[60:, :, ::2] @ forward, axis=0) * 60
    assert speeds.mean(axis=0) == pytest.approx((5 * mass - 5 * 70 * resists) / (mass + 70), 0.02)
    assert speeds.min() >= 0


def test_a_heavy_one_pushes_a_whole_queue(make):
    group = make()
    heavy = group.add((0, 0, 0), mass=700)
    for place in (1, 2, 3):
        group.add((0, 0, place))
    group.run(3, [(0, 1), (0, 0), (0, 0), (0, 0)])
    assert heavy.position.z > 9


def test_nobody_is_pushed_into_a_wall(make):
    group = make()
    group.world.add_mesh([(-9, -1, 3), (9, -1, 3), (0, 20, 3)], [(0, 1, 2)])
    group.add((0, 0, 0), mass=1e6, walk_speed=30)
    group.add((0, 0, 1))
    path = group.run(2, [(0, 1), (0, 0)])
    assert path[-1, :, 2] == pytest.approx([2.69 - APART, 2.69], abs=1e-5)
    assert np.ptp(path[60:], axis=0).max() < 1e-6


@pytest.mark.parametrize("offset", [0, 1e-4, 0.2])
def test_one_that_lands_on_a_head_slides_off(make, offset):
    group = make()
    below, above = group.add((0, 0, 0)), group.add((offset, 3, 0))
    for _ in range(90):
        group.run(1 / 60)
        assert not above.grounded or above.position.y < 0.02
    assert above.grounded
    assert (below.position - (0, 0.01, 0)).length() < 1e-9


def test_one_that_lands_among_heads_reaches_the_floor(make):
    group = make()
    for degrees in (0, 120, 240):
        group.add(ahead(degrees, 0.36))
    above = group.add((0, 2.5, 0))
    group.run(3)
    assert above.grounded


@pytest.mark.parametrize("jump", [False, True])
def test_nobody_steps_or_mantles_onto_a_neighbour(make, jump):
    group = make()
    climber = group.add(
        (0, 0, 0), step_height=1.2, max_slope=85, ledge_max_slope=85, jump_height=0.3
    )
    group.add((0, 0, 1), height=1.0, mass=1e9)
    for _ in range(120):
        group.run(1 / 60, [(0, 1), (0, 0)], jump=[jump, False])
        assert climber.mode != "mantling"
        assert not climber.grounded or climber.position.y < 0.02
    assert climber.position.z < 1


def test_a_mantle_does_not_end_inside_someone(make):
    group = make()
    group.world.add_box((0, 1, 3), (9, 2, 4))
    climber = group.add((0, 0, 0))
    group.add((0, 2, 1.5), mass=1e9)
    group.run(2, [(0, 1), (0, 0)], jump=[True, False])
    assert climber.position.y < 1.5


@pytest.mark.parametrize("rate", [30, 60])
@pytest.mark.parametrize("count", [2, 10, 100])
def test_those_started_at_one_point_part_and_gain_no_speed(make, rate, count):
    group = make(rate)
    for _ in range(count):
        group.add((3, 0, 4))
    for _ in range(rate):
        group.run(1 / rate, apart=False)
        assert max(each.velocity.length() for each in group.members) == 0
    path = group.run(1)
    assert np.abs(path[-1] - (3, 0, 4)).max() < 0.7 * count**0.5
    assert np.ptp(path[-5:], axis=0).max() < 1e-3


def test_two_in_a_corner_part(make):
    group = make()
    group.world.add_box((-0.81, 1, 0), (1, 2, 9))
    group.world.add_box((0, 1, -0.81), (9, 2, 1))
    group.add((0, 0, 0)), group.add((0, 0, 0))
    assert group.run(0.5, apart=False).min() > -1e-6
    group.run(0.1)


def test_one_teleported_into_a_packed_crowd_gets_room(make):
    group = make()
    for x, z in np.ndindex(7, 7):
        group.add((x * 0.62, 0, z * 0.62))
    group.add((20, 0, 0)).teleport((1.9, 0, 2))
    group.run(1, apart=False)
    group.run(0.1)
    assert max(each.velocity.length() for each in group.members) == 0


@pytest.mark.parametrize(
    ("rate", "width", "aim", "masses"),
    [(60, 1.8, 0.5, [70]), (30, 1.86, 0, [70]), (30, 1.8, 3, [70]), (60, 1.8, 1, [20, 70, 700])],
)
def test_a_hundred_get_through_a_door(rate, width, aim, masses):
    group, rng = Group(True, rate), np.random.default_rng(rate)
    for side in (-1, 1):
        group.world.add_box((side * (width / 2 + 20), 1.5, 0), (40, 3, 0.4))
    for x, z in np.ndindex(10, 10):
        group.add(
            (x * 0.8 - 3.6 + rng.uniform(-0.05, 0.05), 0, -2 - z * 0.8), mass=rng.choice(masses)
        )

    def to_the_door(feet):
        way = (0, aim) - feet[:, ::2]
        way[feet[:, 2] > -0.1] = 0, 1
        return way / np.linalg.norm(way, axis=1, keepdims=True)

    for _ in range(25):
        if (last := group.run(1, to_the_door)[-1, :, 2].min()) > 0.5:
            break
    assert last > 0.5


def test_it_stays_crouched_under_another(make):
    group = make()
    for x, z in ((0.82, 0), (-0.82, 0), (0, 0.82), (0, -0.82)):  # A shaft, so that none slips off.
        group.world.add_box((x, 3, z), (1, 6, 1))
    below, above = group.add((0, 0, 0)), group.add((0, 2, 0))
    group.run(1, crouch=[True, False])
    group.run(1)
    assert below.crouched
    above.teleport((9, 0, 0))
    group.run(0.1)
    assert not below.crouched


@pytest.mark.parametrize("velocity", [(30, 0, 0), (-8, 0, 3), (0, 6, 0)])
@pytest.mark.parametrize("jump", [False, True])
def test_neighbours_ride_a_fast_deck_undisturbed(make, velocity, jump):
    group = make()
    deck = group.world.add_box((0, 4.5, 0), (9, 1, 9), moving=True)
    for x, z in np.ndindex(3, 2):
        group.add((x * 0.62, 5, z * 0.62))
    start = group.run(0.1)[-1] - deck.position

    def move_deck():
        deck.move_to(deck.position + np.multiply(velocity, group.dt))

    group.run(0.2, before=move_deck)
    end = group.run(1.5, jump=[jump, False] * 3, before=move_deck)[-1] - deck.position
    assert end == pytest.approx(start, abs=1e-6)


def test_a_moving_wall_sweeps_a_queue_along_and_crushes_nobody(make):
    group = make()
    wall = group.world.add_box((-1, 1, 0), (1, 2, 9), moving=True)
    for place in range(4):
        group.add((place * 0.7, 0, 0))
    group.run(3, apart=False, before=lambda: wall.move_to(wall.position + (2 / 60, 0, 0)))
    assert min(each.position.x for each in group.members) > wall.position.x + 0.8
    group.run(0.3, apart=False)
    group.run(0.1)


def test_a_lone_character_and_a_crowd_block_each_other():
    world = Group(False).world
    hero, crowd = Character(world, solid=True), Crowd(world, [(0, 0, 3)])
    ghost = Character(world, position=(0, 0, -1))
    for _ in range(120):
        hero.step(Intent(move=(0, 1)), 1 / 60)
        ghost.step(Intent(move=(0, 1)), 1 / 60)
        crowd.step([(0, -1)], 1 / 60)
    assert crowd[0].position.z - hero.position.z == pytest.approx(APART)
    assert crowd[0].body in [contact.body for contact in hero.contacts]
    assert ghost.body is None
    assert ghost.position.z > 8


def test_queries_hit_the_body_until_it_is_removed():
    group = Group(False)
    world, hero, other = group.world, group.add((0, 0, 0)), group.add((0, 0, 20))
    group.run(1, [(0, 1), (0, 0)])
    eye = hero.position + (0, 1.6, 0)
    hit = world.raycast((-5, 1, hero.position.z), (1, 0, 0), 9)
    assert (hit.body, hit.body.character, hit.distance) == (hero.body, hero, pytest.approx(4.7))
    assert hero.body.position == hero.position
    assert world.raycast(eye, (0, 0, 1), 1e6).body is other.body
    assert world.raycast(eye, (0, 0, 1), 1e6, mask=2) is None
    assert [contact.body for contact in world.overlap_sphere(eye, 0.1)] == [hero.body]
    with pytest.raises(ValueError, match="character's body"):
        hero.body.teleport((0, 0, 0))

    snapshot = other.snapshot()
    world.remove(other.body)
    other.teleport((0, 0, 6))
    assert (other.body, world.raycast(eye, (0, 0, 1), 99)) == (None, None)
    assert group.run(1, [(0, 1), (0, 0)], apart=False)[-1, :, 2] == pytest.approx([9.8, 6], abs=0.1)
    other.restore(snapshot)
    assert world.raycast(eye + (0, 0, 9), (0, 0, 1), 99).body is other.body


def test_only_the_one_that_ignores_a_body_passes_through_it(make):
    group = make()
    gate = group.world.add_box((0, 1, 2), (9, 2, 0.2))
    ghost, other, friend = group.add((0, 0, 0)), group.add((2, 0, 0)), group.add((0, 0, 3))
    ghost.ignore(gate)
    ghost.ignore(friend.body)
    end = group.run(1, [(0, 1), (0, 1), (0, 0)], apart=False)[-1, :, 2]
    assert end == pytest.approx([4.8, 1.59, 3], abs=0.01)
    ghost.ignore(gate, False)
    group.run(2, [(0, -1), (0, 0), (0, 0)], apart=False)
    assert ghost.position.z == pytest.approx(2.41)
    with pytest.raises(ValueError, match="in this world"):
        other.ignore(World().add_box((0, 0, 0), (1, 1, 1)))


def test_a_deck_that_carries_a_queue_into_a_wall_leaves_them_apart(make):
    group = make()
    deck = group.world.add_box((0, 0.5, 0), (40, 1, 9), moving=True)
    group.world.add_box((3, 2.1, 0), (1, 2, 9))
    for place in range(4):
        group.add((-0.8 * place, 1, 0))
    path = group.run(3, before=lambda: deck.move_to(deck.position + (2 / 60, 0, 0)))
    assert path[-1, :, 0] == pytest.approx(2.19 - APART * np.arange(4), abs=0.1)
