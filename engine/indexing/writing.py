"""Writing one set of changes to an index."""

import os
import time
from collections.abc import Generator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.generations.index import TreeComparison
from codexlens.engine.indexing.bulk import unread_bulk_file
from codexlens.engine.indexing.index_settings import IndexSettings
from codexlens.engine.indexing.workers.pool import POOL
from codexlens.engine.languages.detection import is_notebook, language_of
from codexlens.engine.languages.words import stem
from codexlens.engine.source import git
from codexlens.engine.source.reading import Skipped, content_digest, read_source
from codexlens.engine.store.database import empty_log
from codexlens.engine.store.rows import OTHER_LANGUAGE, File, IndexedBatch, IndexedFile
from codexlens.engine.store.vector_cache import erase_vectors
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


def write_changes(
    folder: Path, comparison: TreeComparison, settings: IndexSettings, *, read_bulk: bool
) -> Generator[WriteStats]:
    """Take the index to the state of the files, under the writer's lock. It can be stopped at any yield.

    Unless `read_bulk` is set, bulk files that have changed are left unread, so that no answer waits for them.
    """
    generation, changes = comparison
    root, known_files = generation.root, generation.listed
    stats = WriteStats(removed=len(changes.removed))
    with closing(Writer(folder, generation.meta)) as writer:
        for path in changes.removed:
            writer.remove(known_files[path])
        if any(os.path.isfile(root / path) for path in changes.removed):
            writer.require_erasure()  # A file that left the list but not the disk is now ignored.

        due = {}
        for path, stamp in changes.changed.items():
            yield stats
            known = known_files.get(path)
            if settings.languages and _language(root, path) not in settings.languages:
                left_out = IndexedFile(File(0, path, stamp, skipped=OTHER_LANGUAGE))
                _replace_files(writer, IndexedBatch([left_out]), known_files)
            elif not read_bulk and (unread := unread_bulk_file(root, path, known)):
                _replace_files(writer, IndexedBatch([unread]), known_files)
            elif known and (new_stamp := _stamp_if_only_touched(root, known)) is not None:
                writer.restamp(known, new_stamp)
            else:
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
                _replace_files(writer, batch, known_files)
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
        erases = writer.meta.erasure_due
        if erases or writer.meta.churn > len(generation.by_id) // 2 + 50:
            writer.prune_words(stem)
        elif len(due) > len(generation.by_id) // 2:
            writer.merge_postings()
        writer.commit(complete=True)
    if erases:
        empty_log(folder)
        erase_vectors(folder)
    yield stats


def _language(root: Path, path: str) -> str:
    """A file's language. Only one whose name does not tell it is read."""
    language = language_of(path)
    if language == "text" or is_notebook(path):
        with suppress(Skipped):
            return language_of(path, read_source(root, path).text)
    return language


def _stamp_if_only_touched(root: Path, known: File) -> int | None:
    stamp, digest = (known.digest and content_digest(root, known.path)) or (None, None)
    return stamp if digest == known.digest else None


def _replace_files(writer: Writer, batch: IndexedBatch, known_files: Mapping[str, File]) -> None:
    for file in (indexed.file for indexed in batch.files):
        if known := known_files.get(file.path):
            writer.remove(known)
        # What is hidden now may have been indexed before, at this path or under another name.
        if writer.meta.churn and _hides_more(file, known):
            writer.require_erasure()
    writer.add(batch)


def _hides_more(file: File, known: File | None) -> bool:
    if file.skipped == OTHER_LANGUAGE:
        return known is not None and known.skipped is None
    if file.masked:
        return known is None or known.masked != file.masked
    return (file.skipped or "").startswith("secret") and not (known and known.skipped == file.skipped)
