"""Times the playground from the command to its first frames, with no compiled code and then with.

Needs a display: on a server, run it under `xvfb-run`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

# The real command, but in place of the main loop it draws two frames and leaves.
PLAY = """
import os
from surefoot.viewer.cli import launch, main
launch._run = lambda app, playground: (app.step(), app.step(), os._exit(0))
main(["play", "--size", "1280x720"])
"""


def seconds_to_start(folder):
    environment = os.environ | {"NUMBA_CACHE_DIR": folder, "SUREFOOT_CONFIG_DIR": folder}
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", PLAY], env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(f"first start: {seconds_to_start(folder):.1f} s")
        later = [seconds_to_start(folder) for _ in range(5)]
        print(f"later starts: median {statistics.median(later):.1f} s, slowest {max(later):.1f} s")
