"""Sketches the solid characters round the player. Points are measured from the player's feet."""

from ...controller import Character
from ...controller.moves.push import FEEL
from . import palette
from .sketch import Sketch

_NEAR = 2.5  # metres between two capsules
_VELOCITY_SECONDS = 0.4  # An arrow shows this much travel.


def neighbors(sketch: Sketch, hero: Character) -> None:
    """A ring and an arrow for each that is near, and the capsule of each that can push."""
    if hero.body is None:
        return
    low, high = (hero.position + hero.up * y for y in (hero.radius, hero.height - hero.radius))
    for contact in hero.world.overlap_capsule(low, high, hero.radius + _NEAR):
        other = contact.body.character
        if other is None or other is hero:
            continue
        feet, gap = other.position - hero.position, _NEAR - contact.depth - hero.settings.skin
        is_felt = gap <= FEEL * hero.radius
        color = palette.FELT if is_felt else palette.NEAR
        figure = Sketch(other.rotation)
        if is_felt:
            figure.capsule(feet, other.radius, other.height, color)
        figure.ring(feet, other.radius, color, 2.2)
        sketch.add(figure.rows())
        sketch.arrow(feet, other.velocity * _VELOCITY_SECONDS, color)
