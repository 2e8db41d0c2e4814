"""Checking the stamps of a large tree in a second process, so that this one can do other work meanwhile.

A thread would not do: it has to take the GIL back after each `stat`.
"""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from codexlens.engine.source import stamps


class StampCheck:
    """Runs `stamps` as a script. That needs nothing but the standard library, so it starts at once."""

    def __init__(self, root: Path, known_stamps: bytes, paths: bytes) -> None:
        """The stamps are joined by commas, and the paths by NULs."""
        self._process: subprocess.Popen[bytes] | None = None
        with suppress(OSError):
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", "-X", f"utf8={sys.flags.utf8_mode}", stamps.__file__],
                cwd=root,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                pipesize=2**20,
            )
            assert self._process.stdin
            self._process.stdin.write(known_stamps + b"\0" + paths)
            self._process.stdin.close()

    def differing(self) -> list[str] | None:
        """Wait for the paths that are gone or have another stamp. None if the process failed."""
        if self._process is None:
            return None
        assert self._process.stdout
        output = os.fsdecode(self._process.stdout.read())
        return None if self._process.wait() else list(filter(None, output.split("\0")))

    def close(self) -> None:
        if self._process is not None:
            with suppress(OSError), self._process:
                self._process.kill()
