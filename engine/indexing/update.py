"""Writing one set of changes to an index."""

import time
from collections.abc import Callable, Mapping
from contextlib import closing
from typing import NamedTuple

from codexlens.engine.generations.generation import Generation
from codexlens.engine.generations.index import Index
from codexlens.engine.indexing.index_settings import IndexSettings
from codexlens.engine.indexing.workers.pool import Pool
from codexlens.engine.languages.table import language_of
from codexlens.engine.languages.words import stem
from codexlens.engine.source import git
from codexlens.engine.source.reading import content_digest
from codexlens.engine.source.tree import Changes
from codexlens.engine.store.database import empty_log
from codexlens.engine.store.rows import OTHER_LANGUAGE, File, Group, IndexedFile
from codexlens.engine.store.writer import Writer

_ONE_COMMIT_FILES = 300
"""An update of more files is published in steps, so that it can be searched, and resumed."""

_FIRST_STEP_SECONDS, _LONGEST_STEP_SECONDS = 0.4, 4.0


class Work(NamedTuple):
    """What an update did."""

    updated: int = 0
    removed: int = 0
    embedding_seconds: float = 0.0


class Update:
    """Takes an index from one generation to the state of the files. The caller holds the writer's lock."""

    def __init__(self, index: Index, generation: Generation, recipe: IndexSettings) -> None:
        self._index = index
        self._generation = generation
        self._model, self._languages = recipe
        self._dropped_text = False
        self._found_secret = False

    def apply(self, changes: Changes, pool: Pool, tick: Callable[[int, int], None]) -> Work:
        """`tick` hears how many files are done, of how many. It may raise to stop the update."""
        generation = self._generation
        stored = generation.known_files.fingerprints
        fingerprints = stored if changes.fingerprints is None else changes.fingerprints
        with closing(Writer(self._index.folder, generation.meta)) as writer:
            for path in changes.removed:
                self._remove(writer, generation.listed[path])
            due = self._due(writer, changes.changed, tick)
            in_steps = len(due) > _ONE_COMMIT_FILES
            if in_steps:
                # Without fingerprints the next run lists every file again, and so finds what this one left.
                writer.set_fingerprints(stored, {})
                writer.commit(complete=False)
                stored = {}
            seconds = self._digest(writer, due, pool, tick, in_steps) if due else 0.0
            if (head := git.head(generation.root)) != generation.meta.git_head:
                writer.set_last_changes(head, git.last_changes(generation.root))
            writer.set_fingerprints(stored, fingerprints)
            # A file may have been renamed or edited into a secret, and then none of its words may stay.
            scrub = self._dropped_text and self._found_secret
            if scrub or writer.meta.churn > len(generation.by_id) // 2 + 50:
                writer.prune_words(stem)
            writer.commit(complete=True)
        if scrub:
            empty_log(self._index.folder)
        return Work(len(due), len(changes.removed), seconds)

    def _due(
        self, writer: Writer, changed: Mapping[str, int], tick: Callable[[int, int], None]
    ) -> dict[str, int]:
        """Settle the files that need no worker, and return the others."""
        due = {}
        for path, stamp in changed.items():
            tick(0, len(changed))
            known = self._generation.listed.get(path)
            now = content_digest(self._generation.root, path) if known and known.digest else None
            if self._languages and language_of(path) not in self._languages:
                self._replace(writer, Group([IndexedFile(File(0, path, stamp, skipped=OTHER_LANGUAGE))]))
            elif known and now and now[1] == known.digest:
                writer.restamp(known, now[0])
            else:
                due[path] = stamp
        return due

    def _digest(
        self,
        writer: Writer,
        due: dict[str, int],
        pool: Pool,
        tick: Callable[[int, int], None],
        in_steps: bool,
    ) -> float:
        """Digest and write the files. Returns the seconds that the workers spent on embedding."""
        done, embedding_seconds = 0, 0.0
        step = _FIRST_STEP_SECONDS
        next_commit = time.monotonic() + step
        with closing(pool.digest(self._generation.root, self._model, due)) as groups:
            for group in groups:
                self._replace(writer, group)
                embedding_seconds += group.embedding_seconds
                done += len(group.digests)
                if in_steps and group.digests and time.monotonic() > next_commit:
                    writer.commit(complete=False)
                    step = min(step * 2, _LONGEST_STEP_SECONDS)
                    next_commit = time.monotonic() + step
                tick(done, len(due))
        return embedding_seconds

    def _replace(self, writer: Writer, group: Group) -> None:
        for digest in group.digests:
            known = self._generation.listed.get(digest.file.path)
            if known:
                self._remove(writer, known)
            self._found_secret |= _is_secret(digest.file) and not (known and _is_secret(known))
        writer.add(group)

    def _remove(self, writer: Writer, file: File) -> None:
        self._dropped_text |= file.skipped is None
        writer.remove(file)


def _is_secret(file: File) -> bool:
    return (file.skipped or "").startswith("secret")
