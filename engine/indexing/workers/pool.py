"""Analysing files in worker processes, where a grammar that crashes or hangs costs one file its symbols."""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from queue import Empty, Full, Queue

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.embedding.models import Model
from codexlens.engine.indexing.workers.messages import FileTask, WorkerSetup
from codexlens.engine.store.rows import IndexedBatch

_FILES_PER_WORKER = 40
_MOST_WORKERS = 8
_LARGEST_BATCH = 128
_POLL_SECONDS = 0.05
_SINGLE_THREADED = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "RAYON_NUM_THREADS"), "1")


class _Worker:
    """A child process, started again when it dies. It ends when its stdin closes, as it does if we die."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stopped = False
        self._process = _start_child()

    def analyse(self, setup: WorkerSetup, tasks: list[FileTask]) -> Iterator[IndexedBatch]:
        """After a death, files go one by one, to find the one that caused it."""
        for batch in self._exchange(setup, tasks):
            tasks = tasks[len(batch.files) :]
            yield batch
        for task in tasks:
            for attempt in (task, task._replace(note="its grammar crashed or took too long")):
                if single := next(self._exchange(setup, [attempt]), None):
                    yield single
                    break
            else:
                raise CodexlensError("worker", f"An index worker keeps failing on {task.path}.")

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            self._end()

    def _exchange(self, setup: WorkerSetup, tasks: list[FileTask]) -> Iterator[IndexedBatch]:
        """Ends early if the process dies."""
        process, left = self._process, len(tasks)
        assert process.stdin and process.stdout
        try:
            pickle.dump((setup, tasks), process.stdin)
            process.stdin.flush()
            while left:
                yield (batch := pickle.load(process.stdout))
                left -= len(batch.files)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            with self._lock:
                if not self._stopped:
                    self._end()
                    self._process = _start_child()

    def _end(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:
            pass


class WorkerPool:
    """Analyses one set of files at a time."""

    def __init__(self, *, keep_warm: bool = False) -> None:
        self.keep_warm = keep_warm
        """Keep a worker after a small update, for the next one."""
        self._workers: list[_Worker] = []
        self._runs = 0

    def start(self, workers: int) -> None:
        """Have this many workers, as far as there are cores. They take a while to load."""
        self._workers += [
            _Worker() for _ in range(min(workers, _cores(), _MOST_WORKERS) - len(self._workers))
        ]

    def analyse(self, root: Path, model: Model | None, files: Mapping[str, int]) -> Generator[IndexedBatch]:
        """Yield the results in batches. Empty batches come often, so that callers can stop."""
        if not files:
            return
        self._runs += 1
        setup = WorkerSetup(self._runs, str(root), model)
        tasks = [FileTask(path, stamp) for path, stamp in sorted(files.items())]
        self.start(1 + len(tasks) // _FILES_PER_WORKER)
        batches = deque(_batches(tasks, len(self._workers)))
        # The queue is bounded, so a slow writer cannot make results pile up in memory.
        results: Queue[IndexedBatch | Exception] = Queue(4 * len(self._workers))
        stopped = threading.Event()
        for worker in self._workers:
            threading.Thread(
                target=_feed, args=(worker, setup, batches, results, stopped), daemon=True
            ).start()
        left = len(tasks)
        try:
            yield IndexedBatch()
            while left:
                try:
                    batch = results.get(timeout=_POLL_SECONDS)
                except Empty:
                    batch = IndexedBatch()
                if isinstance(batch, Exception):
                    raise batch
                left -= len(batch.files)
                yield batch
        finally:
            stopped.set()
            if left or not self.keep_warm or len(tasks) >= _FILES_PER_WORKER:
                self.close()

    def close(self) -> None:
        workers, self._workers = self._workers, []
        for worker in workers:
            worker.stop()


def _batches(tasks: list[FileTask], workers: int) -> Iterator[list[FileTask]]:
    """Large batches are cheaper. They shrink towards the end, so that the workers finish together."""
    start = 0
    while start < len(tasks):
        size = min(max((len(tasks) - start) // (3 * workers), 8), _LARGEST_BATCH)
        yield tasks[start : start + size]
        start += size


def _feed(
    worker: _Worker,
    setup: WorkerSetup,
    batches: deque[list[FileTask]],
    results: Queue[IndexedBatch | Exception],
    stopped: threading.Event,
) -> None:
    def hand_over(result: IndexedBatch | Exception) -> None:
        while not stopped.is_set():
            with suppress(Full):
                results.put(result, timeout=_POLL_SECONDS)
                break

    try:
        with suppress(IndexError):  # No batch is left.
            while not stopped.is_set():
                for batch in worker.analyse(setup, batches.popleft()):
                    hand_over(batch)
    except Exception as error:
        hand_over(error)


def _start_child() -> subprocess.Popen[bytes]:
    # -P keeps the current folder, which may be any repository, off the module path.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "codexlens.engine.indexing.workers.process"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**os.environ, **_SINGLE_THREADED},
        pipesize=2**20,
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
