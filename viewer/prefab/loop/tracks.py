"""Draws many characters between their last two ticks, with a row of each array for each."""

import numpy as np
from panda3d.core import NodePath
from ursina import scene

from ....controller.crowd.open_crowd import OpenCrowd
from ....world import Quaternion
from ....world.math.transform import IDENTITY
from ...entities.lead import Lead
from ...entities.obstacles import Obstacles
from ...player.frames import between
from .member import Member

_NEGLIGIBLE = 1e-4  # Metres or degrees.
_POSE = [("feet", float, 3), ("frame", float, 4)]
_ENDS = ("earlier", "later")
_TRACK = np.dtype(
    [
        ("earlier", _POSE),
        ("later", _POSE),
        ("last_turn", float),  # The degrees by which its ground turned it in the last tick.
        ("undrawn_turn", float),
        ("way", float, 2),  # The (x, z) that it last tried to go, in its frame.
    ]
)


class Tracks:
    def __init__(self, crowd: OpenCrowd, obstacles: Obstacles) -> None:
        self._crowd, self._obstacles = crowd, obstacles
        self._rows = np.zeros(0, _TRACK)
        self._leads: dict[int, Lead] = {}
        self._was_in_motion = False

    @property
    def feet(self) -> np.ndarray:
        return self._rows["later"]["feet"]

    def rearrange(self, old_rows: list[int]) -> None:
        """Those who stay are drawn on without a hitch. A newcomer's old row is -1."""
        newcomer = np.zeros(1, _TRACK)
        newcomer["later"]["feet"] = np.nan  # So that it counts as teleported.
        self._rows = np.concatenate((self._rows, newcomer))[old_rows]
        leads = self._leads
        self._leads = {row: leads[old] for row, old in enumerate(old_rows) if old in leads}

    def add_tick(self, ways: np.ndarray) -> None:
        rows, crowd = self._rows, self._crowd
        rows["earlier"], rows["way"], rows["last_turn"] = rows["later"], ways, crowd.turns
        rows["later"]["feet"] = crowd.visual_positions
        rows["later"]["frame"] = crowd.visual_rotations
        rows["undrawn_turn"] += rows["last_turn"]

    def cut_teleports(self) -> list[int]:
        """Start afresh for those that are not where their last tick left them. Returns the rows."""
        rows, places = self._rows, self._crowd.visual_positions
        jumped = np.flatnonzero((places != self.feet).any(axis=1)).tolist()
        if jumped:
            rows[jumped] = 0
            for pose in (rows["earlier"], rows["later"]):
                pose["feet"][jumped] = places[jumped]
                pose["frame"][jumped] = self._crowd.visual_rotations[jumped]
            self._leads = {row: lead for row, lead in self._leads.items() if row not in jumped}
        return jumped

    def draw(self, members: list[Member], frame_time: float, blend: float) -> None:
        earlier = self._rows["earlier"]["feet"]
        feet = earlier + (self.feet - earlier) * blend
        self._add_leads(feet, frame_time, blend)
        for member, (x, y, z) in zip(members, feet.tolist(), strict=True):
            entity = member.entity
            if entity.parent is scene:
                entity.setPos(x, y, z)
            else:
                entity.setPos(scene, x, y, z)
            member.drawn = entity.getPos()
        self._turn(members, frame_time, blend)

    def _add_leads(self, feet: np.ndarray, frame_time: float, blend: float) -> None:
        obstacles, leads = self._obstacles, self._leads
        riders = self._crowd.carried_by(obstacles.drawn_poses()) if obstacles.in_motion else set()
        for row in riders - leads.keys():
            leads[row] = Lead(self._crowd[row], obstacles, eases_in=self._was_in_motion)
        self._was_in_motion = obstacles.in_motion
        for row, lead in [*leads.items()]:
            offset = lead.next(frame_time, blend)
            feet[row] += offset
            if row not in riders and offset.length() < _NEGLIGIBLE:
                del leads[row]

    def _turn(self, members: list[Member], frame_time: float, blend: float) -> None:
        """Each turns with its ground and its up, and toward its way."""
        rows = self._rows
        speeds = np.array([member.turn_speed for member in members], float)  # None becomes NaN.
        is_tilted = (rows["later"]["frame"] != IDENTITY).any(axis=1)
        is_tilted |= [member.tilt.horizon != IDENTITY for member in members]
        tilted = np.flatnonzero(is_tilted & ~np.isnan(speeds)).tolist()
        yaws = -np.array([NodePath.getH(member.entity) for member in members])
        yaws[tilted] = [members[row].tilt.yaw for row in tilted]

        undrawn = rows["last_turn"] * (1.0 - blend)
        turns, rows["undrawn_turn"] = rows["undrawn_turn"] - undrawn, undrawn
        gaps = (np.degrees(np.arctan2(*rows["way"].T)) - yaws - turns + 180) % 360 - 180
        turns += np.clip(gaps * rows["way"].any(axis=1), -speeds * frame_time, speeds * frame_time)
        headings = (-yaws - turns).tolist()
        for row in np.flatnonzero((np.abs(turns) > _NEGLIGIBLE) & ~is_tilted).tolist():
            members[row].entity.setH(headings[row])
        for row in tilted:
            start, end = (Quaternion(*rows[each]["frame"][row].tolist()) for each in _ENDS)
            members[row].tilt.put(between(start, end, blend), -headings[row])
