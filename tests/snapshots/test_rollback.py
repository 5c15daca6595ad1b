"""A restore and the same ticks give the same bits, whatever else happened to the world."""

import copy
import gc
import pickle
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from funfair import DT, funfair, move_bodies, play, report_of

from surefoot.controller import Character, Intent, Settings
from surefoot.scenes import RunningScene, load_scene
from surefoot.world import World

FORMS = pytest.mark.parametrize(
    "form", [lambda value: value, lambda value: value.to_bytes()], ids=["value", "bytes"]
)
CLONES = pytest.mark.parametrize(
    "clone",
    [copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))],
    ids=["copy", "pickle"],
)


def rider(seed=None, settings=None):
    return Character(funfair(seed), settings, position=(0, 0.3, 0))


@pytest.mark.parametrize("seed", range(1, 7))
def test_the_order_of_building_changes_nothing(seed):
    assert play(rider(seed), range(1500), seed) == play(rider(), range(1500), seed)


def test_queries_do_not_depend_on_the_order_of_building():
    def answers(world):
        chance, found = random.Random(0), []
        for x in range(12):  # Steps so fine that each ties with the next, but not with all.
            world.add_box((0, 9 + 4e-10 * (x * 5 % 12), 0), (2, 1, 2), name=f"sheet {x}")
        for tick in range(100):
            move_bodies(world, tick)
            at = chance.uniform(-1, 1), 0.1, chance.uniform(-4, 4)
            found += [(each.point, each.body.name) for each in world.overlap_sphere(at, 1.5)]
            hit = world.sphere_cast((at[0], 20, at[2] / 4), 0.2, (0, -1, 0), 30)
            found.append((hit.distance, hit.body.name))
        return found

    assert all(answers(funfair(seed)) == answers(funfair()) for seed in range(1, 5))


@FORMS
@pytest.mark.parametrize("seed", [None, 3, 14])
def test_every_moment_comes_back_in_any_order(form, seed):
    hero, saved, reports = rider(), [], []
    for tick in range(1200):
        reports += play(hero, [tick], 4)
        saved.append((form(hero.world.snapshot()), form(hero.snapshot())))
    assert all(word in "".join(reports) for word in ("'deck'", "'pusher", "jumped", "landed"))
    other = hero if seed is None else rider(seed)
    for tick in random.Random(0).sample(range(1170), 150):
        other.world.restore(saved[tick][0])
        other.restore(saved[tick][1])
        assert report_of(other) == reports[tick]
        assert play(other, range(tick + 1, tick + 30), 4) == reports[tick + 1 : tick + 30]


@FORMS
def test_a_mantle_goes_on_in_another_world(form):
    hero, other = rider(), rider(7)
    hero.teleport((4.5, 0, 2))
    while hero.mantle is None or hero.mantle.progress < 0.3:
        hero.step(Intent(move=(0, 1), jump=hero.grounded or hero.velocity.y > 0), DT)
    other.restore(form(hero.snapshot()))
    reports = play(hero, range(40))
    assert play(other, range(40)) == reports
    assert "".join(reports).count("'mantle_finished'") == 1


def test_equal_states_give_equal_bytes():
    one, other = rider(), rider(5)  # That seed makes no spare bodies, which would count as edits.
    for hero in (one, other):
        play(hero, range(200))
    assert one.world.snapshot() == other.world.snapshot()
    assert one.snapshot().to_bytes() == other.snapshot().to_bytes()


def test_another_process_goes_on_with_the_same_bits():
    hero = rider()
    play(hero, range(100))
    program = (
        "import sys, funfair as f; from surefoot.controller import Character\n"
        "hero = Character(f.funfair(9)); world, state = map(bytes.fromhex, sys.stdin)\n"
        "hero.world.restore(world); hero.restore(state); print(f.play(hero, range(100, 400)))"
    )
    given = "\n".join(each.snapshot().to_bytes().hex() for each in (hero.world, hero))
    folder = Path(__file__).parents[1] / "support"
    printed = subprocess.check_output(
        [sys.executable, "-c", program], input=given, text=True, cwd=folder
    )
    assert printed.strip() == str(play(hero, range(100, 400)))


