"""Getting projects ready for tool calls: indexing in the background, and reporting how far it is."""

import itertools
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import NamedTuple

from codexlens.app.text import printable
from codexlens.engine import Cancelled, IndexOptions, IndexReport, Progress, Project

PATIENCE_SECONDS = 3.0
"""A first index holds a call up this long. Then the call is answered from what is there so far."""

LONGEST_WAIT_SECONDS = 20.0
"""The wait while there is nothing yet to answer from. Clients give up on a call after about a minute."""


class Waiter(NamedTuple):
    """A call that waits. `report` takes the seconds of work so far, and a message."""

    cancel: threading.Event
    report: Callable[[float, str], object]


class Readiness:
    """Indexes one project at a time. A run belongs to no call, so a cancelled call leaves it going."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="indexing")
        self._closing = threading.Event()
        self._runs: dict[Path, Future[IndexReport]] = {}
        self._status = "waiting"
        self._created = time.monotonic()
        self._begun: dict[Path, float] = {}
        """When each project's run was asked for."""
        self._has_files: set[Path] = set()
        self._followed: set[Path] = set()

    @property
    def busy(self) -> bool:
        with self._lock:
            return not all(run.done() for run in self._runs.values())

    def follow(self, project: Project) -> None:
        """Keep up with a project's edits, and load it for searching, without holding anything up."""
        with self._lock:
            if project.root not in self._followed:
                self._followed.add(project.root)
                project.follow()
                threading.Thread(target=project.warm, name="warm", daemon=True).start()

    def index(self, project: Project, waiter: Waiter) -> IndexReport:
        """Index a project, and return when that is done. The user's choices for it stay."""
        run = self._start(project)
        self._wait(run.done, waiter)
        self.follow(project)
        return run.result()

    def make_searchable(self, projects: Sequence[Project], waiter: Waiter) -> None:
        """Return once the projects are indexed, or have had their time and can give a partial answer."""
        runs = {}
        with self._lock:
            for project in projects:
                if project.root in self._runs and not self._runs[project.root].done():
                    runs[project.root] = self._runs[project.root]
                elif project.indexed:
                    self.follow(project)  # This also finishes an index that was cut short.
                else:
                    runs[project.root] = self._start(project)

        def ready(root: Path) -> bool:
            patience = PATIENCE_SECONDS if self._has_files & runs.keys() else LONGEST_WAIT_SECONDS
            return runs[root].done() or time.monotonic() - self._begun[root] > patience

        self._wait(lambda: all(map(ready, runs)), waiter)
        # Among several, the search itself names a project that has no index.
        if len(projects) == 1 and (run := runs.get(projects[0].root)) and run.done():
            run.result()

    def close(self) -> None:
        self._closing.set()
        self._worker.shutdown(wait=False, cancel_futures=True)
        wait([run for run in list(self._runs.values()) if run.running()], timeout=2)

    def _start(self, project: Project) -> Future[IndexReport]:
        def advance(progress: Progress) -> None:
            count = f" {progress.done}/{progress.total}" if progress.total else ""
            self._status = f"{project.root.name}: {progress.phase}{count}"
            if progress.done:
                self._has_files.add(project.root)

        with self._lock:
            self._begun[project.root] = time.monotonic()
            self._runs[project.root] = self._worker.submit(
                project.index, IndexOptions(), advance, self._closing
            )
            return self._runs[project.root]

    def _wait(self, finished: Callable[[], bool], waiter: Waiter) -> None:
        for tick in itertools.count():
            if finished():
                return
            if tick % 10 == 0:
                # Progress may only grow, and each phase counts from zero. So the number is seconds.
                waiter.report(time.monotonic() - self._created, printable(self._status))
            if waiter.cancel.wait(0.02):
                raise Cancelled
