"""The first-person hands and swimming, with the default up and with another."""

import math
from itertools import pairwise

import pytest

from surefoot.controller import Character, Mode, Settings
from surefoot.viewer.player.first_person import FirstPerson
from surefoot.viewer.player.grips import Grips
from surefoot.world import Vec3, World
from surefoot.world.math.pose import Pose
from surefoot.world.math.vec3 import UP, ZERO

DT = 1 / 60


class Yard:
    """A floor, and whatever `add` puts on it. Places are given as if up were +Y."""

    def __init__(self, up):
        self.world = World()
        self.hero = Character(self.world, Settings(ledge_hang=True, wall_jump=True), up=up)
        self.pose = Pose(ZERO, self.hero.rotation)
        self.player, self.grips = FirstPerson(self.world, self.hero), Grips()
        self.add((0, -0.5, 0), (40, 1, 40))

    def add(self, center, size, **options):
        center = self.pose.to_world(Vec3(*center))
        self.world.add_box(center, size, rotation=self.pose.rotation, **options)

    def put(self, feet):
        self.hero.teleport(self.pose.to_world(Vec3(*feet)))

    def hold(self, keys, seconds):
        """For each tick, the wrists of the hands that are fully there, by their sides."""
        self.player.keys.release_all()
        for key in keys:
            self.player.keys.handle(key)
        seen = []
        for _ in range(round(seconds / DT)):
            self.hero.step(self.player.take_intent(), DT)
            self.player.follow_tick(DT)
            self.grips.follow(self.hero, self.player.look, DT)
            there = ((side, grip) for side, grip in self.grips.at(1).items() if grip.reach == 1)
            seen.append({side: self.pose.to_local(grip.wrist) for side, grip in there})
        return seen


@pytest.fixture(params=[UP, Vec3(2, -1, 2) / 3], ids=["upright", "turned"])
def yard(request):
    return Yard(request.param)


def one_stays_put(ticks):
    """But for the ticks in which the two change over."""
    steps = [min(math.dist(a[side], b[side]) for side in a) for a, b in pairwise(ticks)]
    return sorted(steps)[len(steps) * 2 // 3] < 1e-6


def test_hands_climb_a_ladder_in_turn(yard):
    yard.add((0, 10, 1.1), (1, 20, 0.2), ladder=True)
    ticks = yard.hold("w", 2)[60:]
    assert yard.hero.mode == Mode.CLIMBING
    assert all(0.9 < wrist.z <= 1 for tick in ticks for wrist in tick.values())
    assert ticks[-1][1].y - ticks[0][1].y == pytest.approx(3, abs=0.35)
    assert one_stays_put(ticks)


def test_hands_shimmy_along_the_edge_and_stay_on_it_for_the_climb(yard):
    yard.add((0, 1.4, 2.4), (20, 2.8, 4))
    yard.hold(["w", "space"], 1)
    ticks = yard.hold("d", 1)[20:]
    assert yard.hero.mode == Mode.HANGING
    assert all(tick[-1].x < tick[1].x for tick in ticks) and one_stays_put(ticks)
    ticks += yard.hold(["space"], 0.3)
    assert yard.hero.mode == Mode.MANTLING
    for tick in ticks:
        assert [*tick[-1][1:], *tick[1][1:]] == pytest.approx([2.8, 0.4] * 2, abs=0.07)
    assert yard.hold("", 1)[-1] == {}


@pytest.mark.parametrize(("yaw", "sides"), [(0, {-1, 1}), (-75, {1}), (180, set())])
def test_the_hands_that_can_reach_a_wall_slide_down_it(yard, yaw, sides):
    yard.add((0, 10, 0.82), (20, 20, 1))
    yard.put((0, 12, 0))
    yard.hold("w", 0.4)
    yard.player.look.yaw = yaw
    last = yard.hold("s" if yaw == 180 else "w" if yaw == 0 else "d", 0.4)[-1]
    assert yard.hero.mode == Mode.SLIDING and set(last) == sides
    assert [wrist.z for wrist in last.values()] == pytest.approx([0.32] * len(sides), abs=1e-3)


@pytest.mark.parametrize(("pitch", "low", "high"), [(10, -0.01, 0.01), (60, 1.5, 3)])
def test_a_swimmer_dives_by_looking_well_down(yard, pitch, low, high):
    yard.add((0, 5, 0), (40, 10, 40), water=True)
    yard.put((0, 8.7, 0))
    yard.hold("", 1)
    yard.player.look.pitch, start = pitch, yard.hero.position
    assert len(yard.hold("w", 1)[-1]) == 2
    way = yard.pose.to_local(yard.hero.position - start)
    assert low < -way.y < high and way.z > 1 and abs(way.x) < 1e-6
