"""Keeping an index level with its files: before each answer, and between answers when following."""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from typing import TYPE_CHECKING

from codexlens.engine.api.errors import Cancelled, CodexlensError
from codexlens.engine.api.limits import MAX_CATCH_UP_FILES, MAX_LIVE_CATCH_UP_FILES, MAX_WRITER_WAIT_SECONDS
from codexlens.engine.generations.generation import Generation
from codexlens.engine.generations.index import Index
from codexlens.engine.indexing.index_settings import IndexSettings, standing_recipe
from codexlens.engine.source import git
from codexlens.engine.source.tree import Changes, watch_folders
from codexlens.engine.store.reader import Meta
from codexlens.engine.store.registry import mend_manifest

if TYPE_CHECKING:
    from codexlens.engine.indexing.workers.pool import Pool
    from codexlens.engine.indexing.workers.tasks import Meanwhile
    from codexlens.engine.source.watch import Watcher

UNDER_WAY = "Indexing is under way, so results may be partial."

_SETTLE_SECONDS = 0.03
_RETRY_SECONDS = 0.5
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 2.0, 60.0


class _Pause:
    """Holds off a write that keeps failing, as on a full disk, for twice as long each time."""

    def __init__(self, failure: CodexlensError, earlier: "_Pause | None") -> None:
        self.failure = failure
        self.seconds: float = (
            min(2 * earlier.seconds, _LONGEST_PAUSE_SECONDS) if earlier else _FIRST_PAUSE_SECONDS
        )
        self._end = time.monotonic() + self.seconds

    @property
    def left(self) -> float:
        return max(0.0, self._end - time.monotonic())


