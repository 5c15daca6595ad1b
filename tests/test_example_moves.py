import runpy
from pathlib import Path

import pytest

from surefoot.controller import Character, Intent
from surefoot.world import World

MOVES = runpy.run_path(str(Path(__file__).parents[1] / "examples" / "moves.py"))
DT = 1 / 120


def play(move, hero, intents):
    for intent in intents:
        hero.step(move.apply(hero, intent, DT), DT)
        yield hero.position


@pytest.fixture
def world():
    world = World()
    world.add_box((0, -0.5, 0), (40, 1, 40))
    return world


@pytest.mark.parametrize("height", [0.01, 5])
def test_a_dash_goes_straight_for_its_time(world, height):
    hero, dash = Character(world, position=(0, height, 0)), MOVES["Dash"](speed=20, seconds=0.25)
    dash.start(hero, (1, 0))
    path = list(play(dash, hero, [Intent(move=(0, 1))] * 31))
    assert path[29] == pytest.approx((5, height, 0))
    assert hero.velocity.x == pytest.approx(5, abs=0.5)


def test_a_stomp_plunges_straight_down_and_bounces_once(world):
    hero, stomp = Character(world, position=(0, 10, 0)), MOVES["Stomp"](speed=20, bounce=3)
    down = list(play(stomp, hero, [Intent(move=(1, 0), crouch=True)] * 30))
    assert down[-1] == pytest.approx((0, 5, 0))
    heights = [position.y for position in play(stomp, hero, [Intent()] * 200)]
    assert max(heights[40:]) == pytest.approx(3.01, abs=0.01) and hero.grounded


def test_the_example_runs(capsys):
    MOVES["main"]()
    names = [line.split(":")[0] for line in capsys.readouterr().out.splitlines()]
    assert names == ["Dash", "Stomp"]
