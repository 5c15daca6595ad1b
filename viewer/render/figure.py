"""A jointed figure, drawn in a stance."""

import math

from panda3d.core import LPoint3, LVector3, NodePath

from ..player.stance import ANKLE, Stance
from .meshes import Vertices, capsule, mesh_node

_SUIT, _SHORTS = (0.27, 0.45, 0.78), (0.2, 0.26, 0.38)
_PALE, _DARK = (0.93, 0.9, 0.85), (0.12, 0.14, 0.2)
_SPINE, _ARM_BONE, _LEG_BONE = 0.52, 0.29, 0.45  # metres
_SHOULDER_WIDTH, _HIP_WIDTH = 0.2, 0.09  # from the middle
_FULL_LIFT, _TOES_DOWN = 0.3, 50.0  # metres and degrees: a lifted foot hangs
_ORIGIN = (0.0, 0.0, 0.0)
_BACK = LVector3(0, 0, -1)


class Limb:
    """Two bones of one length, which bend toward `bend`, and a hand or a foot."""

    def __init__(
        self, parent: NodePath, bone: float, bend: LVector3, parts: list[list[Vertices]]
    ) -> None:
        self._bone, self._bend = bone, bend
        self.upper, self.lower, self.end = (mesh_node(parent, "limb", each) for each in parts)

    def reach(self, root: LPoint3, target: LPoint3) -> None:
        way = target - root
        half = min(way.length() / 2, self._bone)
        way.normalize()
        out = (self._bend - way * way.dot(self._bend)).normalized()
        joint = root + way * half + out * math.sqrt(self._bone**2 - half**2)
        end = root + way * (2 * half)
        self.upper.setPos(root)
        self.upper.lookAt(joint)
        self.lower.setPos(joint)
        self.lower.lookAt(end)
        self.end.setPos(end)


class Figure:
    def __init__(self, parent: NodePath) -> None:
        self.root = parent.attachNewNode("figure")
        self.root.setShaderInput("plain", 1.0)
        self._torso = mesh_node(self.root, "torso", _torso())
        self.head = mesh_node(self.root, "head", _head())
        sides = (-1, 1)
        self.arms = [Limb(self.root, _ARM_BONE, LVector3(0.5 * x, -0.4, -1), _arm()) for x in sides]
        self.legs = [Limb(self.root, _LEG_BONE, LVector3(0.15 * x, 0.3, 1), _leg()) for x in sides]

    def show(self, feet: tuple[float, float, float], stance: Stance) -> None:
        self.root.setPosHprScale(feet, (-stance.yaw, 0, 0), (stance.scale,) * 3)
        pelvis, neck, *ends = (LPoint3(*point) for point in stance.pose.tolist())
        spine = (neck - pelvis).normalized()
        self._torso.setPos(pelvis)
        self._torso.lookAt(neck, _BACK)
        self.head.setPos(pelvis + spine * (_SPINE + 0.05))
        chest = pelvis + spine * (_SPINE - 0.06)
        for index, side in enumerate((LVector3(-1, 0, 0), LVector3(1, 0, 0))):
            self.arms[index].reach(chest + side * _SHOULDER_WIDTH, ends[index])
            self.legs[index].reach(pelvis + side * _HIP_WIDTH, ends[2 + index])
            lifted = min(max(ends[2 + index].y - ANKLE, 0.0) / _FULL_LIFT, 1.0)
            self.legs[index].end.setP(-_TOES_DOWN * lifted)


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
