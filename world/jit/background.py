"""Compiles in another process, since a thread that compiled would hold the GIL most of the time."""

import json
import os
import subprocess
import sys
from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from . import compiler_script
from .caching import log
from .compiling import EntryPoint, Progress


class CompileFailed(Exception):
    """The message is what the compiling process said."""


class CompilerProcess:
    """It ends by itself when this program does, however that ends."""

    def __init__(self, entries: list[EntryPoint[..., Any]]) -> None:
        self._entries = {each.name: each for each in entries}
        request = [*map(str, sys.path)], {each.name: each.file for each in entries}
        self._process = subprocess.Popen(
            [sys.executable or "", "-P", compiler_script.__file__, json.dumps(request)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            errors="replace",
            process_group=0,  # Ctrl+C is for the program, which may choose to go on.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._pipe: Any = self._process.stdout

    def results(self, progress: Progress) -> Iterator[tuple[EntryPoint[..., Any], bytes]]:
        """Each entry with its machine code, as soon as that is ready."""
        output = []
        with self._process:
            for line in self._pipe:
                if not (line.startswith(compiler_script.MARK) and line.endswith("\n")):
                    output.append(line)
                    continue
                match json.loads(line.removeprefix(compiler_script.MARK)):
                    case "progress", share:
                        progress(share)
                    case "warning", text:
                        log.warning(text)
                    case "code", name, code:
                        yield self._entries.pop(name), b64decode(code)
        if self._entries:
            said = "".join(line for line in output if line.strip()).rstrip()
            ending = f"The compiling process ended with code {self._process.returncode}."
            raise CompileFailed(said or ending)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def disown(self) -> None:
        """For a fork of this program, whose copy of the pipe would keep the process alive."""
        self._pipe.buffer.raw.close()