@FORMS
@pytest.mark.parametrize("seed", range(4))
def test_bodies_that_came_went_and_teleported_are_put_right(form, seed):
    hero, chance, held, saved = rider(), random.Random(seed), [], []
    world = hero.world

    def meddle():
        fixed = [body for body in world.bodies if not body.moving]
        ground = hero.ground.body if hero.ground else chance.choice(fixed)
        match chance.randrange(5):
            case 0:
                held.append(world.add_box(hero.position, (1, chance.uniform(0.1, 5), 1)))
            case 1 if not ground.moving:
                held.append(ground)
                world.remove(ground)
            case 2:
                ground.teleport(ground.position + (0.01, 0, 0))
            case 3:
                ground.surface_velocity = (chance.random(), 0, 0)
            case 4:
                world.body("pusher 2").move_to((0, 0.8, 0))

    for _ in range(30):
        if saved and chance.random() < 0.5:
            for thing, snapshot in zip((world, hero), chance.choice(saved)[0], strict=True):
                thing.restore(snapshot)
        meddle()
        snapshots, then = (form(world.snapshot()), form(hero.snapshot())), report_of(hero)
        world.step(DT)
        saved.append((snapshots, then, world.bodies, play(hero, range(20), seed)))
    for snapshots, then, bodies, reports in chance.sample(saved, 30):
        world.restore(snapshots[0])
        hero.restore(snapshots[1])
        assert (report_of(hero), world.bodies) == (then, bodies)
        world.step(DT)
        assert play(hero, range(20), seed) == reports


def test_a_body_that_comes_back_is_the_same_object():
    world = World()
    crate = world.add_box((0, 0, 0), (1, 1, 1), name="crate", moving=True)
    crate.move_to((0.5, 0, 0))
    world.step(0.25)
    saved = world.snapshot()
    world.remove(crate)
    ball = world.add_sphere((0, 3, 0), 1, name="crate")
    world.restore(saved)
    assert world.body("crate") is crate is world.raycast((0.5, 9, 0), (0, -1, 0), 20).body
    assert crate.velocity_at((0, 0, 0)) == (2, 0, 0)
    with pytest.raises(ValueError, match="removed"):
        ball.teleport((0, 0, 0))


def test_a_character_that_is_not_restored_gets_out_of_a_body_that_came_back():
    world = World()
    world.add_box((0, -0.5, 0), (20, 1, 20))
    block, saved = world.add_box((0, 2, 0), (3, 6, 3)), world.snapshot()
    world.remove(block)
    hero = Character(world)
    hero.step(Intent(), DT)
    world.restore(saved)
    hero.step(Intent(), DT)
    assert max(abs(hero.position.x), abs(hero.position.z)) > 1.5


def test_a_removed_body_is_freed_with_the_last_snapshot_of_it():
    world, sizes = World(), []
    for _ in range(200):
        body = world.add_sphere((0, 0, 0), 1)
        saved = world.snapshot()
        world.remove(body)
        sizes.append(len(world._store.geometry.faces))
    assert sizes[-1] == sizes[5]
    data = saved.to_bytes()
    del body, saved
    gc.collect()
    with pytest.raises(ValueError, match="unnamed body number 1, which is not in this world"):
        world.restore(data)


def test_unnamed_bodies_are_matched_with_or_without_those_that_were_removed():
    def row(*places):
        world = World()
        return world, [world.add_box((x, 0, 0), (1, 1, 1)) for x in places]

    server, boxes = row(0, 2, 4)
    server.remove(boxes[1])
    for (client, own), kept in ((row(0, 2, 4), (0, 2)), (row(0, 4), (0, 1))):
        client.restore(server.snapshot().to_bytes())
        assert client.bodies == tuple(own[index] for index in kept)
        assert client.snapshot() == server.snapshot()


