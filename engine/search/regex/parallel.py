"""Scanning files on every core. Threads would not do: they have to take the GIL back after each read."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue

from codexlens.engine.search.regex.scanning import BatchScan, Scanned, ScannedLines
from codexlens.engine.source.worker_process import MOST_WORKERS, WorkerDied, WorkerProcess

_WORKER_MODULE = "codexlens.engine.search.regex.serving"
_BATCHES_AHEAD = 3 * MOST_WORKERS
_POLL_SECONDS = 0.02


class Scanners:
    """The worker processes of one search. Close it to end them."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_WORKERS, "codexlens-regex")
        self._workers: list[WorkerProcess[BatchScan, Scanned]] = []
        self._idle: SimpleQueue[WorkerProcess[BatchScan, Scanned]] = SimpleQueue()
        with suppress(OSError):  # The search goes on with as many as the system allows.
            for _ in range(MOST_WORKERS):
                self._workers.append(WorkerProcess(_WORKER_MODULE))
                self._idle.put(self._workers[-1])

    def scan(
        self, batches: Iterator[BatchScan], check_cancel: Callable[[], None]
    ) -> Iterator[ScannedLines | None]:
        """Yield each file's lines, in order. None leaves a file for the caller to read."""
        running: deque[Future[Scanned]] = deque()
        while True:
            for batch in islice(batches, _BATCHES_AHEAD - len(running)):
                running.append(self._threads.submit(self._ask, batch))
            if not running:
                return
            scanned = running.popleft()
            while not wait([scanned], _POLL_SECONDS).done:
                check_cancel()
            yield from scanned.result()

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _ask(self, batch: BatchScan) -> Scanned:
        if self._workers:
            worker = self._idle.get()
            try:
                if worker.is_alive:
                    with suppress(WorkerDied):
                        return worker.ask(batch)
            finally:
                self._idle.put(worker)
        return [None] * len(batch.files)
