"""The mantle's animation: keyframes, and the curve through them."""

import numpy as np
from scipy.interpolate import PchipInterpolator

from ...world.jit.compiling import compiled

# Each is a share of the whole: the time, the rise, and the way in. The feet go in only as they
# near the top, so the rounded bottom of the drawn capsule passes outside the lip.
KEYFRAMES = np.array(
    [
        (0.00, 0.00, 0.00),  # The hands catch.
        (0.12, 0.05, 0.00),  # The arms take the weight.
        (0.40, 0.60, 0.00),  # The pull.
        (0.64, 0.96, 0.04),  # The press, with the chest over the lip.
        (0.82, 1.00, 0.56),  # A knee comes up.
        (1.00, 1.00, 1.00),  # Standing.
    ]
)

# PCHIP never overshoots its keyframes, so the curve stays in the space that was swept for it.
# Compiled code cannot call SciPy, and reads the curve from these samples.
SEGMENTS = 256
_SAMPLES = PchipInterpolator(KEYFRAMES[:, 0], KEYFRAMES[:, 1:])(np.linspace(0, 1, SEGMENTS + 1))


@compiled
def curve_at(progress: float) -> tuple[float, float]:
    """The shares of the rise and of the way in, for a progress from 0 to 1."""
    index = min(int(progress * SEGMENTS), SEGMENTS - 1)
    blend = progress * SEGMENTS - index
    rise = _SAMPLES[index, 0] + (_SAMPLES[index + 1, 0] - _SAMPLES[index, 0]) * blend
    inward = _SAMPLES[index, 1] + (_SAMPLES[index + 1, 1] - _SAMPLES[index, 1]) * blend
    return rise, inward
