"""What is drawn trails a sudden change of up, and swings after it about the capsule's centre."""

import math

from ..world.jit.compiling import compiled, outlined
from ..world.math.pose import compose
from ..world.math.transform import Transform, make_transform, point_to_world
from ..world.math.vec3 import UP, ZERO, Vec3, length, normalize
from .data.frame import quaternion_of
from .data.mover import Mover
from .data.state import State

STEADY_TURN = math.radians(150)  # A second. Up to this rate, as round a planet, nothing trails.
STIFFNESS = 8.0  # Per second. A turn is all but over after 0.6 s.
AT_REST = 1e-6  # Radians, and radians a second.


@compiled
def trail_turn(state: State, turn: Vec3, change: Transform, center: Vec3, dt: float) -> None:
    """The frame has just turned. `change` and `center` lead from where the capsule was before."""
    up, visual = state.up, state.visual
    share = 1 - (STEADY_TURN * dt / length(turn)) ** 2
    if share <= 0:
        return
    x, y, z, w = compose(quaternion_of(turn * -share), quaternion_of(up.lag))
    angle = 2 * math.atan2(length(Vec3(x, y, z)), abs(w))
    up.lag = normalize(Vec3(x, y, z)) * (angle if w >= 0 else -angle)

    # Keep the drawn centre where it was, whatever the capsule was pushed by.
    own_lag = visual.mantle_offset + UP * (visual.head_lag / 2)
    drawn = center + own_lag + visual.body_lag + UP * visual.step_lag
    lag = point_to_world(change, drawn) - state.position - UP * (state.height / 2) - own_lag
    visual.body_lag, visual.step_lag = lag, 0.0


@outlined
def ease_turn(mover: Mover, dt: float) -> None:
    """A critically damped spring, so that the swing starts as softly as it ends."""
    state, up = mover.state, mover.state.up
    if max(length(up.lag), length(up.lag_rate)) < AT_REST:
        up.lag, up.lag_rate, up.visual_rotation = ZERO, ZERO, state.frame.rotation
        return
    pull, decay = up.lag_rate + up.lag * STIFFNESS, math.exp(-STIFFNESS * dt)
    up.lag = (up.lag + pull * dt) * decay
    up.lag_rate = (up.lag_rate - pull * (STIFFNESS * dt)) * decay
    tilt = quaternion_of(up.lag)
    up.visual_rotation = compose(state.frame.rotation, tilt)
    half = (state.height + state.visual.head_lag) / 2
    state.visual.position += (UP - make_transform(ZERO, tilt).up) * half
