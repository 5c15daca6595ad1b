"""A CharacterEntity is an NPC: it walks, is drawn smoothly, is solid, and can be put away."""

import gc
import itertools
import weakref

import pytest
from ursina import Entity, Vec3, application, destroy, held_keys, scene, time
from ursina_game import SKIN, box, floor, game, near  # noqa: F401

from surefoot.controller import Intent, Settings
from surefoot.viewer.prefab import CharacterEntity, EntityWorld, FirstPersonController

pytestmark = pytest.mark.usefixtures("game")
# ruff: noqa: F811

AHEAD, RIGHT = Intent(move=(0, 1)), Intent(move=(1, 0))
WALK_SPEED = Settings().walk_speed


@pytest.mark.parametrize("frames", [[60], [144], [30], [30, 200, 45, 90, 61]], ids=str)
def test_it_is_drawn_at_a_steady_speed_at_any_frame_rate(game, frames):
    floor()
    npc = CharacterEntity(position=(2, 0, 3), settings=Settings(walk_speed=2))
    npc.intent = AHEAD
    game.play(0.3)
    for fps in itertools.islice(itertools.cycle(frames), 20):
        before = npc.z
        game.frame(1 / fps)
        assert tuple(npc.position) == near((2, SKIN, before + 2 / fps), 1e-4)


def test_it_turns_to_face_its_way_at_its_turn_speed(game):
    floor()
    speeds = (90, 720, 0, None)
    npcs = [CharacterEntity(z=i, intent=RIGHT, turn_speed=each) for i, each in enumerate(speeds)]
    game.play(0.5)
    assert [npc.rotation_y for npc in npcs] == near([45, 90, 0, 0])


def test_before_tick_is_given_the_intent_and_steers(game):
    class Guard(CharacterEntity):
        def before_tick(self, intent, dt):
            seen.append((intent, dt))
            return RIGHT

    seen, _ = [], floor()
    guard, other = Guard(intent=AHEAD), CharacterEntity(z=5, before_tick=lambda intent, dt: RIGHT)
    game.play(0.5, fps=20)
    assert seen == [(AHEAD, 1 / 60)] * 30
    assert guard.x == near(other.x) and guard.x > 1 and guard.z == 0


def test_the_whole_intent_counts(game):
    floating = CharacterEntity(y=5, intent=Intent(gravity_scale=0, steer=False, move=(1, 0)))
    game.play(0.2)
    assert tuple(floating.position) == near((0, 5, 0))


def test_its_own_colliders_block_nobody(game):
    ground = floor()
    npc = CharacterEntity(model="cube", collider="box", scale=2, intent=AHEAD)
    box(parent=npc, z=0.5, y=0.5)
    game.play(1)
    assert npc.character.velocity == near((0, 0, WALK_SPEED)) and npc.y == near(SKIN)
    assert [body.user_data for body in npc.character.world.bodies] == [ground, npc]


def test_it_is_solid_to_the_player_unless_disabled_or_ignored(game):
    floor()
    player = FirstPersonController()
    npc = CharacterEntity(z=2, settings=Settings(mass=10_000))

    def gap_after_a_walk():
        player.character.teleport((0, SKIN, 0))
        npc.position = (0, 0, 2)
        game.play(0.7)
        return npc.z - player.character.position.z

    held_keys["w"] = 1
    assert gap_after_a_walk() == near(0.6, 0.03)
    npc.enabled = False
    assert gap_after_a_walk() < -1
    npc.enabled = True
    assert gap_after_a_walk() == near(0.6, 0.03)
    player.ignore_list.append(npc)
    assert gap_after_a_walk() < -1


def test_what_the_player_ignores_still_stops_the_others(game):
    floor()
    wall = box(z=2, y=1, scale=(9, 2, 1))
    player, npc = FirstPersonController(ignore_list=[wall]), CharacterEntity(x=2, intent=AHEAD)
    held_keys["w"] = 1
    game.play(1)
    assert player.z > 4 and npc.z == near(1.5 - 0.3 - SKIN)


