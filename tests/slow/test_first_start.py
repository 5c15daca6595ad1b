"""A real first start, with a whole compile in the background."""

import os
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "support" / "tour_digests.py"


def test_no_bit_changes_across_the_switch(tmp_path):
    def ticks(*arguments):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
        printed = subprocess.check_output([sys.executable, SCRIPT, *arguments], env=environment)
        return [line.rsplit(maxsplit=1) for line in printed.decode().splitlines()]

    first = ticks()
    uncompiled = sum(is_compiled == "False" for _, is_compiled in first)
    print(f"{uncompiled} ticks before the switch, in", {state.split()[0] for state, _ in first})
    assert 100 < uncompiled < len(first)
    later = ticks(str(len(first)), "1")
    assert [state for state, _ in first] == [state for state, _ in later]
