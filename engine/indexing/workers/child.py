"""Starting a worker process, and talking to it."""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from contextlib import suppress

from codexlens.engine.indexing.workers.messages import FileTask, WorkerSetup
from codexlens.engine.store.rows import IndexedBatch

_SINGLE_THREADED = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
_KEPT_ERROR_LINES = 200


class WorkerDied(Exception):
    """The message is the process's exit status, then the last that it wrote to stderr."""


class WorkerProcess:
    """A child that runs `serving`. It ends when its stdin closes, as that does if this process dies."""

    def __init__(self) -> None:
        # -P keeps the current folder, which may be any repository, off the module path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "codexlens.engine.indexing.workers.serving"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, **_SINGLE_THREADED},
            pipesize=2**20,
        )
        self._errors: deque[bytes] = deque(maxlen=_KEPT_ERROR_LINES)
        self._listener = threading.Thread(
            target=self._errors.extend, args=[self._process.stderr], daemon=True
        )
        self._listener.start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def analyse(self, setup: WorkerSetup, tasks: list[FileTask]) -> IndexedBatch:
        process = self._process
        assert process.stdin and process.stdout
        try:
            pickle.dump((setup, tasks), process.stdin)
            process.stdin.flush()
            batch: IndexedBatch = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)  # It may still be writing its traceback.
            self.close()
            errors = b"".join(self._errors).decode(errors="replace")
            raise WorkerDied(f"exit status {process.returncode}\n{errors}".strip()) from None
        return batch

    def kill(self) -> None:
        """End the process. Any thread may, and one that is in `analyse` then gets WorkerDied."""
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        self._listener.join()
        with suppress(OSError), self._process:
            pass
