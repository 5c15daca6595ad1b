"""Makes scene files full of what controllers catch on."""

import numpy as np
import tomli_w

SPAN = 7.0  # Metres from the middle to the fence.


def random_clutter(rng):
    """The text of a scene file."""
    scene = {"format": 1, "spawn": {"position": [0, 9, 0]}}
    solids = [_ground(rng), *_fence()]
    makers = (_leaning_box, _block, _sliver, _wedge, _rock, _flight, _trunk, _ball)
    # Among few high things, the low ones are met with room round them.
    most = _pick(rng, (12, 70, 70))
    solids += [_pick(rng, makers)(rng) for _ in range(rng.integers(most // 4, most))]
    low = (_ridge, _kerb, _root, _pipe, _spike)
    solids += [_pick(rng, low)(rng) for _ in range(rng.integers(4, 20))]
    solids += [_blunt_corner(rng) for _ in range(rng.integers(3))]
    if rng.random() < 0.4:
        solids += [_mover(rng) for _ in range(rng.integers(1, 4))]
    for kind, solid in solids:
        scene.setdefault(kind, []).append(solid)
    return tomli_w.dumps(scene)


def _pick(rng, options):
    return options[rng.integers(len(options))]


def _somewhere(rng, low=0.0, high=2.0):
    return [rng.uniform(-SPAN, SPAN), rng.uniform(low, high), rng.uniform(-SPAN, SPAN)]


def _size(rng, least=0.02, most=4.0):
    return np.exp(rng.uniform(np.log(least), np.log(most), 3)).tolist()


def _lean(rng, most):
    return [rng.uniform(-most, most), rng.uniform(0, 360), rng.uniform(-most, most)]


def _ground(rng):
    if rng.random() < 0.6:
        return "box", {"position": [0, -0.5, 0], "size": [2 * SPAN + 2, 1, 2 * SPAN + 2]}
    heights = rng.normal(0, _pick(rng, (0.03, 0.15, 0.5)), (25, 25))
    return "height_field", {"heights": heights.tolist(), "spacing": (2 * SPAN + 2) / 24}


def _fence():
    for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        size = [0.01 if x else 2 * SPAN + 1, 14, 0.01 if z else 2 * SPAN + 1]
        yield "box", {"position": [x * SPAN, 4, z * SPAN], "size": size}


def _leaning_box(rng):
    lean = _lean(rng, _pick(rng, (3, 30, 90)))
    return "box", {"position": _somewhere(rng), "size": _size(rng, 0.1), "rotation": lean}


def _block(rng):
    """On a grid, so that faces line up exactly."""
    position = (np.round(np.array(_somewhere(rng)) * 2) / 2).tolist()
    return "box", {"position": position, "size": (rng.integers(1, 7, 3) / 2).tolist()}


def _sliver(rng):
    a, b = rng.normal(0, 1.5, (2, 3))
    c = a + (b - a) * rng.random() + rng.normal(0, 10 ** rng.uniform(-7, 0), 3)
    vertices = np.array((a, b, c)).tolist()
    return "mesh", {"position": _somewhere(rng), "vertices": vertices, "faces": [[0, 1, 2]]}


def _wedge(rng):
    shape = {
        "width": rng.uniform(0.2, 5),
        "rise": rng.uniform(0.1, 3),
        "angle": rng.uniform(15, 85),
    }
    return "ramp", {"position": _somewhere(rng, 0, 0), "rotation": _lean(rng, 0), **shape}


def _rock(rng):
    return "hull", {
        "position": _somewhere(rng, 0, 1),
        "points": rng.normal(0, 0.7, (9, 3)).tolist(),
    }


def _flight(rng):
    shape = {"steps": 6, "rise": rng.uniform(0.05, 0.5), "run": rng.uniform(0.05, 0.6), "width": 2}
    if rng.random() < 0.5:
        shape["tread_thickness"] = 0.03
    lean = _lean(rng, _pick(rng, (0, 15)))
    return "stairs", {"position": _somewhere(rng, 0, 0), "rotation": lean, **shape}


def _trunk(rng):
    shape = {"radius": rng.uniform(0.02, 0.6), "height": rng.uniform(1, 6), "segments": 12}
    return "cylinder", {"position": _somewhere(rng, 0, 1), "rotation": _lean(rng, 90), **shape}


def _ball(rng):
    return "sphere", {
        "position": _somewhere(rng, -1, 1),
        "radius": rng.uniform(0.2, 2),
        "segments": 12,
    }


def _low(rng):
    """A height, mostly under the default `step_height` and sometimes a little over."""
    return rng.uniform(0.03, 0.55)


def _on_the_floor(rng):
    return {"position": _somewhere(rng, 0, 0), "rotation": _lean(rng, 0)}


def _bar(rng, top):
    """A long obstacle with a top of that width. Each side is from gentle to overhanging."""
    height, half = _low(rng), rng.uniform(0.5, 4)
    left, right = top / 2 + height / np.tan(np.radians(rng.uniform(35, 100, 2)))
    outline = ((-left, 0), (-top / 2, height), (top / 2, height), (max(right, 0.01 - left), 0))
    points = [[float(x), y, z] for x, y in outline for z in (-half, half)]
    return "hull", {**_on_the_floor(rng), "points": points}


def _ridge(rng):
    return _bar(rng, 0.0)


def _kerb(rng):
    return _bar(rng, 10 ** rng.uniform(-2, 0))


def _root(rng):
    points = rng.uniform((-0.25, -0.1, -2), (0.25, _low(rng), 2), (14, 3))
    return "hull", {**_on_the_floor(rng), "points": points.tolist()}


def _pipe(rng):
    """Half buried, lying on the floor, or a little above it."""
    top = _low(rng)
    radius = top * rng.uniform(0.2, 1)
    shape = {"radius": radius, "height": rng.uniform(1, 8), "segments": _pick(rng, (5, 8, 16))}
    position = _somewhere(rng, top - radius, top - radius)
    return "cylinder", {"position": position, "rotation": [90, rng.uniform(0, 360), 0], **shape}


def _spike(rng):
    height = _low(rng)
    width, (x, z) = height * rng.uniform(0.05, 1.2), rng.normal(0, 0.05, 2).tolist()
    foot = [[width * a, 0, width * b] for a, b in ((1, 0), (0, 1), (-1, 0), (0, -1))]
    return "hull", {**_on_the_floor(rng), "points": [*foot, [x, height, z]]}


def _blunt_corner(rng):
    half, span = np.radians(rng.uniform(100, 175)) / 2, rng.uniform(1, 4)
    x, z = span * float(np.sin(half)), span * float(np.cos(half))
    vertices = [[a, y, b] for a, b in ((-x, z), (0, 0), (x, z)) for y in (-1, 3)]
    faces = [[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]]
    return "mesh", {**_on_the_floor(rng), "vertices": vertices, "faces": faces}


def _mover(rng):
    path = {"points": [[0, 0, 0], rng.normal(0, 3, 3).tolist()], "speed": rng.uniform(0.5, 10)}
    spin = {"speed": rng.uniform(-200, 200), "axis": _pick(rng, ([0, 1, 0], [1, 0.3, 0]))}
    swing = {"angle": rng.uniform(5, 40), "period": rng.uniform(1, 5)}
    motion = _pick(
        rng, ({"path": path}, {"spin": spin}, {"swing": swing}, {"path": path, "spin": spin})
    )
    size = _pick(rng, ([3, 0.2, 3], [3, 3, 0.01], _size(rng, 0.2)))
    return "box", {"position": _somewhere(rng), "size": size, "motion": motion}
