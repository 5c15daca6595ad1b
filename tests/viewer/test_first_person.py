import math
import random
from itertools import pairwise

import pytest
from frames import advance

from surefoot.controller import Settings
from surefoot.scenes import RunningScene, load_scene
from surefoot.viewer.player.clock import MAX_FRAME_TIME, TickClock
from surefoot.viewer.player.eye import EYE_BELOW_CROWN, EYE_RADIUS
from surefoot.viewer.player.first_person import FirstPerson

FRAME = 1 / 240


class Game:
    def __init__(self, scene, at, yaw=0, **settings):
        self.running = RunningScene(load_scene(scene), Settings(**settings))
        self.hero = self.running.hero
        self.hero.teleport(at)
        self.player = FirstPerson(self.running.world, self.hero)
        self.player.look.yaw = yaw
        self.play(0.2)

    def frame(self, seconds=FRAME):
        advance(self.player, seconds, self.running.tick)
        return self.player.view()

    def play(self, seconds, *events):
        for event in events:
            self.player.keys.handle(event)
        return [self.frame() for _ in range(round(seconds / FRAME))]

    def assert_clear(self, views):
        for view in views:
            assert not self.running.world.overlap_sphere(view.eye, 0.9 * EYE_RADIUS), view


def fastest(views):
    return max(math.dist(a.eye, b.eye) for a, b in pairwise(views)) / FRAME


def test_frames_of_one_tick_run_one_tick_each():
    clock = TickClock()
    assert {clock.advance(1 / 60) for _ in range(10_000)} == {1}


@pytest.mark.parametrize("rate", [11, 30, 59, 144, 500])
def test_walking_is_even_at_any_frame_rate(rate):
    game, chance = Game("walls", (-10, 0, -12), yaw=90), random.Random(rate)
    before = game.play(0.5, "w")[-1]
    for _ in range(rate):
        seconds = chance.uniform(0.5, 1.5) / rate
        view = game.frame(seconds)
        assert (view.eye.x - before.eye.x) / seconds == pytest.approx(5, rel=1e-6)
        before = view
    assert view.eye.y == pytest.approx(0.01 + 1.8 - EYE_BELOW_CROWN, abs=1e-3)


def test_a_stall_does_not_fling():
    game = Game("walls", (-10, 0, -12), yaw=90)
    before = game.play(0.5, "w", "right arrow")[-1]
    after = game.frame(30.0)
    assert math.dist(before.eye, after.eye) <= 5 * MAX_FRAME_TIME + 1e-6
    assert after.yaw - before.yaw < 30


@pytest.mark.parametrize("x", [-4.8, 1.6])
def test_stairs_never_jolt_the_view(x):
    views = Game("stairs", (x, 0, 2)).play(1.4, "w")
    assert views[-1].feet.y > 1.9
    # Unsmoothed, the lower of these risers would lift the eye at 0.2 m a tick: 12 m/s.
    assert max(abs(b.eye.y - a.eye.y) for a, b in pairwise(views)) / FRAME < 6


@pytest.mark.parametrize(("name", "at"), [("turntable", (1, 0.3, 1)), ("shuttle", (0, 5, 10))])
def test_a_rider_and_its_platform_are_drawn_at_one_instant(name, at):
    game = Game("platforms", at)
    solid = next(solid for solid in game.running.scene.solids if solid.name == name)
    clock, seen = game.player.clock, []
    for _ in range(600):
        view = game.frame(1 / 143)
        now = game.running.time
        pose = solid.pose_at(now - clock.dt).toward(solid.pose_at(now), clock.blend)
        yaw = 2 * math.degrees(math.atan2(pose.rotation[1], pose.rotation[3]))
        seen.append((math.dist(view.feet, pose.position), view.yaw - yaw))
    for measures in zip(*seen, strict=True):
        assert max(measures) - min(measures) < 1e-3


def jump_at_ledge(x, **settings):
    game = Game("ledges", (x, 0, 3.5), **settings)
    views = game.play(FRAME, "w", "space")
    while game.hero.mantle is None:
        views.append(game.frame())
        assert len(views) < 500
    return game, views


@pytest.mark.parametrize(("x", "top"), [(-3, 1.6), (0, 2.3), (3, 3.0)])
def test_a_mantle_dips_and_comes_over_the_lip_with_no_pop(x, top):
    game, views = jump_at_ledge(x)
    views += game.play(0.8, "w up")
    game.assert_clear(views)
    assert fastest(views) < 12
    assert max(abs(b.pitch - a.pitch) for a, b in pairwise(views)) / FRAME < 360
    assert min(view.eye.y - view.feet.y for view in views) < 1.2
    assert max(view.pitch for view in views) > 15
    assert views[-1].eye.y == pytest.approx(top + 0.01 + 1.8 - EYE_BELOW_CROWN, abs=0.005)
    assert (views[-1].pitch, views[-1].roll) == pytest.approx((0, 0), abs=0.01)


@pytest.mark.parametrize("x", [-3, 0, 3])
@pytest.mark.parametrize("after", [0.1, 0.25, 0.4, 0.5, 0.55])
def test_letting_go_does_not_pop(x, after):
    game, views = jump_at_ledge(x)
    views += game.play(after) + game.play(0.6, "w up", "c")
    assert game.hero.position.y < 1
    game.assert_clear(views)
    assert fastest(views) < 12


@pytest.mark.parametrize(
    "settings",
    [
        {"mantle_time": 0.2},
        {"radius": 0.12},
        {"radius": 0.6, "crouch_height": 1.2},
        {"height": 0.8, "crouch_height": 0.6},
    ],
)
def test_the_eye_stays_out_of_the_ledge_with_other_settings(settings):
    game, views = jump_at_ledge(0, **settings)
    game.assert_clear(views + game.play(1))


def test_a_late_crouch_keeps_the_eye_out_of_the_tunnel_roof():
    game = Game("walls", (8.6, 0, -6), yaw=90, crouch_speed=10, acceleration=200)
    views = game.play(0.5, "w", "c")
    assert views[-1].eye.x > 12
    game.assert_clear(views)


def test_crouching_at_the_tunnel_mouth_does_not_pop():
    game = Game("walls", (8, 0, -6), yaw=90)
    game.play(0.5, "w")
    views = game.play(0.6, "c")
    game.assert_clear(views)
    assert fastest(views) < 12


def test_a_cut_does_not_glide():
    game = Game("walls", (-10, 0, -12))
    game.running.respawn()
    game.player.cut()
    assert math.dist(game.frame().feet, game.running.scene.spawn) < 0.02
