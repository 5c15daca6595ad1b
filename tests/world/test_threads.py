"""Several threads may query a world that does not change, each stepping its own characters."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from surefoot.controller import Character, Intent
from surefoot.world import World
from surefoot.world.jit import compiling

THREADS = 4


@pytest.fixture(autouse=True)
def _switch_threads_often():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def at_once(work):
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, range(THREADS)))


def test_each_thread_gets_the_answers_to_its_own_queries():
    world = World()
    # The larger piles have more contacts than the table first has room for.
    piles = [[world.add_box((9 * n, 0, 0), (1, 1, 1)) for _ in range(1 + 25 * n)] for n in range(4)]

    def count_wrong(n):
        pile, wrong = set(piles[n]), 0
        for _ in range(300):
            wrong += {each.body for each in world.overlap_sphere((9 * n, 0.6, 0), 0.3)} != pile
            wrong += world.raycast((9 * n, 5, 0), (0, -1, 0), 9).body not in pile
        return wrong

    assert at_once(count_wrong) == [0] * THREADS


def test_characters_stepped_at_once_move_as_they_do_in_turn():
    world = World()
    world.add_box((0, -0.5, 0), (40, 1, 40))
    world.add_stairs((0, 0, 1), steps=6, rise=0.2, run=0.3, width=3)

    def walk(hero, n):
        intent = Intent(move=(0.1 * n, 1))
        return [hero.step(intent, 1 / 60) or hero.position for _ in range(100)]

    heroes = [Character(world) for _ in range(THREADS)]
    assert at_once(lambda n: walk(heroes[n], n)) == [walk(Character(world), n) for n in range(4)]


def test_a_first_use_from_several_threads_compiles_once(monkeypatch):
    compiles, all_started = [], threading.Barrier(THREADS)

    def slow_compile(entry, counter):
        compiles.append(entry)
        threading.Event().wait(0.05)
        return b"machine code"

    monkeypatch.setattr(compiling, "_compile_and_save", slow_compile)
    monkeypatch.setattr(compiling, "load_function", lambda function, code: function)
    monkeypatch.setattr(compiling.config, "DISABLE_JIT", False)
    double = compiling.EntryPoint(lambda n: 2 * n)
    assert at_once(lambda n: 0 * all_started.wait() + double.run(n)) == [0, 2, 4, 6]
    assert len(compiles) == 1
