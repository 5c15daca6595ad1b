"""Random play on generated clutter, on every built-in scene and on any level files named.

Independent checks look for overlap, passing through, values that are not finite, speed from
nowhere, shaking, sticking and climbing too high. Short stretches are played again in a room that
moves, is turned or has other triangles, and must go the same way. Each episode follows from its
seed alone.
"""

import argparse
import collections
import contextlib
import functools
import gc
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from arcade.checks import ARCADE_CHECKS, arcade_faults
from checker import CHECKS, find_faults
from crates import CRATE_CHECKS, crate_faults
from crowds import CROWD_CHECKS, crowd_faults
from gym_checks import GYM_CHECKS, gym_faults
from planets import PLANET_CHECKS, planet_faults
from player import play_episode
from rooms import SETTLING, TWINS
from turned_worlds import random_turn, turned_worlds
from twins import find_mismatches

from surefoot.controller import Settings, warm_up
from surefoot.scenes.history.recorder import Recorder

ALL_CHECKS = [
    *CHECKS, *TWINS, *CROWD_CHECKS, *PLANET_CHECKS, *GYM_CHECKS, *CRATE_CHECKS, *ARCADE_CHECKS,
    "any-up",
]  # fmt: skip
EPISODE_TICKS = 2500
TURNED_EVERY, FIRST_TURNED = 8, 1  # These episodes are played again in a turned world.
AFTERMATH = 60  # Ticks that are recorded after the last fault.
SHOWN = (26, 3)  # Ticks that are printed before a fault, and after it.
SEEN = ("grounded", "mantling", "jumped", "crushed")  # Counted, to show what the play covers.


def turned_by(seed):
    return turned_worlds(random_turn(np.random.default_rng([seed, 3])))


def soak(seed, options):
    """The kinds of the faults, and the counts of what was seen."""
    with turned_by(seed) if options.turned else contextlib.nullcontext():
        kinds, seen = soak_level(seed, options)
    others = planet_faults(seed, options.checks) + gym_faults(seed, options.checks)
    others += arcade_faults(seed, options.checks)
    others += crate_faults(seed, options.checks)
    if seed % TURNED_EVERY == FIRST_TURNED and "any-up" in options.checks and not options.turned:
        with turned_by(seed):
            _, log = play_episode(seed, options.levels, EPISODE_TICKS)
        others += [(f"any-up {kind}", tick, detail) for kind, tick, detail in find_faults(log)]
    for kind, tick, detail in others:
        print(f"{kind}: seed {seed}, tick {tick}: {detail}", flush=True)
    return kinds + [kind for kind, *_ in others], seen


def soak_level(seed, options):
    """The part of an episode that knows of no up but +Y."""
    name, log = play_episode(seed, options.levels, EPISODE_TICKS)
    faults, lines = find_faults(log, options.checks), []
    is_finite = all(fault.kind != "not finite" for fault in faults)
    mismatches = find_mismatches(log, seed, options.checks, options.stretches * is_finite)

    def headline(fault):
        return f"{fault.kind}: seed {seed}, {name}, tick {fault.tick}: {fault.detail}"

    for fault in faults:
        lines += [headline(fault), *(ticks_of_fault(log, fault) if options.show else ())]
    if faults and options.failures:
        ticks = min(max(fault.tick for fault in faults) + AFTERMATH, EPISODE_TICKS)
        with Recorder(path := recording_path(options, f"seed-{seed}")) as recorder:
            play_episode(seed, options.levels, ticks, recorder)
        lines.append(f"  to see it: surefoot replay --watch {path}")
    for each in mismatches:
        lines += [headline(each.fault), *(ticks_of_mismatch(each) if options.show else ())]
        if options.failures:
            stem = f"seed-{seed}-{each.fault.kind.replace(' ', '-')}"
            each.plain.record(each.stretch, plain := recording_path(options, f"{stem}-plain"))
            each.twin.record(each.stretch, path := recording_path(options, stem))
            lines.append(f"  to see it: surefoot replay --watch {path}, and {plain.name}")
    in_crowd = crowd_faults(seed, options.checks)
    lines += [f"{kind}: seed {seed}, tick {tick}: {detail}" for kind, tick, detail in in_crowd]
    if lines:
        print("\n".join(lines), flush=True)
    kinds = [fault.kind for fault in (*faults, *(each.fault for each in mismatches))]
    kinds += [kind for kind, *_ in in_crowd]
    return kinds, {each: int(getattr(log, each).sum()) for each in SEEN}


