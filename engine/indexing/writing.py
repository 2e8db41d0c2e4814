"""Writing one set of changes to an index."""

import time
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.generations.index import Comparison
from codexlens.engine.indexing.index_settings import IndexSettings
from codexlens.engine.indexing.workers.pool import POOL
from codexlens.engine.languages.table import language_of
from codexlens.engine.languages.words import stem
from codexlens.engine.source import git
from codexlens.engine.source.reading import content_digest
from codexlens.engine.store.database import empty_log
from codexlens.engine.store.rows import OTHER_LANGUAGE, File, IndexedBatch, IndexedFile
from codexlens.engine.store.writer import Writer

_ONE_COMMIT_FILES = 300
"""An update of more files is published in steps, so that it can be searched, and resumed."""

_FIRST_STEP_SECONDS, _LONGEST_STEP_SECONDS = 0.4, 4.0


class WriteStats(NamedTuple):
    """How far an update is. `due` counts the files that go to the workers, and is 0 until they have them."""

    due: int = 0
    updated: int = 0
    removed: int = 0
    embedding_seconds: float = 0.0
    failed: tuple[str, ...] = ()
    """The files that killed a worker."""


def write_changes(folder: Path, comparison: Comparison, settings: IndexSettings) -> Generator[WriteStats]:
    """Take the index to the state of the files, under the writer's lock. It can be stopped at any yield."""
    generation, changes = comparison
    root, known_files = generation.root, generation.listed
    stats = WriteStats(removed=len(changes.removed))
    with closing(Writer(folder, generation.meta)) as writer:
        for path in changes.removed:
            writer.remove(known_files[path])
        dropped_text = any(known_files[path].skipped is None for path in changes.removed)
        found_secret = False

        due = {}
        for path, stamp in changes.changed.items():
            yield stats
            if not _write_without_worker(writer, root, path, stamp, known_files.get(path), settings):
                due[path] = stamp

        stored_fingerprints = generation.known_files.fingerprints
        fingerprints = stored_fingerprints if changes.fingerprints is None else changes.fingerprints
        if in_steps := len(due) > _ONE_COMMIT_FILES:
            # Without fingerprints the next run lists every file again, and so finds what this one left.
            writer.set_fingerprints(stored_fingerprints, {})
            writer.commit(complete=False)
            stored_fingerprints = {}
        step_seconds, last_commit = _FIRST_STEP_SECONDS, time.monotonic()
        with closing(POOL.analyse(root, folder, settings.model, due)) as batches:
            for batch in batches:
                for file in (indexed.file for indexed in batch.files):
                    if known := known_files.get(file.path):
                        writer.remove(known)
                        dropped_text |= known.skipped is None
                    found_secret |= _is_secret(file) and not (known and _is_secret(known))
                writer.add(batch)
                if in_steps and batch.files and time.monotonic() > last_commit + step_seconds:
                    writer.commit(complete=False)
                    step_seconds, last_commit = min(2 * step_seconds, _LONGEST_STEP_SECONDS), time.monotonic()
                failed = [indexed.file.path for indexed in batch.files if indexed.file.killed_worker]
                stats = stats._replace(
                    due=len(due),
                    updated=stats.updated + len(batch.files),
                    embedding_seconds=stats.embedding_seconds + batch.embedding_seconds,
                    failed=(*stats.failed, *failed),
                )
                yield stats

        if (head := git.head(root)) != generation.meta.git_head:
            writer.set_last_changes(head, git.last_changes(root))
        writer.set_fingerprints(stored_fingerprints, fingerprints)
        # A file may have been renamed or edited into a secret, and then none of its words may stay.
        scrub = dropped_text and found_secret
        if scrub or writer.meta.churn > len(generation.by_id) // 2 + 50:
            writer.prune_words(stem)
        writer.commit(complete=True)
    if scrub:
        empty_log(folder)
    yield stats


def _write_without_worker(
    writer: Writer, root: Path, path: str, stamp: int, known: File | None, settings: IndexSettings
) -> bool:
    """Record a file that is in another language, or was only touched. False if it is neither."""
    if settings.languages and language_of(path) not in settings.languages:
        if known:
            writer.remove(known)
        writer.add(IndexedBatch([IndexedFile(File(0, path, stamp, skipped=OTHER_LANGUAGE))]))
        return True
    if known and known.digest and (now := content_digest(root, path)):
        stamp, digest = now
        if digest == known.digest:
            writer.restamp(known, stamp)
            return True
    return False


def _is_secret(file: File) -> bool:
    return (file.skipped or "").startswith("secret")
