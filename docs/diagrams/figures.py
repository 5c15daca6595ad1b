"""One function for each picture. Only the scenes and the labels' places are chosen here."""

from itertools import takewhile
from unittest import mock

from panel import BLUE, GREEN, GREY, ORANGE, PURPLE, RED, Panel
from playing import (
    DT,
    FORWARD,
    STAND,
    block,
    casts_before,
    casts_for,
    has_event,
    play,
    traced,
    world_of,
)
from traversal import climb, dive, shimmy

from surefoot.controller import EventKind, Intent
from surefoot.controller.data.trace import TraceTag
from surefoot.world import Vec3, World
from surefoot.world.collision import casts
from surefoot.world.collision.casts import Capsule, Cast
from surefoot.world.collision.tables import Triangle
from surefoot.world.math.vec3 import DOWN, UP

FLOOR = block(-9, 9, 0)


def tunnelling() -> Panel:
    panel = Panel("A cast tests the whole way", (-1.9, -0.25), (1.9, 2.35))
    world = world_of(FLOOR, block(0, 0.05, 3, 0))
    hero = traced(world, (0, 0.01, -1.4))
    start, way = hero.position, Vec3(0, 0, 2.6)
    hero.step(STAND, DT)
    hero.add_impulse(way / DT + UP * 0.2)
    hero.step(STAND, DT)
    panel.bodies(world)
    for feet, color in ((start, GREY), (hero.position, BLUE), (start + way, RED)):
        panel.character(hero, color, feet)
    panel.arrow(*panel.flat([start + UP * 0.9, hero.position + UP * 0.9]), BLUE)
    panel.label("start", (-1.4, 2), GREY)
    panel.label("the cast\nstops here", (-0.4, 2.05), BLUE)
    panel.label("a test at the end\nalone finds nothing", (1.2, 2.05), RED)
    return panel


def advancement() -> Panel:
    panel = Panel("Conservative advancement toward a corner", (-1.9, -1.05), (0.95, 0.9))
    triangle = Triangle(Vec3(0, 0, 0), Vec3(0, -0.9, 0.8), Vec3(0, -0.9, 0.1), Vec3(1, 0, 0))
    start, radius = Vec3(0, 0.38, -1.4), 0.4
    cast = Cast(Capsule(start, start, radius), Vec3(0, 0, 1), 2.0, False)
    with mock.patch.object(casts, "closest_points", wraps=casts.closest_points) as measure:
        impact = casts._time_of_impact(triangle, cast)
    centers = [call.args[1] for call in measure.call_args_list]
    panel.solid(panel.flat(triangle[:3]))
    for number, center in enumerate(centers[:3], 1):
        closest = casts.closest_points(triangle, center, center)
        panel.shape(Capsule(center, center, radius), GREY)
        panel.line(panel.flat([center - closest.normal * radius, closest.point]), ORANGE)
        panel.dot(panel.flat(center), GREY)
        panel.label(str(number), panel.flat(center + UP * 0.09))
    end = start + cast.direction * impact.distance
    panel.shape(Capsule(end, end, radius), BLUE)
    panel.dot(panel.flat(impact.point), BLUE)
    panel.label("the measured gap", (-0.8, -0.17), ORANGE)
    panel.label("the hit", (0.55, 0.38), BLUE)
    return panel


def slide(title: str, *walls: list[tuple[float, float]]) -> Panel:
    """One very long tick with no gravity, so that each leg of the slide can be seen."""
    panel, world = Panel(title, (-2.2, -0.9), (2.2, 2.3), from_above=True), World()
    for wall in walls:
        world.add_hull([(x, y, z) for y in (-1, 9) for x, z in wall])
    hero, wanted = traced(world, (-1.7, 0, -0.3)), Vec3(3.2, 0, 2.3)
    start, hero.velocity = hero.position, wanted
    hero.step(Intent(gravity_scale=0), 1.0)
    panel.bodies(world)
    panel.arrow(*panel.flat([start, start + wanted]), GREY)
    panel.character(hero, GREY, start)
    for number, sweep in enumerate(casts_for(hero, TraceTag.SLIDE), 1):
        begin, end = panel.flat(sweep.cast.shape.a), panel.cast(sweep, BLUE)
        panel.arrow(begin, end, BLUE)
        panel.label(f"sweep {number}", (begin + end) / 2 + (0.15, -0.36), BLUE)
        if hit := sweep.hit:
            panel.arrow(*panel.flat([hit.point, hit.point + hit.normal * 0.25]), ORANGE)
    panel.label("the wanted move", (0.7, 2.0))
    panel.label("orange: the contact normals", (-1.0, -0.75), ORANGE)
    return panel


