"""Every write to an index."""

import json
import os
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from codexlens.engine.store.database import connect
from codexlens.engine.store.reader import Meta
from codexlens.engine.store.rows import FIELD_BITS, SYMBOL_BITS, Field, File, Group
from codexlens.engine.store.schema import match_term

_MOST_WAITING_FIELDS = 10_000


class Writer:
    """Writes in transactions that `commit` ends. Closing drops the rest. Hold the WriterLock meanwhile."""

    def __init__(self, folder: Path, meta: Meta) -> None:
        self.meta = meta
        self._db = connect(folder)
        self._db.pragma("wal_autocheckpoint", 2000)
        self._db.execute("BEGIN IMMEDIATE")
        self._fields: list[tuple[int, str]] = []

    def close(self) -> None:
        self._db.close()

    def commit(self, *, complete: bool) -> None:
        """Publish a generation. Until one is `complete`, the index is known to lack something."""
        self._flush_fields()
        self.meta = self.meta._replace(
            generation=self.meta.generation + 1, complete=complete, updated=time.time()
        )
        self._db.executemany("REPLACE INTO meta VALUES(?, ?)", self.meta._asdict().items())
        if complete and self._db.pragma("freelist_count") > max(self._db.pragma("page_count") / 100, 8):
            self._db.execute("PRAGMA incremental_vacuum").fetchall()
        if complete:  # A long log suits a first index, but small updates must not pile up in it.
            self._db.pragma("wal_autocheckpoint", 60)
        self._db.execute("COMMIT")
        if not complete:
            self._db.execute("BEGIN IMMEDIATE")

    def add(self, group: Group) -> None:
        """Add files, a table at a time."""
        db, generation = self._db, self.meta.generation + 1
        insert_file = f"INSERT INTO files VALUES(NULL, {_marks(len(File._fields))})"
        rows: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)
        for file, content, vectors in group.digests:
            db.execute(insert_file, (_storable(file.path), *file[2:], generation))
            if content is not None:
                new = db.last_insert_rowid()
                self._fields += [((new << FIELD_BITS) + field, terms) for field, terms in content.fields]
                rows["streams"].append((new, content.chunks, content.stream))
                rows["symbols"] += [(n, *row) for n, row in enumerate(content.symbols, new << SYMBOL_BITS)]
                blobs = {"grams": content.grams, "vectors": vectors, "imports": content.imports}
                for table, data in blobs.items():
                    rows[table] += [(new, data)] if data else []
        rows["words"] += zip(group.words)
        rows["word_vectors"] += group.word_vectors
        for table, values in rows.items():
            if values:  # Several workers report the same word.
                db.executemany(f"INSERT OR IGNORE INTO {table} VALUES({_marks(len(values[0]))})", values)
        if len(self._fields) > _MOST_WAITING_FIELDS:
            self._flush_fields()

    def remove(self, file: File) -> None:
        self.meta = self.meta._replace(churn=self.meta.churn + 1)
        self._db.execute("DELETE FROM files WHERE id = ?", (file.id,))
        for table in ("streams", "grams", "vectors", "imports"):
            self._db.execute(f"DELETE FROM {table} WHERE file = ?", (file.id,))
        first = file.id << SYMBOL_BITS
        self._db.execute("DELETE FROM symbols WHERE id >= ? AND id < ?", (first, first + file.symbols))
        rows = [((file.id << FIELD_BITS) + field,) for field in range(max(Field) + 1)]
        self._db.executemany("DELETE FROM postings WHERE rowid = ?", rows)

    def restamp(self, file: File, stamp: int) -> None:
        """Record that a file was touched but holds what it did."""
        query = "UPDATE files SET stamp = ?, generation = ? WHERE id = ?"
        self._db.execute(query, (stamp, self.meta.generation + 1, file.id))

    def use(self, recipe: str, model: str | None, *, again: bool) -> None:
        """Adopt a recipe. A new one, or `again`, makes every file due. Full text answers meanwhile."""
        if recipe != self.meta.recipe:
            self._db.execute("DELETE FROM vectors; DELETE FROM word_vectors; UPDATE files SET embeddings = 0")
        if recipe != self.meta.recipe or again:
            query = "DELETE FROM fingerprints; UPDATE files SET stamp = 0, digest = 0, generation = ?"
            self._db.execute(query, (self.meta.generation + 1,))
        self.meta = self.meta._replace(recipe=recipe, model=model)

    def set_fingerprints(self, old: Mapping[str, int], new: Mapping[str, int]) -> None:
        gone = [(_storable(key),) for key in old.keys() - new.keys()]
        self._db.executemany("DELETE FROM fingerprints WHERE key = ?", gone)
        changed = [(_storable(key), value) for key, value in new.items() if old.get(key) != value]
        self._db.executemany("REPLACE INTO fingerprints VALUES(?, ?)", changed)

    def set_last_changes(self, git_head: int, changes: Mapping[str, int]) -> None:
        self.meta = self.meta._replace(git_head=git_head)
        self._db.execute("REPLACE INTO meta VALUES('last_changes', ?)", (json.dumps(changes),))

    def prune_words(self, term_of: Callable[[str], str]) -> None:
        """Forget the words that no file holds any more."""
        self._flush_fields()
        held = "SELECT 1 FROM postings WHERE postings MATCH ? LIMIT 1"
        words = self._db.execute("SELECT word FROM words").fetchall()
        gone = [row for row in words if not self._db.execute(held, (match_term(term_of(str(row[0]))),)).get]
        for table in ("words", "word_vectors"):
            self._db.executemany(f"DELETE FROM {table} WHERE word = ?", gone)
        self._db.execute("INSERT INTO postings(postings) VALUES('optimize')")
        self.meta = self.meta._replace(churn=0)

    def _flush_fields(self) -> None:
        # FTS5 writes a segment whenever another statement runs between its inserts, so they go in together.
        self._db.executemany("INSERT INTO postings(rowid, terms) VALUES(?, ?)", self._fields)
        self._fields.clear()


def _marks(count: int) -> str:
    return ", ".join("?" * count)


def _storable(path: str) -> str | bytes:
    """A path that is not plain ASCII need not be UTF-8 either, so it is stored as its bytes."""
    return path if path.isascii() else os.fsencode(path)
