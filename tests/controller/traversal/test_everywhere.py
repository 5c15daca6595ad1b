"""One trip through all the modes, which must go the same way however it is run."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from surefoot.controller import Character, Crowd, Intent, Settings
from surefoot.world import World

pytestmark = pytest.mark.upright
DT = 1 / 60
SETTINGS = Settings(ledge_hang=True, wall_jump=True, air_jumps=1)
# Each leg: the ticks, the move, the jump button, and the mode at its end.
TRIP = [
    (30, (0, 0, 1), False, "swimming"),
    (40, (0, 0, 1), False, "climbing"),
    (90, (0, 0, 1), False, "grounded"),
    (45, (0, 0, 1), True, "hanging"),
    (20, (1, 0, 0), False, "hanging"),
    (50, (0, 0, 0), True, "grounded"),
    (20, (0, 0, 1), False, "grounded"),
    (28, (0, 0, 1), True, "sliding"),
    (1, (0, 0, 0), False, "airborne"),
    (10, (0, 0, 0), True, "airborne"),
    (1, (0, 0, 0), False, "airborne"),
    (10, (0, 0, 0), True, "airborne"),
]
TICKS = [(move, jump) for ticks, move, jump, _ in TRIP for _ in range(ticks)]
START = (0, -1.3, 0)
UPRIGHT = Rotation.identity()


def harbour(turn=UPRIGHT, moving=False):
    world = World()
    for center, size, options in [
        ((0, -2, 0), (20, 4, 20), {"water": True}),
        ((0, -1, 13), (20, 6, 20), {}),
        ((0, 0, 3), (0.6, 4, 0.1), {"ladder": True}),
        ((0, 3.25, 10), (20, 2.5, 10), {}),
        ((0, 10, 12), (20, 20, 10), {}),
    ]:
        world.add_box(turn.apply(center), size, rotation=turn.as_quat(), moving=moving, **options)
    return world


def play(hero, ticks=TICKS, turn=UPRIGHT):
    log = []
    for move, jump in ticks:
        hero.step(Intent(move=turn.apply(move), jump=jump), DT)
        log.append(seen_of(hero))
    return log


def seen_of(hero):
    hold, wall = hero.hold, hero.wall
    points = hero.position, hold.point if hold else (0, 0, 0), wall.normal if wall else (0, 0, 0)
    return (hero.mode, hero.can_jump), tuple(map(tuple, points))


@pytest.fixture(scope="module")
def plain():
    return play(Character(harbour(), SETTINGS, position=START))


def test_the_trip_goes_through_every_mode(plain):
    ends = np.cumsum([ticks for ticks, *_ in TRIP]) - 1
    assert [plain[end][0][0] for end in ends] == [mode for *_, mode in TRIP]
    assert [plain[end][0][1] for end in ends[-4:]] == [True, True, True, False]


@pytest.mark.parametrize("seed", range(4))
def test_it_is_the_same_in_a_turned_world(plain, seed):
    turn = Rotation.random(rng=seed)
    hero = Character(harbour(turn), SETTINGS, position=turn.apply(START), up=turn.apply((0, 1, 0)))
    log = play(hero, turn=turn)
    assert [state for state, _ in log] == [state for state, _ in plain]
    points = turn.inv().apply(np.reshape([points for _, points in log], (-1, 3)))
    assert points == pytest.approx(np.reshape([points for _, points in plain], (-1, 3)), abs=1e-5)


@pytest.mark.parametrize("velocity", [(9, 0, 0), (0, 0, -12), (2, 6, 7), (0, -8, 0)])
def test_it_is_the_same_on_a_ship(velocity):
    """Both start on a deck, since a character that is put into water starts at rest."""
    trips = []
    for step in (np.zeros(3), np.multiply(velocity, DT)):
        world = harbour(moving=True)
        deck = world.add_box((0, -1.5, 0), (1, 1, 1), moving=True)
        hero, trip = Character(world, SETTINGS, position=(0, -0.99, 0)), []
        hero.step(Intent(), DT)
        for move, jump in [((0, 0, 0), False)] * 5 + TICKS[:10] * 2 + TICKS:
            for body in world.bodies:
                body.move_to(body.position + step)
            world.step(DT)
            hero.step(Intent(move=move, jump=jump), DT)
            trip.append((hero.mode, hero.position - deck.position))
        trips.append(list(zip(*trip, strict=True)))
    (modes, path), (modes_on_ship, path_on_ship) = trips
    assert modes_on_ship == modes and {"swimming", "climbing", "hanging", "sliding"} < set(modes)
    assert np.array(path_on_ship) == pytest.approx(np.array(path), abs=1e-4)


def test_it_is_the_same_for_a_member_of_a_crowd(plain):
    crowd = Crowd(harbour(), [START, (5, -1.3, 0)], SETTINGS)
    for (move, jump), expected in zip(TICKS, plain, strict=True):
        crowd.step([move, move], DT, jump=jump)
        assert seen_of(crowd[0]) == expected


def test_it_goes_on_from_stored_bytes_in_another_world(plain):
    hero = Character(harbour(), SETTINGS, position=START)
    for start in range(0, len(TICKS), 7):
        stored, hero = hero.snapshot().to_bytes(), Character(harbour(), SETTINGS)
        hero.restore(stored)
        assert play(hero, TICKS[start : start + 7]) == plain[start : start + 7]


@pytest.mark.parametrize(
    ("leg", "move", "sign"),
    [
        (0, (0, -1, 0), -1),
        (1, (0, 1, 0), 1),
        (1, (0, -1, 0), -1),
        (1, (0, -0.8, 0.6), -1),  # Looking down a ladder, and pressing forward.
        (1, (0, -0.3, 0.9), 1),
        (1, (0, 0.6, -0.8), -1),
    ],
)
def test_the_upward_part_of_a_move_counts_in_water_and_on_ladders(leg, move, sign):
    hero = Character(harbour(), SETTINGS, position=START)
    play(hero, TICKS[: sum(ticks for ticks, *_ in TRIP[: leg + 1])])
    play(hero, [(move, False)] * (5 if leg else 30))
    assert hero.velocity.y == pytest.approx(3 * sign * np.linalg.norm(move), abs=1e-6)


@pytest.mark.parametrize("leg", [0, 1, 3])
def test_a_follower_never_gets_inside_one_that_has_stopped(leg):
    ticks = TICKS[: sum(ticks for ticks, *_ in TRIP[: leg + 1]) + 20 * (leg == 1)]
    world = harbour()
    first = Character(world, SETTINGS, position=START, solid=True)
    play(first, ticks)
    second = Character(world, SETTINGS, position=np.subtract(START, (0.05, 0, 0.2)), solid=True)
    for move, jump in ticks + ticks[-1:] * 60:
        first.step(Intent(), DT)
        second.step(Intent(move=move, jump=jump), DT)
        x, y, z = second.position - first.position
        assert np.hypot(np.hypot(x, z), max(abs(y) - 1.2, 0)) > 0.6 - 0.005


@pytest.mark.parametrize("leg", [0, 1, 3])
def test_a_change_of_size_or_of_up_leaves_it_in_nothing(leg):
    hero = Character(harbour(), SETTINGS, position=START)
    play(hero, TICKS[: sum(ticks for ticks, *_ in TRIP[: leg + 1])])
    mode, rest = hero.mode, [((0, 0, 0), False)] * 10
    for radius, height in ((0.5, 2.2), (0.4, 1)):
        hero.settings = SETTINGS.replace(radius=radius, height=height)
        assert {state[0] for state, _ in play(hero, rest)} == {mode}
    hero.up = (0, -1, 0)
    play(hero, rest)
    ends = (hero.position + hero.up * level for level in (hero.radius, hero.height - hero.radius))
    assert hero.hold is None and not hero.world.overlap_capsule(*ends, hero.radius - 0.001)