def recording_path(options, stem):
    options.failures.mkdir(parents=True, exist_ok=True)
    return options.failures / f"{stem}.recording"


def ticks_of_fault(log, fault):
    yield describe_tuning(log.dt, log.tuning[fault.tick])
    yield from map(log.describe, ticks_round(fault, len(log.position)))


def ticks_of_mismatch(mismatch):
    fault, stretch, *rooms = mismatch
    plain, twin = (room.play(stretch) for room in rooms)
    yield describe_tuning(stretch.dt, stretch.settings)
    for tick in ticks_round(fault, len(plain.position)):
        if tick == SETTLING or (tick > SETTLING and _is_new(stretch.intents, tick - SETTLING)):
            yield f"       {stretch.intents[tick - SETTLING]}"
        yield f"{tick:5}  plain {plain.describe(tick)}"
        yield f"        twin {twin.describe(tick)}"


def _is_new(intents, index):
    return intents[index] != intents[index - 1]


def ticks_round(fault, count):
    return range(max(fault.tick - SHOWN[0], 0), min(fault.tick + SHOWN[1] + 1, count))


def describe_tuning(dt, settings):
    changed = vars(settings).items() - vars(Settings()).items()
    arguments = ", ".join(f"{name}={value!r}" for name, value in sorted(changed))
    return f"  {1 / dt:.0f} ticks a second, Settings({arguments})"


def check_names(text):
    names, known = text.split(","), ALL_CHECKS
    if unknown := [name for name in names if name not in known]:
        raise argparse.ArgumentTypeError(f'no check is "{unknown[0]}"; there are {",".join(known)}')
    return names


def read_options(arguments=None):
    parser = argparse.ArgumentParser(prog="soak", description=__doc__)
    add = parser.add_argument
    add("levels", nargs="*", type=Path)
    add("--ticks", type=int, default=1_000_000)
    add("--seed", type=int, default=0, help="of the first episode")
    add("--show", type=int, metavar="SEED", help="play this one, and print the ticks at each fault")
    every = ",".join(ALL_CHECKS)
    add("--checks", type=check_names, default=every, help="run only some of %(default)s")
    add("--stretches", type=int, default=1, help="how many to play in twins, in each episode")
    add("--jobs", type=int, default=1, help="processes to use")
    add("--failures", type=Path, default=Path("soak-failures"), help="the folder for recordings")
    add("--no-save", dest="failures", action="store_const", const=None, help="record nothing")
    add("--turned", action="store_true", help="turn every world at random, and record nothing")
    options = parser.parse_args(arguments)
    options.failures = None if options.turned else options.failures
    if options.show is not None:
        options.seed, options.ticks = options.show, EPISODE_TICKS
    options.show = options.show is not None
    return options


def collect_seldom():
    """A log is many small tuples, which the garbage collector would search again and again."""
    gc.set_threshold(200_000)


def main():
    options = read_options()
    warm_up()
    start, faults, seen = time.perf_counter(), collections.Counter(), collections.Counter()
    seeds = range(options.seed, options.seed + -(-options.ticks // EPISODE_TICKS))
    with ProcessPoolExecutor(options.jobs, initializer=collect_seldom) as pool:
        for kinds, counts in pool.map(functools.partial(soak, options=options), seeds):
            faults.update(kinds)
            seen.update(counts)
    print(
        f"{len(seeds) * EPISODE_TICKS:,} ticks in {time.perf_counter() - start:.0f} s:", dict(seen)
    )
    print(f"{faults.total()} faults", dict(faults) or "")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