def slides() -> list[Panel]:
    wall = [(-3, 1), (3, 1), (3, 1.3), (-3, 1.3)]
    across = [(1.9, 1), (0.6, -1), (0.95, -1), (2.25, 1)]
    return [
        slide("From above: one plane turns the move", wall),
        slide("A second plane leaves no way on", wall, across),
    ]


def support(title: str, world: World, z: float, y: float) -> Panel:
    panel = Panel(title, (-0.7, -0.65), (0.7, 1.0), columns=4)
    hero = traced(world, (0, y, z))
    play(hero, STAND, lambda: hero.grounded)
    hero.step(STAND, DT)
    assert hero.ground
    panel.bodies(world)
    panel.character(hero, BLUE)
    panel.cast(casts_for(hero, TraceTag.PROBE)[-1], GREEN)
    for each in casts_for(hero, TraceTag.SUPPORT):
        panel.cast(each, PURPLE)
    point = hero.ground.point
    panel.arrow(*panel.flat([point, point + hero.ground.normal * 0.45]), ORANGE)
    panel.label("probe", (0, 0.88), GREEN)
    panel.label("normal", (0, 0.76), ORANGE)
    return panel


def supports() -> list[Panel]:
    left, right = [(-2, 3), (0, -0.4), (0, -3), (-2, -3)], [(2, 3), (0, -0.4), (0, -3), (2, -3)]
    return [
        support("A slope", world_of([(-2, -1.1), (2, 1.1), (2, -3), (-2, -3)]), 0, 0.1),
        support("A stair", world_of(block(-2, 0.1, -0.3), block(0.1, 2, 0)), -0.1, 0),
        support("An edge over a drop", world_of(block(0.1, 2, 0)), -0.08, 0),
        support("Two steep faces", world_of(left, right), 0, 0.1),
    ]


def crest(snap_distance: float) -> Panel:
    panel = Panel(f"snap_distance = {snap_distance:g}", (-0.6, -1.1), (2.2, 0.35))
    world = world_of(block(-9, 0, 0), [(0, 0), (4, -3), (0, -3)])
    hero = traced(world, (0, 0, -3), snap_distance=snap_distance)
    panel.bodies(world)
    while hero.position.z < 2.2:
        hero.step(FORWARD, DT)
        panel.dot(panel.flat(hero.position), GREEN if hero.grounded else RED)
    panel.label("grounded", (1.7, 0.2), GREEN)
    panel.label("in the air", (1.7, 0.05), RED)
    return panel


def step(title: str, obstacle: list[tuple[float, float]], verdict: TraceTag) -> Panel:
    panel = Panel(title, (-0.7, -0.15), (0.7, 0.9), columns=3)
    world = world_of(FLOOR, obstacle)
    hero = traced(world, (0, 0, -1))
    *_, before, _ = play(hero, FORWARD, lambda: casts_before(hero, verdict))
    panel.bodies(world)
    panel.character(hero, GREY, before)
    colors = {TraceTag.STEP_LOW: ORANGE, TraceTag.STEP_HIGH: GREEN, TraceTag.STEP_MEASURE: PURPLE}
    trace = casts_before(hero, verdict)
    for each in takewhile(lambda each: each.tag != TraceTag.STEP_SWEEP, trace):
        if each.tag in colors:
            panel.cast(each, colors[each.tag])
    panel.character(hero, BLUE)
    panel.label("low ray", (-0.15, -0.07), ORANGE)
    panel.label("high ray", (-0.27, 0.47), GREEN)
    panel.label("dropped\nballs", (0.52, 0.2), PURPLE)
    return panel