@pytest.mark.parametrize("how", ["position", "character", "in a callback"])
def test_a_teleport_is_never_drawn_on_the_way(game, how):
    floor()
    npc = CharacterEntity(y=0.2)
    if how == "in a callback":
        npc.on_land = lambda: setattr(npc, "position", (9, SKIN, 0))
    else:
        game.play(0.3)
        npc.character.teleport((9, SKIN, 0)) if how == "character" else setattr(npc, "x", 9)
    assert set(game.play(0.3, fps=144, watch=lambda: npc.x)) <= {0, 9}
    assert npc.character.position == near((9, SKIN, 0))


@pytest.mark.parametrize("fps", [30, 144])
def test_it_rides_a_moving_turntable_without_a_tremor(game, fps):
    table = box(scale=(8, 1, 8), y=-0.5)

    def move():
        table.position += Vec3(2, 1, 0) * time.dt
        table.rotation_y += 30 * time.dt

    npc = CharacterEntity(z=2)
    game.frame()
    table.update = move
    game.play(0.2, fps)
    spot, yaw = tuple(npc.getPos(table)), npc.rotation_y
    assert game.play(0.5, fps, lambda: tuple(npc.getPos(table)) == near(spot)) == [True] * (
        fps // 2
    )
    assert npc.rotation_y - yaw == near(15, 0.02)


def test_a_pause_and_ignore_stop_it(game):
    floor()
    npcs = [CharacterEntity(x=x, intent=AHEAD) for x in range(3)]
    npcs[1].ignore_paused, npcs[2].ignore = True, True
    application.paused = True
    game.play(0.2)
    assert [npc.z > 0 for npc in npcs] == [False, True, False]
    application.paused = False
    game.play(0.2)
    assert [npc.z > 0 for npc in npcs] == [True, True, False]


@pytest.mark.parametrize("hook", ["before_tick", "on_land"])
def test_one_may_destroy_itself_and_others_in_a_tick(game, hook):
    floor()
    killer, victim, witness = (CharacterEntity(x=x, y=0.2, intent=AHEAD) for x in range(3))
    setattr(killer, hook, lambda *_: (destroy(killer), destroy(victim), AHEAD)[-1])
    game.play(0.5, fps=20)
    assert len(witness.character.world.bodies) == 2 and witness.z > 1


def test_the_last_to_be_destroyed_leaves_nothing_behind(game):
    ground = floor()
    game.frame()
    tasks = len(game.app.taskMgr.getTasks())
    npc = CharacterEntity()
    world = weakref.ref(npc.character.world)
    game.frame()
    destroy(npc)
    game.frame()
    assert len(game.app.taskMgr.getTasks()) == tasks and ground.node().getNumParents() == 1
    del npc
    Entity()  # Ursina 8's default shader holds on to the last Entity that was made.
    gc.collect()
    assert world() is None


@pytest.mark.parametrize("name", ["settings", "intent", "turn_speed"])
def test_bad_arguments_are_named_and_add_nothing(name):
    count = len(scene.entities)
    with pytest.raises(ValueError, match=name):
        CharacterEntity(**{name: "fast"})
    assert len(scene.entities) == count


def test_all_share_one_world_that_lives_without_them(game):
    count, shared = len(scene.entities), EntityWorld()
    assert EntityWorld() is shared and len(scene.entities) == count + 1
    player, npc = FirstPersonController(), CharacterEntity(x=2)
    assert player.character.world is npc.character.world is shared.world
    assert shared.body_of(npc) is npc.character.body
    lift = box(x=9)
    player.enabled = False
    for stage in (1, 2):
        lift.y = stage / 4
        game.play(0.1)
        assert shared.body_of(lift).position == (9, stage / 4, 0)
        for entity in filter(None, (player, npc)):
            destroy(entity)
