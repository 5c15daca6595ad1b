import math

import pytest

from surefoot.world import World

NAN, INF = math.nan, math.inf
HERE, DOWN = (0, 2, 0), (0, -1, 0)
CORNERS = [(0, 0, 0), (1, 0, 0), (0, 0, 1)]

BAD = [
    ("center", lambda w: w.add_box((0, NAN, 0), (1, 1, 1))),
    ("center", lambda w: w.add_box((0, 0), (1, 1, 1))),
    ("center", lambda w: w.add_box("123", (1, 1, 1))),
    ("center", lambda w: w.add_box((1e300, 0, 0), (1, 1, 1))),
    ("center", lambda w: w.add_box((10**400, 0, 0), (1, 1, 1))),
    ("size", lambda w: w.add_box(HERE, (1, 0, 1))),
    ("size", lambda w: w.add_ramp(HERE, 1)),
    ("rotation", lambda w: w.add_box(HERE, (1, 1, 1), rotation=(0, 0, 0, 0))),
    ("rotation", lambda w: w.add_box(HERE, (1, 1, 1), rotation=(0, 90, 0))),
    ("layer", lambda w: w.add_box(HERE, (1, 1, 1), layer=32)),
    ("moving", lambda w: w.add_box(HERE, (1, 1, 1), moving="yes")),
    ("radius", lambda w: w.add_sphere(HERE, -1)),
    ("segments", lambda w: w.add_cylinder(HERE, 1, 1, segments=2)),
    ("steps", lambda w: w.add_stairs(HERE, steps=10**9, rise=1, run=1, width=1)),
    ("points", lambda w: w.add_hull([*CORNERS, (1, 0, 1)])),
    ("heights", lambda w: w.add_height_field([[0, 1], [2]])),
    ("heights", lambda w: w.add_height_field([[0, 1]])),
    ("vertices", lambda w: w.add_mesh([*CORNERS, (INF, 0, 0)], [(0, 1, 2)])),
    ("vertices", lambda w: w.add_mesh([(0, 0)] * 3, [(0, 1, 2)])),
    ("faces", lambda w: w.add_mesh(CORNERS, [(0, 1, 3)])),
    ("faces", lambda w: w.add_mesh(CORNERS, [(0, 1, -1)])),
    ("faces", lambda w: w.add_mesh(CORNERS, [(0, 1, 1.5)])),
    ("position", lambda w: w.add_mesh(CORNERS, [(0, 1, 2)], position=None)),
    ("origin", lambda w: w.raycast((INF, 0, 0), DOWN, 1)),
    ("origin", lambda w: w.raycast((10**400, 0.5, 0), DOWN, 1)),
    ("origin", lambda w: w.raycast((10**200, 0.5, 0), DOWN, 1)),
    ("direction", lambda w: w.raycast(HERE, (10**400, 0.5, 0), 1)),
    ("direction", lambda w: w.raycast(HERE, (0, 0, 0), 1)),
    ("distance", lambda w: w.raycast(HERE, DOWN, -1)),
    ("distance", lambda w: w.raycast(HERE, DOWN, INF)),
    ("mask", lambda w: w.raycast(HERE, DOWN, 1, mask=1 << 32)),
    ("radius", lambda w: w.sphere_cast(HERE, NAN, DOWN, 1)),
    ("radius", lambda w: w.overlap_capsule(HERE, HERE, -1)),
    ("dt", lambda w: w.step(-0.1)),
    ("dt", lambda w: w.step(NAN)),
    ("body", lambda w: w.remove(World().add_box(HERE, (1, 1, 1)))),
    ("rotation", lambda w: w.bodies[0].move_to(HERE, (NAN, 0, 0, 1))),
    ("rotation", lambda w: w.bodies[0].teleport(HERE, ())),
    ("surface_velocity", lambda w: setattr(w.bodies[0], "surface_velocity", (1, 2))),
]


@pytest.mark.parametrize(("name", "call"), BAD)
def test_names_the_argument_and_changes_nothing(name, call):
    world = World()
    floor = world.add_box((0, -0.5, 0), (9, 1, 9), moving=True)
    with pytest.raises(ValueError, match=rf"^{name}\S* must be"):
        call(world)
    world.step(0.1)
    assert world.bodies == (floor,)
    assert world.raycast((0, 9, 0), DOWN, 99).distance == 9


def test_a_fixed_or_removed_body_says_why_it_cannot_move():
    world = World()
    body = world.add_box(HERE, (1, 1, 1))
    with pytest.raises(ValueError, match="moving=True"):
        body.move_to(HERE)
    world.remove(body)
    with pytest.raises(ValueError, match="removed"):
        body.teleport(HERE)
    with pytest.raises(ValueError, match="in this world"):
        world.remove(body)
