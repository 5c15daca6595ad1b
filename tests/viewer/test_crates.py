"""Characters push, ride and dodge Bullet's rigid bodies, at any frame rate."""

import json
from pathlib import Path

import numpy as np
import pytest
from bullet_yard import GRAVITY, PlainYard, yard  # noqa: F401
from panda3d.bullet import BulletBoxShape, BulletHingeConstraint, BulletSphereShape
from panda3d.core import TransformState
from ursina import Entity, destroy, held_keys
from ursina_game import SKIN, game, near  # noqa: F401

from surefoot.controller import Intent
from surefoot.viewer.prefab import CharacterEntity, EntityWorld, FirstPersonController

# ruff: noqa: F811

AHEAD = Intent(move=(0, 1))
STANDOFF = 0.5 + 0.3 + SKIN  # From a crate's centre to the axis of its pusher.
# The gap in speed at which the push equals the floor's friction. Bullet multiplies two of 0.5.
PUSHING_SPEED = 5 - 0.1 * 0.25 * GRAVITY
SAMPLE = Path(__file__).parent / "samples/saved-things-format-1.json"

at_each_rate = pytest.mark.parametrize("fps", [30, 60, 144])
at_both_ends = pytest.mark.parametrize("fps", [30, 144])
plain_only = pytest.mark.parametrize("yard", [PlainYard], indirect=True)


def watched(entity):
    """A list that gains the position and the velocity on every tick. A crush fails the test."""
    ticks = []

    def note(intent, dt):
        ticks.append((entity.character.position, entity.character.velocity))
        return intent

    entity.before_tick, entity.on_crush = note, lambda: pytest.fail("crushed")
    return ticks


def test_static_bodies_are_floors_and_walls(game, yard):
    yard.floor(), yard.block((0, 1, 2), (9, 2, 1))
    player, held_keys["w"] = FirstPersonController(y=3), 1
    game.play(0.5)
    assert tuple(player.position) == near((0, SKIN, 2 - STANDOFF)) and not player.character.pushes


@at_each_rate
def test_a_10_kg_crate_moves_at_a_steady_speed_with_no_stutter(game, yard, fps):
    yard.floor()
    crate, player = yard.block((0, 0.5, 1), mass=10), FirstPersonController(x=0.2)
    ticks, held_keys["w"] = watched(player), 1
    game.play(1.5, fps)
    speeds = np.array(ticks)[40:, 1, 2]
    assert speeds == near(PUSHING_SPEED, 0.12)
    assert crate.getZ() - player.z == near(STANDOFF, 0.09)
    assert (crate.getX(), crate.getY()) == near((0, 0.5), 0.05) and abs(crate.getH()) < 5


def test_results_agree_from_30_to_144_frames_a_second(game, yard):
    yard.floor()
    ends = []
    for lane, fps in enumerate((30, 75, 144)):
        light, heavy = (yard.block((9 * lane + x, 0.5, 1), mass=m) for x, m in ((0, 10), (3, 100)))
        pushers = [CharacterEntity(x=9 * lane + x, intent=AHEAD) for x in (0, 3)]
        game.play(4 / 3, fps)
        ends.append((light.getZ() - 1, heavy.getZ() - 1))
        [*map(destroy, pushers)]
    assert ends == [pytest.approx(ends[1], rel=0.06)] * 3
    # From rest, under push_force less friction. It takes about a tenth of a second to get there.
    assert ends[1][1] == pytest.approx((400 / 100 - 0.25 * GRAVITY) * 1.24**2 / 2, rel=0.1)


@plain_only
def test_a_crate_is_not_flung_at_five_frames_a_second(game, yard):
    yard.floor()
    crate, _ = yard.block((0, 0.5, 1), mass=10), CharacterEntity(intent=AHEAD)
    speeds = game.play(2, 5, lambda: crate.node().getLinearVelocity().z)
    assert 4 < max(speeds) < 5 * 1.2


@at_both_ends
def test_a_1000_kg_crate_blocks(game, yard, fps):
    yard.floor()
    crate, npc = yard.block((0, 0.5, 1), mass=1000), CharacterEntity(intent=AHEAD)
    game.play(1, fps)
    assert (crate.getZ(), npc.z) == near((1, 1 - STANDOFF), 0.002)


@at_both_ends
def test_a_crate_is_never_driven_through_a_wall(game, yard, fps):
    yard.floor(), yard.block((0, 1, 3.01), (9, 2, 0.02))
    crate = yard.block((0, 0.5, 1), mass=10)
    npc = CharacterEntity(intent=AHEAD.replace(sprint=True))
    ticks = watched(npc)
    # Bullet lets a body sink in by what it moves in one step, and then pushes it out.
    assert max(game.play(1.5, fps, crate.getZ)) < 2.5 + 8 / 60
    assert crate.getZ() == near(2.5, 0.005)
    assert np.array(ticks)[-20:, 0, 2] == near(2.5 - STANDOFF, 0.005)


@at_both_ends
@pytest.mark.parametrize("mass", [1, 10])
def test_a_crate_can_be_stood_on(game, yard, fps, mass):
    yard.floor()
    crate, npc = yard.block((0, 0.5, 0), mass=mass), CharacterEntity(position=(0.3, 1.02, 0.2))
    game.play(1.5, fps)
    assert tuple(crate.getPos()) == near((0, 0.5, 0), 0.02)
    assert tuple(npc.position) == near((0.3, 1 + SKIN, 0.2), 0.02)


