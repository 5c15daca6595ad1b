"""The first-person view and the lab's verdicts, where up is not +Y."""

import math
from itertools import pairwise

import pytest
from frames import advance

from surefoot.controller import Character, Intent, Settings
from surefoot.viewer.lab.observer import ALTITUDE, Observer
from surefoot.viewer.lab.sketch import FINISH, START, Sketch
from surefoot.viewer.lab.stages import capsule
from surefoot.viewer.player.eye import EYE_BELOW_CROWN
from surefoot.viewer.player.first_person import FirstPerson
from surefoot.viewer.player.fly_camera import FlyCamera
from surefoot.world import Vec3, World
from surefoot.world.math.pose import rotated
from surefoot.world.math.vec3 import UP

RADIUS = 6.0


def planet():
    world = World()
    world.add_sphere((0, 0, 0), RADIUS, segments=96)
    world.add_sphere((0, 0, 0), 3 * RADIUS, gravity="center")
    return world


def watch(player, hero, seconds, frame_rate=144):
    def tick(intent, dt):
        hero.world.step(dt)
        hero.step(intent, dt)

    views = []
    for _ in range(round(seconds * frame_rate)):
        advance(player, 1 / frame_rate, tick)
        views.append(player.view())
    return views


def degrees(one, other):
    return math.degrees(math.atan2(one.cross(other).length(), one.dot(other)))


@pytest.mark.parametrize("yaw", [0, 70])
def test_the_view_laps_a_planet_over_both_poles_at_an_even_rate(yaw):
    hero = Character(world := planet(), position=(0, RADIUS, 0))
    player = FirstPerson(world, hero)
    player.face(yaw)
    player.keys.handle("w")
    views = watch(player, hero, 8.5)[72:]
    assert min(view.eye.y for view in views) < -RADIUS - 1.6
    for before, view in pairwise(views):
        assert degrees(rotated(view.horizon, UP), view.eye) < 1.5
        assert degrees(view.gaze, view.eye - before.eye) < 5
        assert degrees(view.gaze, before.gaze) == pytest.approx(
            math.degrees(5 / RADIUS / 144), rel=0.15
        )


def test_the_view_turns_over_smoothly_and_ends_under_the_ceiling():
    world = World()
    for y in (-0.5, 4.5):
        world.add_box((0, y, 0), (20, 1, 20))
    player = FirstPerson(world, hero := Character(world))
    watch(player, hero, 0.2)
    hero.up = (0, -1, 0)
    views = watch(player, hero, 2)
    for before, view in pairwise(views):
        assert degrees(rotated(before.horizon, UP), rotated(view.horizon, UP)) < 6
        assert math.dist(before.eye, view.eye) < 0.15
    assert views[-1].eye.y == pytest.approx(4 - 0.01 - 1.8 + EYE_BELOW_CROWN, abs=0.005)


def test_a_new_character_on_the_same_spot_looks_the_same_way():
    hero = Character(world := planet(), position=(0, RADIUS, 0))
    player = FirstPerson(world, hero)
    player.keys.handle("w")
    watch(player, hero, 2)
    player.look.turn(80, 20)
    watch(player, hero, 2)
    player.keys.handle("w up")
    before = watch(player, hero, 1)[-1]
    hero = Character(world := planet(), position=hero.position)
    player.attach(world, hero)
    after = watch(player, hero, 0.1)[-1]
    assert degrees(before.gaze, after.gaze) < 0.2
    assert after.eye == pytest.approx(before.eye, abs=0.01)


def test_the_lab_measures_a_step_and_draws_the_capsule_along_up():
    world = World()
    world.add_box((9.5, 0, 0), (1, 20, 20))
    world.add_box((10.3, 0, 4), (0.6, 20, 4))
    hero = Character(world, position=(10, 0, 0), up=(1, 0, 0))
    observer, ahead = Observer(hero, 0.0), Intent(move=(0, 1))
    for tick in range(1, 60):
        hero.step(ahead, 1 / 60)
        observer.after_tick(ahead, tick / 60, 1 / 60)
    assert observer.now.refusal.reason == "step 0.60 m is over step_height 0.40"
    capsule(sketch := Sketch(hero.rotation), observer.now)
    for end in (START, FINISH):
        assert Vec3(*sketch.rows()[:, end].max(axis=0)) == pytest.approx((1.8, 0.3, 0.3))


def test_the_plotted_height_is_level_round_a_planet_and_rises_in_a_jump():
    hero = Character(planet(), position=(0, RADIUS, 0))
    observer = Observer(hero, 0.0)
    for tick in range(1, 280):
        intent = Intent(move=(0, 1)) if tick < 200 else Intent(jump=tick > 230)
        hero.step(intent, 1 / 60)
        observer.after_tick(intent, tick / 60, 1 / 60)
    heights = observer.recent(5)[:, ALTITUDE]
    assert hero.up.y < -0.8 and heights[:230] == pytest.approx(RADIUS, abs=0.05)
    assert heights.max() == pytest.approx(RADIUS + hero.settings.jump_height, abs=0.05)


@pytest.mark.parametrize(("eye", "feet"), [(4, 4 - 1.8 + EYE_BELOW_CROWN), (0.5, 0.01)])
def test_the_fly_camera_drops_the_character_toward_the_planet(eye, feet):
    up = Vec3(2, -2, 1) / 3
    landing = FlyCamera(up * (RADIUS + eye)).landing(planet(), Settings())
    assert landing == pytest.approx(up * (RADIUS + feet), abs=0.01)
