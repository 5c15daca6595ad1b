"""Plays a skinned model's clips, and fades from one to the next."""

import warnings
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from panda3d.core import NodePath, PartBundle, PartGroup

from ....controller import Settings
from ....world import Vec3
from ....world.math.vec3 import horizontal
from ...player.animation_state import AnimationState
from .clip_names import ClipMap, describe_clips, match_clips, stand_in

_NO_CLIP = 'No clip suits the state "{0}": {1}. Name one, as in clips={{"{0}": "..."}}.'
_PLAYED_ONCE = ("jump", "land", "mantle")
_MAX_PACE = 2.5  # Times a clip's own.
# A clip need not move every joint, and its name need not be the skeleton's.
_LENIENT = (
    PartGroup.HMF_ok_part_extra | PartGroup.HMF_ok_anim_extra | PartGroup.HMF_ok_wrong_root_name
)


class Cue(NamedTuple):
    """What the character is doing, as far as clips care."""

    state: AnimationState
    is_moving: bool
    velocity: Vec3  # In its own frame.
    mantle_progress: float
    settings: Settings


@dataclass
class _Clip:
    """Panda3D's own playing follows the wall clock, so a clip is posed by the game's instead."""

    controls: list[Any] = field(default_factory=list)  # One for each skeleton that it moves.
    seconds: float = 0.0
    weight: float = 0.0

    def advance(self, role: str, cue: Cue, frame_time: float) -> None:
        self.seconds += frame_time * _pace(role, cue)
        for control in self.controls:
            frame, count = self.seconds * control.getFrameRate(), control.getNumFrames()
            if role == "mantle":
                frame = cue.mantle_progress * (count - 1)
            control.pose(min(frame, count - 1) if role in _PLAYED_ONCE else frame % count)


class ClipPlayer:
    def __init__(self, model: NodePath) -> None:
        self._clips: dict[str, _Clip] = defaultdict(_Clip)
        for skeleton in model.findAllMatches("**/+Character"):
            bundle = skeleton.node().getBundle(0)
            bundle.setAnimBlendFlag(True)
            bundle.setBlendType(PartBundle.BT_componentwise_quat)
            for node in skeleton.findAllMatches("+AnimBundleNode"):
                animation = node.node().getBundle()
                if control := bundle.bindAnim(animation, _LENIENT):
                    self._clips[animation.getName()].controls.append(control)
        self.names = tuple(sorted(self._clips))
        self.playing: str | None = None
        self._roles: dict[str, str] = {}  # Of each clip that has been started.
        self.choose(None)

    def choose(self, chosen: ClipMap | None) -> None:
        """Match clips to roles. A bad choice raises ValueError, and changes nothing."""
        self.matched = match_clips(self.names, chosen)
        self.chosen, self._has_warned = dict(chosen or {}), False

    def cut(self) -> None:
        """Start the next clip with no fade."""
        self.playing = None

    def play(self, cue: Cue, frame_time: float, fade_time: float) -> None:
        role = stand_in(self._role_for(cue), self.matched)
        if role is None:
            if self.names and not self._has_warned:
                self._has_warned = True
                warnings.warn(_NO_CLIP.format(cue.state, describe_clips(self.names)), stacklevel=1)
            return
        name = self.matched[role]
        current = self._clips[name]
        if name != self.playing and (role in _PLAYED_ONCE or current.weight == 0):
            current.seconds = 0.0
        is_instant = self.playing is None or frame_time >= fade_time
        weight = 1.0 if is_instant else min(current.weight + frame_time / fade_time, 1.0)
        # The others share what is left, so a fade that is cut short goes on from where it was.
        kept = (1 - weight) / (1 - current.weight) if current.weight < 1 else 0.0
        self.playing, self._roles[name] = name, role
        for each, clip in self._clips.items():
            if clip is current or clip.weight > 0:
                clip.weight = weight if clip is current else clip.weight * kept
                clip.advance(self._roles[each], cue, frame_time)
                for control in clip.controls:
                    control.getPart().setControlEffect(control, clip.weight)

    def _role_for(self, cue: Cue) -> str:
        if cue.is_moving and cue.state == AnimationState.CROUCH:
            return "crouch_walk"
        if cue.is_moving and cue.state == AnimationState.LAND and "land" not in self.matched:
            return "walk"
        return cue.state.value


def _pace(role: str, cue: Cue) -> float:
    """A clip that travels is taken to be made for its setting's speed."""
    settings, level = cue.settings, horizontal(cue.velocity).length()
    speed, usual = {
        "walk": (level, settings.walk_speed),
        "run": (level, settings.sprint_speed),
        "crouch_walk": (level, settings.crouch_speed),
        "climb": (cue.velocity.y, settings.climb_speed),
    }.get(role, (1.0, 1.0))
    return min(max(speed / usual, -_MAX_PACE), _MAX_PACE) if usual else 1.0
