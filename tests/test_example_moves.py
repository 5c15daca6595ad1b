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


def test_a_double_jump_is_two_jumps_and_never_three(world):
    hero = Character(world)
    press = [Intent(jump=True)] * 41 + [Intent()]  # Held until the peak.
    path = play(MOVES["DoubleJump"](), hero, [Intent(), *press * 3])
    assert max(position.y for position in path) == pytest.approx(2.41, abs=0.01)


def test_wall_jumps_climb_a_shaft(world):
    for x in (-1.5, 1.5):
        world.add_box((x, 15, 0), (1, 30, 4))
    hero, kick, side, jump = Character(world), MOVES["WallJump"](), 1, True
    for _ in range(360):
        at_wall = any(contact.normal.x * side < -0.9 for contact in hero.contacts)
        side, jump = (-side if at_wall and not jump else side), not (at_wall and jump)
        list(play(kick, hero, [Intent(move=(side, 0), jump=jump)]))
    assert hero.position.y > 5 * hero.settings.jump_height


def test_the_example_runs(capsys):
    MOVES["main"]()
    names = [line.split(":")[0] for line in capsys.readouterr().out.splitlines()]
    assert names == ["Dash", "DoubleJump", "WallJump"]
