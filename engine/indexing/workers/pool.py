"""The worker processes that every project in this process shares. A file that kills one hurts no other."""

import os
import threading
from collections import deque
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from codexlens.engine.api.errors import Cancelled, CodexlensError
from codexlens.engine.embedding.models import Model
from codexlens.engine.indexing.workers.messages import FileTask, WorkerSetup
from codexlens.engine.source.worker_process import MOST_WORKERS, WorkerDied, WorkerProcess
from codexlens.engine.store.registry import log_worker_error
from codexlens.engine.store.rows import WORKER_FAILED, File, IndexedBatch, IndexedFile

_WORKER_MODULE = "codexlens.engine.indexing.workers.serving"
_FILES_PER_WORKER = 40
_LARGEST_BATCH_FILES = 128
_LARGEST_BATCH_BYTES = 2**20
_POLL_SECONDS = 0.05

_job_numbers = count()

_Worker = WorkerProcess[tuple[WorkerSetup, list[FileTask]], IndexedBatch]


class _Job:
    """One project's files, and the workers that are busy with them."""

    def __init__(self, setup: WorkerSetup, files: int, index_folder: Path) -> None:
        self.setup = setup
        self.files = files
        self.index_folder = index_folder
        self.workers: set[_Worker] = set()


class WorkerPool:
    """Has as many workers as the files at hand are worth. Projects' batches are served in turn."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(MOST_WORKERS, "codexlens-worker")
        self._changed = threading.Condition()
        self._jobs: set[_Job] = set()
        self._idle: list[_Worker] = []
        self._holders = 0

    @contextmanager
    def kept_warm(self, start: int = 0) -> Iterator[None]:
        """Keep a worker from one small job to the next. `start` workers begin to load now."""
        with self._changed:
            self._holders += 1
            self._idle += [_Worker(_WORKER_MODULE) for _ in range(min(start, MOST_WORKERS) - self._size)]
        try:
            yield
        finally:
            with self._changed:
                self._holders -= 1
                self._stop_idle_workers(keep_one=self._holders > 0)

    def analyse(
        self, root: Path, index_folder: Path, model: Model | None, files: Mapping[str, int]
    ) -> Generator[IndexedBatch]:
        """Yield the files in batches, in any order. Empty batches come often, so that callers can stop."""
        if not files:
            return
        job = _Job(WorkerSetup(next(_job_numbers), str(root), model), len(files), index_folder)
        waiting = deque(_batches(root, [FileTask(path, stamp) for path, stamp in sorted(files.items())]))
        running: set[Future[list[IndexedBatch]]] = set()
        with self._changed:
            self._jobs.add(job)
        try:
            while waiting or running:
                # Few batches are out at once, so a slow writer cannot make results pile up in memory.
                while waiting and len(running) < 3 * MOST_WORKERS:
                    running.add(self._threads.submit(self._analyse_batch, job, waiting.popleft()))
                yield IndexedBatch()
                done, running = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
                for future in done:
                    yield from future.result()
        finally:
            with self._changed:
                self._jobs.remove(job)
                for worker in job.workers:
                    worker.kill()
                # After a large job, a worker holds much memory.
                self._stop_idle_workers(keep_one=self._holders > 0 and job.files < _FILES_PER_WORKER)
                self._changed.notify_all()

    def _analyse_batch(self, job: _Job, tasks: list[FileTask]) -> list[IndexedBatch]:
        """After a death the files go one by one, to find the one that caused it."""
        with suppress(WorkerDied):
            return [self._send(job, tasks)]
        try:
            self._send(job, [])
        except WorkerDied as death:  # It dies with no files too, so none of them is to blame.
            log = log_worker_error(job.index_folder, f"Starting a worker: {death}")
            cause = str(death).splitlines()[-1]
            raise CodexlensError("worker", f"An index worker cannot start: {cause} (see {log})") from death
        return [self._analyse_alone(job, task) for task in tasks]

    def _analyse_alone(self, job: _Job, task: FileTask) -> IndexedBatch:
        """Index the file whole if that works, else as plain text, else not at all."""
        for parse in (True, False):
            try:
                return self._send(job, [task._replace(parse=parse)])
            except WorkerDied as death:
                log_worker_error(job.index_folder, f"{task.path}: {death}")
        return IndexedBatch([IndexedFile(File(0, task.path, task.stamp, skipped=WORKER_FAILED))])

    def _send(self, job: _Job, tasks: list[FileTask]) -> IndexedBatch:
        with self._changed:
            self._changed.wait_for(lambda: job not in self._jobs or self._has_free_worker())
            if job not in self._jobs:
                raise Cancelled
            worker = self._idle.pop() if self._idle else _Worker(_WORKER_MODULE)
            job.workers.add(worker)
        try:
            return worker.ask((job.setup, tasks))
        finally:
            with self._changed:
                job.workers.remove(worker)
                self._changed.notify_all()
                if worker.is_alive:
                    self._idle.append(worker)
                else:
                    worker.close()
                if job not in self._jobs:  # It was killed for that, and no file is to blame.
                    raise Cancelled

    @property
    def _size(self) -> int:
        return len(self._idle) + sum(len(job.workers) for job in self._jobs)

    def _has_free_worker(self) -> bool:
        """One is idle, or there are enough files to pay for starting another."""
        return bool(self._idle) or self._size <= sum(job.files for job in self._jobs) // _FILES_PER_WORKER

    def _stop_idle_workers(self, *, keep_one: bool) -> None:
        while not self._jobs and len(self._idle) > keep_one:
            self._idle.pop().close()


def _batches(root: Path, tasks: list[FileTask]) -> Iterator[list[FileTask]]:
    """Large batches are cheaper. They shrink towards the end, so that the workers finish together."""
    batch: list[FileTask] = []
    size = 0
    for done, task in enumerate(tasks, 1):
        batch.append(task)
        with suppress(OSError):
            size += os.lstat(f"{root}/{task.path}").st_size
        most_files = min(max((len(tasks) - done) // (3 * MOST_WORKERS), 8), _LARGEST_BATCH_FILES)
        if len(batch) >= most_files or size > _LARGEST_BATCH_BYTES or done == len(tasks):
            yield batch
            batch, size = [], 0


POOL = WorkerPool()
