"""The script that the compiling process runs. background.py starts it and reads what it prints.

It imports only the modules of the entries, so the program that asked needs no `__main__` guard.
"""

import json
import logging
import os
import re
import sys
import textwrap
import threading
import time
from base64 import b64encode
from importlib import import_module

MARK = "surefoot-compiler:"  # It starts each message. Anything else is some module's own printing.
_PULSE = 0.1  # Seconds between reports of progress.

_sending = threading.Lock()


def main(search_path: list[str], files: dict[str, str]) -> None:
    """`files` has each entry's name, and the name of the cache file that the program expects."""
    shares = [0.0]
    threading.Thread(target=_keep_reporting, args=(shares,), daemon=True).start()
    logging.getLogger("surefoot").addHandler(_Relay())
    sys.path[:] = search_path
    from numba.core.errors import NumbaError

    # A script has no package, and the type checker does not know the installed name.
    from surefoot.world.jit import caching, compiling, sources  # pyright: ignore

    for name in files:
        import_module(name.rpartition(".")[0])
    entries = [each for each in compiling.ENTRIES if each.name in files]
    sources.read_package.cache_clear()
    now = {e.name: caching.file_name(e.name, sources.sources_of(e.function)) for e in entries}
    if now != files:  # Code for other records than the program's would corrupt its memory.
        sys.exit("A source file was changed after the program had started. Start it again.")
    try:
        for each, code in compiling.machine_code_of(entries, shares.append):
            _send("code", each.name, b64encode(code).decode())
    except NumbaError as error:
        sys.exit(_innermost(str(error)))
    os._exit(0)  # Freeing all that the compiler made would take seconds.


def _innermost(message: str) -> str:
    """Numba wraps an error in twenty lines for each helper on the way down to it."""
    plain = re.sub(r"\x1b\[\d*m", "", message)
    inner = re.split(r"register_jitable.*\n.*\n.*specific error:\n", plain)[-1]
    return textwrap.dedent(inner.partition("During: Pass")[0])


def _keep_reporting(shares: list[float]) -> None:
    while True:
        _send("progress", min(shares[-1], 0.99))  # The program says 1 when it has switched.
        time.sleep(_PULSE)


def _send(*message: object) -> None:
    try:
        with _sending:
            print(f"\n{MARK}{json.dumps(message)}\n", end="", flush=True)
    except OSError:  # Nobody reads the pipe, so the program has ended, perhaps by a kill.
        os._exit(1)


class _Relay(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _send("warning", record.getMessage())


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
