"""The steps that `init`, `reindex` and catching up share: lock, make usable, compare, write."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from codexlens.engine.api.errors import Cancelled, CodexlensError
from codexlens.engine.api.indexing import OnProgress, Progress
from codexlens.engine.generations.generation import Generation
from codexlens.engine.generations.index import Index
from codexlens.engine.indexing.index_settings import IndexSettings
from codexlens.engine.indexing.update import Update, Work
from codexlens.engine.indexing.workers.pool import Pool
from codexlens.engine.source.tree import Changes
from codexlens.engine.store import database
from codexlens.engine.store.database import Unusable, WriterLock, translated_faults
from codexlens.engine.store.writer import Writer


class Indexer:
    """Writes to an index, inside `locked`. What the user should hear of goes to `notices`."""

    def __init__(
        self,
        index: Index,
        pool: Pool,
        notices: list[str],
        cancel: threading.Event | None,
        on_progress: OnProgress | None = None,
    ) -> None:
        self._index = index
        self._pool = pool
        self._notices = notices
        self._cancel = cancel
        self._on_progress = on_progress

    @contextmanager
    def locked(self, keep_waiting: Callable[[], bool] = lambda: True) -> Iterator[None]:
        """Hold the writer's lock, waiting for as long as `keep_waiting` agrees."""
        lock = WriterLock(self._index.folder)
        with translated_faults(self._index.folder):
            while not lock.acquire():
                if not keep_waiting():
                    raise CodexlensError("busy", "Another process is writing the index.")
                self.report("waiting")
                time.sleep(0.01)
            try:
                yield
            finally:
                lock.release()

    def usable(self, *, thorough: bool = False) -> Generation:
        """The newest generation, after replacing a database that cannot be used. `thorough` checks it all."""
        try:
            if thorough:
                database.check(self._index.folder)
            return self._index.newest()
        except Unusable as fault:
            return self._start_anew(fault)

    def update(
        self, recipe: IndexSettings, find_changes: Callable[[Generation], Changes], *, again: bool = False
    ) -> Work:
        """Write what `find_changes` finds. Damage that shows on the way starts the index anew."""
        try:
            return self._update(recipe, find_changes, again)
        except Unusable as fault:
            self._start_anew(fault)
            return self._update(recipe, find_changes, again=False)

    def report(self, phase: str, done: int = 0, total: int = 0) -> None:
        """Tell how far the run is. This is also where it stops once it is cancelled."""
        if self._cancel is not None and self._cancel.is_set():
            raise Cancelled
        if self._on_progress is not None:
            self._on_progress(Progress(phase, done, total))

    def _update(
        self, recipe: IndexSettings, find_changes: Callable[[Generation], Changes], again: bool
    ) -> Work:
        before = self.usable(thorough=again)
        embeds_known_files = before.by_id and recipe.model_name not in (None, before.meta.model)
        tick = partial(self.report, "embedding" if embeds_known_files else "indexing")
        with translated_faults(self._index.folder):
            generation = (
                self._adopt(before, recipe, again) if again or not recipe.made(before.meta) else before
            )
            self.report("scanning")
            return Update(self._index, generation, recipe).apply(find_changes(generation), self._pool, tick)

    def _adopt(self, generation: Generation, recipe: IndexSettings, again: bool) -> Generation:
        with closing(Writer(self._index.folder, generation.meta)) as writer:
            writer.use(recipe.key, recipe.model_name, again=again)
            writer.commit(complete=False)
        return self._index.newest()

    def _start_anew(self, fault: Unusable) -> Generation:
        self._index.close()
        database.create(self._index.folder)
        self._notices.append(f"The index {fault}, so it was rebuilt.")
        return self._index.newest()
