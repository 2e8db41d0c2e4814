"""Spreading one call's work over every core. Threads would not do: they queue for the GIL."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from typing import Generic

from codexlens.engine.source.worker_process import MOST_WORKERS, Reply, Task, WorkerDied, WorkerProcess

_TASKS_AHEAD = 3 * MOST_WORKERS
_POLL_SECONDS = 0.02


class WorkerTeam(Generic[Task, Reply]):
    """The worker processes of one call, which all run `module`. Close it to end them."""

    def __init__(self, module: str) -> None:
        self._threads = ThreadPoolExecutor(MOST_WORKERS, "codexlens-team")
        self._workers: list[WorkerProcess[Task, Reply]] = []
        self._idle: SimpleQueue[WorkerProcess[Task, Reply]] = SimpleQueue()
        with suppress(OSError):  # The call goes on with as many as the system allows.
            for _ in range(MOST_WORKERS):
                self._workers.append(WorkerProcess(module))
                self._idle.put(self._workers[-1])

    def replies(
        self, tasks: Iterator[Task], check_cancel: Callable[[], None]
    ) -> Iterator[tuple[Task, Reply | None]]:
        """Yield each task with its reply, in order. None leaves a task for the caller to do."""
        running: deque[tuple[Task, Future[Reply | None]]] = deque()
        while True:
            for task in islice(tasks, _TASKS_AHEAD - len(running)):
                running.append((task, self._threads.submit(self._ask, task)))
            if not running:
                return
            task, reply = running.popleft()
            while not wait([reply], _POLL_SECONDS).done:
                check_cancel()
            yield task, reply.result()

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()

    def _ask(self, task: Task) -> Reply | None:
        if self._workers:
            worker = self._idle.get()
            try:
                if worker.is_alive:
                    with suppress(WorkerDied):
                        return worker.ask(task)
            finally:
                self._idle.put(worker)
        return None
