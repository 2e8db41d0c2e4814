"""Every write to an index."""

import json
import os
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from codexlens.engine.store import vector_file
from codexlens.engine.store.database import VECTOR_FILE, connect
from codexlens.engine.store.reader import Meta
from codexlens.engine.store.rows import FIELD_BITS, SYMBOL_COLUMNS, Field, File, IndexedBatch, symbol_row_id
from codexlens.engine.store.schema import FILE_COLUMNS, match_term

_MOST_WAITING_FIELDS = 10_000
_INSERT_FILE = f"INSERT INTO files({', '.join(FILE_COLUMNS)}) VALUES(:{', :'.join(FILE_COLUMNS)})"
_SYMBOLS = f"symbols(id, {', '.join(SYMBOL_COLUMNS)})"


class Writer:
    """Writes in transactions that `commit` ends. Closing drops the rest. Hold the WriterLock meanwhile."""

    def __init__(self, folder: Path, meta: Meta) -> None:
        self.meta = meta
        self._folder = folder
        self._db = connect(folder)
        self._db.pragma("wal_autocheckpoint", 2000)
        self._db.execute("BEGIN IMMEDIATE")
        self._fields: list[tuple[int, str]] = []

    def close(self) -> None:
        self._db.close()

    def commit(self, *, complete: bool) -> None:
        """Publish a generation. Until one is `complete`, the index is known to lack something."""
        self._flush_fields()
        if complete:
            self._refresh_vector_file()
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

    def add(self, batch: IndexedBatch) -> None:
        """Add files, a table at a time."""
        added = [(self._add_file(indexed.file), indexed) for indexed in batch.files]
        contents = {file: indexed.content for file, indexed in added if indexed.content}
        for file, content in contents.items():
            self._fields += [((file << FIELD_BITS) + field, terms) for field, terms in content.fields]
            symbols = enumerate(content.symbols, symbol_row_id(file))
            self._insert(_SYMBOLS, [(row_id, *values) for row_id, values in symbols])
        self._insert("streams(file, chunks, stream)", [(f, c.chunks, c.stream) for f, c in contents.items()])
        self._insert("grams(file, data)", [(f, c.grams) for f, c in contents.items() if c.grams])
        self._insert("imports(file, data)", [(f, c.imports) for f, c in contents.items() if c.imports])
        self._insert("vectors(file, data)", [(f, indexed.vectors) for f, indexed in added if indexed.vectors])
        self._insert("words(word)", list(zip(batch.words)))
        self._insert("word_vectors(word, data)", batch.word_vectors)
        if len(self._fields) > _MOST_WAITING_FIELDS:
            self._flush_fields()

    def remove(self, file: File) -> None:
        self.meta = self.meta._replace(churn=self.meta.churn + 1)
        self._db.execute("DELETE FROM files WHERE id = ?", (file.id,))
        for table in ("streams", "grams", "vectors", "imports"):
            self._db.execute(f"DELETE FROM {table} WHERE file = ?", (file.id,))
        first = symbol_row_id(file.id)
        self._db.execute("DELETE FROM symbols WHERE id >= ? AND id < ?", (first, first + file.symbols))
        rows = [((file.id << FIELD_BITS) + field,) for field in range(max(Field) + 1)]
        self._db.executemany("DELETE FROM postings WHERE rowid = ?", rows)

    def require_erasure(self) -> None:
        """Have the words of all that was removed erased, even if this run is cut short."""
        self.meta = self.meta._replace(erasure_due=True)

    def restamp(self, file: File, stamp: int) -> None:
        """Record that a file was touched but holds what it did."""
        query = "UPDATE files SET stamp = ?, generation = ? WHERE id = ?"
        self._db.execute(query, (stamp, self.meta.generation + 1, file.id))

    def adopt_settings(self, settings: str, model: str | None, *, force: bool) -> None:
        """New settings, or `force`, make every file due. Full text answers meanwhile."""
        if settings != self.meta.settings:
            self._db.execute("DELETE FROM vectors; DELETE FROM word_vectors; UPDATE files SET embeddings = 0")
            self._drop_vector_file()
        if settings != self.meta.settings or force:
            query = "DELETE FROM fingerprints; UPDATE files SET stamp = 0, digest = 0, generation = ?"
            self._db.execute(query, (self.meta.generation + 1,))
        if force:
            self.require_erasure()
        self.meta = self.meta._replace(settings=settings, model=model)

    def set_fingerprints(self, old: Mapping[str, int], new: Mapping[str, int]) -> None:
        gone = [(_storable(key),) for key in old.keys() - new.keys()]
        self._db.executemany("DELETE FROM fingerprints WHERE key = ?", gone)
        changed = [(_storable(key), value) for key, value in new.items() if old.get(key) != value]
        self._db.executemany("REPLACE INTO fingerprints VALUES(?, ?)", changed)

    def set_last_changes(self, git_head: int, changes: Mapping[str, int]) -> None:
        self.meta = self.meta._replace(git_head=git_head)
        self._db.execute("REPLACE INTO meta VALUES('last_changes', ?)", (json.dumps(changes),))

    def merge_postings(self) -> None:
        """Rewrite the full-text index in one piece, without what was removed. Every look-up is quicker."""
        self._flush_fields()
        self._db.execute("INSERT INTO postings(postings) VALUES('optimize')")

    def prune_words(self, term_of: Callable[[str], str]) -> None:
        """Forget the words that no file holds any more."""
        self._flush_fields()
        held = "SELECT 1 FROM postings WHERE postings MATCH ? LIMIT 1"
        words = self._db.execute("SELECT word FROM words").fetchall()
        gone = [row for row in words if not self._db.execute(held, (match_term(term_of(str(row[0]))),)).get]
        for table in ("words", "word_vectors"):
            self._db.executemany(f"DELETE FROM {table} WHERE word = ?", gone)
        self.merge_postings()
        self._drop_vector_file()
        self.meta = self.meta._replace(churn=0, erasure_due=False)

    def _refresh_vector_file(self) -> None:
        mapped = vector_file.map_vectors(self._folder, self.meta.vector_file_stamp)
        query = "SELECT total(embeddings) FROM files WHERE id > ?"
        unmapped_rows = self._db.execute(query, (mapped.ids[-1] if mapped else 0,)).get
        if unmapped_rows >= (vector_file.SPARE_ROWS if mapped else vector_file.FEWEST_ROWS):
            del mapped  # Windows does not replace a file that is mapped.
            files = self._db.execute("SELECT id, embeddings FROM files WHERE embeddings ORDER BY id")
            ids, counts = zip(*files, strict=True)
            blobs = (data for (data,) in self._db.execute("SELECT data FROM vectors ORDER BY file"))
            stamp = vector_file.write_vectors(self._folder, ids, counts, blobs)
            self.meta = self.meta._replace(vector_file_stamp=stamp)

    def _drop_vector_file(self) -> None:
        self.meta = self.meta._replace(vector_file_stamp=0)
        with suppress(OSError):
            (self._folder / VECTOR_FILE).unlink()

    def _add_file(self, file: File) -> int:
        """Returns the file's new id."""
        values = file._asdict() | {"path": _storable(file.path), "generation": self.meta.generation + 1}
        self._db.execute(_INSERT_FILE, values)
        return self._db.last_insert_rowid()

    def _insert(self, columns: str, rows: Sequence[tuple[Any, ...]]) -> None:
        if rows:  # Several workers report the same word, hence IGNORE.
            marks = ", ".join("?" * len(rows[0]))
            self._db.executemany(f"INSERT OR IGNORE INTO {columns} VALUES({marks})", rows)

    def _flush_fields(self) -> None:
        # FTS5 writes a segment whenever another statement runs between its inserts, so they go in together.
        self._db.executemany("INSERT INTO postings(rowid, terms) VALUES(?, ?)", self._fields)
        self._fields.clear()


def _storable(path: str) -> str | bytes:
    """A path that is not plain ASCII need not be UTF-8 either, so it is stored as its bytes."""
    return path if path.isascii() else os.fsencode(path)
