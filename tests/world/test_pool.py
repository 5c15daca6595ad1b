import random
import sys

from surefoot.world.collision.pool import Pool
from surefoot.world.collision.tables import Face


def test_runs_never_overlap_and_all_rows_come_back():
    chance, pool, runs, used = random.Random(1), Pool(Face), [], set()
    for _ in range(4000):
        if runs and chance.random() < 0.48:
            start, count = runs.pop(chance.randrange(len(runs)))
            pool.give_back(start, count)
            used -= set(range(start, start + count))
        else:
            count = chance.choice([0, 1, 1, 12, chance.randrange(60)])
            start = pool.take(count)
            rows = set(range(start, start + count))
            assert not rows & used and start + count <= len(pool.table)
            runs.append((start, count))
            used |= rows
    for run in runs:
        pool.give_back(*run)
    assert pool.take(len(pool.table)) == 0


def test_the_smallest_hole_that_fits_is_filled():
    pool = Pool(Face)
    holes = {size: pool.take(size) for size in (9, 3, 5) if pool.take(1) >= 0}
    pool.take(1)
    for size, start in holes.items():
        pool.give_back(start, size)
    assert [pool.take(size) for size in (4, 3, 1, 9)] == [
        holes[5],
        holes[3],
        holes[5] + 4,
        holes[9],
    ]


def lines_run(work):
    lines = []

    def trace(frame, event, argument):
        lines.append(event)
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    work()
    sys.settrace(previous)
    return len(lines)


def test_taking_rows_is_the_same_work_however_many_holes_are_too_small():
    def work_among(holes):
        pool = Pool(Face)
        for start in [pool.take(2) for _ in range(holes + 1)][:-1]:
            pool.give_back(start, 1)
        pool.give_back(pool.take(5), 5)
        return lines_run(lambda: pool.take(5))

    assert work_among(5000) == work_among(2)
