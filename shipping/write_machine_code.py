"""Writes the machine code of every entry into a folder, named as a build looks for it."""

import sys
from pathlib import Path

from .. import controller  # noqa: F401  It declares the entries.
from ..world.jit.caching import with_checksum
from ..world.jit.compiling import ENTRIES, machine_code_of

if __name__ == "__main__":
    print("Surefoot is compiling its controller for the build.", file=sys.stderr)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    for entry, code in machine_code_of(ENTRIES, None):
        (folder / entry.name).write_bytes(with_checksum(code))
