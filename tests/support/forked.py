"""Runs a script in a process of its own, which need not import Numba and SciPy again."""

import multiprocessing
import os
import runpy
import sys

PATIENCE = 240  # seconds

# Only the server's imports are shared. Windows has no such server, and starts each process anew.
_context = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
_context.set_forkserver_preload(["pytest", "surefoot.controller", "surefoot.scenes"])


def exit_code_of(script):
    """It runs in its own folder, and prints to this process's output."""
    process = _context.Process(target=_run, args=(script,))
    process.start()
    process.join(PATIENCE)
    process.kill()
    return process.exitcode


def _run(script):
    os.chdir(script.parent)
    sys.argv[1:] = []
    runpy.run_path(str(script), run_name="__main__")
