"""Moves the character by something other than its own velocity: a deck, a belt or a wall."""

from ...world.collision.casts import Cast
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.plane_solver import nearest_allowed, set_plane
from ...world.math.vec3 import ZERO, Vec3, length
from ..data.state import Hero
from ..data.trace import Why
from .queries import capsule_at, free_distance, look, reach_of, touch

STILL = 1e-9  # Metres or radians. A smaller change of pose is rounding.
MOST_SLIDES = 4


@compiled
def shove(hero: Hero, motion: Vec3, why: Why) -> None:
    """Be moved, sliding along what is in the way. The velocity is not changed."""
    state = hero.state
    for count in range(MOST_SLIDES):
        distance = length(motion)
        if distance < STILL:
            return
        shape = capsule_at(state, state.position, reach_of(state))
        hit = look(hero, Cast(shape, motion / distance, distance, True), why)
        done = motion * (free_distance(hit, distance) / distance)
        state.position += done
        if hit.body == NONE:
            return
        touch(hero, hit)
        set_plane(hero.planes[count], hit.normal, 0.0)
        allowed, possible = nearest_allowed(motion - done, hero.planes, count + 1)
        motion = allowed if possible else ZERO