class Upkeep:
    """Catches an index up, one thread at a time. Nothing heavy is imported unless something has changed."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._notices: list[str] = []
        self._turn = threading.Lock()
        self._closed = threading.Event()
        self._wake = threading.Event()
        self._pool: Pool | None = None
        self._follower: threading.Thread | None = None
        self._watcher: Watcher | None = None
        self._meanwhile: Meanwhile | None = None
        self._pause: _Pause | None = None
        self._most_files = MAX_CATCH_UP_FILES
        self._long_update = False
        """The follower is indexing more files than an answer waits for."""
        self._level: Generation | None = None
        """The generation that was level with the files when the watcher was last drained."""

    def catch_up(self, meanwhile: "Meanwhile | None" = None) -> str | None:
        """Bring the index up to date, or return why it is behind. `meanwhile` runs if there is a wait."""
        deadline = time.monotonic() + MAX_WRITER_WAIT_SECONDS
        while not self._turn.acquire(timeout=0.005):
            if self._long_update or time.monotonic() > deadline:
                return UNDER_WAY
        try:
            self._meanwhile = meanwhile
            warning = self._attempt(deadline)
        finally:
            self._meanwhile = None
            self._turn.release()
        if warning:
            self._wake.set()
        return warning

    def take_notices(self) -> tuple[str, ...]:
        taken = self._notices[:]
        del self._notices[: len(taken)]  # Another thread may be adding one.
        return tuple(dict.fromkeys(taken))

    def recheck(self) -> None:
        """Have the next catch-up check every file, and write even if the last write failed."""
        self._level = self._pause = None
        self._wake.set()

    def follow(self, on_change: Callable[[], None] | None) -> None:
        if self._follower is None:
            if on_change is not None:  # Whoever listens will ask again, so a prompt answer is worth more.
                self._most_files = MAX_LIVE_CATCH_UP_FILES
            self._follower = threading.Thread(target=self._follow, args=(on_change,), daemon=True)
            self._follower.start()

    def close(self) -> None:
        self._closed.set()
        self._wake.set()
        if self._follower is not None and not self._in_follower:
            self._follower.join()
        if self._pool is not None:
            self._pool.close()

    @property
    def _following(self) -> bool:
        return self._follower is not None and self._follower.is_alive()

    @property
    def _in_follower(self) -> bool:
        return threading.current_thread() is self._follower

    def _attempt(self, deadline: float) -> str | None:
        before, self._level = self._level, None
        try:
            hints = self._watcher.drain() if self._watcher is not None else None
            generation = self._index.newest_usable()
            if generation is None or generation is not before:
                generation = self._level_with_files(generation, None, deadline)
            elif hints != set():
                generation = self._level_with_files(generation, hints, deadline)
        except CodexlensError as error:
            return UNDER_WAY if error.code == "busy" else f"The index is behind the files. {error}"
        finally:
            self._long_update = False
        if self._watcher and generation and not _same_folders(generation, before):
            self._watcher.watch(watch_folders(generation.root, generation.known_files.fingerprints))
        self._level = generation
        return None

    def _level_with_files(
        self, generation: Generation | None, hints: Collection[str] | None, deadline: float
    ) -> Generation | None:
        """Return a generation that is level with the files, or None if only its bookkeeping lags."""
        if generation is None or not self._is_whole(generation.meta):
            return self._write(self._index.changes, deadline)
        changes = self._index.changes(generation, hints)

        def find_changes(newest: Generation) -> Changes:
            return changes if newest is generation else self._index.changes(newest)

        if changes.changed or changes.removed:
            return self._write(find_changes, deadline)
        if changes.fingerprints is None and git.head(generation.root) == generation.meta.git_head:
            return generation
        # No text is stale, so this write is worth neither a wait nor a warning.
        with suppress(CodexlensError):
            return self._write(find_changes, deadline=0)
        return None

    def _is_whole(self, meta: Meta) -> bool:
        return meta.complete and standing_recipe(self._index, meta).made(meta)

    def _write(self, find_changes: Callable[[Generation], Changes], deadline: float) -> Generation:
        from codexlens.engine.indexing.indexer import Indexer
        from codexlens.engine.indexing.workers.pool import Pool

        def keep_waiting() -> bool:
            # Another writer's small update is worth waiting for; a long one marks the index incomplete.
            generation = self._index.newest_usable()
            return time.monotonic() < deadline and (generation is None or generation.meta.complete)

        if (pause := self._pause) and pause.left:
            raise CodexlensError(pause.failure.code, pause.failure.message)
        self._pool = self._pool or Pool()
        self._pool.keep_warm, self._pool.meanwhile = self._following, self._meanwhile
        indexer = Indexer(self._index, self._pool, self._notices, self._closed)
        try:
            with indexer.locked(keep_waiting):
                self._index.require()  # It may have been cleaned away meanwhile.
                mend_manifest(self._index.folder, self._index.root)
                recipe = self._recipe(indexer.usable().meta)
                indexer.update(
                    recipe, lambda generation: self._within_limit(generation, find_changes(generation))
                )
                self._pause = None
                return self._index.newest()
        except CodexlensError as error:
            if self._following and error.code in ("storage", "worker"):
                self._pause = _Pause(error, pause)
            raise

    def _recipe(self, meta: Meta) -> IndexSettings:
        """The recipe to write with. Full text is better than no answer, so a lost model is left out."""
        recipe = standing_recipe(self._index, meta)
        if not recipe.made(meta):
            recipe = recipe.checked()
        if meta.model and not recipe.model:
            advice = "Run 'codexlens reindex' to get embeddings back."
            self._notices.append(f"The model {meta.model} is gone or damaged. {advice}")
        return recipe

    def _within_limit(self, generation: Generation, changes: Changes) -> Changes:
        """Pass changes on, unless they are more than an answer waits for."""
        due = len(changes.changed)
        if due <= self._most_files:
            return changes
        if self._in_follower:
            self._long_update = True
        elif self._following:
            raise CodexlensError("busy", "The follower takes this on.")
        elif (
            generation.by_id
        ):  # A lost index is rebuilt whatever its size: there is nothing else to answer from.
            raise CodexlensError("too_much", f"{due} files have to be indexed: run 'codexlens reindex'.")
        return changes

    def _follow(self, on_change: Callable[[], None] | None) -> None:
        from codexlens.engine.source.watch import Watcher

        told = None
        with closing(Watcher(self._index.root, self._wake.set)) as watcher, suppress(Cancelled):
            with self._turn:
                # A watcher that is closed has everything checked, so answers stay right if this thread ends.
                self._watcher, self._level = watcher, None
            while not self._closed.is_set():
                self._wake.clear()
                state = self._follow_once() if self._index.exists else None
                if state != told and on_change is not None:
                    on_change()
                told = state
                retry = max(_RETRY_SECONDS, pause.left if (pause := self._pause) else 0)
                self._wake.wait(None if state and self._level else retry)
                self._closed.wait(_SETTLE_SECONDS)

    def _follow_once(self) -> tuple[Meta | None, str | None]:
        """Catch up, and return the generation that answers now come from, and their warning."""
        with self._turn:
            warning = self._attempt(deadline=0)
        with suppress(CodexlensError):
            if generation := self._index.newest_usable():
                return generation.meta, warning
        return None, warning


def _same_folders(generation: Generation, other: Generation | None) -> bool:
    return other is generation or (
        other is not None
        and other.known_files.fingerprints.keys() == generation.known_files.fingerprints.keys()
    )
