"""Puts the machine code into a build, made for any processor of this architecture."""

import os
import subprocess
import sys
from pathlib import Path

from PyInstaller.config import CONF

# Numba reads these as it is imported, so the compile needs a process of its own.
_PORTABLE = {
    "NUMBA_CPU_NAME": "generic",
    "NUMBA_CPU_FEATURES": "",
    "NUMBA_BOUNDSCHECK": "0",
    "NUMBA_DISABLE_JIT": "0",
}
_folder = Path(str(CONF["workpath"])) / "surefoot-machine-code"
_command = [sys.executable, "-P", "-m", "surefoot.shipping.write_machine_code", _folder]
subprocess.run(_command, env=os.environ | _PORTABLE, check=True)

datas = [(str(_folder), "surefoot/world/jit/shipped")]
