"""Notes how hard a character pressed on loose bodies. pushes.py makes impulses of that."""

from ...world.jit.compiling import compiled
from ...world.math.vec3 import ZERO, Vec3, length
from ..data.mover import Mover
from ..data.state import SWIM, WALK
from ..moves.steer import wish_velocity
from ..query.gate import body_info


@compiled
def note_effort(mover: Mover, dt: float, arrival: Vec3) -> None:
    """`arrival` is the velocity that it had before it moved.

    A crate keeps its pusher from speeding up, so with a footing it is the wish that counts.
    """
    state, result = mover.state, mover.result
    result.push_time, result.push_velocity = 0.0, ZERO
    for index in range(result.contact_count):
        if body_info(mover, mover.contacts[index].contact.body).mass > 0:
            wish = wish_velocity(state, mover.params, mover.intent)
            strives = state.mode in (WALK, SWIM) and mover.intent.steer and length(wish) > 0
            result.push_time = dt
            result.push_velocity = wish + state.base_velocity if strives else arrival
            return
