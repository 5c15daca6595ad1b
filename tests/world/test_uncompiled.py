"""The stand-ins that run while Surefoot compiles give the bits of the machine code."""

import itertools
import math
import random
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from surefoot.controller import Crowd, Intent
from surefoot.scenes import RunningScene, load_scene
from surefoot.world import Vec3
from surefoot.world.jit.compiling import ENTRIES, HELPERS
from surefoot.world.jit.machine_code import compile_function, load_function
from surefoot.world.jit.records import WIDTH, PerLane, Record, Table
from surefoot.world.jit.sources import file_of
from surefoot.world.jit.uncompiled import as_entry, stand_ins
from surefoot.world.math.lanes import at_most, greater, lesser, load

FLOATS = [0.0, -0.0, 1.0, -1.5, 2.0, 1e-320, 800.0, 1e300, -1e300, math.inf, -math.inf, math.nan]
INTS = [0, 1, -1, 7, -7, 2**40 + 1, -(2**62) - 3, 2**63 - 1]


class Cell(Record):
    real: float
    whole: int


class Pair(NamedTuple):
    way: Vec3
    count: int


def of_floats(a: float, b: float, out: Table[Cell]) -> None:
    shrunk, way = a, Vec3(a, 1.0, 0.0) / b
    shrunk /= b
    results = (
        shrunk, way.x, way.y, way.z, a % b, a // b, a**2, a**5, abs(a) ** b, min(a, b), max(a, b),
        math.sqrt(a), math.exp(a), math.log(a), math.sin(a), math.cos(a), math.tan(a), math.acos(a),
        math.asin(a), math.atan2(a, b), math.hypot(a, b), math.degrees(a), math.radians(a),
    )  # fmt: skip
    for index in range(len(results)):
        out[index].real = results[index]
    out[0].whole, out[1].whole, out[-1].whole = int(a), math.floor(a), math.ceil(a)


def of_ints(a: int, b: int, out: Table[Cell]) -> None:
    results = (
        a * b,
        a + b,
        a * b % 1009,
        a * b >> 7,
        a << 40,
        (a + 1) // (b + 2),
        a % (b + 2),
        a**3,
    )
    for index in range(len(results)):
        out[index].whole = results[index]


def of_tuples(pair: Pair, scale: float) -> Pair:
    return Pair(-pair.way * scale, pair.count)


class TwoLanes(Record):
    a: PerLane[float]
    b: PerLane[float]


def of_lanes(rows: Table[TwoLanes], limit: float) -> tuple[int, int, int, int, int, int]:
    a, b = load(rows[0].a), load(rows[0].b)
    return (
        at_most(a, b), at_most(a + b, limit), at_most(a - limit, b), at_most(a * b, limit),
        at_most(lesser(a, b), limit), at_most(greater(a, limit), b),
    )  # fmt: skip


def both_ways(function):
    made = stand_ins([function], {file_of(function): file_of(function).read_bytes()})
    return load_function(function, compile_function(function)), as_entry(function, made[function])


def bits(run, a, b):
    out = Table.of(Cell, 24)
    run(a, b, out)
    cells = [out[index] for index in range(len(out))]
    return [("nan" if math.isnan(cell.real) else cell.real.hex(), cell.whole) for cell in cells]


def test_floats_that_would_raise_or_round_otherwise_in_python():
    compiled, stand_in = both_ways(of_floats)
    chance = random.Random(1)
    ordinary = [(chance.uniform(-1, 1), chance.uniform(-9, 9)) for _ in range(3000)]
    for a, b in (*itertools.product(FLOATS, FLOATS), *ordinary):
        assert bits(stand_in, a, b) == bits(compiled, a, b), (a, b)


def test_ints_have_64_bits():
    compiled, stand_in = both_ways(of_ints)
    for a, b in itertools.product(INTS, (*INTS, -2)):
        assert bits(stand_in, a, b) == bits(compiled, a, b), (a, b)


def test_arguments_are_converted_to_the_annotated_types():
    results = [run(((0, 1, 2), True), 3) for run in both_ways(of_tuples)]
    assert [repr(each) for each in results] == [repr(Pair(Vec3(-0.0, -3.0, -6.0), 1))] * 2


def test_lanes_compare_alike_whatever_they_hold():
    (compiled, stand_in), rows, chance = both_ways(of_lanes), Table.of(TwoLanes), random.Random(1)
    for _ in range(3000):
        for lane in range(WIDTH):
            rows[0].a[lane], rows[0].b[lane] = chance.choices(FLOATS, k=2)
        limit = chance.choice(FLOATS)
        assert stand_in(rows, limit) == compiled(rows, limit)


def test_compiled_code_refuses_arguments_that_it_would_misread():
    run, pair = both_ways(of_tuples)[0], ((0, 1, 2), 1)
    for wrong in [(), (pair,), (pair, 1, 1), (pair[:1], 1), (list(pair), 1), (pair, "1")]:
        with pytest.raises(TypeError):
            run(*wrong)


def test_the_whole_controller_gives_the_same_bits(monkeypatch):
    def play():
        running = RunningScene(load_scene("ledges"))
        hero, world = running.hero, running.world
        crowd = Crowd(world, [hero.position + (0.5 * index, 0, 0) for index in range(3)])
        for tick in range(45):
            running.tick(Intent(move=(0.1, 1), jump=tick % 20 > 9, sprint=True), 1 / 20)
            crowd.step([(1, 1), (0, 1), (-1, 1)], 1 / 20)
            yield hero.snapshot().to_bytes(), crowd.snapshot().to_bytes()
            yield world.sphere_cast(hero.position + (0, 3, 0), 0.2, (0.1, -1, 0), 9).point

    compiled = list(play())
    sources = {path: text for each in ENTRIES for path, text in each.sources.items()}
    made = stand_ins([*HELPERS, *(each.function for each in ENTRIES)], sources)
    for each in ENTRIES:
        monkeypatch.setattr(each, "run", as_entry(each.function, made[each.function]))
    assert list(play()) == compiled


def test_importing_the_controller_declares_every_entry():
    """One that came later would miss the compile in the background, and would miss a build."""
    root = Path(__file__).parents[2]
    files = [path for name in ("world", "controller") for path in (root / name).rglob("*.py")]
    marks = sum(len(re.findall("^@entry$", path.read_text("utf-8"), re.M)) for path in files)
    code = "import surefoot.controller, surefoot.world.jit.compiling as c; print(len(c.ENTRIES))"
    assert int(subprocess.check_output([sys.executable, "-c", code])) == marks