@FORMS
@pytest.mark.parametrize(
    ("options", "problem"),
    [
        (None, 'the body "belt", which is not in this world'),
        ({"size": (2, 0.1, 4.001)}, 'the body "belt" has another shape'),
        ({"layer": 3}, 'the body "belt" has another layer'),
        ({"moving": True}, 'the body "belt" has another value of moving'),
    ],
)
def test_a_body_that_does_not_fit_is_named_and_nothing_changes(form, options, problem):
    hero, world = rider(), funfair(2)
    play(hero, range(30))
    world.remove(world.body("belt"))
    if options:
        world.add_box(**{"center": (0, 0, 0), "size": (2, 0.1, 4), "name": "belt"} | options)
    before = world.snapshot()
    with pytest.raises(ValueError, match=problem):
        world.restore(form(hero.world.snapshot()))
    assert world.snapshot() == before


def test_a_characters_bytes_name_the_ground_that_is_missing():
    hero = rider()
    hero.step(Intent(), 0.3)
    with pytest.raises(ValueError, match='the body "deck", which is not in this world'):
        Character(World()).restore(hero.snapshot().to_bytes())


def test_names_are_unique_and_are_free_again_after_removal():
    world = World()
    lift = world.add_mesh(np.eye(3), [(0, 1, 2)], name="Aufzug ü")
    assert (world.body("Aufzug ü"), lift.name) == (lift, "Aufzug ü")
    for name in ("Aufzug ü", "", 3, b"x", "\ud800", ["x"]):
        with pytest.raises(ValueError, match=r"^name must be"):
            world.add_box((0, 0, 0), (1, 1, 1), name=name)
    assert world.bodies == (lift,)
    with pytest.raises(ValueError, match=r"not 'Aufzug u'.*Aufzug ü"):
        world.body("Aufzug u")
    world.remove(lift)
    assert world.add_box((0, 0, 0), (1, 1, 1), name="Aufzug ü") is world.body("Aufzug ü")
    assert world.add_box((0, 0, 0), (1, 1, 1)).name is None


def test_of_solids_with_one_name_the_first_gives_it_to_its_body(tmp_path):
    box = '[[box]]\nname = "slab"\nposition = [{}, -1, 0]\nsize = [4, 1, 4]\n'
    (tmp_path / "twins.toml").write_text("format = 1\n" + box.format(0) + box.format(4))
    world = RunningScene(load_scene(tmp_path / "twins.toml")).world
    assert [body.name for body in world.bodies] == ["slab", None]
    assert world.body("slab") is world.bodies[0]


@CLONES
def test_a_copy_goes_on_alike_and_apart(clone):
    hero = rider(settings=Settings(walk_speed=3))
    play(hero, range(100))
    hero.world.body("deck").user_data = hero
    saved = hero.world.snapshot(), hero.snapshot()
    spare = hero.world.add_box((0, 30, 0), (1, 1, 1))
    hero.world.remove(spare)
    world, twin, copied = clone((hero.world, hero, saved))
    assert twin.world is world is not hero.world and world.body("deck").user_data is twin
    assert (report_of(twin), copied) == (report_of(hero), saved)
    reports = play(twin, range(100, 300))
    crate = world.add_box((0, 20, 0), (1, 1, 1))
    assert world.overlap_sphere((0, 20.6, 0), 0.2)[0].body is crate
    assert not hero.world.overlap_sphere((0, 20.6, 0), 0.2)
    assert play(hero, range(100, 300)) == reports
    world.restore(copied[0])
    twin.restore(copied[1])
    assert play(twin, range(100, 300)) == reports


@CLONES
def test_a_running_scene_is_copied_whole(clone):
    running = RunningScene(load_scene("platforms"))
    twin = clone(running)
    for each in (running, twin):
        for _ in range(100):
            each.tick(Intent(move=(0, 1)), DT)
    assert twin.world.snapshot() == running.world.snapshot()
    assert report_of(twin.hero) == report_of(running.hero)


@pytest.mark.parametrize(
    ("options", "rollbacks"), [("--loss 0", "4 times"), ("--delay 12 --loss 0.5", "")]
)
def test_the_examples_server_and_client_agree(options, rollbacks):
    """With nothing lost, the server's four gusts are all that the client gets wrong."""
    example = Path(__file__).parents[2] / "examples/rollback.py"
    command = [sys.executable, example, *options.split()]
    printed = subprocess.check_output(command, text=True, timeout=240)
    assert f"rolled back {rollbacks}" in printed
    assert printed.endswith("is on the deck.\nThey agree to the bit.\n")
