"""The stopwatch for benchmarks that compare Surefoot with other engines."""

import statistics


def microseconds(laps, count, rounds, clock):
    """The median time of each lap, divided by the `count` of things that a lap does.

    The laps take turns, so that all meet the same noise.
    """
    times = [[] for _ in laps]
    for _ in range(rounds):
        for lap, taken in zip(laps, times, strict=True):
            start = clock()
            lap()
            taken.append((clock() - start) / count * 1e6)
    return [statistics.median(taken) for taken in times]
