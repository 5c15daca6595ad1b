"""The prefab jumps as the stock controller does, or as its settings say."""

import math

import pytest
from frames import advance
from ursina import destroy
from ursina_game import JUMP_GRAVITY, JUMP_RISE, SKIN, box, floor, game, near, standing, stock_kind  # noqa: F401

from surefoot.controller import Character, Settings
from surefoot.viewer.player.first_person import FirstPerson
from surefoot.viewer.prefab import FirstPersonController
from surefoot.world import World

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811


def tapped_jump(game, player):
    """The height after each frame in the air."""
    start, arc = player.y, []
    game.keys("space", "space up")
    while len(arc) < 3 or not player.grounded:  # The stock one may land as it takes off.
        game.frame()
        arc.append(player.y - start)
    return arc


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"jump_height": 1},
        {"jump_height": 4},
        {"gravity": 0.2},
        {"gravity": 2},
        {"jump_up_duration": 0.2},
        {"fall_after": 0.6},
        {"jump_up_duration": 1, "fall_after": 1},
    ],
    ids=str,
)
@pytest.mark.parametrize("drop", [0, 3, 12])
def test_a_tap_jumps_for_as_long_as_the_stock_one(game, stock_kind, options, drop):
    floor(top=-drop)
    arcs = []
    for kind in (stock_kind, FirstPersonController):
        perch, player = box(y=-0.5), kind(**options)
        game.play(0.1)
        destroy(perch)
        arcs.append(tapped_jump(game, player))
        player.enabled = False
    stock, ours = arcs
    assert len(ours) == pytest.approx(len(stock), abs=2, rel=0.03)
    assert max(ours) == near(options.get("jump_height", 2), 0.01)


def test_the_jump_is_a_smooth_arc(game):
    arc = tapped_jump(game, standing(game))
    triples = zip(arc[1:], arc[2:], arc[3:], strict=False)
    pulls = [(2 * middle - before - after) * 60**2 for before, middle, after in triples]
    assert min(pulls[:-1]) > 25 - 0.1 and max(pulls) == near(JUMP_GRAVITY, 0.1)


def test_after_a_jump_it_falls_off_an_edge_at_the_stock_rate(game):
    ground, player = floor(), FirstPersonController()
    game.play(0.1)
    tapped_jump(game, player)
    destroy(ground)
    speeds = game.play(0.2, watch=lambda: player.character.velocity.y)
    assert (speeds[1] - speeds[-1]) * 60 / 10 == near(25)


def test_with_settings_their_gravity_times_the_jump(game):
    arc = tapped_jump(game, standing(game, settings=Settings(jump_cut=1), jump_height=2.5))
    assert max(arc) == near(2.5, 0.01) and len(arc) == near(60, 1)


@pytest.mark.parametrize("held", [0.1, 1])
def test_the_jump_arc_is_the_playgrounds(game, held):
    settings = Settings(jump_height=1.5, gravity=17, fall_gravity_scale=1.4)
    player = standing(game, settings=settings)
    assert player.character.settings == settings
    world = World()
    world.add_box((0, -0.5, 0), (200, 1, 200))
    hero = Character(world, settings, position=player.character.position)
    playground = FirstPerson(world, hero)
    advance(playground, 0.1, hero.step)
    heights = []
    for events, seconds in ((("space", "w"), held), (("space up",), 1)):
        for event in events:
            game.keys(event)
            playground.keys.handle(event)
        for _ in range(round(seconds * 60)):
            game.frame()
            advance(playground, 1 / 60, hero.step)
            assert tuple(player.position) == near(playground.view().feet, 1e-5)
            heights.append(player.y)
    assert (max(heights) > 1.49) == (held == 1) and max(heights) > 0.5


def test_letting_go_stops_it_in_the_air_but_an_impulse_is_kept(game):
    player = standing(game)
    game.keys("w", "space")
    game.play(0.1)
    game.keys("w up")
    game.play(0.05)
    assert player.character.velocity.z == near(0)
    player.character.add_impulse((3, 0, 0))
    game.play(0.1)
    assert player.character.velocity.x == near(3)


def test_a_subclass_made_for_the_stock_one_can_double_jump_and_time_its_fall(game):
    class Player(FirstPersonController):
        def __init__(self):
            super().__init__()
            self.settings, self.keys, self.falls = "its own", 3, []

        def jump(self):
            self.grounded = True
            super().jump()

        def land(self):
            self.falls.append(self.air_time)
            super().land()

    player = standing(game, Player)
    game.keys("space", "space up")
    game.play(JUMP_RISE)
    game.keys("space", "space up")
    assert max(game.play(2, watch=lambda: player.y)) == near(4 + SKIN, 0.02)
    second_jump = math.sqrt(0.35**2 + 2 * 4 / 25)  # As long as the stock one's from 2 m up.
    assert player.falls == near([0, 0.25 * (JUMP_RISE + second_jump)], 0.01)


def test_a_jump_pressed_just_before_landing_counts_and_one_in_mid_air_does_not(game):
    jumps = []
    player = standing(game, on_jump=jumps.append)
    for wait in (0.2, 0.3, 0.2):
        game.keys("space", "space up")
        game.play(wait)
    assert len(jumps) == 2 and player.jumping


@pytest.mark.parametrize("hindrance", ["no height", "a ceiling"])
def test_a_jump_that_never_leaves_the_ground_does_not_block_the_next(game, hindrance):
    player = standing(game, jump_height=0 if hindrance == "no height" else 2)
    ceiling = box(y=2.5, enabled=hindrance == "a ceiling")
    player.jump()
    game.play(0.3)
    assert player.grounded and not player.jumping
    player.jump_height, ceiling.enabled = 2, False
    player.jump()
    assert max(game.play(0.5, watch=lambda: player.y)) == near(2 + SKIN, 0.01)
