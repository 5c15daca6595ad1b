"""Sets up the diagrams' small scenes, and plays them with tracing on."""

from collections.abc import Callable
from typing import Any

from surefoot.controller import Character, EventKind, Intent, Settings
from surefoot.controller.data.trace import TraceTag
from surefoot.controller.inspection import Decision, TracedCast, set_tracing, trace_of
from surefoot.world import Vec3, World

DT = 1 / 60
STAND, FORWARD = Intent(), Intent(move=(0, 1))
MAX_TICKS = 300


def world_of(*outlines: list[tuple[float, float]]) -> World:
    """Each outline is a convex shape as it is seen from the side, with Z across and Y up."""
    world = World()
    for outline in outlines:
        world.add_hull([(x, y, z) for x in (-2, 2) for z, y in outline])
    return world


def block(start: float, end: float, top: float, bottom: float = -3) -> list[tuple[float, float]]:
    return [(start, bottom), (start, top), (end, top), (end, bottom)]


def traced(world: World, position: tuple[float, float, float], **settings: Any) -> Character:
    hero = Character(world, Settings(**settings), position=position)
    set_tracing(hero, True)
    return hero


def play(hero: Character, intent: Intent, until: Callable[[], object]) -> list[Vec3]:
    """Step until the condition holds. Returns where the feet were, from the start on."""
    path = [hero.position]
    for _ in range(MAX_TICKS):
        hero.step(intent, DT)
        path.append(hero.position)
        if until():
            return path
    raise AssertionError("the controller no longer does what this diagram says")


def has_event(hero: Character, kind: EventKind) -> bool:
    return any(event.kind is kind for event in hero.events)


def casts_before(hero: Character, verdict: TraceTag) -> list[TracedCast]:
    """The last tick's casts up to a decision. There are none if it did not make that decision."""
    trace = trace_of(hero)
    end = next((index for index, each in enumerate(trace) if each.tag == verdict), 0)
    return [each for each in trace[:end] if not isinstance(each, Decision)]


def casts_for(hero: Character, tag: TraceTag) -> list[TracedCast]:
    return [each for each in trace_of(hero) if isinstance(each, TracedCast) and each.tag == tag]
