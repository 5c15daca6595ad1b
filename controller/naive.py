"""The classic mistakes, as real behaviour, so that they can be felt beside the proper ways."""

from ..world.compiling import compiled
from .senses import overlap, reach_of
from .state import Hero
from .tread import HAIR


@compiled
def touches_anything(hero: Hero) -> bool:
    """`ground_check="contact"`: a wall or a ceiling counts as ground, so jumps climb walls."""
    state = hero.state
    return hero.report.touch_count > 0 or overlap(hero, state.position, reach_of(state) + HAIR) > 0
