"""The classic mistakes, as real behaviour, so that they can be felt beside the proper ways."""

from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import DOWN, UP, Vec3, level, unit
from ..collide.queries import decide, free_distance, overlap, ray, reach_of, sweep
from ..data.state import Hero
from ..data.trace import Why
from ..ground.snap import NO_REST, Rest
from ..ground.support import Footing
from ..ground.tread import HAIR
from .step_up import ANKLE
from .walk import walk


@compiled
def touches_anything(hero: Hero) -> bool:
    """`ground_check="contact"`: a wall or a ceiling counts as ground, so jumps climb walls."""
    state = hero.state
    return hero.report.touch_count > 0 or overlap(hero, state.position, reach_of(state) + HAIR) > 0


@compiled
def step_by_equal_rays(hero: Hero, start: Vec3, velocity: Vec3, dt: float) -> Rest:
    """`step_check="equal_rays"`: a steep slope leans away from the high ray, like a step."""
    state, height = hero.state, min(hero.settings.step_height, hero.state.height)
    toward, span = -unit(level(hero.found[0].contact.normal)), reach_of(state) + 10 * HAIR
    ground = state.position - UP * state.margin
    low = ray(hero, ground + UP * ANKLE, toward, span, Why.STEP_LOW)
    high = ray(hero, ground + UP * height, toward, span, Why.STEP_HIGH)
    if low.body == NONE or high.body != NONE:
        return NO_REST
    lift = free_distance(sweep(hero, start, UP, height, Why.STEP_SWEEP), height)
    state.position, state.velocity = start + UP * lift, velocity
    walk(hero, dt)
    hit = sweep(hero, state.position, DOWN, state.position.y - start.y + HAIR, Why.SETTLE)
    decide(hero, Why.STEP_TAKEN, lift - hit.distance)
    return NO_REST if hit.body == NONE else Rest(Footing.STAIR, hit, DOWN * hit.distance)
