"""The chase camera among boxes, whose distances the test works out for itself."""

import math

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from surefoot.controller import Character, Intent, Settings
from surefoot.viewer.player.chase_camera import CLEARANCE, ChaseCamera
from surefoot.viewer.player.clock import TickClock
from surefoot.viewer.player.drawn_world import poses_between_ticks
from surefoot.viewer.player.first_person import View
from surefoot.world import Quaternion, Vec3, World

DT, AIM, DISTANCE = 1 / 60, 0.6 * 1.8 + 0.01, 4.0
UPRIGHT, ASKEW = Rotation.identity(), Rotation.from_euler("xyz", (115, 40, -70), degrees=True)
any_up = pytest.mark.parametrize("turn", [UPRIGHT, ASKEW], ids=["upright", "askew"])


def fixed(value):
    return value if callable(value) else lambda time: value


class Set:
    """Everything is given in the set's own frame, which `turn` takes into the world."""

    def __init__(self, turn=UPRIGHT, floor=True):
        self.world, self.turn, self.boxes, self.movers = World(), turn, [], []
        self.camera, self.clock, self.time = ChaseCamera(), TickClock(), 0.0
        if floor:
            self.box((0, -0.5, 0), (200, 1, 200))

    def box(self, center, size, yaw=0, **options):
        """`center` and `yaw` may be functions of time."""

        def pose(time):
            spin = Rotation.from_euler("y", fixed(yaw)(time), degrees=True)
            return self.turn.apply(fixed(center)(time)), self.turn * spin

        moving, (place, spin) = callable(center) or callable(yaw), pose(0)
        body = self.world.add_box(place, size, rotation=spin.as_quat(), moving=moving, **options)
        self.boxes.append((pose if moving else lambda time: (place, spin), np.array(size) / 2))
        self.movers += [(body, pose)] * moving
        return body

    def start(self, at=(0, 0, 0), **settings):
        feet, up = self.turn.apply(np.add(at, (0, 0.01, 0))), self.turn.apply((0, 1, 0))
        self.hero = Character(self.world, Settings(**settings), position=feet, up=up, solid=True)
        self.hero.step(Intent(), DT)
        ahead = Rotation.from_quat(self.hero.rotation).inv().apply(self.turn.apply((0, 0, 1)))
        self.north = math.degrees(math.atan2(ahead[0], ahead[2]))
        self.earlier = self.later = self._drawn()
        return self

    def play(self, seconds, yaw=0, pitch=0, fps=60, move=(0, 0, 0), **buttons):
        """The eye in each frame, in the set's frame. Each is checked against every box."""
        eyes, hero = [], self.hero
        for _ in range(round(seconds * fps)):
            for _ in range(self.clock.advance(1 / fps)):
                self._tick(Intent(move=self.turn.apply(fixed(move)(self.time)), **buttons))
            blend = self.clock.blend
            now = self.time - DT * (1 - blend)
            *feet, height = self.earlier + (self.later - self.earlier) * blend
            angles = fixed(pitch)(now), self.north + fixed(yaw)(now), 0
            look = View(Vec3(*feet), Vec3(*feet), *angles, Quaternion(*hero.visual_rotation))
            poses = poses_between_ticks(self.world, blend)
            eye = self.camera.view(hero, look, height, DISTANCE, 1 / fps, poses).eye
            assert self.gap(eye, now) > 0.97 * self.camera.clearance
            eyes.append((*self.turn.inv().apply(eye), self.camera.boom, self.camera.clearance))
        *place, self.booms, self.clearances = np.array(eyes).T
        return np.transpose(place)

    def gap(self, point, time):
        """To the nearest box. It is zero inside one."""
        poses = ((*pose(time), half) for pose, half in self.boxes)
        outside = (abs(spin.inv().apply(point - place)) - half for place, spin, half in poses)
        return min(np.linalg.norm(np.maximum(each, 0)) for each in outside)

    def _tick(self, intent):
        self.time += DT
        for body, pose in self.movers:
            place, spin = pose(self.time)
            body.move_to(place, spin.as_quat())
        self.world.step(DT)
        self.hero.step(intent, DT)
        self.earlier, self.later = self.later, self._drawn()

    def _drawn(self):
        return np.array((*self.hero.visual_position, self.hero.visual_height))


