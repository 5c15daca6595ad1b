"""Random play on generated clutter, on every built-in scene and on any level files named.

An independent checker looks for overlap, passing through, values that are not finite, speed from
nowhere, shaking and sticking. Each episode follows from its seed alone.
"""

import argparse
import collections
import functools
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from checker import find_faults
from clutter import write_clutter
from player import RATES, Episode, random_settings

from surefoot.controller import warm_up
from surefoot.scenes import BUILT_IN_SCENES, load_scene
from surefoot.scenes.history.recorder import Recorder

EPISODE_TICKS = 2500
CLUTTER_SHARE = 0.6
AFTERMATH = 60  # Ticks that are recorded after the last fault.
SEEN = ("grounded", "mantling", "jumped", "crushed")  # Counted, to show what the play covers.

cached_scene = functools.cache(load_scene)


def play_episode(seed, levels, ticks, recorder=None):
    """The scene's name, and the log."""
    rng = np.random.default_rng(seed)
    if rng.random() >= CLUTTER_SHARE:
        names = [*BUILT_IN_SCENES, *levels]
        scene = cached_scene(names[rng.integers(len(names))])
    else:
        with tempfile.TemporaryDirectory() as folder:
            write_clutter(Path(folder, "clutter.toml"), rng)
            scene = load_scene(Path(folder, "clutter.toml"))
    episode = Episode(scene, rng.choice(RATES), random_settings(rng), recorder)
    return scene.name, episode.play(rng, ticks)


def soak(seed, options):
    name, log = play_episode(seed, options.levels, EPISODE_TICKS)
    faults = find_faults(log)
    for fault in faults:
        place = f"seed {seed}, {name}, tick {fault.tick}"
        print(f"{fault.kind}: {place}: {fault.detail}", flush=True)
    if faults:
        save(seed, options, min(max(fault.tick for fault in faults) + AFTERMATH, EPISODE_TICKS))
    return [fault.kind for fault in faults], {each: int(getattr(log, each).sum()) for each in SEEN}


def save(seed, options, ticks):
    """Play the episode again, into a recording."""
    options.failures.mkdir(parents=True, exist_ok=True)
    path = options.failures / f"seed-{seed}.recording"
    with Recorder(path) as recorder:
        play_episode(seed, options.levels, ticks, recorder)
    print(f"  to see it: surefoot replay --watch {path}", flush=True)


def main():
    parser = argparse.ArgumentParser(prog="soak", description=__doc__)
    parser.add_argument("levels", nargs="*", type=Path)
    parser.add_argument("--ticks", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first episode")
    parser.add_argument("--jobs", type=int, default=1, help="processes to use")
    parser.add_argument("--failures", type=Path, default=Path("soak-failures"), help="a folder")
    options = parser.parse_args()

    warm_up()
    start, faults, seen = time.perf_counter(), collections.Counter(), collections.Counter()
    seeds = range(options.seed, options.seed + -(-options.ticks // EPISODE_TICKS))
    with ProcessPoolExecutor(options.jobs) as pool:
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
