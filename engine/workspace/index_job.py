"""Indexing on a thread, for front ends that have to stay responsive."""

import threading
from collections.abc import Callable, Sequence

from codexlens.engine.api.indexing import IndexOptions, IndexReport, OnProgress
from codexlens.engine.project.local import Project


class IndexJob:
    """Indexes projects in turn. Callbacks run on its thread; `on_done` gets the reports, or what failed."""

    def __init__(
        self,
        projects: Sequence[Project],
        options: IndexOptions,
        on_progress: OnProgress,
        on_done: Callable[[list[IndexReport] | Exception], None],
    ) -> None:
        self._cancel = threading.Event()

        def run() -> None:
            outcome: list[IndexReport] | Exception
            try:
                outcome = [project.index(options, on_progress, self._cancel) for project in projects]
            except Exception as error:
                outcome = error
            on_done(outcome)

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def cancel(self) -> None:
        """Stop soon. What was already published stays, and `on_done` gets Cancelled."""
        self._cancel.set()

    def wait(self, timeout: float | None = None) -> bool:
        """Wait for the job to end, and say whether it has."""
        self._thread.join(timeout)
        return not self.running
