"""Bringing an index up to date before an answer. Nothing heavy is imported unless something has changed."""

import threading
import time
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from typing import NamedTuple

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.limits import MAX_CATCH_UP_FILES, MAX_WRITER_WAIT_SECONDS
from codexlens.engine.generations.generation import Generation
from codexlens.engine.generations.index import Index, TreeComparison
from codexlens.engine.indexing.index_settings import IndexSettings, current_settings
from codexlens.engine.indexing.outcomes import Outcome, TooManyChanges, UpToDate, WriteFailed, WriterBusy
from codexlens.engine.source import git
from codexlens.engine.store.reader import Meta
from codexlens.engine.store.registry import mend_manifest

_FILES_WORTH_A_PROCESS = 4000

Preload = Callable[[], None]
"""Loads what an answer will need, while another process starts or checks the files."""


class Patience(NamedTuple):
    """How long a caller waits for another writer, and for how many changed files. None is any number."""

    seconds: float
    files: int | None


class Hints(NamedTuple):
    """The only paths that can have changed since a generation was up to date."""

    since: Generation
    paths: Collection[str]


class Refresher:
    """Catches one index up with its files."""

    def __init__(self, index: Index) -> None:
        self._index = index
        self._notices: list[str] = []
        self._cancel = threading.Event()

    def catch_up(self, preload: Preload | None = None) -> Outcome:
        """Check every file, and index what changed."""
        outcome = self.attempt(Patience(MAX_WRITER_WAIT_SECONDS, MAX_CATCH_UP_FILES), preload=preload)
        if isinstance(outcome, TooManyChanges) and not self._index.newest().by_id:
            # A lost index is rebuilt whatever its size, as there is nothing else to answer from.
            return self.attempt(Patience(MAX_WRITER_WAIT_SECONDS, None))
        return outcome

    def attempt(
        self, patience: Patience, hints: Hints | None = None, preload: Preload | None = None
    ) -> Outcome:
        check = None
        try:
            check = self._index.start_stamp_check(_FILES_WORTH_A_PROCESS)
            generation = self._index.newest_usable()
            paths = hints.paths if hints and hints.since is generation else None
            if paths is not None and not paths:
                return UpToDate(generation)
            if generation is None or not self._is_whole(generation.meta):
                return self._write(None, patience, preload)
            find_stale = check.stamps.differing if check and check.meta == generation.meta else None
            if find_stale and preload:
                preload()
            comparison = _without_growing_files(self._index.compare(generation, paths, find_stale))
            changes = comparison.changes
            if changes.changed or changes.removed:
                return self._write(comparison, patience, preload)
            if changes.fingerprints is None and git.head(generation.root) == generation.meta.git_head:
                return UpToDate(generation)
        except CodexlensError as error:
            return WriteFailed(error)
        finally:
            if check:
                check.stamps.close()
        # No text is stale, so this write is worth neither a wait nor a warning.
        with suppress(CodexlensError):
            if isinstance(outcome := self._write(comparison, patience._replace(seconds=0), None), UpToDate):
                return outcome
        return UpToDate(None)

    def take_notices(self) -> tuple[str, ...]:
        taken = self._notices[:]
        del self._notices[: len(taken)]  # Another thread may be adding one.
        return tuple(dict.fromkeys(taken))

    def cancel(self) -> None:
        """Make every write, now and later, raise Cancelled."""
        self._cancel.set()

    def _is_whole(self, meta: Meta) -> bool:
        return meta.complete and current_settings(self._index, meta).match(meta)

    def _write(
        self, comparison: TreeComparison | None, patience: Patience, preload: Preload | None
    ) -> Outcome:
        from codexlens.engine.indexing.session import UpdateScope, WriteSession

        index, deadline = self._index, time.monotonic() + patience.seconds
        with closing(WriteSession(index, self._cancel, preload=preload)) as session:
            while not session.try_lock():
                # Another writer's small update is worth waiting for. A long one marks the index incomplete.
                newest = index.newest_usable()
                if time.monotonic() > deadline or (newest and not newest.meta.complete):
                    return WriterBusy()
                session.wait()
            try:
                index.require()  # It may have been cleaned away meanwhile.
                mend_manifest(index.folder, index.root)
                settings = self._working_settings(session.usable_generation().meta)
                scope = UpdateScope(most_files=patience.files, read_bulk=False)
                written = session.update(settings, scope, comparison)
            finally:
                self._notices += session.notices
            return written if isinstance(written, TooManyChanges) else UpToDate(index.newest())

    def _working_settings(self, meta: Meta) -> IndexSettings:
        """Full text is better than no answer, so a model that is lost is left out."""
        settings = current_settings(self._index, meta)
        if not settings.match(meta):
            settings = settings.without_broken_model()
        if meta.model and not settings.model:
            advice = "Run 'codexlens reindex' to get embeddings back."
            self._notices.append(f"The model {meta.model} is gone or damaged. {advice}")
        return settings


def _without_growing_files(comparison: TreeComparison) -> TreeComparison:
    generation, changes = comparison
    if not changes.changed:
        return comparison
    from codexlens.engine.indexing.bulk import is_unaffected

    changed = {
        path: stamp
        for path, stamp in changes.changed.items()
        if not ((known := generation.listed.get(path)) and is_unaffected(generation.root, known))
    }
    return TreeComparison(generation, changes._replace(changed=changed))
