"""Crouching, and following a changed radius or height. The capsule grows only into free space."""

from ...world.collision.casts import GRAZE
from ...world.collision.tables import NONE
from ...world.jit.compiling import compiled
from ...world.math.vec3 import DOWN, UP, length, unit
from ..data.state import Hero
from ..data.trace import Why
from .depenetrate import push_clear
from .queries import free_distance, sweep


@compiled
def resize(hero: Hero) -> None:
    state, settings = hero.state, hero.settings
    state.radius = min(state.radius, settings.radius)
    growth = (settings.crouch_height if hero.intent.crouch else settings.height) - state.height
    if growth != 0:
        _change_height(hero, growth)
    if state.radius < settings.radius and 2 * settings.radius <= state.height:
        _widen(hero)


@compiled
def _widen(hero: Hero) -> None:
    """Make room by stepping straight aside, no further than a corner would need."""
    state, old_radius = hero.state, hero.state.radius
    state.radius = hero.settings.radius
    feet, clear = push_clear(hero, state.position, state.margin)
    way, growth = feet - state.position, state.radius - old_radius
    state.radius = old_radius
    is_near = clear and length(way) <= 2 * growth
    if is_near and sweep(hero, state.position, unit(way), length(way), Why.RESIZE).body == NONE:
        state.position, state.radius = feet, hero.settings.radius


@compiled
def _change_height(hero: Hero, growth: float) -> None:
    """On the ground the head moves. In the air the feet do, as far as they can."""
    state, settings = hero.state, hero.settings
    feet_drop = 0.0 if state.supported else growth
    if growth > 0:
        feet_drop = free_distance(
            sweep(hero, state.position, DOWN, feet_drop, Why.RESIZE), feet_drop
        )
        head_rise = growth - feet_drop
        if (
            free_distance(sweep(hero, state.position, UP, head_rise, Why.RESIZE), head_rise)
            < head_rise - GRAZE
        ):
            return
    state.height = settings.crouch_height if hero.intent.crouch else settings.height
    state.position -= UP * feet_drop
    state.body_lag += UP * feet_drop
    state.head_lag -= growth
