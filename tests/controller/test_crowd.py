"""What a crowd promises beyond its members: the same bits however it is stepped, and its arrays."""

import copy
import pickle
import threading
import time
import tracemalloc

import numpy as np
import pytest

from surefoot.controller import Character, Crowd, Intent, Settings
from surefoot.world import World

DT = 1 / 60


def yard():
    world, (x, z) = World(), np.mgrid[:61, :61]
    world.add_height_field(0.4 * np.sin(x * 0.5) * np.cos(z * 0.4) - 0.4)
    world.add_stairs((3, -0.5, 0), steps=8, rise=0.2, run=0.3, width=4)
    world.add_box((-5, 0.5, 3), (3, 3, 3))
    world.add_box((0, 0, -5), (6, 0.5, 6), moving=True, name="deck")
    return world


def script(count, ticks, spread=12):
    """Starts, some of which coincide, and the arguments of each step."""
    rng = np.random.default_rng(count)
    starts = rng.uniform((-spread, 2, -spread), (spread, 2.5, spread), (count, 3))
    starts[: count // 10] = starts[0]
    turns = [(rng.normal(size=(count, 2)), *(rng.random((3, count)) < 0.2)) for _ in range(ticks)]
    return starts, [turns[tick // 15] for tick in range(ticks)]


def play(crowd, turns, order=slice(None)):
    deck = crowd.world.body("deck")
    for moves, *buttons in turns:
        deck.move_to(deck.position + (0.03, 0.004, 0))
        crowd.world.step(DT)
        crowd.step(moves[order], DT, *(each[order] for each in buttons))
    return np.hstack((crowd.positions, crowd.velocities, crowd.visual_positions))


def test_neither_order_nor_threads_change_a_bit():
    starts, turns = script(700, 90, spread=16)
    expected = play(Crowd(yard(), starts, threads=1), turns)
    for threads in (1, 2, 5):
        order = np.random.default_rng(threads).permutation(len(starts))
        found = play(Crowd(yard(), starts[order], threads=threads), turns, order)
        assert found.tobytes() == expected[order].tobytes()


def test_a_crowd_that_is_not_solid_moves_as_lone_characters_do():
    starts, turns = script(300, 75)
    crowd, world = Crowd(yard(), starts, solid=False, threads=3), yard()
    lone, deck = [Character(world, position=start) for start in starts], world.body("deck")
    for turn in turns:
        play(crowd, [turn])
        deck.move_to(deck.position + (0.03, 0.004, 0))
        world.step(DT)
        for hero, move, jump, sprint, crouch in zip(lone, *turn, strict=True):
            hero.step(Intent(move=move, jump=jump, sprint=sprint, crouch=crouch), DT)
    for plural, name in [
        ("positions", "position"), ("velocities", "velocity"),
        ("grounded", "grounded"), ("visual_positions", "visual_position"),
    ]:  # fmt: skip
        expected = np.array([getattr(hero, name) for hero in lone])
        assert getattr(crowd, plural).tobytes() == expected.tobytes()
        assert not getattr(crowd, plural).flags.writeable
    assert [member.events for member in crowd] == [hero.events for hero in lone]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_a_solid_crowd_goes_on_alike(duplicate):
    starts, turns = script(80, 90, spread=4)
    crowd = Crowd(yard(), starts)
    crowd[3].ignore(crowd.world.body("deck"))
    play(crowd, turns[:40])
    twin = duplicate(crowd)
    assert play(twin, turns[40:]).tobytes() == play(crowd, turns[40:]).tobytes()
    assert twin[0].body.character is twin[0]


def test_restored_members_push_as_they_did():
    starts, turns = script(80, 90, spread=4)
    crowd, other = Crowd(yard(), starts), Crowd(yard(), starts * 2)
    play(crowd, turns[:40])
    other.world.restore(crowd.world.snapshot().to_bytes())
    for member, twin in zip(crowd, other, strict=True):
        twin.restore(member.snapshot().to_bytes())
    assert play(other, turns[40:]).tobytes() == play(crowd, turns[40:]).tobytes()


def test_members_come_and_go():
    crowd = Crowd(yard(), [])
    crowd.step([], DT)
    members = [crowd.add((index, 9, 9), Settings(walk_speed=index)) for index in range(5)]
    crowd.step(np.zeros((5, 3)), DT)
    crowd.remove(members[1])
    place, last = members[1].position, crowd.add((7, 9, 9))
    crowd.step(np.zeros((5, 2)), DT)
    assert list(crowd) == [members[0], *members[2:], last]
    assert crowd.positions[:, 0].tolist() == [0, 2, 3, 4, 7]
    assert (members[1].position, members[1].body) == (place, None)
    crowd[1].teleport((8, 8, 8))
    assert crowd.positions[1].tolist() == [8, 8, 8]
    for stranger in (members[1], Character(World()), None):
        with pytest.raises(ValueError, match="member of this crowd"):
            crowd.remove(stranger)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"moves": [(0, 1), (np.nan, 0), (0, 1)]}, r"moves\[1\]"),
        ({"moves": np.array([(0, 1), (0, 1), (0, np.inf)])}, r"moves\[2\]"),
        ({"moves": [(0, 1), (0, 1), (0,)]}, r"moves\[2\]"),
        ({"moves": [(0, 1), (0, "a"), (0, 1)]}, r"moves\[1\]"),
        ({"moves": np.ones((3, 4))}, r"moves\[0\]"),
        ({"moves": np.ones((2, 2))}, "row 2 is missing"),
        ({"moves": None}, "moves"),
        ({"jump": [True, False]}, "jump"),
        ({"crouch": [0, 1, np.nan]}, r"crouch\[2\]"),
        ({"dt": -1}, "dt"),
    ],
)
def test_bad_input_is_named_and_nobody_moves(arguments, message):
    crowd = Crowd(World(), np.eye(3))
    with pytest.raises(ValueError, match=message):
        crowd.step(**{"moves": np.ones((3, 2)), "dt": DT} | arguments)
    assert (crowd.positions == np.eye(3)).all()


def test_bad_positions_leave_nobody_in_the_world():
    world = World()
    with pytest.raises(ValueError, match=r"positions\[1\]"):
        Crowd(world, [(0, 0, 0), (0, np.nan, 0)])
    assert world.bodies == ()


@pytest.mark.upright
def test_other_threads_run_during_a_step():
    from surefoot.controller.tick import tick
    from surefoot.world.jit.compiling import load

    crowd, seen = Crowd(yard(), script(2000, 1, spread=25)[0], threads=1), []
    load([tick])
    run, first = tick.run, crowd[0]

    def watched(*arguments):
        """A half-finished step can only be seen by a thread that runs in the middle of it."""
        heights = crowd.positions[:, 1]
        stepping = threading.Thread(target=run, args=arguments)
        stepping.start()
        while stepping.is_alive():
            seen.append(np.count_nonzero(crowd.positions[:, 1] != heights))
            time.sleep(0)

    tick.run = watched
    try:
        for _ in range(12):
            crowd.step(np.zeros((2000, 2)), 1e-3)
    finally:
        tick.run = run
    assert first.position.y < 2.5
    assert any(100 < count < 1500 for count in seen)


@pytest.mark.upright
def test_a_member_takes_under_four_kilobytes():
    world, starts = yard(), script(1000, 1, spread=25)[0]
    Crowd(yard(), starts[:2]).step(np.ones((2, 2)), DT)
    tracemalloc.start()
    crowd = Crowd(world, starts, threads=1)
    crowd.step(np.ones((1000, 2)), DT)
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used / len(crowd) < 4096