@plain_only
@at_both_ends
def test_a_cart_cannot_be_propelled_by_its_rider(game, yard, fps):
    yard.floor()
    cart = yard.block((0, 0.1, 0), (4, 0.2, 4), mass=10)
    cart.node().addShape(BulletBoxShape((2, 1.5, 0.1)), TransformState.makePos((0, 1.5, 1)))
    npc = CharacterEntity(y=0.25, intent=AHEAD)
    game.play(0.7, fps)
    npc.intent = AHEAD.replace(jump=True)
    game.play(1, fps)
    assert npc.z == near(0.9 - 0.3 - SKIN, 0.03) and cart.getZ() == near(0, 0.03)


@at_both_ends
def test_a_seesaw_wakes_and_tips_toward_its_rider(game, yard, fps):
    yard.floor()
    plank = yard.block((0, 0.6, 0), (1.5, 0.2, 6), mass=20)
    yard.physics.attach(BulletHingeConstraint(plank.node(), (0, 0, 0), (1, 0, 0)))
    npc = CharacterEntity(x=9)
    game.play(2.4, fps=5)
    assert not plank.node().isActive()
    for end in (1, -1):
        npc.position = plank.getPos() + plank.getQuat().xform((0, 0.12, 2 * end))
        game.play(1, fps)
        corner = plank.getPos() + plank.getQuat().xform((0, -0.1, 3 * end))
        assert corner.y == near(0, 0.02) and npc.character.ground.body.mass == near(20)


def test_a_sleeping_crate_wakes(game, yard):
    yard.floor(kinematic=False)  # A kinematic one keeps all that is on it awake.
    crate, npc = yard.block((0, 0.5, 1), mass=10), CharacterEntity()
    game.play(2.4, fps=5)
    assert not crate.node().isActive()
    npc.intent = AHEAD
    game.play(0.5)
    assert crate.getZ() > 2


@at_both_ends
@pytest.mark.parametrize(("mass", "x"), [(10, 0), (10, 0.6), (1000, 0.2)])
def test_a_falling_crate_neither_crushes_nor_launches(game, yard, fps, mass, x):
    yard.floor()
    crate, npc = yard.block((x, 5, 0), mass=mass), CharacterEntity(y=SKIN)
    ticks = watched(npc)
    game.play(2, fps)
    assert np.abs(np.array(ticks) - [(0, SKIN, 0), (0, 0, 0)]).max() < 0.15
    assert crate.getY() < 0.75 and crate.getX() > STANDOFF  # It has slid off the head.


@plain_only
@at_both_ends
def test_a_light_ball_stops_at_a_character(game, yard, fps):
    yard.floor()
    npc, ball = CharacterEntity(), yard.add(BulletSphereShape(0.2), (0, 1.5, 5), mass=0.5)
    ball.node().setLinearVelocity((0, 0, -20))
    game.play(0.5, fps)
    assert npc.z == near(0, 0.05) and ball.getZ() > 0.4


@plain_only
def test_pushes_do_not_pile_up_while_bullet_is_not_stepped(game, yard):
    yard.floor()
    crate, yard.stepper.enabled = yard.block((0, 0.5, 1), mass=10), False
    CharacterEntity(intent=AHEAD), CharacterEntity(position=(0, 1.02, 1.3))
    game.play(1)
    assert crate.node().getTotalForce().length() < 410
    assert crate.node().getLinearVelocity().length() < 1.1


@plain_only
@pytest.mark.parametrize("source", ["this run", "the sample"])
def test_characters_and_crates_are_saved_and_loaded(game, yard, source):
    yard.floor()
    shared, crate, lift = EntityWorld(), yard.block((0, 0.5, 1), mass=10), Entity(y=2)
    npc, player = CharacterEntity(intent=AHEAD), FirstPersonController(x=3, rotation_y=40)
    things = [player, npc, Entity(parent=crate), lift]

    def seen():
        places = (npc.character.position, crate.getPos(), player.position, lift.position)
        return [*np.ravel(places), npc.character.velocity.z, player.rotation_y]

    game.play(0.5)
    text, then = json.dumps(shared.save(things)), seen()
    game.play(0.5)
    later = crate.getZ()
    player.position, player.rotation_y, lift.y = (9, 0, 9), 0, 7
    shared.load(things, json.loads(text if source == "this run" else SAMPLE.read_text("utf-8")))
    assert seen() == near(then, 1e-4 if source == "this run" else 0.1)
    game.play(0.5)
    # Bullet draws a body one step behind, so it goes on from where it was drawn a step late.
    assert crate.getZ() == near(later - PUSHING_SPEED / 60, 0.1)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda saved: saved.update(format=2), "format 2"),
        (lambda saved: saved["things"].pop(), "1 things were saved, but 2"),
        (lambda saved: saved["things"].reverse(), r"things\[0\]"),
        (lambda saved: saved["things"][1].update(position=[0, float("nan"), 0]), "position"),
        (lambda saved: saved["things"][1].update(rotation=[0, 0, 0, 0]), "rotation"),
    ],
)
def test_a_save_that_does_not_fit_changes_nothing(game, spoil, words):
    things = [CharacterEntity(), Entity()]
    saved, things[0].x = EntityWorld().save(things), 5
    spoil(saved)
    with pytest.raises(ValueError, match=words):
        EntityWorld().load(things, saved)
    assert things[0].character.position.x == 5
