"""The third-person camera: on a boom behind the character, and outside all geometry.

A sphere round the eye holds the near plane. The boom is as long as that sphere can go back from the
character, passing only things that are too thin to hide it.
"""

import math
from collections.abc import Mapping
from itertools import pairwise, product
from typing import NamedTuple

from ...controller import Character
from ...world import Body, Vec3
from ...world.math.pose import Pose, direction_of_yaw, rotated
from ...world.math.vec3 import UP
from .drawn_world import Blocker, DrawnWorld
from .first_person import View
from .look import gaze

CLEARANCE = 0.2  # Metres kept clear round the eye, if the capsule is wide enough.
_MIN_CLEARANCE = 0.002  # Metres.
_SLACK = 1.05  # A sphere that stops against something leaves this much room for the next sweep.
_AIM = 0.6  # Of the character's height.
_IN_THE_FIGURE = 2.0  # Radii of the capsule.
_RETURN_RATE = 4.5  # Per second.
# A thing is thin if a loop fits round it. These are the loops' half widths, in clearances, and
# their slants in degrees: an upright pole takes a level loop, and a joint of rails a slanted one.
_LOOP_SIZES, _LOOP_SLANTS = (0.75, 1.5, 2.5), (0, 90, 45, 135)
_MAX_THIN_THINGS = 8  # More than these in a row are a thicket, which does hide the character.
_ONE_WAY_REACH = 6.0  # Clearances that the eye may be moved to get out of a one-way body.


class _Boom(NamedTuple):
    pivot: Vec3
    back: Vec3
    right: Vec3

    def at(self, length: float) -> Vec3:
        return self.pivot + self.back * length


class ChaseCamera:
    def __init__(self) -> None:
        self.side_angle = 0.0  # Degrees round from behind. It does not change where W leads.
        self.clearance = CLEARANCE  # Metres that are clear round the last view's eye.
        self.cut()

    def cut(self) -> None:
        """Call after a teleport. The next view is as far back as there is room for."""
        self.boom, self._speed = math.inf, 0.0

    def view(
        self, hero: Character, look: View, height: float, distance: float, frame_time: float,
        poses: Mapping[Body, Pose],
    ) -> View:  # fmt: skip
        """The view from up to `distance` metres behind `look`.

        `look.feet`, `height` and the `poses` of moving bodies are as this frame draws them.
        """
        yaw, up = look.yaw - self.side_angle, rotated(look.horizon, UP)
        center = look.feet + up * (height / 2)
        world = DrawnWorld(hero, poses, center, distance + height + _ONE_WAY_REACH * CLEARANCE)
        pivot = self._find_pivot(world, hero, center, look.feet + up * (_AIM * height))
        back, right = -gaze(yaw, look.pitch), direction_of_yaw(yaw + 90)
        boom = _Boom(pivot, rotated(look.horizon, back), rotated(look.horizon, right))
        self._ease(self._room(world, boom, distance), frame_time)
        eye = self._out_of_one_way_bodies(world, boom.at(self.boom))
        return look._replace(eye=eye, yaw=yaw, roll=0.0)

    def is_in_the_figure(self, hero: Character) -> bool:
        """Whether the figure should be hidden, because it would fill the last view."""
        return self.boom < _IN_THE_FIGURE * hero.radius

    def _find_pivot(self, world: DrawnWorld, hero: Character, center: Vec3, aim: Vec3) -> Vec3:
        """The drawn body trails the capsule, so `aim` can be in a roof. The capsule cannot."""
        start = center
        if hero.mantle is None:
            trailing = rotated(hero.visual_rotation, UP) * (hero.visual_height / 2)
            start += hero.position + hero.up * (hero.height / 2) - hero.visual_position - trailing
        # A character that is being crushed, or climbs into a slot, has less room than its radius.
        radius = min(CLEARANCE, 0.7 * hero.radius)
        while (hit := world.sweep(start, aim, radius * _SLACK)) and hit.distance == 0:
            if radius / 2 < _MIN_CLEARANCE:
                break
            radius /= 2
        self.clearance = radius
        return aim if hit is None else start + (aim - start).normalized() * hit.distance

    def _room(self, world: DrawnWorld, boom: _Boom, distance: float) -> float:
        """The far end of the free stretch of boom that the eye is in, or of the last before it.

        So the eye stays behind a pole that passes in front of it, and never crosses one going out.
        """
        length, radius = min(self.boom, distance), self.clearance
        room = start = 0.0
        for _ in range(_MAX_THIN_THINGS + 1):
            hit = world.sweep(boom.at(start), boom.at(max(start, distance)), radius)
            if hit is None or hit.distance > 0:
                if start > length and world.sweep(boom.at(start), boom.at(length), radius):
                    break  # The eye is in the thin thing itself.
                room = distance if hit is None else min(start + hit.distance, distance)
            if hit is None or room >= length:
                break
            start = self._beyond(world, boom, hit)
            if start is None:
                break
        return room

    def _beyond(self, world: DrawnWorld, boom: _Boom, hit: Blocker) -> float | None:
        """The length of boom at which the eye is past a thin thing. None for anything else."""
        # From just inside, so that a loop cannot slip along the edge of something large.
        middle = hit.point - hit.normal * (self.clearance / 20)
        above = boom.back.cross(boom.right)
        for size, slant in product(_LOOP_SIZES, map(math.radians, _LOOP_SLANTS)):
            width = size * self.clearance
            side = (boom.right * math.cos(slant) + above * math.sin(slant)) * width
            near, far = middle - boom.back * width, middle + boom.back * (width + self.clearance)
            loop = (near - side, far - side, far + side, near + side, near - side)
            if not any(world.sweep(a, b) for a, b in pairwise(loop)):
                return (far - boom.pivot).dot(boom.back)
        return None

    def _ease(self, room: float, frame_time: float) -> None:
        """In at once, and out on a critically damped spring, solved exactly for any frame time."""
        if self.boom < room:
            gap, fade = room - self.boom, math.exp(-_RETURN_RATE * frame_time)
            pull = _RETURN_RATE * gap - self._speed
            self.boom = room - (gap + pull * frame_time) * fade
            self._speed = (self._speed + _RETURN_RATE * pull * frame_time) * fade
        if self.boom >= room:
            self.boom, self._speed = room, 0.0

    def _out_of_one_way_bodies(self, world: DrawnWorld, eye: Vec3) -> Vec3:
        """The character jumps through these, so the eye hops through too, and the boom stays."""
        radius, reach = self.clearance, _ONE_WAY_REACH * self.clearance
        for body in world.one_way_bodies(eye, eye, reach):
            normal, exits = rotated(body.rotation, UP), []
            for way in (normal, -normal):
                hit = world.sweep_at(body, eye + way * reach, eye, radius)
                if hit is None:
                    break
                exits.append(eye + way * (reach - hit.distance))
            else:
                free = [exit for exit in exits if not world.sweep(eye, exit, radius)]
                eye = min(free, key=lambda exit, eye=eye: math.dist(exit, eye), default=eye)
        return eye
