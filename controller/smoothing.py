"""What is drawn trails the body's sudden moves, and eases back to it."""

import math

from ..world.jit.compiling import compiled
from ..world.math.vec3 import UP, ZERO, length
from .data.mover import Mover

STAIR_CATCH_UP = 0.4  # Metres of walking that also ease a step, so a sprint cannot outrun the view.
BODY_EASE = 0.09  # Seconds, for crouching and for letting go of a ledge.
MAX_EASE_SPEED = 5.0  # Metres a second.
SETTLED = 1e-6  # Metres.


@compiled
def smooth_visuals(mover: Mover, dt: float) -> None:
    state, smoothing = mover.state, mover.params.step_smoothing
    if smoothing == 0 or abs(state.visual.step_lag) < SETTLED:
        state.visual.step_lag = 0.0
    else:
        walked = length(state.velocity) * dt
        eased = state.visual.step_lag * math.exp(-dt / smoothing - walked / STAIR_CATCH_UP)
        state.visual.step_lag = min(max(eased, -state.height / 2), state.height / 2)

    # One factor for both, so that the head holds still while the feet tuck up in the air.
    largest = max(length(state.visual.body_lag), abs(state.visual.head_lag))
    if largest < SETTLED:
        state.visual.body_lag, state.visual.head_lag = ZERO, 0.0
    else:
        kept = max(math.exp(-dt / BODY_EASE), 1 - MAX_EASE_SPEED * dt / largest)
        state.visual.body_lag *= kept
        state.visual.head_lag *= kept
    lag = state.visual.mantle_offset + state.visual.body_lag + UP * state.visual.step_lag
    state.visual.position = state.position + lag
