"""Holding the writer's lock, and getting the database ready for an update."""

import threading
import time
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

from codexlens.engine.api.errors import check_cancel
from codexlens.engine.api.indexing import OnProgress, Progress
from codexlens.engine.generations.generation import Generation
from codexlens.engine.generations.index import Index, TreeComparison
from codexlens.engine.indexing.index_settings import IndexSettings
from codexlens.engine.indexing.outcomes import TooManyChanges
from codexlens.engine.indexing.writing import WriteStats, write_changes
from codexlens.engine.store import database
from codexlens.engine.store.database import Unusable, WriterLock, translated_faults
from codexlens.engine.store.writer import Writer


class UpdateScope(NamedTuple):
    """How much an update takes on. With `force`, it checks the database and indexes every file again."""

    force: bool = False
    most_files: int | None = None
    read_bulk: bool = True


class WriteSession:
    """Writes to an index, from `try_lock` until `close`. `notices` has what the user should hear of."""

    def __init__(
        self,
        index: Index,
        cancel: threading.Event | None,
        on_progress: OnProgress | None = None,
        preload: Callable[[], None] | None = None,
    ) -> None:
        self.notices: list[str] = []
        self._index = index
        self._cancel = cancel
        self._on_progress = on_progress
        self._preload = preload
        self._lock = WriterLock(index.folder)

    def try_lock(self) -> bool:
        with translated_faults(self._index.folder):
            return self._lock.acquire()

    def wait(self) -> None:
        """Give the lock's holder a moment."""
        self.report("waiting")
        time.sleep(0.01)

    def close(self) -> None:
        self._lock.release()

    def report(self, phase: str, done: int = 0, total: int = 0) -> None:
        """Tell how far the run is. This is also where it stops once it is cancelled."""
        check_cancel(self._cancel)
        if self._on_progress is not None:
            self._on_progress(Progress(phase, done, total))

    def usable_generation(self) -> Generation:
        """The newest generation, after replacing a database that cannot be opened."""
        try:
            return self._index.newest()
        except Unusable as fault:
            self._replace_database(fault)
            return self._index.newest()

    def update(
        self, settings: IndexSettings, scope: UpdateScope, comparison: TreeComparison | None = None
    ) -> WriteStats | TooManyChanges:
        """Write what changed. Damage that shows on the way rebuilds the index.

        An earlier `comparison` saves checking the files again, if nobody has written since.
        """
        try:
            if scope.force:
                database.check(self._index.folder)
            return self._update(settings, scope, comparison)
        except Unusable as fault:
            self._replace_database(fault)
            return self._update(settings, scope._replace(force=False), None)

    def _update(
        self, settings: IndexSettings, scope: UpdateScope, comparison: TreeComparison | None
    ) -> WriteStats | TooManyChanges:
        index, generation = self._index, self._index.newest()
        embeds_known_files = generation.by_id and settings.model_name not in (None, generation.meta.model)
        phase = "embedding" if embeds_known_files else "indexing"
        with translated_faults(index.folder):
            if scope.force or not settings.match(generation.meta):
                with closing(Writer(index.folder, generation.meta)) as writer:
                    writer.adopt_settings(settings.key, settings.model_name, force=scope.force)
                    writer.commit(complete=False)
                generation = index.newest()
            self.report("scanning")
            if comparison is None or comparison.generation is not generation:
                comparison = index.compare(generation)
            if scope.most_files is not None and len(comparison.changes.changed) > scope.most_files:
                return TooManyChanges(len(comparison.changes.changed))
            stats = WriteStats()
            with closing(
                write_changes(index.folder, comparison, settings, read_bulk=scope.read_bulk)
            ) as steps:
                for stats in steps:
                    self.report(phase, stats.updated, stats.due)
                    if self._preload is not None and stats.due:
                        preload, self._preload = self._preload, None
                        preload()
        if stats.failed:
            others = f" and {len(stats.failed) - 1} more" * (len(stats.failed) > 1)
            self.notices.append(f"A worker failed on {min(stats.failed)}{others}. See 'codexlens status'.")
        return stats

    def _replace_database(self, fault: Unusable) -> None:
        self._index.close()
        with translated_faults(self._index.folder):
            database.create(self._index.folder)
        self.notices.append(f"The index {fault}, so it was rebuilt.")