WILD = {"yaw": lambda time: 900 * time, "pitch": lambda time: 85 * math.sin(11 * time)}


@any_up
def test_in_the_open_it_is_behind_and_above(turn):
    eye = Set(turn).start().play(DT, yaw=90, pitch=30)[0]
    assert eye == pytest.approx((-DISTANCE * math.sqrt(0.75), AIM + DISTANCE / 2, 0), abs=1e-6)


@any_up
def test_it_comes_in_at_once_and_goes_out_gently(turn):
    stage = Set(turn)
    stage.box((0, 2, -1.5), (20, 4, 1))
    stage.start().play(0.1, yaw=180)
    assert stage.play(DT)[0, 2] == pytest.approx(-1 + CLEARANCE, abs=1e-3)
    stage.play(2.5, yaw=180)
    steps = np.diff(stage.booms, prepend=1 - CLEARANCE)
    assert steps.min() > 0 and steps[0] < 0.01 and steps.max() < 6 * DT
    assert stage.booms[-1] == pytest.approx(DISTANCE, abs=0.01)


def test_it_is_the_same_at_any_frame_rate():
    def booms(fps):
        stage = Set()
        stage.box((0, 2, -1.5), (20, 4, 1))
        stage.start().play(0.5, fps=fps)
        stage.play(0.5, yaw=180, fps=fps)
        going_out = stage.booms[fps // 6 - 1 :: fps // 6]
        stage.play(DT * 10, fps=fps)
        stage.play(1, move=(0, 0, 1), fps=fps)
        return going_out, stage.booms[fps // 6 - 1 :: fps // 6]

    slow, fast = booms(30), booms(144)
    assert slow[0] == pytest.approx(fast[0], abs=1e-9)
    assert slow[1] == pytest.approx(fast[1], abs=0.1)


def test_a_cut_skips_the_way_out():
    stage = Set()
    stage.box((0, 2, -1.5), (20, 4, 1))
    stage.start().play(0.1)
    stage.camera.cut()
    assert stage.play(DT, yaw=180)[0, 2] == pytest.approx(DISTANCE)


@pytest.mark.parametrize("degrees", [20, 90, 160])
@pytest.mark.parametrize("yaw", [0, 100, 180, 200])
def test_it_comes_to_rest_in_a_corner(degrees, yaw):
    stage = Set()
    for side in (-1, 1):
        half = math.radians(degrees / 2) * side
        stage.box(
            (5 * math.sin(half), 2, 3 - 5 * math.cos(half)), (0.1, 4, 10), -side * degrees / 2
        )
    stage.start((0, 0, 0)).play(0.7, yaw=yaw, pitch=15, move=(0, 0, 1), fps=30)
    stage.play(0.5, yaw=yaw, pitch=15, move=(0, 0, 1), fps=50)
    assert np.diff(stage.booms).min() > -1e-3


@any_up
@pytest.mark.parametrize("thickness", [0.02, 0.1, 0.3])
def test_poles_and_a_rail_that_pass_in_front_do_not_move_it(turn, thickness):
    stage = Set(turn)
    for x in range(1, 5):
        stage.box((x, 2, -1.2 - 0.3 * x), (thickness, 4, thickness), 20 * x)
    stage.box((3, AIM + 0.1, -0.7), (3, 0.05, 0.05))
    stage.box((3, 1, -0.7), (0.05, 2, 0.05))
    stage.start().play(1.2, move=(1, 0, 0))
    assert stage.booms == pytest.approx(DISTANCE)


def test_it_goes_round_a_pole_that_is_where_the_eye_would_be():
    stage = Set()
    stage.box((1.5, 2, -DISTANCE), (0.1, 4, 0.1))
    stage.start().play(0.6, move=(1, 0, 0), fps=144)
    assert DISTANCE - 0.3 < stage.booms.min() < DISTANCE - CLEARANCE


def test_a_wall_behind_a_pole_still_stops_it_and_a_pillar_is_no_pole():
    stage = Set()
    stage.box((0, 2, -1), (0.1, 4, 0.1))
    stage.box((0, 2, -3.5), (20, 4, 1))
    stage.box((-2, 2, 0), (1, 4, 1))
    assert stage.start().play(DT)[0, 2] == pytest.approx(-3 + CLEARANCE, abs=1e-3)
    assert stage.play(DT, yaw=90)[0, 0] == pytest.approx(-1.5 + CLEARANCE, abs=1e-3)


def test_it_sees_past_characters_triggers_and_what_the_hero_passes_through():
    stage = Set().start(collision_mask=1)
    world = stage.world
    guard = Character(world, position=(0, 0, -1), solid=True)
    world.add_box((0, 1, -2), (9, 9, 0.5), trigger=True)
    world.add_box((0, 1, -2.5), (9, 9, 0.5), layer=3)
    stage.hero.ignore(world.add_box((0, 1, -3), (9, 9, 0.5)))
    assert stage.play(0.1)[-1, 2] == pytest.approx(-DISTANCE) and guard.body


@any_up
@pytest.mark.parametrize("radius", [0.1, 0.3])
def test_it_stays_clear_while_crouching_under_a_roof(turn, radius):
    stage = Set(turn)
    stage.box((0, 1.65, 3), (20, 1, 4))
    stage.start(radius=radius, crouch_speed=6).play(0.15, move=(0, 0, 1))
    eyes = stage.play(0.5, move=(0, 0, 1), crouch=True, fps=144, **WILD)
    assert stage.hero.crouched and stage.clearances.min() == min(CLEARANCE, 0.7 * radius)
    assert eyes[-20:, 1].max() < 1.15


@any_up
@pytest.mark.parametrize("crouch", [False, True])
def test_it_stays_clear_through_a_mantle(turn, crouch):
    stage = Set(turn)
    stage.box((0, 1.25, 3), (20, 2.5, 4))
    stage.box((0, 4.15 if crouch else 4.9, 3), (20, 1, 4))
    stage.start().play(1.5, move=(0, 0, 1), jump=True, crouch=crouch, fps=90, **WILD)
    assert turn.inv().apply(stage.hero.position)[1] == pytest.approx(2.51, abs=0.01)
    assert stage.clearances.min() == CLEARANCE


@pytest.mark.parametrize("velocity", [(0, 10, 0), (40, 0, 0)])
def test_in_a_fast_cabin_it_holds_still_against_the_walls_as_they_are_drawn(velocity):
    def way(time):
        return np.multiply(velocity, time * time / 2 if time < 1 else time - 0.5)

    stage = Set(floor=False)
    stage.box(lambda time: way(time) + (0, -0.5, 0), (6, 1, 6))
    stage.box(lambda time: way(time) + (0, 3, 0), (6, 1, 6))
    stage.box(lambda time: way(time) + (-2, 1, 0), (1, 3, 6))
    stage.start().play(1.1, yaw=90, pitch=40, fps=20)
    stage.play(0.3, yaw=90, pitch=40, fps=144)
    assert stage.booms == pytest.approx((1.5 - CLEARANCE) / math.cos(math.radians(40)), abs=2e-3)


def test_it_stays_clear_of_a_paddle_that_sweeps_through_its_place():
    stage = Set()
    stage.box((0, 1, -4), (6, 2, 0.2), lambda time: 400 * time)
    stage.start().play(1, fps=144)
    assert stage.booms.min() < 1.1


def test_it_hops_through_a_one_way_floor_with_the_hero():
    stage = Set()
    stage.box((0, 2.5, 0), (30, 0.2, 30), one_way=True)
    eyes = stage.start(jump_height=3).play(1.2, pitch=10, jump=True, fps=144)
    assert stage.booms == pytest.approx(DISTANCE)
    assert eyes[0, 1] < 2.4 and eyes[-1, 1] > 2.6 + AIM


def test_a_crushed_hero_leaves_it_a_smaller_clearance():
    stage = Set()
    stage.box((0.81, 1, 0), (1, 2, 4))
    stage.box(lambda time: (min(time - 0.9, -0.6), 1, 0), (1, 2, 4))
    stage.start().play(0.4, **WILD)
    assert 0.02 < stage.camera.clearance < CLEARANCE