def steps() -> list[Panel]:
    return [
        step("A step is climbed", block(0, 2, 0.3, 0), TraceTag.STEP_TAKEN),
        step("So is a sharp ridge", [(0, 0), (0.2, 0.33), (0.4, 0)], TraceTag.STEP_TAKEN),
        step("A steep slope is refused", [(0, 0), (1.2, 2), (2, 0)], TraceTag.STEP_TOO_STEEP),
    ]


def carried() -> Panel:
    panel, world = Panel("A jump on a moving deck", (-1.2, -0.6), (3.6, 3.2)), World()
    deck = world.add_box((0, -0.15, 0), (2, 0.3, 1.6), moving=True)
    hero = traced(world, (0, 0, 0))
    hero.step(STAND, DT)
    panel.solid(panel.flat(deck.triangles.reshape(-1, 3) + deck.position), None)
    panel.character(hero, GREY)
    while not has_event(hero, EventKind.LANDED) or deck.position.z == 0:
        deck.move_to(deck.position + (0, 0, 3.5 * DT))
        world.step(DT)
        hero.step(Intent(jump=True), DT)
        panel.dot(panel.flat(hero.position), BLUE)
    panel.bodies(world)
    panel.character(hero, BLUE)
    panel.label("Only jump is pressed, and the character\nlands where it took off.", (1.2, 2.6))
    return panel


def pushed() -> Panel:
    panel = Panel("A thin wall moves 2.4 m in one tick", (-1.2, -0.6), (3.6, 3.2))
    world = world_of(FLOOR)
    wall = world.add_box((0, 1.15, -0.6), (2, 2.2, 0.06), moving=True)
    hero = traced(world, (0, 0, 0.3))
    hero.step(STAND, DT)
    panel.solid(panel.flat(wall.triangles.reshape(-1, 3) + wall.position), None)
    panel.character(hero, GREY)
    wall.move_to(wall.position + (0, 0, 2.4))
    world.step(DT)
    hero.step(STAND, DT)
    panel.bodies(world)
    panel.character(hero, BLUE)
    panel.arrow((-0.6, 2.45), (wall.position.z, 2.45), ORANGE)
    panel.label("the wall's move", (0.6, 2.7), ORANGE)
    panel.label("pushed,\nnot passed", (3, 0.9), BLUE)
    return panel


def ledges() -> list[Panel]:
    view = (-1.9, 0.6), (2.3, 4.4)
    grab, climb = Panel("The tick of the grab", *view), Panel("The mantle", *view)
    world = world_of(FLOOR, block(0, 4, 2.3, 0))
    hero = traced(world, (0, 0, -0.6))
    play(hero, FORWARD.replace(jump=True), lambda: hero.mantle)
    for panel in (grab, climb):
        panel.bodies(world)
        panel.character(hero, BLUE)
    for sweep in casts_for(hero, TraceTag.LEDGE_SWEEP)[:2]:
        ends = grab.flat(sweep.cast.shape.a), grab.cast(sweep, GREY)
        grab.arrow(*(end + grab.flat(DOWN * hero.radius) for end in ends), PURPLE)
    grab.cast(casts_for(hero, TraceTag.LEDGE_TOP)[0], GREEN)
    grab.label("a ray from ledge_reach\nfinds the top", (1.35, 2.9), GREEN)
    grab.label("two sweeps\ncheck for room", (-1.2, 1.8), PURPLE)
    while hero.mantle:
        hero.step(STAND, DT)
        climb.dot(climb.flat(hero.visual_position), ORANGE)
    assert has_event(hero, EventKind.MANTLE_FINISHED)
    climb.character(hero, GREEN)
    climb.label("the capsule\nwaits here", (-1.2, 2.5), BLUE)
    climb.label("visual_position,\ntick by tick", (-1.2, 1.5), ORANGE)
    climb.label("the capsule is put\nhere at the end", (1.35, 3.2), GREEN)
    return [grab, climb]


FIGURES = {
    "casts": lambda: [tunnelling(), advancement()],
    "slide": slides,
    "supports": supports,
    "snap": lambda: [crest(0), crest(0.5)],
    "steps": steps,
    "platforms": lambda: [carried(), pushed()],
    "ledges": ledges,
    "traversal": lambda: [climb(), shimmy(), dive()],
}
