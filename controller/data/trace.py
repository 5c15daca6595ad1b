"""A record of each cast and each decision in a tick, for a debug view. Off unless asked for."""

from enum import IntEnum

from ...world.collision.casts import Cast, RawHit
from ...world.jit.records import Record, Table


class TraceTag(IntEnum):
    """What a cast was for, or, from `STEP_TAKEN` on, what was decided."""

    UNSTICK = 1
    RESIZE = 2
    SLIDE = 3
    STEP_LOW = 4
    STEP_HIGH = 5
    STEP_MEASURE = 6
    STEP_DEPTH = 7
    STEP_SWEEP = 8
    PROBE = 9
    SNAP = 10
    SUPPORT = 11
    LEDGE_WALL = 12
    LEDGE_TOP = 13
    LEDGE_SWEEP = 14
    WALL = 15
    HANG = 16
    LADDER = 17

    STEP_TAKEN = 20  # With the rise.
    STEP_TOO_HIGH = 21  # These three come straight after their rays, with the ground's height.
    STEP_TOO_STEEP = 22
    STEP_TOO_SHALLOW = 23
    STEP_NO_ROOM = 24
    JUMP_NO_GROUND = 25  # With the time since the ground was left.
    LEDGE_TOO_HIGH = 26  # With the height that the hands reach.
    LEDGE_TOO_STEEP = 27  # With the upward part of the top's normal.
    LEDGE_TOO_SHALLOW = 28
    LEDGE_NO_ROOM = 29
    LEDGE_TOO_FAST = 30  # With the speed along the ledge.
    JUMP_OFF_WALL = 31
    JUMP_SAME_WALL = 32  # A wall jump was refused.
    JUMP_IN_AIR = 33  # With the number of such jumps so far.
    HANG_AT_END = 34
    LADDER_AT_END = 35
    WATER_DEPTH = 36  # With the height of the surface over the feet.


class TraceRow(Record):
    tag: int
    value: float  # Of a decision.
    cast: Cast
    hit: RawHit


MAX_TRACED = 256
NO_TRACE = Table.of(TraceRow, 0)
