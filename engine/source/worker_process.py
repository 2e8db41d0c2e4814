"""A worker process that answers requests, from both ends of its pipes."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

Task = TypeVar("Task")
Reply = TypeVar("Reply")

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
MOST_WORKERS = min(_CORES, 8)

_SINGLE_THREADED = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
_KEPT_ERROR_LINES = 200
_REPLY_PIPE_BYTES = 2**20


class WorkerDied(Exception):
    """The message is the process's exit status, then the last that it wrote to stderr."""


class WorkerProcess(Generic[Task, Reply]):
    """A child whose `module` calls `serve`. It ends when its stdin closes, as it does if this one dies."""

    def __init__(self, module: str) -> None:
        # -P keeps the current folder, which may be any repository, off the module path.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, **_SINGLE_THREADED},
        )
        self._errors: deque[bytes] = deque(maxlen=_KEPT_ERROR_LINES)
        self._listener = threading.Thread(
            target=self._errors.extend, args=[self._process.stderr], daemon=True
        )
        self._listener.start()

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, task: Task) -> Reply:
        process = self._process
        assert process.stdin and process.stdout
        try:
            pickle.dump(task, process.stdin)
            process.stdin.flush()
            reply: Reply = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)  # It may still be writing its traceback.
            self.close()
            errors = b"".join(self._errors).decode(errors="replace")
            raise WorkerDied(f"exit status {process.returncode}\n{errors}".strip()) from None
        return reply

    def kill(self) -> None:
        """End the process. Any thread may, and one that is in `ask` then gets WorkerDied."""
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        self.kill()
        self._listener.join()
        with suppress(OSError), self._process:
            pass


def serve(answer: Callable[[Any], object]) -> None:
    """Answer each task that arrives on stdin, on stdout."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    tasks, replies = sys.stdin.buffer, sys.stdout.buffer
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # Past a user's quota for pipes, replies only take more writes.
            fcntl.fcntl(replies, fcntl.F_SETPIPE_SZ, _REPLY_PIPE_BYTES)
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(answer(pickle.load(tasks)), replies, pickle.HIGHEST_PROTOCOL)
            replies.flush()
