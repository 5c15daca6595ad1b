"""A jointed figure, drawn in a stance."""

import math

from panda3d.core import LPoint3, LVector3, NodePath, Quat

from ...world import Quaternion
from ...world.math.pose import about_axis, compose
from ...world.math.vec3 import UP
from ..player.poses import ANKLE
from ..player.stance import Stance
from .meshes import Vertices, capsule, mesh_node

_SUIT, _SHORTS = (0.27, 0.45, 0.78), (0.2, 0.26, 0.38)
_PALE, _DARK = (0.93, 0.9, 0.85), (0.12, 0.14, 0.2)
_SPINE, _ARM_BONE, _LEG_BONE = 0.52, 0.29, 0.45  # metres
_SHOULDER_WIDTH, _HIP_WIDTH = 0.2, 0.09  # from the middle
_FULL_LIFT, _TOES_DOWN = 0.2, 15.0  # metres and degrees: a lifted foot hangs from its shin
_HEAD_FOLLOWS = 0.3  # the share of the spine's lean that the head takes
_ORIGIN = (0.0, 0.0, 0.0)
_RIGHT = LVector3(1, 0, 0)


class Limb:
    """Two bones of one length, and a hand or a foot.

    The joint is a hinge across the body, so it bends the right way in a swimmer too. `hinge` is 1
    for a knee and -1 for an elbow, and `splay` pulls the joint aside.
    """

    def __init__(
        self, parent: NodePath, bone: float, hinge: float, splay: LVector3,
        parts: list[list[Vertices]],
    ) -> None:  # fmt: skip
        self._bone, self._hinge, self._splay = bone, hinge, splay
        self.upper, self.lower, self.end = (mesh_node(parent, "limb", each) for each in parts)

    def reach(self, root: LPoint3, target: LPoint3) -> LVector3:
        """Returns the lower bone, from the joint to the end."""
        way = target - root
        half = min(way.length() / 2, self._bone)
        way.normalize()
        bend = way.cross(_RIGHT) * self._hinge + self._splay
        out = (bend - way * way.dot(bend)).normalized()
        joint = root + way * half + out * math.sqrt(self._bone**2 - half**2)
        end = root + way * (2 * half)
        self.upper.setPos(root)
        self.upper.lookAt(joint)
        self.lower.setPos(joint)
        self.lower.lookAt(end)
        self.end.setPos(end)
        return end - joint


class Figure:
    def __init__(self, parent: NodePath) -> None:
        self.root = root = parent.attachNewNode("figure")
        root.setShaderInput("plain", 1.0)
        self._torso = mesh_node(root, "torso", _torso())
        self.head = mesh_node(root, "head", _head())
        sides = (-1, 1)
        self.arms = [
            Limb(root, _ARM_BONE, -1, LVector3(0.7 * x, -0.3, -0.3), _arm()) for x in sides
        ]
        self.legs = [Limb(root, _LEG_BONE, 1, LVector3(0.2 * x, 0, 0), _leg()) for x in sides]

    def place(self, feet: tuple[float, float, float], horizon: Quaternion, yaw: float) -> None:
        """Stand it on `feet`, facing `yaw` degrees within `horizon`."""
        x, y, z, w = compose(horizon, about_axis(UP, yaw))
        self.root.setPosQuat(feet, Quat(w, x, y, z))

    def show(self, stance: Stance) -> None:
        """Take a stance's pose and size."""
        self.root.setScale(stance.scale)
        pelvis, neck, *ends = (LPoint3(*point) for point in stance.pose.tolist())
        spine = (neck - pelvis).normalized()
        self._torso.setPos(pelvis)
        self._torso.lookAt(neck, spine.cross(_RIGHT))
        lean = math.degrees(math.atan2(spine.z, spine.y))
        self.head.setPosHpr(pelvis + spine * (_SPINE + 0.05), (0, -_HEAD_FOLLOWS * lean, 0))
        chest = pelvis + spine * (_SPINE - 0.06)
        for index, side in enumerate((-_RIGHT, _RIGHT)):
            self.arms[index].reach(chest + side * _SHOULDER_WIDTH, ends[index])
            shin = self.legs[index].reach(pelvis + side * _HIP_WIDTH, ends[2 + index])
            lifted = min(max(ends[2 + index].y - ANKLE, 0.0) / _FULL_LIFT, 1.0)
            trailing = math.degrees(math.atan2(-shin.z, -shin.y))
            trailing += 360 * (trailing < -90)  # A diver's shins point up.
            self.legs[index].end.setP(-(trailing + _TOES_DOWN) * lifted)


def _torso() -> list[Vertices]:
    """From the pelvis along +Z, as are all bones."""
    chest = capsule((0, 0, 0.14), (0, 0, 0.42), 0.11, _SUIT)
    chest[:, 0] *= 1.15 + 1.3 * chest[:, 2]  # wider toward the shoulders
    return [
        capsule((-0.055, 0, 0.02), (0.055, 0, 0.02), 0.1, _SHORTS),
        chest,
        capsule((0, 0, 0.5), (0, 0, 0.6), 0.045, _PALE),
    ]


def _head() -> list[Vertices]:
    """Upright from the neck, with a visor that shows where it faces."""
    return [
        capsule((0, 0.11, 0.01), (0, 0.15, 0.01), 0.115, _PALE),
        capsule((-0.04, 0.145, 0.07), (0.04, 0.145, 0.07), 0.062, _DARK),
    ]


def _arm() -> list[list[Vertices]]:
    elbow = (0.0, 0.0, _ARM_BONE)
    return [
        [capsule(_ORIGIN, elbow, 0.048, _SUIT), capsule(_ORIGIN, _ORIGIN, 0.065, _SUIT)],
        [capsule(_ORIGIN, elbow, 0.04, _PALE)],
        [capsule(_ORIGIN, _ORIGIN, 0.055, _SHORTS)],
    ]


def _leg() -> list[list[Vertices]]:
    knee = (0.0, 0.0, _LEG_BONE)
    return [
        [capsule(_ORIGIN, knee, 0.068, _SHORTS)],
        [capsule(_ORIGIN, knee, 0.05, _PALE)],
        [capsule((0, -0.01, -0.02), (0, -0.01, 0.12), 0.056, _SUIT)],
    ]
